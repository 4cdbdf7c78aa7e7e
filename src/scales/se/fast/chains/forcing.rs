//! Nishio, multiple and dynamic chains without inner rules: as a step, or as the inner rule of a nested search.

use super::net::{Net, State};
use super::plan::{Deduction, Group, Key, Plan, roots_of};
use super::set::{Literal, Set};
use super::trail::{DynamicLinks, Found, NishioLinks, Queue, Search, StaticLinks, Trail};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::family::Family;

#[derive(Default)]
pub(super) struct Forcing<const V: usize> {
    /// By root.
    trails: Vec<Trail<V>>,
    queue: Queue,
    groups: Vec<Group>,
    /// By conclusion, the best key and its place in `deductions`.
    best: Vec<(Key, usize)>,
    /// The best deduction of each conclusion.
    deductions: Vec<Deduction>,
}

impl<const V: usize> Forcing<V> {
    /// Runs the planned searches, and returns the best deduction of each conclusion.
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &State<V>,
        family: Family,
        plan: &Plan<V>,
        meter: &mut Meter,
    ) -> Result<&[Deduction], Stop> {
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
                    let mut search = Search::new(net, state, root, &mut self.trails[root.index()], &mut self.queue);
                    match family {
                        Family::Nishio => search.propagate::<S, NishioLinks>(simd),
                        Family::Multiple => search.propagate::<S, StaticLinks>(simd),
                        _ => search.propagate::<S, DynamicLinks>(simd),
                    }
                    effort += search.effort();
                }
            }
            meter.tick(1 + effort / 100)?;
            self.best.clear();
            self.best.resize(2 * net.len(), (Key::WORST, 0));
            for group in &self.groups {
                group.deductions(
                    net,
                    state,
                    &self.trails,
                    #[inline(always)]
                    |deduction| {
                        let (key, place) = &mut self.best[deduction.conclusion.index()];
                        if *key == Key::WORST {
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
    pub(super) fn deliver<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &State<V>,
        round: &mut Vec<Found<V>>,
        listings: &mut Vec<Literal>,
    ) {
        vectorize!(simd, {
            self.deductions.sort_unstable_by_key(|deduction| deduction.key);
            let mut unclaimed = state.unknown;
            for deduction in &self.deductions {
                let Literal { id, truth } = deduction.conclusion;
                let removals = unclaimed & if truth { net.cell_of(id) - Set::of(id) } else { Set::of(id) };
                if removals.is_empty() {
                    continue;
                }
                unclaimed -= removals;
                let mut support =
                    if let Group::Split(unit) = deduction.group { net.unit_sets[unit] } else { Set::EMPTY };
                let start = listings.len();
                for (trail, end) in deduction.branches(net, state, &self.trails) {
                    support |= trail.reason(end).set;
                    trail.list(net, &state.units, end, listings);
                }
                round.push(Found {
                    removals,
                    support,
                    chain: Some((deduction.key.complexity(), start..listings.len())),
                });
            }
        })
    }
}
