//! The record of an ordered search. Ancestors are carried as sets, so a size is a population count.

mod search;

use std::sync::Arc;

pub(super) use search::{DynamicLinks, FalseQueue, NishioLinks, Propagation, StaticLinks};

use super::net::Net;
use super::round::Round;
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
    Pattern,
    /// An inner chain: the number of its round, and its place there.
    Chain {
        round: u16,
        place: u16,
    },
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
    rounds: Vec<Arc<Round<V>>>,
}

impl<const V: usize> Default for Trail<V> {
    fn default() -> Self {
        Self {
            results: Default::default(),
            clash: None,
            reasons: Vec::new(),
            origins: [[TrailEntry::default(); 256]; V],
            chain_born: IdSet::EMPTY,
            rounds: Vec::new(),
        }
    }
}

impl<const V: usize> Trail<V> {
    #[inline(always)]
    fn origin(&self, id: Id) -> TrailEntry {
        self.origins[id.index() / 256 % V][id.index() % 256]
    }

    #[inline(always)]
    fn set_origin(&mut self, id: Id, reason: u16, position: usize) {
        self.origins[id.index() / 256 % V][id.index() % 256] = TrailEntry { reason, position: position as u16 };
    }

    /// The set of the reason of a false result.
    #[inline(always)]
    fn ancestry(&self, id: Id) -> IdSet<V> {
        self.reasons[usize::from(self.origin(id).reason)].set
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
    fn inner_chains(&self, end: Tip) -> impl Iterator<Item = (u32, &[Literal])> {
        let (ancestors, own) = (self.reason(end).set, IdSet::of(end.literal.id));
        let falses = if end.literal.truth { ancestors - own } else { ancestors | own };
        (falses & self.chain_born).into_iter().filter_map(
            #[inline(always)]
            |id| {
                let Cause::Chain { round, place } = self.reasons[usize::from(self.origin(id).reason)].source else {
                    return None;
                };
                let round = &self.rounds[usize::from(round)];
                let chain = &round.deductions[usize::from(place)];
                Some((chain.complexity, &round.listings[chain.listing.clone()]))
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
                    for member in net.members(unit, start[unit]) {
                        if member != id {
                            meet(member, false);
                        }
                    }
                }
                _ => {}
            }
            next += 1;
            let Some(literal) = listing.get(next) else { return };
            reason = self.origin(literal.id).reason;
        }
    }
}

/// The sizes of some branches, plus the complexity of each distinct inner chain that they use. Gives up above `bound`.
#[inline(always)]
pub(super) fn nested_complexity<const V: usize>(branches: &[(&Trail<V>, Tip)], bound: u32) -> u32 {
    let (mut complexity, mut counted) = (0, Vec::new());
    for &(trail, end) in branches {
        complexity += trail.size(end);
    }
    for &(trail, end) in branches {
        for chain in trail.inner_chains(end) {
            if complexity > bound {
                return complexity;
            } else if !counted.contains(&chain) {
                counted.push(chain);
                complexity += chain.0;
            }
        }
    }
    complexity
}
