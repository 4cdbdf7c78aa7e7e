//! Lets a search that is written for rows serve columns too.

use crate::board::{Cell, House};

/// Which lines play the rows. The others are the cross-lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Rows,
    Columns,
}

impl Orientation {
    pub(crate) const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    pub(crate) fn cell(self, line: usize, cross_line: usize) -> Cell {
        if self == Self::Rows { Cell::at(line, cross_line) } else { Cell::at(cross_line, line) }
    }

    pub(crate) fn line(self, number: usize) -> House {
        if self == Self::Rows { House::row(number) } else { House::column(number) }
    }

    pub(crate) fn cross_line(self, number: usize) -> House {
        if self == Self::Rows { House::column(number) } else { House::row(number) }
    }
}
