//! A file of rows that a search appends to, with the search's state in a file beside it.
//!
//! ```text
//! FILE.search   a line of JSON: format, options, and the length and hash of the rows that the state stands for
//!               the state, as the search writes it
//!               eight bytes: the hash of all before them
//! ```
//!
//! The state is replaced whole and seldom. Rows written since are cut off on resuming, and found again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::manifest::{Hash, TEMPORARY_SUFFIX, beside};
use super::replacement::Replacement;
use super::{Journal, hash_all};
use crate::base::error::Error;

const SUFFIX: &str = ".search";
const FORMAT: u32 = 1;
/// The least time between two saves. A large state waits longer, so that saving takes at most 2% of the time.
const INTERVAL: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct SearchHead {
    format: u32,
    options: BTreeMap<String, String>,
    output_bytes: u64,
    output_hash: Hash,
}

pub(crate) struct SearchJournal {
    path: PathBuf,
    /// It never has a draft: rows go into the file itself, where they can be watched for days.
    file: Replacement,
    options: BTreeMap<String, String>,
    hasher: Xxh3,
    length: u64,
    /// Whether what lay in the file beyond `length` is gone.
    is_cut: bool,
    next_save: Instant,
}

impl SearchJournal {
    /// Every file that a journal at this path writes.
    pub(crate) fn files(path: &Path) -> [PathBuf; 3] {
        [path.to_owned(), beside(path, SUFFIX), beside(&beside(path, SUFFIX), TEMPORARY_SUFFIX)]
    }

    /// Opens and locks the file. What it holds stays until the first rows come.
    pub(crate) fn open(path: &Path, options: BTreeMap<String, String>) -> Result<Self, Error> {
        let file = Replacement::open(path)?;
        let (hasher, next_save) = (Xxh3::new(), Instant::now());
        Ok(Self { path: path.into(), file, options, hasher, length: 0, is_cut: false, next_save })
    }

    /// Whether it has no rows of this search, nor anything else.
    pub(crate) fn is_blank(&self) -> bool {
        self.file.file().metadata().is_ok_and(|file| file.len() == 0)
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.length > 0
    }

    /// The state to go on from, unless there is nothing to go on with. Refuses the files of a different search.
    pub(crate) fn recover<T>(&mut self, load: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Result<Option<T>, Error> {
        let path = beside(&self.path, SUFFIX);
        let failed = |cause| Error::io("read", path.display(), &cause);
        let (head, mut input) = match File::open(&path).and_then(read_head) {
            Ok(Some(found)) => found,
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(failed(cause)),
            Err(_) => return self.afresh_if_blank(&format!("there is no {}", path.display())),
            Ok(None) => return self.afresh_if_blank(&format!("{} is damaged, or of a later release", path.display())),
        };
        let mut names = self.options.keys().chain(head.options.keys());
        if let Some(name) = names.find(|&name| self.options.get(name) != head.options.get(name)) {
            return self.afresh_if_blank(&format!("the earlier search differs in: {name}"));
        }
        let mut hasher = Xxh3::new();
        hash_all(self.file.file().take(head.output_bytes), &mut hasher).map_err(failed)?;
        if Hash(hasher.digest()) != head.output_hash {
            return self.afresh_if_blank("its rows are not those that the search wrote");
        }
        (self.hasher, self.length) = (hasher, head.output_bytes);
        let state = load(&mut input).map_err(failed)?;
        if self.has_rows() {
            self.cut()?;
        }
        Ok(Some(state))
    }

    fn afresh_if_blank<T>(&self, cause: &str) -> Result<Option<T>, Error> {
        let message = format!("cannot resume {}: {cause}; leave out --resume to start afresh", self.path.display());
        if self.is_blank() { Ok(None) } else { Err(Error::input(message)) }
    }

    fn cut(&mut self) -> Result<(), Error> {
        Journal::retire(&self.path)?;
        let cut =
            self.file.file().set_len(self.length).and_then(|()| self.file.file().seek(SeekFrom::Start(self.length)));
        self.is_cut = true;
        cut.map(drop).map_err(|cause| Error::io("write", self.path.display(), &cause))
    }

    pub(crate) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        if !self.is_cut {
            self.cut()?;
        }
        self.file.file().write_all(rows).map_err(|cause| Error::io("write", self.path.display(), &cause))?;
        self.hasher.update(rows);
        self.length += rows.len() as u64;
        Ok(())
    }

    /// Keeps the file, even if it is new and empty.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        self.file.commit().map_err(|cause| Error::io("write", self.path.display(), &cause))
    }

    pub(crate) fn save_is_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// Records that the rows so far stand for a state. While the file has its old content, so has the one beside it.
    pub(crate) fn save(&mut self, state: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        if !self.is_cut {
            return Ok(());
        }
        let (began, [_, path, temporary]) = (Instant::now(), Self::files(&self.path));
        let (options, output_hash) = (self.options.clone(), Hash(self.hasher.digest()));
        let head = SearchHead { format: FORMAT, options, output_bytes: self.length, output_hash };
        let write = || {
            let mut file = File::options().read(true).write(true).create(true).truncate(true).open(&temporary)?;
            let mut out = BufWriter::new(&file);
            writeln!(out, "{}", serde_json::to_string(&head)?)?;
            state(&mut out).and_then(|()| out.flush())?;
            drop(out);
            let hash = hash_of(&file, u64::MAX)?;
            file.write_all(&hash)?;
            // There is only this one state, so it must not outrun the rows or replace the last before it is safe.
            self.file.file().sync_data().and_then(|()| file.sync_data())?;
            fs::rename(&temporary, &path)
        };
        write().map_err(|cause| {
            fs::remove_file(&temporary).ok();
            Error::io("write", path.display(), &cause)
        })?;
        self.next_save = Instant::now() + INTERVAL.max(50 * began.elapsed());
        Ok(())
    }
}

fn hash_of(mut file: &File, length: u64) -> io::Result<[u8; 8]> {
    let mut hasher = Xxh3::new();
    file.rewind()?;
    hash_all(file.take(length), &mut hasher).map(|()| hasher.digest().to_le_bytes())
}

/// The head of a sound file, and the rest to be read.
fn read_head(mut file: File) -> io::Result<Option<(SearchHead, BufReader<File>)>> {
    let (hash, mut stored) = (hash_of(&file, file.metadata()?.len().saturating_sub(8))?, Vec::new());
    file.read_to_end(&mut stored)?;
    if stored != hash {
        return Ok(None);
    }
    file.rewind()?;
    let (mut input, mut line) = (BufReader::new(file), Vec::new());
    input.read_until(b'\n', &mut line)?;
    let head = serde_json::from_slice(&line).ok().filter(|head: &SearchHead| head.format == FORMAT);
    Ok(head.map(|head| (head, input)))
}
