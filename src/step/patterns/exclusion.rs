use std::fmt::{self, Display};

use super::als::with_digits;
use crate::board::{CellSet, DigitSet, Grid};
use crate::step::{Drawing, Pattern, Role, notation};

/// Every assignment of the stem that uses a removed candidate repeats a digit or starves a leaf.
#[derive(Clone, Debug)]
pub(crate) struct Exclusion {
    pub(crate) stem: CellSet,
    pub(crate) leaves: Vec<(CellSet, DigitSet)>,
}

impl Pattern for Exclusion {
    fn draw(&self, _: &Grid, drawing: &mut Drawing) {
        self.leaves.iter().enumerate().for_each(|(index, leaf)| drawing.shade(leaf.0, Role::Set(index)));
        drawing.shade(self.stem, Role::Pattern);
    }
}

impl Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stem {}", notation::joined(self.stem, " "))?;
        self.leaves.iter().try_for_each(|&leaf| write!(f, "; leaf {}", with_digits(leaf)))
    }
}
