use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Folder, Row, column, easy_puzzles, rows};

fn folder(puzzles: usize) -> Folder {
    let folder = Folder::new();
    folder.write("p.txt", easy_puzzles(puzzles));
    folder
}

fn number(row: &Row, name: &str) -> u64 {
    row[name].parse().unwrap()
}

#[test]
fn hits_are_the_steps_of_the_paths() {
    let folder = folder(80);
    folder.ok(&["profile", "p.txt", "--scale", "ladder", "-o", "out"]);
    let rated = rows(&folder.ok(&["rate", "p.txt", "--scale", "ladder"]));
    let table = rows(&folder.read("out/techniques.csv"));
    let total = |rows: &[Row], name| rows.iter().map(|row| number(row, name)).sum::<u64>();
    assert_eq!(total(&table, "hits"), total(&rated, "steps"));
    assert!(table.iter().all(|row| row["technique"].parse::<sudorate::Technique>().is_ok()));
    assert!(table.iter().all(|row| number(row, "calls") >= number(row, "hits")));
    for band in rows(&folder.read("out/bands.csv")) {
        let members = rated.iter().filter(|row| band["band"] == "all" || band["band"] == row["level"]);
        assert_eq!(number(&band, "puzzles"), members.count() as u64);
        assert!(["median", "p90", "p99", "max"].map(|name| number(&band, &format!("{name}_nanos"))).is_sorted());
    }
    assert_eq!(column(&folder.read("out/time.csv"), "part")[..3], ["techniques", "between", "clock"]);
    for slow in rows(&folder.read("out/slowest.csv")) {
        assert_eq!(slow["puzzle"], rated[number(&slow, "line") as usize - 1]["puzzle"]);
    }
}

#[test]
fn every_scale_can_be_timed_on_isomorphs_and_over_threads() {
    let folder = folder(10);
    for scale in ["se", "ladder", "depth", "solver"] {
        folder.ok(&[
            "profile",
            "p.txt",
            "--scale",
            scale,
            "--isomorphs",
            "3",
            "--scaling",
            "--rounds",
            "1",
            "-j",
            "3",
            "-o",
            "out",
        ]);
        assert_eq!(column(&folder.read("out/run.csv"), "puzzles"), ["30"]);
        let scaling = folder.read("out/scaling.csv");
        assert_eq!(column(&scaling, "threads"), ["1", "2", "3"]);
        assert_eq!(column(&scaling, "note"), ["", "", ""]);
        let slowest = column(&folder.read("out/slowest.csv"), "puzzle");
        assert!(slowest.len() == 5 && slowest.iter().all(|puzzle| !folder.read("p.txt").contains(puzzle)));
    }
}

/// The stored times are made absurd, so that the outcome does not rest on real ones.
#[test]
fn a_regression_against_a_stored_profile_fails() {
    let folder = folder(1);
    let call = ["profile", "p.txt", "--scale", "solver", "--baseline", ".", "--max-slowdown", "10", "-o", "out"];
    let mut stored: Value = serde_json::from_str(include_str!("../data/profile-format-1.json")).unwrap();
    folder.write("profile.json", stored.to_string());
    folder.ok(&call);
    assert!(column(&folder.read("out/baseline.csv"), "ratio")[0].parse::<f64>().unwrap() < 1.0);

    stored["total"][0] = 1.into();
    folder.write("profile.json", stored.to_string());
    assert!(folder.stderr(4, &call).contains("times the time of the baseline"));
    assert!(folder.stderr(2, &["profile", "p.txt", "--baseline", "."]).contains("--scale solver"));
    assert!(folder.stderr(1, &[&call[..], &["--isomorphs", "1"]].concat()).contains("other puzzles"));

    stored["format"] = 99.into();
    folder.write("profile.json", stored.to_string());
    assert!(folder.stderr(1, &call).contains("newer sudorate"));
}

/// The name and content of each file in a folder.
fn contents(folder: &Folder, name: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(folder.path(name)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn a_reused_folder_holds_only_the_new_report_and_the_files_of_the_user() {
    let folder = folder(4);
    let external = format!("ours='{}' solve", crate::support::BINARY);
    for (call, more) in [
        (["profile", "p.txt", "--scale", "solver"], &["--scaling", "--rounds", "1", "--external", &external][..]),
        (["coverage", "p.txt", "--sample", "0"], &["--list", "solved:basics"]),
    ] {
        let (reused, fresh) = (format!("{}-reused", call[0]), format!("{}-fresh", call[0]));
        folder.ok(&[&call[..], more, &["-o", &reused, "--format", "jsonl"]].concat());
        folder.ok(&[&call[..], more, &["-o", &reused]].concat());
        for name in [&reused, &fresh] {
            std::fs::create_dir_all(folder.path(name)).unwrap();
            folder.write(&format!("{name}/external.tsv"), "my own notes\n");
            folder.ok(&[&call[..], &["-o", name]].concat());
        }
        assert_eq!(
            contents(&folder, &reused).keys().collect::<Vec<_>>(),
            Vec::from_iter(contents(&folder, &fresh).keys())
        );
        assert_eq!(folder.read(&format!("{reused}/external.tsv")), "my own notes\n");
    }
    let listed = ["coverage", "p.txt", "--sample", "0", "--list", "solved:basics", "-o", "out"];
    folder.ok(&listed);
    folder.ok(&["coverage", "out/listed.csv", "--sample", "0", "-o", "out"]);
    assert!(folder.path("out/listed.csv").exists(), "an input is never stale");
}

#[test]
fn a_failed_run_leaves_the_folder_as_it_was() {
    use std::io::Write;

    let folder = folder(4);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packed.write_all((easy_puzzles(1) + &"# a long remark\n".repeat(200_000)).as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    folder.write("cut.gz", &packed[..packed.len() - 1000]);
    folder.write("other.txt", easy_puzzles(3));
    let (coverage, profile) =
        (["coverage", "--sample", "0", "--list", "solved:basics"], ["profile", "--scale", "solver"]);
    folder.ok(&[&coverage[..], &["p.txt", "-o", "c"]].concat());
    folder.ok(&[&profile[..], &["p.txt", "-o", "p"]].concat());
    folder.ok(&[&profile[..], &["other.txt", "-o", "before"]].concat());
    let before = ["c", "p"].map(|name| contents(&folder, name));
    folder.stderr(1, &[&coverage[..], &["other.txt", "cut.gz", "-o", "c"]].concat());
    folder.stderr(1, &[&coverage[..], &["other.txt", "cut.gz", "-o", "new"]].concat());
    folder.stderr(1, &[&profile[..], &["p.txt", "--baseline", "before", "-o", "p"]].concat());
    assert!(before == ["c", "p"].map(|name| contents(&folder, name)) && !folder.path("new").exists());
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let text = folder(1).ok(&["profile", "p.txt", "--rounds", "1", "--external", r"mine=C:\tools\absent.exe"]);
    assert!(text.contains(r"C:\tools\absent.exe"), "{text}");
}

/// The program's child holds a named pipe open, so the pipe's end tells that the child has gone.
#[cfg(unix)]
#[test]
fn no_program_outlives_a_signal() {
    use std::process::Command;

    for signal in ["HUP", "TERM", "KILL"] {
        let folder = folder(1);
        assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
        folder.write("sleeper.sh", "(sleep 60; echo survived) >alive &\nwait\n");
        let mut process = folder.process(&["profile", "p.txt", "--external", "sleeper=sh sleeper.sh"]);
        let mut run = process.env("TMPDIR", folder.path("")).spawn().unwrap();
        let alive = std::fs::File::open(folder.path("alive")).unwrap();
        let kill = format!("kill -s {signal} {}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(std::io::read_to_string(alive).unwrap(), "", "{signal}");
        assert!(!run.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn other_programs_are_checked_and_their_failures_named() {
    let folder = folder(6);
    let solve = format!("'{}' solve", crate::support::BINARY);
    folder.write("liar.sh", format!("{solve} | tr 12 21 | cut -d, -f4\n"));
    folder.write("sleeper.sh", "sleep 600 &\nwait\n");
    let programs = [
        (format!("piped={solve}"), "ok", ""),
        (format!("files={solve} {{input}} -o {{output}}"), "ok", ""),
        (format!("stem={solve} {{stem}}.txt -o {{stem}}.out"), "ok", ""),
        ("liar=sh liar.sh".into(), "wrong", "6 different (lines 1, 2, 3, 4, 5 and more)"),
        ("mute=true".into(), "wrong", "6 missing"),
        ("dying=sh -c 'echo no memory >&2; exit 9'".into(), "crashed", "9; no memory"),
        ("absent=./absent".into(), "not-started", "./absent"),
    ];
    let mut call =
        vec!["profile", "p.txt", "--scale", "solver", "--rounds", "2", "--answers", "stem={stem}.out", "-o", "out"];
    call.extend(programs.iter().flat_map(|(program, ..)| ["--external", program]));
    // A shell would split this name, and run part of it.
    let awkward = folder.path("a b; touch marker");
    std::fs::create_dir(&awkward).unwrap();
    folder.command(&call).env("TMPDIR", &awkward).assert().success();
    let table = rows(&folder.read("out/external.csv"));
    assert_eq!((table.len(), table[0]["name"].as_str(), table[1]["agreed"].as_str()), (8, "sudorate", "6"));
    for (row, (_, status, note)) in table[1..].iter().zip(&programs) {
        assert!(row["status"] == *status && row["note"].contains(note), "{row:?}");
        assert_eq!(row["ratio_low"].is_empty(), !["ok", "wrong"].contains(status), "{row:?}");
    }
    assert!(!folder.path("marker").exists() && std::fs::read_dir(awkward).unwrap().next().is_none());

    let text = folder.ok(&["profile", "p.txt", "--external", "sleeper=sh sleeper.sh", "--timeout", "0.2"]);
    assert!(text.contains("hung"), "{text}");
    for (program, complaint) in
        [("a=sh -c 'cat {input}'", "shell text"), ("a=cat < x", "no shell"), ("cat", "needs a name")]
    {
        assert!(folder.stderr(2, &["profile", "p.txt", "--external", program]).contains(complaint));
    }
}

/// The times are far apart, and only the slower side is asserted, so load cannot change the outcome.
#[cfg(unix)]
#[test]
fn a_solver_made_slower_or_wrong_fails_the_gate() {
    let folder = folder(1);
    folder.write("answers", column(&folder.ok(&["solve", "p.txt"]), "solution").join("\n"));
    let call = ["profile", "p.txt", "--scale", "solver", "--rounds", "1", "--external", "mine=sh mine.sh {input}"];
    let gated = |baseline| [&call[..], &["--baseline", baseline, "--max-slowdown", "100", "-o", "before"]].concat();
    folder.write("mine.sh", "cat answers\n");
    folder.write("profile.json", include_str!("../data/profile-format-1.json"));
    assert!(folder.stderr(0, &gated(".")).contains("the baseline has no program \"mine\""));
    assert_eq!(column(&folder.read("before/external-baseline.csv"), "verdict"), ["not in the baseline"]);

    let stored = folder.read("before/profile.json");
    let wall = serde_json::from_str::<Value>(&stored).unwrap()["programs"]["mine"]["wall"][0].as_f64().unwrap();
    folder.write("mine.sh", format!("sleep {:.3}; cat answers\n", 3.0 * wall / 1e9));
    assert!(folder.stderr(4, &gated("before")).contains("mine took"));
    for (script, status) in [("true", "wrong"), ("exit 1", "crashed")] {
        folder.write("mine.sh", script);
        assert!(folder.stderr(4, &gated("before")).contains(&format!("the status of mine is now {status}")));
    }
    assert_eq!(folder.read("before/profile.json"), stored);
}

#[cfg(unix)]
#[test]
fn programs_are_compared_with_each_other_by_band_and_by_puzzle() {
    let folder = folder(5);
    let clashing = format!("11{}", ".".repeat(79));
    folder.write("q.txt", format!("{clashing}\n{}\n", ".".repeat(81)));
    folder.write("key", folder.ok(&["solve", "p.txt", "q.txt"]));
    folder.write("lines.sh", "while read -r puzzle; do grep -F -e \"$puzzle\" key || echo none; done\n");
    folder.write("skips.sh", "sh lines.sh | cut -d, -f4,5 | sed '2d;4d'\n");
    let mut call = vec!["profile", "p.txt", "q.txt", "--scale", "solver", "--rounds", "2", "-o", "out", "--by-input"];
    call.extend(["--external", "a|b=sh lines.sh", "--external", "skips=sh skips.sh", "--reference", "skips"]);
    let markdown = folder.ok(&[&call[..], &["--improper", "--markdown"]].concat());
    assert!(markdown == folder.read("out/external.md") && markdown.contains("\n| a\\|b | ok |"), "{markdown}");

    let table = rows(&folder.read("out/external.csv"));
    assert_eq!([&table[1]["status"], &table[1]["agreed"], &table[2]["ratio"]], ["ok", "7", "1.0000"]);
    assert_eq!(table[2]["note"], "answers: 2 missing (lines 2 of p.txt, 4 of p.txt)");
    assert_eq!(column(&folder.read("out/external-mistakes.csv"), "line"), ["2", "4"]);
    let ratios = rows(&folder.read("out/external-ratios.csv"));
    assert_eq!((ratios.len(), &ratios[0]["other"][..], &ratios[0]["ratio"]), (6, "skips", &table[1]["ratio"]));
    let bands = rows(&folder.read("out/external-bands.csv"));
    let timed = bands.iter().filter(|row| !row["median_nanos"].is_empty() && row["name"] != "sudorate");
    let timed: Vec<_> = timed.map(|row| format!("{} {} {}", row["name"], row["band"], row["puzzles"])).collect();
    assert_eq!(timed, ["a|b p.txt 5", "a|b q.txt 2", "a|b all 7"]);
    assert_eq!(column(&folder.read("out/external-slowest.csv"), "name"), ["a|b"; 5]);
    let page = folder.read("out/report.html");
    assert!(page.find("<h2>Time by band").unwrap() < page.find("<h2>Sudorate: ").unwrap());

    assert!(folder.ok(&call).contains("1 invalid, 1 multiple"));
    assert!(folder.stderr(2, &["profile", "p.txt", "--external", "a=b", "--reference", "c"]).contains("no --external"));
}

#[test]
fn the_suite_needs_no_corpus() {
    let folder = Folder::new();
    let external = format!("again='{}' solve {{input}}", crate::support::BINARY);
    folder.ok(&[
        "profile",
        "--suite",
        "all",
        "--scale",
        "solver",
        "--rounds",
        "1",
        "--external",
        &external,
        "-o",
        "out",
    ]);
    let again = &rows(&folder.read("out/external.csv"))[1];
    assert_eq!([&again["status"], &again["agreed"]], ["ok", "1210"]);
    let groups = ["easy", "ordinary", "fewest-clues", "hardest", "no-solution", "many-solutions", "all"];
    assert_eq!(column(&folder.read("out/external-bands.csv"), "band")[..7], groups);
    folder.ok(&["profile", "--suite", "proper", "--scale", "depth", "--strict", "-o", "out"]);
    assert_eq!(column(&folder.read("out/run.csv"), "puzzles"), ["810"]);
}

#[cfg(unix)]
#[test]
fn whole_only_spares_a_program_the_runs_by_band() {
    let folder = Folder::new();
    folder.write("p.txt", crate::support::easy_puzzles(40));
    let runs = |more: &[&str]| {
        folder.write("runs", "");
        let script =
            format!("echo >> '{}'; exec '{}' solve \"$1\"", folder.path("runs").display(), crate::support::BINARY);
        folder.write("counted.sh", script);
        let external = format!("counted=sh '{}' {{input}}", folder.path("counted.sh").display());
        folder.ok(&[&["profile", "p.txt", "--scale=solver", "--rounds=1", "--external", &external], more].concat());
        folder.read("runs").len()
    };
    assert!(runs(&["--whole-only"]) < runs(&[]));
}
