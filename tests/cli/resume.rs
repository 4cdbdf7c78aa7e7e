//! Runs that are stopped, killed or starved of disk. Input comes through a pipe where the place must be exact.
#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use nix::libc;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{BINARY, Folder, easy_puzzles, fixture};

const LINE: usize = 82;
const RATE: [&str; 5] = ["rate", "--scale=depth", "-j3", "-oout.csv", "--resume"];

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap_or_default()
}

/// Starts a run on the first `rows` puzzles, and leaves it waiting for more once it has written them.
fn run_until(folder: &Folder, args: &[&str], puzzles: &str, rows: usize) -> Child {
    let mut child = folder.process(args).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&puzzles.as_bytes()[..rows * LINE]).unwrap();
    wait_until("the rows", || text(folder, "out.csv").matches('\n').count() == rows + 1);
    child
}

fn send(child: &Child, signal: i32) {
    kill(Pid::from_raw(child.id() as i32), Signal::try_from(signal).unwrap()).unwrap();
}

fn signal(mut child: Child, signal: i32) -> Output {
    let _open_until_the_end = child.stdin.take();
    send(&child, signal);
    child.wait_with_output().unwrap()
}

fn resume(folder: &Folder, args: &[&str], puzzles: &str, status: i32) -> String {
    let end = folder.command(args).write_stdin(puzzles).assert().code(status);
    String::from_utf8(end.get_output().stderr.clone()).unwrap()
}

fn unbroken(puzzles: &str) -> String {
    crate::support::piped(&RATE[..2], puzzles)
}

#[test]
fn signals_leave_every_finished_row_and_nothing_is_redone() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(900));
    let expected = unbroken(&puzzles);
    for (rows, number) in [(1, libc::SIGINT), (300, libc::SIGTERM), (301, libc::SIGINT)] {
        let end = signal(run_until(&folder, &RATE, &puzzles, rows), number);
        assert_eq!(end.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&end.stderr).contains("--resume goes on"));
        assert!(expected.starts_with(&folder.read("out.csv")));
    }
    let message = resume(&folder, &RATE, &puzzles, 0);
    assert!(
        message.starts_with("resuming after 301 rows\n900 rows: 900 ok\n") && message.contains("\n599 puzzles in"),
        "{message}"
    );
    assert!(folder.read("out.csv") == expected && !folder.path("out.csv.checkpoint").exists());

    assert!(resume(&folder, &RATE, &puzzles, 0).contains("\n0 puzzles in"));
    assert!(folder.read("out.csv") == expected);
}

#[test]
fn a_stream_that_was_cut_in_mid_record_goes_on_when_it_comes_whole() {
    let lines = easy_puzzles(30);
    let table = lines.lines().fold("grid,remark\n".to_owned(), |table, grid| table + grid + ",a remark\n");
    let grids: String = lines
        .lines()
        .flat_map(|grid| (0..9).map(|row| &grid[9 * row..][..9]).chain([""]))
        .map(|row| format!("{row}\n"))
        .collect();
    let cases = [
        (&lines, 20 * LINE + 40, &[][..]),
        (&lines, 20 * LINE + 1, &["--format=jsonl"]),
        (&lines, 20 * LINE + 80, &["--where=clues < 25"]),
        (&lines, 20 * LINE + 40, &["--shard=1/2"]),
        (&lines, 20 * LINE + 40, &["--shard=2/2"]),
        (&table, 12 + 20 * 91 + 85, &["--keep"]),
        (&grids, 20 * 91 + 44, &[]),
        (&grids, 20 * 91 + 40, &[]),
    ];
    for (whole, cut, flags) in cases {
        let (folder, unbroken, args) = (Folder::new(), Folder::new(), [&RATE[..], flags].concat());
        resume(&unbroken, &args, whole, 0);
        resume(&folder, &args, &whole[..cut], 0);
        let message = resume(&folder, &args, whole, 0);
        let redone = if flags.iter().any(|flag| flag.starts_with("--shard")) { 5 } else { 10 };
        assert!(message.contains(&format!("\n{redone} puzzles in")), "{cut} {flags:?}: {message}");
        for name in ["out.csv", "out.csv.manifest"] {
            assert_eq!(folder.read(name), unbroken.read(name), "{cut} {flags:?}");
        }
    }
}

#[test]
fn a_filter_and_a_limit_carry_over() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(300));
    let args = [&RATE[..], &["--where=line <= 10 or line > 50", "--limit=25"]].concat();
    signal(run_until(&folder, &args, &puzzles, 10), libc::SIGTERM);
    for _ in 0..2 {
        assert!(resume(&folder, &args, &puzzles, 0).contains("25 of 65 records matched"));
        let lines = crate::support::column(&folder.read("out.csv"), "line");
        assert!(lines.into_iter().eq((1..=10).chain(51..=65).map(|line| line.to_string())));
    }
}

#[test]
fn a_signal_ends_work_inside_a_nested_chain() {
    let folder = Folder::new();
    // Work starts oldest first, so once the clash behind it is saved the hard puzzle is under way, and will be for hours.
    folder.write("in.txt", format!("{}\n{}\n", fixture().next_back().unwrap()[0], "1".repeat(81)));
    let child = folder.process(&["rate", "in.txt", "--morphs=100000", "-j2", "-oout.csv"]).spawn().unwrap();
    wait_until("the row ahead", || text(&folder, "out.csv.ahead").contains(",invalid,"));
    // The watchdog, which strikes after a second, prints nothing.
    let end = signal(child, libc::SIGINT);
    assert!(String::from_utf8_lossy(&end.stderr).contains("interrupted after"));
    assert_eq!(end.status.code(), Some(130));
}

#[test]
fn a_signal_ends_a_run_that_is_blocked_on_its_output() {
    let folder = Folder::new();
    // The row is written in one call and is longer than a pipe holds, so once it has begun the run is blocked.
    folder.write("in.csv", format!("grid,remark\n{},{}\n", easy_puzzles(1).trim(), "x".repeat(500_000)));
    let mut child = folder.process(&["solve", "in.csv", "--keep"]).spawn().unwrap();
    let mut undrained = child.stdout.take().unwrap();
    undrained.read_exact(&mut [0; 1000]).unwrap();
    let end = signal(child, libc::SIGTERM);
    assert_eq!((end.status.code(), end.stderr), (Some(130), Vec::new()));
}

/// A shell ends its loop only if the child died by the signal.
#[cfg(target_os = "linux")]
#[test]
fn at_a_terminal_ctrl_c_cleans_up_and_then_kills() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(9));
    let terminal = fs::File::options().write(true).open("/dev/ptmx").unwrap();
    let mut child = folder.process(&RATE).arg("--quiet").stderr(terminal).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&puzzles.as_bytes()[..5 * LINE]).unwrap();
    wait_until("the rows", || text(&folder, "out.csv").lines().count() == 6);
    assert_eq!(signal(child, libc::SIGINT).status.signal(), Some(libc::SIGINT));
    assert!(resume(&folder, &RATE, &puzzles, 0).starts_with("resuming after 5 rows"));
}

#[test]
fn a_hangup_ends_a_run_in_good_order_unless_it_is_ignored() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(9));
    let end = signal(run_until(&folder, &RATE, &puzzles, 5), libc::SIGHUP);
    assert!(end.status.signal() == Some(libc::SIGHUP) && String::from_utf8_lossy(&end.stderr).contains("--resume"));

    let mut shell = Command::new("sh");
    shell.current_dir(folder.path("")).args([
        "-c",
        "trap '' HUP && exec \"$@\"",
        "sh",
        BINARY,
        "solve",
        "-qosolved.csv",
    ]);
    let mut child = shell.stdin(std::process::Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(puzzles.as_bytes()).unwrap();
    wait_until("the rows", || text(&folder, "solved.csv").lines().count() == 10);
    send(&child, libc::SIGHUP);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_interrupted_run_takes_the_place_of_the_old_file() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(9));
    folder.write("out.csv", "old");
    let mut child = folder.process(&RATE[..4]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&puzzles.as_bytes()[..5 * LINE]).unwrap();
    wait_until("the rows", || text(&folder, "out.csv.sudorate-draft").lines().count() == 6);
    assert_eq!(folder.read("out.csv"), "old");
    signal(child, libc::SIGTERM);
    assert_eq!(folder.read("out.csv").lines().count(), 6);
    assert!(resume(&folder, &RATE, &puzzles, 0).starts_with("resuming after 5 rows"));
}

#[test]
fn checkpoints_come_by_themselves_and_outlive_kill_9() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(500));
    let child = run_until(&folder, &RATE, &puzzles, 200);
    assert!(resume(&folder, &RATE, &puzzles, 1).contains("another run is writing it"));
    fs::hard_link(folder.path("out.csv"), folder.path("link.csv")).unwrap();
    for intruder in
        [&["generate", "-oout.csv"][..], &["generate", "-olink.csv"], &["solve", "--demo", "--summary=out.csv"]]
    {
        assert_eq!(folder.stderr(1, intruder).split(": ").last(), Some("another run is writing it\n"));
    }
    wait_until("a checkpoint", || text(&folder, "out.csv.checkpoint").contains("\"rows\":200"));
    signal(child, libc::SIGKILL);
    assert!(resume(&folder, &RATE, &puzzles, 0).starts_with("resuming after 200 rows"));
    assert!(folder.read("out.csv") == unbroken(&puzzles));
}

#[test]
fn other_output_in_the_place_of_results_takes_their_manifest_with_it() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(3));
    for command in [&["generate"][..], &["canon", "in.txt"]] {
        let overwrite = || folder.ok(&[command, &["-q", "-oout.csv"]].concat());
        folder.ok(&["rate", "in.txt", "-q", "-oout.csv"]);
        assert!(folder.path("out.csv.manifest").exists());
        overwrite();
        assert!(!folder.path("out.csv.manifest").exists());

        folder.write("out.csv.manifest", "the user's own");
        overwrite();
        assert_eq!(folder.read("out.csv.manifest"), "the user's own");
    }
}

#[test]
fn a_warning_does_not_wait_for_the_end_of_the_run() {
    let folder = Folder::new();
    let line = |more: &str| format!("{{{more}\"grid\":\"{}\"}}\n", easy_puzzles(1).trim());
    let errors = fs::File::create(folder.path("errors")).unwrap();
    let mut child = folder.process(&["solve", "--keep", "-oout.csv"]).stderr(errors).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all((line("").repeat(1100) + &line("\"late\":7,")).as_bytes()).unwrap();
    wait_until("the warning", || text(&folder, "errors").contains("the key 'late'"));
    signal(child, libc::SIGTERM);
    assert_eq!(folder.read("errors").matches("warning").count(), 1);
}

#[test]
fn rows_finished_behind_a_slow_puzzle_are_not_redone() {
    let folder = Folder::new();
    let clashes = |count| format!("{}\n", "1".repeat(81)).repeat(count);
    folder.write("in.txt", easy_puzzles(1) + &clashes(9000) + &easy_puzzles(1) + &clashes(50));
    // Each proper puzzle lasts as long as the timeout, and the other records no time at all.
    let args = ["rate", "in.txt", "--morphs=4000000000", "--timeout=1.5", "-j3", "--resume", "-oout.csv"];
    let unbroken = folder.process(&[&args[..6], &["-ounbroken.csv"]].concat()).spawn().unwrap();

    let child = folder.process(&args).spawn().unwrap();
    wait_until("the rows ahead", || {
        text(&folder, "out.csv.ahead").matches(",invalid,").count() == 9050
            && folder.path("out.csv.checkpoint").exists()
            || text(&folder, "out.csv").lines().count() > 1
    });
    signal(child, libc::SIGKILL);
    let was_held_up = folder.read("out.csv").lines().count() == 1;
    let message = folder.stderr(0, &args);
    assert!(message.contains("9,052 rows: 9,050 invalid, 2 limit\n"), "{message}");
    assert!(message.contains("\n2 puzzles in") || !was_held_up, "{message}");
    assert!(unbroken.wait_with_output().unwrap().status.success());
    for suffix in ["", ".manifest"] {
        assert!(folder.read(&format!("out.csv{suffix}")) == folder.read(&format!("unbroken.csv{suffix}")));
    }
    assert!(!folder.path("out.csv.ahead").exists());
}

#[test]
fn any_tear_in_rows_checkpoint_or_manifest_is_survived() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(120));
    let expected = unbroken(&puzzles);
    signal(run_until(&folder, &RATE, &puzzles, 30), libc::SIGTERM);
    signal(run_until(&folder, &RATE, &puzzles, 60), libc::SIGTERM);
    let child = run_until(&folder, &RATE, &puzzles, 90);
    let names = ["out.csv", "out.csv.checkpoint", "out.csv.manifest"];
    signal(child, libc::SIGKILL);
    let whole = names.map(|name| folder.read(name));

    let mut starts = std::collections::BTreeSet::new();
    for case in 0..60 {
        // Each file is whole, torn near its end, or torn anywhere, in every combination.
        for (index, (name, content)) in names.iter().zip(&whole).enumerate() {
            let kept = [content.len(), content.len() - 2 - case, case * 7919 % content.len()]
                [case / 3_usize.pow(index as u32) % 3];
            folder.write(name, &content[..kept]);
        }
        let message = resume(&folder, &RATE, &puzzles, 0);
        assert!(folder.read("out.csv") == expected, "case {case}");
        assert!(message.contains("120 rows: 120 ok"), "case {case}: {message}");
        starts.insert(message.lines().next().unwrap().to_owned());
    }
    assert!(starts.iter().filter(|line| line.starts_with("resuming")).count() >= 2, "{starts:?}");
    assert!(starts.iter().any(|line| line.contains("afresh")), "{starts:?}");

    // After a power failure a file may have its length but not its content.
    names.iter().zip(&whole).for_each(|(name, content)| folder.write(name, content));
    folder.write("out.csv", whole[0].replacen("\n45,", "\0\0\0\0", 1));
    resume(&folder, &RATE, &puzzles, 0);
    assert!(folder.read("out.csv") == expected);
}

#[test]
fn shards_killed_at_many_points_merge_into_a_single_run() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(12_000));
    let expected = folder.ok(&["rate", "in.txt", "--scale=depth"]);
    for (shard, name) in [("1/2", "1.csv"), ("2/2", "2.csv")] {
        let args = ["rate", "in.txt", "--scale=depth", "--resume", "--shard", shard, "-o", name];
        for point in 0..8 {
            let child = folder.process(&args).spawn().unwrap();
            let size = || fs::metadata(folder.path(name)).map_or(0, |file| file.len() as usize);
            wait_until("more rows", || size() >= point * expected.len() / 20);
            signal(child, [libc::SIGKILL, libc::SIGTERM][point % 2]);
        }
        folder.ok(&args);
    }
    assert!(folder.ok(&["merge", "1.csv", "2.csv"]) == expected);
}

#[test]
fn a_run_goes_on_after_a_full_disk() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(3000));
    folder.write("in.txt", &puzzles);
    let mut limited = Command::new("sh");
    limited.current_dir(folder.path("")).args(["-c", "ulimit -f 200 && exec \"$@\"", "sh", BINARY]);
    let end = limited.args(RATE).arg("in.txt").output().unwrap();
    assert_eq!(end.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&end.stderr).contains("cannot write out.csv"));
    assert!(folder.read("out.csv").ends_with('\n'));

    assert!(folder.stderr(0, &[&RATE[..], &["in.txt"]].concat()).starts_with("resuming after"));
    assert!(folder.read("out.csv") == unbroken(&puzzles));
}

#[test]
fn a_changed_input_or_option_is_refused_and_the_rows_are_left_alone() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(50));
    signal(run_until(&folder, &RATE, &puzzles, 20), libc::SIGTERM);
    let before = folder.read("out.csv");
    for flag in
        ["--scale=se", "--no-uniqueness", "--budget=9", "--keep", "--with=solution", "--format=tsv", "--shard=1/2"]
    {
        let message = resume(&folder, &[&RATE[..], &[flag]].concat(), &puzzles, 1);
        assert!(message.contains(&format!("the options differ: {} is", flag.split('=').next().unwrap())), "{message}");
    }
    for changed in [&puzzles.replacen('.', "0", 1), &puzzles[..10 * LINE], &format!("\n{puzzles}")] {
        assert!(resume(&folder, &RATE, changed, 1).contains("the input differs"));
    }
    assert_eq!(folder.read("out.csv"), before);

    // A file is known by its content even where the run has not been yet.
    folder.write("in.txt", &puzzles);
    folder.ok(&["rate", "in.txt", "--limit=5", "-ofive.csv"]);
    folder.write("in.txt", format!("{}{}", &puzzles[..49 * LINE], &puzzles[..LINE]));
    assert!(
        folder.stderr(1, &["rate", "in.txt", "--limit=5", "-ofive.csv", "--resume"]).contains("in.txt now differs")
    );
}

#[test]
fn an_input_that_shrinks_gives_an_error_and_no_wrong_row() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(200_000));
    folder.write("in.txt", &puzzles);
    let mut child = folder.process(&["solve", "in.txt", "-j1", "--window=0", "--no-mmap"]).spawn().unwrap();
    // The run cannot get far while nobody reads its output.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; "line,puzzle,status,solution,note\n".len()]).unwrap();
    fs::File::options().write(true).open(folder.path("in.txt")).unwrap().set_len(190_000 * LINE as u64 + 40).unwrap();
    let end = child.wait_with_output().unwrap();
    assert!(end.status.code() == Some(1) && String::from_utf8_lossy(&end.stderr).contains("shrank"));
    for (row, puzzle) in String::from_utf8(end.stdout).unwrap().lines().zip(puzzles.lines()) {
        assert!(row.contains(&format!(",{puzzle},ok,")));
    }
}
