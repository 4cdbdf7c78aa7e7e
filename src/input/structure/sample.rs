//! What a text format is shown of an input, and what it answers.

use std::ops::Range;
use std::sync::Arc;

use crate::input::block::{Outline, RecordSyntax};
use crate::input::error::Refusal;
use crate::input::grid;
use crate::input::options::ReadOptions;
use crate::input::window::{Beyond, Cut, Line, NeedMore, Window, is_comment, trim};

/// The first lines of an input.
#[derive(Clone, Copy)]
pub(super) struct TextSample<'a> {
    /// Whole lines only.
    pub(super) text: &'a [u8],
    /// Those that are neither blank nor comments.
    pub(super) lines: &'a [Line],
    /// The first of them, trimmed, or the start of a line that is too long to be among them.
    pub(super) first: &'a [u8],
    /// It will not grow.
    pub(super) is_last: bool,
    /// It is the whole input.
    pub(super) is_whole: bool,
    /// It has been read as a document already.
    pub(super) is_converted: bool,
    pub(super) options: &'a ReadOptions,
}

impl<'a> TextSample<'a> {
    pub(super) fn window(&self) -> Window<'a> {
        Window { text: self.text, beyond: if self.is_last { Beyond::Nothing } else { Beyond::LaterLines } }
    }

    pub(super) fn of(&self, line: Line) -> &'a [u8] {
        trim(&self.text[line.start..line.end])
    }
}

/// A header may begin with a column named `#`, and a row with an id such as `#1`.
pub(super) fn is_sampled(line: &[u8]) -> bool {
    let is_numbered_row = || {
        let digits = line[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        line.get(1 + digits).is_some_and(|byte| b",;\t".contains(byte))
    };
    !line.is_empty() && (!is_comment(line) || is_numbered_row() || grid::is_numbered(line))
}

/// Makes JSON Lines of a whole text, or gives `None` if it is not such a document after all.
pub(super) type Conversion = fn(&[u8], &ReadOptions) -> Result<Option<Vec<u8>>, Refusal>;
/// Cuts off what begins with a line, the window's first.
pub(super) type Cutter = dyn FnMut(Window<'_>, Line) -> Result<Cut, NeedMore> + Send;

pub(super) enum Detection {
    No,
    /// A longer sample is needed.
    Undecided,
    Layout(TextLayout),
    Document(Conversion),
}

pub(super) struct TextLayout {
    pub(super) outline: Outline,
    pub(super) syntax: Arc<dyn RecordSyntax>,
    pub(super) cutter: Box<Cutter>,
    /// Titles come before these bytes, and records after them.
    pub(super) header: Range<usize>,
    pub(super) may_be_empty: bool,
}

impl TextLayout {
    pub(super) fn new(
        outline: Outline,
        syntax: Arc<dyn RecordSyntax>,
        cutter: impl FnMut(Window<'_>, Line) -> Result<Cut, NeedMore> + Send + 'static,
    ) -> Self {
        Self { outline, syntax, cutter: Box::new(cutter), header: 0..0, may_be_empty: false }
    }
}
