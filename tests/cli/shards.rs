use std::fs;

use crate::support::{Folder, column, easy_puzzles};

/// Runs the shards of a command, and gives their names.
fn split(folder: &Folder, command: &[&str], count: usize, ending: &str) -> Vec<String> {
    let run = |number: usize| {
        let name = format!("{number}-of-{count}.{ending}");
        folder.ok(&[command, &["--shard", &format!("{number}/{count}"), "-o", &name]].concat());
        name
    };
    (1..=count).rev().map(run).collect()
}

fn assert_merge_equals_single_run(folder: &Folder, command: &[&str], count: usize, ending: &str) {
    let (single, merged) = (format!("single.{ending}"), format!("merged.{ending}"));
    folder.ok(&[command, &["-o", &single]].concat());
    let shards = split(folder, command, count, ending);
    folder.ok(&["merge", "-o", &merged].into_iter().chain(shards.iter().map(String::as_str)).collect::<Vec<_>>());
    assert!(folder.read(&merged) == folder.read(&single), "{command:?} in {count} shards as {ending}");
    assert_eq!(folder.read(&format!("{merged}.manifest")), folder.read(&format!("{single}.manifest")));
}

#[test]
fn merged_shards_have_the_bytes_of_a_single_run() {
    let folder = Folder::new();
    folder.write("big.txt", easy_puzzles(7001) + "# a comment\n" + &".".repeat(80));
    let quoted: String = easy_puzzles(5).lines().map(|puzzle| format!("{puzzle},\"a\n\"\"b\"\",\tc\"\n")).collect();
    folder.write("table.csv", format!("grid,remark\n{quoted}"));
    assert_merge_equals_single_run(&folder, &["solve", "big.txt", "table.csv"], 3, "csv");
    assert_merge_equals_single_run(&folder, &["rate", "table.csv"], 1, "csv");
    for ending in ["csv", "tsv", "jsonl"] {
        assert_merge_equals_single_run(&folder, &["rate", "table.csv", "--keep"], 7, ending);
    }
}

#[test]
fn filtered_shards_are_merged_by_file_and_line() {
    let folder = Folder::new();
    folder.write("z.txt", easy_puzzles(90));
    folder.write(
        "=a.csv",
        format!("file,line,grid\n{}", easy_puzzles(40).lines().map(|grid| format!("x,1,{grid}\n")).collect::<String>()),
    );
    for (expression, ending) in [("er < 3", "csv"), ("er < 3", "jsonl"), ("clues > 81", "tsv")] {
        assert_merge_equals_single_run(
            &folder,
            &["rate", "z.txt", "=a.csv", "--keep", "--where", expression],
            3,
            ending,
        );
    }
    let files = column(&folder.read("merged.csv"), "file");
    assert!(files.len() < 100 && files.first().unwrap() == "z.txt" && files.last().unwrap() == "'=a.csv");
    folder.stderr(2, &["rate", "z.txt", "z.txt", "--where=er<3", "--shard=1/2"]);
}

#[test]
fn neighbours_go_to_different_shards() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(400));
    for name in split(&folder, &["solve", "in.txt"], 4, "csv") {
        let groups = column(&folder.read(&name), "line").into_iter().map(|line| (line.parse::<u32>().unwrap() - 1) / 4);
        assert!(groups.eq(0..100));
    }
}

#[test]
fn merge_refuses_what_is_not_one_whole_run() {
    let folder = Folder::new();
    let puzzles = easy_puzzles(30);
    folder.write("in.txt", &puzzles);
    split(&folder, &["rate", "in.txt"], 3, "csv");
    let refusal = |third: &str, cause: &str| {
        let message = folder.stderr(1, &["merge", "1-of-3.csv", "2-of-3.csv", third, "-oall.csv"]);
        assert!(message.contains(cause), "{message}");
        assert!(!folder.path("all.csv").exists());
    };
    assert!(folder.stderr(1, &["merge", "2-of-3.csv"]).contains("shards 1/3, 3/3 are missing"));
    refusal("2-of-3.csv", "are both shard 2/3");

    folder.write("other.txt", puzzles.replacen('.', "0", 1));
    for (args, cause) in [
        (&["rate", "in.txt", "--shard=3/4"][..], "the splits differ"),
        (&["rate", "in.txt"], "not made with --shard"),
        (
            &["rate", "in.txt", "--shard=3/3", "--no-uniqueness"],
            "--no-uniqueness is not given in 1-of-3.csv, but on in x.csv",
        ),
        (&["rate", "in.txt", "--shard=3/3", "--scale=depth"], "--scale is se"),
        (&["solve", "in.txt", "--shard=3/3"], "the command is rate"),
        (&["rate", "other.txt", "--shard=3/3"], "differs from other.txt"),
    ] {
        folder.ok(&[args, &["-ox.csv"]].concat());
        refusal("x.csv", cause);
    }

    let from_pipe =
        |input: String| folder.command(&["rate", "--shard=3/3", "-ox.csv"]).write_stdin(input).assert().success();
    from_pipe(puzzles.replacen('.', "0", 1));
    refusal("x.csv", "the input in 1-of-3.csv differs");
    from_pipe(puzzles);
    folder.ok(&["merge", "1-of-3.csv", "2-of-3.csv", "x.csv"]);

    let (rows, manifest) = (folder.read("x.csv"), folder.read("x.csv.manifest"));
    for altered in [&rows[..rows.len() - 9], &rows.replacen(",ok,", ",OK,", 1)] {
        folder.write("x.csv", altered);
        refusal("x.csv", "has changed since");
    }
    folder.write("x.csv.manifest", format!("{}null}}", manifest.split_inclusive("\"finished\":").next().unwrap()));
    refusal("x.csv", "(shard 3/3) is unfinished");
    folder.write("x.csv.manifest", &manifest[..40]);
    refusal("x.csv", "is damaged");
    folder.write("x.csv.manifest", "{\"format\": 99}");
    refusal("x.csv", "has format 99");
    fs::remove_file(folder.path("x.csv.manifest")).unwrap();
    refusal("x.csv", "x.csv.manifest is missing");
}

/// The files were written by release 0.1.0, and must never be made again. Shard 2 was interrupted.
#[test]
fn files_of_format_1_still_resume_and_merge() {
    let folder = Folder::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/results-format-1")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
    }
    assert!(folder.stderr(0, &["stats", "2.csv"]).contains("has not finished"));
    let command = ["rate", "puzzles.txt", "--scale=se,depth", "--max-er=6"];
    let message = folder.stderr(0, &[&command[..], &["--shard=2/2", "--resume", "-o2.csv"]].concat());
    assert!(message.starts_with("resuming after 2 rows"), "{message}");
    assert_eq!(folder.ok(&["merge", "1.csv", "2.csv"]), folder.ok(&command));
}
