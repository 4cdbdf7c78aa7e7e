//! A bounded view of the text ahead, in which record boundaries are looked for.

use super::MAX_RECORD;

/// The answer depends on bytes that have not arrived.
#[derive(Clone, Copy, Debug)]
pub(super) struct NeedMore;

/// What follows a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    /// Bytes that are yet to be read.
    Unread,
    /// Lines that are yet to be read: the window ends with a whole line end.
    LaterLines,
    /// Text too far ahead to look at.
    OutOfReach,
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) text: &'a [u8],
    pub(super) beyond: Beyond,
}

/// A line's place in its window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) start: usize,
    /// Where its LF, CRLF or CR is.
    pub(super) end: usize,
    pub(super) next: usize,
}

/// What some lines are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextShape {
    /// Exactly 81 cells.
    Bare,
    /// A line of free text, or a table's row.
    Line,
    Grid,
    /// The start of a line that is past the limit.
    Overlong,
    /// Words where a puzzle could stand. They get no row, but stored checkpoints and shards number them as a record.
    Remark,
    /// A comment or a heading, which is counted with the remarks and has no number.
    Title,
    /// A blank or ruled line.
    Gap,
}

/// The first piece of a window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) shape: TextShape,
    pub(super) last: Line,
    pub(super) lines: u32,
}

impl Line {
    #[inline]
    pub(super) fn cut(self, shape: TextShape) -> Cut {
        Cut { shape, last: self, lines: 1 }
    }
}

impl<'a> Window<'a> {
    /// The longest record and a CRLF.
    pub(super) const REACH: usize = MAX_RECORD + 2;

    #[inline]
    pub(super) fn new(text: &'a [u8], is_whole: bool) -> Self {
        match text.get(..Self::REACH) {
            Some(text) => Self { text, beyond: Beyond::OutOfReach },
            None => Self { text, beyond: if is_whole { Beyond::Nothing } else { Beyond::Unread } },
        }
    }

    /// The line from `start`, unless the input ends there or the line's end is out of reach.
    #[inline]
    pub(super) fn line(&self, start: usize) -> Result<Option<Line>, NeedMore> {
        let rest = &self.text[start..];
        let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let next = match (&self.text[end..], self.beyond) {
            ([b'\r', b'\n', ..], _) => end + 2,
            ([b'\n', ..] | [b'\r', _, ..], _) | ([b'\r'], Beyond::Nothing | Beyond::LaterLines) => end + 1,
            (_, Beyond::Unread | Beyond::LaterLines) => return Err(NeedMore),
            (_, Beyond::Nothing) if !rest.is_empty() => end,
            _ => return Ok(None),
        };
        Ok(Some(Line { start, end, next }))
    }

    pub(super) fn after(&self, start: usize) -> Self {
        Self { text: &self.text[start..], ..*self }
    }

    #[inline]
    pub(super) fn of(&self, line: Line) -> &'a [u8] {
        &self.text[line.start..line.end]
    }
}

/// Splits a record's text at line ends.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let window = Window { text, beyond: Beyond::Nothing };
    let from = move |start| window.line(start).ok().flatten();
    std::iter::successors(from(0), move |line| from(line.next)).map(move |line| window.of(line))
}

/// Removes white space from both ends, with no-break and zero-width spaces, byte order marks left by joining files, and
/// the end-of-file mark of DOS.
#[inline]
pub(super) fn trim(mut text: &[u8]) -> &[u8] {
    const INVISIBLE: [&[u8]; 4] = ["\u{feff}".as_bytes(), "\u{a0}".as_bytes(), "\u{200b}".as_bytes(), b"\x1a"];
    loop {
        text = text.trim_ascii();
        if text.first().is_none_or(u8::is_ascii_graphic) && text.last().is_none_or(u8::is_ascii_graphic) {
            return text;
        }
        match INVISIBLE.iter().find_map(|mark| text.strip_prefix(*mark).or_else(|| text.strip_suffix(*mark))) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// For a trimmed line. The fence around text pasted from Markdown counts too.
#[inline]
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}
