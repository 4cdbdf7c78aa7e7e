//! Seeded fuzzing. The ignored test runs the same properties for `SUDORATE_FUZZ_SECONDS`.

use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use super::*;
use crate::base::random::Random;

const PROPERTIES: &[fn(Range<u64>)] = &[
    arrival,
    line_ends,
    one_damaged_line,
    csv_round_trip,
    no_lost_puzzle,
    #[cfg(all(feature = "arrow", feature = "excel"))]
    super::typed::damaged_tables,
];

#[test]
fn damaged_input_never_panics_and_reads_the_same_however_it_arrives() {
    arrival(0..600);
}

#[test]
fn the_kind_of_line_end_changes_nothing() {
    line_ends(0..300);
}

#[test]
fn damage_to_one_line_costs_that_record_alone() {
    one_damaged_line(0..1_500);
}

#[test]
fn any_table_that_the_csv_crate_writes_is_read_back() {
    csv_round_trip(0..1_000);
}

#[test]
fn no_puzzle_is_lost_among_other_lines() {
    no_lost_puzzle(0..600);
}

#[test]
#[ignore = "runs for SUDORATE_FUZZ_SECONDS, or a minute"]
fn fuzz_for_a_while() {
    let seconds = std::env::var("SUDORATE_FUZZ_SECONDS").map_or(60, |seconds| seconds.parse().unwrap());
    let began = Instant::now();
    let rounds = (10..).take_while(|_| began.elapsed().as_secs() < seconds);
    let cases =
        rounds.flat_map(|round| PROPERTIES.iter().map(move |property| (property, 200 * round..200 * (round + 1))));
    let passed: Vec<_> = cases.map(|(property, cases)| std::panic::catch_unwind(|| property(cases)).is_ok()).collect();
    println!("{} cases", 200 * passed.len());
    assert!(!passed.contains(&false));
}

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    &items[random.below(items.len())]
}

fn samples() -> Vec<Vec<u8>> {
    let files = |name| Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name).read_dir().unwrap();
    let files = ["inputs", "layouts"].into_iter().flat_map(files);
    let mut samples: Vec<_> = files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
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
        "0", ".", "…", "\u{feff}", "e+78", "]", "}", "<", "/>", "null", "-1", "=", "S9B", A, SOLVED_A,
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

fn arrival(cases: Range<u64>) {
    let samples = samples();
    let mut puzzles = 0;
    for case in cases.clone() {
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
    assert!(puzzles > cases.count() / 2, "{puzzles}");
}

fn line_ends(cases: Range<u64>) {
    let samples = samples();
    for case in cases {
        let bytes = mutated(&mut Random::new(4, case), &samples);
        let text = String::from_utf8_lossy(&bytes).replace('\r', "");
        let read = |end| {
            let records = piped(text.replace('\n', end).into(), || usize::MAX, false).and_then(drain).ok()?;
            Some(records.into_iter().map(|(line, text)| (line, text.parse::<crate::Puzzle>().ok())).collect::<Vec<_>>())
        };
        assert_eq!([read("\r"), read("\r\n")], [read("\n"), read("\n")], "case {case}: {text}");
    }
}

fn one_damaged_line(cases: Range<u64>) {
    let layouts = [
        ("", "@"),
        ("", "7 @ ED=3.0/1.2/1.2"),
        ("id,puzzle,solution\n", "7,@,$S"),
        ("", "@;3.0;x"),
        ("", "{\"p\":\"@\"}"),
    ];
    for case in cases {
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

fn csv_round_trip(cases: Range<u64>) {
    let pieces = ["", "a", "7", " ", ",", ";", "\t", "\"", "\n", "\r\n", "é", "=1"];
    for case in cases {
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

/// Puzzles in any notation, between titles and pieces of the samples, are all read.
fn no_lost_puzzle(cases: Range<u64>) {
    let samples = samples();
    for case in cases {
        let random = &mut Random::new(5, case);
        let (mut text, mut planted) = (expand("$A\n$A\n"), Vec::new());
        for _ in 0..4 {
            let noise = String::from_utf8_lossy(&mutated(random, &samples)).replace('\r', "");
            let lines = noise.lines().skip(random.below(4)).take(random.below(4));
            text.extend(lines.map(|line| format!("{line}\n")));
            let puzzle = *pick(random, &[A, B, C]);
            let forms = [
                puzzle.to_owned(),
                puzzle.replace('.', "x"),
                format!("see https://example.org/?p={puzzle}&x=1"),
                format!("b = {}", nested(puzzle, "None", ", ")),
                in_groups(puzzle, 9, "\n"),
                format!("g = {}", nested(puzzle, "-1", ",\n")),
            ];
            text += "\nNext\n";
            planted.push((text.lines().count() as u64 + 1, puzzle.to_owned()));
            text += &format!("{}\n\n", pick(random, &forms));
        }
        let records = open(text.clone(), &ReadOptions::default()).and_then(drain).expect(&text);
        assert!(planted.iter().all(|record| records.contains(record)), "case {case}: {text}{records:?}");
    }
}
