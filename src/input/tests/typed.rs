use std::io::Write;
use std::sync::Arc;

use arrow_array::builder::{FixedSizeListBuilder, Int8Builder, ListBuilder};
use arrow_array::types::{Float32Type, Int32Type, Int64Type};
use arrow_array::*;
use parquet::arrow::ArrowWriter;
use parquet::file::properties::WriterProperties;

use super::*;
use crate::base::random::Random;
use crate::input::Corpus;

fn strings(values: &[&str]) -> ArrayRef {
    Arc::new(StringArray::from_iter_values(values.iter().map(|value| expand(value))))
}

fn batch<const N: usize>(columns: [(&str, ArrayRef); N]) -> RecordBatch {
    RecordBatch::try_from_iter(columns).unwrap()
}

fn cells(puzzle: &str) -> Vec<u8> {
    puzzle.bytes().map(|cell| cell.saturating_sub(b'0')).collect()
}

/// As Parquet, an Arrow file and an Arrow stream, with the first row in a batch of its own.
fn files(batch: &RecordBatch) -> [Vec<u8>; 3] {
    let mut parquet = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    let mut file = arrow_ipc::writer::FileWriter::try_new(Vec::new(), &batch.schema()).unwrap();
    let mut stream = arrow_ipc::writer::StreamWriter::try_new(Vec::new(), &batch.schema()).unwrap();
    for part in [batch.slice(0, 1), batch.slice(1, batch.num_rows() - 1)] {
        parquet.write(&part).and_then(|()| parquet.flush()).unwrap();
        file.write(&part).and_then(|()| stream.write(&part)).unwrap();
    }
    [parquet.into_inner().unwrap(), file.into_inner().unwrap(), stream.into_inner().unwrap()]
}

#[track_caller]
fn check_table(batch: RecordBatch, expected: &str) {
    for bytes in files(&batch) {
        let got = outcome(bytes, &ReadOptions::default());
        assert!(fits(&got, expected), "{got}");
    }
}

fn npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{:117}\n", format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}"));
    [b"\x93NUMPY\x01\0\x76\0", header.as_bytes(), data].concat()
}

/// Each sheet is given as lines of cells parted by commas.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut names, mut targets) = (String::new(), String::new());
    for (number, (name, text)) in (1..).zip(sheets) {
        names += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>"#);
        targets +=
            &format!(r#"<Relationship Id="r{number}" Type="{kind}/worksheet" Target="worksheets/{number}.xml"/>"#);
        let row = |(row, line): (usize, &str)| {
            let cell = |(column, text): (char, &str)| match text.len() {
                0 => String::new(),
                1..10 if text.parse::<f64>().is_ok() => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
                _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
            format!(r#"<row r="{row}">{}</row>"#, ('A'..).zip(line.split(',')).map(cell).collect::<String>())
        };
        let rows: String = (1..).zip(expand(text).lines()).map(row).collect();
        add(&format!("xl/worksheets/{number}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
    }
    let main = format!(r#"<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", format!("<Relationships>{main}</Relationships>"));
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{targets}</Relationships>"));
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_sample_table_is_read_as_expected() {
    super::samples::check_folder("tables");
}

#[test]
fn a_puzzle_is_text_or_a_list_of_any_type() {
    let texts = [Some(A), None, Some(B)];
    let lists = |blank: Option<i64>| {
        texts.map(|text| {
            Some(cells(text?).into_iter().map(move |cell| if cell == 0 { blank } else { Some(cell.into()) }))
        })
    };
    let floats = texts.map(|text| Some(cells(text?).into_iter().map(|cell| Some(f32::from(cell)))));
    let mut rows = ListBuilder::new(FixedSizeListBuilder::new(Int8Builder::new(), 9));
    for text in texts {
        for row in cells(text.unwrap_or_default()).chunks(9) {
            rows.values().values().extend(row.iter().map(|&cell| Some(cell as i8)));
            rows.values().append(true);
        }
        rows.append(text.is_some());
    }
    let prompts = Arc::new(StringArray::from_iter(texts.map(|text| Some(format!("Solve {}", text?)))));
    let columns: [ArrayRef; 10] = [
        Arc::new(LargeStringArray::from_iter(texts)),
        Arc::new(StringViewArray::from_iter(texts)),
        Arc::new(BinaryArray::from_iter(texts)),
        Arc::new(DictionaryArray::<Int32Type>::from_iter(texts)),
        Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(lists(Some(0)))),
        Arc::new(LargeListArray::from_iter_primitive::<Int64Type, _, _>(lists(None))),
        Arc::new(FixedSizeListArray::from_iter_primitive::<Int64Type, _, _>(lists(Some(-1)), 81)),
        Arc::new(ListArray::from_iter_primitive::<Float32Type, _, _>(floats)),
        Arc::new(rows.finish()),
        Arc::new(StructArray::from(batch([("content", prompts)]))),
    ];
    for column in columns {
        check_table(batch([("out", strings(&["$S", "$S", "$T"])), ("x", column)]), "1:A; 2:!*empty; 3:B");
    }
    let cell = |at| (format!("c{at}"), Arc::new(UInt8Array::from(vec![cells(A)[at], cells(B)[at]])) as ArrayRef);
    check_table(RecordBatch::try_from_iter((0..81).map(cell)).unwrap(), "1:A; 2:B");
    check_table(batch([("a", strings(&["$A", "$B"])), ("b", strings(&["$B", "$C"]))]), "input: more than one column*");
    check_table(batch([("id", strings(&["a", "b"]))]), "input: no column holds puzzles*'id'");
}

#[test]
fn a_record_has_its_batch_and_its_fields_as_text() {
    let table = batch([
        ("puzzle", strings(&["$A", "$B"])),
        ("n", Arc::new(Int32Array::from(vec![None, Some(-3)]))),
        ("x", Arc::new(Float64Array::from(vec![2.0, f64::NAN]))),
        ("day", Arc::new(Date32Array::from(vec![0, 31]))),
        ("at", Arc::new(TimestampMillisecondArray::from(vec![0, 1500]).with_timezone_utc())),
        ("s", Arc::new(StructArray::from(batch([("t", strings(&["a\"", ""]))])))),
    ]);
    for bytes in files(&table) {
        let (mut reader, mut rows) = (open(bytes, &ReadOptions::default()).unwrap(), Vec::new());
        assert_eq!(reader.schema(), Some(&table.schema()));
        while let Some(block) = reader.next_block().unwrap() {
            for record in block.records() {
                let (batch, row) = record.typed().unwrap();
                assert_eq!(batch.slice(row, 1), table.slice(rows.len(), 1));
                let fields: Vec<_> = record.fields().into_iter().skip(1).map(|field| field.text).collect();
                rows.push(String::from_utf8(fields.join(&b' ')).unwrap());
            }
        }
        let first = r#"null 2.0 1970-01-01 1970-01-01T00:00:00Z {"t":"a\""}"#;
        assert_eq!(rows, [first, r#"-3 NaN 1970-02-01 1970-01-01T00:00:01.500Z {"t":""}"#]);
    }
}

#[test]
fn every_string_or_row_from_memory_is_a_record() {
    let sound =
        |corpus: &Corpus| corpus.entries().unwrap().map(|entry| entry.unwrap().puzzle().is_ok()).collect::<Vec<_>>();
    let corpus = of_strings(&[Some("# a title"), None, Some(""), Some(&in_groups(A, 9, "\n")[..])]);
    assert_eq!(sound(&corpus), [false, false, false, true]);
    assert_eq!(sound(&of_strings(&[Some("oops")])), [false]);
    assert!(sound(&of_strings(&[])).is_empty());

    let table = batch([("x", strings(&["$A"; 2_000]))]);
    let parts = [table.slice(0, 0), table.clone(), table.slice(0, 0), table.slice(7, 5)];
    let corpus = Corpus::from_batches(RecordBatchIterator::new(parts.map(Ok), table.schema()));
    assert!(corpus.entries().unwrap().map(|entry| entry.unwrap().line()).eq(1..=2_005));
    assert!(corpus.entries().unwrap_err().to_string().contains("has been read already"));
}

#[test]
fn a_numpy_array_may_have_any_usual_shape_type_and_order() {
    let (both, paired) = (cells(&expand("$A$B")), cells(&expand("$S$A$T$B")));
    let doubles: Vec<_> =
        both.iter().flat_map(|&cell| if cell == 0 { f64::NAN } else { cell.into() }.to_be_bytes()).collect();
    let by_cell: Vec<_> = (0..162).map(|at| both[at % 2 * 81 + at / 2]).collect();
    let by_column: Vec<_> = (0..162).map(|at| both[at % 2 * 81 + at / 2 % 9 * 9 + at / 18]).collect();
    let wide: Vec<_> = expand("$A$B").chars().flat_map(|cell| u32::from(cell).to_le_bytes()).collect();
    for (bytes, expected) in [
        (npy("|u1", false, "(2, 9, 9)", &both), "1:A; 2:B"),
        (npy("|i1", false, "(18, 9)", &both), "1:A; 2:B"),
        (npy("|u1", false, "(81,)", &both[..81]), "1:A"),
        (npy("|u1", false, "(2, 2, 81)", &paired), "1:A; 2:B"),
        (npy(">f8", false, "(2, 81)", &doubles), "1:A; 2:B"),
        (npy("|u1", true, "(2, 81)", &by_cell), "1:A; 2:B"),
        (npy("|u1", true, "(2, 9, 9)", &by_column), "1:A; 2:B"),
        (npy("<U81", false, "(2,)", &wide), "1:A; 2:B"),
        (npy("<U1", false, "(2, 81)", &wide), "1:A; 2:B"),
        (npy("|u1", false, "(1, 4, 4)", &[1, 0, 0, 4].repeat(4)), "1:!*4 x 4*"),
        (npy("|u1", false, "(3, 81)", &both), "input: the NumPy data ends early*"),
        (npy("|O", false, "(2,)", &both), "input: this NumPy array holds Python objects*"),
    ] {
        let got = outcome(bytes, &ReadOptions::default());
        assert!(fits(&got, expected), "{got}, not {expected}");
    }
}

#[test]
fn each_sheet_of_a_workbook_is_read_as_text() {
    let grid = in_groups(C, 9, " ").split(' ').map(|row| format!(",{}\n", in_groups(row, 1, ","))).collect::<String>();
    let grid = format!("Sunday\n\n{}", grid.replace('.', ""));
    let sheets =
        [("About", "Made in 2020"), ("List", "id,puzzle\n1,$a\n\n2,4.3E+78\n3,$B"), ("Grid", &grid), ("Key", "$S\n$T")];
    let got = outcome(workbook(&sheets), &ReadOptions::default());
    assert!(fits(&got, "2:A; 4:!*turned into the number*; 5:B; 3:C"), "{got}");
    let warnings = notices(workbook(&sheets)).0;
    assert!(warnings.contains("input/About: no puzzles") && warnings.contains("input/Key"), "{warnings}");
}

#[test]
fn a_small_file_that_expands_past_the_limit_is_refused() {
    let nulls = batch([("puzzle", Arc::new(NullArray::new(1 << 30)))]);
    let mut stream = arrow_ipc::writer::StreamWriter::try_new(Vec::new(), &nulls.schema()).unwrap();
    stream.write(&nulls).unwrap();
    let frame = zstd::encode_all(&[b'x'; 1 << 20][..], 1).unwrap();
    let properties = WriterProperties::builder().set_compression(parquet::basic::Compression::ZSTD(Default::default()));
    let long = batch([("puzzle", strings(&[&"x".repeat(1 << 20)]))]);
    let mut parquet = ArrowWriter::try_new(Vec::new(), long.schema(), Some(properties.build())).unwrap();
    (0..260).for_each(|_| parquet.write(&long).and_then(|()| parquet.flush()).unwrap());
    for bytes in [stream.into_inner().unwrap(), frame.repeat(300), parquet.into_inner().unwrap()] {
        let got = outcome(bytes, &ReadOptions::default());
        assert!(got.contains("expands past the limit"), "{got}");
    }
}

fn binary_samples() -> Vec<Vec<u8>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tables");
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.file_name().unwrap().as_encoded_bytes().starts_with(b"same"));
    let mut samples: Vec<_> = paths.map(|path| std::fs::read(path).unwrap()).collect();
    samples.sort();
    samples.extend(files(&batch([("puzzle", strings(&["$A", "$B", "$C"]))])));
    samples
}

#[test]
fn a_cut_table_never_passes_for_a_whole_one() {
    for bytes in binary_samples() {
        for length in (16..bytes.len()).rev().step_by(7) {
            assert!(open(&bytes[..length], &ReadOptions::default()).and_then(drain).is_err(), "{length} of {bytes:?}");
        }
    }
}

#[test]
fn a_damaged_table_never_panics() {
    damaged_tables(0..300);
}

pub(super) fn damaged_tables(cases: std::ops::Range<u64>) {
    let (samples, mut refused) = (binary_samples(), 0);
    for case in cases {
        let mut random = Random::new(6, case);
        let mut bytes = samples[random.below(samples.len())].clone();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len());
            bytes[at] = [0, 0x7f, 0xff, random.word() as u8][random.below(4)];
        }
        refused += usize::from(open(bytes, &ReadOptions::default()).and_then(drain).is_err());
    }
    assert!(refused > 0);
}

fn of_strings(puzzles: &[Option<&str>]) -> Corpus {
    let column = std::sync::Arc::new(arrow_array::StringArray::from(puzzles.to_vec())) as arrow_array::ArrayRef;
    let batch = arrow_array::RecordBatch::try_from_iter([("puzzle", column)]).unwrap();
    Corpus::from_batches(arrow_array::RecordBatchIterator::new([Ok(batch.clone())], batch.schema()))
}
