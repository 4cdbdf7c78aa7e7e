//! Brute force: finds whether a puzzle has no solution, one, or several, or counts them.
//!
//! A puzzle goes through up to three searches, until one settles it:
//!
//! | Search | Its work depends on | Ends |
//! | --- | --- | --- |
//! | In a vector, with other puzzles | The vector's width, and those puzzles | By itself, within hundredths of a second |
//! | Alone, in four lanes | The puzzle | The same |
//! | [`weighted`] | The puzzle | At the meter's bounds |
//!
//! Only the last is charged, so an ordinary puzzle costs no budget. Whether a budget suffices must depend on the puzzle
//! alone. So under one, an answer of the first search stands only if the second is sure to reach it too: if the whole
//! tree was searched, and is small.

mod additions;
mod count;
mod guess;
#[cfg(test)]
mod plain;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod weighted;

use std::slice;

use self::search::{SMALL_TREE, Stack, Visitor, search};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, dispatch_wide};
use crate::board::lanes::{MAX_LANES, Packed};
use crate::board::{Puzzle, Solution, bits};

/// Every processor has as many.
const COMMON_LANES: usize = 4;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions {
    /// Clashing digits are one cause; `Puzzle::clash` tells.
    None,
    Unique(Solution),
    Multiple,
    /// The search ended first.
    Unknown(Stop),
}

/// What a vector search that gives up leaves.
const UNSETTLED: Solutions = Solutions::Unknown(Stop::Budget);

impl Solutions {
    #[inline]
    pub(crate) fn unique(self) -> Option<Solution> {
        if let Self::Unique(solution) = self { Some(solution) } else { None }
    }
}

/// Holds over 100 KB of scratch memory, so keep it between puzzles.
pub(crate) struct Solver {
    isa: Isa,
    stack: Box<Stack>,
    tree_sizes: Vec<u32>,
    /// Over all puzzles so far. It depends on the width of the vectors.
    pub(crate) guesses: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Isa::best())
    }
}

impl Solver {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, stack: Stack::new(), tree_sizes: Vec::new(), guesses: 0 }
    }

    /// Honours the puzzle's removed candidates. Nothing bounds it, so a user's puzzle takes [`Self::solve_within`].
    pub(crate) fn solve(&mut self, puzzle: &Puzzle) -> Solutions {
        self.solve_within(puzzle, &mut Meter::default())
    }

    pub(crate) fn solve_within(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Solutions {
        let mut answer = UNSETTLED;
        self.attempt_each(slice::from_ref(puzzle), slice::from_mut(&mut answer), meter);
        self.settle(puzzle, &mut answer, meter);
        answer
    }

    /// Gives each puzzle its answer, without bounds. A few dozen at a time are several times faster than one by one.
    pub(crate) fn solve_each(&mut self, puzzles: &[Puzzle], answers: &mut [Solutions]) {
        let meter = &mut Meter::default();
        self.attempt_each(puzzles, answers, meter);
        puzzles.iter().zip(answers).for_each(|(puzzle, answer)| self.settle(puzzle, answer, meter));
    }

    /// The first search. Each answer must then go through [`Self::settle`], with a meter of the same bounds.
    pub(crate) fn attempt_each(&mut self, puzzles: &[Puzzle], answers: &mut [Solutions], meter: &Meter) {
        self.search_each(puzzles, answers, MAX_LANES, meter);
        for (&tree_size, answer) in self.tree_sizes.iter().zip(answers) {
            if *answer == Solutions::Multiple || tree_size > SMALL_TREE {
                *answer = UNSETTLED;
            }
        }
    }

    /// The other two searches, if the first left the answer unknown.
    #[inline]
    pub(crate) fn settle(&mut self, puzzle: &Puzzle, answer: &mut Solutions, meter: &mut Meter) {
        if matches!(answer, Solutions::Unknown(_)) {
            *answer = self.search_alone(puzzle, meter).unwrap_or_else(Solutions::Unknown);
        }
    }

    fn search_alone(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Solutions, Stop> {
        meter.poll()?;
        let mut answer = UNSETTLED;
        self.search_each(slice::from_ref(puzzle), slice::from_mut(&mut answer), COMMON_LANES, meter);
        if answer != UNSETTLED {
            return Ok(answer);
        }
        meter.poll()?;
        Ok(weighted::solve(puzzle, &mut self.guesses, meter))
    }

    fn search_each(&mut self, puzzles: &[Puzzle], answers: &mut [Solutions], lanes: usize, meter: &Meter) {
        assert_eq!(puzzles.len(), answers.len());
        answers.fill(Solutions::None);
        self.tree_sizes.clear();
        self.tree_sizes.resize(if meter.has_budget() { puzzles.len() } else { 0 }, 0);
        let test = &mut UniquenessTest { puzzles, admitted: 0, answers, tree_sizes: &mut self.tree_sizes, meter };
        self.guesses += dispatch_wide!(self.isa, simd => search(simd, &mut self.stack, lanes, test));
    }

    /// The vector search for all other purposes, which share one build of it.
    fn explore(&mut self, visitor: &mut dyn Visitor) {
        self.guesses += dispatch_wide!(self.isa, simd => search(simd, &mut self.stack, MAX_LANES, visitor));
    }
}

/// Asks for two solutions of each puzzle.
struct UniquenessTest<'a> {
    puzzles: &'a [Puzzle],
    admitted: usize,
    answers: &'a mut [Solutions],
    /// In guesses. Empty unless there is a budget.
    tree_sizes: &'a mut [u32],
    meter: &'a Meter,
}

impl Visitor for UniquenessTest<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<(u32, Packed)> {
        let puzzle = self.puzzles.get(self.admitted)?;
        self.admitted += 1;
        Some((self.admitted as u32 - 1, Packed::new(puzzle)))
    }

    #[inline(always)]
    fn solution(&mut self, owner: u32, grid: &Packed) -> bool {
        let answer = &mut self.answers[owner as usize];
        let is_first = matches!(answer, Solutions::None);
        *answer = if is_first { Solutions::Unique(grid.solution()) } else { Solutions::Multiple };
        !is_first
    }

    fn give_up(&mut self, owner: u32) {
        if self.answers[owner as usize] != Solutions::Multiple {
            self.answers[owner as usize] = UNSETTLED;
        }
        if self.meter.is_cancelled() {
            self.answers[self.admitted..].fill(UNSETTLED);
            self.admitted = self.puzzles.len();
        }
    }

    #[inline(always)]
    fn guess(&mut self, owners: &[u32], lanes: u32) {
        if !self.tree_sizes.is_empty() {
            bits(lanes).for_each(|lane| self.tree_sizes[owners[lane] as usize] += 1);
        }
    }
}
