//! The files in `tests/data`, as far as reading goes.

use std::path::Path;

use super::*;

#[test]
fn every_sample_is_read_as_expected_mapped_or_not() {
    ["inputs", "layouts"].into_iter().for_each(check_folder);
}

pub(super) fn check_folder(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
    let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for (case, map) in expected.lines().skip(1).flat_map(|case| [(case, false), (case, true)]) {
        let [file, outcome, says, _] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let options = ReadOptions { map, ..ReadOptions::default() };
        let read = Reader::open(&Source::file(folder.join(file)), &options).and_then(drain);
        if outcome == "refused" {
            let message = read.expect_err(file).to_string().replace(file, "").to_lowercase();
            assert!(message.contains(says), "{file}: {message}");
            continue;
        }
        let records = read.unwrap();
        let statuses: Vec<_> = outcome.split(',').collect();
        let malformed: Vec<_> = records.iter().map(|(_, text)| text.starts_with('!')).collect();
        assert_eq!(malformed, statuses.iter().map(|&status| status == "malformed").collect::<Vec<_>>(), "{file}");
        assert!(records[0].1.contains(says), "{file}: {records:?}");
        if file.starts_with("same-") || file.starts_with("one-") {
            let proper = records.iter().zip(&statuses).filter(|(_, status)| **status == "ok");
            let proper: Vec<_> = proper.map(|((_, text), _)| text).collect();
            assert_eq!(proper, [A, B, C][..proper.len()], "{file}");
        }
    }
}
