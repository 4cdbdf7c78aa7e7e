//! Drops a byte order mark, and turns UTF-16 and UTF-32 into UTF-8. Other text passes through as bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::stream::Stream;

/// `head` is a copy of the stream's first bytes.
pub(super) fn decode(head: &[u8], mut stream: Stream) -> io::Result<Stream> {
    // Without a mark, the zero bytes of ASCII characters give the encoding away.
    let (mark, width, big_endian) = match head {
        [0xef, 0xbb, 0xbf, ..] => (3, 1, false),
        [0xff, 0xfe, 0, 0, ..] => (4, 4, false),
        [0, 0, 0xfe, 0xff, ..] => (4, 4, true),
        [0xff, 0xfe, ..] => (2, 2, false),
        [0xfe, 0xff, ..] => (2, 2, true),
        [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => (0, 2, false),
        [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => (0, 2, true),
        _ => (0, 1, false),
    };
    stream.read_exact(&mut [0; 4][..mark])?;
    if width == 1 {
        return Ok(stream);
    }
    let source = BufReader::with_capacity(1 << 16, stream);
    Ok(Box::new(Wide { source, width, big_endian, undecoded: Vec::new(), decoded: Cursor::default() }))
}

/// Text in units of two or four bytes. What cannot be decoded becomes U+FFFD, and spoils at most its own record.
struct Wide {
    source: BufReader<Stream>,
    width: usize,
    big_endian: bool,
    undecoded: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl Wide {
    /// Decodes all whole characters.
    fn decode(&mut self) -> String {
        let shift_in = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
        let value = |unit: &[u8]| match self.big_endian {
            true => unit.iter().fold(0, shift_in),
            false => unit.iter().rfold(0, shift_in),
        };
        let mut units: Vec<_> = self.undecoded.chunks_exact(self.width).map(value).collect();
        // The first half of a surrogate pair waits for the second.
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        self.undecoded.drain(..units.len() * self.width);
        let or_replacement = |c: Option<char>| c.unwrap_or(char::REPLACEMENT_CHARACTER);
        match self.width {
            2 => char::decode_utf16(units.iter().map(|&unit| unit as u16)).map(|c| or_replacement(c.ok())).collect(),
            _ => units.iter().map(|&unit| or_replacement(char::from_u32(unit))).collect(),
        }
    }
}

impl Read for Wide {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let fresh = self.source.fill_buf()?;
            let count = fresh.len();
            self.undecoded.extend_from_slice(fresh);
            self.source.consume(count);
            let text = match (count, self.undecoded.is_empty()) {
                (0, true) => return Ok(0),
                (0, false) => {
                    self.undecoded.clear();
                    char::REPLACEMENT_CHARACTER.to_string()
                }
                _ => self.decode(),
            };
            self.decoded = Cursor::new(text.into_bytes());
        }
        self.decoded.read(buffer)
    }
}
