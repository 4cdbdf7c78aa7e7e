//! The record of an ordered search. Ancestors are carried as sets, so a size is a population count.

mod search;

use std::ops::Range;

pub(super) use search::{DynamicLinks, FalseQueue, NishioLinks, Propagation, StaticLinks};

use super::net::Net;
use super::set::{Id, IdSet, Literal};
use crate::scales::se::fast::units::{Unit, Units};

/// What false literals descend from: a true literal, a deduction of an inner rule, or a false root's nothing.
#[derive(Clone, Copy)]
pub(super) struct Antecedent<const V: usize> {
    /// The candidates of the true literal and all ancestors. Whole units go in, so it also holds their members that
    /// were gone before the search began.
    pub(super) set: IdSet<V>,
    size: u32,
    source: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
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
pub(super) struct Tip {
    pub(super) literal: Literal,
    reason: u16,
}

#[derive(Clone, Copy, Default)]
struct TrailEntry {
    reason: u16,
    /// Rises with the order of derivation, among the literals of one sign.
    position: u16,
}

/// A deduction of an inner rule.
#[derive(Clone)]
pub(super) struct InnerDeduction<const V: usize> {
    pub(super) removals: IdSet<V>,
    /// Those of these candidates that the search has erased are the parents.
    pub(super) support: IdSet<V>,
    /// The complexity and listing of a chain.
    pub(super) chain: Option<(u32, Range<usize>)>,
}

#[derive(Clone)]
pub(super) struct Trail<const V: usize> {
    /// The false results and the true ones.
    pub(super) results: [IdSet<V>; 2],
    /// The true and the false side of the contradiction.
    pub(super) clash: Option<[Tip; 2]>,
    reasons: Vec<Antecedent<V>>,
    origins: [[TrailEntry; 256]; V],
    /// The false literals that inner chains gave.
    chain_born: IdSet<V>,
    chains: Vec<(u32, Range<usize>)>,
    listings: Vec<Literal>,
}

impl<const V: usize> Default for Trail<V> {
    fn default() -> Self {
        Self {
            results: Default::default(),
            clash: None,
            reasons: Vec::new(),
            origins: [[TrailEntry::default(); 256]; V],
            chain_born: IdSet::EMPTY,
            chains: Vec::new(),
            listings: Vec::new(),
        }
    }
}

impl<const V: usize> Trail<V> {
    #[inline(always)]
    fn origin(&self, id: Id) -> TrailEntry {
        self.origins.as_flattened()[id.index() % (256 * V)]
    }

    #[inline(always)]
    fn set_origin(&mut self, id: Id, reason: u16, position: usize) {
        self.origins.as_flattened_mut()[id.index() % (256 * V)] = TrailEntry { reason, position: position as u16 };
    }

    /// Of a literal among the results.
    #[inline(always)]
    pub(super) fn end(&self, literal: Literal) -> Tip {
        Tip { literal, reason: self.origin(literal.id).reason }
    }

    #[inline(always)]
    pub(super) fn position(&self, id: Id) -> u16 {
        self.origin(id).position
    }

    #[inline(always)]
    pub(super) fn reason(&self, end: Tip) -> &Antecedent<V> {
        &self.reasons[usize::from(end.reason)]
    }

    /// The number of literals among an end and its ancestors.
    #[inline(always)]
    pub(super) fn size(&self, end: Tip) -> u32 {
        self.reason(end).size + u32::from(!end.literal.truth)
    }

    /// The complexity and listing of the inner chain behind each literal among an end and its ancestors.
    #[inline(always)]
    pub(super) fn inner_chains(&self, end: Tip) -> impl Iterator<Item = (u32, &[Literal])> {
        let (ancestors, own) = (self.reason(end).set, IdSet::of(end.literal.id));
        let falses = if end.literal.truth { ancestors - own } else { ancestors | own };
        (falses & self.chain_born).into_iter().filter_map(
            #[inline(always)]
            |id| {
                let Cause::Inner(Some(number)) = self.reasons[usize::from(self.origin(id).reason)].source else {
                    return None;
                };
                let (complexity, listing) = self.chains[usize::from(number)].clone();
                Some((complexity, &self.listings[listing]))
            },
        )
    }

    /// Appends an end and its ancestors, breadth first. The search must have used no inner rule.
    #[inline(always)]
    pub(super) fn list(&self, net: &Net<V>, start: &Units, end: Tip, listing: &mut Vec<Literal>) {
        let (mut next, mut seen) = (listing.len(), IdSet::<V>::EMPTY);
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
                Cause::TrueRoot(id) | Cause::Link { id, .. } if !truth => meet(id, true),
                Cause::Link { id, unit, trigger } => {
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
