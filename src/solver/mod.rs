//! Brute force: finds whether a puzzle has no solution, one, or several.

mod plain;

use crate::board::{Puzzle, Solution};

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

    /// The guesses that the last puzzle took.
    pub(crate) fn guesses(&self) -> u64 {
        self.guesses
    }
}
