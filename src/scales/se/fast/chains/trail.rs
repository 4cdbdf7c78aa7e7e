//! The ordered search from one assumption. Ancestors are carried as sets, so a size is a population count.

use std::ops::Range;

use super::net::{Net, State};
use super::set::{CAPACITY, Id, Literal, Set};
use crate::scales::se::fast::units::{Unit, Units};
use crate::simd::{Simd, simd};

/// How a search propagates.
pub(super) trait Links {
    /// Whether a false candidate leaves the working copy.
    const ERASES: bool;
    /// Whether links within a cell count.
    const CELLS: bool;
}

macro_rules! links {
    ($($name:ident $erases:literal $cells:literal,)*) => {$(
        pub(super) struct $name;
        impl Links for $name {
            const ERASES: bool = $erases;
            const CELLS: bool = $cells;
        }
    )*};
}
links!(NishioLinks true false, StaticLinks false true, DynamicLinks true true,);

/// What false literals descend from: a true literal, a deduction of an inner rule, or a false root's nothing.
#[derive(Clone, Copy)]
pub(super) struct Reason<const V: usize> {
    /// The candidates of the true literal and all ancestors. Whole units go in, so it also holds their members that
    /// were gone before the search began.
    pub(super) set: Set<V>,
    size: u32,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    FalseRoot,
    TrueRoot(Id),
    /// A true literal, left alone in a unit by a last false one.
    Link {
        id: Id,
        unit: Unit,
        trigger: Id,
    },
    /// With the number of the inner chain, unless it was a pattern.
    Inner(Option<u16>),
}

/// A literal with its reason, which for a true literal is itself.
#[derive(Clone, Copy, Default)]
pub(super) struct End {
    pub(super) literal: Literal,
    reason: u16,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    reason: u16,
    /// Rises with the order of derivation, among the literals of one sign.
    position: u16,
}

/// A deduction of an inner rule.
#[derive(Clone)]
pub(super) struct Found<const V: usize> {
    pub(super) removals: Set<V>,
    /// Those of these candidates that the search has erased are the parents.
    pub(super) support: Set<V>,
    /// The complexity and listing of a chain.
    pub(super) chain: Option<(u32, Range<usize>)>,
}

#[derive(Clone)]
pub(super) struct Trail<const V: usize> {
    /// The false results and the true ones.
    pub(super) results: [Set<V>; 2],
    /// The true and the false side of the contradiction.
    pub(super) clash: Option<[End; 2]>,
    reasons: Vec<Reason<V>>,
    origins: [[Origin; 256]; V],
    /// The false literals that inner chains gave.
    chain_born: Set<V>,
    chains: Vec<(u32, Range<usize>)>,
    listings: Vec<Literal>,
}

impl<const V: usize> Default for Trail<V> {
    fn default() -> Self {
        Self {
            results: Default::default(),
            clash: None,
            reasons: Vec::new(),
            origins: [[Origin::default(); 256]; V],
            chain_born: Set::EMPTY,
            chains: Vec::new(),
            listings: Vec::new(),
        }
    }
}

impl<const V: usize> Trail<V> {
    #[inline(always)]
    fn origin(&self, id: Id) -> Origin {
        self.origins.as_flattened()[id.index() % (256 * V)]
    }

    #[inline(always)]
    fn set_origin(&mut self, id: Id, reason: u16, position: usize) {
        self.origins.as_flattened_mut()[id.index() % (256 * V)] = Origin { reason, position: position as u16 };
    }

    /// Of a literal among the results.
    #[inline(always)]
    pub(super) fn end(&self, literal: Literal) -> End {
        End { literal, reason: self.origin(literal.id).reason }
    }

    #[inline(always)]
    pub(super) fn position(&self, id: Id) -> u16 {
        self.origin(id).position
    }

    #[inline(always)]
    pub(super) fn reason(&self, end: End) -> &Reason<V> {
        &self.reasons[usize::from(end.reason)]
    }

    /// The number of literals among an end and its ancestors.
    #[inline(always)]
    pub(super) fn size(&self, end: End) -> u32 {
        self.reason(end).size + u32::from(!end.literal.truth)
    }

    /// The complexity and listing of the inner chain behind each literal among an end and its ancestors.
    #[inline(always)]
    pub(super) fn inner_chains(&self, end: End) -> impl Iterator<Item = (u32, &[Literal])> {
        let (ancestors, own) = (self.reason(end).set, Set::of(end.literal.id));
        let falses = if end.literal.truth { ancestors - own } else { ancestors | own };
        (falses & self.chain_born).into_iter().filter_map(
            #[inline(always)]
            |id| {
                let Source::Inner(Some(number)) = self.reasons[usize::from(self.origin(id).reason)].source else {
                    return None;
                };
                let (complexity, listing) = self.chains[usize::from(number)].clone();
                Some((complexity, &self.listings[listing]))
            },
        )
    }

    /// Appends an end and its ancestors, breadth first. The search must have used no inner rule.
    #[inline(always)]
    pub(super) fn list(&self, net: &Net<V>, start: &Units, end: End, listing: &mut Vec<Literal>) {
        let (mut next, mut seen) = (listing.len(), Set::<V>::EMPTY);
        listing.push(end.literal);
        let mut reason = end.reason;
        loop {
            let truth = listing[next].truth;
            let mut meet = |id: Id, truth| {
                let (word, bit) = (&mut seen.words_mut()[id.index() / 64 % (4 * V)], 1 << (id.index() % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    listing.push(Literal::new(id, truth));
                }
            };
            match self.reasons[usize::from(reason)].source {
                Source::TrueRoot(id) | Source::Link { id, .. } if !truth => meet(id, true),
                Source::Link { id, unit, trigger } => {
                    meet(trigger, false);
                    net.members(unit, start[unit])
                        .filter(|&member| member != id)
                        .for_each(|member| meet(member, false));
                }
                _ => {}
            }
            next += 1;
            let Some(literal) = listing.get(next) else { return };
            reason = self.origin(literal.id).reason;
        }
    }
}

/// False literals with their reasons, in the order derived. One spare entry takes the writes that do not count.
#[derive(Clone)]
pub(super) struct Queue(Box<[(Id, u16); 1024]>);

impl Default for Queue {
    fn default() -> Self {
        const { assert!(CAPACITY < 1024) };
        Self(super::set::boxed())
    }
}

/// A search under way.
pub(super) struct Search<'a, const V: usize> {
    net: &'a Net<V>,
    start: &'a State<V>,
    /// The working copy. A false literal that is still waiting has left `unknown` but not `units`.
    pub(super) state: State<V>,
    trail: &'a mut Trail<V>,
    queue: &'a mut [(Id, u16); 1024],
    /// The part of the queue that is waiting.
    head: usize,
    tail: usize,
    /// The first reason that is waiting.
    next_true: usize,
}

impl<'a, const V: usize> Search<'a, V> {
    #[inline(always)]
    pub(super) fn new(
        net: &'a Net<V>,
        start: &'a State<V>,
        root: Literal,
        trail: &'a mut Trail<V>,
        queue: &'a mut Queue,
    ) -> Self {
        (trail.results, trail.clash, trail.chain_born) = (Default::default(), None, Set::EMPTY);
        trail.reasons.clear();
        trail.chains.clear();
        trail.listings.clear();
        let mut search =
            Self { net, start, state: start.clone(), trail, queue: &mut queue.0, head: 0, tail: 0, next_true: 0 };
        if root.truth {
            search.trail.reasons.push(Reason { set: Set::of(root.id), size: 1, source: Source::TrueRoot(root.id) });
            search.mark_true(root.id, 0);
        } else {
            search.trail.reasons.push(Reason { set: Set::EMPTY, size: 0, source: Source::FalseRoot });
            search.state.unknown -= Set::of(root.id);
            (search.queue[0], search.tail, search.next_true) = ((root.id, 0), 1, 1);
        }
        search
    }

    /// The number of literals derived.
    #[inline(always)]
    pub(super) fn effort(&self) -> u64 {
        (self.tail + self.next_true) as u64
    }

    #[inline(always)]
    pub(super) fn is_refuted(&self) -> bool {
        self.trail.clash.is_some()
    }

    #[inline(always)]
    fn mark_true(&mut self, id: Id, reason: u16) {
        self.trail.set_origin(id, reason, reason.into());
        self.trail.results[1] |= Set::of(id);
        self.state.unknown -= Set::of(id);
        // The last member left in these units will be this one, so they need never be looked at again.
        self.net.seats[id].iter().for_each(|seat| self.state.units[seat.unit] |= Units::DECIDED);
    }

    /// Runs until the queues are dry or there is a contradiction.
    #[simd]
    pub(super) fn propagate<S: Simd, L: Links>(&mut self, _simd: S) {
        self.trail.clash = self.run_queues::<L>();
        for position in self.head..self.tail {
            let (id, reason) = self.queue[position % 1024];
            self.trail.set_origin(id, reason, position);
        }
        if let Some(ends) = &self.trail.clash {
            // The side that was known already gets its reason only now.
            let known = usize::from(ends[1].reason == u16::MAX);
            let mut ends = *ends;
            ends[known] = self.trail.end(ends[known].literal);
            self.trail.clash = Some(ends);
        }
        self.trail.results[0] = self.start.unknown - self.state.unknown - self.trail.results[1];
    }

    #[inline(always)]
    fn run_queues<L: Links>(&mut self) -> Option<[End; 2]> {
        let clash = |id, reasons: [u16; 2]| {
            Some([0, 1].map(|side| End { literal: Literal::new(id, side == 0), reason: reasons[side] }))
        };
        loop {
            while let Some(&Reason { source: Source::TrueRoot(id) | Source::Link { id, .. }, .. }) =
                self.trail.reasons.get(self.next_true)
            {
                let reason = self.next_true as u16;
                self.next_true += 1;
                if let Some(rival) = self.follow_weak_links::<L>(id, reason) {
                    return clash(rival, [u16::MAX, reason]);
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
                let mut set = self.net.unit_sets[seat.unit];
                for parent in self.net.members(seat.unit, self.start.units[seat.unit] & !left) {
                    set |= self.trail.reasons[usize::from(self.trail.origin(parent).reason)].set;
                }
                let size = (set & self.start.unknown).len();
                self.trail.reasons.push(Reason { set, size, source: Source::Link { id, unit: seat.unit, trigger } });
                if !self.state.unknown.contains(id) {
                    return clash(id, [reason, u16::MAX]);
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
        if weak.intersects(&self.trail.results[1]) {
            for other in list.ids.into_iter().filter(|&other| weak.contains(other)) {
                if self.trail.results[1].contains(other) {
                    return Some(other);
                }
                self.queue[self.tail % 1024] = (other, reason);
                self.tail += usize::from(new.contains(other));
                self.state.unknown -= Set::of(other);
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
            for (slot, seat) in self.net.seats[id].iter().enumerate().skip(usize::from(!L::CELLS)) {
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

    /// Queues the removals of one round of an inner rule. A candidate belongs to the first that removes it.
    #[inline(always)]
    pub(super) fn remove(&mut self, round: &[Found<V>], listings: &[Literal]) {
        let erased = self.trail.results[0];
        for found in round {
            let (removals, parents) = (found.removals & self.state.unknown, found.support & erased);
            if removals.is_empty() {
                continue;
            }
            let mut set = parents;
            for parent in parents {
                set |= self.trail.reasons[usize::from(self.trail.origin(parent).reason)].set;
            }
            let chain = found.chain.clone().map(|(complexity, listing)| {
                let start = self.trail.listings.len();
                self.trail.listings.extend_from_slice(&listings[listing]);
                self.trail.chains.push((complexity, start..self.trail.listings.len()));
                self.trail.chain_born |= removals;
                self.trail.chains.len() as u16 - 1
            });
            for id in removals {
                self.queue[self.tail % 1024] = (id, self.trail.reasons.len() as u16);
                self.tail += 1;
            }
            self.trail.reasons.push(Reason {
                set,
                size: (set & self.start.unknown).len(),
                source: Source::Inner(chain),
            });
            self.state.unknown -= removals;
        }
        self.next_true = self.trail.reasons.len();
    }
}
