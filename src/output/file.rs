//! Where a command's bytes go.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::replacement::Replacement;
use super::table::Table;
use super::writer::Binder;
use crate::base::error::Error;

/// A file or a stream, which names itself in errors. It has no buffer: write rows in bulk.
///
/// A regular file gets its new content at [`Self::finish`]. If the output is dropped instead, the file is as it was.
pub struct Output<'a> {
    name: String,
    /// `None` once it is finished.
    target: Option<Target<'a>>,
    binder: Option<Box<dyn Binder>>,
    is_terminal: bool,
}

enum Target<'a> {
    Stream(Box<dyn Write + 'a>),
    File(PathBuf, Replacement),
}

impl<'a> Output<'a> {
    /// Any writer.
    pub fn new(name: impl Into<String>, stream: impl Write + 'a) -> Self {
        Self::to(name.into(), Target::Stream(Box::new(stream)))
    }

    fn to(name: String, target: Target<'a>) -> Self {
        Self { name, target: Some(target), binder: None, is_terminal: false }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        let mut output = Self::new("standard output", io::stdout());
        output.is_terminal = io::stdout().is_terminal();
        output
    }

    /// `None` stands for standard output.
    pub fn file_or_stdout(path: Option<&Path>) -> Result<Self, Error> {
        path.map_or_else(|| Ok(Self::stdout()), Self::create)
    }

    /// A device or a pipe is written as a stream.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let failed = |cause| Error::io("write", path.display(), &cause);
        if !Journal::suits(path) {
            return Ok(Self::new(name, File::create(path).map_err(failed)?));
        }
        let mut replacement = Replacement::open(path)?;
        replacement.start_afresh().map_err(failed)?;
        Ok(Self::to(name, Target::File(path.into(), replacement)))
    }

    /// From here on, it takes the table's header and whole rows.
    pub(crate) fn expect(&mut self, table: &Table) -> Result<(), Error> {
        self.binder = table.binder()?;
        if self.binder.is_some() && self.is_terminal {
            return Err(Error::usage(format_args!("{} is not text: name a file with -o", table.style().format.name())));
        }
        Ok(())
    }

    /// As [`Self::expect`], and writes the header.
    pub(crate) fn begin(&mut self, table: &Table) -> Result<(), Error> {
        self.expect(table).and_then(|()| self.append(&table.header()))
    }

    /// Writes some of the content.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match self.binder.as_mut().map(|binder| binder.bind(bytes)) {
            Some(bound) => self.send_bound(bound),
            None => self.send(bytes),
        }
    }

    fn send_bound(&mut self, bound: io::Result<Vec<u8>>) -> Result<(), Error> {
        self.send(&bound.map_err(|cause| Error::io("write", &self.name, &cause))?)
    }

    fn send(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = match &mut self.target {
            Some(Target::Stream(stream)) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Some(Target::File(_, replacement)) => replacement.file().write_all(bytes),
            None => Ok(()),
        };
        written.map_err(|cause| Error::io("write", &self.name, &cause))
    }

    /// Whether finishing would replace some older content.
    pub fn would_replace(&self) -> bool {
        matches!(&self.target, Some(Target::File(_, replacement)) if replacement.has_draft())
    }

    /// Puts a file's new content in place, and removes the manifest of what it held.
    pub fn finish(mut self) -> Result<(), Error> {
        self.binder.take().map_or(Ok(()), |mut binder| self.send_bound(binder.finish()))?;
        let Some(Target::File(path, mut replacement)) = self.target.take() else { return Ok(()) };
        replacement.commit().map_err(|cause| Error::io("write", &self.name, &cause))?;
        Journal::retire(&path)
    }

    /// Writes all of the content, and finishes.
    pub fn write(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.append(bytes)?;
        self.finish()
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        if let Some(Target::File(_, replacement)) = &mut self.target {
            replacement.discard();
        }
    }
}
