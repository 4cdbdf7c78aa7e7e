//! Where finders hand in what they find.

use super::{Deduction, Proof, Step};
use crate::base::meter::Stop;
use crate::board::CandidateSet;

/// Why a finder ends before it has seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The sink has what it wants.
    Satisfied,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// How a finder ends, so that `?` passes on both a full sink and a spent meter.
pub(crate) type Scan = Result<(), Halt>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// One step for a ladder. A finder that ranks its instances reports the best first.
    #[default]
    One,
    /// Instances that between them hold every conclusion of the technique.
    All,
    /// Many conclusions at little cost, and none only if there is none. They need not be parted into instances, so no
    /// proof may be wanted. For a chain id, they are those of every chain on its kinds of link.
    Bulk,
}

/// Keeps each instance that brings a new conclusion, and builds its proof only if proofs are wanted.
#[derive(Debug, Default)]
pub(crate) struct Sink {
    goal: Goal,
    wants_proofs: bool,
    placements: CandidateSet,
    removals: CandidateSet,
    deductions: Vec<Deduction>,
    proofs: Vec<Proof>,
}

impl Sink {
    #[cfg(test)]
    pub(crate) fn new(goal: Goal, wants_proofs: bool) -> Self {
        Self { goal, wants_proofs, ..Self::default() }
    }

    /// Forgets all finds, and keeps the memory.
    #[inline]
    pub(crate) fn reset(&mut self, goal: Goal, wants_proofs: bool) {
        (self.goal, self.wants_proofs) = (goal, wants_proofs);
        (self.placements, self.removals) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
        self.deductions.clear();
        self.proofs.clear();
    }

    #[inline(always)]
    pub(crate) fn goal(&self) -> Goal {
        self.goal
    }

    /// The removals so far. A finder may skip what can give only these.
    #[inline(always)]
    pub(crate) fn removals(&self) -> &CandidateSet {
        &self.removals
    }

    /// The placements so far.
    #[inline(always)]
    pub(crate) fn placements(&self) -> &CandidateSet {
        &self.placements
    }

    /// Takes an instance. One with no conclusion, or no new one, is ignored.
    #[inline]
    pub(crate) fn report<P: Into<Proof>>(&mut self, deduction: Deduction, proof: impl FnOnce() -> P) -> Scan {
        let is_new = self.admit(&deduction);
        if is_new && self.wants_proofs {
            self.proofs.push(proof().into());
        }
        if is_new && self.goal == Goal::One { Err(Halt::Satisfied) } else { Ok(()) }
    }

    /// Takes removals under [`Goal::Bulk`].
    pub(crate) fn report_bulk(&mut self, deduction: Deduction) {
        debug_assert!(self.goal == Goal::Bulk && !self.wants_proofs);
        self.admit(&deduction);
    }

    fn admit(&mut self, deduction: &Deduction) -> bool {
        let is_new = !((deduction.removals - self.removals) | (deduction.placements - self.placements)).is_empty();
        if is_new {
            self.removals |= deduction.removals;
            self.placements |= deduction.placements;
            self.deductions.push(*deduction);
        }
        is_new
    }

    #[inline(always)]
    pub(crate) fn deductions(&self) -> &[Deduction] {
        &self.deductions
    }

    /// Takes the finds with their proofs. There are none unless proofs were wanted.
    pub(crate) fn steps(&mut self) -> impl Iterator<Item = Step> + '_ {
        self.deductions.drain(..).zip(self.proofs.drain(..)).map(|(deduction, proof)| Step { deduction, proof })
    }
}
