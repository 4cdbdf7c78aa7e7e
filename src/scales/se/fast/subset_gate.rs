//! Tells in one pass which houses hold a subset that removes something, and which digits such a fish, of any size.
//!
//! A house is a bipartite graph of digits and places, and a digit one of rows and columns. Given any perfect matching,
//! let each member reach those whose partners it could take. A subset or fish is a set that reaches nothing outside,
//! and it removes something exactly when an outsider reaches into it. The solution supplies the matching. The gate
//! only says where to look: the finders find the pattern.

use fearless_simd::u16x16;

use super::units::{Unit, Units};
use crate::base::simd::*;
use crate::board::{Digit, DigitSet, House, HouseSet, Solution};

#[derive(Clone, Copy)]
pub(super) struct Suspects {
    pub(super) houses: HouseSet,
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
        for digit in Digit::all() {
            places[digit.index()] = units[Unit::of_house(House::row(row), digit)];
        }
    }
    rows
}

impl SubsetGate {
    pub(super) fn new<S: Simd>(simd: S, solution: &Solution) -> Self {
        vectorize!(simd, {
            let matching = Units::of_solution(solution);
            Self { matching_by_row: by_row(&matching), matching }
        })
    }

    pub(super) fn suspects<S: Simd>(&self, simd: S, units: &Units) -> Suspects {
        vectorize!(simd, {
            let mut houses = 0;
            for half in 0..2 {
                let of = |units: &Units, digit: usize| units.vector(simd, 2 * digit + half);
                houses |= reducible(simd, |digit| of(units, digit), |digit| of(&self.matching, digit)) << (16 * half);
            }
            let (rows, load) = (by_row(units), |places: &[u16; 16]| u16x16::from_slice(simd, places));
            let digits = reducible(simd, |row| load(&rows[row]), |row| load(&self.matching_by_row[row]));
            Suspects { houses: HouseSet::from_bits(houses), digits: DigitSet::from_bits(digits as u16) }
        })
    }
}

/// A bit for each of 16 graphs in which some member reaches another and is not reached back.
#[inline(always)]
fn reducible<S: Simd>(simd: S, options: impl Fn(usize) -> u16x16<S>, partners: impl Fn(usize) -> u16x16<S>) -> u32 {
    let none = u16x16::splat(simd, 0);
    let mut reach = [none; 9];
    for (member, reached) in reach.iter_mut().enumerate() {
        *reached = options(member);
    }
    for via in 0..9 {
        let (onward, partner) = (reach[via], partners(via));
        for reached in &mut reach {
            *reached |= (*reached & partner).simd_eq(none).select(none, onward);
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
