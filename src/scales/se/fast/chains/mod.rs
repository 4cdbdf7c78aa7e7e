//! The chain families, on sets of numbered candidates.
//!
//! Each family first works out, in no particular order and for all roots at once, where deductions can be. Only there
//! does it run Sudoku Explainer's ordered searches, which decide complexities and ties.

mod cycle_gate;
mod deduction;
mod forcing;
mod inner_patterns;
mod inner_statics;
mod nearest;
mod nested;
mod nested_search;
mod net;
mod plan;
mod reach;
mod set;
mod shortest;
mod spread;
mod trail;
mod tree;
mod trials;

use forcing::ForcingChains;
use nearest::Nearest;
use nested::Nested;
use nested_search::RealPosition;
use net::{Net, NetState};
use plan::{SearchPlan, agreements};
use reach::Reach;
use set::IdSet;
use shortest::Shortest;
use trials::Trials;

use super::position::Position;
use super::units::{UnitSet, Units};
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
        let narrow = position.grid().all_candidates().len() <= 256;
        #[cfg(test)]
        let narrow = narrow && !self.always_wide;
        if family == SeFamily::Level5 {
            // No known puzzle gets this far.
            plain::step(position.grid(), family, meter)
        } else if narrow {
            self.narrow.get_or_insert_default().step(simd, position, solution, family, meter)
        } else {
            self.wide.get_or_insert_default().step(simd, position, solution, family, meter)
        }
    }

    /// Some of what static forcing chains rated at most `limit` remove, unless there are none.
    /// `position` may hold only candidates that the last call of [`Self::step`] had.
    #[inline(always)]
    pub(super) fn removable<S: Simd>(&mut self, simd: S, position: &Position, limit: Difficulty) -> CandidateSet {
        match (&mut self.narrow, &mut self.wide) {
            (Some(finder), _) if finder.readiness != Readiness::Stale => finder.removable(simd, position, limit),
            (_, Some(finder)) => finder.removable(simd, position, limit),
            _ => unreachable!("`step` has numbered the candidates"),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Readiness {
    /// The net is of another puzzle.
    #[default]
    Stale,
    Numbered,
    /// Ready for Nishio and later families: links are listed, and `reach` and `trials` are of this net.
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
            let (net, state) = (&self.net, &self.state);
            let plan = match family {
                SeFamily::StaticChains => return Ok(self.shortest.step(simd, net, state, position.grid())),
                SeFamily::Multiple => {
                    self.reach.sync(simd, net, state);
                    let open = state.units.open_since(simd, &Units::EMPTY);
                    let agreed = agreements(net, state, open, &self.reach.rows, IdSet::EMPTY);
                    SearchPlan {
                        splits: self.nearest.splits(simd, net, state, &self.reach.rows, agreed),
                        ..SearchPlan::default()
                    }
                }
                SeFamily::Nishio | SeFamily::Dynamic => {
                    let trials = if family == SeFamily::Nishio { &mut self.nishio_trials } else { &mut self.trials };
                    trials.sync(simd, net, state);
                    trials.plan(simd, net, state)
                }
                _ => {
                    self.reach.sync(simd, net, state);
                    self.trials.sync(simd, net, state);
                    let real = RealPosition { net, state, reach: &self.reach, trials: &self.trials, family };
                    return Ok(self.nested.step(simd, real, meter)?.map(|best| best.hint(net, family)));
                }
            };
            let deductions = self.forcing.run(simd, net, state, family, &plan, meter)?;
            Ok(deductions.iter().min_by_key(|deduction| deduction.key).map(|best| best.hint(net, family)))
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
            (self.state.unknown, self.readiness) = (self.net.rebuild(grid, solution), Readiness::Numbered);
        } else {
            self.state.unknown = self.unknown_in(position);
        }
        self.synced = *grid.all_candidates();
        self.state.units.clone_from(position.units());
        if family >= SeFamily::Nishio && self.readiness != Readiness::Listed {
            self.net.list_links(position.units());
            self.reach.reset(&self.net);
            self.nishio_trials.reset(&self.net, UnitSet::HOUSES);
            self.trials.reset(&self.net, UnitSet::ALL);
            self.readiness = Readiness::Listed;
        }
    }
}
