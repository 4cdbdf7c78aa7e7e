use std::fmt;

use super::among;
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, Grid, HouseSet};
use crate::step::{Drawing, Pattern, Role, notation};

/// Four cells that cannot end up holding only these two digits, and how they must avoid it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deadly {
    pub(crate) corners: CellSet,
    pub(crate) digits: DigitSet,
    pub(crate) escape: Escape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// No other corner can hold a third digit.
    OneCorner(Cell),
    /// This is the only extra, so some corner holds it.
    SharedExtra(Digit),
    /// The extras, taken as one cell, form a naked subset on `digits` with `cells`.
    Subset { cells: CellSet, digits: DigitSet },
    /// In each of `houses`, `digit` has no place outside the rectangle.
    Confined { digit: Digit, houses: HouseSet },
}

impl Pattern for Deadly {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        match self.escape {
            Escape::Subset { cells, digits } => {
                drawing.shade(cells, Role::Support);
                drawing.mark(among(grid, cells, digits), Role::Extra);
            }
            Escape::Confined { houses, .. } => drawing.shade(houses.cells(), Role::Support),
            Escape::OneCorner(_) | Escape::SharedExtra(_) => {}
        }
        drawing.shade(self.corners, Role::Pattern);
        drawing.mark(among(grid, self.corners, self.digits), Role::Pattern);
        drawing.mark(among(grid, self.corners, !self.digits), Role::Extra);
    }
}

impl fmt::Display for Deadly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cannot hold only {}; ", notation::cells(self.corners), self.digits)?;
        match self.escape {
            Escape::OneCorner(cell) => write!(f, "only {cell} can hold another digit"),
            Escape::SharedExtra(digit) => write!(f, "the only extra is {digit}"),
            Escape::Subset { cells, digits } => {
                write!(f, "the extras and {} lock the digits {digits}", notation::cells(cells))
            }
            Escape::Confined { digit, houses } => {
                write!(f, "{digit} is confined to the corners in {}", notation::joined(houses.iter(), ", "))
            }
        }
    }
}

/// Without this candidate, every open cell would be bivalue and every digit would have two places in each house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bug(pub(crate) Candidate);

impl Pattern for Bug {
    fn draw(&self, _grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(CellSet::of(self.0.cell), Role::Pattern);
        drawing.mark_digit(self.0.digit, CellSet::of(self.0.cell), Role::Extra);
    }
}

impl fmt::Display for Bug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "without {}, each open cell has two digits, and each open digit two places in a house", self.0)
    }
}
