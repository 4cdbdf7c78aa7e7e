//! The digits that have one place left in a house, with a lane for each digit and house.

use fearless_simd::u16x32;

use super::{NEVER, times};
use crate::base::simd::*;
use crate::board::{Candidate, Digit, House, bits};
use crate::techniques::{AT_CELL, ByHouse, IN_SIGHT};

/// A time is the clock above the digit's index.
const DIGIT_BITS: u32 = 4;

#[derive(Debug)]
#[repr(align(32))]
pub(super) struct HiddenSingles {
    /// By digit.
    places: [ByHouse; 9],
    since: [ByHouse; 9],
    /// The places that a single lost as it arose.
    lost: [ByHouse; 9],
    /// Each move strikes a candidate, so it stays within ten bits.
    clock: u16,
}

impl HiddenSingles {
    pub(super) const BLANK: Self =
        Self { places: [[0o777; 32]; 9], since: [[NEVER; 32]; 9], lost: [[0; 32]; 9], clock: 0 };

    /// Strikes the digit from the cell and its peers.
    #[inline(always)]
    pub(super) fn place<S: Simd>(&mut self, simd: S, Candidate { cell, digit }: Candidate) {
        self.clear(simd, digit, &IN_SIGHT[cell]);
    }

    #[inline(always)]
    pub(super) fn strike<S: Simd>(&mut self, simd: S, Candidate { cell, digit }: Candidate) {
        self.clear(simd, digit, &AT_CELL[cell]);
    }

    #[inline(always)]
    fn clear<S: Simd>(&mut self, simd: S, digit: Digit, members: &ByHouse) {
        self.clock += 1;
        let now = u16x32::splat(simd, self.clock << DIGIT_BITS | digit.index() as u16);
        let places = u16x32::load_array_ref(simd, &self.places[digit]);
        let since = u16x32::load_array_ref(simd, &self.since[digit]);
        let lost = places & u16x32::load_array_ref(simd, members);
        let lost_before = u16x32::load_array_ref(simd, &self.lost[digit]);
        self.lost[digit] = since.simd_eq(NEVER).select(lost, lost_before).to_array();
        self.since[digit] = times(places ^ lost, since, now).to_array();
        self.places[digit] = (places ^ lost).to_array();
    }

    #[inline(always)]
    pub(super) fn oldest<S: Simd>(&self, simd: S) -> Option<(Candidate, House)> {
        let mut least = u16x32::splat(simd, NEVER);
        for since in &self.since {
            least = least.min(u16x32::load_array_ref(simd, since));
        }
        let time = Some(least.reduce_min()).filter(|&time| time != NEVER)?;
        let digit = Digit::from_index(usize::from(time % (1 << DIGIT_BITS)));
        let tied = u16x32::load_array_ref(simd, &self.since[digit]).simd_eq(time).to_bitmask();
        // Each arose when the last of its lost places was struck.
        let member = |masks: &[ByHouse; 9], house: usize| {
            House::new(house).members()[(masks[digit][house] | 1).ilog2() as usize]
        };
        let mut first = usize::MAX;
        for house in bits(tied) {
            first = first.min(32 * member(&self.lost, house).index() + house);
        }
        Some((Candidate::new(member(&self.places, first % 32), digit), House::new(first % 32)))
    }
}
