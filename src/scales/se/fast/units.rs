//! A position as 324 masks of nine bits: the digits of each cell, and the places of each digit in each house.
//!
//! ```text
//! index  32 * digit + house   0 .. 288    two vectors for each digit, five lanes unused
//!        288 + cell           288 .. 369
//! ```

use std::ops::{Index, IndexMut};

use fearless_simd::{mask8x32, mask16x16, u16x16};

use crate::base::bit_set::set_operators;
use crate::base::simd::*;
use crate::board::{Candidate, Cell, Digit, House};

pub(super) const UNITS: usize = 384;
const FIRST_CELL: usize = 288;

/// Nine candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Unit(u16);

/// A candidate's bit in one of its units.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seat {
    pub(super) unit: Unit,
    pub(super) bit: u16,
}

/// Each candidate's seats, in link order: cell, box, row, column.
static SEATS: [[Seat; 4]; 729] = {
    let mut seats = [[Seat { unit: Unit(0), bit: 0 }; 4]; 729];
    let mut index = 0;
    while index < 729 {
        let Candidate { cell, digit } = Candidate::from_index(index);
        let (row, column) = (cell.row(), cell.column());
        seats[index] = [
            Seat { unit: Unit::of_cell(cell), bit: 1 << digit.index() },
            Seat {
                unit: Unit::of_house(House::block(row / 3 * 3 + column / 3), digit),
                bit: 1 << (row % 3 * 3 + column % 3),
            },
            Seat { unit: Unit::of_house(House::row(row), digit), bit: 1 << column },
            Seat { unit: Unit::of_house(House::column(column), digit), bit: 1 << row },
        ];
        index += 1;
    }
    seats
};

#[inline(always)]
pub(super) fn seats(candidate: Candidate) -> &'static [Seat; 4] {
    &SEATS[candidate]
}

/// Each unit's candidates, by the index of their bits.
static MEMBERS: [[Candidate; 9]; UNITS] = {
    let mut members = [[Candidate::from_index(0); 9]; UNITS];
    let mut entry = 0;
    while entry < 729 * 4 {
        let Seat { unit, bit } = SEATS[entry / 4][entry % 4];
        members[unit.index()][bit.trailing_zeros() as usize] = Candidate::from_index(entry / 4);
        entry += 1;
    }
    members
};

impl Unit {
    /// Panics unless `index` is below [`UNITS`].
    #[inline(always)]
    const fn new(index: usize) -> Self {
        assert!(index < UNITS);
        Self(index as u16)
    }

    #[inline(always)]
    pub(super) const fn of_cell(cell: Cell) -> Self {
        Self::new(FIRST_CELL + cell.index())
    }

    #[inline(always)]
    pub(super) const fn of_house(house: House, digit: Digit) -> Self {
        Self::new(32 * digit.index() + house.index())
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor keeps it below `UNITS`.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < UNITS) };
        self.0 as usize
    }

    #[inline(always)]
    pub(super) const fn is_cell(self) -> bool {
        self.index() >= FIRST_CELL
    }

    /// Of a unit that is not a cell.
    #[inline(always)]
    pub(super) const fn house_and_digit(self) -> (House, Digit) {
        (House::new(self.index() % 32), Digit::from_index(self.index() / 32))
    }

    /// The candidate of the lowest bit of `mask`.
    #[inline(always)]
    pub(super) fn member(self, mask: u16) -> Candidate {
        MEMBERS[self][mask.trailing_zeros() as usize]
    }
}

crate::board::indexes_arrays!(Unit, UNITS);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct UnitSet([u64; UNITS / 64]);

impl UnitSet {
    pub(super) const BOXES: Self = Self::houses(0x1ff << 18);
    pub(super) const LINES: Self = Self::houses((1 << 18) - 1);
    pub(super) const HOUSES: Self = Self::houses((1 << 27) - 1);
    pub(super) const CELLS: Self = Self([0, 0, 0, 0, !0 << 32, (1 << 49) - 1]);
    pub(super) const ALL: Self = Self([!0; 6]);

    /// Every digit in the houses whose indexes are the bits of `houses`.
    const fn houses(houses: u64) -> Self {
        let twice = houses | houses << 32;
        Self([twice, twice, twice, twice, houses, 0])
    }

    #[inline(always)]
    pub(super) fn of_digits(digits: crate::board::DigitSet) -> Self {
        let mut set = Self::default();
        for digit in 0..9 {
            let houses = u64::from(digits.bits() >> digit & 1) * u64::from(u32::MAX);
            set.0[digit / 2] |= houses << (digit % 2 * 32);
        }
        set
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, unit: Unit) {
        self.0[unit.index() / 64] |= 1 << (unit.index() % 64);
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..UNITS / 64 {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        let [a, b, c, d, e, f] = self.0;
        a | b | c | d | e | f == 0
    }

    #[inline(always)]
    pub(super) fn iter(self) -> UnitIter {
        UnitIter { set: self, next: 1, word: self.0[0] }
    }
}

/// Ascending, word by word.
pub(super) struct UnitIter {
    set: UnitSet,
    next: usize,
    word: u64,
}

impl Iterator for UnitIter {
    type Item = Unit;

    #[inline(always)]
    fn next(&mut self) -> Option<Unit> {
        while self.word == 0 {
            self.word = *self.set.0.get(self.next)?;
            self.next += 1;
        }
        let index = 64 * (self.next - 1) + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(Unit::new(index))
    }
}

set_operators!([] UnitSet);

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Units(pub(super) [u16; UNITS]);

impl Default for Units {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Units {
    pub(super) const EMPTY: Self = Self([0; UNITS]);
    /// Marks a unit whose true member a search has found. With three bits, it passes for neither a single nor a pair.
    pub(super) const DECIDED: u16 = 0xe000;

    /// For each digit, its places in each house.
    #[inline(always)]
    pub(super) fn by_digit(&mut self) -> &mut [[u16; 32]] {
        self.0[..FIRST_CELL].as_chunks_mut().0
    }

    #[inline(always)]
    pub(super) fn erase(&mut self, seats: &[Seat; 4]) {
        seats.iter().for_each(|seat| self.0[seat.unit] &= !seat.bit);
    }

    /// The units that pass a test, which gets 16 of their masks and the number of that vector.
    #[inline(always)]
    fn select<S: Simd>(&self, simd: S, vectors: usize, test: impl Fn(u16x16<S>, usize) -> mask16x16<S>) -> UnitSet {
        // Spelt out so that the words stay in registers: a loop puts them together in memory.
        macro_rules! words {
            ($($word:literal)*) => {[$({
                let mut word = 0;
                for pair in 2 * $word..(vectors / 2).min(2 * $word + 2) {
                    let low = test(self.vector(simd, 2 * pair), 2 * pair).to_vector();
                    let high = test(self.vector(simd, 2 * pair + 1), 2 * pair + 1).to_vector();
                    word |= mask8x32::from_vector(low.saturating_narrow(high)).to_bitmask() << (pair % 2 * 32);
                }
                word
            }),*]};
        }
        UnitSet(words!(0 1 2 3 4 5))
    }

    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S, number: usize) -> u16x16<S> {
        u16x16::from_slice(simd, &self.0[16 * number..][..16])
    }

    /// The units with one member.
    #[inline(always)]
    pub(super) fn singles<S: Simd>(&self, simd: S) -> UnitSet {
        self.select(
            simd,
            UNITS / 16,
            #[inline(always)]
            |masks, _| is_single(masks),
        )
    }

    /// The units with two members.
    pub(super) fn pairs<S: Simd>(&self, simd: S) -> UnitSet {
        vectorize!(simd, {
            self.select(
                simd,
                UNITS / 16,
                #[inline(always)]
                |masks, _| is_single(masks & (masks - 1)),
            )
        })
    }

    /// The units with two members, less the lines that have both in one box. Without claiming, that box is a pair too.
    pub(super) fn distinct_pairs<S: Simd>(&self, simd: S) -> UnitSet {
        vectorize!(simd, {
            let in_one_third = self.select(
                simd,
                FIRST_CELL / 16,
                #[inline(always)]
                |masks, _| (masks & 0o770).simd_eq(0) | (masks & 0o707).simd_eq(0) | (masks & 0o077).simd_eq(0),
            );
            self.pairs(simd) - (in_one_third & UnitSet::LINES)
        })
    }

    /// The units with two members, less those that were the same `before`.
    pub(super) fn pairs_since<S: Simd>(&self, simd: S, before: &Self) -> UnitSet {
        vectorize!(simd, {
            self.select(
                simd,
                UNITS / 16,
                #[inline(always)]
                |masks, number| is_single(masks & (masks - 1)) & !masks.simd_eq(before.vector(simd, number)),
            )
        })
    }

    /// The units with several members and none decided.
    pub(super) fn open<S: Simd>(&self, simd: S) -> UnitSet {
        vectorize!(simd, {
            self.select(
                simd,
                UNITS / 16,
                #[inline(always)]
                |masks, _| (masks & Self::DECIDED).simd_eq(0) & !(masks & (masks - 1)).simd_eq(0),
            )
        })
    }

    /// The house units whose several members lie in one crossing house, less those that were the same `before`.
    pub(super) fn confined_since<S: Simd>(&self, simd: S, before: &Self) -> UnitSet {
        vectorize!(simd, {
            // The boxes are the lanes from 2 up of each digit's second vector.
            let boxes = u16x16::from_fn(simd, |lane| lane as u16).simd_ge(2);
            self.select(
                simd,
                FIRST_CELL / 16,
                #[inline(always)]
                |masks, number| {
                    let within = |third: u16| (masks & !third).simd_eq(0);
                    let mut confined = within(0o007) | within(0o070) | within(0o700);
                    if number % 2 == 1 {
                        confined |= boxes & (within(0o111) | within(0o222) | within(0o444));
                    }
                    confined & !((masks & (masks - 1)).simd_eq(0) | masks.simd_eq(before.vector(simd, number)))
                },
            )
        })
    }
}

#[inline(always)]
fn is_single<S: Simd>(masks: u16x16<S>) -> mask16x16<S> {
    (masks & (masks - 1)).simd_eq(0) & !masks.simd_eq(0)
}

impl Index<Unit> for Units {
    type Output = u16;
    #[inline(always)]
    fn index(&self, unit: Unit) -> &u16 {
        &self.0[unit]
    }
}

impl IndexMut<Unit> for Units {
    #[inline(always)]
    fn index_mut(&mut self, unit: Unit) -> &mut u16 {
        &mut self.0[unit]
    }
}
