use super::difficulty::Difficulty;
use super::rule::Rule;
use crate::board::{Candidate, CandidateSet, CellSet, DigitSet, Grid, House, HouseSet};

/// A deduction that could be the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hint {
    pub(super) rule: Rule,
    pub(super) difficulty: Difficulty,
    pub(super) effect: Effect,
    pub(super) basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Candidate),
    Remove(CandidateSet),
}

/// What a deduction rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    /// Some digits in some cells, of some houses.
    Pattern {
        digits: DigitSet,
        cells: CellSet,
        houses: HouseSet,
    },
    Chain {
        complexity: u32,
    },
}

impl Basis {
    #[inline(always)]
    pub(super) fn in_house(digits: DigitSet, cells: CellSet, house: House) -> Self {
        Self::Pattern { digits, cells, houses: HouseSet::of(house) }
    }

    #[inline(always)]
    pub(super) fn anywhere(digits: DigitSet, cells: CellSet) -> Self {
        Self::Pattern { digits, cells, houses: HouseSet::EMPTY }
    }
}

impl Effect {
    /// The removal of some candidates, unless there are none.
    #[inline(always)]
    pub(super) fn removing(candidates: CandidateSet) -> Option<Self> {
        (!candidates.is_empty()).then_some(Self::Remove(candidates))
    }

    /// The removal of whichever of `digits` stand in `cells`, unless none does.
    #[inline(always)]
    pub(super) fn clearing(grid: &Grid, digits: DigitSet, cells: CellSet) -> Option<Self> {
        let mut removals = CandidateSet::EMPTY;
        for digit in digits {
            removals[digit] = grid.positions(digit) & cells;
        }
        Self::removing(removals)
    }

    /// The conclusion that a candidate is true, or false.
    #[inline(always)]
    pub(super) fn concluding(candidate: Candidate, truth: bool) -> Self {
        if truth { Self::Place(candidate) } else { Self::Remove(CandidateSet::from_iter([candidate])) }
    }

    #[inline(always)]
    pub(super) fn places(&self) -> bool {
        matches!(self, Self::Place(_))
    }

    /// Candidates removed, or digits placed.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Place(_) => 1,
            Self::Remove(candidates) => candidates.len(),
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, grid: &mut Grid) {
        match self {
            Self::Place(candidate) => grid.place(candidate.cell, candidate.digit),
            Self::Remove(candidates) => grid.remove_all(candidates),
        }
    }
}
