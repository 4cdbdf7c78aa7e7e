//! Backtracking on the most constrained cell or house: the reference for the fast solver.

use super::Solutions;
use crate::board::{Candidate, CandidateSet, Cell, Digit, Grid, House, Puzzle, Solution};

pub(super) fn solve(puzzle: &Puzzle) -> Solutions {
    match solutions(puzzle, 2)[..] {
        [] => Solutions::None,
        [solution] => Solutions::Unique(solution),
        _ => Solutions::Multiple,
    }
}

pub(super) fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Solution> {
    let mut found = Vec::new();
    if puzzle.clash().is_none() {
        search(&Grid::new(puzzle), limit, &mut found);
    }
    found
}

fn search(grid: &Grid, limit: usize, found: &mut Vec<Solution>) {
    let Some(choices) = fewest_choices(grid) else {
        let digits = std::array::from_fn(|index| grid.value(Cell::new(index)).expect("the grid is full"));
        return found.push(Solution(digits));
    };
    for Candidate { cell, digit } in choices.iter() {
        if found.len() < limit {
            let mut next = grid.clone();
            next.place(cell, digit);
            search(&next, limit, found);
        }
    }
}

/// The smallest set of candidates of which exactly one must be true.
fn fewest_choices(grid: &Grid) -> Option<CandidateSet> {
    let cell = grid.open().iter().min_by_key(|&cell| grid.candidates(cell).len())?;
    let mut best = CandidateSet::in_cell(cell, grid.candidates(cell));
    let mut fewest = best.len();
    for digit in Digit::all() {
        for house in House::all() {
            let places = grid.positions(digit) & house.cells();
            if fewest > 1 && places.len() < fewest && !grid.placed(digit).intersects(house.cells()) {
                (best, fewest) = (CandidateSet::of(digit, places), places.len());
            }
        }
    }
    Some(best)
}
