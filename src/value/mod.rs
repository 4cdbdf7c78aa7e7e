//! The typed values of a row. Columns produce them, and filters, statistics and writers consume them.

mod trace;

use std::fmt;
use std::io::Write;

pub use trace::{Trace, TraceDetail};

use crate::board::{Puzzle, Solution};

/// What a column holds, where it is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// True or false.
    Flag,
    /// A whole number, never negative.
    Integer,
    /// A number with one decimal, as Sudoku Explainer's ratings are.
    Tenths,
    /// Any number.
    Decimal,
    /// One of a few names, such as a status or a technique's id.
    Word,
    /// A puzzle or a solution.
    Grid,
    /// A list of steps.
    Trace(TraceDetail),
    /// It takes a value of any kind.
    Text,
}

/// One field of a row. It borrows, so a row costs no allocation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// It fits any column.
    Empty,
    /// Of [`Kind::Flag`].
    Flag(bool),
    /// Of [`Kind::Integer`].
    Integer(u64),
    /// Ten times the number.
    Tenths(u8),
    /// A finite number, and the decimals that text shows of it.
    Decimal(f64, u8),
    /// Needs no quoting in any format.
    Word(&'static str),
    /// 81 cells, or 729 marks where removed candidates matter.
    Puzzle(&'a Puzzle),
    /// 81 digits.
    Solution(&'a Solution),
    /// A solving path.
    Trace(&'a Trace),
    /// Text of our own, such as a note.
    Text(&'a str),
    /// Text from the user, which need not be UTF-8 and must not run as a formula.
    UserText(&'a [u8]),
    /// A JSON value from the user, as it was written.
    Json(&'a [u8]),
}

impl Value<'_> {
    /// `None` if it is empty.
    pub fn kind(&self) -> Option<Kind> {
        Some(match self {
            Self::Empty => return None,
            Self::Flag(_) => Kind::Flag,
            Self::Integer(_) => Kind::Integer,
            Self::Tenths(_) => Kind::Tenths,
            Self::Decimal(..) => Kind::Decimal,
            Self::Word(_) => Kind::Word,
            Self::Puzzle(_) | Self::Solution(_) => Kind::Grid,
            Self::Trace(trace) => Kind::Trace(trace.detail()),
            Self::Text(_) | Self::UserText(_) | Self::Json(_) => Kind::Text,
        })
    }

    /// `None` unless it is a number.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Tenths(tenths) => Some(f64::from(tenths) / 10.0),
            Self::Decimal(number, _) => Some(number),
            _ => None,
        }
    }

    /// Appends its printed form, with no quoting or escaping.
    #[inline(always)]
    pub(crate) fn write_to(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Empty => {}
            Self::Flag(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
            Self::Integer(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Self::Tenths(tenths) => {
                out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
                out.extend_from_slice(&[b'.', b'0' + tenths % 10]);
            }
            Self::Decimal(number, decimals) => _ = write!(out, "{number:.*}", usize::from(decimals)),
            Self::Puzzle(puzzle) => puzzle.write_to(out),
            Self::Solution(solution) => out.extend_from_slice(&solution.ascii()),
            Self::Trace(trace) => trace.write_text(out),
            Self::Word(word) => out.extend_from_slice(word.as_bytes()),
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::UserText(bytes) | Self::Json(bytes) => out.extend_from_slice(bytes),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl From<u64> for Value<'_> {
    fn from(number: u64) -> Self {
        Self::Integer(number)
    }
}

impl<'a> From<&'a Puzzle> for Value<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self::Puzzle(puzzle)
    }
}

impl<'a> From<&'a Solution> for Value<'a> {
    fn from(solution: &'a Solution) -> Self {
        Self::Solution(solution)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
