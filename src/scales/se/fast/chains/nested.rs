//! The step of a family of level 1 to 4.
//!
//! Every candidate has a sketch, which is carried from step to step. Together they tell which groups can have a
//! deduction. Contradictions are searched in full first, and the best so far bounds all later searches. Any other root
//! is searched only if one of its groups could still win, and only as far as that group's conclusions.

use std::sync::atomic::{AtomicU32, Ordering};

use arrayvec::ArrayVec;

use super::deduction::{ChainDeduction, ChainKey};
use super::nested_search::{RealPosition, Searcher};
use super::plan::{Group, SearchPlan, agreements};
use super::set::{Id, IdMap, IdSet, Literal};
use super::sketch::Sketch;
use super::trail::{Trail, nested_complexity};
use crate::base::crew::Crew;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::family::SeFamily;

/// What a level keeps from one step to the next.
#[derive(Default)]
struct Level<const V: usize> {
    /// By candidate.
    sketches: Vec<Sketch<V>>,
    /// By root, the complexity of its contradiction at the last step. The simplest are likely to be so again.
    complexities: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Nested<const V: usize> {
    crew: Crew<Searcher<V>>,
    levels: [Level<V>; 4],
    made_false: IdMap<IdSet<V>>,
    groups: Vec<Group>,
    /// By root.
    trails: Vec<Trail<V>>,
    /// By root, the candidates that its search still has to decide.
    wanted: Vec<IdSet<V>>,
}

impl<const V: usize> Nested<V> {
    /// Call when the candidates are numbered anew.
    pub(super) fn forget(&mut self) {
        for level in &mut self.levels {
            level.sketches.clear();
            level.complexities.clear();
        }
    }

    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        meter: &mut Meter,
    ) -> Result<Option<ChainDeduction>, Stop> {
        vectorize!(simd, {
            let RealPosition { net, state, family, .. } = real;
            let level = family as usize - SeFamily::Level1 as usize;
            self.sketch(simd, real, level, meter)?;
            let plan = self.plan(simd, real, level);
            plan.list_groups(net, state, family, &mut self.groups);
            if self.trails.len() < 2 * net.len() {
                self.trails.resize_with(2 * net.len(), Trail::default);
            }
            self.refute(simd, real, level, plan.refutable, meter)?;

            // The groups whose roots have all been searched now set the bound for the others.
            let (mut best, mut groups) = (None, std::mem::take(&mut self.groups));
            groups.retain(|group| {
                let is_searched = group.roots(net, state).iter().all(|root| root.is_in(&plan.refutable));
                if is_searched {
                    self.judge(simd, real, *group, &mut best);
                }
                !is_searched
            });
            let bound = best.map_or(u32::MAX, |best| best.key.complexity());
            self.wanted.clear();
            self.wanted.resize(2 * net.len(), IdSet::EMPTY);
            groups.retain(|&group| self.want_conclusions(simd, real, level, group, &plan.refutable, bound));
            let jobs = net.literals().zip(&self.wanted).zip(&mut self.trails);
            self.crew.run(
                jobs.filter(|((_, wanted), _)| !wanted.is_empty()),
                meter,
                |searcher, ((root, &wanted), trail), meter| {
                    searcher.search(simd, real, (root, wanted), bound, trail, meter)
                },
            )?;
            groups.iter().for_each(|&group| self.judge(simd, real, group, &mut best));
            self.groups = groups;
            Ok(best)
        })
    }

    /// Brings a level's sketches up to date. Each takes in what the level below, which has just failed, found out.
    #[inline(always)]
    fn sketch<S: Simd>(&mut self, simd: S, real: RealPosition<V>, level: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (below, own) = self.levels.split_at_mut(level);
        let (sketches, removed) = (&mut own[0].sketches, real.net.removed(real.state));
        sketches.resize_with(real.net.len(), Sketch::default);
        let jobs = real.net.ids().zip(sketches).filter(|(id, _)| real.state.unknown.contains(*id));
        self.crew.run(jobs, meter, |searcher, (id, sketch), meter| {
            let known = below.last().and_then(|below| below.sketches.get(id.index()));
            searcher.sketch(simd, real, id, known.map_or(removed, |known| removed | known.results[0]), sketch, meter)
        })
    }

    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, real: RealPosition<V>, level: usize) -> SearchPlan<V> {
        let (RealPosition { net, state, .. }, level) = (real, &self.levels[level]);
        let mut plan = SearchPlan::default();
        for id in state.unknown {
            let sketch = &level.sketches[id.index()];
            self.made_false[id] = sketch.results[0];
            if sketch.is_refuted() {
                plan.refutable[1] |= IdSet::of(id);
            }
        }
        // A false root needs no sketch of its own, since it follows from each of its rivals.
        for id in state.unknown {
            let mut agreed = (self.made_false[id] & state.unknown) - IdSet::of(id);
            let mut rivals = (net.weak[id] & state.unknown).into_iter();
            while let Some(rival) = rivals.next().filter(|_| !agreed.is_empty()) {
                agreed &= self.made_false[rival];
            }
            if !agreed.is_empty() {
                plan.doubles |= IdSet::of(id);
            }
            if (net.weak[id] & state.unknown).is_subset_of(plan.refutable[1]) {
                plan.refutable[0] |= IdSet::of(id);
            }
        }
        plan.splits = agreements(net, state, state.units.open(simd), &self.made_false).0;
        plan
    }

    /// Searches from the roots that may be contradictory, each as far as could beat the best contradiction so far.
    #[inline(always)]
    fn refute<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        level: usize,
        roots: [IdSet<V>; 2],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let complexities = &mut self.levels[level].complexities;
        complexities.resize(2 * real.net.len(), u32::MAX);
        let jobs = real.net.literals().zip(complexities).zip(&mut self.trails);
        let mut jobs: Vec<_> = jobs.filter(|((root, _), _)| root.is_in(&roots)).collect();
        jobs.sort_by_key(|((_, complexity), _)| **complexity);
        let best = AtomicU32::new(u32::MAX);
        self.crew.run(jobs.into_iter(), meter, |searcher, ((root, complexity), trail), meter| {
            searcher.search(simd, real, (root, IdSet::ALL), best.load(Ordering::Relaxed), trail, meter)?;
            *complexity =
                trail.clash.map_or(u32::MAX, |ends| nested_complexity(&ends.map(|end| (&*trail, end)), u32::MAX));
            best.fetch_min(*complexity, Ordering::Relaxed);
            Ok(())
        })
    }

    /// Lets the deductions of a group whose searches are done compete with the best.
    fn judge<S: Simd>(&self, simd: S, real: RealPosition<V>, group: Group, best: &mut Option<ChainDeduction>) {
        vectorize!(simd, {
            group.deductions(
                real.net,
                real.state,
                &self.trails,
                #[inline(always)]
                |mut deduction| {
                    let bound = best.map_or(ChainKey::WORST, |best| best.key);
                    if deduction.key < bound {
                        let branches = deduction.branches(real.net, real.state, &self.trails);
                        deduction.key = deduction.key.with_complexity(nested_complexity(&branches, bound.complexity()));
                        *best = if deduction.key < bound { Some(deduction) } else { *best };
                    }
                },
            );
        })
    }

    /// Asks a group's roots that are not yet `searched` for each conclusion that could cost at most `bound`.
    /// Tells whether there is any.
    fn want_conclusions<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        level: usize,
        group: Group,
        searched: &[IdSet<V>; 2],
        bound: u32,
    ) -> bool {
        vectorize!(simd, {
            let (mut trails, mut others) = (ArrayVec::<&Trail<V>, 9>::new(), ArrayVec::<Literal, 9>::new());
            let mut agreed = [real.state.unknown; 2];
            for root in group.roots(real.net, real.state) {
                let results = if root.is_in(searched) {
                    trails.push(&self.trails[root.index()]);
                    self.trails[root.index()].results
                } else {
                    others.push(root);
                    self.levels[level].outline(real, root)
                };
                agreed = [agreed[0] & results[0], agreed[1] & results[1]];
            }
            let mut wanted = IdSet::EMPTY;
            for truth in [false, true] {
                for id in agreed[usize::from(truth)] {
                    let branches: ArrayVec<_, 9> =
                        trails.iter().map(|&trail| (trail, trail.end(Literal::new(id, truth)))).collect();
                    if nested_complexity(&branches, bound) + others.len() as u32 <= bound {
                        wanted |= IdSet::of(id);
                    }
                }
            }
            others.iter().for_each(|root| self.wanted[root.index()] |= wanted);
            !wanted.is_empty()
        })
    }
}

impl<const V: usize> Level<V> {
    /// Includes the results of a root. Those of a false one are results of all its rivals.
    #[inline(always)]
    fn outline(&self, real: RealPosition<V>, root: Literal) -> [IdSet<V>; 2] {
        let of = |id: Id| self.sketches[id.index()].results;
        if root.truth {
            return of(root.id);
        }
        let mut results = [IdSet::ALL; 2];
        for rival in real.net.weak[root.id] & real.state.unknown {
            results = [results[0] & of(rival)[0], results[1] & of(rival)[1]];
        }
        results
    }
}
