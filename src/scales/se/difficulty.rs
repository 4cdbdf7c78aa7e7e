use std::cmp::Ordering;

use super::SeRating;

/// A step's rating as Sudoku Explainer holds it: a sum of doubles. Its rounding errors never show in print, but
/// they break ties, as when 6.6 + 0.1 comes out below 6.5 + 0.2.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Difficulty(f64);

/// The largest complexity for each tenth of a chain's length surcharge, and the surcharge as it is summed.
const SURCHARGES: [(u32, f64); 48] = {
    let mut table = [(6, 0.0); 48];
    let mut tenths = 1;
    while tenths < table.len() {
        let ceiling = if tenths % 2 == 0 { 4 } else { 6 } << (tenths / 2);
        table[tenths] = (ceiling + 2, table[tenths - 1].1 + 0.1);
        tenths += 1;
    }
    table
};

impl Difficulty {
    pub(super) const fn new(value: f64) -> Self {
        Self(value)
    }

    pub(super) fn plus_tenths(self, tenths: usize) -> Self {
        Self(self.0 + tenths as f64 * 0.1)
    }

    /// Above every sum that prints as this one does, and below every higher one.
    pub(super) fn plus_half_tenth(self) -> Self {
        Self(self.0 + 0.05)
    }

    /// The rating of a chain with this base.
    #[inline]
    pub(super) fn for_complexity(self, complexity: u32) -> Self {
        let (_, surcharge) = SURCHARGES.iter().find(|(ceiling, _)| complexity <= *ceiling).unwrap_or(&SURCHARGES[47]);
        Self(self.0 + surcharge)
    }

    /// The largest complexity at which a chain with this base rates below `limit`, or as much with at most `tied`.
    #[inline]
    pub(super) fn longest_within(self, limit: Self, tied: u32) -> u32 {
        let mut longest = 0;
        for &(ceiling, surcharge) in &SURCHARGES {
            match Self(self.0 + surcharge).cmp(&limit) {
                Ordering::Less => longest = ceiling,
                Ordering::Equal => return longest.max(ceiling.min(tied)),
                Ordering::Greater => break,
            }
        }
        longest
    }

    #[inline]
    pub(super) fn rating(self) -> SeRating {
        SeRating::from_tenths(((self.0 + 0.05) * 10.0) as u8)
    }
}

impl Eq for Difficulty {}

impl Ord for Difficulty {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Doubles that are not negative sort as their bits do.
        self.0.to_bits().cmp(&other.0.to_bits())
    }
}

impl PartialOrd for Difficulty {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surcharge_rises_just_past_each_bound() {
        let bounds = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026];
        for (tenths, bound) in (85..).zip(bounds) {
            let rated = |complexity| Difficulty::new(8.5).for_complexity(complexity);
            assert_eq!(rated(bound).rating().tenths(), tenths);
            assert_eq!(rated(bound + 1).rating().tenths(), tenths + 1);
            assert_eq!(Difficulty::new(8.5).longest_within(rated(bound), u32::MAX), bound);
        }
    }

    #[test]
    fn rounding_errors_break_ties_but_do_not_print() {
        let (chain, cycle) = (Difficulty::new(6.6).for_complexity(8), Difficulty::new(6.5).for_complexity(10));
        assert!(chain < cycle);
        assert_eq!(chain.rating(), cycle.rating());
    }
}
