//! Tests every choice among a few bit masks, sixteen at a time.

use fearless_simd::{mask16x16, u16x16};

use crate::base::simd::{Simd, SimdBase, SimdInt, SimdMask};
use crate::board::bits;

/// For each of the first four masks, the lanes whose choice includes it.
const INCLUDES: [[u16; 16]; 4] = {
    let mut includes = [[0; 16]; 4];
    let mut entry = 0;
    while entry < 64 {
        includes[entry / 16][entry % 16] = if (entry % 16) >> (entry / 16) & 1 == 1 { u16::MAX } else { 0 };
        entry += 1;
    }
    includes
};
/// How many of those each lane's choice includes.
pub(crate) const SIZES: [u16; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// A lane for each choice.
#[inline(always)]
pub(crate) fn unions_of_four<S: Simd>(simd: S, masks: [u16; 4]) -> u16x16<S> {
    let mut unions = u16x16::splat(simd, 0);
    for at in 0..4 {
        unions |= u16x16::load_array(simd, INCLUDES[at]) & masks[at];
    }
    unions
}

/// Up to nine masks. A choice among them is itself a mask, over their places in the list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Masks {
    masks: [u16; 16],
    len: usize,
}

impl Masks {
    /// Adds the mask unless it is zero, without a branch.
    #[inline(always)]
    pub(crate) fn push_nonzero(&mut self, mask: u16) {
        self.masks[self.len % 16] = mask;
        self.len += usize::from(mask != 0);
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Calls `found(choice, union)` for each choice that passes `test(unions, sizes)`, in ascending order.
    #[inline(always)]
    pub(crate) fn choose<S: Simd>(
        &self,
        simd: S,
        test: impl Fn(u16x16<S>, u16x16<S>) -> mask16x16<S>,
        mut found: impl FnMut(u16, u16),
    ) {
        let low = unions_of_four(simd, self.masks.as_chunks().0[0]);
        let (low_unions, sizes) = (low.to_array(), u16x16::from_slice(simd, &SIZES));
        let in_range = u64::MAX >> (64 - (1 << self.len.min(4)));
        let mut high_unions = [0; 32];
        for high in 0..1usize << self.len.saturating_sub(4) {
            if high > 0 {
                high_unions[high] = high_unions[high & (high - 1)] | self.masks[4 + high.trailing_zeros() as usize];
            }
            let passed = test(low | high_unions[high], sizes + high.count_ones() as u16).to_bitmask() & in_range;
            for at in bits(passed) {
                found((16 * high + at) as u16, low_unions[at % 16] | high_unions[high]);
            }
        }
    }

    /// The choices of n masks whose union has n + 1 bits.
    #[inline(always)]
    pub(crate) fn choose_almost_locked<S: Simd>(&self, simd: S, found: impl FnMut(u16, u16)) {
        self.choose(
            simd,
            #[inline(always)]
            |unions, sizes| unions.count_ones().simd_eq(sizes + 1),
            found,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::base::simd::{Isa, dispatch};

    #[test]
    fn almost_locked_choices_match_a_plain_enumeration() {
        let mut random = Random::new(5, 0);
        for len in (0..=9).cycle().take(100) {
            let list: Vec<u16> = (0..len).map(|_| 1 << random.below(9) | 1 << random.below(9)).collect();
            let mut masks = Masks::default();
            list.iter().flat_map(|&mask| [mask, 0]).for_each(|mask| masks.push_nonzero(mask));
            let all = (0..1u16 << len).map(|choice| (choice, bits(choice).fold(0, |union, at| union | list[at])));
            let plain: Vec<_> = all.filter(|(choice, union)| union.count_ones() == choice.count_ones() + 1).collect();
            for isa in Isa::all() {
                let mut found = Vec::new();
                dispatch!(isa, simd => masks.choose_almost_locked(simd, |choice, union| found.push((choice, union))));
                assert_eq!(found, plain);
            }
        }
    }
}
