//! Bytes that can be read from any place: a regular file, mapped or not, or memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use memmap2::Mmap;

use super::stream::{Odometer, failure};

/// Clones share the bytes, and each has its own position.
#[derive(Clone, Debug)]
pub(super) struct StoredBytes {
    medium: Arc<Medium>,
    pub(super) length: u64,
    position: u64,
    pub(super) odometer: Option<Odometer>,
}

#[derive(Debug)]
enum Medium {
    File(Mutex<RegularFile>),
    Memory(Cow<'static, [u8]>),
}

impl StoredBytes {
    pub(super) fn memory(bytes: Cow<'static, [u8]>) -> Self {
        Self { length: bytes.len() as u64, medium: Arc::new(Medium::Memory(bytes)), position: 0, odometer: None }
    }

    /// A file is read up to the length that it has now.
    pub(super) fn file(file: File, map: bool) -> io::Result<Self> {
        // SAFETY: the caller opted in to mapping. The map is only ever copied from, just after a check of the file's
        // length, and no reference into it outlives that copy.
        let map = map.then(|| unsafe { Mmap::map(&file) }.ok()).flatten();
        // Only a hint.
        #[cfg(unix)]
        map.iter().for_each(|map| _ = map.advise(memmap2::Advice::Sequential));
        let stamp @ (length, _) = stamp(&file)?;
        let file = RegularFile { ends: ends(&file, length)?, file, map, length, stamp };
        Ok(Self { medium: Arc::new(Medium::File(Mutex::new(file))), length, position: 0, odometer: None })
    }

    pub(super) fn content(&self) -> Option<&[u8]> {
        if let Medium::Memory(bytes) = &*self.medium { Some(bytes) } else { None }
    }
}

impl Read for StoredBytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.position.min(self.length);
        let wanted = (self.length - start).min(buffer.len() as u64) as usize;
        let count = match &*self.medium {
            Medium::Memory(bytes) => (&bytes[start as usize..]).read(buffer)?,
            Medium::File(file) => {
                file.lock().unwrap_or_else(PoisonError::into_inner).read(start, &mut buffer[..wanted])?
            }
        };
        self.position += count as u64;
        self.odometer.iter().for_each(|odometer| odometer.add(count as u64));
        Ok(count)
    }
}

impl Seek for StoredBytes {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let position = match place {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
        };
        position.inspect(|&position| self.position = position).ok_or_else(|| io::ErrorKind::InvalidInput.into())
    }
}

/// A file that may grow. Any other change is an error, since the rows would be of two versions, or of half a record.
#[derive(Debug)]
struct RegularFile {
    file: File,
    map: Option<Mmap>,
    /// As it was opened.
    length: u64,
    ends: Vec<u8>,
    /// As it was last seen.
    stamp: (u64, Option<SystemTime>),
}

fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|meta| (meta.len(), meta.modified().ok()))
}

/// The start and the end of the first `length` bytes, which tell a file that has grown from a longer version.
fn ends(mut file: &File, length: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, size) = (Vec::with_capacity(8192), length.min(4096));
    for start in [0, length - size] {
        file.seek(SeekFrom::Start(start))?;
        file.take(size).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

impl RegularFile {
    fn read(&mut self, start: u64, buffer: &mut [u8]) -> io::Result<usize> {
        if self.map.is_some() {
            // Touching a page past the file's end would kill the process.
            self.check()?;
        }
        let count = match &self.map {
            Some(map) => map.get(start as usize..).unwrap_or_default().read(buffer)?,
            None => self.file.seek(SeekFrom::Start(start)).and_then(|_| self.file.read(buffer))?,
        };
        self.check().map(|()| count)
    }

    fn check(&mut self) -> io::Result<()> {
        let mut now = stamp(&self.file)?;
        if now.0 == self.stamp.0 && now != self.stamp {
            // A write that appends sets the time before the length.
            std::thread::sleep(Duration::from_millis(100));
            now = stamp(&self.file)?;
        }
        let change = if now.0 < self.length {
            format!("shrank from {} to {} bytes", self.length, now.0)
        } else if now != self.stamp && (now.0 <= self.stamp.0 || ends(&self.file, self.length)? != self.ends) {
            "was rewritten".to_owned()
        } else {
            self.stamp = now;
            return Ok(());
        };
        Err(failure(io::ErrorKind::Other, format!("the file {change} during the run")))
    }
}
