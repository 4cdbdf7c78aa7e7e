//! The shortest static forcing chains, by meeting in the middle.
//!
//! Level `k` holds, for each end of a strong link, all that is false within `k` further strong links if that end is
//! true. One end of a link is true, so what both ends make false is removed. A chain is seen from its middle link,
//! which halves the levels needed, and no path is ever built.

use super::links::{RealPass, StrongLink};
use super::net::Net;
use super::set::{Id, IdMap, IdSet, NOBODY};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::rule::ChainShape;

/// A candidate's weak links, padded so that most lists are read whole without a branch.
#[derive(Clone, Copy, Default)]
struct Rivals {
    in_houses: [Id; 20],
    in_cell: [Id; 8],
    /// Whether there are more than [`USUAL_IN_HOUSES`] or [`USUAL_IN_CELL`].
    are_many: bool,
}

/// A shorter one is pointing or claiming.
const SHORTEST_CHAIN: u32 = 6;

const USUAL_IN_HOUSES: usize = 10;
const USUAL_IN_CELL: usize = 4;

impl Rivals {
    #[inline(always)]
    fn list<const V: usize>(&mut self, net: &Net<V>, id: Id) {
        let places = net.weak_places(id, &net.units);
        let (mut in_cell, mut in_houses) = (places & 0xffff, places & !0xffff);
        let fill = |ids: &mut [Id], places: &mut u64| {
            for rival in ids {
                *rival = net.next_rival(id, places);
            }
        };
        fill(&mut self.in_houses[..USUAL_IN_HOUSES], &mut in_houses);
        fill(&mut self.in_cell[..USUAL_IN_CELL], &mut in_cell);
        self.are_many = in_houses | in_cell != 0;
        if self.are_many {
            fill(&mut self.in_houses[USUAL_IN_HOUSES..], &mut in_houses);
            fill(&mut self.in_cell[USUAL_IN_CELL..], &mut in_cell);
        }
    }
}

/// The least complexity of a forcing chain, and every candidate that a chain so short removes.
#[derive(Clone, Copy)]
pub(super) struct ShortestChains<const V: usize> {
    pub(super) complexity: u32,
    pub(super) removable: IdSet<V>,
}

#[derive(Default)]
pub(super) struct Spread<const V: usize> {
    ends: Vec<Id>,
    levels: [IdMap<IdSet<V>>; 2],
    /// What is false if the candidate is false. Empty between searches.
    if_false: IdMap<IdSet<V>>,
    rivals: IdMap<Rivals>,
    /// The candidates whose rivals are listed.
    listed: IdSet<V>,
}

impl<const V: usize> Spread<V> {
    /// Call when the candidates are numbered anew.
    pub(super) fn forget(&mut self) {
        self.listed = IdSet::EMPTY;
    }

    /// Within `longest`. With `greedy`, the next longer chains join in if they come at no cost.
    pub(super) fn shortest_chains<S: Simd>(
        &mut self,
        simd: S,
        real: &RealPass<V>,
        longest: u32,
        greedy: bool,
    ) -> Option<ShortestChains<V>> {
        vectorize!(simd, {
            if longest < SHORTEST_CHAIN {
                return None;
            }
            self.prepare(real);
            let found = self.search(real, longest, greedy);
            let if_false = &mut *self.if_false.0;
            for &end in &self.ends {
                if_false[end] = IdSet::EMPTY;
            }
            found
        })
    }

    #[inline(always)]
    fn search(
        &mut self,
        RealPass { pass, links }: &RealPass<V>,
        longest: u32,
        greedy: bool,
    ) -> Option<ShortestChains<V>> {
        let mut complexity = SHORTEST_CHAIN;
        while complexity <= longest {
            self.levels.swap(0, 1);
            let grew = if pass.shape == ChainShape::StaticX {
                self.deepen::<false>(links)
            } else {
                self.deepen::<true>(links)
            };
            let [new, old] = &self.levels;
            let (mut shorter, mut longer) = (IdSet::EMPTY, IdSet::EMPTY);
            for &StrongLink { true_end: one, false_end: other } in *links {
                shorter |= (old[one] & new[other]) | (new[one] & old[other]);
                longer |= new[one] & new[other];
            }
            if complexity + 2 <= longest && (greedy || shorter.is_empty()) && !longer.is_empty() {
                return Some(ShortestChains { complexity: complexity + 2, removable: longer });
            } else if !shorter.is_empty() {
                return Some(ShortestChains { complexity, removable: shorter });
            } else if !grew {
                break;
            }
            complexity += 4;
        }
        None
    }

    #[inline(always)]
    fn prepare(&mut self, RealPass { pass, .. }: &RealPass<V>) {
        let (level, mut ends) = (&mut *self.levels[0].0, std::mem::take(&mut self.ends));
        ends.clear();
        for id in pass.linked {
            ends.push(id);
            level[id] = pass.weak(id) & pass.state.unknown;
        }
        self.ends = ends;
        for id in pass.linked - self.listed {
            self.rivals[id].list(pass.net, id);
        }
        self.listed |= pass.linked;
    }

    /// Makes level 0 the next after level 1, and tells whether it is any larger.
    #[inline(always)]
    fn deepen<const CELLS: bool>(&mut self, links: &[StrongLink]) -> bool {
        // Borrowed once, since the optimiser cannot tell that a store to a set leaves the boxes where they are.
        let [IdMap(new), IdMap(old)] = &mut self.levels;
        let (new, old) = (&mut **new, &**old);
        let (if_false, rivals) = (&mut *self.if_false.0, &*self.rivals.0);
        for &StrongLink { true_end: one, false_end: other } in links {
            if_false[one] |= old[other];
            if_false[other] |= old[one];
        }
        let mut gained = IdSet::EMPTY;
        for &end in &self.ends {
            let Rivals { in_houses, in_cell, are_many } = &rivals[end];
            let union = |ids: &[Id]| ids.iter().fold(IdSet::EMPTY, |union, &id| union | if_false[id]);
            let in_cell = if CELLS { in_cell } else { &[NOBODY; 8] };
            let mut reached = union(&in_houses[..USUAL_IN_HOUSES]) | union(&in_cell[..USUAL_IN_CELL]);
            if *are_many {
                reached |= union(&in_houses[USUAL_IN_HOUSES..]) | union(&in_cell[USUAL_IN_CELL..]);
            }
            gained |= reached - old[end];
            new[end] = reached | old[end];
        }
        !gained.is_empty()
    }
}
