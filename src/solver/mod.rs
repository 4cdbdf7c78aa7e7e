//! Brute force: finds whether a puzzle has no solution, one, or several.

mod plain;

use crate::board::{CellSet, Puzzle, Solution};

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions {
    /// Clashing digits are one cause; `Puzzle::clash` tells.
    None,
    Unique(Solution),
    Multiple,
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    guesses: u64,
}

impl Solver {
    /// Honours the puzzle's removed candidates.
    pub(crate) fn solve(&mut self, puzzle: &Puzzle) -> Solutions {
        self.guesses = 0;
        plain::solve(puzzle, &mut self.guesses)
    }

    /// Takes away each group of givens in turn unless that lets in a second solution, and returns the givens left.
    /// The cells `givens` of `solution` must have no other solution.
    pub(crate) fn drop_spare_givens(
        &mut self,
        solution: &Solution,
        mut givens: CellSet,
        groups: &[CellSet],
    ) -> CellSet {
        for &group in groups {
            if self.solve(&solution.puzzle(givens - group)) != Solutions::Multiple {
                givens -= group;
            }
        }
        givens
    }

    /// The guesses that the last puzzle took.
    pub(crate) fn guesses(&self) -> u64 {
        self.guesses
    }
}
