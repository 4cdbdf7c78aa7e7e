//! Serves singles in the order in which they arose, as HoDoKu does.
//!
//! The order decides how many singles are hidden when they are taken, and so moves the score of almost every puzzle.
//! A placement strikes its digit from its peers in reading order, and then the other digits from its cell. A single
//! arises with the strike that leaves it alone.
//!
//! No list is kept, as its branches could not be predicted. Each cell, and each digit in each house, has a lane with the
//! time at which it became a single, and the oldest is the least of them.

mod hidden;
mod naked;
#[cfg(test)]
mod tests;

use self::hidden::HiddenSingles;
use self::naked::NakedSingles;
use crate::base::simd::*;
use crate::board::{Candidate, Digit, Grid};
use crate::step::patterns::basics::Single;
use crate::step::{Deduction, Technique};
use crate::techniques::singles::house_where_alone;

/// The time of a lane that is no single.
const NEVER: u16 = u16::MAX;

/// The times of some lanes, now that they have these options left.
#[inline(always)]
fn times<S: Simd, V: SimdInt<S, Element = u16>>(options: V, since: V, now: V) -> V {
    let less_one = options - 1;
    let is_single = (options ^ less_one).cast_signed().simd_gt(less_one.cast_signed());
    is_single.select(since.min(now), since | NEVER)
}

#[derive(Debug)]
pub(super) struct SinglesQueue {
    naked: NakedSingles,
    hidden: HiddenSingles,
}

impl SinglesQueue {
    /// Acts as if the digits had been entered in reading order, and any other candidates removed after that.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, grid: &Grid) -> Self {
        let mut queue = Self { naked: NakedSingles::BLANK, hidden: HiddenSingles::BLANK };
        let mut entered = [Digit::default(); 81];
        for digit in Digit::all() {
            for cell in grid.placed(digit) {
                entered[cell] = digit;
            }
        }
        for cell in !grid.open() {
            queue.place(simd, Candidate::new(cell, entered[cell]));
        }
        for cell in grid.open() {
            for digit in queue.naked.candidates(cell) - grid.candidates(cell) {
                queue.strike(simd, Candidate::new(cell, digit));
            }
        }
        queue
    }

    /// Applies a deduction to the grid.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &mut self,
        simd: S,
        grid: &mut Grid,
        Deduction { placements, removals, .. }: &Deduction,
    ) {
        for cell in removals.cells() {
            for digit in removals.digits_at(cell) {
                grid.remove(cell, digit);
                self.strike(simd, Candidate::new(cell, digit));
            }
        }
        for cell in placements.cells() {
            for digit in placements.digits_at(cell) {
                grid.place(cell, digit);
                self.place(simd, Candidate::new(cell, digit));
            }
        }
    }

    /// The grid must be told too.
    #[inline(always)]
    pub(super) fn place<S: Simd>(&mut self, simd: S, placed: Candidate) {
        let others = self.naked.candidates(placed.cell).without(placed.digit);
        self.naked.place(simd, placed);
        self.hidden.place(simd, placed);
        for other in others {
            self.hidden.strike(simd, Candidate::new(placed.cell, other));
        }
    }

    #[inline(always)]
    fn strike<S: Simd>(&mut self, simd: S, struck: Candidate) {
        self.naked.strike(struck);
        self.hidden.strike(simd, struck);
    }

    /// The oldest single of one of the three kinds.
    #[inline(always)]
    pub(super) fn oldest<S: Simd>(&self, simd: S, technique: Technique, grid: &Grid) -> Option<Single> {
        match technique {
            Technique::FullHouse => {
                let (last, is_full_house) = self.naked.easiest(simd)?;
                is_full_house.then(|| Single::LastCell(last, house_where_alone(grid.open(), last.cell)))
            }
            Technique::NakedSingle => self.naked.oldest(simd).map(Single::Naked),
            _ => self.hidden.oldest(simd).map(|(single, house)| Single::Hidden(single, house)),
        }
    }

    /// What [`Self::oldest`] gives first when asked for a full house, a naked single and a hidden single in turn, with
    /// the number of that turn.
    #[inline(always)]
    pub(super) fn easiest<S: Simd>(&self, simd: S) -> Option<(usize, Candidate)> {
        match self.naked.easiest(simd) {
            Some((single, is_full_house)) => Some((usize::from(!is_full_house), single)),
            None => Some((2, self.hidden.oldest(simd)?.0)),
        }
    }
}
