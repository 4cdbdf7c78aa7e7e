//! The cells that have one candidate left, with a lane for each cell.

use fearless_simd::u16x16;

use super::{NEVER, times};
use crate::base::simd::*;
use crate::board::{Candidate, Cell, Digit, DigitSet};

type Lanes = [u16; 16];
const VECTORS: usize = 6;

/// A time is the clock above the cell's index, since one placement strikes its peers in reading order.
const CELL_BITS: u32 = 7;
/// Above any time.
const NOT_LAST: u16 = 0x8000;

/// Two bits among a filled cell's candidates, so that it is never a single.
const FILLED: u16 = 0x6000;
/// For a cell's row, column and box, four bits count from 15 down as the others are filled. These stay set until all are.
const CROWDED: u16 = 0x888;

/// For two cells, a one in the counter of each house that they share. For a cell and itself, [`FILLED`].
static SHARED_HOUSES: [[Lanes; VECTORS]; 81] = {
    let mut table = [[[0; 16]; VECTORS]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (one, other) = (pair / 81, pair % 81);
        let in_box = one / 27 == other / 27 && one % 9 / 3 == other % 9 / 3;
        let shared = (one / 9 == other / 9) as u16 | ((one % 9 == other % 9) as u16) << 4 | (in_box as u16) << 8;
        table[one][other / 16][other % 16] = if one == other { FILLED } else { shared };
        pair += 1;
    }
    table
};

#[derive(Debug)]
#[repr(align(32))]
pub(super) struct NakedSingles {
    candidates: [Lanes; VECTORS],
    crowds: [Lanes; VECTORS],
    since: [Lanes; VECTORS],
    /// It moves when a cell is filled, or a removal makes it a single. So it stays within eight bits.
    clock: u16,
}

impl NakedSingles {
    pub(super) const BLANK: Self = Self {
        candidates: [[DigitSet::ALL.bits(); 16]; VECTORS],
        crowds: [[0xfff; 16]; VECTORS],
        since: [[NEVER; 16]; VECTORS],
        clock: 0,
    };

    /// Of an open cell.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.candidates.as_flattened()[cell.index()])
    }

    #[inline(always)]
    pub(super) fn place<S: Simd>(&mut self, simd: S, Candidate { cell, digit }: Candidate) {
        self.clock += 1;
        let first_cells = u16x16::from_fn(simd, |lane| lane as u16) + (self.clock << CELL_BITS);
        for (at, shared) in SHARED_HOUSES[cell].iter().enumerate() {
            let shared = u16x16::load_array_ref(simd, shared);
            let struck = (!shared.simd_eq(0)).to_vector().cast_unsigned() & DigitSet::of(digit).bits();
            let candidates = u16x16::load_array_ref(simd, &self.candidates[at]) & !struck | shared & FILLED;
            let since = u16x16::load_array_ref(simd, &self.since[at]);
            self.since[at] = times(candidates, since, first_cells + 16 * at as u16).to_array();
            self.crowds[at] = (u16x16::load_array_ref(simd, &self.crowds[at]) - shared).to_array();
            self.candidates[at] = candidates.to_array();
        }
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, Candidate { cell, digit }: Candidate) {
        let left = self.candidates(cell).without(digit);
        self.clock += u16::from(left.len() == 1);
        self.candidates.as_flattened_mut()[cell.index()] = left.bits();
        self.since.as_flattened_mut()[cell.index()] =
            if left.len() == 1 { self.clock << CELL_BITS | cell.index() as u16 } else { NEVER };
    }

    #[inline(always)]
    pub(super) fn oldest<S: Simd>(&self, simd: S) -> Option<Candidate> {
        let mut least = u16x16::splat(simd, NEVER);
        for since in &self.since {
            least = least.min(u16x16::load_array_ref(simd, since));
        }
        self.arisen_at(least.reduce_min())
    }

    /// The oldest that is the last open cell of a house, or else the oldest; and which of the two it is.
    #[inline(always)]
    pub(super) fn easiest<S: Simd>(&self, simd: S) -> Option<(Candidate, bool)> {
        let mut least = u16x16::splat(simd, NEVER);
        for at in 0..VECTORS {
            let is_crowded = (u16x16::load_array_ref(simd, &self.crowds[at]) & CROWDED).simd_eq(CROWDED);
            let rank = is_crowded.to_vector().cast_unsigned() & NOT_LAST;
            least = least.min(rank | u16x16::load_array_ref(simd, &self.since[at]));
        }
        let least = least.reduce_min();
        Some((self.arisen_at(least)?, least < NOT_LAST))
    }

    #[inline(always)]
    fn arisen_at(&self, time: u16) -> Option<Candidate> {
        let cell = Cell::from_index(usize::from(time % (1 << CELL_BITS)))?;
        Some(Candidate::new(cell, Digit::from_index(self.candidates(cell).bits().trailing_zeros() as usize)))
    }
}
