use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::{self, Stdio};

use assert_cmd::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sudorate");

/// A row of output, by column name.
pub type Row = HashMap<String, String>;

/// Our own puzzles with their ER, EP and ED, easiest first.
pub fn fixture() -> impl DoubleEndedIterator<Item = [&'static str; 4]> {
    let rows: Vec<_> = include_str!("../data/se-ratings.tsv").lines().skip(1).collect();
    rows.into_iter().map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

/// `count` puzzles of ER below 7, a line each. They repeat after a few hundred.
pub fn easy_puzzles(count: usize) -> String {
    let easy: Vec<_> = fixture().filter(|[_, er, ..]| er.parse::<f64>().unwrap() < 7.0).collect();
    (0..count).map(|index| format!("{}\n", easy[index * 101 % easy.len()][0])).collect()
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().collect::<Result<_, _>>().unwrap()
}

pub fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).into_iter().map(|row| row[name].clone()).collect()
}

/// A temporary folder in which the binary runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).args(args);
        command
    }

    /// For a test that talks to the running program. All three streams are pipes.
    pub fn process(&self, args: &[&str]) -> process::Command {
        let mut command = process::Command::new(BINARY);
        command.current_dir(self.0.path()).args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output of a run that must succeed.
    pub fn ok(&self, args: &[&str]) -> String {
        String::from_utf8(self.command(args).assert().success().get_output().stdout.clone()).unwrap()
    }

    /// Standard error of a run that must end with this status.
    pub fn stderr(&self, status: i32, args: &[&str]) -> String {
        String::from_utf8(self.command(args).assert().code(status).get_output().stderr.clone()).unwrap()
    }
}

/// Standard output of a run on piped input, which must succeed.
pub fn piped(args: &[&str], input: impl Into<Vec<u8>>) -> String {
    String::from_utf8(Folder::new().command(args).write_stdin(input).assert().success().get_output().stdout.clone())
        .unwrap()
}
