//! One search of level 1 to 4, in full or as a sketch.

use super::forcing::Forcing;
use super::inner_patterns::InnerPatterns;
use super::inner_statics::InnerStatics;
use super::net::{Net, State};
use super::plan::{Plan, agreements};
use super::reach::Reach;
use super::set::{Literal, Set};
use super::trail::{DynamicLinks, Found, Queue, Search, Trail};
use super::trials::Trials;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::family::Family;
use crate::scales::se::fast::units::Units;

/// The real position, which all searches of a step start from.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a, const V: usize> {
    pub(super) net: &'a Net<V>,
    pub(super) state: &'a State<V>,
    pub(super) reach: &'a Reach<V>,
    pub(super) trials: &'a Trials<V>,
    pub(super) family: Family,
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
    queue: Queue,
    inner: InnerRules<V>,
}

#[derive(Default)]
struct InnerRules<const V: usize> {
    patterns: InnerPatterns<V>,
    statics: InnerStatics<V>,
    forcing: Forcing<V>,
    reach: Reach<V>,
    trials: Trials<V>,
    /// Whether `reach` or `trials` belongs to this search yet.
    copied: bool,
    round: Vec<Found<V>>,
    listings: Vec<Literal>,
}

impl<const V: usize> Searcher<V> {
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<V>,
        root: Literal,
        detail: Detail,
        trail: &mut Trail<V>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        vectorize!(simd, {
            let mut search = Search::new(ground.net, ground.state, root, trail, &mut self.queue);
            self.inner.copied = false;
            loop {
                meter.tick(1)?;
                search.propagate::<S, DynamicLinks>(simd);
                if search.is_refuted() {
                    return Ok(());
                }
                self.inner.ask(simd, ground, &search.state, detail, meter)?;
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
        ground: Ground<V>,
        state: &State<V>,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.round.clear();
        self.listings.clear();
        self.patterns.deliver(simd, ground.net, &ground.state.units, state, &mut self.round);
        match ground.family {
            _ if !self.round.is_empty() => Ok(()),
            Family::Level1 => Ok(()),
            Family::Level2 | Family::Level3 => self.ask_static(simd, ground, state, detail, meter),
            _ => self.ask_dynamic(simd, ground, state, detail, meter),
        }
    }

    #[inline(always)]
    fn sketch(&mut self, removals: Set<V>) {
        self.round.extend((!removals.is_empty()).then_some(Found { removals, support: Set::EMPTY, chain: None }));
    }

    #[inline(always)]
    fn ask_static<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<V>,
        state: &State<V>,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let net = ground.net;
        if !std::mem::replace(&mut self.copied, true) {
            self.reach.copy_from(ground.reach, net);
        }
        let doomed = self.reach.sync(simd, net, state);
        if !doomed.is_empty() {
            match detail {
                Detail::Sketch => self.sketch(doomed),
                Detail::Full => {
                    self.statics.deliver(simd, (net, state), (&self.reach, doomed), &mut self.round, &mut self.listings)
                }
            }
            return meter.tick(if detail == Detail::Full { doomed.len().into() } else { 1 });
        }
        if ground.family == Family::Level3 {
            let open = state.units.open_since(simd, &Units::EMPTY);
            let (splits, removals) = agreements(net, state, open, &self.reach.rows, Set::EMPTY);
            if detail == Detail::Sketch || removals.is_empty() {
                self.sketch(removals);
            } else {
                self.forcing.run(simd, net, state, Family::Multiple, &Plan { splits, ..Plan::default() }, meter)?;
                self.forcing.deliver(simd, net, state, &mut self.round, &mut self.listings);
            }
        }
        meter.tick(1)
    }

    #[inline(always)]
    fn ask_dynamic<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<V>,
        state: &State<V>,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let net = ground.net;
        if !std::mem::replace(&mut self.copied, true) {
            self.trials.copy_from(ground.trials, net);
        }
        let contradictory = self.trials.sync(simd, net, state);
        if detail == Detail::Full {
            let plan = self.trials.plan(simd, net, state);
            self.forcing.run(simd, net, state, Family::Dynamic, &plan, meter)?;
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
