//! Many grids side by side, one in each lane of a vector: the layout of the solver and of the depth scale.
//!
//! A grid is 27 words. Word `i` holds the candidates of cells `i`, `i + 27` and `i + 54`, the same place in each band:
//!
//! ```text
//! bit  29  28 ...... 20  19  18 ...... 10   9   8 ....... 0
//!       0  bottom band    0  middle band    0   top band
//! ```
//!
//! The spare bit above each field catches its carry, so one addition tests three cells. A placed digit is a cell with
//! one candidate. Rows and boxes lie across words, so no kernel shuffles lanes, and the same code suits any width.
//!
//! Spreading one grid over the lanes would leave many of them empty and wait on every shuffle. Here the lanes hold
//! different puzzles, branches of one search, or assumptions.

use super::{Digit, Puzzle, Solution};
use crate::base::simd::{Simd, SimdBase, SimdMask};

pub(crate) const WORDS: usize = 27;
pub(crate) const FIELD_BITS: u32 = 10;
/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 16;
/// The candidates of the top band's cell.
pub(crate) const FIELD: u32 = 0x1ff;
/// The lowest bit of each field.
pub(crate) const ONES: u32 = 1 | 1 << FIELD_BITS | 1 << (2 * FIELD_BITS);
/// Every candidate of three cells.
pub(crate) const FULL: u32 = FIELD * ONES;
/// The spare bit above each field.
pub(crate) const GUARDS: u32 = ONES << 9;

/// One word of each of several grids.
pub(crate) type Words<S> = <S as Simd>::u32s;
pub(crate) type LaneGrids<S> = [Words<S>; WORDS];

/// The word of a row of the band, a stack, and a column of that stack.
#[inline(always)]
pub(crate) const fn word_at(row: usize, stack: usize, column: usize) -> usize {
    row * 9 + stack * 3 + column
}

/// Takes one from each field that is not empty, and sets its guard. An empty field becomes full.
#[inline(always)]
pub(crate) fn decrement<S: Simd>(words: Words<S>) -> Words<S> {
    words + FULL
}

/// Fills the fields whose guards are set, and clears all else.
#[inline(always)]
pub(crate) fn guarded_fields<S: Simd>(words: Words<S>) -> Words<S> {
    let guards = words & GUARDS;
    guards - (guards >> 9)
}

/// Gives each band the field of the next, and then of the one after. Bits above the fields are left dirty.
#[inline(always)]
pub(crate) fn other_bands<S: Simd>(words: Words<S>) -> [Words<S>; 2] {
    [words >> FIELD_BITS | words << (2 * FIELD_BITS), words >> (2 * FIELD_BITS) | words << FIELD_BITS]
}

#[inline(always)]
pub(crate) fn union<S: Simd>([first, second, third]: [Words<S>; 3]) -> Words<S> {
    first | second | third
}

/// The digits in two or more of three.
#[inline(always)]
pub(crate) fn repeated<S: Simd>([first, second, third]: [Words<S>; 3]) -> Words<S> {
    first & second | third & (first | second)
}

/// A bit for each lane that is zero.
#[inline(always)]
fn zero_lanes<S: Simd>(words: Words<S>) -> u32 {
    words.simd_eq(0).to_bitmask() as u32
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub(crate) const fn first_lanes(count: usize) -> u32 {
    (1 << count) - 1
}

/// What a sweep of inference found, with a bit for each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct LaneStatus {
    pub(crate) broken: u32,
    /// Solved, unless broken.
    pub(crate) filled: u32,
    pub(crate) unchanged: u32,
}

impl LaneStatus {
    /// From the bits that a sweep has gathered of contradictions, open cells and changed candidates.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(faults: Words<S>, open: Words<S>, changes: Words<S>) -> Self {
        // The mask hides no change. Without it the compiler splits the test into a comparison for each word, and with
        // AVX-512 each of those waits for the one before.
        let unchanged = zero_lanes::<S>(changes & FULL);
        Self { broken: !zero_lanes::<S>(faults), filled: zero_lanes::<S>(open), unchanged }
    }
}

/// One grid's words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Packed(pub(crate) [u32; WORDS]);

impl Packed {
    /// Empty cells keep every candidate but the puzzle's removed ones: the first sweep applies the givens.
    #[inline(always)]
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let values = puzzle.values();
        let mut words = [0; WORDS];
        for (index, word) in words.iter_mut().enumerate() {
            for band in 0..3 {
                let value = u32::from(values[index + WORDS * band]);
                *word |= (if value == 0 { FIELD } else { 1 << (value - 1) }) << (FIELD_BITS * band as u32);
            }
        }
        let mut packed = Self(words);
        if let Some(removed) = puzzle.removed() {
            for digit in Digit::all() {
                for cell in removed[digit] {
                    let band = (cell.index() / WORDS) as u32;
                    packed.0[cell.index() % WORDS] &= !(1 << digit.index() << (FIELD_BITS * band));
                }
            }
        }
        packed
    }

    #[inline(always)]
    pub(crate) fn from_solution(solution: &Solution) -> Self {
        let mut words = [0; WORDS];
        for (index, word) in words.iter_mut().enumerate() {
            for band in 0..3 {
                *word |= 1 << solution.0[index + WORDS * band].index() << (FIELD_BITS * band as u32);
            }
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn from_lane<S: Simd>(grids: &LaneGrids<S>, lane: usize) -> Self {
        let mut words = [0; WORDS];
        for (word, lanes) in words.iter_mut().zip(grids) {
            *word = lanes.as_slice()[lane];
        }
        Self(words)
    }

    /// The digits of a grid that has one candidate in each cell.
    #[inline(always)]
    pub(crate) fn solution(&self) -> Solution {
        let mut digits = [Digit::default(); 81];
        for (band, digits) in digits.as_chunks_mut::<WORDS>().0.iter_mut().enumerate() {
            for (digit, word) in digits.iter_mut().zip(self.0) {
                // A float's exponent is the index of the bit, and unlike `trailing_zeros` it vectorises.
                let bit = (word >> (FIELD_BITS * band as u32) & FIELD) as f32;
                *digit = Digit::from_index((bit.to_bits() >> 23).wrapping_sub(127).min(8) as usize);
            }
        }
        Solution(digits)
    }
}
