//! What library users see of an input.

use std::fmt;
use std::path::PathBuf;

use super::{Block, InputError, Malformed, ReadOptions, Reader, Source};
use crate::board::Puzzle;

/// A collection of puzzles in any layout that the command line reads: lines, grids, CSV or JSON Lines, compressed or
/// not. The layout is detected from the content.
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
        Ok(Entries { reader: Some(Reader::open(&self.source, &self.options)?), block: None, done: 0 })
    }
}

/// The records of a [`Corpus`], which has an example. It ends after an error.
pub struct Entries {
    reader: Option<Reader>,
    block: Option<Block>,
    /// How many of the block's records have been given.
    done: usize,
}

impl Iterator for Entries {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.block.as_ref().is_none_or(|block| self.done == block.len()) {
            let mut reader = self.reader.take()?;
            match reader.next_block().transpose()? {
                Ok(block) => *self = Self { reader: Some(reader), block: Some(block), done: 0 },
                Err(error) => return Some(Err(error)),
            }
        }
        let record = self.block.as_ref()?.record(self.done);
        self.done += 1;
        Some(Ok(Entry { line: record.line(), puzzle: record.puzzle() }))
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
    line: u64,
    puzzle: Result<Puzzle, Malformed>,
}

impl Entry {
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
