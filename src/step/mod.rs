//! What the techniques find: deductions, their proofs, and how both are written and drawn.

mod braid;
pub(crate) mod catalogue;
mod drawing;
pub(crate) mod notation;
pub(crate) mod patterns;
mod proof;
mod sink;
mod technique;

pub(crate) use braid::{Braid, BraidKind, BraidLink, Variable};
#[cfg(feature = "cli")]
pub(crate) use drawing::Link;
pub(crate) use drawing::{Drawing, Role};
pub(crate) use patterns::fish::{Fish, FishKind, FishShape};
pub(crate) use proof::{Pattern, Proof};
pub(crate) use sink::{Goal, Halt, Scan, Sink};
pub(crate) use technique::{Family, TechniqueSet, nearest};
pub use technique::{ParseTechniqueError, Technique};

use std::fmt;

use crate::board::{Candidate, CandidateSet, CellSet, Digit, Grid};

/// What the knowledge that a puzzle has one solution allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Uniqueness {
    /// Nothing: there may be several solutions, or the assumption is switched off.
    Unknown,
    /// The position has one solution, but its givens alone may not. A deadly pattern must be whole among the candidates.
    OfPosition,
    /// The givens alone have one solution. A deadly pattern may have lost candidates, or hold placed digits.
    OfGivens,
}

/// The conclusions of one instance of a technique. They are all candidates of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deduction {
    pub(crate) technique: Technique,
    pub(crate) placements: CandidateSet,
    pub(crate) removals: CandidateSet,
}

impl Deduction {
    #[inline(always)]
    pub(crate) fn place(technique: Technique, candidate: Candidate) -> Self {
        let placements = CandidateSet::of(candidate.digit, CellSet::of(candidate.cell));
        Self { technique, placements, removals: CandidateSet::EMPTY }
    }

    #[inline(always)]
    pub(crate) fn remove(technique: Technique, removals: CandidateSet) -> Self {
        Self { technique, placements: CandidateSet::EMPTY, removals }
    }

    #[inline(always)]
    pub(crate) fn remove_digit(technique: Technique, digit: Digit, cells: CellSet) -> Self {
        Self::remove(technique, CandidateSet::of(digit, cells))
    }

    /// The number of conclusions.
    pub(crate) fn len(&self) -> usize {
        self.placements.len() + self.removals.len()
    }

    #[inline]
    pub(crate) fn apply(&self, grid: &mut Grid) {
        grid.remove_all(&self.removals);
        for digit in Digit::all() {
            self.placements[digit].iter().for_each(|cell| grid.place(cell, digit));
        }
    }
}

/// The conclusions alone, as `r1c2=3 r4c5<>6`.
impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.placements.is_empty() || self.removals.is_empty() { "" } else { " " };
        write!(f, "{}{gap}{}", notation::placements(&self.placements), notation::removals(&self.removals))
    }
}

/// One step of a solving path, with its proof. [`Ladder::path`](crate::Ladder::path) has an example.
#[derive(Clone, Debug)]
pub struct Step {
    pub(crate) deduction: Deduction,
    pub(crate) proof: Proof,
}

impl Step {
    /// The technique that it is an instance of.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// The digits that it places.
    pub fn placements(&self) -> impl Iterator<Item = Candidate> + '_ {
        self.deduction.placements.iter()
    }

    /// The candidates that it removes, apart from those that its placements displace.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> + '_ {
        self.deduction.removals.iter()
    }

    /// Why it holds, on one line. The wording may change between releases.
    pub fn proof(&self) -> String {
        self.proof.to_string()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} => {}", self.technique(), self.proof, self.deduction)
    }
}
