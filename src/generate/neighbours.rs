//! The minimal puzzles that lie one move from a puzzle.

use super::minimise::{Draft, minimise};
use super::symmetry::Symmetry;
use crate::base::random::Random;
use crate::board::{Grid, Puzzle, Solution};
use crate::solver::{Solutions, Solver};

/// Takes each clue away in turn, and adds each candidate of any cell, or none. What has one solution is made minimal.
/// The same puzzle may come up more than once.
pub(super) fn neighbours(puzzle: &Puzzle, random: &mut Random, solver: &mut Solver) -> Vec<(Puzzle, Solution)> {
    let (mut drafts, mut trials, mut answers) = (Vec::new(), Vec::new(), Vec::new());
    for removed in puzzle.filled() {
        let mut values = *puzzle.values();
        values[removed] = 0;
        trials.clear();
        trials.push(Puzzle::from_values(values));
        for added in Grid::new(&trials[0]).all_candidates().iter() {
            let mut values = values;
            values[added.cell] = added.digit.value();
            if values != *puzzle.values() {
                trials.push(Puzzle::from_values(values));
            }
        }
        answers.resize(trials.len(), Solutions::None);
        solver.solve_each(&trials, &mut answers);
        for (trial, answer) in trials.iter().zip(&answers) {
            if let Solutions::Unique(solution) = answer {
                drafts.push(Draft::new(*solution, trial.filled(), Symmetry::None, random));
            }
        }
    }
    minimise(drafts, solver)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::generate::Generator;

    #[test]
    fn every_proper_swap_gives_a_minimal_puzzle_within_it() {
        let (puzzle, solver) = (Generator::new(1).puzzle(0), &mut Solver::default());
        let found = neighbours(&puzzle, &mut Random::new(0, 0), solver);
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
