//! Tells in one pass which houses hold a subset that removes something, and which digits such a fish, of any size.
//!
//! A house is a bipartite graph of digits and places, and a digit one of rows and columns. Given any perfect matching,
//! let each member reach those whose partners it could take. A subset or fish is a set that reaches nothing outside,
//! and it removes something exactly when an outsider reaches into it. The solution supplies the matching. The gate
//! only says where to look: the ordered finders find the pattern.

use fearless_simd::u16x16;

use super::units::{Unit, Units, seats};
use crate::board::{Candidate, Cell, Digit, DigitSet, House, Solution};
use crate::simd::*;

#[derive(Clone, Copy)]
pub(super) struct Suspects {
    /// A bit for each house index.
    pub(super) houses: u32,
    pub(super) digits: DigitSet,
}

pub(super) struct SubsetGate {
    matching: Units,
    matching_by_row: [[u16; 16]; 9],
}

/// For each row, the places of each digit.
#[inline(always)]
fn by_row(units: &Units) -> [[u16; 16]; 9] {
    let mut rows = [[0; 16]; 9];
    for (row, places) in rows.iter_mut().enumerate() {
        Digit::all().for_each(|digit| places[digit.index()] = units[Unit::of_house(House::row(row), digit)]);
    }
    rows
}

impl SubsetGate {
    pub(super) fn new(solution: &Solution) -> Self {
        let mut matching = Units::EMPTY;
        for cell in Cell::all() {
            seats(Candidate::new(cell, solution.get(cell)))[1..].iter().for_each(|seat| matching[seat.unit] = seat.bit);
        }
        Self { matching_by_row: by_row(&matching), matching }
    }

    #[simd]
    pub(super) fn suspects<S: Simd>(&self, simd: S, units: &Units) -> Suspects {
        let mut houses = 0;
        for half in 0..2 {
            let of = |units: &Units| std::array::from_fn(|digit| units.vector(simd, 2 * digit + half));
            houses |= reducible(simd, of(units), of(&self.matching)) << (16 * half);
        }
        let of = |rows: &[[u16; 16]; 9]| std::array::from_fn(|row| u16x16::from_slice(simd, &rows[row]));
        let digits = reducible(simd, of(&by_row(units)), of(&self.matching_by_row));
        Suspects { houses, digits: DigitSet::from_bits(digits as u16) }
    }
}

/// A bit for each of 16 graphs in which some member reaches another and is not reached back.
#[inline(always)]
fn reducible<S: Simd>(simd: S, mut reach: [u16x16<S>; 9], partners: [u16x16<S>; 9]) -> u32 {
    let none = u16x16::splat(simd, 0);
    for via in 0..9 {
        let onward = reach[via];
        for reached in &mut reach {
            *reached |= (*reached & partners[via]).simd_eq(none).select(none, onward);
        }
    }
    let mut strays = none;
    for one in 1..9 {
        for other in 0..one {
            strays |= reach[one].simd_eq(reach[other]).select(none, reach[one] & reach[other]);
        }
    }
    (!strays.simd_eq(none)).to_bitmask() as u32
}
