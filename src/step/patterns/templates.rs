use std::fmt;

use crate::board::{Digit, Grid};
use crate::step::{Drawing, Pattern, Role};

/// The conclusions hold in each of the ways that are left to place a digit nine times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Templates {
    pub(crate) digit: Digit,
    pub(crate) survivors: usize,
    /// Whether templates that take a cell which another digit must have are dropped.
    pub(crate) refined: bool,
}

impl Pattern for Templates {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        drawing.mark_digit(self.digit, grid.positions(self.digit), Role::Pattern);
    }
}

impl fmt::Display for Templates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, survivors, refined } = *self;
        let (plural, manner) = (if survivors == 1 { "" } else { "s" }, if refined { " after refinement" } else { "" });
        write!(f, "digit {digit} has {survivors} template{plural}{manner}")
    }
}
