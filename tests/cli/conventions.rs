//! Exit statuses, streams and files.

use std::io::{BufRead, BufReader, Write};

use crate::support::{Folder, easy_puzzles};

#[test]
fn a_missing_input_is_found_before_the_output_is_touched() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(2));
    folder.write("out.csv", "precious");
    assert!(folder.stderr(1, &["rate", "in.txt", "absent.txt", "-o", "out.csv"]).contains("absent.txt"));
    assert!(folder.stderr(1, &["rate", "in.txt", "-o", "out.csv", "--summary", "no/s.csv"]).contains("no/s.csv"));
    assert_eq!(folder.read("out.csv"), "precious");
}

#[test]
fn no_output_may_be_an_input() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(2));
    for name in ["link.txt", "out.manifest"] {
        std::fs::hard_link(folder.path("in.txt"), folder.path(name)).unwrap();
    }
    for flag in ["-oin.txt", "-o./link.txt", "-oout", "--summary=in.txt"] {
        assert!(folder.stderr(1, &["rate", "in.txt", flag]).contains("also the input"), "{flag}");
    }
    let file = || std::fs::File::options().read(true).append(true).open(folder.path("in.txt")).unwrap();
    assert_eq!(folder.process(&["rate", "-o", "in.txt"]).stdin(file()).output().unwrap().status.code(), Some(1));
    assert_eq!(folder.process(&["rate", "in.txt"]).stdout(file()).output().unwrap().status.code(), Some(1));
    assert_eq!(folder.read("in.txt"), easy_puzzles(2));
}

#[test]
fn no_output_may_be_the_ladder_file() {
    let folder = Folder::new();
    let (ladder, puzzle) = (folder.ok(&["techniques", "--toml"]), easy_puzzles(1));
    folder.write("own.toml", &ladder);
    for command in [["rate", puzzle.trim()], ["explain", puzzle.trim()], ["generate", "--scale=ladder"]] {
        let call = [&command[..], &["--ladder=own.toml", "-oown.toml"]].concat();
        assert!(folder.stderr(1, &call).contains("also the input"), "{command:?}");
    }
    assert_eq!(folder.read("own.toml"), ladder);
}

#[test]
fn an_empty_selection_is_an_input_like_any_other() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(2));
    folder.ok(&["rate", "in.txt", "--where=er > 11", "-onone.csv"]);
    assert_eq!(folder.ok(&["solve", "in.txt", "none.csv", "in.txt"]).lines().count(), 5);
}

#[test]
fn wrong_calls_exit_with_2() {
    let folder = Folder::new();
    for flags in [
        "--scale=easy",
        "--shard=0/2",
        "--shard=3/2",
        "--shard=1/2 --limit=1",
        "--resume",
        "--resume -o-",
        "--timeout=soon",
        "--timeout=0",
        "--threads=0",
        "--option=no.such=1",
        "--summary=a.csv -o./a.csv",
        "--summary=-",
        "-oratings.csv.gz",
        "-oratings.XLSX",
        "- -",
    ] {
        folder.stderr(2, &["rate", "--demo"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>());
    }
}

#[test]
fn strict_exits_with_3_and_quiet_says_nothing() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(2) + &".".repeat(81));
    assert_eq!(folder.stderr(0, &["rate", "in.txt", "-q"]), "");
    assert_eq!(
        folder.stderr(3, &["rate", "in.txt", "-q", "--strict", "-oout.csv"]),
        "sudorate: 1 of 3 records is not ok\n"
    );
    assert_eq!(folder.read("out.csv").lines().count(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_named() {
    let message = Folder::new().stderr(1, &["solve", "--demo", "-o/dev/full"]);
    assert!(message.contains("cannot write /dev/full: No space left"), "{message}");
}

#[test]
fn a_piped_puzzle_is_answered_at_once_and_a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut child = folder.process(&["rate"]).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    input.write_all(easy_puzzles(1).as_bytes()).unwrap();
    assert!(BufReader::new(output).lines().nth(1).unwrap().unwrap().contains(",ok,"));
    while input.write_all(easy_puzzles(1).as_bytes()).is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_still_gives_the_summary() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(5000));
    let mut child = folder.process(&["solve", "in.txt", "--summary=s.csv"]).spawn().unwrap();
    drop(child.stdout.take());
    let end = child.wait_with_output().unwrap();
    assert!(end.status.success() && String::from_utf8_lossy(&end.stderr).contains("summary has only the first"));
    assert!(folder.read("s.csv").starts_with("measure,key,value\nrows,,"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Folder::new().ok(&["completions", shell]);
        assert!(script.contains("max-er") && script.contains("finned-swordfish"), "{shell}");
    }
}
