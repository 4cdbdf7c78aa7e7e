use std::str::FromStr;

use crate::base::error::{ParseNameError, parse_name};
use crate::board::{CellSet, Puzzle};
use crate::solver::Solutions;

/// The grid that a canonical form makes minimal, or that decides whether two puzzles are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum CanonBasis {
    /// The puzzle itself
    #[default]
    Puzzle,
    /// Its solution
    Solution,
}

impl CanonBasis {
    /// What a puzzle is compared by. One that has no single solution has only its own form.
    pub(super) fn identity(self, puzzle: &Puzzle, solutions: &Solutions) -> Puzzle {
        match (self, solutions) {
            (Self::Solution, Solutions::Unique(solution)) => solution.puzzle(CellSet::ALL).canonical(),
            _ => puzzle.canonical(),
        }
    }
}

impl FromStr for CanonBasis {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let name = |basis| if basis == Self::Puzzle { "puzzle" } else { "solution" };
        parse_name("grid", text, &[Self::Puzzle, Self::Solution], name)
    }
}
