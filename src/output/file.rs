//! Where a command's bytes go.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::replacement::Replacement;
use crate::base::error::Error;

/// A file or a stream, which names itself in errors. It has no buffer: write rows in bulk.
///
/// A regular file gets its new content at [`Self::finish`]. If the output is dropped instead, the file is as it was.
pub struct Output<'a> {
    name: String,
    /// `None` once it is finished.
    outlet: Option<Outlet<'a>>,
}

enum Outlet<'a> {
    Stream(Box<dyn Write + 'a>),
    File(PathBuf, Replacement),
}

impl<'a> Output<'a> {
    /// Any writer.
    pub fn new(name: impl Into<String>, stream: impl Write + 'a) -> Self {
        Self { name: name.into(), outlet: Some(Outlet::Stream(Box::new(stream))) }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self::new("standard output", io::stdout())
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
        Ok(Self { name, outlet: Some(Outlet::File(path.into(), replacement)) })
    }

    /// Writes some of the content.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = match &mut self.outlet {
            Some(Outlet::Stream(stream)) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Some(Outlet::File(_, replacement)) => replacement.file().write_all(bytes),
            None => Ok(()),
        };
        written.map_err(|cause| Error::io("write", &self.name, &cause))
    }

    /// Whether finishing would replace some older content.
    pub fn would_replace(&self) -> bool {
        matches!(&self.outlet, Some(Outlet::File(_, replacement)) if replacement.has_draft())
    }

    /// Puts a file's new content in place, and removes the manifest of what it held.
    pub fn finish(mut self) -> Result<(), Error> {
        let Some(Outlet::File(path, mut replacement)) = self.outlet.take() else { return Ok(()) };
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
        if let Some(Outlet::File(_, replacement)) = &mut self.outlet {
            replacement.discard();
        }
    }
}
