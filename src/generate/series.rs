//! The numbered series that `generate` draws from.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::generator::{Generator, random_solution};
use super::minimise::{Draft, minimise, subset_sizes};
use super::pattern::CluePattern;
use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::meter::{Meter, Stop};
use crate::base::random::Random;
use crate::board::{CellSet, Puzzle, Solution};
use crate::solver::Solver;

/// The clues that an unfinished puzzle with one solution can have.
pub(super) const POSSIBLE_CLUES: RangeInclusive<usize> = 17..=80;

/// How many clues a puzzle is to have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClueRange(RangeInclusive<usize>);

/// Reads `N` or `A-B`.
impl FromStr for ClueRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        match [low, high].map(|count| count.trim().parse().ok().filter(|count| POSSIBLE_CLUES.contains(count))) {
            [Some(low), Some(high)] if low <= high => Ok(Self(low..=high)),
            _ => Err(Error::usage("write N or A-B, with the lower first, from 17 to 80")),
        }
    }
}

/// Which puzzles a seed stands for.
#[derive(Clone, Debug)]
pub enum Series {
    /// Those of [`Generator`], which have no symmetric group of clues to spare.
    Minimal(Symmetry),
    /// Clues are taken away only down to a number drawn from the range.
    Clues(ClueRange, Symmetry),
    /// Each comes from a search of its own, from random digits in the pattern.
    Pattern(CluePattern),
}

impl Series {
    /// The numbers of clues that its puzzles can have, ascending.
    pub(super) fn clue_counts(&self) -> Vec<usize> {
        let (range, symmetry) = match self {
            Self::Minimal(symmetry) => (POSSIBLE_CLUES, symmetry),
            Self::Clues(ClueRange(range), symmetry) => (range.clone(), symmetry),
            Self::Pattern(pattern) => return vec![pattern.clues()],
        };
        let sizes = subset_sizes(symmetry.orbits()).last().unwrap_or_default();
        range.filter(|clues| sizes >> clues & 1 == 1).collect()
    }

    /// The fewest clues that are too many to wait for. Going by how the counts fall, under 1 puzzle in 10⁸ has them.
    pub(super) fn too_many_clues(&self) -> usize {
        let Self::Minimal(symmetry) = self else { return usize::MAX };
        match symmetry.orbits().map(CellSet::len).max() {
            Some(1) => 33,
            Some(2) => 42,
            Some(4) => 53,
            _ => 66,
        }
    }

    /// How many places make an item of work: enough to fill the solver's lanes.
    pub(super) fn lot(&self) -> u64 {
        if matches!(self, Self::Pattern(_)) { 1 } else { 64 }
    }

    /// How many places in a row may bring nothing, unless the order says.
    pub(super) fn patience(&self) -> u64 {
        if matches!(self, Self::Pattern(_)) { 5000 } else { 1_000_000 }
    }

    /// The puzzles at some places. A place is empty where its draw missed the clues or the pattern.
    pub(super) fn draw(
        &self,
        seed: u64,
        indexes: Range<u64>,
        solver: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Vec<Option<(Puzzle, Solution)>>, Stop> {
        match self {
            Self::Minimal(symmetry) => {
                Ok(Generator::new(seed).with_symmetry(*symmetry).batch(indexes, solver).into_iter().map(Some).collect())
            }
            Self::Clues(ClueRange(range), symmetry) => {
                let counts = self.clue_counts();
                let drafts = indexes.map(|index| {
                    let random = &mut Random::new(seed, index);
                    let draft = Draft::new(random_solution(random), CellSet::ALL, *symmetry, random);
                    draft.down_to(counts[random.below(counts.len())])
                });
                let drawn = minimise(drafts.collect(), solver).into_iter();
                Ok(drawn.map(|drawn| range.contains(&drawn.0.clues()).then_some(drawn)).collect())
            }
            Self::Pattern(pattern) => {
                indexes.map(|index| pattern.fill(&mut Random::new(seed, index), solver, meter)).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::solver::Solutions;

    #[test]
    fn every_count_in_a_range_that_the_symmetry_allows_is_drawn_and_no_other() {
        let solver = &mut Solver::default();
        for symmetry in Symmetry::ALL {
            let series = Series::Clues("36-41".parse().unwrap(), symmetry);
            let mut counts = BTreeSet::new();
            for (puzzle, solution) in
                series.draw(1, 0..100, solver, &mut Meter::default()).unwrap().into_iter().flatten()
            {
                assert_eq!(solver.solve(&puzzle), Solutions::Unique(solution));
                assert!(puzzle.filled().iter().all(|cell| symmetry.orbit(cell).is_subset_of(puzzle.filled())));
                counts.insert(puzzle.clues());
            }
            assert_eq!(Vec::from_iter(counts), series.clue_counts(), "{symmetry}");
        }
        assert_eq!(Series::Clues("36-41".parse().unwrap(), Symmetry::Rotate90).clue_counts(), [36, 37, 40, 41]);
    }
}
