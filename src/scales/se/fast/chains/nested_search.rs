//! One search of level 1 to 4, in full or as a sketch.

use super::forcing::ForcingChains;
use super::inner_patterns::InnerPatterns;
use super::inner_statics::InnerStatics;
use super::net::{Net, NetState};
use super::plan::{SearchPlan, agreements};
use super::reach::Reach;
use super::set::{IdSet, Literal};
use super::trail::{DynamicLinks, FalseQueue, InnerDeduction, Propagation, Trail};
use super::trials::Trials;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::family::SeFamily;
use crate::scales::se::fast::units::Units;

/// The real position, which all searches of a step start from.
#[derive(Clone, Copy)]
pub(super) struct RealPosition<'a, const V: usize> {
    pub(super) net: &'a Net<V>,
    pub(super) state: &'a NetState<V>,
    pub(super) reach: &'a Reach<V>,
    pub(super) trials: &'a Trials<V>,
    pub(super) family: SeFamily,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Takes the removals of inner chains as a set, without finding the chains. It derives all that the full search
    /// does, and meets a contradiction if that does, but its order and sizes mean nothing.
    Sketch,
    Full,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Searcher<const V: usize> {
    queue: FalseQueue,
    inner: InnerRules<V>,
}

#[derive(Default)]
struct InnerRules<const V: usize> {
    patterns: InnerPatterns<V>,
    statics: InnerStatics<V>,
    forcing: ForcingChains<V>,
    reach: Reach<V>,
    trials: Trials<V>,
    /// Whether `reach` or `trials` belongs to this search yet.
    copied: bool,
    round: Vec<InnerDeduction<V>>,
    listings: Vec<Literal>,
}

impl<const V: usize> Searcher<V> {
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        root: Literal,
        detail: Detail,
        trail: &mut Trail<V>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        vectorize!(simd, {
            let mut search = Propagation::new(real.net, real.state, root, trail, &mut self.queue);
            self.inner.copied = false;
            loop {
                meter.tick(1)?;
                search.propagate::<S, DynamicLinks>(simd);
                if search.is_refuted() {
                    return Ok(());
                }
                self.inner.ask(simd, real, &search.state, detail, meter)?;
                if self.inner.round.is_empty() {
                    return Ok(());
                }
                search.remove(&self.inner.round, &self.inner.listings);
            }
        })
    }
}

impl<const V: usize> InnerRules<V> {
    /// Fills the round from the first rule that has a deduction. Every deduction is usable: one that needed no erased
    /// candidate would hold in the real position, where these rules have all failed.
    #[inline(always)]
    fn ask<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        state: &NetState<V>,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.round.clear();
        self.listings.clear();
        self.patterns.deliver(simd, real.net, &real.state.units, state, &mut self.round);
        match real.family {
            _ if !self.round.is_empty() => Ok(()),
            SeFamily::Level1 => Ok(()),
            SeFamily::Level2 | SeFamily::Level3 => self.ask_static(simd, real, state, detail, meter),
            _ => self.ask_dynamic(simd, real, state, detail, meter),
        }
    }

    #[inline(always)]
    fn sketch(&mut self, removals: IdSet<V>) {
        self.round.extend((!removals.is_empty()).then_some(InnerDeduction {
            removals,
            support: IdSet::EMPTY,
            chain: None,
        }));
    }

    #[inline(always)]
    fn ask_static<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        state: &NetState<V>,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let net = real.net;
        if !std::mem::replace(&mut self.copied, true) {
            self.reach.copy_from(real.reach, net);
        }
        let doomed = self.reach.sync(simd, net, state);
        if !doomed.is_empty() {
            match detail {
                Detail::Sketch => self.sketch(doomed),
                Detail::Full => {
                    self.statics.deliver(simd, (net, state), (&self.reach, doomed), &mut self.round, &mut self.listings)
                }
            }
            return meter.tick(if detail == Detail::Full { doomed.len() as u64 } else { 1 });
        }
        if real.family == SeFamily::Level3 {
            let open = state.units.open_since(simd, &Units::EMPTY);
            let (splits, removals) = agreements(net, state, open, &self.reach.rows, IdSet::EMPTY);
            if detail == Detail::Sketch || removals.is_empty() {
                self.sketch(removals);
            } else {
                self.forcing.run(
                    simd,
                    net,
                    state,
                    SeFamily::Multiple,
                    &SearchPlan { splits, ..SearchPlan::default() },
                    meter,
                )?;
                self.forcing.deliver(simd, net, state, &mut self.round, &mut self.listings);
            }
        }
        meter.tick(1)
    }

    #[inline(always)]
    fn ask_dynamic<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        state: &NetState<V>,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let net = real.net;
        if !std::mem::replace(&mut self.copied, true) {
            self.trials.copy_from(real.trials, net);
        }
        let contradictory = self.trials.sync(simd, net, state);
        if detail == Detail::Full {
            let plan = self.trials.plan(simd, net, state);
            self.forcing.run(simd, net, state, SeFamily::Dynamic, &plan, meter)?;
            self.forcing.deliver(simd, net, state, &mut self.round, &mut self.listings);
        } else if contradictory.is_empty() {
            let (_, removals) = self.trials.agreements(simd, net, state);
            self.sketch(removals);
        } else {
            self.sketch(contradictory);
        }
        meter.tick(8)
    }
}
