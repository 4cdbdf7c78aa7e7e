//! One search of level 1 to 4, in full or as a sketch.

use std::sync::Arc;

use super::forcing::ForcingChains;
use super::inner_patterns::InnerPatterns;
use super::inner_statics::InnerStatics;
use super::net::{Net, NetState};
use super::plan::{SearchPlan, agreements};
use super::reach::Reach;
use super::round::{Round, Rounds};
use super::set::{Id, IdSet, Literal};
use super::sketch::Sketch;
use super::trail::{DynamicLinks, FalseQueue, Propagation, Trail, nested_complexity};
use super::trials::Trials;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::family::SeFamily;
use crate::scales::se::fast::units::Units;

/// The least that one more inner chain adds to a deduction: four literals, its removal, and another branch.
const LEAST_FOR_A_CHAIN: u32 = 6;

/// The real position, which all searches of a step start from.
#[derive(Clone, Copy)]
pub(super) struct RealPosition<'a, const V: usize> {
    pub(super) net: &'a Net<V>,
    pub(super) state: &'a NetState<V>,
    pub(super) reach: &'a Reach<V>,
    pub(super) trials: &'a Trials<V>,
    pub(super) rounds: &'a Rounds<V>,
    pub(super) family: SeFamily,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Searcher<const V: usize> {
    queue: FalseQueue,
    inner: InnerRules<V>,
}

/// Every deduction of these is usable: one that needed no erased candidate would hold in the real position, where they
/// have all failed.
#[derive(Default)]
struct InnerRules<const V: usize> {
    patterns: InnerPatterns<V>,
    statics: InnerStatics<V>,
    forcing: ForcingChains<V>,
    reach: Reach<V>,
    trials: Trials<V>,
    /// Whether `reach` or `trials` belongs to this search yet.
    copied: bool,
    round: Round<V>,
}

impl<const V: usize> Searcher<V> {
    /// Closes the sketch of a candidate under the family's rules, given that `falses` are false. It begins if blank.
    pub(super) fn sketch<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        root: Id,
        mut falses: IdSet<V>,
        sketch: &mut Sketch<V>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        vectorize!(simd, {
            if sketch.results[1].is_empty() {
                *sketch = Sketch::new(real.state);
                falses |= sketch.assume(real.net, root);
            } else if !sketch.would_learn(falses) {
                return Ok(());
            }
            meter.tick(1)?;
            let closed = sketch.state.units.clone();
            self.inner.start(&closed);
            while !falses.is_empty() {
                sketch.remove(simd, real.net, falses);
                if sketch.is_refuted() {
                    break;
                }
                falses = self.inner.patterns.removals(simd, real.net, &sketch.state);
                let needs_chains = match real.family {
                    SeFamily::Level1 => false,
                    SeFamily::Level2 => !sketch.state.units.pairs_since(simd, &closed).is_empty(),
                    _ => true,
                };
                if falses.is_empty() && needs_chains {
                    falses = self.inner.chain_removals(simd, real, &sketch.state, meter)?;
                }
            }
            Ok(())
        })
    }

    /// Searches until all that is `wanted` is decided, or nothing more can be part of a deduction within `bound`.
    ///
    /// A round of the family's last rule delivers all that the inner rules see. So whatever comes later descends from
    /// one of its removals, and costs at least as much as the cheapest.
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        (root, wanted): (Literal, IdSet<V>),
        bound: u32,
        trail: &mut Trail<V>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        vectorize!(simd, {
            let mut search = Propagation::new(real.net, real.state, root, trail, &mut self.queue);
            self.inner.start(&real.state.units);
            let mut latest = IdSet::EMPTY;
            loop {
                meter.tick(1)?;
                search.propagate::<S, DynamicLinks>(simd);
                if search.is_refuted() || !wanted.intersects(search.state.unknown) {
                    return Ok(());
                }
                let patterns = self.inner.patterns.deliver(simd, real.net, &search.state);
                if !patterns.is_empty() {
                    search.remove_by_patterns(patterns.iter().map(|(_, found)| found));
                    continue;
                }
                let (trail, bound) = (search.trail(), bound.saturating_sub(LEAST_FOR_A_CHAIN));
                let cost = |id| nested_complexity(&[(trail, trail.end(Literal::new(id, false)))], bound);
                if !latest.is_empty() && latest.into_iter().all(|id| cost(id) > bound) {
                    return Ok(());
                }
                let Some((rule, round)) = self.inner.first_chains(simd, real, &search.state, meter)? else {
                    return Ok(());
                };
                if real.family.inner_rules().last() == Some(&rule) {
                    latest = round.removals();
                }
                search.remove_by_chains(round);
            }
        })
    }
}

impl<const V: usize> InnerRules<V> {
    /// Begins a search from units in which no inner rule has a deduction.
    #[inline(always)]
    fn start(&mut self, units: &Units) {
        self.patterns.start(units);
        self.copied = false;
    }

    /// Brings `reach` or, at level 4, `trials` up to a state, and returns the candidates that refute themselves.
    #[inline(always)]
    fn sync<S: Simd>(&mut self, simd: S, real: RealPosition<V>, state: &NetState<V>) -> IdSet<V> {
        let is_first = !std::mem::replace(&mut self.copied, true);
        if real.family == SeFamily::Level4 {
            if is_first {
                self.trials.copy_from(real.trials, real.net);
            }
            self.trials.sync(simd, real.net, state)
        } else {
            if is_first {
                self.reach.copy_from(real.reach, real.net);
            }
            self.reach.sync(simd, real.net, state)
        }
    }

    /// Some of what the family's inner chains remove, unless they remove nothing.
    #[inline(always)]
    fn chain_removals<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        state: &NetState<V>,
        meter: &mut Meter,
    ) -> Result<IdSet<V>, Stop> {
        meter.tick(if real.family == SeFamily::Level4 { 8 } else { 1 })?;
        let refuted = self.sync(simd, real, state);
        Ok(match real.family {
            SeFamily::Level3 if refuted.is_empty() => {
                agreements(real.net, state, state.units.open(simd), &self.reach.rows).1
            }
            SeFamily::Level4 if refuted.is_empty() => self.trials.agreements(simd, real.net, state).1,
            _ => refuted,
        })
    }

    /// The first inner chain family that has a deduction, with its round.
    #[inline(always)]
    fn first_chains<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        state: &NetState<V>,
        meter: &mut Meter,
    ) -> Result<Option<(SeFamily, Arc<Round<V>>)>, Stop> {
        for &rule in real.family.inner_rules().iter().filter(|&&rule| rule >= SeFamily::StaticChains) {
            let round = match real.rounds.get(rule, state.unknown) {
                Some(round) => round,
                None => {
                    self.fill_round(simd, real, rule, state, meter)?;
                    real.rounds.insert(rule, state.unknown, &self.round)
                }
            };
            if !round.deductions.is_empty() {
                return Ok(Some((rule, round)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn fill_round<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        rule: SeFamily,
        state: &NetState<V>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.round.deductions.clear();
        self.round.listings.clear();
        let (net, refuted) = (real.net, self.sync(simd, real, state));
        let (plan, ticks) = match rule {
            SeFamily::StaticChains => {
                if !refuted.is_empty() {
                    self.statics.deliver(simd, (net, state), (&self.reach, refuted), &mut self.round);
                }
                return meter.tick(1 + refuted.len() as u64);
            }
            SeFamily::Multiple => {
                let (splits, _) = agreements(net, state, state.units.open(simd), &self.reach.rows);
                (SearchPlan { splits, ..SearchPlan::default() }, 1)
            }
            _ => (self.trials.plan(simd, net, state), 8),
        };
        self.forcing.run(simd, net, state, rule, &plan, meter)?;
        self.forcing.deliver(simd, net, state, &mut self.round);
        meter.tick(ticks)
    }
}
