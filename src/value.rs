//! The typed values of a row. Columns produce them, and filters, statistics and writers consume them.

use crate::board::{Puzzle, Solution};

/// What a column holds, where it is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Integer,
    /// A number with one decimal, as Sudoku Explainer's ratings are.
    Tenths,
    /// One of a few names, such as a status or a technique's id.
    Word,
    /// A puzzle or a solution.
    Grid,
    Text,
}

/// One field of a row. It borrows, so a row costs no allocation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Empty,
    Flag(bool),
    Integer(u64),
    Tenths(u8),
    /// Needs no quoting in any format.
    Word(&'static str),
    Puzzle(&'a Puzzle),
    Solution(&'a Solution),
    /// Text of our own, such as a note.
    Text(&'a str),
    /// Text from the user, which need not be UTF-8 and must not run as a formula.
    UserText(&'a [u8]),
    /// A JSON value from the user, as it was written.
    Json(&'a [u8]),
}
