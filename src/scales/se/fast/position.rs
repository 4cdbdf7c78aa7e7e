use super::units::{Units, seats};
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid, Puzzle};
use crate::scales::se::hint::Effect;

/// A grid and its units, kept in step.
#[derive(Clone)]
pub(super) struct Position {
    grid: Grid,
    units: Units,
}

impl Position {
    #[inline(always)]
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let grid = Grid::new(puzzle);
        let mut units = Units::of_placed(&grid);
        puzzle.removed().into_iter().flat_map(CandidateSet::iter).for_each(|removed| units.erase(seats(removed)));
        Self { grid, units }
    }

    #[inline(always)]
    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline(always)]
    pub(super) fn units(&self) -> &Units {
        &self.units
    }

    #[inline(always)]
    pub(super) fn place(&mut self, cells: CellSet, digit_of: impl Fn(Cell) -> Digit) {
        for cell in cells {
            self.grid.place(cell, digit_of(cell));
        }
        self.units.place_in_houses(cells, digit_of);
        self.units.copy_cells(&self.grid);
    }

    #[inline(always)]
    fn remove(&mut self, candidate: Candidate) {
        self.units.erase(seats(candidate));
        self.grid.remove(candidate.cell, candidate.digit);
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.place(CellSet::of(candidate.cell), |_| candidate.digit),
            Effect::Remove(candidates) => {
                for digit in Digit::all() {
                    for cell in candidates[digit] {
                        self.remove(Candidate::new(cell, digit));
                    }
                }
            }
        }
    }
}
