//! Rows and fields of delimited text.
//!
//! Quoting follows RFC 4180, with one difference that rules out the `csv` crate: a quote that is never closed properly
//! is an ordinary character. So one stray quote spoils one row, and does not swallow the rows after it.

use std::borrow::Cow;

use crate::board::Puzzle;
use crate::input::block::{Field, Record, RecordSyntax};
use crate::input::error::Malformed;
use crate::input::grid;
use crate::input::window::{Beyond, Cut, Line, NeedMore, TextShape, Window, is_comment, lines, trim};

/// As a delimiter, stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

pub(super) struct Delimited {
    pub(super) delimiter: u8,
    pub(super) puzzle: usize,
    pub(super) answer: Option<usize>,
    /// The number of columns that a grid takes: 1, or 81 with one for each cell.
    pub(super) span: usize,
    pub(super) width: usize,
    /// The header's text, which comes again where files were joined.
    pub(super) header: Option<Vec<u8>>,
    /// Nothing names the puzzle's column, so a row that has its puzzle elsewhere is read as free text.
    pub(super) is_loose: bool,
}

enum Quoting {
    /// The positions of the opening and closing quotes, and of the field's end.
    Closed(usize, usize, usize),
    /// Only text past the end could close it.
    Open,
    None,
}

/// How the field that `text` begins with is quoted.
#[inline]
fn quoting(text: &[u8], delimiter: u8) -> Quoting {
    let padding = |from: usize| text[from..].iter().take_while(|&&byte| byte == b' ' && delimiter != SPACES).count();
    let open = padding(0);
    if text.get(open) != Some(&b'"') {
        return Quoting::None;
    }
    let mut at = open + 1;
    while let Some(offset) = memchr::memchr(b'"', &text[at..]) {
        let close = at + offset;
        let end = close + 1 + padding(close + 1);
        match text.get(end) {
            Some(b'"') if end == close + 1 => at = end + 1,
            Some(&byte) if byte != delimiter && !matches!(byte, b'\n' | b'\r') => return Quoting::None,
            _ => return Quoting::Closed(open, close, end),
        }
    }
    Quoting::Open
}

/// The fields of one row, unquoted.
#[inline]
pub(super) fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let mut rest = Some(if delimiter == SPACES { row.trim_ascii() } else { row });
    std::iter::from_fn(move || {
        let text = rest?;
        let (field, end) = match quoting(text, delimiter) {
            Quoting::Closed(open, close, end) => (undoubled(&text[open + 1..close]), end),
            _ => {
                let other = if delimiter == SPACES { b'\t' } else { delimiter };
                let end = memchr::memchr2(delimiter, other, text).unwrap_or(text.len());
                (Cow::Borrowed(&text[..end]), end)
            }
        };
        rest = text.get(end + 1..).map(|rest| if delimiter == SPACES { rest.trim_ascii_start() } else { rest });
        Some(field)
    })
}

fn undoubled(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'"') {
        return text.into();
    }
    let mut is_second = true;
    let is_kept = |&byte: &u8| {
        is_second ^= byte == b'"';
        byte != b'"' || is_second
    };
    text.iter().copied().filter(is_kept).collect()
}

/// The last line of the row that begins with `first`, or `None` if a quoted field runs out of reach.
#[inline]
pub(super) fn last_line(window: Window<'_>, first: Line, delimiter: u8) -> Result<Option<Line>, NeedMore> {
    if delimiter == SPACES || memchr::memchr(b'"', window.of(first)).is_none() {
        return Ok(Some(first));
    }
    let (mut line, mut at) = (first, first.start);
    loop {
        match (quoting(&window.text[at..], delimiter), window.beyond) {
            (Quoting::Closed(.., end), _) => at += end,
            (Quoting::Open, Beyond::Unread | Beyond::LaterLines) => return Err(NeedMore),
            (Quoting::Open, Beyond::OutOfReach) => return Ok(None),
            _ => {}
        }
        if at > line.end {
            let Some(later) = window.line(at)? else {
                let is_end = window.beyond == Beyond::Nothing;
                return Ok(is_end.then_some(Line { start: at, end: at, next: at }));
            };
            line = later;
        }
        match memchr::memchr(delimiter, &window.text[at..line.end]) {
            Some(offset) => at += offset + 1,
            None => return Ok(Some(line)),
        }
    }
}

/// Whether a row has nothing but delimiters and empty quotes, or is the rule under a Markdown table's header.
#[inline]
pub(super) fn is_empty(row: &[u8], delimiter: u8) -> bool {
    let row = trim(row);
    let is_rule = || {
        row.contains(&b'|')
            && row.iter().all(|byte| b"|-: ".contains(byte))
            && row.split(|&byte| byte == b'|').all(|field| field.len() != 81)
    };
    (row.iter().all(|&byte| byte == delimiter || matches!(byte, b'"' | b' ' | b'\t'))
        && fields(row, delimiter).all(|field| trim(&field).is_empty()))
        || (delimiter == b'|' && is_rule())
}

/// As database clients draw them around a table.
#[inline]
fn is_border(row: &[u8]) -> bool {
    row.iter().all(|byte| b"+-=".contains(byte)) && row.contains(&b'+') && row.contains(&b'-')
}

impl Delimited {
    /// Cuts off the row that begins with `first`. While `unquoted` is positive, a row is one line; it counts down bytes.
    #[inline]
    pub(super) fn cut(&self, window: Window<'_>, first: Line, unquoted: &mut usize) -> Result<Cut, NeedMore> {
        let text = trim(window.of(first));
        if is_empty(text, self.delimiter) || self.header.as_deref() == Some(text) {
            return Ok(first.cut(TextShape::Gap));
        }
        if self.is_comment(text) {
            return Ok(first.cut(TextShape::Title));
        }
        let last = match *unquoted {
            0 => last_line(window, first, self.delimiter)?.unwrap_or_else(|| {
                // Looking as far again from each line would take quadratic time.
                *unquoted = Window::REACH / 2;
                first
            }),
            _ => first,
        };
        let last = if last.end != first.end && self.are_rows(&window.text[..last.end]) { first } else { last };
        *unquoted = unquoted.saturating_sub(last.next);
        Ok(match last.end == first.end {
            true if is_border(text) || first.end < 81 && self.is_remark(window.of(first)) => {
                first.cut(TextShape::Remark)
            }
            true => first.cut(TextShape::Line),
            false => Cut { shape: TextShape::Line, last, lines: lines(&window.text[..last.end]).count() as u32 },
        })
    }

    /// Words in the first field and nothing after them. One word may be the id of a row that lacks its puzzle.
    #[cold]
    fn is_remark(&self, row: &[u8]) -> bool {
        let mut fields = fields(row, self.delimiter);
        let has_words = fields.next().is_some_and(|first| trim(&first).contains(&b' '));
        let is_alone = self.is_loose && (self.delimiter == SPACES || !row.contains(&self.delimiter));
        (is_alone || has_words && fields.all(|field| field.is_empty())) && grid::is_remark(trim(row))
    }

    /// Whether lines that quotes would join are rows of their own, as between two ditto or inch marks: the first has a
    /// puzzle in its place, and so has a later one that is as wide.
    #[cold]
    fn are_rows(&self, text: &[u8]) -> bool {
        let width = |row: &[u8]| {
            let has_puzzle = self.grid(row, self.puzzle).is_some_and(|field| grid::field(&field).is_ok());
            has_puzzle.then(|| fields(row, self.delimiter).count())
        };
        let mut widths = lines(text).map(width);
        widths.next().flatten().is_some_and(|first| widths.any(|later| later == Some(first)))
    }

    /// A first field such as `#12` or `#N/A` does not make a row a comment.
    #[inline]
    fn is_comment(&self, row: &[u8]) -> bool {
        let has_puzzle = || self.grid(row, self.puzzle).is_some_and(|field| grid::count(&field) >= grid::MANY_CELLS);
        let is_error_value =
            || [&b"#N/A"[..], b"#NUM!", b"#VALUE!", b"#REF!", b"#NAME?"].iter().any(|e| row.starts_with(e));
        is_comment(row) && !is_error_value() && !(self.puzzle > 0 && row.get(1) != Some(&b' ') && has_puzzle())
    }

    /// The text of the grid that begins in a column.
    #[inline]
    pub(super) fn grid<'a>(&self, row: &'a [u8], column: usize) -> Option<Cow<'a, [u8]>> {
        let mut fields = fields(row, self.delimiter).skip(column);
        if self.span == 1 {
            return fields.next();
        }
        Some(fields.take(self.span).collect::<Vec<_>>())
            .filter(|cells| !cells.is_empty())
            .map(|cells| cells.join(&b',').into())
    }

    fn elsewhere(&self, row: &[u8]) -> Option<Puzzle> {
        let found = self.is_loose.then(|| grid::find(row).ok())??;
        (!grid::is_full(&found.puzzle)).then(|| grid::field(&row[found.place]).ok())?
    }
}

impl RecordSyntax for Delimited {
    fn puzzle(&self, record: &Record<'_>) -> Result<Puzzle, Malformed> {
        let missing =
            || Malformed::new(format!("the row ends before column {}, which holds the puzzles", self.puzzle + 1));
        // A row that ends before its answer has lost a field.
        let answer = || self.answer.map(|column| self.grid(record.raw(), column).unwrap_or(b"missing".into()));
        let outcome =
            self.grid(record.raw(), self.puzzle).ok_or_else(missing).and_then(|text| grid::beside(&text, answer));
        outcome.or_else(|cause| self.elsewhere(record.raw()).ok_or(cause))
    }

    fn answer<'a>(&'a self, record: &Record<'a>) -> Option<Cow<'a, [u8]>> {
        Some(self.grid(record.raw(), self.answer?).unwrap_or_default())
    }

    /// Fields past the last column stay with it, so that nothing is lost.
    fn fields<'a>(&'a self, record: &Record<'a>, _: &mut dyn FnMut(&str)) -> Vec<Field<'a>> {
        let mut fields: Vec<_> = fields(record.raw(), self.delimiter).collect();
        while fields.len() > self.width && fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.len() > self.width {
            let surplus = fields.split_off(self.width - 1).join(&self.delimiter);
            fields.push(surplus.into());
        }
        fields.resize(self.width, Cow::default());
        fields.into_iter().map(Field::text).collect()
    }
}
