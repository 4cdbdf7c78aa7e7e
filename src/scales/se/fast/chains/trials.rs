//! Assumes every candidate at once, a bit for each, and follows singles: where dynamic searches would end, in no order.

use super::net::{Net, NetState};
use super::plan::{SearchPlan, agreements};
use super::set::{Id, IdMap, IdSet};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::{Unit, UnitSet, Units};

/// The assumptions under which one candidate is false, and those under which it is true.
#[derive(Clone, Copy, Default)]
struct Fate<const V: usize> {
    false_under: IdSet<V>,
    true_under: IdSet<V>,
}

#[derive(Default)]
pub(super) struct Trials<const V: usize> {
    fates: IdMap<Fate<V>>,
    /// The assumptions that have met no contradiction.
    live: IdSet<V>,
    /// The units that count: all, or for Nishio those of houses.
    scope: UnitSet,
    synced: Units,
    /// What each assumption makes false.
    made_false: IdMap<IdSet<V>>,
}

impl<const V: usize> Trials<V> {
    #[inline(always)]
    pub(super) fn reset(&mut self, net: &Net<V>, scope: UnitSet) {
        self.scope = scope;
        for id in net.ids() {
            let false_under = if scope == UnitSet::HOUSES { net.weak_in_houses(id) } else { net.weak[id] };
            self.fates[id] = Fate { false_under, true_under: IdSet::of(id) };
        }
        (self.live, self.synced) = (IdSet::ALL, Units::EMPTY);
    }

    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self, net: &Net<V>) {
        self.fates[..net.len()].copy_from_slice(&other.fates[..net.len()]);
        (self.live, self.scope) = (other.live, other.scope);
        self.synced.clone_from(&other.synced);
    }

    /// Carries on in a state with fewer candidates, where all that followed before still does. Returns the
    /// candidates that are contradictory there.
    pub(super) fn sync<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> IdSet<V> {
        vectorize!(simd, {
            self.live &= state.unknown;
            let mut stale = state.units.open_since(simd, &self.synced);
            while !stale.is_empty() && !self.live.is_empty() {
                let mut changed = IdSet::EMPTY;
                for unit in (stale & self.scope).iter() {
                    changed |= self.settle(net, unit, state.units[unit]);
                }
                stale = UnitSet::default();
                for id in changed {
                    net.seats[id].iter().for_each(|seat| stale.insert(seat.unit));
                }
            }
            self.synced.clone_from(&state.units);
            state.unknown - self.live
        })
    }

    /// Applies "exactly one is true" to a unit under every assumption, and returns the members that learnt something.
    #[inline(always)]
    fn settle(&mut self, net: &Net<V>, unit: Unit, mask: u16) -> IdSet<V> {
        let [mut one_open, mut two_open, mut one_true, mut two_true] = [IdSet::EMPTY; 4];
        for id in net.members(unit, mask) {
            let Fate { false_under, true_under } = self.fates[id];
            two_open |= one_open - false_under;
            one_open |= IdSet::ALL - false_under;
            two_true |= one_true & true_under;
            one_true |= true_under;
        }
        self.live &= one_open - two_true;
        // Something is new where one member is open and not yet true, or one is true and others are still open.
        let (to_true, to_false) = (self.live - two_open - one_true, self.live & two_open & one_true);
        let mut changed = IdSet::EMPTY;
        if (to_true | to_false).is_empty() {
            return changed;
        }
        for id in net.members(unit, mask) {
            let fate = &mut self.fates[id];
            let unknown = (to_true | to_false) - fate.false_under - fate.true_under;
            fate.true_under |= unknown & to_true;
            fate.false_under |= unknown & to_false;
            changed |= std::hint::select_unpredictable(unknown.is_empty(), IdSet::EMPTY, IdSet::of(id));
        }
        changed
    }

    /// The units whose members agree on something, a contradictory member agreeing to anything, and what they remove.
    pub(super) fn agreements<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> (UnitSet, IdSet<V>) {
        vectorize!(simd, {
            let contradictory = state.unknown - self.live;
            self.transpose(net);
            for id in contradictory {
                self.made_false[id] = IdSet::ALL;
            }
            agreements(net, state, state.units.open_since(simd, &Units::EMPTY), &self.made_false, contradictory)
        })
    }

    /// The searches worth running, after [`Self::sync`]. A false root leads nowhere without a strong link, and with
    /// one it ends where its partner does.
    #[inline(always)]
    pub(super) fn plan<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> SearchPlan<V> {
        let mut plan = SearchPlan { refutable: [IdSet::EMPTY, state.unknown - self.live], ..SearchPlan::default() };
        if self.scope == UnitSet::ALL {
            plan.splits = self.agreements(simd, net, state).0;
        } else if plan.refutable[1].is_empty() {
            return plan;
        }
        let pairs = state.units.pairs(simd) & self.scope;
        for unit in pairs.iter() {
            let (one, other) = net.pair(unit, &state.units);
            for (id, partner) in [(one, other), (other, one)] {
                if !self.live.contains(partner) {
                    plan.refutable[0] |= IdSet::of(id);
                }
            }
        }
        for unit in (pairs & plan.splits).iter() {
            plan.doubles |= net.unit_sets[unit] & state.unknown;
        }
        plan
    }

    /// Fills `made_false` from `fates`, in blocks of 64 by 64 bits.
    #[inline(always)]
    fn transpose(&mut self, net: &Net<V>) {
        for block in 0..net.len().div_ceil(64) {
            let mut rows: [IdSet<V>; 64] = std::array::from_fn(|row| self.fates[Id::new(64 * block + row)].false_under);
            IdSet::transpose_squares(&mut rows);
            for (row, set) in rows.iter().enumerate() {
                for (number, &word) in set.words().iter().enumerate() {
                    self.made_false[Id::new(64 * number + row)].words_mut()[block % (4 * V)] = word;
                }
            }
        }
    }
}
