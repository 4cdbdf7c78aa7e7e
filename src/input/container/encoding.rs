//! Drops a byte order mark, and turns UTF-16 and UTF-32 into UTF-8. Other text passes through as bytes.

use std::io::{self, BufRead, BufReader, Read};

use super::stream::{Outlet, READ_SIZE, Stream, decoded};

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
    decoded("text", move |outlet| to_utf8(BufReader::with_capacity(READ_SIZE, stream), width, big_endian, outlet))
}

/// Text in units of two or four bytes. What cannot be decoded becomes U+FFFD, and spoils at most its own record.
fn to_utf8(mut input: BufReader<Stream>, width: usize, big_endian: bool, outlet: &Outlet) -> io::Result<()> {
    let shift_in = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
    let value = |unit: &[u8]| if big_endian { unit.iter().fold(0, shift_in) } else { unit.iter().rfold(0, shift_in) };
    let or_replacement = |c: Option<char>| c.unwrap_or(char::REPLACEMENT_CHARACTER);
    let mut undecoded = Vec::new();
    while let fresh @ [_, ..] = input.fill_buf()? {
        undecoded.extend_from_slice(fresh);
        input.consume(input.buffer().len());
        let mut units: Vec<_> = undecoded.chunks_exact(width).map(value).collect();
        // The first half of a surrogate pair waits for the second.
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        undecoded.drain(..units.len() * width);
        let text: String = match width {
            2 => char::decode_utf16(units.iter().map(|&unit| unit as u16)).map(|c| or_replacement(c.ok())).collect(),
            _ => units.iter().map(|&unit| or_replacement(char::from_u32(unit))).collect(),
        };
        outlet.copy(text.as_bytes())?;
    }
    outlet.copy(if undecoded.is_empty() { "" } else { "\u{fffd}" }.as_bytes())
}
