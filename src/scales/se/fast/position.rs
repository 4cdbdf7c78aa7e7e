use super::units::{Units, seats};
use crate::board::{Candidate, Digit, Grid, Puzzle};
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
        let (grid, mut units) = (Grid::new(puzzle), Units::EMPTY);
        for digit in Digit::all() {
            for cell in grid.positions(digit) {
                seats(Candidate::new(cell, digit)).iter().for_each(|seat| units[seat.unit] |= seat.bit);
            }
        }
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
    pub(super) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for other in self.grid.candidates(cell) {
            self.units.erase(seats(Candidate::new(cell, other)));
        }
        for peer in self.grid.positions(digit) & cell.peers() {
            self.remove(Candidate::new(peer, digit));
        }
        self.grid.place(cell, digit);
    }

    #[inline(always)]
    fn remove(&mut self, candidate: Candidate) {
        self.units.erase(seats(candidate));
        self.grid.remove(candidate.cell, candidate.digit);
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Remove(candidates) => {
                for digit in Digit::all() {
                    candidates[digit].iter().for_each(|cell| self.remove(Candidate::new(cell, digit)));
                }
            }
        }
    }
}
