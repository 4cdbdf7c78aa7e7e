use std::fmt::{self, Display};

use super::among;
use crate::board::{Cell, CellSet, DigitSet, Grid};
use crate::step::{Drawing, Pattern, Role, notation};

/// As many digits as cells, each of which must be true in its pivot or in a wing.
#[derive(Clone, Debug)]
pub(crate) struct Fireworks {
    /// One with three digits, or two with two each.
    pub(crate) pivots: Vec<(Cell, DigitSet)>,
    /// Outside a pivot's box, its row and column have its digits nowhere else.
    pub(crate) wings: CellSet,
}

impl Pattern for Fireworks {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        for (pivot, _) in &self.pivots {
            drawing.shade(pivot.houses()[0].cells() | pivot.houses()[1].cells(), Role::Support);
        }
        for (index, &(pivot, digits)) in self.pivots.iter().enumerate() {
            drawing.shade(self.wings.with(pivot), Role::Pattern);
            drawing.mark(among(grid, self.wings.with(pivot), digits), Role::Set(index));
        }
    }
}

impl Display for Fireworks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pivots.iter().try_for_each(|(pivot, digits)| write!(f, "{digits} with pivot {pivot}, "))?;
        write!(f, "wings {}", notation::joined(self.wings, " "))
    }
}
