//! Why a deduction holds. A proof names a pattern; `check` tests it against the position.

use std::fmt;

use super::advanced::AdvancedProof;
use super::{Drawing, Fish};
use crate::board::Grid;

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    Fish(Fish),
    Advanced(AdvancedProof),
    BruteForce,
}

impl Proof {
    /// The picture of this proof in the position that it was found in.
    pub(crate) fn drawing(&self, grid: &Grid) -> Drawing {
        let mut drawing = Drawing::default();
        match self {
            Self::Fish(fish) => fish.draw(grid, &mut drawing),
            Self::Advanced(proof) => proof.draw(grid, &mut drawing),
            Self::BruteForce => {}
        }
        drawing
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fish(fish) => fish.fmt(f),
            Self::Advanced(proof) => proof.fmt(f),
            Self::BruteForce => f.write_str("taken from the solution, without proof"),
        }
    }
}
