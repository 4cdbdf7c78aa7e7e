use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::{Folder, easy_puzzles, piped, rows};

#[test]
fn stats_repeats_the_summary_of_a_run_in_any_format() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(60) + &".".repeat(81) + "\n" + &".".repeat(80));
    for name in ["out.csv", "out.tsv", "out.jsonl"] {
        let closing =
            folder.stderr(0, &["rate", "in.txt", "--scale=se,ladder,depth", "-j3", "-o", name, "--summary=s.csv"]);
        assert!(closing.starts_with("62 rows: 60 ok, 1 malformed, 1 multiple\n"), "{closing}");
        assert!(closing.strip_prefix(&folder.ok(&["stats", name])).unwrap().starts_with("62 puzzles in "));
        let summary = folder.read("s.csv");
        assert!(
            summary.strip_prefix(&folder.ok(&["stats", name, "--format=csv"])).unwrap().starts_with("run,seconds,")
        );
    }

    let rated = rows(&folder.read("out.csv"));
    let figure = |measure: &str, key: &str| {
        rows(&folder.read("s.csv")).into_iter().find(|row| row["measure"] == measure && row["key"] == key).unwrap()["value"].clone()
    };
    assert_eq!(figure("er", "4.2"), rated.iter().filter(|row| row["er"] == "4.2").count().to_string());
    let hardest = rated.iter().rev().max_by_key(|row| [&row["er"], &row["ep"], &row["ed"]]).unwrap();
    assert_eq!(figure("hardest_puzzle", "er"), hardest["er"]);
    assert!(folder.ok(&["stats", "out.csv", "out.jsonl", "out.csv.manifest"]).starts_with("124 rows: 120 ok"));
}

#[test]
fn results_that_were_packed_or_saved_again_give_the_same_summary() {
    let folder = Folder::new();
    for format in ["csv", "jsonl"] {
        let results = piped(&["rate", "--format", format], easy_puzzles(20) + "1234\n");
        let summary = piped(&["stats"], results.clone());
        assert!(summary.starts_with("21 rows: 20 ok"), "{summary}");

        let windows = format!("\u{feff}{}", results.replace('\n', "\r\n"));
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(results.as_bytes()).unwrap();
        for saved in [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
            gzip.finish().unwrap(),
            compress_to_vec(results.as_bytes(), CompressionLevel::Fastest),
        ] {
            folder.write("saved", saved);
            assert_eq!(folder.ok(&["stats", "saved"]), summary);
        }
    }
}

#[test]
fn other_files_are_refused_with_the_line() {
    let folder = Folder::new();
    for (content, cause) in [
        (easy_puzzles(2), "line 1: there is no column status"),
        ("line,status,er\n1,ok,1.2\n2,ok,hard\n".into(), "line 3: \"hard\" cannot stand in the column er"),
        ("line,status,er\r1,ok,1.2\r".into(), "line 1: the lines end in CR alone"),
        ("line,status,er\n1,ok".into(), "line 2: the row has 2 fields"),
        ("line,status,note\n1,ok,\"torn".into(), "line 2: a quotation is never closed"),
        ("{\"status\":\"ok\"}\n{\"sta".into(), "line 2: the row is not a whole JSON object"),
    ] {
        folder.write("file", content);
        let message = folder.stderr(1, &["stats", "file"]);
        assert!(message.contains(cause), "{message}");
    }
}
