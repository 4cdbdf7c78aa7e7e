//! The ordered search from one assumption.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::{Antecedent, Cause, Tip, Trail};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::chains::net::{Net, NetState};
use crate::scales::se::fast::chains::round::{InnerDeduction, Round};
use crate::scales::se::fast::chains::set::{CAPACITY, Id, IdSet, Literal, boxed};
use crate::scales::se::fast::units::Units;

/// The reason of the side of a contradiction that was known already, until the search has ended.
const UNSET: u16 = u16::MAX;

/// How a search propagates.
pub(in super::super) trait Links {
    /// Whether a false candidate leaves the working copy.
    const ERASES: bool;
    /// Whether links within a cell count.
    const CELLS: bool;
}

macro_rules! links {
    ($($name:ident $erases:literal $cells:literal,)*) => {$(
        pub(in super::super) struct $name;
        impl Links for $name {
            const ERASES: bool = $erases;
            const CELLS: bool = $cells;
        }
    )*};
}
links!(NishioLinks true false, StaticLinks false true, DynamicLinks true true,);

/// False literals with their reasons, in the order derived. One spare entry takes the writes that do not count.
#[derive(Clone)]
pub(in super::super) struct FalseQueue(Box<[(Id, u16); 1024]>);

impl Default for FalseQueue {
    fn default() -> Self {
        const { assert!(CAPACITY < 1024) };
        Self(boxed())
    }
}

/// A search under way.
pub(in super::super) struct Propagation<'a, const V: usize> {
    net: &'a Net<V>,
    start: &'a NetState<V>,
    /// The working copy. A false literal that is still waiting has left `unknown` but not `units`.
    pub(in super::super) state: NetState<V>,
    trail: &'a mut Trail<V>,
    queue: &'a mut [(Id, u16); 1024],
    /// The part of the queue that is waiting.
    head: usize,
    tail: usize,
    /// The first reason that is waiting.
    next_true: usize,
}

impl<'a, const V: usize> Propagation<'a, V> {
    #[inline(always)]
    pub(in super::super) fn new(
        net: &'a Net<V>,
        start: &'a NetState<V>,
        root: Literal,
        trail: &'a mut Trail<V>,
        queue: &'a mut FalseQueue,
    ) -> Self {
        (trail.results, trail.clash, trail.chain_born) = (Default::default(), None, IdSet::EMPTY);
        trail.reasons.clear();
        trail.rounds.clear();
        let mut search =
            Self { net, start, state: start.clone(), trail, queue: &mut queue.0, head: 0, tail: 0, next_true: 0 };
        if root.truth {
            search.trail.reasons.push(Antecedent {
                set: IdSet::of(root.id),
                size: 1,
                source: Cause::TrueRoot(root.id),
            });
            search.mark_true(root.id, 0);
        } else {
            search.trail.reasons.push(Antecedent { set: IdSet::EMPTY, size: 0, source: Cause::FalseRoot });
            search.state.unknown -= IdSet::of(root.id);
            (search.queue[0], search.tail, search.next_true) = ((root.id, 0), 1, 1);
        }
        search
    }

    /// The number of literals derived.
    #[inline(always)]
    pub(in super::super) fn effort(&self) -> u64 {
        (self.tail + self.next_true) as u64
    }

    #[inline(always)]
    pub(in super::super) fn is_refuted(&self) -> bool {
        self.trail.clash.is_some()
    }

    #[inline(always)]
    pub(in super::super) fn trail(&self) -> &Trail<V> {
        self.trail
    }

    #[inline(always)]
    fn mark_true(&mut self, id: Id, reason: u16) {
        self.trail.set_origin(id, reason, reason.into());
        self.trail.results[1] |= IdSet::of(id);
        self.state.unknown -= IdSet::of(id);
        // The last member left in these units will be this one, so they need never be looked at again.
        for seat in &self.net.seats[id] {
            self.state.units[seat.unit] |= Units::DECIDED;
        }
    }

    /// Runs until the queues are dry or there is a contradiction.
    pub(in super::super) fn propagate<S: Simd, L: Links>(&mut self, simd: S) {
        vectorize!(simd, {
            self.trail.clash = self.run_queues::<L>();
            for position in self.head..self.tail {
                let (id, reason) = self.queue[position % 1024];
                self.trail.set_origin(id, reason, position);
            }
            if let Some(ends) = &self.trail.clash {
                let known = usize::from(ends[1].reason == UNSET);
                let mut ends = *ends;
                ends[known] = self.trail.end(ends[known].literal);
                self.trail.clash = Some(ends);
            }
            self.trail.results[0] = self.start.unknown - self.state.unknown - self.trail.results[1];
        })
    }

    #[inline(always)]
    fn run_queues<L: Links>(&mut self) -> Option<[Tip; 2]> {
        let clash = |id, [if_true, if_false]: [u16; 2]| {
            let tip = |truth, reason| Tip { literal: Literal::new(id, truth), reason };
            Some([tip(true, if_true), tip(false, if_false)])
        };
        loop {
            while let Some(&Antecedent { source: Cause::TrueRoot(id) | Cause::Link { id, .. }, .. }) =
                self.trail.reasons.get(self.next_true)
            {
                let reason = self.next_true as u16;
                self.next_true += 1;
                if let Some(rival) = self.follow_weak_links::<L>(id, reason) {
                    return clash(rival, [UNSET, reason]);
                }
            }
            let (trigger, mut slots) = self.erase_until_single::<L>()?;
            while slots != 0 {
                let seat = self.net.seats[trigger][slots.trailing_zeros() as usize % 4];
                slots &= slots - 1;
                let left = self.state.units[seat.unit] & !seat.bit;
                if left & Units::DECIDED != 0 {
                    continue;
                }
                let (id, reason) = (self.net.member(seat.unit, left), self.trail.reasons.len() as u16);
                let (mut set, mut parents) = (self.net.unit_sets[seat.unit], self.start.units[seat.unit] & !left);
                // Three at a time, padded with the trigger, which spares most links a loop.
                while parents != 0 {
                    for _ in 0..3 {
                        let parent = self.net.member(seat.unit, select_unpredictable(parents == 0, seat.bit, parents));
                        set |= self.trail.ancestry(parent);
                        parents &= parents.wrapping_sub(1);
                    }
                }
                let size = (set & self.start.unknown).len() as u32;
                self.trail.reasons.push(Antecedent { set, size, source: Cause::Link { id, unit: seat.unit, trigger } });
                if !self.state.unknown.contains(id) {
                    return clash(id, [reason, UNSET]);
                }
                self.mark_true(id, reason);
            }
        }
    }

    /// Queues what a true literal makes false. Stops at a candidate that is known to be true, and returns it.
    #[inline(always)]
    fn follow_weak_links<L: Links>(&mut self, id: Id, reason: u16) -> Option<Id> {
        let weak = if L::CELLS { self.net.weak[id] } else { self.net.weak_in_houses(id) };
        let (list, new) = (&self.net.lists[id], weak & self.state.unknown);
        if weak.intersects(self.trail.results[1]) {
            for other in list.ids.into_iter().filter(|&other| weak.contains(other)) {
                if self.trail.results[1].contains(other) {
                    return Some(other);
                }
                self.queue[self.tail % 1024] = (other, reason);
                self.tail += usize::from(new.contains(other));
                self.state.unknown -= IdSet::of(other);
            }
        }
        let mut tail = self.tail;
        for chunk in list.ids.as_chunks::<4>().0.iter().take(usize::from(list.len).div_ceil(4)) {
            for &other in chunk {
                self.queue[tail % 1024] = (other, reason);
                tail += usize::from(new.contains(other));
            }
        }
        self.tail = tail;
        self.state.unknown -= new;
        None
    }

    /// Processes false literals until one leaves a single member in some of its units: returns it, and their slots.
    #[inline(always)]
    fn erase_until_single<L: Links>(&mut self) -> Option<(Id, u32)> {
        while self.head < self.tail {
            let (id, reason) = self.queue[self.head % 1024];
            self.trail.set_origin(id, reason, self.head);
            self.head += 1;
            let mut slots = 0;
            for slot in usize::from(!L::CELLS)..4 {
                let seat = self.net.seats[id][slot];
                let left = self.state.units[seat.unit] & !seat.bit;
                if L::ERASES {
                    self.state.units[seat.unit] = left;
                }
                slots |= u32::from(left & left.wrapping_sub(1) == 0) << slot;
            }
            if slots != 0 {
                return Some((id, slots));
            }
        }
        None
    }

    /// Queues the removals of a round of patterns.
    #[inline(always)]
    pub(in super::super) fn remove_by_patterns<'b>(&mut self, round: impl Iterator<Item = &'b InnerDeduction<V>>) {
        for found in round {
            self.remove(found, Cause::Pattern);
        }
    }

    /// Queues the removals of a round of chains.
    #[inline(always)]
    pub(in super::super) fn remove_by_chains(&mut self, round: Arc<Round<V>>) {
        let unknown = self.state.unknown;
        for (place, found) in round.deductions.iter().enumerate() {
            self.remove(found, Cause::Chain { round: self.trail.rounds.len() as u16, place: place as u16 });
        }
        self.trail.chain_born |= unknown - self.state.unknown;
        self.trail.rounds.push(round);
    }

    /// A candidate belongs to the first deduction that removes it.
    #[inline(always)]
    fn remove(&mut self, found: &InnerDeduction<V>, source: Cause) {
        let (removals, parents) = (found.removals & self.state.unknown, found.support & self.trail.results[0]);
        if removals.is_empty() {
            return;
        }
        let mut set = parents;
        for parent in parents {
            set |= self.trail.ancestry(parent);
        }
        for id in removals {
            self.queue[self.tail % 1024] = (id, self.trail.reasons.len() as u16);
            self.tail += 1;
        }
        self.trail.reasons.push(Antecedent { set, size: (set & self.start.unknown).len() as u32, source });
        self.state.unknown -= removals;
        self.next_true = self.trail.reasons.len();
    }
}
