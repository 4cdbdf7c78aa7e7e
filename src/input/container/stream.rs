//! Streams of bytes: counted, or made on a thread of their own.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crossbeam_channel::{Receiver, Sender};

use super::guard::guarded;

pub(crate) type Stream = Box<dyn Read + Send>;

/// The most bytes asked for in one read, and so the usual size of a block. Each block wakes the reader and the writer,
/// so with smaller ones those two threads could serve fewer workers.
pub(crate) const READ_SIZE: usize = 1 << 18;

/// How many bytes of a source have been read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Odometer(Arc<AtomicU64>);

impl Odometer {
    #[cfg(any(feature = "arrow", feature = "excel"))]
    pub(super) fn at(bytes: u64) -> Self {
        Self(Arc::new(bytes.into()))
    }

    pub(crate) fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn add(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }

    pub(super) fn watch(&self, stream: Stream) -> Stream {
        Box::new(Watched(stream, self.clone()))
    }
}

struct Watched(Stream, Odometer);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.add(count as u64))
    }
}

/// Where a decoder puts its bytes. It fails once nobody reads them.
pub(super) struct Outlet(Sender<io::Result<Vec<u8>>>);

impl Outlet {
    pub(super) fn copy(&self, mut decoder: impl Read) -> io::Result<()> {
        let mut buffer = vec![0; READ_SIZE];
        loop {
            match decoder.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => self.0.send(Ok(buffer[..count].to_vec())).map_err(io::Error::other)?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// Runs a decoder beside the reader, a little ahead of it, and puts its errors in plain words.
pub(super) fn decoded(
    format: &'static str,
    decode: impl FnOnce(&Outlet) -> io::Result<()> + Send + 'static,
) -> io::Result<Stream> {
    let (sender, pieces) = crossbeam_channel::bounded(4);
    std::thread::Builder::new().name("decoder".into()).spawn(move || {
        let outlet = Outlet(sender);
        // An empty piece marks the end.
        outlet.0.send(guarded(|| decode(&outlet)).map(|()| Vec::new())).ok();
    })?;
    Ok(Box::new(Decoded { format, pieces, piece: Cursor::default(), has_ended: false }))
}

struct Decoded {
    format: &'static str,
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.fill_buf()?.is_empty() && !self.has_ended {
            let piece = self.pieces.recv().unwrap_or_else(|_| Err(io::Error::other("its decoder gave up")));
            self.piece = Cursor::new(piece.map_err(|error| explained(self.format, error))?);
            self.has_ended = self.piece.get_ref().is_empty();
        }
        self.piece.read(buffer)
    }
}

/// An error that is in plain words already, and passes through outer decoders as it is.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Explained(String);

pub(super) fn failure(kind: io::ErrorKind, message: String) -> io::Error {
    io::Error::new(kind, Explained(message))
}

pub(super) fn explained(format: &str, error: io::Error) -> io::Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() || error.get_ref().is_some_and(|inner| inner.is::<Explained>()) => error,
        kind @ io::ErrorKind::UnexpectedEof => {
            failure(kind, format!("the {format} data ends early; was the file copied in full?"))
        }
        kind => {
            failure(kind, format!("the {format} data is damaged, cut short or of a kind that is not read ({error})"))
        }
    }
}
