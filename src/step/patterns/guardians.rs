//! Sets of candidates that cannot be completed. The other candidates that keep such a set from arising are its
//! guardians, and at least one of them is true.

use std::fmt::{self, Display};

use super::forcing::Forcing;
use super::{among, node};
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::{Drawing, Pattern, Role, notation};

fn write_guardians(f: &mut fmt::Formatter<'_>, guardians: &CandidateSet) -> fmt::Result {
    let list: Vec<_> = guardians.iter().collect();
    write!(f, "; guardian{} {}", if list.len() == 1 { "" } else { "s" }, notation::joined(&list, " "))
}

/// Three cells on different rows and columns in each of four boxes, which three digits cannot fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tridagon {
    pub(crate) digits: DigitSet,
    pub(crate) cells: CellSet,
    pub(crate) guardians: CandidateSet,
    /// Some cell is solved, or has lost one of the digits.
    pub(crate) degenerate: bool,
}

impl Pattern for Tridagon {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.cells, Role::Pattern);
        drawing.mark(among(grid, self.cells, self.digits), Role::Pattern);
        drawing.mark(self.guardians, Role::Extra);
    }
}

impl Display for Tridagon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boxes = (0..9).map(|block| House::block(block).cells() & self.cells).filter(|cells| !cells.is_empty());
        let cells = notation::joined(boxes.map(|cells| notation::joined(cells, " ")), ", ");
        write!(f, "{}tridagon {} in {cells}", if self.degenerate { "degenerate " } else { "" }, self.digits)?;
        write_guardians(f, &self.guardians)
    }
}

/// A proof by cases in which the guardians of a tridagon are a unit.
#[derive(Clone, Debug)]
pub(crate) struct TridagonForcing {
    pub(crate) tridagon: Tridagon,
    pub(crate) forcing: Forcing,
}

impl Pattern for TridagonForcing {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        self.tridagon.draw(grid, drawing);
        self.forcing.draw(grid, drawing);
    }
}

impl Display for TridagonForcing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.tridagon, self.forcing)
    }
}

/// An odd cycle of cells, each of which sees the next, round which two digits cannot alternate.
#[derive(Clone, Debug)]
pub(crate) struct BivalueOddagon {
    pub(crate) digits: DigitSet,
    pub(crate) cycle: Vec<Cell>,
    pub(crate) guardians: CandidateSet,
}

impl Pattern for BivalueOddagon {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        let pair = |cell| among(grid, CellSet::of(cell), self.digits);
        drawing.shade(self.cycle.iter().copied().collect(), Role::Pattern);
        for (&cell, &next) in self.cycle.iter().zip(self.cycle.iter().cycle().skip(1)) {
            drawing.mark(pair(cell), Role::Pattern);
            drawing.link(pair(cell), pair(next), false);
        }
        drawing.mark(self.guardians, Role::Extra);
    }
}

impl Display for BivalueOddagon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cannot alternate round {}", self.digits, notation::joined(&self.cycle, " "))?;
        write_guardians(f, &self.guardians)
    }
}

/// An odd cycle of one digit's candidates, whose links cannot all be conjugate pairs.
#[derive(Clone, Debug)]
pub(crate) struct BrokenWing {
    pub(crate) digit: Digit,
    /// Each cell, with the house that it shares with the next.
    pub(crate) cycle: Vec<(Cell, House)>,
    pub(crate) guardians: CandidateSet,
}

impl Pattern for BrokenWing {
    fn draw(&self, _: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.cycle.iter().flat_map(|(_, house)| house.cells()).collect(), Role::Support);
        for (&(cell, _), &(next, _)) in self.cycle.iter().zip(self.cycle.iter().cycle().skip(1)) {
            drawing.mark(node(self.digit, cell), Role::Pattern);
            drawing.link(node(self.digit, cell), node(self.digit, next), true);
        }
        drawing.mark(self.guardians, Role::Extra);
    }
}

impl Display for BrokenWing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let links = self.cycle.iter().map(|(cell, house)| format!("{cell} ({house})"));
        write!(f, "{} cannot alternate round {}", self.digit, notation::joined(links, " "))?;
        write_guardians(f, &self.guardians)
    }
}
