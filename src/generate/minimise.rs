//! Takes spare givens away, from many puzzles in step so that the solver's lanes stay full.

use super::symmetry::Symmetry;
use crate::base::random::Random;
use crate::board::{CandidateSet, Cell, CellSet, Digit, Puzzle, Solution};
use crate::solver::{Solutions, Solver};

/// A puzzle on its way to having no spare givens.
pub(super) struct Draft {
    solution: Solution,
    by_digit: CandidateSet,
    givens: CellSet,
    /// Orbits of givens still to be tried, the next one last.
    untried: Vec<CellSet>,
    /// The number of givens to stop at, with the [`subset_sizes`] of the untried orbits.
    target: Option<(usize, Vec<u128>)>,
}

impl Draft {
    /// The cells `givens` of `solution` must have no other solution.
    pub(super) fn new(solution: Solution, givens: CellSet, symmetry: Symmetry, random: &mut Random) -> Self {
        let mut untried = Vec::with_capacity(81);
        untried.extend(symmetry.orbits().filter(|orbit| orbit.is_subset_of(givens)));
        random.shuffle(&mut untried);
        untried.reverse();
        Self { solution, by_digit: solution.candidates(), givens, untried, target: None }
    }

    /// Stops at a number of givens, and keeps any orbit without which that number could not be met exactly.
    pub(super) fn down_to(self, clues: usize) -> Self {
        Self { target: Some((clues, subset_sizes(self.untried.iter().copied()).collect())), ..self }
    }

    /// The givens without the next orbit that needs the solver's word. Orbits that are plainly spare go on the way.
    fn next_trial(&mut self) -> Option<CellSet> {
        loop {
            let orbit = self.untried.pop()?;
            let rest = self.givens - orbit;
            if let Some((clues, sizes)) = &self.target {
                let can_meet = |givens: CellSet| {
                    givens.len().checked_sub(*clues).is_some_and(|excess| sizes[self.untried.len()] >> excess & 1 == 1)
                };
                // Once the number is out of reach, every spare orbit brings the puzzle nearer to it.
                if rest.len() < *clues || can_meet(self.givens) && !can_meet(rest) {
                    continue;
                }
            }
            if !orbit.iter().all(|cell| self.is_single(cell, rest)) {
                return Some(rest);
            }
            self.givens = rest;
        }
    }

    /// Whether some givens leave an empty cell as a naked or a hidden single.
    fn is_single(&self, cell: Cell, givens: CellSet) -> bool {
        let seen = givens & cell.peers();
        if Digit::all().filter(|&digit| self.by_digit[digit].intersects(seen)).count() == 8 {
            return true;
        }
        let alike = self.by_digit[self.solution.get(cell)] & givens;
        let closed = alike.iter().fold(givens.with(cell), |closed, given| closed | given.peers());
        cell.houses().iter().any(|house| house.cells().is_subset_of(closed))
    }
}

/// For the first 0, 1, 2... orbits, a bit for each number of cells that some of them have together.
pub(super) fn subset_sizes(orbits: impl Iterator<Item = CellSet>) -> impl Iterator<Item = u128> {
    let more = orbits.scan(1, |sizes: &mut u128, orbit| {
        *sizes |= *sizes << orbit.len();
        Some(*sizes)
    });
    std::iter::once(1).chain(more)
}

/// Drops each orbit in turn unless that lets in a second solution.
pub(super) fn minimise(mut drafts: Vec<Draft>, solver: &mut Solver) -> Vec<(Puzzle, Solution)> {
    let mut answers = vec![Solutions::None; drafts.len()];
    let (mut trials, mut puzzles) = (Vec::new(), Vec::new());
    loop {
        trials.clear();
        trials.extend(drafts.iter_mut().enumerate().filter_map(|(index, draft)| Some((index, draft.next_trial()?))));
        if trials.is_empty() {
            return drafts.iter().map(|draft| (draft.solution.puzzle(draft.givens), draft.solution)).collect();
        }
        puzzles.clear();
        puzzles.extend(trials.iter().map(|&(index, givens)| drafts[index].solution.puzzle(givens)));
        solver.solve_each(&puzzles, &mut answers[..trials.len()]);
        for (&(index, givens), answer) in trials.iter().zip(&answers) {
            if !matches!(answer, Solutions::Multiple) {
                drafts[index].givens = givens;
            }
        }
    }
}
