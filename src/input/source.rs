//! Where bytes come from: a file, mapped or read, standard input, or memory.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::Mmap;

use super::{InputError, cells, unpack};

pub(super) type Stream = Box<dyn Read + Send>;

/// An input that has not been opened.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    name: String,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    File(PathBuf),
    Stdin,
    Memory(Shared),
}

#[derive(Clone, Debug)]
struct Shared(Arc<Cow<'static, [u8]>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Source {
    pub(crate) fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), origin: Origin::File(path) }
    }

    pub(crate) fn stdin() -> Self {
        Self { name: "standard input".to_owned(), origin: Origin::Stdin }
    }

    pub(crate) fn bytes(name: &str, content: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name: name.to_owned(), origin: Origin::Memory(Shared(Arc::new(content.into()))) }
    }

    /// `-`, a file, or a puzzle typed in place. A mistyped puzzle is still a puzzle, so that it gets its diagnosis.
    pub(crate) fn from_argument(argument: &OsStr) -> Self {
        let text = argument.as_encoded_bytes();
        let digits = text.iter().filter(|&&byte| cells::is_cell(byte)).count();
        let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        let is_typed = (digits >= 20 && digits > 8 * letters) || super::line::find(text).is_ok();
        if argument == "-" {
            Self::stdin()
        } else if is_typed && !Path::new(argument).exists() {
            Self::bytes("command line", text.to_vec())
        } else {
            Self::file(argument)
        }
    }

    /// What messages and the `file` column call it.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    /// The bytes of an input that is held in memory.
    pub(crate) fn content(&self) -> Option<&[u8]> {
        match &self.origin {
            Origin::Memory(shared) => Some(shared.as_ref()),
            _ => None,
        }
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self.origin, Origin::Stdin)
    }

    /// The length as stored, which a pipe does not have.
    pub(crate) fn size(&self) -> Option<u64> {
        match &self.origin {
            Origin::File(path) => path.metadata().ok().filter(|meta| meta.is_file()).map(|meta| meta.len()),
            Origin::Stdin => None,
            Origin::Memory(shared) => Some(shared.as_ref().len() as u64),
        }
    }

    /// The text, unpacked and decoded but not cut into records.
    pub(crate) fn text(&self) -> Result<impl Read + use<>, InputError> {
        unpack::open(self, false, &Odometer::default()).map_err(|refusal| InputError::new(&self.name, refusal))
    }

    pub(super) fn open(&self, map: bool) -> io::Result<Stream> {
        let file = match &self.origin {
            Origin::File(path) => File::open(path)?,
            Origin::Stdin => return Ok(Box::new(io::stdin())),
            Origin::Memory(shared) => return Ok(Box::new(Cursor::new(shared.clone()))),
        };
        let meta = file.metadata()?;
        if meta.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "this is a directory; name the files in it"));
        }
        if !meta.is_file() || meta.len() == 0 {
            return Ok(Box::new(file));
        }
        // SAFETY: the caller opted in to mapping. The map is only ever copied from, just after a check of the file's
        // length, and no reference into it outlives that copy.
        let map = map.then(|| unsafe { Mmap::map(&file) }.ok()).flatten();
        #[cfg(unix)]
        if let Some(map) = &map {
            // Only a hint.
            let _ = map.advise(memmap2::Advice::Sequential);
        }
        Ok(Box::new(RegularFile { file, map, length: meta.len(), position: 0 }))
    }
}

/// A file, read up to the length that it had when opened. If it shrinks, that is an error and not an early end, which
/// would pass half a record for a whole one.
struct RegularFile {
    file: File,
    map: Option<Mmap>,
    length: u64,
    position: u64,
}

impl RegularFile {
    fn check_length(&self) -> io::Result<()> {
        let now = self.file.metadata()?.len();
        if now < self.length {
            return Err(io::Error::other(format!(
                "the file shrank from {} to {now} bytes during the run",
                self.length
            )));
        }
        Ok(())
    }
}

impl Read for RegularFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = (self.length - self.position).min(buffer.len() as u64) as usize;
        let count = match &self.map {
            Some(map) => {
                // Touching a page past the file's end would kill the process.
                self.check_length()?;
                map.get(self.position as usize..).unwrap_or_default().read(&mut buffer[..wanted])?
            }
            None => self.file.read(&mut buffer[..wanted])?,
        };
        self.check_length()?;
        self.position += count as u64;
        Ok(count)
    }
}

/// How many stored bytes of a source have been read.
#[derive(Clone, Debug, Default)]
pub(super) struct Odometer(Arc<AtomicU64>);

impl Odometer {
    pub(super) fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn watch(&self, stream: impl Read + Send + 'static) -> Stream {
        Box::new(Watched(stream, self.clone()))
    }
}

struct Watched<R>(R, Odometer);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.0.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
