//! A search that learns where it fails, for the sparse grids on which the vector search gets lost.
//!
//! Such a grid hides a small contradiction, such as three digits that need the same two cells, and a fixed order of
//! guesses meets it again under every filling of the rest. Here each constraint counts the failures that it took part
//! in, the search branches where candidates are few and failures many, and restarts lift those constraints to the top.

use super::Solutions;
use crate::base::meter::Meter;
use crate::board::{Candidate, Cell, Digit, DigitSet, Grid, House, Puzzle, Solution};

/// A cell needs a digit, and a house needs each digit.
const CONSTRAINTS: usize = 81 + 27 * 9;
/// Failures before the first restart. Each run may have twice as many as the last, so one of them finishes.
const FIRST_ALLOWANCE: u64 = 32;

pub(super) fn solve(puzzle: &Puzzle, guesses: &mut u64, meter: &mut Meter) -> Solutions {
    if puzzle.clash().is_some() {
        return Solutions::None;
    }
    let grid = Grid::new(puzzle);
    let mut search = WeightedSearch { weights: [1; CONSTRAINTS], allowance: 0, found: Solutions::None, guesses, meter };
    let mut allowance = FIRST_ALLOWANCE;
    loop {
        search.allowance = allowance;
        if search.explore(grid.clone()).is_some() || matches!(search.found, Solutions::Multiple | Solutions::Unknown(_))
        {
            return search.found;
        }
        allowance *= 2;
    }
}

struct WeightedSearch<'a> {
    weights: [u64; CONSTRAINTS],
    allowance: u64,
    found: Solutions,
    guesses: &'a mut u64,
    meter: &'a mut Meter,
}

impl WeightedSearch<'_> {
    /// `None` when the run ends early, for a restart, a second solution or a bound.
    fn explore(&mut self, mut grid: Grid) -> Option<()> {
        while !grid.is_solved() {
            if let Err(stop) = self.meter.tick(1) {
                self.found = Solutions::Unknown(stop);
                return None;
            }
            let (constraint, options, first) = self.tightest(&grid);
            let Some(Candidate { cell, digit }) = first else {
                self.weights[constraint] += 1;
                self.allowance = self.allowance.checked_sub(1)?;
                return Some(());
            };
            if options == 1 {
                grid.place(cell, digit);
                continue;
            }
            *self.guesses += 1;
            let mut branch = grid.clone();
            branch.place(cell, digit);
            self.explore(branch)?;
            grid.remove(cell, digit);
        }
        let solution = Solution(std::array::from_fn(|index| grid.value(Cell::new(index)).unwrap_or_default()));
        // A restart may find the same solution again.
        if self.found == Solutions::None || self.found == Solutions::Unique(solution) {
            self.found = Solutions::Unique(solution);
            return Some(());
        }
        self.found = Solutions::Multiple;
        None
    }

    /// The unmet constraint to work on, its number of options, and the first of them.
    fn tightest(&self, grid: &Grid) -> (usize, u64, Option<Candidate>) {
        let in_cells = grid.open().iter().map(|cell| {
            let digits: DigitSet = grid.candidates(cell);
            (cell.index(), digits.len() as u64, digits.iter().next().map(|digit| Candidate::new(cell, digit)))
        });
        let in_houses = Digit::all().flat_map(|digit| {
            House::all().filter(move |house| !grid.placed(digit).intersects(house.cells())).map(move |house| {
                let cells = grid.positions(digit) & house.cells();
                let constraint = 81 + house.index() * 9 + digit.index();
                (constraint, cells.len() as u64, cells.first().map(|cell| Candidate::new(cell, digit)))
            })
        });
        let mut best = (0, u64::from(u32::MAX), None);
        for (constraint, options, first) in in_cells.chain(in_houses) {
            if options <= 1 {
                return (constraint, options, first);
            }
            if best.2.is_none() || options * self.weights[best.0] < best.1 * self.weights[constraint] {
                best = (constraint, options, first);
            }
        }
        best
    }
}
