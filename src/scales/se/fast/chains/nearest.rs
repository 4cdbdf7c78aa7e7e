//! The few splits that can give the best multiple chain of a position without static chains.
//!
//! There no search meets a contradiction, so each size is a distance in the graph of static links. Distances are
//! symmetric, so one unordered search from each removable candidate gives them for all the splits that remove it.

use super::net::{Net, NetState};
use super::set::{Id, IdMap, IdSet};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::{Unit, UnitSet};

#[derive(Default)]
pub(super) struct Nearest<const V: usize> {
    /// The candidates that are true if this one is false.
    partners: IdMap<IdSet<V>>,
    /// What the candidate under test makes false, within each number of strong links.
    levels: Vec<IdSet<V>>,
    /// Splits, each with a bound below the complexity of its deductions.
    bounds: Vec<(Unit, usize)>,
}

impl<const V: usize> Nearest<V> {
    /// `removals` is all that `splits` agree to be false, and `made_false` what follows from each candidate.
    pub(super) fn splits<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
        made_false: &IdMap<IdSet<V>>,
        (splits, removals): (UnitSet, IdSet<V>),
    ) -> UnitSet {
        vectorize!(simd, {
            self.partners[..net.len()].fill(IdSet::EMPTY);
            let mut linked = IdSet::EMPTY;
            for unit in state.units.pairs(simd).iter() {
                let (one, other) = net.pair(unit, &state.units);
                self.partners[one] |= IdSet::of(other);
                self.partners[other] |= IdSet::of(one);
                linked |= net.unit_sets[unit];
            }
            // A true conclusion makes all its rivals false, by one more literal in each branch.
            let mut beside_true = IdSet::EMPTY;
            for id in linked & state.unknown {
                let rivals = net.weak[id] & state.unknown;
                beside_true |= std::hint::select_unpredictable((rivals - removals).is_empty(), rivals, IdSet::EMPTY);
            }
            self.bounds.clear();
            let mut best = usize::MAX;
            for id in removals {
                self.levels.clear();
                for unit in splits.iter() {
                    let members = net.unit_sets[unit] & state.unknown;
                    if !(members - made_false[id]).is_empty() || !net.is_split_for_multiple(unit, &state.units) {
                        continue;
                    } else if self.levels.is_empty() {
                        self.spread(net, state, linked, id);
                    }
                    let links: usize = self.levels.iter().map(|&level| (members - level).len()).sum();
                    let complexity = 2 * (members.len() + links);
                    best = best.min(complexity);
                    self.bounds.push((unit, complexity - if beside_true.contains(id) { members.len() } else { 0 }));
                }
            }
            let mut nearest = UnitSet::default();
            self.bounds.iter().filter(|&&(_, bound)| bound <= best).for_each(|&(unit, _)| nearest.insert(unit));
            nearest
        })
    }

    #[inline(always)]
    fn spread(&mut self, net: &Net<V>, state: &NetState<V>, linked: IdSet<V>, from: Id) {
        let mut new = net.weak[from] & state.unknown;
        let mut reached = new;
        while !new.is_empty() {
            self.levels.push(reached);
            let mut trues = IdSet::EMPTY;
            (new & linked).into_iter().for_each(|id| trues |= self.partners[id]);
            trues.into_iter().for_each(|id| new |= net.weak[id]);
            new = (new & state.unknown) - reached;
            reached |= new;
        }
    }
}
