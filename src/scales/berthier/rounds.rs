//! Rounds of singles in 256 trials at once, all from one position.
//!
//! The state is bit-sliced: each open variable has a vector with one bit for each trial, set once that trial has placed
//! one of its candidates. A candidate is alive in the trials that have taken none of its four variables. So a round is
//! two passes of ANDs and ORs over the position's candidates, whatever the trials do:
//!
//! 1. [`Rounds::count`] finds in which trials each variable has no candidate alive, and in which it has several.
//! 2. [`Rounds::place_singles`] places every candidate that was alone in a variable.
//!
//! Only undecided candidates are numbered, in reading order: about 200, and fewer as the position shrinks. A grid in
//! each lane, as in the solver, would pay for all 729 and hold only eight trials in a vector.

use std::ops::{BitAnd, BitOrAssign, Sub};

use fearless_simd::u64x4;

use super::variables::{Variables, is_open};
use crate::base::simd::{Simd, SimdBase, vectorize};
use crate::board::{Candidate, Cell, DigitSet};

pub(super) const TRIALS: usize = 256;

/// A bit for each trial.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct BitSlice(pub(super) [u64; TRIALS / 64]);

impl BitSlice {
    pub(super) const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::from_slice(simd, &self.0)
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, bits: u64x4<S>) {
        bits.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub(super) fn contains(self, trial: usize) -> bool {
        self.0[trial / 64] >> (trial % 64) & 1 == 1
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = join(*own, other));
        self
    }
}

impl BitAnd for BitSlice {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |own, other| own & other)
    }
}

impl Sub for BitSlice {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}

impl BitOrAssign for BitSlice {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.zip(other, |own, other| own | other);
    }
}

/// Some trials that lie in one word of a [`BitSlice`].
#[derive(Clone, Copy)]
pub(super) struct TrialMask {
    pub(super) word: usize,
    pub(super) bits: u64,
}

impl BitOrAssign<TrialMask> for BitSlice {
    #[inline(always)]
    fn bitor_assign(&mut self, TrialMask { word, bits }: TrialMask) {
        self.0[word % self.0.len()] |= bits;
    }
}

/// An open cell.
#[derive(Clone, Copy, Default)]
struct CellSlices {
    taken: BitSlice,
    several: BitSlice,
}

/// A digit that is open in a house.
#[derive(Clone, Copy, Default)]
struct HouseSlices {
    taken: BitSlice,
    several: BitSlice,
    /// Empty between passes.
    some: BitSlice,
}

/// The numbers of a candidate's variables, among the open ones of their kind.
#[derive(Clone, Copy, Default)]
struct Seats {
    cell: u8,
    houses: [u8; 3],
}

impl Seats {
    #[inline(always)]
    fn houses(&self) -> [usize; 3] {
        [self.houses[0].into(), self.houses[1].into(), self.houses[2].into()]
    }
}

pub(super) struct Rounds {
    /// By number.
    pub(super) candidates: Vec<Candidate>,
    seats: Vec<Seats>,
    banned: Vec<BitSlice>,
    /// Where each candidate was placed by the first round.
    pub(super) offered: Vec<BitSlice>,
    /// How many candidates each open cell has.
    sizes: Vec<u8>,
    cells: Vec<CellSlices>,
    /// Any byte indexes it.
    houses: Box<[HouseSlices; 256]>,
    open_houses: usize,
}

impl Default for Rounds {
    fn default() -> Self {
        let (candidates, seats, banned, offered, sizes, cells) = Default::default();
        let houses = Box::new([HouseSlices::default(); _]);
        Self { candidates, seats, banned, offered, sizes, cells, houses, open_houses: 0 }
    }
}

impl Rounds {
    /// Numbers the candidates and variables of a position that is not refuted.
    pub(super) fn load(&mut self, position: &Variables) {
        let (mut numbers, mut open_houses) = ([0; 256], 0);
        for (number, &mask) in numbers.iter_mut().zip(&position.masks[81..]) {
            *number = open_houses;
            open_houses += u8::from(is_open(mask));
        }
        self.open_houses = open_houses.into();
        let len =
            position.cells().iter().map(|&digits| if is_open(digits) { digits.count_ones() } else { 0 }).sum::<u32>();
        self.candidates.resize(len as usize, Candidate::default());
        self.seats.resize(len as usize, Seats::default());
        self.sizes.clear();
        let mut slots = self.candidates.iter_mut().zip(&mut self.seats);
        for cell in Cell::all().filter(|&cell| is_open(position.cells()[cell])) {
            let digits = DigitSet::from_bits(position.cells()[cell]);
            let [row, column, block] = cell.houses().map(|house| &numbers[9 * house.index()..][..9]);
            for (digit, (candidate, seats)) in digits.iter().zip(&mut slots) {
                *candidate = Candidate::new(cell, digit);
                let houses = [row[digit.index()], column[digit.index()], block[digit.index()]];
                *seats = Seats { cell: self.sizes.len() as u8, houses };
            }
            self.sizes.push(digits.len() as u8);
        }
        self.cells.resize(self.sizes.len(), CellSlices::default());
        self.banned.resize(self.seats.len(), BitSlice::EMPTY);
        self.offered.resize(self.seats.len(), BitSlice::EMPTY);
    }

    /// Sets every trial back to the position.
    #[inline(always)]
    pub(super) fn reset(&mut self) {
        self.cells.iter_mut().for_each(|cell| cell.taken = BitSlice::EMPTY);
        self.houses[..self.open_houses].iter_mut().for_each(|house| house.taken = BitSlice::EMPTY);
        self.banned.fill(BitSlice::EMPTY);
    }

    #[inline(always)]
    pub(super) fn place(&mut self, number: u16, trials: TrialMask) {
        let Seats { cell, houses } = self.seats[usize::from(number)];
        self.cells[usize::from(cell)].taken |= trials;
        houses.into_iter().for_each(|house| self.houses[usize::from(house)].taken |= trials);
    }

    /// Keeps the rounds from placing a candidate. It stays alive.
    #[inline(always)]
    pub(super) fn ban(&mut self, number: u16, trials: TrialMask) {
        self.banned[usize::from(number)] |= trials;
    }

    /// Counts the candidates alive, and gives the trials in which no variable is empty.
    pub(super) fn count<S: Simd>(&mut self, simd: S) -> BitSlice {
        vectorize!(simd, {
            let (houses, none) = (&mut *self.houses, BitSlice::EMPTY.load(simd));
            houses[..self.open_houses].iter_mut().for_each(|house| house.several.store(none));
            let (mut sound, mut seats) = (!none, &self.seats[..]);
            for (cell, &size) in self.cells.iter_mut().zip(&self.sizes) {
                let (taken, mut some, mut several) = (cell.taken.load(simd), none, none);
                for seats in seats.split_off(..usize::from(size)).unwrap_or_default() {
                    let [row, column, block] = seats.houses();
                    let in_lines = houses[row].taken.load(simd) | houses[column].taken.load(simd);
                    let alive = !(taken | in_lines | houses[block].taken.load(simd));
                    several |= some & alive;
                    some |= alive;
                    for house in [row, column, block] {
                        let house = &mut houses[house];
                        let some = house.some.load(simd);
                        house.several.store(house.several.load(simd) | some & alive);
                        house.some.store(some | alive);
                    }
                }
                cell.several.store(several);
                sound &= some | taken;
            }
            for house in &mut houses[..self.open_houses] {
                sound &= house.some.load(simd) | house.taken.load(simd);
                house.some.store(none);
            }
            let mut trials = BitSlice::EMPTY;
            trials.store(sound);
            trials
        })
    }

    /// Places the singles of the last count, and gives the trials that had any. Of two that are linked only the first
    /// is placed, which leaves the other's variable empty.
    pub(super) fn place_singles<S: Simd>(&mut self, simd: S, is_first_round: bool) -> BitSlice {
        vectorize!(simd, {
            let (houses, mut moved) = (&mut *self.houses, BitSlice::EMPTY.load(simd));
            let mut candidates = self.seats.iter().zip(&self.banned).zip(&mut self.offered);
            for (cell, &size) in self.cells.iter_mut().zip(&self.sizes) {
                let (mut taken, several) = (cell.taken.load(simd), cell.several.load(simd));
                for ((seats, banned), offered) in candidates.by_ref().take(size.into()) {
                    let [row, column, block] = seats.houses();
                    let in_lines = houses[row].several.load(simd) & houses[column].several.load(simd);
                    let accompanied = several & in_lines & houses[block].several.load(simd);
                    let (in_row, in_column) = (houses[row].taken.load(simd), houses[column].taken.load(simd));
                    let in_block = houses[block].taken.load(simd);
                    let single = !(accompanied | banned.load(simd) | in_row | in_column | in_block | taken);
                    houses[row].taken.store(in_row | single);
                    houses[column].taken.store(in_column | single);
                    houses[block].taken.store(in_block | single);
                    taken |= single;
                    if is_first_round {
                        offered.store(single);
                    }
                }
                moved |= taken ^ cell.taken.load(simd);
                cell.taken.store(taken);
            }
            let mut trials = BitSlice::EMPTY;
            trials.store(moved);
            trials
        })
    }
}
