//! Brute force: finds whether a puzzle has no solution, one, or several.

mod guess;
#[cfg(test)]
mod plain;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod weighted;

use std::fmt;

use self::search::{Stack, search};
use crate::base::simd::{Isa, dispatch_wide};
use crate::board::{Puzzle, Solution};

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions {
    /// Clashing digits are one cause; `Puzzle::clash` tells.
    None,
    Unique(Solution),
    Multiple,
}

/// Holds over 100 KB of scratch memory, so keep it between puzzles.
pub(crate) struct Solver {
    isa: Isa,
    stack: Box<Stack>,
    given_up: Vec<u32>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Isa::best())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("isa", &self.isa).finish_non_exhaustive()
    }
}

impl Solver {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, stack: Stack::new(), given_up: Vec::new() }
    }

    /// Honours the puzzle's removed candidates.
    pub(crate) fn solve(&mut self, puzzle: &Puzzle) -> Solutions {
        let mut answer = [Solutions::None];
        self.solve_each(std::slice::from_ref(puzzle), &mut answer);
        answer[0]
    }

    /// Gives each puzzle its answer. A few dozen at a time are solved several times faster than one by one.
    /// Returns the number of guesses, which depends on the width of the vectors.
    pub(crate) fn solve_each(&mut self, puzzles: &[Puzzle], answers: &mut [Solutions]) -> u64 {
        assert_eq!(puzzles.len(), answers.len());
        answers.fill(Solutions::None);
        let Self { isa, stack, given_up } = self;
        let mut guesses = dispatch_wide!(isa, simd => search(simd, stack, puzzles, answers, given_up));
        given_up.sort_unstable();
        given_up.dedup();
        for index in given_up.drain(..).map(|index| index as usize) {
            if answers[index] != Solutions::Multiple {
                answers[index] = weighted::solve(&puzzles[index], &mut guesses);
            }
        }
        guesses
    }
}
