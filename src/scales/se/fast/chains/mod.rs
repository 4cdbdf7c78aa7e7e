//! The chain families, on sets of numbered candidates.
//!
//! Each family first works out, in no particular order and for all roots at once, where deductions can be. Only there
//! does it run Sudoku Explainer's ordered searches, which decide complexities and ties.

mod cycle_gate;
mod deduction;
mod forcing;
mod inner_patterns;
mod inner_statics;
mod links;
mod lookahead;
mod nearest;
mod nested;
mod nested_search;
mod net;
mod plan;
mod reach;
mod round;
mod set;
mod shortest;
mod sketch;
mod spread;
mod trail;
mod tree;
mod trials;

use deduction::ChainDeduction;
use forcing::ForcingChains;
use lookahead::Lookahead;
use nearest::Nearest;
use nested::Nested;
use nested_search::RealPosition;
use net::{Net, NetState};
use plan::{Group, SearchPlan, agreements};
use reach::Reach;
use round::Rounds;
use set::IdSet;
use shortest::Shortest;
use trials::Trials;

use super::position::Position;
use super::units::UnitSet;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::board::{Candidate, CandidateSet, Digit, Solution};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::Hint;
use crate::scales::se::plain;

/// A finder for each width of set, made on first use.
#[derive(Default)]
pub(super) struct Chains {
    narrow: Option<Box<ChainFinder<1>>>,
    wide: Option<Box<ChainFinder<3>>>,
    /// Lets tests reach the wide finder with ordinary puzzles.
    #[cfg(test)]
    pub(super) always_wide: bool,
}

/// Runs `$body` with the finder whose sets suit a position.
macro_rules! with_finder {
    ($chains:ident, $position:ident, $finder:ident => $body:expr) => {
        if $chains.is_narrow($position) {
            let $finder = $chains.narrow.get_or_insert_default();
            $body
        } else {
            let $finder = $chains.wide.get_or_insert_default();
            $body
        }
    };
}

impl Chains {
    /// Call before each puzzle.
    #[inline]
    pub(super) fn forget(&mut self) {
        self.narrow.iter_mut().for_each(|finder| finder.readiness = Readiness::Stale);
        self.wide.iter_mut().for_each(|finder| finder.readiness = Readiness::Stale);
    }

    /// The step of a chain family, in a position where all earlier families fail.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        solution: &Solution,
        family: SeFamily,
        meter: &mut Meter,
    ) -> Result<Option<Hint>, Stop> {
        meter.set_weight(position.grid().work_weight());
        if family == SeFamily::Level5 {
            // No known puzzle gets this far.
            return plain::step(position.grid(), family, meter);
        }
        with_finder!(self, position, finder => finder.step(simd, position, solution, family, meter))
    }

    #[inline(always)]
    fn is_narrow(&self, position: &Position) -> bool {
        #[cfg(test)]
        if self.always_wide {
            return false;
        }
        position.grid().all_candidates().len() <= 256
    }

    /// What the best static forcing chains remove, if they are rated at most `limit`. All earlier families must fail.
    #[inline(always)]
    pub(super) fn removable_next<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        solution: &Solution,
        limit: Difficulty,
    ) -> CandidateSet {
        with_finder!(self, position, finder => finder.removable_next(simd, position, solution, limit))
    }

    /// Whether dynamic contradictions solve the position, in which Nishio has just been asked.
    #[inline(always)]
    pub(super) fn contradictions_solve<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        with_finder!(self, position, finder => {
            finder.lookahead.solves(simd, &finder.net, &finder.state, &finder.trials, meter)
        })
    }

    /// Some of what static forcing chains rated at most `limit` remove, unless there are none.
    /// `position` may hold only candidates that the last call of [`Self::removable_next`] had.
    #[inline(always)]
    pub(super) fn removable<S: Simd>(&mut self, simd: S, position: &Position, limit: Difficulty) -> CandidateSet {
        match (&mut self.narrow, &mut self.wide) {
            (Some(finder), _) if finder.readiness != Readiness::Stale => finder.removable(simd, position, limit),
            (_, Some(finder)) => finder.removable(simd, position, limit),
            _ => unreachable!("the candidates have been numbered"),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Readiness {
    /// The net is of another puzzle.
    #[default]
    Stale,
    Numbered,
    /// Ready for Nishio and later families: links are listed, and all that they keep is of this net.
    Listed,
}

#[derive(Default)]
struct ChainFinder<const V: usize> {
    readiness: Readiness,
    net: Net<V>,
    state: NetState<V>,
    /// The candidates of `state`.
    synced: CandidateSet,
    shortest: Shortest<V>,
    reach: Reach<V>,
    nearest: Nearest<V>,
    nishio_trials: Trials<V>,
    trials: Trials<V>,
    forcing: ForcingChains<V>,
    nested: Nested<V>,
    rounds: Rounds<V>,
    lookahead: Lookahead<V>,
}

impl<const V: usize> ChainFinder<V> {
    fn step<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        solution: &Solution,
        family: SeFamily,
        meter: &mut Meter,
    ) -> Result<Option<Hint>, Stop> {
        vectorize!(simd, {
            meter.tick(3)?;
            self.sync(position, solution, family);
            if family == SeFamily::StaticChains && !self.may_have_static_chain(simd) {
                return Ok(None);
            }
            let (net, state) = (&self.net, &self.state);
            let plan = match family {
                SeFamily::StaticChains => return Ok(self.shortest.step(simd, net, state, position.grid())),
                SeFamily::Multiple => {
                    self.reach.sync(simd, net, state);
                    let agreed = agreements(net, state, state.units.open(simd), &self.reach.rows);
                    let unit = match self.nearest.best(simd, net, state, &self.reach.rows, agreed) {
                        Some((ChainDeduction { group: Group::Split(unit), .. }, true)) => unit,
                        best => return Ok(best.map(|(best, _)| best.hint(net, family))),
                    };
                    let mut plan = SearchPlan::default();
                    plan.splits.insert(unit);
                    plan
                }
                SeFamily::Nishio | SeFamily::Dynamic => {
                    let trials = if family == SeFamily::Nishio { &mut self.nishio_trials } else { &mut self.trials };
                    trials.sync(simd, net, state);
                    trials.plan(simd, net, state)
                }
                _ => {
                    self.reach.sync(simd, net, state);
                    self.trials.sync(simd, net, state);
                    self.rounds.prune();
                    let Self { reach, trials, rounds, .. } = self;
                    let real = RealPosition { net, state, reach, trials, rounds, family };
                    return Ok(self.nested.step(simd, real, meter)?.map(|best| best.hint(net, family)));
                }
            };
            let deductions = self.forcing.run(simd, net, state, family, &plan, meter)?;
            Ok(deductions.iter().min_by_key(|deduction| deduction.key).map(|best| best.hint(net, family)))
        })
    }

    /// Once later families keep `reach` up to date, it tells for less than a search that fails.
    #[inline(always)]
    fn may_have_static_chain<S: Simd>(&mut self, simd: S) -> bool {
        self.readiness != Readiness::Listed || !self.reach.sync(simd, &self.net, &self.state).is_empty()
    }

    fn removable_next<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        solution: &Solution,
        limit: Difficulty,
    ) -> CandidateSet {
        vectorize!(simd, {
            self.sync(position, solution, SeFamily::StaticChains);
            if self.may_have_static_chain(simd)
                && let Some((rating, removable)) =
                    self.shortest.forcing_chains(simd, &self.net, &self.state, position.grid())
                && rating < limit.plus_half_tenth()
            {
                return self.net.candidate_set(removable);
            }
            CandidateSet::EMPTY
        })
    }

    #[inline(always)]
    fn removable<S: Simd>(&mut self, simd: S, position: &Position, limit: Difficulty) -> CandidateSet {
        let state = NetState { units: position.units().clone(), unknown: self.unknown_in(position) };
        self.net.candidate_set(self.shortest.removable(simd, &self.net, &state, position.grid(), limit))
    }

    /// The candidates of a position that follows the last one synced.
    #[inline(always)]
    fn unknown_in(&self, position: &Position) -> IdSet<V> {
        let mut unknown = self.state.unknown;
        for digit in Digit::all() {
            for cell in self.synced[digit] - position.grid().positions(digit) {
                unknown -= IdSet::of(self.net.id(Candidate::new(cell, digit)));
            }
        }
        unknown
    }

    #[inline(always)]
    fn sync(&mut self, position: &Position, solution: &Solution, family: SeFamily) {
        let grid = position.grid();
        if self.readiness == Readiness::Stale {
            self.shortest.forget();
            (self.state.unknown, self.readiness) = (self.net.rebuild(position, solution), Readiness::Numbered);
        } else if self.synced != *grid.all_candidates() {
            self.state.unknown = self.unknown_in(position);
        }
        self.synced = *grid.all_candidates();
        self.state.units.clone_from(position.units());
        if family >= SeFamily::Nishio && self.readiness != Readiness::Listed {
            self.net.list_links(position.units());
            self.reach.reset(&self.net);
            self.nishio_trials.reset(&self.net, UnitSet::HOUSES);
            self.trials.reset(&self.net, UnitSet::ALL);
            self.nested.forget();
            self.rounds.clear();
            self.lookahead.forget();
            self.readiness = Readiness::Listed;
        }
    }
}
