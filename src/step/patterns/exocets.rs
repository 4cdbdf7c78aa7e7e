use std::fmt::{self, Display};

use super::among;
use crate::board::{Cell, CellSet, DigitSet, Grid, HouseSet};
use crate::step::{Drawing, Pattern, Role, notation};

/// Two target cells that must hold the same two digits as two base cells of their band or stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exocet {
    pub(crate) base: CellSet,
    /// The candidates of the base.
    pub(crate) digits: DigitSet,
    pub(crate) targets: [Cell; 2],
    /// The lines across the band through the targets, and through the cell beside the base.
    pub(crate) cross_lines: HouseSet,
}

impl Exocet {
    fn draw_cross_lines(&self, grid: &Grid, drawing: &mut Drawing) {
        let band: HouseSet = (self.base.iter().chain(self.targets)).map(|cell| cell.houses()[2]).collect();
        let outside = self.cross_lines.cells() - band.cells();
        drawing.shade(outside, Role::Support);
        drawing.mark(among(grid, outside, self.digits), Role::Extra);
    }

    fn draw_cells(&self, grid: &Grid, drawing: &mut Drawing, [base, targets]: [Role; 2]) {
        for (cells, role) in [(self.base, base), (CellSet::from_iter(self.targets), targets)] {
            drawing.shade(cells, role);
            drawing.mark(among(grid, cells, self.digits), Role::Pattern);
        }
    }
}

impl Pattern for Exocet {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        self.draw_cross_lines(grid, drawing);
        self.draw_cells(grid, drawing, [Role::Set(0), Role::Set(1)]);
    }
}

impl Display for Exocet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { base, digits, targets: [one, other], cross_lines } = self;
        write!(f, "base {} {{{digits}}}, targets {one} {other}, cross-lines {cross_lines}", notation::cells(*base))
    }
}

/// Two exocets of one band, whose bases share out four digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoubleExocet(pub(crate) [Exocet; 2]);

impl Pattern for DoubleExocet {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        let [first, second] = self.0;
        self.0.iter().for_each(|exocet| exocet.draw_cross_lines(grid, drawing));
        first.draw_cells(grid, drawing, [Role::Set(0), Role::Set(1)]);
        second.draw_cells(grid, drawing, [Role::Set(2), Role::Set(3)]);
    }
}

impl Display for DoubleExocet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.0[0], self.0[1])
    }
}
