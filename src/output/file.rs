use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::journal::{Journal, lock};
use crate::base::error::Error;

/// A file or standard output, which names itself in errors. It has no buffer: write rows in bulk.
pub struct Output<'a> {
    name: String,
    sink: Box<dyn Write + 'a>,
}

impl<'a> Output<'a> {
    /// Any writer.
    pub fn new(name: impl Into<String>, sink: impl Write + 'a) -> Self {
        Self { name: name.into(), sink: Box::new(sink) }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self::new("standard output", io::stdout())
    }

    /// `None` stands for standard output.
    pub fn file_or_stdout(path: Option<&Path>) -> Result<Self, Error> {
        path.map_or_else(|| Ok(Self::stdout()), Self::create)
    }

    /// Empties the file.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let failed = |cause| Error::io("write", path.display(), &cause);
        let is_regular = Journal::suits(path);
        let file = File::options().write(true).create(true).truncate(!is_regular).open(path).map_err(failed)?;
        if is_regular {
            lock(&file, path)?;
            Journal::retire(path)?;
            file.set_len(0).map_err(failed)?;
        }
        Ok(Self::new(path.display().to_string(), file))
    }

    /// Writes and flushes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.sink.write_all(bytes).and_then(|()| self.sink.flush());
        written.map_err(|cause| Error::io("write", &self.name, &cause))
    }
}
