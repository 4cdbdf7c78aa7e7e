//! The shortest static forcing chains, by meeting in the middle.
//!
//! Level `k` holds, for each end of a strong link, all that is false within `k` further strong links if that end is
//! true. One end of a link is true, so what both ends make false is removed. A chain is seen from its middle link,
//! which halves the levels needed, and no path is ever built.

use super::net::Net;
use super::set::{Id, NOBODY, Set, Table};
use super::tree::Pass;
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::rule::Shape;

/// A candidate's weak links, padded so that most lists are read whole without a branch.
#[derive(Clone, Copy, Default)]
struct Rivals {
    in_houses: [Id; 20],
    in_cell: [Id; 8],
    /// Whether there are more than [`USUAL_IN_HOUSES`] or [`USUAL_IN_CELL`].
    are_many: bool,
}

const USUAL_IN_HOUSES: usize = 10;
const USUAL_IN_CELL: usize = 4;

impl Rivals {
    #[inline(always)]
    fn list<const V: usize>(&mut self, net: &Net<V>, id: Id) {
        (self.in_houses, self.in_cell) = ([NOBODY; 20], [NOBODY; 8]);
        let (in_houses, in_cell) = (net.weak_in_houses(id), net.cell_of(id) - Set::of(id));
        self.in_houses.iter_mut().zip(in_houses).for_each(|(place, rival)| *place = rival);
        self.in_cell.iter_mut().zip(in_cell).for_each(|(place, rival)| *place = rival);
        self.are_many = (in_houses.len() as usize > USUAL_IN_HOUSES) | (in_cell.len() as usize > USUAL_IN_CELL);
    }
}

#[derive(Default)]
pub(super) struct Spread<const V: usize> {
    links: Vec<(Id, Id)>,
    ends: Vec<Id>,
    levels: [Table<Set<V>>; 2],
    /// What is false if the candidate is false. Empty between searches.
    if_false: Table<Set<V>>,
    rivals: Table<Rivals>,
    /// The candidates whose rivals are listed.
    listed: Set<V>,
}

impl<const V: usize> Spread<V> {
    /// Call when the candidates are numbered anew.
    pub(super) fn forget(&mut self) {
        self.listed = Set::EMPTY;
    }

    /// The least complexity of a chain, if at most `longest`, and every candidate that a chain so short removes.
    /// With `greedy`, the next longer chains join in if they come at no cost and are within `longest`.
    pub(super) fn shortest_chains<S: Simd>(
        &mut self,
        simd: S,
        pass: &Pass<V>,
        longest: u32,
        greedy: bool,
    ) -> Option<(u32, Set<V>)> {
        vectorize!(simd, {
            self.prepare(pass);
            let found = self.search(pass.shape, longest, greedy);
            self.ends.iter().for_each(|&end| self.if_false[end] = Set::EMPTY);
            found
        })
    }

    #[inline(always)]
    fn search(&mut self, shape: Shape, longest: u32, greedy: bool) -> Option<(u32, Set<V>)> {
        let mut complexity = 6;
        while complexity <= longest {
            self.levels.swap(0, 1);
            let grew = if shape == Shape::StaticX { self.deepen::<false>() } else { self.deepen::<true>() };
            let [new, old] = &self.levels;
            let (mut shorter, mut longer) = (Set::EMPTY, Set::EMPTY);
            for &(one, other) in &self.links {
                shorter |= (old[one] & new[other]) | (new[one] & old[other]);
                longer |= new[one] & new[other];
            }
            if complexity + 2 <= longest && (greedy || shorter.is_empty()) && !longer.is_empty() {
                return Some((complexity + 2, longer));
            } else if !shorter.is_empty() {
                return Some((complexity, shorter));
            } else if !grew {
                break;
            }
            complexity += 4;
        }
        None
    }

    #[inline(always)]
    fn prepare(&mut self, pass: &Pass<V>) {
        self.links.clear();
        for unit in pass.links.iter() {
            self.links.push(pass.net.pair(unit, &pass.state.units));
        }
        self.ends.clear();
        for id in pass.linked {
            self.ends.push(id);
            self.levels[0][id] = pass.weak(id) & pass.state.unknown;
        }
        for id in pass.linked - self.listed {
            self.rivals[id].list(pass.net, id);
        }
        self.listed |= pass.linked;
    }

    /// Makes level 0 the next after level 1, and tells whether it is any larger.
    #[inline(always)]
    fn deepen<const CELLS: bool>(&mut self) -> bool {
        let [new, old] = &mut self.levels;
        for &(one, other) in &self.links {
            self.if_false[one] |= old[other];
            self.if_false[other] |= old[one];
        }
        let mut gained = Set::EMPTY;
        for &end in &self.ends {
            let Rivals { in_houses, in_cell, are_many } = &self.rivals[end];
            let union = |ids: &[Id]| ids.iter().fold(Set::EMPTY, |union, &id| union | self.if_false[id]);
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
