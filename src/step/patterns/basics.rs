use std::fmt;

use super::among;
use crate::board::{Candidate, CellSet, Digit, DigitSet, Grid, House};
use crate::step::{Drawing, Pattern, Role, notation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Single {
    LastCell(Candidate, House),
    Naked(Candidate),
    Hidden(Candidate, House),
}

impl Single {
    #[inline(always)]
    pub(crate) fn candidate(self) -> Candidate {
        let (Self::LastCell(candidate, _) | Self::Naked(candidate) | Self::Hidden(candidate, _)) = self;
        candidate
    }
}

impl Pattern for Single {
    fn draw(&self, _grid: &Grid, drawing: &mut Drawing) {
        match *self {
            Self::LastCell(_, house) | Self::Hidden(_, house) => drawing.shade(house.cells(), Role::Pattern),
            Self::Naked(candidate) => drawing.shade(CellSet::of(candidate.cell), Role::Pattern),
        }
    }
}

impl fmt::Display for Single {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.candidate();
        match self {
            Self::LastCell(_, house) => write!(f, "{cell} is the last open cell of {house}"),
            Self::Naked(_) => write!(f, "{digit} is the only candidate of {cell}"),
            Self::Hidden(_, house) => write!(f, "{cell} is the only place for {digit} in {house}"),
        }
    }
}

/// Every place for the digit in `from` lies in `into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Intersection {
    pub(crate) digit: Digit,
    pub(crate) from: House,
    pub(crate) into: House,
}

impl Pattern for Intersection {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.into.cells(), Role::Support);
        drawing.shade(self.from.cells(), Role::Pattern);
        drawing.mark_digit(self.digit, grid.positions(self.digit) & self.from.cells(), Role::Pattern);
    }
}

impl fmt::Display for Intersection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "every {} of {} lies in {}", self.digit, self.from, self.into)
    }
}

/// As many cells as digits, where the cells hold only the digits or, if hidden, the digits fit only the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subset {
    pub(crate) hidden: bool,
    pub(crate) house: House,
    pub(crate) cells: CellSet,
    pub(crate) digits: DigitSet,
}

impl Pattern for Subset {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.house.cells(), Role::Support);
        drawing.shade(self.cells, Role::Pattern);
        drawing.mark(among(grid, self.cells, self.digits), Role::Pattern);
    }
}

impl fmt::Display for Subset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { house, digits, .. } = self;
        let cells = notation::cells(self.cells);
        if self.hidden {
            write!(f, "in {house}, the digits {digits} fit only {cells}")
        } else {
            write!(f, "in {house}, {cells} hold only the digits {digits}")
        }
    }
}

/// What brute force has in place of a proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FromSolution;

impl Pattern for FromSolution {
    fn draw(&self, _: &Grid, _: &mut Drawing) {}
}

impl fmt::Display for FromSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("taken from the solution, without proof")
    }
}
