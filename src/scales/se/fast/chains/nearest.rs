//! The best multiple chain of a position without static chains.
//!
//! There no search meets a contradiction, so each size is a distance in the graph of static links. Distances are
//! symmetric, so one unordered search from each conclusion gives them for all the splits that reach it.

use super::deduction::ChainDeduction;
use super::net::{Net, NetState};
use super::plan::Group;
use super::set::{IdMap, IdSet, Literal};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::{Unit, UnitSet};

#[derive(Default)]
pub(super) struct Nearest<const V: usize> {
    /// By the end of a strong link, what its partners make false at once.
    beyond: IdMap<IdSet<V>>,
    /// By the end of a strong link, all that its partners make false.
    leading_to: IdMap<IdSet<V>>,
    linked: IdSet<V>,
    /// With their members.
    splits: Vec<(Unit, IdSet<V>)>,
    /// The candidates that lead to the conclusion under test, within each number of strong links.
    levels: Vec<IdSet<V>>,
    /// With whether another conclusion of its split is as good.
    best: Option<(ChainDeduction, bool)>,
}

impl<const V: usize> Nearest<V> {
    /// `removals` is all that `splits` agree to be false, and `made_false` what follows from each candidate.
    /// Also tells whether the best is tied with another deduction of its split, which takes an ordered search.
    pub(super) fn best<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
        made_false: &IdMap<IdSet<V>>,
        (splits, removals): (UnitSet, IdSet<V>),
    ) -> Option<(ChainDeduction, bool)> {
        vectorize!(simd, {
            self.splits.clear();
            for unit in splits.iter() {
                if net.is_split_for_multiple(unit, &state.units) {
                    self.splits.push((unit, net.unit_sets[unit] & state.unknown));
                }
            }
            self.splits.first()?;
            self.beyond[..net.len()].fill(IdSet::EMPTY);
            self.leading_to[..net.len()].fill(IdSet::EMPTY);
            (self.linked, self.best) = (IdSet::EMPTY, None);
            for unit in state.units.pairs(simd).iter() {
                let (one, other) = net.pair(unit, &state.units);
                for (id, partner) in [(one, other), (other, one)] {
                    self.beyond[id] |= net.weak[partner];
                    self.leading_to[id] |= made_false[partner];
                }
                self.linked |= net.unit_sets[unit] & state.unknown;
            }
            for id in removals {
                self.weigh(simd, net, state, Literal::new(id, false), made_false[id]);
            }
            // A true conclusion makes all its rivals false.
            for id in self.linked {
                if (net.weak[id] & state.unknown).is_subset_of(removals) {
                    self.weigh(simd, net, state, Literal::new(id, true), self.leading_to[id]);
                }
            }
            self.best
        })
    }

    /// Offers each split for one conclusion, which follows from `sources`.
    fn weigh<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, conclusion: Literal, sources: IdSet<V>) {
        vectorize!(simd, {
            let (nearest, size) =
                if conclusion.truth { (self.beyond[conclusion.id], 3) } else { (net.weak[conclusion.id], 2) };
            self.levels.clear();
            for place in 0..self.splits.len() {
                let (unit, members) = self.splits[place];
                if !members.is_subset_of(sources) {
                    continue;
                } else if self.levels.is_empty() {
                    // A split has three members or more, or it would be a static chain.
                    let bound = self.best.map_or(usize::MAX, |(best, _)| best.key.complexity() as usize);
                    self.spread(state, nearest, bound.saturating_sub(3 * size) / 2 + 1);
                }
                let mut complexity = size * members.len();
                for &level in &self.levels {
                    complexity += 2 * (members - level).len();
                }
                let first = Literal::new(net.member(unit, state.units[unit]), true);
                let group = Group::Split(unit);
                let key = group.key(net, first).concluding(conclusion.truth, 0).with_complexity(complexity as u32);
                match &mut self.best {
                    Some((best, is_tied)) if key >= best.key => *is_tied |= key == best.key,
                    best => *best = Some((ChainDeduction { key, group, conclusion }, false)),
                }
            }
        })
    }

    #[inline(always)]
    fn spread(&mut self, state: &NetState<V>, nearest: IdSet<V>, most_levels: usize) {
        let mut new = nearest & state.unknown;
        let mut reached = new;
        self.levels.push(reached);
        while !new.is_empty() && self.levels.len() < most_levels {
            for id in new & self.linked {
                new |= self.beyond[id];
            }
            new = (new & state.unknown) - reached;
            reached |= new;
            self.levels.push(reached);
        }
    }
}
