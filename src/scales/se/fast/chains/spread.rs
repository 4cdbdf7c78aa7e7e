//! The shortest static forcing chains, by meeting in the middle.
//!
//! Level `k` holds, for each end of a strong link, all that is false within `k` further strong links if that end is
//! true. One end of a link is true, so what both ends make false is removed. A chain is seen from its middle link,
//! which halves the levels needed, and no path is ever built.

use super::set::{Id, Set, Table};
use super::tree::Pass;
use crate::scales::se::fast::units::UNITS;
use crate::scales::se::rule::Shape;
use crate::simd::{Simd, simd};

/// Room for an entry for each of four units of every candidate, after the first, which stands for none.
const ENTRIES: usize = 4096;

#[derive(Clone, Copy)]
struct End {
    id: Id,
    /// For each unit, the entry of the end before this one in it, and of the end after.
    neighbours: [[u16; 4]; 2],
}

#[derive(Default)]
pub(super) struct Spread<const V: usize> {
    links: Vec<(Id, Id)>,
    ends: Vec<End>,
    levels: [Table<Set<V>>; 2],
    /// What is false if the candidate is false.
    if_false: Table<Set<V>>,
    /// Running unions along each unit.
    unions: Vec<Set<V>>,
}

impl<const V: usize> Spread<V> {
    /// The least complexity of a chain, if at most `longest`, and every candidate that a chain so short removes.
    /// With `greedy`, the next longer chains join in if they come at no cost and are within `longest`.
    #[simd]
    pub(super) fn shortest_chains<S: Simd>(
        &mut self,
        _simd: S,
        pass: &Pass<V>,
        longest: u32,
        greedy: bool,
    ) -> Option<(u32, Set<V>)> {
        self.prepare(pass);
        let mut complexity = 6;
        while complexity <= longest {
            self.levels.swap(0, 1);
            let grew = self.deepen();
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
        self.unions.resize(ENTRIES, Set::EMPTY);
        self.links.clear();
        for unit in pass.links.iter() {
            self.links.push(pass.net.pair(unit, &pass.state.units));
        }
        self.ends.clear();
        let mut latest = [0u16; UNITS];
        for id in pass.linked {
            let mut before = [0; 4];
            for (slot, seat) in pass.net.seats[id].iter().enumerate() {
                before[slot] = std::mem::replace(&mut latest[seat.unit], entry(self.ends.len(), slot));
            }
            self.ends.push(End { id, neighbours: [before, [0; 4]] });
            self.levels[0][id] = pass.weak(id) & pass.state.unknown;
            self.if_false[id] = Set::EMPTY;
        }
        latest.fill(0);
        for (number, end) in self.ends.iter_mut().enumerate().rev() {
            for (slot, seat) in pass.net.seats[end.id].iter().enumerate() {
                end.neighbours[1][slot] = std::mem::replace(&mut latest[seat.unit], entry(number, slot));
            }
            if pass.shape == Shape::StaticX {
                (end.neighbours[0][0], end.neighbours[1][0]) = (0, 0);
            }
        }
    }

    /// Makes level 0 the next after level 1, and tells whether it is any larger. A true end makes its unit mates
    /// false: a pass forwards gathers what follows from the mates before it, and a pass backwards from those after.
    #[inline(always)]
    fn deepen(&mut self) -> bool {
        let [new, old] = &mut self.levels;
        for &(one, other) in &self.links {
            self.if_false[one] |= old[other];
            self.if_false[other] |= old[one];
        }
        let unions = self.unions.first_chunk_mut::<ENTRIES>().expect("`prepare` made room");
        for (number, end) in self.ends.iter().enumerate() {
            new[end.id] = old[end.id] | gather(unions, number, end.neighbours[0], self.if_false[end.id]);
        }
        let mut gained = Set::EMPTY;
        for (number, end) in self.ends.iter().enumerate().rev() {
            new[end.id] |= gather(unions, number, end.neighbours[1], self.if_false[end.id]);
            gained |= new[end.id] - old[end.id];
        }
        !gained.is_empty()
    }
}

#[inline(always)]
fn entry(end: usize, slot: usize) -> u16 {
    (4 * end + 4 + slot) as u16
}

/// The union so far in each of an end's units. Its `own` set joins them for the ends that follow.
#[inline(always)]
fn gather<const V: usize>(unions: &mut [Set<V>; ENTRIES], end: usize, neighbours: [u16; 4], own: Set<V>) -> Set<V> {
    let mut gathered = Set::EMPTY;
    for (slot, neighbour) in neighbours.into_iter().enumerate() {
        let so_far = unions[usize::from(neighbour) % ENTRIES];
        gathered |= so_far;
        unions[(4 * end + 4) % ENTRIES + slot] = so_far | own;
    }
    gathered
}
