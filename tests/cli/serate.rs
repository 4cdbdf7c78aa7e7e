use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder, piped};

const A: &str = "..2.....76...3........573....4.6..3..7...9..62......48...78.6...6..9......85...2.";
const B: &str = "...64..951...5.3.....8......391...6......9..3.......5.3.6..4..9....2...8..4...23.";

/// Our own puzzles, with what Sudoku Explainer printed for them in each mode.
const MODES: &str = include_str!("../data/serate-modes.tsv");

#[test]
fn each_mode_prints_what_sudoku_explainer_prints() {
    let column = |at: usize| {
        MODES.lines().skip(1).map(|row| format!("{}\n", row.split('\t').nth(at).unwrap())).collect::<String>()
    };
    for (at, flag) in [(1, "--threads=3"), (2, "-p"), (3, "--diamond")] {
        assert_eq!(piped(&["serate", flag], column(0)), column(at), "{flag}");
    }
}

#[test]
fn lines_are_read_and_formatted_as_in_the_original() {
    let letters = B.replace('.', "é");
    let input = format!("{A} first\r\n\nshort\n{}\n{letters}", &A[1..]);
    let output = piped(&["serate", "-f", "%n: %g %r,%p,%d 100%% %x%"], input);
    assert_eq!(output, format!("1: {A} first 3.0,1.2,1.2 100% %%\n2: {letters} 4.2,1.2,1.2 100% %%\n"));
    assert_eq!(piped(&["serate", "--input=-"], ""), "");
    let time = piped(&["serate", "-f%e"], A);
    assert!(time.strip_suffix("s\n").unwrap().split_once('.').is_some_and(|(_, hundredths)| hundredths.len() == 2));
}

#[test]
fn every_spelling_of_the_flags_is_taken() {
    let folder = Folder::new();
    folder.write("in", A);
    for flags in
        [&["-iin", "-oout"][..], &["-i", "in", "-o", "out"], &["--in=in", "--out=out"], &["--input=in", "--output=out"]]
    {
        folder.write("out", "");
        assert_eq!(folder.ok(&[&["serate"], flags].concat()), "");
        assert_eq!(folder.read("out"), "3.0/1.2/1.2\n");
    }
    assert_eq!(folder.ok(&["serate", "-f%p", "--format=%r", A, "123", B]), "3.0\n4.2\n");
    assert_eq!(folder.ok(&["serate", "-V"]), "1.2.1.3\n");
    assert!(folder.ok(&["serate", "--man"]).contains("%g"));
}

#[test]
fn improper_puzzles_and_bad_files_are_reported() {
    let folder = Folder::new();
    assert!(folder.stderr(0, &["serate", "puzzles.txt"]).contains("use --input"));
    let empty = ".".repeat(81);
    assert_eq!(folder.ok(&["serate", &empty, A]), "20.0/0.0/0.0\n3.0/1.2/1.2\n");
    assert!(folder.stderr(0, &["serate", A, &empty]).contains("line 2 is rated 20.0: more than one solution"));
    assert!(folder.stderr(1, &["serate", "-i", "missing", "-o", "out"]).contains("missing"));
    assert!(!folder.path("out").exists());
    folder.write("in", A);
    folder.stderr(1, &["serate", "-iin", "-oin"]);
    assert_eq!(folder.read("in"), A);
}

#[test]
fn a_line_is_flushed_while_the_input_stays_open() {
    let mut child = Command::new(BINARY).arg("serate").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, answer) in [(A, "3.0/1.2/1.2"), (B, "4.2/1.2/1.2")] {
        writeln!(child.stdin.as_mut().unwrap(), "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}
