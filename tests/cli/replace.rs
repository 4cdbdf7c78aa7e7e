//! A command that fails or refuses leaves what existed as it was.

use std::fs;
use std::io::Write;

use crate::support::{Folder, easy_puzzles};

const OLD: &str = "precious\n";

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// With `cut.gz`, whose fault is met only after many rows.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(4));
    let clashes = gzip(&format!("{}\n", "1".repeat(81)).repeat(15_000));
    folder.write("cut.gz", &clashes[..clashes.len() - 1000]);
    folder
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Two shards, `1.csv` and `2.csv`.
fn split(folder: &Folder, input: &str) {
    for number in 1..=2 {
        folder.ok(&["solve", input, &format!("--shard={number}/2"), &format!("-o{number}.csv")]);
    }
}

#[test]
fn a_failure_part_way_leaves_the_old_output_and_its_manifest() {
    let folder = folder();
    folder.write("improper.txt", ".".repeat(81));
    folder.ok(&["rate", "in.txt", "-oout.csv"]);
    let state = || (folder.read("out.csv"), folder.read("out.csv.manifest"), names(&folder));
    let before = state();
    for (status, command) in [
        (1, "canon cut.gz"),
        (1, "canon in.txt --overlap cut.gz"),
        (1, "canon in.txt --without cut.gz"),
        (1, "find --technique x-wing cut.gz"),
        (1, "serate --input cut.gz"),
        (1, "climb improper.txt"),
        (3, "generate --where clues==18 --patience 5"),
    ] {
        folder.stderr(status, &command.split(' ').chain(["--output=out.csv"]).collect::<Vec<_>>());
        assert!(state() == before, "{command}");
    }
    for command in ["rate", "solve"] {
        assert!(folder.stderr(1, &[command, "cut.gz", "-oout.csv"]).contains("out.csv.sudorate-draft"));
        assert!((state().0, state().1) == (before.0.clone(), before.1.clone()), "{command}");
    }
    folder.ok(&["rate", "in.txt", "-oout.csv"]);
    assert!(state() == before);
}

#[test]
fn a_run_that_failed_over_an_old_file_goes_on_from_its_draft() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(15_000));
    folder.write("out.csv", OLD);
    let packed = gzip(&puzzles);
    folder.command(&["solve", "-oout.csv"]).write_stdin(&packed[..packed.len() - 1000]).assert().code(1);
    assert_eq!(folder.read("out.csv"), OLD);
    let end = folder.command(&["solve", "-oout.csv", "--resume"]).write_stdin(packed).assert().success();
    assert!(end.get_output().stderr.starts_with(b"resuming after"));
    assert!(folder.read("out.csv") == crate::support::piped(&["solve"], puzzles));
    assert_eq!(names(&folder), ["out.csv", "out.csv.manifest"]);
}

#[test]
fn resume_refuses_a_file_that_no_run_wrote() {
    let folder = folder();
    folder.write("thesis.csv", OLD);
    let resume = || folder.stderr(1, &["rate", "in.txt", "-othesis.csv", "--resume"]);
    assert!(resume().contains("no manifest and no checkpoint"));
    folder.write("thesis.csv.manifest", "chapters: 3");
    resume();
    assert_eq!([folder.read("thesis.csv"), folder.read("thesis.csv.manifest")], [OLD, "chapters: 3"]);
    folder.write("empty.csv", "");
    folder.ok(&["rate", "in.txt", "-oempty.csv", "--resume"]);
}

#[test]
fn a_refused_merge_leaves_the_earlier_one() {
    let folder = folder();
    split(&folder, "in.txt");
    let merge = ["merge", "1.csv", "2.csv", "-oall.csv"];
    folder.ok(&merge);
    #[cfg(unix)]
    std::os::unix::fs::symlink("all.csv", folder.path("link.csv")).unwrap();
    let state = || (folder.read("all.csv"), folder.read("all.csv.manifest"), names(&folder));
    let before = state();
    folder.write("2.csv", folder.read("2.csv").replacen(",ok,", ",OK,", 1));
    for output in ["-oall.csv", "-olink.csv", "-onew.csv"] {
        assert!(folder.stderr(1, &[&merge[..3], &[output]].concat()).contains("has changed"));
        assert_eq!(state(), before);
    }
}

#[test]
fn no_output_may_be_the_manifest_of_an_input() {
    let folder = folder();
    split(&folder, "in.txt");
    let manifest = folder.read("1.csv.manifest");
    for command in [&["merge", "1.csv", "2.csv"][..], &["stats", "1.csv"], &["canon", "1.csv"], &["rate", "1.csv"]] {
        assert!(folder.stderr(1, &[command, &["-o1.csv.manifest"]].concat()).contains("belongs to the input 1.csv"));
    }
    folder.stderr(1, &["rate", "1.csv", "--summary=1.csv.manifest"]);
    assert_eq!(folder.read("1.csv.manifest"), manifest);
}

#[test]
fn endings_of_documents_that_are_not_written_are_refused() {
    let folder = folder();
    for command in [
        "generate",
        "climb in.txt",
        "rate in.txt",
        "solve in.txt",
        "canon in.txt",
        "techniques",
        "serate",
        "explain in.txt",
        "stats in.txt",
        "merge in.txt",
        "find -t x-wing in.txt",
    ] {
        for name in ["book.pdf", "book.DOCX", "book.tex"] {
            let message = folder.stderr(2, &command.split(' ').chain(["--output", name]).collect::<Vec<_>>());
            assert!(message.contains("writes no ."), "{command}: {message}");
        }
    }
    folder.stderr(2, &["rate", "in.txt", "--summary=summary.pdf"]);
    assert_eq!(names(&folder), ["cut.gz", "in.txt"]);
    folder.ok(&["generate", "-obook.sdm"]);
    folder.ok(&["explain", "in.txt", "-opath.html"]);
}

#[test]
fn shards_of_different_releases_are_merged_with_a_warning() {
    let folder = folder();
    split(&folder, "in.txt");
    let merge = ["merge", "1.csv", "2.csv", "--quiet"];
    assert_eq!(folder.stderr(0, &merge), "");
    folder.write("2.csv.manifest", folder.read("2.csv.manifest").replace(env!("CARGO_PKG_VERSION"), "0.0.7"));
    assert!(folder.stderr(0, &merge).contains("0.0.7 wrote 2.csv"));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_outlive_a_replacement() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder();
    fs::create_dir(folder.path("store")).unwrap();
    symlink("store/real.csv", folder.path("soft.csv")).unwrap();
    for command in ["solve", "canon"] {
        let new = folder.ok(&[command, "in.txt"]);
        folder.write("store/real.csv", OLD);
        fs::set_permissions(folder.path("store/real.csv"), fs::Permissions::from_mode(0o640)).unwrap();
        folder.ok(&[command, "in.txt", "-osoft.csv"]);
        assert!(folder.path("soft.csv").is_symlink() && folder.read("store/real.csv") == new);
        assert_eq!(fs::metadata(folder.path("soft.csv")).unwrap().permissions().mode() & 0o777, 0o640);

        fs::hard_link(folder.path("store/real.csv"), folder.path("hard.csv")).unwrap();
        for old in [OLD.to_owned(), OLD.repeat(1000)] {
            folder.write("hard.csv", old);
            folder.ok(&[command, "in.txt", "-ohard.csv"]);
            assert_eq!(folder.read("store/real.csv"), new);
        }
        fs::remove_file(folder.path("hard.csv")).unwrap();
    }
    assert!(!names(&folder).iter().any(|name| name.contains("draft")));
}

#[cfg(unix)]
#[test]
fn a_file_size_limit_is_reported_and_costs_no_old_file() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(300));
    split(&folder, "in.txt");
    folder.write("out.csv", OLD);
    for command in ["merge 1.csv 2.csv", "techniques", "generate -n 200"] {
        let script = format!("ulimit -f 4 && exec \"$0\" {command} -o out.csv");
        let mut shell = std::process::Command::new("sh");
        let end = shell.current_dir(folder.path("")).args(["-c", &script, crate::support::BINARY]).output().unwrap();
        assert!(String::from_utf8_lossy(&end.stderr).contains("cannot write out.csv"), "{command}: {end:?}");
        assert_eq!((end.status.code(), &*folder.read("out.csv")), (Some(1), OLD));
    }
}
