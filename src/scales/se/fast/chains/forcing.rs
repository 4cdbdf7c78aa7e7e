//! Nishio, multiple and dynamic chains without inner rules: as a step, or as the inner rule of a nested search.

use super::deduction::{ChainDeduction, ChainKey};
use super::net::{Net, NetState};
use super::plan::{Group, SearchPlan, roots_of};
use super::round::{InnerDeduction, Round};
use super::set::{IdSet, Literal};
use super::trail::{DynamicLinks, FalseQueue, NishioLinks, Propagation, StaticLinks, Trail};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::family::SeFamily;

#[derive(Default)]
pub(super) struct ForcingChains<const V: usize> {
    /// By root.
    trails: Vec<Trail<V>>,
    queue: FalseQueue,
    groups: Vec<Group>,
    /// By conclusion, the best key and its place in `deductions`.
    best: Vec<(ChainKey, usize)>,
    /// The best deduction of each conclusion.
    deductions: Vec<ChainDeduction>,
}

impl<const V: usize> ForcingChains<V> {
    /// Runs the planned searches, and returns the best deduction of each conclusion.
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
        family: SeFamily,
        plan: &SearchPlan<V>,
        meter: &mut Meter,
    ) -> Result<&[ChainDeduction], Stop> {
        vectorize!(simd, {
            if self.trails.len() < 2 * net.len() {
                self.trails.resize_with(2 * net.len(), Trail::default);
            }
            plan.list_groups(net, state, family, &mut self.groups);
            self.deductions.clear();
            if self.groups.is_empty() {
                return Ok(&[][..]);
            }
            let mut effort = 0;
            for (roots, truth) in roots_of(&self.groups, net, state).into_iter().zip([false, true]) {
                for root in roots.into_iter().map(|id| Literal::new(id, truth)) {
                    let mut search =
                        Propagation::new(net, state, root, &mut self.trails[root.index()], &mut self.queue);
                    match family {
                        SeFamily::Nishio => search.propagate::<S, NishioLinks>(simd),
                        SeFamily::Multiple => search.propagate::<S, StaticLinks>(simd),
                        _ => search.propagate::<S, DynamicLinks>(simd),
                    }
                    effort += search.effort();
                }
            }
            meter.tick(1 + effort / 100)?;
            self.best.clear();
            self.best.resize(2 * net.len(), (ChainKey::WORST, 0));
            for group in &self.groups {
                group.deductions(
                    net,
                    state,
                    &self.trails,
                    #[inline(always)]
                    |deduction| {
                        let (key, place) = &mut self.best[deduction.conclusion.index()];
                        if *key == ChainKey::WORST {
                            (*key, *place) = (deduction.key, self.deductions.len());
                            self.deductions.push(deduction);
                        } else if deduction.key < *key {
                            (*key, self.deductions[*place]) = (deduction.key, deduction);
                        }
                    },
                );
            }
            Ok(&self.deductions[..])
        })
    }

    /// Gives the deductions of the last run as an inner rule delivers them.
    pub(super) fn deliver<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, round: &mut Round<V>) {
        vectorize!(simd, {
            self.deductions.sort_unstable_by_key(|deduction| deduction.key);
            let mut unclaimed = state.unknown;
            for deduction in &self.deductions {
                let Literal { id, truth } = deduction.conclusion;
                let removals = unclaimed & if truth { net.cell_of(id) - IdSet::of(id) } else { IdSet::of(id) };
                if removals.is_empty() {
                    continue;
                }
                unclaimed -= removals;
                let mut support =
                    if let Group::Split(unit) = deduction.group { net.unit_sets[unit] } else { IdSet::EMPTY };
                let start = round.listings.len();
                for (trail, end) in deduction.branches(net, state, &self.trails) {
                    support |= trail.reason(end).set;
                    trail.list(net, &state.units, end, &mut round.listings);
                }
                let (complexity, listing) = (deduction.key.complexity(), start..round.listings.len());
                round.deductions.push(InnerDeduction { removals, support, complexity, listing });
            }
        })
    }
}
