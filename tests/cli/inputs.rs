//! The files in `tests/data`, and what reading tells the user.

use crate::support::{Folder, Row, column, easy_puzzles, rows};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

#[test]
fn every_sample_file_has_its_expected_outcome() {
    ["inputs", "layouts"].into_iter().for_each(check_samples);
    #[cfg(all(feature = "arrow", feature = "excel"))]
    check_samples("tables");
}

fn check_samples(samples: &str) {
    let folder = Folder::new();
    let expected = std::fs::read_to_string(format!("{FOLDER}/{samples}/expected.tsv")).unwrap();
    let clean: Vec<_> = include_str!("../data/inputs/clean.tsv").lines().skip(1).collect();
    for case in expected.lines().skip(1) {
        let [file, outcome, says, _] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let path = format!("{FOLDER}/{samples}/{file}");
        if outcome == "refused" {
            assert!(folder.stderr(1, &["rate", &path]).replace(&path, "").to_lowercase().contains(says), "{file}");
            continue;
        }
        let rows = rows(&folder.ok(&["rate", &path]));
        assert_eq!(rows.iter().map(|row| &row["status"][..]).collect::<Vec<_>>().join(","), outcome, "{file}");
        assert!(rows.iter().all(|row| (row["status"] == "ok") == row["note"].is_empty()), "{file}");
        if file.starts_with("same-") {
            let rating = |row: &Row| ["puzzle", "er", "ep", "ed"].map(|name| &row[name][..]).join("\t");
            assert_eq!(
                rows.iter().filter(|row| row["status"] == "ok").map(rating).collect::<Vec<_>>(),
                clean,
                "{file}"
            );
        }
    }
}

#[test]
fn titles_get_no_row_are_counted_and_keep_their_place_in_shards() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(12).lines().map(|puzzle| format!("Next one\n{puzzle}\n")).collect::<String>());
    for command in ["rate", "solve", "canon"] {
        assert!(folder.stderr(0, &[command, "in.txt", "--strict"]).contains("12 titles or remarks got no row"));
    }
    for shard in ["1", "2", "3", "4"] {
        folder.ok(&["rate", "in.txt", "--shard", &format!("{shard}/4"), "-o", shard]);
    }
    // The first of four shards is dealt records 0, 6, 8, 15, 17 and 20, of which the even ones are titles.
    assert_eq!(column(&folder.read("1"), "line"), ["16", "18"]);
    assert_eq!(folder.ok(&["merge", "1", "2", "3", "4"]), folder.ok(&["rate", "in.txt"]));
}

#[test]
fn the_files_of_a_zip_are_named_and_the_zip_is_not_overwritten() {
    let folder = Folder::new();
    let zip = std::fs::read(format!("{FOLDER}/layouts/same-named-like-a-licence.zip")).unwrap();
    folder.write("set.zip", &zip);
    let files = ["set.zip/free.txt", "set.zip/licensed_puzzles.txt", "set.zip/licensed_puzzles.txt"];
    assert_eq!(column(&folder.ok(&["rate", "set.zip"]), "file"), files);
    assert_eq!(rows(&crate::support::piped(&["solve"], zip.clone())).len(), 3);
    folder.write("set", &zip);
    assert!(folder.stderr(1, &["rate", "set", "-o", "set"]).contains("it is also the input"));
}

#[test]
fn a_column_of_full_grids_is_warned_of_once() {
    let folder = Folder::new();
    let solution = &column(&crate::support::piped(&["solve"], easy_puzzles(1)), "solution")[0];
    folder.write("in.csv", format!("id,output\n1,{solution}\n"));
    let said = folder.stderr(0, &["rate", "in.csv", "in.csv", "--quiet"]);
    assert_eq!(said.matches("warning: in.csv: column 'output' is taken for the puzzles").count(), 1, "{said}");
    assert_eq!(folder.stderr(0, &["rate", "in.csv", "--column", "output", "--quiet"]), "");
}

#[test]
fn a_library_run_has_the_notices_in_its_summary() {
    let corpus = sudorate::Corpus::from_text(format!("Monday\n{}", easy_puzzles(1)));
    let run = sudorate::Run::new(&sudorate::Rater::default(), corpus);
    for _ in 0..2 {
        assert_eq!(run.write_to(Vec::new()).unwrap().notices().unwrap().remarks(), 1);
    }
}
