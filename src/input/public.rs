//! What library users see of an input.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{InputError, Malformed, Notices, ReadOptions, Reader, Record, Source};
use crate::board::Puzzle;

/// A collection of puzzles in any layout that the command line reads: lines, grids, CSV, JSON, XML, Parquet,
/// Arrow, NumPy or Excel, compressed or not. The layout is detected from the content.
///
/// ```
/// let table = "id,puzzle
/// a,7...568.2.6........834.....3...6.....2....94.......2...38..2..7....93..5...7..4.8
/// b,
/// ";
/// let entries: Vec<_> = sudorate::Corpus::from_text(table).entries()?.collect::<Result<_, _>>()?;
/// assert_eq!(entries[0].puzzle().unwrap().clues(), 25);
/// assert_eq!(entries[1].line(), 3);
/// assert_eq!(entries[1].puzzle().unwrap_err().to_string(), "the puzzle field is empty");
/// # Ok::<(), sudorate::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Corpus {
    pub(crate) source: Source,
    pub(crate) options: ReadOptions,
}

impl Corpus {
    fn new(source: Source) -> Self {
        Self { source, options: ReadOptions::default() }
    }

    /// A file, which is opened when it is read.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        Self::new(Source::file(path))
    }

    /// The content of a file.
    pub fn from_text(content: impl Into<Vec<u8>>) -> Self {
        Self::new(Source::bytes("text", content.into()))
    }

    /// A typed table, which can be read once. Hidden, since the version of Arrow is no part of the promised API.
    #[doc(hidden)]
    #[cfg(feature = "arrow")]
    pub fn from_batches(batches: impl arrow_array::RecordBatchReader + Send + 'static) -> Self {
        Self::new(Source::batches("table", batches))
    }

    /// Standard input.
    pub fn from_stdin() -> Self {
        Self::new(Source::stdin())
    }

    /// Names the puzzles' column, or gives its number from 1, for a table in which more than one could be it.
    #[must_use]
    pub fn column(mut self, name: impl Into<String>) -> Self {
        self.options.column = Some(name.into());
        self
    }

    /// Maps a regular file into memory instead of reading it.
    ///
    /// # Safety
    ///
    /// The file must not be changed or cut short while it is being read.
    #[must_use]
    pub unsafe fn mapped(mut self) -> Self {
        self.options.map = true;
        self
    }

    /// Opens the input and reads its records in order. Memory does not grow with the input.
    ///
    /// # Errors
    ///
    /// If the input cannot be opened, is in a format that is not read, or has no clear place for puzzles.
    pub fn entries(&self) -> Result<Entries, InputError> {
        let reader = Reader::open(&self.source, &ReadOptions { notices: Notices::default(), ..self.options.clone() })?;
        Ok(Entries { reader, ahead: Vec::new().into_iter(), has_ended: false })
    }
}

/// The records of a [`Corpus`], which has an example. It ends after an error.
pub struct Entries {
    reader: Reader,
    /// The rest of the last block.
    ahead: std::vec::IntoIter<Entry>,
    has_ended: bool,
}

impl Entries {
    /// What has been passed over or found doubtful so far.
    pub fn notices(&self) -> &Notices {
        &self.reader.options.notices
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ahead.len() == 0 && !std::mem::replace(&mut self.has_ended, true) {
            let block = match self.reader.next_block() {
                Ok(block) => block?,
                Err(error) => return Some(Err(error)),
            };
            let file: Arc<str> = self.reader.source.name().into();
            let entry = |record: Record<'_>| Entry { file: file.clone(), line: record.line(), puzzle: record.puzzle() };
            (self.ahead, self.has_ended) = (block.records().map(entry).collect::<Vec<_>>().into_iter(), false);
        }
        self.ahead.next().map(Ok)
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entries").finish_non_exhaustive()
    }
}

/// One record of a [`Corpus`], which has an example.
#[derive(Clone, Debug)]
pub struct Entry {
    file: Arc<str>,
    line: u64,
    puzzle: Result<Puzzle, Malformed>,
}

impl Entry {
    /// The input's name, followed in an archive of several files by that of the record's own.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle, which need not be valid.
    ///
    /// # Errors
    ///
    /// If the record is not a puzzle.
    pub fn puzzle(&self) -> Result<&Puzzle, &Malformed> {
        self.puzzle.as_ref()
    }
}
