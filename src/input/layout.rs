//! The layouts, and the cutting of each into records.

use super::json::JsonLines;
use super::table::Table;
use super::text::TextCutter;
use super::window::{Line, NeedMore, Window, is_comment, trim};

#[derive(Debug)]
pub(super) enum Layout {
    /// Lines and grids. `has_solutions`: each line has a solution beside its puzzle.
    Text {
        has_solutions: bool,
    },
    Table(Table),
    Json(JsonLines),
    /// As Sudoku Explainer reads: every line of 81 characters or more is a record, as it stands.
    Verbatim,
}

/// What detection found out, and every block shares.
#[derive(Debug)]
pub(super) struct Format {
    pub(super) layout: Layout,
    /// The names of the kept columns.
    pub(super) header: Vec<Vec<u8>>,
}

/// How a record's text is to be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Exactly 81 cells.
    Bare,
    Line,
    Grid,
    /// Of a table, or of JSON Lines.
    Row,
    /// The start of a line that is past the limit.
    Overlong,
}

/// The next piece of a window: a record, or something between records.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) shape: Option<Shape>,
    /// Where its text ends, before the line end.
    pub(super) end: usize,
    pub(super) next: usize,
    pub(super) lines: u32,
}

impl Cut {
    #[inline]
    pub(super) fn record(line: Line, shape: Shape) -> Self {
        Self { shape: Some(shape), ..Self::skip(line) }
    }

    #[inline]
    pub(super) fn skip(line: Line) -> Self {
        Self { shape: None, end: line.end, next: line.next, lines: 1 }
    }
}

/// What cutting remembers from one record to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cutter {
    pub(super) text: TextCutter,
    unquoted_bytes: usize,
}

impl Cutter {
    /// Cuts off what begins with `line`, the window's first.
    #[inline]
    pub(super) fn cut(&mut self, layout: &Layout, window: Window<'_>, line: Line) -> Result<Cut, NeedMore> {
        match layout {
            Layout::Text { .. } => self.text.cut(window, line),
            Layout::Table(table) => table.cut(window, line, &mut self.unquoted_bytes),
            Layout::Json(_) => Ok(match trim(window.of(line)) {
                text if text.is_empty() || is_comment(text) => Cut::skip(line),
                _ => Cut::record(line, Shape::Row),
            }),
            Layout::Verbatim => Ok(match String::from_utf8_lossy(window.of(line)).encode_utf16().nth(80) {
                Some(_) => Cut::record(line, Shape::Line),
                None => Cut::skip(line),
            }),
        }
    }
}
