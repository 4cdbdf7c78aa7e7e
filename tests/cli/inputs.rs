//! The files in `tests/data/inputs`, through `rate`.

use crate::support::{Folder, Row, rows};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs");

#[test]
fn every_sample_file_has_its_expected_outcome() {
    let folder = Folder::new();
    let clean: Vec<_> = include_str!("../data/inputs/clean.tsv").lines().skip(1).collect();
    for case in include_str!("../data/inputs/expected.tsv").lines().skip(1) {
        let [file, outcome, says, _] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let path = format!("{FOLDER}/{file}");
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
