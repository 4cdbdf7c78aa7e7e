//! The step of a family of level 1 to 4. Every root is sketched, and only those that can matter are searched in full.

use super::crew::Crew;
use super::nested_search::{Detail, Ground, Searcher};
use super::plan::{Deduction, Group, Key, Plan, agreements, roots_of};
use super::set::{Literal, Set, Table};
use super::trail::{Tip, Trail};
use super::tree::Pass;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::Units;
use crate::scales::se::rule::Shape;

#[derive(Default)]
pub(super) struct Nested<const V: usize> {
    crew: Crew<Searcher<V>>,
    /// By root.
    trails: Vec<Trail<V>>,
    made_false: Table<Set<V>>,
    groups: Vec<Group>,
}

impl<const V: usize> Nested<V> {
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<V>,
        meter: &mut Meter,
    ) -> Result<Option<Deduction>, Stop> {
        vectorize!(simd, {
            let Ground { net, state, family, .. } = ground;
            if self.trails.len() < 2 * net.len() {
                self.trails.resize_with(2 * net.len(), Trail::default);
            }
            let plan = self.plan(simd, ground, meter)?;
            plan.list_groups(net, state, family, &mut self.groups);
            self.search(simd, ground, roots_of(&self.groups, net, state), Detail::Full, meter)?;
            let (mut best, mut counted) = (None::<Deduction>, Vec::new());
            for group in &self.groups {
                group.deductions(
                    net,
                    state,
                    &self.trails,
                    #[inline(always)]
                    |mut deduction| {
                        let bound = best.map_or(Key::WORST, |best| best.key);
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
        ground: Ground<V>,
        roots: [Set<V>; 2],
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let literals = ground.net.ids().flat_map(|id| [false, true].map(|truth| Literal::new(id, truth)));
        let jobs = literals.zip(&mut self.trails).filter(|(root, _)| roots[usize::from(root.truth)].contains(root.id));
        self.crew.run(jobs, meter, |searcher, (root, trail), meter| {
            searcher.search(simd, ground, root, detail, trail, meter)
        })
    }

    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, ground: Ground<V>, meter: &mut Meter) -> Result<Plan<V>, Stop> {
        let Ground { net, state, .. } = ground;
        // A false root that has a strong link ends where its partner does.
        let links = Pass::new(net, state, Shape::StaticXy, state.units.pairs(simd));
        self.search(simd, ground, [state.unknown - links.linked, state.unknown], Detail::Sketch, meter)?;
        let mut plan = Plan::default();
        for id in state.unknown {
            let if_true = Literal::new(id, true);
            let if_false =
                links.partners(id).next().map_or(if_true.opposite(), |(partner, _)| Literal::new(partner, true));
            let mut made_false = [Set::ALL; 2];
            for (sign, root) in [if_false, if_true].into_iter().enumerate() {
                match &self.trails[root.index()] {
                    Trail { clash: Some(_), .. } => plan.refutable[sign] |= Set::of(id),
                    trail => made_false[sign] = trail.results[0],
                }
            }
            if made_false[0].intersects(&made_false[1]) {
                plan.doubles |= Set::of(id);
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
    mut key: Key,
    branches: &[(&'a Trail<V>, Tip)],
    bound: Key,
    counted: &mut Vec<(u32, &'a [Literal])>,
) -> Key {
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
