//! Parquet and Arrow as output.

use std::fs::{self, File};
use std::sync::Arc;

use arrow_array::types::{Int8Type, Int16Type};
use arrow_array::*;
use arrow_schema::DataType;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

use crate::support::{Folder, column, easy_puzzles};

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn first_batch(folder: &Folder, name: &str) -> RecordBatch {
    let reader = ParquetRecordBatchReaderBuilder::try_new(File::open(folder.path(name)).unwrap()).unwrap();
    reader.build().unwrap().next().unwrap().unwrap()
}

/// Writes `typed.parquet`, whose three rows have columns of many types.
fn typed_table(folder: &Folder) -> RecordBatch {
    let lists = [Some(vec![Some(1), None]), None, Some(vec![])];
    let columns: [(_, ArrayRef); 9] = [
        ("grid", Arc::new(LargeStringArray::from_iter_values(easy_puzzles(3).lines()))),
        ("id", Arc::new(UInt64Array::from(vec![Some(u64::MAX), None, Some(0)]))),
        ("signed", Arc::new(Int64Array::from(vec![Some(-5), None, Some(i64::MIN)]))),
        ("loss", Arc::new(Float64Array::from(vec![f64::NAN, 0.1 + 0.2, f64::NEG_INFINITY]))),
        ("text", Arc::new(StringArray::from(vec![Some("=a\n\"é\""), Some("null"), None]))),
        ("blob", Arc::new(BinaryArray::from_vec(vec![b"\xff\n", b"", b"a"]))),
        ("when", Arc::new(TimestampMicrosecondArray::from(vec![1, 2, 3]).with_timezone("+01:00"))),
        ("list", Arc::new(ListArray::from_iter_primitive::<Int16Type, _, _>(lists))),
        ("label", Arc::new(DictionaryArray::<Int8Type>::from_iter(["a", "b", "a"]))),
    ];
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer = ArrowWriter::try_new(File::create(folder.path("typed.parquet")).unwrap(), batch.schema(), None);
    writer.as_mut().unwrap().write(&batch).unwrap();
    writer.unwrap().close().unwrap();
    batch
}

#[test]
fn columns_have_real_types_and_the_values_of_the_csv() {
    let folder = Folder::new();
    folder.write("p.txt", easy_puzzles(40) + &".".repeat(81));
    let rate = |name| folder.ok(&["rate", "p.txt", "--scale=se,ladder", "--with=solution,minimal,trace", "-o", name]);
    ["r.csv", "r.jsonl", "r.parquet", "r.arrow"].into_iter().for_each(|name| _ = rate(name));
    let batch = first_batch(&folder, "r.parquet");
    let types = ["line", "er", "solution", "minimal"].map(|name| batch[name].data_type().clone());
    assert_eq!(types, [DataType::Int64, DataType::Float64, DataType::Utf8, DataType::Boolean]);
    assert!(matches!(batch["trace"].data_type(), DataType::List(_)) && batch["er"].is_null(40));

    let kept = |name| folder.ok(&["solve", name, "--keep", "--column=puzzle", "--format=jsonl"]);
    let own_part =
        |rows: String| Vec::from_iter(rows.lines().map(|row| row[..row.rfind(",\"line\"").unwrap()].to_owned()));
    for name in ["r.parquet", "r.arrow"] {
        assert_eq!(own_part(kept(name)), own_part(kept("r.jsonl")));
        assert_eq!(folder.ok(&["stats", name, "--format=csv"]), folder.ok(&["stats", "r.csv", "--format=csv"]));
    }
}

#[test]
fn kept_columns_come_back_with_their_types() {
    let folder = Folder::new();
    let given = typed_table(&folder);
    folder.ok(&["rate", "typed.parquet", "--keep", "-o", "r.parquet"]);
    assert_eq!(&first_batch(&folder, "r.parquet").columns()[..9], given.columns());
    assert!(folder.ok(&["stats", "r.parquet", "--by=id", "--format=csv"]).contains(&u64::MAX.to_string()));

    folder.write("other.csv", format!("grid,id\n{},x\n", easy_puzzles(1).trim()));
    folder.ok(&["rate", "typed.parquet", "other.csv", "--keep", "-o", "mixed.parquet"]);
    let mixed = first_batch(&folder, "mixed.parquet");
    assert!(mixed["id"].data_type() == &DataType::Utf8 && mixed["when"].is_null(3));
    assert_eq!(&mixed["when"].slice(0, 3), &given["when"]);
}

#[test]
fn times_in_units_that_parquet_lacks_stay_times() {
    let folder = Folder::new();
    let columns: [(_, ArrayRef); 4] = [
        ("grid", Arc::new(StringArray::from_iter_values(easy_puzzles(1).lines()))),
        ("day", Arc::new(Date64Array::from(vec![86_400_000]))),
        ("when", Arc::new(TimestampSecondArray::from(vec![2]))),
        ("times", Arc::new(ListArray::from_iter_primitive::<types::Time32SecondType, _, _>([Some([Some(3)])]))),
    ];
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer =
        ArrowWriter::try_new(File::create(folder.path("t.parquet")).unwrap(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.close().unwrap();
    folder.ok(&["solve", "t.parquet", "--keep", "-o", "r.parquet"]);
    let times = ListArray::from_iter_primitive::<types::Time32MillisecondType, _, _>([Some([Some(3000)])]);
    let expected: [ArrayRef; 3] =
        [Arc::new(Date32Array::from(vec![1])), Arc::new(TimestampMillisecondArray::from(vec![2000])), Arc::new(times)];
    assert_eq!(first_batch(&folder, "r.parquet").columns()[1..4], expected);
}

#[test]
fn merged_shards_and_resumed_runs_have_the_bytes_of_a_single_run() {
    let folder = Folder::new();
    typed_table(&folder);
    folder.write("p.txt", easy_puzzles(9000));
    let commands = [&["solve", "p.txt"][..], &["rate", "typed.parquet", "--keep", "--with=trace", "--where=clues>1"]];
    for (command, ending) in commands.into_iter().flat_map(|command| [(command, "parquet"), (command, "arrow")]) {
        let [single, one, two, merged] = ["single", "1", "2", "merged"].map(|name| format!("{name}.{ending}"));
        folder.ok(&[command, &["-j1", "-o", &single]].concat());
        folder.ok(&[command, &["--shard=1/2", "-o", &one]].concat());
        folder.ok(&[command, &["--shard=2/2", "-o", &two]].concat());
        folder.ok(&["merge", &one, &two, "-o", &merged]);
        assert!(bytes(&folder, &merged) == bytes(&folder, &single), "{command:?} as {ending}");
        assert!(folder.stderr(0, &[command, &["--resume", "-o", &merged]].concat()).contains("\n0 puzzles in"));
        assert!(bytes(&folder, &merged) == bytes(&folder, &single), "{command:?} as {ending}");

        let mut changed = bytes(&folder, &two);
        changed[40] ^= 1;
        folder.write(&two, changed);
        assert!(folder.stderr(1, &["merge", &one, &two, "-o", &merged]).contains("has changed"));
        assert!(bytes(&folder, &merged) == bytes(&folder, &single));
    }
    assert!(!names(&folder).iter().any(|name| name.contains("sudorate")), "{:?}", names(&folder));
}

#[test]
fn a_run_that_is_killed_harms_nothing_and_goes_on() {
    use std::io::Write;
    let (folder, puzzles) = (Folder::new(), easy_puzzles(300));
    folder.command(&["solve", "-o", "whole.parquet"]).write_stdin(puzzles.clone()).assert().success();
    folder.write("r.parquet", "older");
    assert!(folder.stderr(1, &["solve", "--demo", "-o", "r.parquet", "--resume"]).contains("no manifest"));

    let mut child = folder.process(&["solve", "-o", "r.parquet"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&puzzles.as_bytes()[..100 * 82]).unwrap();
    let checkpoint = folder.path("r.parquet.sudorate-rows.checkpoint");
    while !fs::read_to_string(&checkpoint).is_ok_and(|text| text.contains("\"rows\":100")) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(folder.read("r.parquet"), "older");

    let end = folder.command(&["solve", "-o", "r.parquet", "--resume"]).write_stdin(puzzles).assert().success();
    assert!(String::from_utf8_lossy(&end.get_output().stderr).contains("\n200 puzzles in"));
    assert!(bytes(&folder, "r.parquet") == bytes(&folder, "whole.parquet"));
    assert_eq!(names(&folder), ["r.parquet", "r.parquet.manifest", "whole.parquet", "whole.parquet.manifest"]);
}

#[test]
fn every_command_that_writes_a_table_writes_parquet() {
    let folder = Folder::new();
    folder.write("p.txt", easy_puzzles(5));
    let commands = [
        &["generate", "-n3"][..],
        &["derive", "p.txt", "--isomorphs=2"],
        &["canon", "p.txt"],
        &["find", "p.txt", "--technique=pointing"],
        &["techniques"],
    ];
    for command in commands {
        folder.ok(&[command, &["-o", "t.parquet"]].concat());
        let (batch, csv) = (first_batch(&folder, "t.parquet"), folder.ok(&[command, &["--format=csv"]].concat()));
        let names: Vec<_> = batch.schema_ref().fields().iter().map(|field| field.name().as_str()).collect();
        assert_eq!(names.join(","), csv.lines().next().unwrap());
        assert_eq!(batch.num_rows(), column(&csv, names[0]).len());
    }
    folder.ok(&["coverage", "p.txt", "--sample=0", "--format=parquet", "-o", "out"]);
    assert_eq!(first_batch(&folder, "out/sets.parquet")["solved"].data_type(), &DataType::Int64);
    assert_eq!(first_batch(&folder, "out/by-puzzle.parquet").num_rows(), 5);
}
