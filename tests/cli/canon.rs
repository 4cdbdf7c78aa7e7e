use sudorate::{Generator, Puzzle};

use crate::support::{Folder, column, piped, rows};

fn puzzle(index: u64) -> String {
    Generator::new(1).puzzle(index).to_string()
}

/// Turned by half, with 1 and 2 swapped.
fn disguised(index: u64) -> String {
    puzzle(index).replace('1', "x").replace('2', "1").replace('x', "2").chars().rev().collect()
}

fn lines(records: &[String]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn every_record_gets_a_row_and_every_grid_a_form() {
    let records = [puzzle(0), disguised(0), ".".repeat(81), format!("{:.<81}", "55"), puzzle(1)[1..].to_string()];
    let csv = piped(&["canon"], lines(&records));
    assert!(csv.starts_with("line,puzzle,status,canonical,note\n"));
    assert_eq!(column(&csv, "status"), ["ok", "ok", "multiple", "invalid", "malformed"]);
    let form = puzzle(0).parse::<Puzzle>().unwrap().canonical().to_string();
    assert_eq!(
        column(&csv, "canonical"),
        [form.clone(), form, ".".repeat(81), format!("{:.>81}", "11"), String::new()]
    );
}

#[test]
fn unique_keeps_the_first_of_each_at_any_thread_count() {
    let folder = Folder::new();
    let (firsts, repeats): (Vec<_>, Vec<_>) = (0..50).map(|index| (puzzle(index), disguised(index))).unzip();
    let broken = format!("{}\n", &puzzle(0)[1..]);
    folder.write("a.txt", lines(&firsts[..40]) + &broken + &broken);
    folder.write("b.txt", lines(&repeats).repeat(200));
    let csv = folder.ok(&["canon", "--unique", "a.txt", "b.txt", "-j1"]);
    assert_eq!(column(&csv, "puzzle"), [&firsts[..40], &[String::new(), String::new()], &repeats[40..]].concat());
    let summary = folder.stderr(0, &["canon", "--unique", "a.txt", "b.txt", "-j5", "-o", "out.csv"]);
    assert_eq!(summary, "10,042 records, 9,990 duplicates dropped, 50 distinct puzzles kept, 2 not ok\n");
    assert_eq!(folder.read("out.csv"), csv);
    folder.stderr(3, &["canon", "--unique", "--strict", "a.txt"]);
}

#[test]
fn overlap_and_without_split_a_file_between_them() {
    let folder = Folder::new();
    folder.write("train.txt", lines(&[puzzle(0), puzzle(1), disguised(1), puzzle(2), puzzle(3)[1..].to_string()]));
    folder.write("test.txt", lines(&[disguised(2), puzzle(3), disguised(1), disguised(3)]));
    let shared = folder.ok(&["canon", "--overlap", "train.txt", "test.txt"]);
    assert_eq!([column(&shared, "line"), column(&shared, "other_line")], [["1", "3"], ["4", "2"]]);
    assert_eq!(column(&folder.ok(&["canon", "--without", "train.txt", "test.txt"]), "line"), ["2", "4"]);
    assert_eq!(column(&folder.ok(&["canon", "--unique", "--without", "train.txt", "test.txt"]), "line"), ["2"]);
    let told = folder.stderr(0, &["canon", "--overlap", "train.txt", "test.txt"]);
    assert!(told.contains("train.txt: 1 unreadable record left out of the comparison; line 5"), "{told}");
    assert!(told.ends_with("4 records, 2 among the 3 distinct puzzles of train.txt\n"), "{told}");
}

#[test]
fn pencil_marks_are_not_merged_with_their_givens() {
    let marks = |missing: &[usize]| -> String {
        (0..729)
            .map(|index| if missing.contains(&index) { '.' } else { char::from(b'1' + (index % 9) as u8) })
            .collect()
    };
    let csv = piped(&["canon", "--unique"], lines(&[marks(&[0]), marks(&[400]), marks(&[0, 1]), marks(&[])]));
    assert_eq!(column(&csv, "line"), ["1", "3", "4"]);
}

#[test]
fn keeps_the_inputs_columns() {
    let table = format!("id,puzzle\n=A1,{}\nsecond,{}\n", puzzle(0), disguised(0));
    let kept = rows(&piped(&["canon", "--unique", "--keep"], table));
    assert_eq!((kept.len(), kept[0]["id"].as_str()), (1, "'=A1"));
}

#[test]
fn neither_file_of_a_comparison_can_be_overwritten() {
    let folder = Folder::new();
    ["a.txt", "b.txt"].iter().for_each(|name| folder.write(name, puzzle(0)));
    for name in ["a.txt", "b.txt"] {
        assert!(folder.stderr(1, &["canon", "--overlap", "a.txt", "b.txt", "-o", name]).contains("also the input"));
        assert_eq!(folder.read(name), puzzle(0));
    }
    assert!(folder.stderr(1, &["canon", "--overlap", "missing.txt", "b.txt"]).contains("missing.txt"));
    folder.stderr(2, &["canon", "--overlap", "-", "-"]);
}
