use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::Journal;
use crate::error::Error;

/// A file or standard output, which names itself in errors. It has no buffer: write rows in bulk.
pub(crate) struct Output<'a> {
    name: String,
    sink: Box<dyn Write + 'a>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(name: impl Into<String>, sink: impl Write + 'a) -> Self {
        Self { name: name.into(), sink: Box::new(sink) }
    }

    pub(crate) fn stdout() -> Self {
        Self::new("standard output", io::stdout())
    }

    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        Journal::retire(path)?;
        let file = File::create(path).map_err(|cause| Error::io("write", path.display(), &cause))?;
        Ok(Self::new(path.display().to_string(), file))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.sink.write_all(bytes).and_then(|()| self.sink.flush());
        written.map_err(|cause| Error::io("write", &self.name, &cause))
    }
}
