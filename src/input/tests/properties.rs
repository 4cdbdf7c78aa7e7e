//! Seeded fuzzing. `SUDORATE_FUZZ_CASES` makes the runs longer.

use std::path::Path;

use super::*;
use crate::base::random::Random;

fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SUDORATE_FUZZ_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    &items[random.below(items.len())]
}

fn samples() -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/inputs");
    let mut samples: Vec<_> =
        folder.read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    samples.retain(|bytes| (1..3_000).contains(&bytes.len()));
    samples.sort();
    let more =
        ["{\"p\":\"$A\",\"x\":{\"s\":\"$S\"}}\n{\"p\":[1,null]}\n", "n,p\n\"a\n\"\"b\",$A\n\"c\",\"$B\"\n", "$A $S\n"];
    samples.extend(more.map(|text| expand(text).into()));
    samples
}

fn mutated(random: &mut Random, samples: &[Vec<u8>]) -> Vec<u8> {
    let pieces = [
        "\n", "\r", "\r\n", "\n\n", "\"", "\"\"", ",", ",\"", "\",", ";", "\t", " ", "|", "#", ":", "+", "-", "{", "[",
        "0", ".", "…", "\u{feff}", "e+78", A, SOLVED_A,
    ];
    let mut bytes = pick(random, samples).clone();
    for _ in 0..=random.below(6) {
        let start = random.below(bytes.len() + 1);
        let span = *pick(random, &[1, 2, 12, 200]);
        let end = (start + random.below(span)).min(bytes.len());
        let other = &pick(random, samples)[..];
        let insert = match random.below(8) {
            0 => vec![random.word() as u8],
            1 => other[random.below(other.len())..].to_vec(),
            2 => bytes[start..end].repeat(3),
            3 => Vec::new(),
            _ => pick(random, &pieces).as_bytes().to_vec(),
        };
        bytes.splice(start..end, insert);
    }
    bytes
}

#[test]
fn damaged_input_never_panics_and_reads_the_same_however_it_arrives() {
    let samples = samples();
    let mut puzzles = 0;
    for case in cases(4_000) {
        let mut random = Random::new(1, case);
        let bytes = mutated(&mut random, &samples);
        let options = ReadOptions { keep: true, column: (case % 4 == 0).then(|| "2".into()), ..ReadOptions::default() };
        outcome(bytes.clone(), &options);

        let most = *pick(&mut random, &[3, 30, 300]);
        let whole = piped(bytes.clone(), || usize::MAX, false).and_then(drain).map_err(|error| error.to_string());
        let slow = piped(bytes.clone(), move || 1 + random.below(most), false).and_then(drain);
        assert_eq!(slow.map_err(|error| error.to_string()), whole, "case {case}: {}", bytes.escape_ascii());
        let records = whole.unwrap_or_default();
        assert!(records.is_sorted_by(|left, right| left.0 < right.0), "case {case}");
        puzzles += records.iter().filter(|(_, text)| !text.starts_with('!')).count();
    }
    assert!(puzzles > 3_000, "{puzzles}");
}

#[test]
fn the_kind_of_line_end_changes_nothing() {
    let samples = samples();
    for case in cases(1_500) {
        let bytes = mutated(&mut Random::new(4, case), &samples);
        let text = String::from_utf8_lossy(&bytes).replace('\r', "");
        let read = |end| {
            let records = piped(text.replace('\n', end).into(), || usize::MAX, false).and_then(drain).ok()?;
            Some(records.into_iter().map(|(line, text)| (line, text.parse::<crate::Puzzle>().ok())).collect::<Vec<_>>())
        };
        assert_eq!([read("\r"), read("\r\n")], [read("\n"), read("\n")], "case {case}: {text}");
    }
}

#[test]
fn damage_to_one_line_costs_that_record_alone() {
    let layouts = [
        ("", "@"),
        ("", "7 @ ED=3.0/1.2/1.2"),
        ("id,puzzle,solution\n", "7,@,$S"),
        ("", "@;3.0;x"),
        ("", "{\"p\":\"@\"}"),
    ];
    for case in cases(3_000) {
        let random = &mut Random::new(2, case);
        let (header, pattern) = pick(random, &layouts);
        let victim = random.below(3);
        let mut puzzles = [A, B, C].map(String::from);
        let start = 1 + random.below(79);
        let end = (start + random.below(3)).min(80);
        let insert = *pick(random, &["", "", "1", "..", "O", "\"", " ", ",", "…", "é", "\0", "-"]);
        puzzles[victim].replace_range(start..end, insert);
        let text: String = puzzles.iter().map(|puzzle| pattern.replace('@', puzzle) + "\n").collect();
        let text = expand(&format!("{header}{text}"));
        let records = open(text.clone(), &ReadOptions::default()).and_then(drain).expect(&text);
        let expected = puzzles.iter().map(|puzzle| puzzle.parse::<crate::Puzzle>().is_ok().then_some(puzzle));
        let got = records.iter().map(|(_, text)| (!text.starts_with('!')).then_some(text));
        assert!(got.eq(expected), "{text}{records:?}");
    }
}

#[test]
fn any_table_that_the_csv_crate_writes_is_read_back() {
    let pieces = ["", "a", "7", " ", ",", ";", "\t", "\"", "\n", "\r\n", "é", "=1"];
    for case in cases(1_500) {
        let random = &mut Random::new(3, case);
        let (width, delimiter) = (2 + random.below(4), *pick(random, b",;\t"));
        let column = random.below(width);
        let style = *pick(random, &[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]);
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).quote_style(style).from_writer(Vec::new());
        writer
            .write_record((0..width).map(|at| if at == column { "puzzle".into() } else { format!("c{at}") }))
            .unwrap();
        let mut field = |at, puzzle: &str| match at == column {
            true => puzzle.to_owned(),
            false => (0..random.below(4)).map(|_| *pick(random, &pieces)).collect(),
        };
        let rows = [A, B, C].map(|puzzle| (0..width).map(|at| field(at, puzzle)).collect::<Vec<_>>());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();

        let block = open(text.clone(), &ReadOptions::default()).unwrap().next_block().unwrap().unwrap();
        assert_eq!(block.len(), 3, "{text}");
        for (record, row) in block.records().zip(&rows) {
            assert_eq!(record.puzzle().expect(&text).to_string(), row[column]);
            assert!(record.fields().iter().map(|field| &*field.text).eq(row.iter().map(String::as_bytes)), "{text}");
        }
    }
}
