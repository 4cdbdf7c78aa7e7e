//! Finished rows that wait behind a slow puzzle, saved so that a resumed run need not redo them.
//!
//! The file is a series of entries: a line of JSON, then the rows that it describes.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Hash;
use super::manifest::{TEMPORARY_SUFFIX, beside, remove};

/// The file is rewritten once it holds this many bytes that are no longer needed.
const MOST_WASTE: u64 = 64 << 20;

/// What some consecutive rows stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stretch {
    /// The number of input records before the first.
    pub(crate) first: u64,
    /// The place after the last, as in a checkpoint.
    pub(crate) input_records: u64,
    pub(crate) input_hash: Hash,
    pub(crate) done: u64,
    /// Records that a filter dropped, and that were known not to be `ok`.
    pub(crate) dropped_not_ok: u64,
}

#[derive(Serialize, Deserialize)]
struct Label {
    #[serde(flatten)]
    stretch: Stretch,
    bytes: u64,
    hash: Hash,
}

pub(super) struct Ahead {
    path: PathBuf,
    /// The entries that are still needed: each one's first record, and its place in the file.
    entries: Vec<(u64, Range<u64>)>,
    length: u64,
}

impl Ahead {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, entries: Vec::new(), length: 0 }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The intact entries from a record on, in order and without overlap.
    pub(super) fn load(&mut self, from: u64) -> io::Result<Vec<(Stretch, Vec<u8>)>> {
        let mut file = match File::open(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            file => BufReader::new(file?),
        };
        let mut loaded = Vec::new();
        while let Some((stretch, rows, length)) = read_entry(&mut file)? {
            if stretch.first >= from {
                self.entries.push((stretch.first, self.length..self.length + length));
                loaded.push((stretch, rows));
            }
            self.length += length;
        }
        loaded.sort_by_key(|(stretch, _)| stretch.first);
        loaded.dedup_by(|(later, _), (earlier, _)| later.first < earlier.input_records);
        Ok(loaded)
    }

    pub(super) fn append(&mut self, stretch: Stretch, rows: &[u8]) -> io::Result<()> {
        let mut label = serde_json::to_vec(&Label { stretch, bytes: rows.len() as u64, hash: Hash(xxh3_64(rows)) })?;
        label.push(b'\n');
        // Not for appending: Windows cannot shorten a file through such a handle.
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        // An earlier run may have left half an entry.
        file.set_len(self.length)?;
        file.seek(SeekFrom::Start(self.length))?;
        file.write_all(&label)?;
        file.write_all(rows)?;
        let end = self.length + (label.len() + rows.len()) as u64;
        self.entries.push((stretch.first, self.length..end));
        self.length = end;
        Ok(())
    }

    /// Forgets the entries before a record, whose rows are now in the result file.
    pub(super) fn forget_before(&mut self, record: u64) -> io::Result<()> {
        self.entries.retain(|&(first, _)| first >= record);
        if self.entries.is_empty() {
            return if self.length > 0 { self.remove() } else { Ok(()) };
        }
        let needed: u64 = self.entries.iter().map(|(_, place)| place.end - place.start).sum();
        if self.length - needed > MOST_WASTE { self.compact() } else { Ok(()) }
    }

    fn compact(&mut self) -> io::Result<()> {
        let temporary = beside(&self.path, TEMPORARY_SUFFIX);
        let (mut old, mut new) = (BufReader::new(File::open(&self.path)?), File::create(&temporary)?);
        let (mut read, mut length, mut entries) = (0, 0, Vec::new());
        for (first, place) in &self.entries {
            old.seek_relative((place.start - read) as i64)?;
            let copied = io::copy(&mut old.by_ref().take(place.end - place.start), &mut new)?;
            entries.push((*first, length..length + copied));
            (read, length) = (place.end, length + copied);
        }
        drop((old, new));
        fs::rename(&temporary, &self.path)?;
        (self.entries, self.length) = (entries, length);
        Ok(())
    }

    pub(super) fn remove(&mut self) -> io::Result<()> {
        (self.entries, self.length) = (Vec::new(), 0);
        remove(&self.path)
    }
}

/// The next entry and its length in the file, unless it is torn or absent.
fn read_entry(file: &mut impl BufRead) -> io::Result<Option<(Stretch, Vec<u8>, u64)>> {
    let mut line = Vec::new();
    file.by_ref().take(4096).read_until(b'\n', &mut line)?;
    let Some(Ok(Label { stretch, bytes, hash })) = line.strip_suffix(b"\n").map(serde_json::from_slice) else {
        return Ok(None);
    };
    let mut rows = Vec::new();
    file.take(bytes).read_to_end(&mut rows)?;
    rows.shrink_to_fit();
    Ok((Hash(xxh3_64(&rows)) == hash).then(|| (stretch, rows, line.len() as u64 + bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stretch(records: Range<u64>) -> Stretch {
        let done = records.end - records.start;
        Stretch { first: records.start, input_records: records.end, input_hash: Hash(7), done, dropped_not_ok: 0 }
    }

    fn rows_from(path: &Path, from: u64) -> Vec<Vec<u8>> {
        Ahead::new(path.into()).load(from).unwrap().into_iter().map(|(_, rows)| rows).collect()
    }

    #[test]
    fn entries_outlive_a_tear_and_a_rewrite() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ahead");
        let mut ahead = Ahead::new(path.clone());
        for (records, rows) in [(8..9, "c\n"), (1..3, "a\n"), (5..8, "b\n"), (6..7, "overlap\n"), (9..10, "torn\n")] {
            ahead.append(stretch(records), rows.as_bytes()).unwrap();
        }
        File::options().write(true).open(&path).unwrap().set_len(ahead.length - 2).unwrap();
        assert_eq!(rows_from(&path, 0), [b"a\n", b"b\n", b"c\n"]);

        let mut ahead = Ahead::new(path.clone());
        ahead.load(3).unwrap();
        ahead.append(stretch(9..10), b"d\n").unwrap();
        ahead.compact().unwrap();
        assert_eq!(rows_from(&path, 0), [b"b\n", b"c\n", b"d\n"]);
        ahead.forget_before(10).unwrap();
        assert!(!path.exists());
    }

    #[test]
    fn format_1_is_still_read() {
        let entry = r#"{"first":1,"input_records":3,"input_hash":"0000000000000007","done":2,"dropped_not_ok":0,"bytes":0,"hash":"2d06800538d394c2"}"#;
        let (read, ..) = read_entry(&mut format!("{entry}\n").as_bytes()).unwrap().unwrap();
        assert_eq!(read, stretch(1..3));
    }
}
