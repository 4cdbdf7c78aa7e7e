//! Fills a grid at random, then takes away givens in random order while the solution stays unique.
//!
//! The output is pinned. It depends on the random stream and on the solver's yes or no, never on how the solver searches.

use std::ops::Range;

use super::minimise::{Draft, minimise};
use super::symmetry::Symmetry;
use crate::base::random::Random;
use crate::board::{Cell, CellSet, Digit, DigitSet, Isomorph, Puzzle, Solution};
use crate::solver::Solver;

/// An endless, numbered series of puzzles, each with exactly one solution.
///
/// A seed, a symmetry and an index give the same puzzle on every machine and in every release. Without a symmetry the
/// puzzles are minimal: every given is needed. With one, no symmetric group of givens can be spared.
///
/// ```
/// use sudorate::{Generator, Symmetry};
///
/// let generator = Generator::new(7).with_symmetry(Symmetry::Rotate180);
/// let puzzles: Vec<_> = generator.puzzles(0..10).collect();
/// assert_eq!(puzzles[3], generator.puzzle(3));
///
/// let pattern: Vec<bool> = puzzles[0].to_string().chars().map(|cell| cell != '.').collect();
/// assert!(pattern.iter().eq(pattern.iter().rev()));
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    symmetry: Symmetry,
}

impl Generator {
    /// Minimal puzzles from a seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None }
    }

    /// Gives the pattern of givens a symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The puzzle at a place in the series. Places are independent, so threads can share them out.
    pub fn puzzle(&self, index: u64) -> Puzzle {
        self.puzzle_and_solution(index).0
    }

    /// The puzzles at a range of places, made about three times as fast as one by one.
    pub fn puzzles(&self, indexes: Range<u64>) -> impl Iterator<Item = Puzzle> + use<> {
        const BATCH: u64 = 64;
        let (generator, mut solver, end) = (self.clone(), Solver::default(), indexes.end);
        let batch = move |first: u64| generator.batch(first..end.min(first.saturating_add(BATCH)), &mut solver);
        indexes.step_by(BATCH as usize).flat_map(batch).map(|(puzzle, _)| puzzle)
    }

    pub(crate) fn puzzle_and_solution(&self, index: u64) -> (Puzzle, Solution) {
        self.batch([index], &mut Solver::default()).swap_remove(0)
    }

    /// The puzzles at some places. A few dozen at a time are made several times faster than one by one.
    pub(crate) fn batch(&self, indexes: impl IntoIterator<Item = u64>, solver: &mut Solver) -> Vec<(Puzzle, Solution)> {
        let start = |index| {
            let mut random = Random::new(self.seed, index);
            Draft::new(random_solution(&mut random), CellSet::ALL, self.symmetry, &mut random)
        };
        minimise(indexes.into_iter().map(start).collect(), solver)
    }
}

pub(super) fn random_solution(random: &mut Random) -> Solution {
    let mut filled = [Digit::default(); 81];
    let complete = fill(0, &mut filled, &mut [DigitSet::ALL; 27], random);
    debug_assert!(complete, "the empty grid has solutions");
    // Filling in reading order treats the first band unlike the last.
    let isomorph = Isomorph::random(random);
    let mut digits = filled;
    Cell::all().for_each(|cell| digits[isomorph.cell(cell)] = filled[cell]);
    Solution(digits)
}

/// Backtracks over the cells from `index` on, trying digits in random order. `free` holds what each house still lacks.
fn fill(index: usize, digits: &mut [Digit; 81], free: &mut [DigitSet; 27], random: &mut Random) -> bool {
    if index == 81 {
        return true;
    }
    let houses = Cell::new(index).houses();
    let mut untried = free[houses[0]] & free[houses[1]] & free[houses[2]];
    while !untried.is_empty() {
        let digit = untried.iter().nth(random.below(untried.len())).unwrap_or_default();
        untried.remove(digit);
        digits[index] = digit;
        houses.into_iter().for_each(|house| free[house].remove(digit));
        if fill(index + 1, digits, free, random) {
            return true;
        }
        houses.into_iter().for_each(|house| free[house].insert(digit));
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Solutions;

    #[test]
    fn puzzles_are_proper_symmetric_and_have_nothing_to_spare() {
        let mut solver = Solver::default();
        for symmetry in Symmetry::ALL {
            for index in 0..10 {
                let (puzzle, solution) = Generator::new(3).with_symmetry(symmetry).puzzle_and_solution(index);
                assert_eq!(solver.solve(&puzzle), Solutions::Unique(solution));
                let givens = puzzle.givens();
                for orbit in symmetry.orbits().filter(|orbit| orbit.intersects(givens)) {
                    assert!(orbit.is_subset_of(givens), "{symmetry}: {puzzle}");
                    assert_eq!(solver.solve(&solution.puzzle(givens - orbit)), Solutions::Multiple);
                }
            }
        }
    }

    #[test]
    fn a_batch_gives_the_same_puzzles() {
        let generator = Generator::new(4);
        for range in [5..150, 9..9, u64::MAX - 3..u64::MAX] {
            assert!(generator.puzzles(range.clone()).eq(range.map(|index| generator.puzzle(index))));
        }
    }

    #[test]
    fn seeded_output_is_pinned() {
        let mut text = Vec::new();
        for symmetry in Symmetry::ALL {
            let generator = Generator::new(u64::MAX).with_symmetry(symmetry);
            (0..50).for_each(|index| generator.puzzle(index).write_to(&mut text));
        }
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&text), 0xb17a_d94f_46cd_fc98);
        assert_eq!(
            Generator::new(0).puzzle(0).to_string(),
            ".....1..5...64..822.5..39......3.79..1...2.5..8.....3.7......2....1.....8..27...."
        );
    }
}
