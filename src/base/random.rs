//! Seeded random numbers that are the same on every machine and in every release.
//!
//! Only raw words come from a dependency, since `rand` may change its ranges and shuffles in a minor version.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Stream number `index` of a seed. Work that takes a stream for each item is the same at any thread count.
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        // The first half of the state fixes the seed and then the second fixes the index, so no two streams coincide.
        let mut of_seed = SplitMix64::seed_from_u64(seed);
        let (first, second) = (of_seed.next_u64(), of_seed.next_u64());
        let mut of_both = SplitMix64::seed_from_u64(first.wrapping_add(index));
        let words = [first, second, of_both.next_u64(), of_both.next_u64()];
        let state = std::array::from_fn(|byte| words[byte / 8].to_le_bytes()[byte % 8]);
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which is not zero. The bias is under `bound` in 2⁶⁴.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0);
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn streams_are_pinned() {
        let mut random = Random::new(1, 2);
        let mut items = [0, 1, 2, 3, 4, 5];
        random.shuffle(&mut items);
        assert_eq!(
            format!("{items:?} {} {}", random.below(1000), random.word()),
            "[3, 4, 0, 5, 1, 2] 572 5940662559228119837"
        );
    }

    #[test]
    fn streams_differ_from_the_first_word() {
        let words: HashSet<u64> = (0..2500).map(|n| Random::new(n / 50, n % 50).word()).collect();
        assert_eq!(words.len(), 2500);
    }

    #[test]
    fn first_shuffles_of_neighbouring_streams_are_uniform() {
        let mut counts = HashMap::new();
        for index in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Random::new(0, index).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (870..1130).contains(count)), "{counts:?}");
    }
}
