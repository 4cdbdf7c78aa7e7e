//! Times summed over consecutive stretches of a corpus. Their scatter gives a comparison its uncertainty.

const MOST: u64 = 32;

/// Stretches double in length as the corpus goes on, so their bounds depend on its length alone.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Slices {
    /// A stretch has two to this power of puzzles.
    shift: u32,
    /// A stretch with no puzzle has no sums.
    pub(super) sums: Vec<Vec<u64>>,
}

impl Slices {
    pub(super) fn add(&mut self, puzzle: u64, times: impl ExactSizeIterator<Item = u64>) {
        while puzzle >> self.shift >= MOST {
            self.widen();
        }
        let slice = (puzzle >> self.shift) as usize;
        self.sums.resize(self.sums.len().max(slice + 1), Vec::new());
        self.sums[slice].resize(times.len(), 0);
        self.sums[slice].iter_mut().zip(times).for_each(|(sum, time)| *sum += time);
    }

    fn widen(&mut self) {
        let narrow = std::mem::replace(self, Self { shift: self.shift + 1, sums: Vec::new() });
        self.merge(&narrow);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        while self.shift < other.shift {
            self.widen();
        }
        for (slice, sums) in other.sums.iter().enumerate().filter(|(_, sums)| !sums.is_empty()) {
            self.add((slice as u64) << other.shift, sums.iter().copied());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_do_not_depend_on_how_the_work_was_split() {
        let of = |puzzles: std::ops::Range<u64>| {
            let mut slices = Slices::default();
            puzzles.for_each(|puzzle| slices.add(puzzle, [1, puzzle].into_iter()));
            slices
        };
        let mut merged = Slices::default();
        [700..1000, 0..5, 90..700, 5..90].into_iter().for_each(|part| merged.merge(&of(part)));
        assert_eq!(merged, of(0..1000));
        assert_eq!((merged.sums.len(), &merged.sums[0][..]), (32, &[32, 496][..]));
    }
}
