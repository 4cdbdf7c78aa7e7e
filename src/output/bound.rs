//! The result file of a format that is bound from staged rows, such as Parquet.
//!
//! Its journal keeps the staged rows beside it, so a run that stops leaves the file as it was. The finished file's
//! manifest has the length and the hash of the file itself.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use super::replacement::Replacement;
use super::writer::Binder;
use super::{Checkpoint, Hash, ResultReader, hash_all};
use crate::base::error::Error;

pub(super) struct BoundFile {
    pub(super) path: PathBuf,
    file: Replacement,
    binder: Box<dyn Binder>,
}

/// Whether the rest of a file is what a run finished with.
pub(super) fn is_as_finished(file: impl Read, finished: Checkpoint) -> io::Result<bool> {
    let mut hasher = Xxh3::new();
    hash_all(file, &mut hasher).map(|()| Hash(hasher.digest()) == finished.output_hash)
}

impl BoundFile {
    /// Opens and locks the file, and changes nothing.
    pub(super) fn open(path: &Path, binder: Box<dyn Binder>) -> Result<Self, Error> {
        Ok(Self { path: path.into(), file: Replacement::open(path)?, binder })
    }

    /// The locked handle, at the start.
    pub(super) fn rewound(&self) -> io::Result<File> {
        self.file.file().rewind().and_then(|()| self.file.file().try_clone())
    }

    /// Writes the file's new content, and gives `progress` its length and hash. [`Self::commit`] puts it in place.
    pub(super) fn bind(&mut self, staged: ResultReader<'_>, progress: Checkpoint) -> Result<Checkpoint, Error> {
        let (mut hasher, mut output_bytes) = (Xxh3::new(), 0);
        let failed = |cause| Error::io("write", self.path.display(), &cause);
        self.file.file().rewind().and_then(|()| self.file.start_afresh()).map_err(failed)?;
        let mut write = |bytes: io::Result<Vec<u8>>| {
            let bytes = bytes.map_err(failed)?;
            hasher.update(&bytes);
            output_bytes += bytes.len() as u64;
            self.file.file().write_all(&bytes).map_err(failed)
        };
        let written = staged.each_row(|row| write(self.binder.bind(row))).and_then(|()| write(self.binder.finish()));
        // It waits for the disk, since the staged rows go next.
        written.and_then(|()| self.file.file().sync_data().map_err(failed)).inspect_err(|_| self.file.discard())?;
        Ok(Checkpoint { output_bytes, output_hash: Hash(hasher.digest()), ..progress })
    }

    pub(super) fn commit(&mut self) -> Result<(), Error> {
        self.file.commit().map_err(|cause| Error::io("write", self.path.display(), &cause))
    }
}
