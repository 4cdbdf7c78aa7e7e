//! Assumes every candidate at once, a bit for each, and follows singles: where dynamic searches would end, in no order.

use super::net::{Net, NetState};
use super::plan::{SearchPlan, agreements};
use super::set::{CAPACITY, Id, IdMap, IdSet, NOBODY};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::{Unit, UnitSet};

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
    /// The unknown candidates of the last state.
    synced: Option<IdSet<V>>,
    /// The open units with their masks, by the number of their members.
    by_size: [Vec<(Unit, u16)>; 10],
    /// The assumptions under which each candidate was decided before the present sweep.
    decided: IdMap<IdSet<V>>,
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
        (self.live, self.synced) = (IdSet::ALL, None);
    }

    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self, net: &Net<V>) {
        self.fates[..net.len()].copy_from_slice(&other.fates[..net.len()]);
        (self.live, self.scope, self.synced) = (other.live, other.scope, other.synced);
    }

    /// Carries on in a state with fewer candidates, where all that followed before still does. Returns the
    /// candidates that are contradictory there.
    ///
    /// Some assumption learns something in nearly every unit. So whole sweeps, with no branch, cost less than keeping
    /// track of what has changed.
    pub(super) fn sync<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> IdSet<V> {
        vectorize!(simd, {
            self.live &= state.unknown;
            let stale = self.stale_units(net, state);
            self.synced = Some(state.unknown);
            if !stale.is_empty() {
                self.by_size.iter_mut().for_each(Vec::clear);
                let mut members = IdSet::EMPTY;
                for unit in (state.units.open(simd) & stale).iter() {
                    self.by_size[state.units[unit].count_ones() as usize].push((unit, state.units[unit]));
                    members |= net.unit_sets[unit] & state.unknown;
                }
                self.take_stock(members);
                loop {
                    self.sweep(net);
                    if !self.take_stock(members) {
                        break;
                    }
                }
            }
            state.unknown - self.live
        })
    }

    /// The units that a change since the last state can reach. Without cells, nothing leads from one digit to another.
    #[inline(always)]
    fn stale_units(&self, net: &Net<V>, state: &NetState<V>) -> UnitSet {
        match self.synced.map(|before| before - state.unknown) {
            Some(gone) if gone.is_empty() => UnitSet::default(),
            Some(gone) if self.scope == UnitSet::HOUSES => {
                UnitSet::of_digits(gone.into_iter().map(|id| net.candidates[id].digit).collect())
            }
            _ => self.scope,
        }
    }

    #[inline(always)]
    fn sweep(&mut self, net: &Net<V>) {
        macro_rules! sizes {
            ($($size:literal)*) => {$(settle::<V, $size>(&mut self.fates, net, &self.by_size[$size]);)*};
        }
        sizes!(9 8 7 6 5 4 3 2);
    }

    /// Drops the assumptions that make a candidate both true and false, and tells whether another has decided more.
    #[inline(always)]
    fn take_stock(&mut self, candidates: IdSet<V>) -> bool {
        let (fates, decided) = (&*self.fates.0, &mut *self.decided.0);
        let (mut clashing, mut advancing) = (IdSet::EMPTY, IdSet::EMPTY);
        for id in candidates {
            let Fate { false_under, true_under } = fates[id];
            clashing |= false_under & true_under;
            advancing |= (false_under | true_under) - decided[id];
            decided[id] = false_under | true_under;
        }
        self.live -= clashing;
        advancing.intersects(self.live)
    }

    /// The units whose members agree on something, a contradictory member agreeing to anything, and what they remove.
    pub(super) fn agreements<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> (UnitSet, IdSet<V>) {
        vectorize!(simd, {
            let contradictory = state.unknown - self.live;
            self.transpose(net);
            for id in contradictory {
                self.made_false[id] = IdSet::ALL;
            }
            agreements(net, state, state.units.open(simd), &self.made_false)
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
            let mut rows = [IdSet::<V>::EMPTY; 64];
            for (row, set) in rows.iter_mut().enumerate() {
                *set = self.fates[Id::new(64 * block + row)].false_under;
            }
            IdSet::transpose_squares(&mut rows);
            for (row, set) in rows.iter().enumerate() {
                for (number, &word) in set.words().iter().enumerate() {
                    self.made_false[Id::new(64 * number + row)].words_mut()[block % (4 * V)] = word;
                }
            }
        }
    }
}

/// Applies "exactly one is true" to some units of `N` members, under every assumption.
#[inline(always)]
fn settle<const V: usize, const N: usize>(fates: &mut [Fate<V>; CAPACITY], net: &Net<V>, units: &[(Unit, u16)]) {
    for &(unit, mut mask) in units {
        let (mut ids, mut falses, mut trues) = ([NOBODY; N], [IdSet::EMPTY; N], [IdSet::EMPTY; N]);
        for member in 0..N {
            ids[member] = net.member(unit, mask);
            Fate { false_under: falses[member], true_under: trues[member] } = fates[ids[member]];
            mask &= mask - 1;
        }
        add_others(
            &mut trues,
            &falses,
            IdSet::ALL,
            #[inline(always)]
            |one, other| one & other,
        );
        add_others(
            &mut falses,
            &trues,
            IdSet::EMPTY,
            #[inline(always)]
            |one, other| one | other,
        );
        for member in 0..N {
            fates[ids[member]] = Fate { false_under: falses[member], true_under: trues[member] };
        }
    }
}

/// Adds to each of `sets` the join of all the `sources` but its own.
#[inline(always)]
fn add_others<const V: usize, const N: usize>(
    sets: &mut [IdSet<V>; N],
    sources: &[IdSet<V>; N],
    neutral: IdSet<V>,
    join: impl Fn(IdSet<V>, IdSet<V>) -> IdSet<V>,
) {
    let (mut before, mut after) = ([neutral; N], neutral);
    for member in 1..N {
        before[member] = join(before[member - 1], sources[member - 1]);
    }
    for member in (0..N).rev() {
        sets[member] |= join(before[member], after);
        after = join(after, sources[member]);
    }
}
