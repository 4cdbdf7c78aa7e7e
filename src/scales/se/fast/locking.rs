//! Pointing and claiming, found among the units that changed.

use std::hint::select_unpredictable;

use super::position::Position;
use super::units::{Unit, UnitIter, Units};
use crate::base::simd::{Simd, vectorize};
use crate::board::{Candidate, CandidateSet, CellSet, Digit, DigitSet, House, HouseKind};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::patterns::locking::{CLAIMING, DIRECT_CLAIMING};
use crate::scales::se::rule::Rule;

/// A digit whose places in `base` all lie in `cover`, where it has others.
#[derive(Clone, Copy)]
pub(super) struct Lock {
    pub(super) base: House,
    pub(super) cover: House,
    pub(super) digit: Digit,
}

/// The locks of `units`, given that there were none `before`.
#[inline(always)]
pub(super) fn locks<'a, S: Simd>(simd: S, units: &'a Units, before: &Units) -> Locks<'a> {
    Locks { units, confined: units.confined_since(simd, before).iter() }
}

/// A named type, so that all of it is inlined into the kernels that use it.
pub(super) struct Locks<'a> {
    units: &'a Units,
    confined: UnitIter,
}

impl Iterator for Locks<'_> {
    type Item = Lock;

    #[inline(always)]
    fn next(&mut self) -> Option<Lock> {
        loop {
            let unit = self.confined.next()?;
            let ((base, digit), mask) = (unit.house_and_digit(), self.units[unit]);
            let [row, column, block] = unit.member(mask).cell.houses();
            let in_row = mask >> (mask.trailing_zeros() / 3 * 3) < 8;
            let cover = select_unpredictable(base == block, select_unpredictable(in_row, row, column), block);
            if self.units[Unit::of_house(cover, digit)].count_ones() > mask.count_ones() {
                return Some(Lock { base, cover, digit });
            }
        }
    }
}

/// Every pointing at once. Claiming joins in if it is free, or if there is no pointing.
pub(super) fn all<S: Simd>(simd: S, position: &Position, unlocked: &mut Units, free: Difficulty) -> Option<Hint> {
    vectorize!(simd, {
        let (mut pointing, mut claiming) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
        for Lock { base, cover, digit } in locks(simd, position.units(), unlocked) {
            let removals =
                if base.kind() == HouseKind::Block || free >= CLAIMING { &mut pointing } else { &mut claiming };
            removals[digit] |= position.grid().positions(digit) & (cover.cells() - base.cells());
        }
        let (rule, difficulty, removals) = match (pointing.is_empty(), claiming.is_empty()) {
            (false, _) => (Rule::POINTING, SeFamily::Locking.base(), pointing),
            (true, false) => (Rule::CLAIMING, CLAIMING, claiming),
            (true, true) => {
                unlocked.clone_from(position.units());
                return None;
            }
        };
        Some(Hint {
            rule,
            difficulty,
            effect: Effect::Remove(removals),
            basis: Basis::anywhere(DigitSet::ALL, CellSet::ALL),
        })
    })
}

/// A direct pointing, or else a direct claiming.
pub(super) fn direct<S: Simd>(simd: S, position: &Position, unlocked: &Units) -> Option<Hint> {
    vectorize!(simd, {
        let mut claiming = None;
        for Lock { base, cover, digit } in locks(simd, position.units(), unlocked) {
            let positions = position.grid().positions(digit);
            for removed in positions & (cover.cells() - base.cells()) {
                let other = removed.houses()[base.kind() as usize];
                let Some(cell) = (positions & (other.cells() - cover.cells())).only() else { continue };
                let effect = Effect::Place(Candidate::new(cell, digit));
                let basis = Basis::in_house(DigitSet::of(digit), base.cells() & cover.cells(), base);
                if base.kind() == HouseKind::Block {
                    return Some(Hint {
                        rule: Rule::DIRECT_POINTING,
                        difficulty: SeFamily::DirectLocking.base(),
                        effect,
                        basis,
                    });
                }
                claiming = Some(Hint { rule: Rule::DIRECT_CLAIMING, difficulty: DIRECT_CLAIMING, effect, basis });
            }
        }
        claiming
    })
}
