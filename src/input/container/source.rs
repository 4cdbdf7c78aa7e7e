//! Where bytes come from: a file, standard input, memory, or an archive.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "arrow")]
use super::batches::Batches;
use super::stored::StoredBytes;
use super::stream::Stream;
use crate::input::grid;

/// An input that has not been opened.
#[derive(Clone)]
pub(crate) struct Source {
    name: String,
    origin: SourceKind,
    /// The number of containers around it.
    pub(super) layers: usize,
}

#[derive(Clone)]
enum SourceKind {
    File(PathBuf),
    Stdin,
    Stored(StoredBytes),
    Member(Arc<dyn Member>),
    #[cfg(feature = "arrow")]
    /// `None` once it has been read.
    Batches(Arc<std::sync::Mutex<Option<Batches>>>),
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}

/// A file in an archive, or a sheet in a workbook.
pub(super) trait Member: Send + Sync + RefUnwindSafe {
    fn name(&self) -> &str;

    /// The length of what [`Self::open`] gives, if it is known.
    fn size(&self) -> Option<u64>;

    fn open(&self) -> io::Result<Stream>;
}

impl Source {
    fn new(name: impl ToString, origin: SourceKind) -> Self {
        Self { name: name.to_string(), origin, layers: 0 }
    }

    pub(crate) fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(path.clone().display(), SourceKind::File(path))
    }

    /// A file that is open already. On Windows and SMB mounts a lock bars a second handle.
    pub(crate) fn opened(name: &Path, file: File) -> io::Result<Self> {
        Ok(Self::new(name.display(), SourceKind::Stored(StoredBytes::file(file, false)?)))
    }

    pub(crate) fn stdin() -> Self {
        Self::new("standard input", SourceKind::Stdin)
    }

    pub(crate) fn bytes(name: &str, content: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::new(name, SourceKind::Stored(StoredBytes::memory(content.into())))
    }

    /// `-`, a file, or a puzzle typed in place. A mistyped puzzle is still a puzzle, so that it gets its diagnosis.
    #[cfg_attr(not(any(test, feature = "cli")), expect(dead_code))]
    pub(crate) fn from_argument(argument: &OsStr) -> Self {
        let text = argument.as_encoded_bytes();
        if argument == "-" {
            Self::stdin()
        } else if grid::is_meant(text) && !Path::new(argument).exists() {
            Self::bytes("command line", text.to_vec())
        } else {
            Self::file(argument)
        }
    }

    pub(super) fn member(&self, member: Arc<dyn Member>, layers: usize) -> Self {
        Self { name: format!("{}/{}", self.name, member.name()), origin: SourceKind::Member(member), layers }
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// What messages and the `file` column call it.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let SourceKind::File(path) = &self.origin { Some(path) } else { None }
    }

    /// The bytes of an input that is held in memory.
    pub(crate) fn content(&self) -> Option<&[u8]> {
        if let SourceKind::Stored(stored) = &self.origin { stored.content() } else { None }
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self.origin, SourceKind::Stdin)
    }

    /// Whether its name says that it is a read-me, a licence or what a system adds. It may hold puzzles all the same.
    pub(crate) fn is_packaging(&self) -> bool {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        let stem = file.split(['.', '-']).next().unwrap_or_default();
        ["", "readme", "license", "licence", "copying", "thumbs"].contains(&stem)
    }

    /// The length as stored, which a pipe does not have.
    pub(crate) fn size(&self) -> Option<u64> {
        match &self.origin {
            SourceKind::File(path) => path.metadata().ok().filter(|meta| meta.is_file()).map(|meta| meta.len()),
            SourceKind::Stdin => None,
            #[cfg(feature = "arrow")]
            SourceKind::Batches(_) => None,
            SourceKind::Stored(stored) => Some(stored.length),
            SourceKind::Member(member) => member.size(),
        }
    }

    /// The bytes in order, and from any place where that is possible.
    pub(super) fn open(&self, map: bool) -> io::Result<(Stream, Option<StoredBytes>)> {
        let stored = match &self.origin {
            SourceKind::File(path) if path.is_dir() => {
                return Err(io::Error::new(io::ErrorKind::IsADirectory, "this is a directory; name the files in it"));
            }
            SourceKind::File(path) if self.size() > Some(0) => StoredBytes::file(File::open(path)?, map)?,
            SourceKind::File(path) => return Ok((Box::new(File::open(path)?), None)),
            SourceKind::Stdin => return Ok((Box::new(io::stdin()), None)),
            SourceKind::Stored(stored) => stored.clone(),
            #[cfg(feature = "arrow")]
            SourceKind::Batches(_) => return Err(io::Error::other("the table has been read already")),
            SourceKind::Member(member) => return Ok((member.open()?, None)),
        };
        Ok((Box::new(stored.clone()), Some(stored)))
    }
}

#[cfg(feature = "arrow")]
impl Source {
    /// A table from memory. It can be read once.
    pub(crate) fn batches(name: &str, reader: impl arrow_array::RecordBatchReader + Send + 'static) -> Self {
        Self::new(name, SourceKind::Batches(Arc::new(Some(Batches::new(reader)).into())))
    }

    pub(super) fn given(&self) -> Option<Batches> {
        let SourceKind::Batches(read) = &self.origin else { return None };
        Some(Batches { is_given: true, ..read.lock().ok()?.take()? })
    }
}
