//! The few roots from which an ordered search could meet a useful cycle.
//!
//! The literals of a cycle all stand or fall together, so in one of its two readings each agrees with the solution.
//! That reading leads from a true candidate, over a false one, to the next true one, and a false candidate has just
//! four true neighbours, one in each unit. Walks from every strong link are followed at once, a bit for each.

use super::set::{CAPACITY, Id, Set, Table};
use super::tree::Pass;
use crate::scales::se::fast::units::Seat;
use crate::scales::se::rule::Shape;

/// A number that no candidate has.
const NOBODY: Id = Id::new(CAPACITY - 1);

#[derive(Clone, Copy)]
struct Link {
    true_end: Id,
    false_end: Id,
    /// The other true candidates that are weakly linked to the false end.
    sources: [Id; 4],
}

#[derive(Default)]
pub(super) struct CycleGate<const W: usize> {
    links: Vec<Link>,
    /// For each true candidate, the links whose walks arrive there at this step, and at the next.
    arrivals: [Table<Set<W>>; 2],
    /// For each false candidate, its own links. Their walks may not pass it.
    barred: Table<Set<W>>,
}

impl<const W: usize> CycleGate<W> {
    /// Two sets that include every candidate of every cycle that removes something: of those shorter than `longest`,
    /// and of those no longer. `near` includes what a cycle can remove through literals that are not neighbours on it.
    #[inline(always)]
    pub(super) fn roots(&mut self, pass: &Pass<W>, longest: u32, near: Set<W>) -> [Set<W>; 2] {
        if longest < 6 {
            return [Set::EMPTY; 2];
        }
        self.collect_links(pass);
        if self.links.len() > 64 * W {
            return [pass.linked; 2];
        }
        let (net, mut roots) = (pass.net, [Set::EMPTY; 2]);
        for (roots, closed) in roots.iter_mut().zip(self.closed_walks(longest as usize / 2)) {
            let (mut members, mut seeing_true, mut seeing_false) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
            for number in closed {
                let Link { true_end, false_end, .. } = self.links[number.index()];
                members |= Set::of(true_end) | Set::of(false_end);
                seeing_true |= net.weak_in_houses(true_end);
                seeing_false |= net.weak_in_houses(false_end);
            }
            // Neighbours remove something only if they share a house with a third candidate.
            let crowded = |seat: &Seat| {
                pass.state.units[seat.unit].count_ones() > 2 && members.contains(net.true_member[seat.unit])
            };
            let mut false_ends = closed.into_iter().map(|number| self.links[number.index()].false_end);
            let seen = seeing_true & seeing_false & pass.state.unknown;
            if seen.intersects(&near) || (!seen.is_empty() && false_ends.any(|id| net.seats[id][1..].iter().any(crowded))) {
                *roots = members;
            }
        }
        roots
    }

    #[inline(always)]
    fn collect_links(&mut self, pass: &Pass<W>) {
        let net = pass.net;
        self.links.clear();
        for unit in pass.links.iter() {
            let ((one, other), true_end) = (net.pair(unit, &pass.state.units), net.true_member[unit]);
            let false_end = if one == true_end { other } else { one };
            let mut sources = [NOBODY; 4];
            for (slot, seat) in net.seats[false_end].iter().enumerate() {
                let source = net.true_member[seat.unit];
                let usable =
                    (source != true_end) & pass.linked.contains(source) & (slot > 0 || pass.shape != Shape::StaticX);
                sources[slot] = std::hint::select_unpredictable(usable, source, NOBODY);
            }
            self.links.push(Link { true_end, false_end, sources });
            (self.barred[false_end], self.arrivals[0][true_end]) = (Set::EMPTY, Set::EMPTY);
        }
    }

    /// The links on closed walks of three links or more: fewer than `most`, and at most that. A cycle of two is a pair or an X-wing, or implies pointing
    /// or claiming, and has nothing left to remove.
    #[inline(always)]
    fn closed_walks(&mut self, most: usize) -> [Set<W>; 2] {
        let lane = |number| Set::of(Id::new(number));
        for (number, link) in self.links.iter().enumerate() {
            self.barred[link.false_end] |= lane(number);
            self.arrivals[0][link.true_end] |= lane(number);
        }
        let (mut shorter, mut closed) = (Set::EMPTY, Set::EMPTY);
        for walked in 1..=most.min(self.links.len()) {
            let [now, next] = &mut self.arrivals;
            self.links.iter().for_each(|link| next[link.true_end] = Set::EMPTY);
            let (mut walking, mut closing) = (Set::EMPTY, Set::EMPTY);
            for (number, &Link { true_end, false_end, sources: [a, b, c, d] }) in self.links.iter().enumerate() {
                let arriving = now[a] | now[b] | now[c] | now[d];
                closing |= arriving & lane(number);
                next[true_end] |= arriving - self.barred[false_end];
                walking |= arriving - self.barred[false_end];
            }
            if walked >= 3 {
                closed |= closing;
                shorter = if walked < most { closed } else { shorter };
            }
            if walking.is_empty() {
                break;
            }
            self.arrivals.swap(0, 1);
        }
        [shorter, closed]
    }
}
