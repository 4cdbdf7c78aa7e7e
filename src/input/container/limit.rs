//! Refuses a small file that expands without end.

use std::io::{self, Read};

use super::stream::{Odometer, Stream, failure};

const MAX_RATIO: u64 = 1000;
/// Up to this many bytes, any ratio will do: a test file may repeat a few puzzles.
pub(super) const FREE_BYTES: u64 = 256 << 20;

pub(super) fn check(stored: u64, expanded: u64, free: u64) -> io::Result<()> {
    if expanded <= free.max(stored.saturating_mul(MAX_RATIO)) {
        return Ok(());
    }
    let limit = format!("{} MiB and {MAX_RATIO} times its size", free >> 20);
    Err(failure(
        io::ErrorKind::Other,
        format!("it expands past the limit of {limit}; if that is meant, unpack it first"),
    ))
}

/// What a decoder makes of the bytes that an odometer counts.
pub(super) struct Expansion {
    pub(super) stream: Stream,
    pub(super) stored: Odometer,
    pub(super) expanded: u64,
}

impl Read for Expansion {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.expanded += count as u64;
        check(self.stored.get(), self.expanded, FREE_BYTES).map(|()| count)
    }
}
