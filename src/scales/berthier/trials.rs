//! Trial and error over braids: removes every candidate whose assumption the rules below refute.
//!
//! The rules are confluent, so a trial may go on from where it last stalled, however the position or the length has
//! changed since. And whatever a surviving trial has placed survives with it: assuming that could lead to no more.

use std::cmp::Reverse;

use super::variables::{Exempt, Standing, Variables, is_open, members};
use crate::board::Candidate;

/// Where a trial stalled.
struct Survivor {
    end: Variables,
    length: usize,
}

/// The trials of a position and of those that descend from it.
pub(super) struct Survivors {
    ends: Vec<Survivor>,
    /// For each candidate, the index of its own trial.
    own: [Option<u16>; 729],
    /// For each candidate, the latest trial that placed it.
    witness: [Option<u16>; 729],
}

impl Default for Survivors {
    fn default() -> Self {
        Self { ends: Vec::new(), own: [None; _], witness: [None; _] }
    }
}

/// The candidates to try. Those of small cells come last, since other trials often place and so clear them.
pub(super) fn assumptions(position: &Variables, exempt: &Exempt) -> Vec<Candidate> {
    let mut cells: Vec<_> = (0..).zip(*position.cells()).filter(|&(_, digits)| is_open(digits)).collect();
    cells.sort_by_key(|&(_, digits)| Reverse(digits.count_ones()));
    let candidates = cells.into_iter().flat_map(|(cell, digits)| members(cell, digits));
    candidates.filter(|&candidate| !exempt.contains(candidate)).collect()
}

impl Survivors {
    pub(super) fn clear(&mut self) {
        self.ends.clear();
        (self.own, self.witness) = ([None; _], [None; _]);
    }

    /// The position from which to try a candidate, unless it is decided or known to survive.
    pub(super) fn begin(&self, position: &Variables, assumed: Candidate, length: usize) -> Option<Variables> {
        let trial = |index: Option<u16>| Some(&self.ends[usize::from(index?)]);
        let holds = |trial: &Survivor| trial.length == length && trial.end.is_within(position);
        let own = trial(self.own[assumed]);
        if position.standing() != Standing::Open
            || !position.is_undecided(assumed)
            || trial(self.witness[assumed]).into_iter().chain(own).any(holds)
        {
            return None;
        }
        let mut start = own.map_or(position, |own| &own.end).clone();
        match own {
            Some(_) => start.intersect(position),
            None => start.place(assumed),
        }
        Some(start)
    }

    /// Takes the end of a trial, and tells whether that removed the candidate.
    pub(super) fn finish(
        &mut self,
        position: &mut Variables,
        assumed: Candidate,
        length: usize,
        end: Variables,
    ) -> bool {
        if end.standing() == Standing::Refuted {
            position.remove(assumed);
            return true;
        }
        let index = *self.own[assumed].get_or_insert(self.ends.len() as u16);
        for (cell, &digits) in (0..).zip(end.cells()).filter(|&(_, &digits)| !is_open(digits)) {
            members(cell, digits).for_each(|placed| self.witness[placed] = Some(index));
        }
        match self.ends.get_mut(usize::from(index)) {
            Some(old) => *old = Survivor { end, length },
            None => self.ends.push(Survivor { end, length }),
        }
        false
    }
}
