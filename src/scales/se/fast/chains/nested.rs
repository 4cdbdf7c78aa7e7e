//! The step of a family of level 1 to 4. Every root is sketched, and only those that can matter are searched in full.

use super::deduction::{ChainDeduction, ChainKey};
use super::nested_search::{Detail, RealPosition, Searcher};
use super::plan::{Group, SearchPlan, agreements, roots_of};
use super::set::{IdMap, IdSet, Literal};
use super::trail::{Tip, Trail};
use super::tree::StaticPass;
use crate::base::crew::Crew;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::Units;
use crate::scales::se::rule::ChainShape;

#[derive(Default)]
pub(super) struct Nested<const V: usize> {
    crew: Crew<Searcher<V>>,
    /// By root.
    trails: Vec<Trail<V>>,
    made_false: IdMap<IdSet<V>>,
    groups: Vec<Group>,
}

impl<const V: usize> Nested<V> {
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        meter: &mut Meter,
    ) -> Result<Option<ChainDeduction>, Stop> {
        vectorize!(simd, {
            let RealPosition { net, state, family, .. } = real;
            if self.trails.len() < 2 * net.len() {
                self.trails.resize_with(2 * net.len(), Trail::default);
            }
            let plan = self.plan(simd, real, meter)?;
            plan.list_groups(net, state, family, &mut self.groups);
            self.search(simd, real, roots_of(&self.groups, net, state), Detail::Full, meter)?;
            let (mut best, mut counted) = (None::<ChainDeduction>, Vec::new());
            for group in &self.groups {
                group.deductions(
                    net,
                    state,
                    &self.trails,
                    #[inline(always)]
                    |mut deduction| {
                        let bound = best.map_or(ChainKey::WORST, |best| best.key);
                        if deduction.key < bound {
                            let branches = deduction.branches(net, state, &self.trails);
                            deduction.key = with_inner_chains(deduction.key, &branches, bound, &mut counted);
                            best = if deduction.key < bound { Some(deduction) } else { best };
                        }
                    },
                );
            }
            Ok(best)
        })
    }

    fn search<S: Simd>(
        &mut self,
        simd: S,
        real: RealPosition<V>,
        roots: [IdSet<V>; 2],
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let literals = real.net.ids().flat_map(|id| [false, true].map(|truth| Literal::new(id, truth)));
        let jobs = literals.zip(&mut self.trails).filter(|(root, _)| roots[usize::from(root.truth)].contains(root.id));
        self.crew
            .run(jobs, meter, |searcher, (root, trail), meter| searcher.search(simd, real, root, detail, trail, meter))
    }

    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, real: RealPosition<V>, meter: &mut Meter) -> Result<SearchPlan<V>, Stop> {
        let RealPosition { net, state, .. } = real;
        // A false root that has a strong link ends where its partner does.
        let links = StaticPass::new(net, state, ChainShape::StaticXy, state.units.pairs(simd));
        self.search(simd, real, [state.unknown - links.linked, state.unknown], Detail::Sketch, meter)?;
        let mut plan = SearchPlan::default();
        for id in state.unknown {
            let if_true = Literal::new(id, true);
            let if_false =
                links.partners(id).next().map_or(if_true.opposite(), |(partner, _)| Literal::new(partner, true));
            let mut made_false = [IdSet::ALL; 2];
            for (sign, root) in [if_false, if_true].into_iter().enumerate() {
                match &self.trails[root.index()] {
                    Trail { clash: Some(_), .. } => plan.refutable[sign] |= IdSet::of(id),
                    trail => made_false[sign] = trail.results[0],
                }
            }
            if made_false[0].intersects(made_false[1]) {
                plan.doubles |= IdSet::of(id);
            }
            self.made_false[id] = made_false[1];
        }
        let open = state.units.open_since(simd, &Units::EMPTY);
        plan.splits = agreements(net, state, open, &self.made_false, plan.refutable[1]).0;
        Ok(plan)
    }
}

/// Adds the complexity of each distinct inner chain that the branches use, and gives up at `bound`.
#[inline(always)]
fn with_inner_chains<'a, const V: usize>(
    mut key: ChainKey,
    branches: &[(&'a Trail<V>, Tip)],
    bound: ChainKey,
    counted: &mut Vec<(u32, &'a [Literal])>,
) -> ChainKey {
    counted.clear();
    for &(trail, end) in branches {
        for chain in trail.inner_chains(end) {
            if key < bound && !counted.contains(&chain) {
                counted.push(chain);
                key = key.plus(chain.0);
            }
        }
    }
    key
}
