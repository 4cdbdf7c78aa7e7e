//! Fish, as the fish techniques and kraken fish both describe them.

use std::fmt;

use crate::board::{CellSet, Digit, Grid, HouseSet};
use crate::step::{Drawing, Pattern, Role, notation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FishShape {
    Basic,
    Finned,
    Sashimi,
    Franken,
    FinnedFranken,
    Mutant,
    FinnedMutant,
}

impl FishShape {
    pub(crate) const ALL: [Self; 7] = {
        use FishShape::*;
        [Basic, Finned, Sashimi, Franken, FinnedFranken, Mutant, FinnedMutant]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FishKind {
    pub(crate) shape: FishShape,
    pub(crate) size: usize,
}

/// Unless a fin is true, each cover house holds one true candidate of the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fish {
    pub(crate) digit: Digit,
    pub(crate) base: HouseSet,
    pub(crate) cover: HouseSet,
    /// The base candidates in no cover house or in two base houses.
    pub(crate) fins: CellSet,
}

impl Pattern for Fish {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.cover.cells(), Role::Support);
        drawing.shade(self.base.cells(), Role::Pattern);
        drawing.mark_digit(self.digit, (grid.positions(self.digit) & self.base.cells()) - self.fins, Role::Pattern);
        drawing.mark_digit(self.digit, self.fins, Role::Extra);
    }
}

impl fmt::Display for Fish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "digit {}, base {}, cover {}", self.digit, self.base, self.cover)?;
        match self.fins.len() {
            0 => Ok(()),
            1 => write!(f, ", fin {}", notation::cells(self.fins)),
            _ => write!(f, ", fins {}", notation::cells(self.fins)),
        }
    }
}
