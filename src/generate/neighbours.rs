//! The puzzles that have some of a puzzle's clues taken away and others added.
//!
//! All but the last added clue are enumerated. That one comes from [`Solver::each_addition`], which settles every
//! candidate of a grid in one search.

use super::minimise::{Draft, minimise};
use super::series::POSSIBLE_CLUES;
use super::symmetry::Symmetry;
use crate::base::random::Random;
use crate::board::{Candidate, Cell, CellSet, Grid, Puzzle, Solution};
use crate::solver::{Solutions, Solver};

/// A neighbour in the making. Clues go in reading order and then come in reading order, so none is made twice.
#[derive(Clone, Debug)]
pub(crate) struct Stem {
    puzzle: Puzzle,
    to_remove: usize,
    to_add: usize,
    /// The cells that may change next.
    free: CellSet,
}

impl Stem {
    /// The roots of a puzzle's {-removed +added} neighbourhood, the nearest last. Putting a clue back is allowed, so it
    /// holds the smaller ones. Each gets a root of its own, below which no clue is put back.
    pub(super) fn roots(puzzle: &Puzzle, removed: usize, added: usize) -> Vec<Self> {
        let clues = puzzle.filled().len().checked_sub(removed).map(|left| left.saturating_add(added));
        if !clues.is_some_and(|clues| (*POSSIBLE_CLUES.start()..=81).contains(&clues)) {
            return Vec::new();
        }
        let changes = (0..=removed.min(added)).map(|back| (removed - back, added - back));
        let root = |(to_remove, to_add)| Self { puzzle: puzzle.clone(), to_remove, to_add, free: CellSet::ALL };
        changes.filter(|&change| change != (0, 0)).map(root).collect()
    }

    /// Whether no more than the last clue is missing.
    pub(super) fn is_ripe(&self) -> bool {
        self.to_remove == 0 && self.to_add <= 1
    }

    /// Pushes the stems that are one change further, the first one last.
    pub(super) fn branch(self, origin: &Puzzle, solver: &mut Solver, stack: &mut Vec<Self>) {
        let Self { puzzle, to_remove, to_add, free } = self;
        let first = stack.len();
        if let Some(to_remove) = to_remove.checked_sub(1) {
            for cell in
                (puzzle.filled() & free).iter().filter(|&cell| (puzzle.filled() & after(cell)).len() >= to_remove)
            {
                let free = if to_remove == 0 { CellSet::ALL } else { after(cell) };
                stack.push(Self { puzzle: puzzle.with(cell, None), to_remove, to_add, free });
            }
        } else if solver.solve(&puzzle) != Solutions::None {
            let grid = Grid::new(&puzzle);
            for Candidate { cell, digit } in grid.all_candidates().iter() {
                let has_room = (grid.open() & after(cell)).len() >= to_add - 1;
                if free.contains(cell) && has_room && origin.get(cell) != Some(digit) {
                    let puzzle = puzzle.with(cell, Some(digit));
                    stack.push(Self { puzzle, to_remove, to_add: to_add - 1, free: after(cell) });
                }
            }
        }
        stack[first..].reverse();
    }

    /// The neighbours of `origin` that some ripe stems give.
    pub(super) fn finish(stems: &[Self], origin: &Puzzle, solver: &mut Solver) -> Vec<(Puzzle, Solution)> {
        let mut found = Vec::new();
        for stems in stems.chunk_by(|one, other| one.to_add == other.to_add) {
            let puzzles: Vec<_> = stems.iter().map(|stem| stem.puzzle.clone()).collect();
            if stems[0].to_add == 0 {
                let mut answers = vec![Solutions::None; puzzles.len()];
                solver.solve_each(&puzzles, &mut answers);
                found.extend(puzzles.into_iter().zip(answers).filter_map(|(it, answer)| Some((it, answer.unique()?))));
                continue;
            }
            solver.each_addition(&puzzles, |stem, added, solution| {
                let is_new = |added: &Candidate| origin.get(added.cell) != Some(added.digit);
                if let Some(added) = added.filter(|added| stems[stem].free.contains(added.cell) && is_new(added)) {
                    found.push((puzzles[stem].with(added.cell, Some(added.digit)), solution));
                }
            });
        }
        found
    }
}

fn after(cell: Cell) -> CellSet {
    CellSet::from_bits(u128::MAX << (cell.index() + 1))
}

/// A climb's move. Takes each clue away in turn, and adds each candidate of any cell, or none. What has one solution is
/// made minimal. The same puzzle may come up more than once.
pub(super) fn minimal_neighbours(puzzle: &Puzzle, random: &mut Random, solver: &mut Solver) -> Vec<(Puzzle, Solution)> {
    let stems: Vec<_> = puzzle.filled().iter().map(|cell| puzzle.with(cell, None)).collect();
    let mut drafts = Vec::new();
    solver.each_addition(&stems, |stem, added, solution| {
        if added.is_none_or(|added| puzzle.get(added.cell) != Some(added.digit)) {
            let givens = added.iter().fold(stems[stem].filled(), |givens, added| givens.with(added.cell));
            drafts.push(Draft::new(solution, givens, Symmetry::None, random));
        }
    });
    minimise(drafts, solver)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;

    #[test]
    fn every_proper_swap_gives_a_minimal_puzzle_within_it() {
        let (puzzle, solver) = (Generator::new(1).puzzle(0), &mut Solver::default());
        let found = minimal_neighbours(&puzzle, &mut Random::new(0, 0), solver);
        let mut swaps = 0;
        for (removed, added, value) in puzzle.filled().iter().flat_map(|removed| {
            let free = Cell::all().filter(|&cell| puzzle.get(cell).is_none()).chain([removed]);
            free.flat_map(move |added| (1..=9).map(move |value| (removed, added, value)))
        }) {
            let mut values = *puzzle.values();
            values[removed] = 0;
            values[added] = value;
            let swap = Puzzle::from_values(values);
            if let Solutions::Unique(solution) = solver.solve(&swap)
                && swap != puzzle
            {
                swaps += 1;
                assert!(found.iter().any(|near| near.1 == solution && near.0.filled().is_subset_of(swap.filled())));
            }
        }
        assert!(swaps > 10 && found.len() == swaps, "{swaps} swaps, {} found", found.len());
        for (near, solution) in found {
            assert_eq!(solver.solve(&near), Solutions::Unique(solution));
            for cell in near.filled() {
                assert_eq!(solver.solve(&solution.puzzle(near.filled().without(cell))), Solutions::Multiple);
            }
        }
    }
}
