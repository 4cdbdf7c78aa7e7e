//! The few roots whose ordered search could meet a cycle that removes something. Other cycles are very common.
//!
//! The literals of a cycle stand or fall together, so its candidates are true and false by turns in the solution, and
//! a false candidate has just four true neighbours, one in each unit. That leaves a small graph of fixed degree, in
//! which walks from all strong links run at once, a bit for each.

use std::hint::select_unpredictable;

use super::set::{Id, NOBODY, Set, Table};
use super::tree::Pass;
use crate::scales::se::rule::Shape;

#[derive(Clone, Copy)]
struct Link {
    true_end: Id,
    false_end: Id,
    /// The other true candidates that are weakly linked to the false end, by slot.
    rivals: [Id; 4],
}

/// In its tables, a set holds places in `links`.
#[derive(Default)]
pub(super) struct CycleGate<const V: usize> {
    links: Vec<Link>,
    /// The links of each false candidate. Their walks may not pass it.
    own: Table<Set<V>>,
    /// The walks that have met each true candidate.
    met: Table<Set<V>>,
    arriving: Vec<Set<V>>,
}

impl<const V: usize> CycleGate<V> {
    /// The roots of X or XY cycles of a complexity below `longest`, and of those at most that. `removable` is what the
    /// pass's forcing chains of that complexity remove, and none is shorter.
    ///
    /// A cycle removes a candidate through two neighbours on it that share a house with a third, or through two
    /// literals that are further apart. Then the way between them is a forcing chain, so it leaves out just one link.
    #[inline(always)]
    pub(super) fn roots(&mut self, pass: &Pass<V>, longest: u32, removable: Set<V>) -> [Set<V>; 2] {
        // A cycle of two links is a pair or an X-wing, or implies pointing or claiming: it has nothing to remove.
        if longest < 6 {
            return [Set::EMPTY; 2];
        } else if !self.start(pass) {
            return [pass.linked; 2];
        }
        self.walk(longest / 2 - 2);
        let shorter = self.closing_in_crowded_houses(pass);
        self.walk(1);
        let mut no_longer = self.closing_in_crowded_houses(pass);
        for id in removable {
            no_longer |= self.one_link_apart(pass, pass.net.weak_in_houses(id) & pass.linked);
        }
        [self.on_cycles_with(shorter), self.on_cycles_with(no_longer)]
    }

    /// The roots of Y cycles of a complexity of at most `longest`. Their graph is sparse, so it is enough to ask of
    /// each group of links that reach one another whether anything sees a true and a false end.
    #[inline(always)]
    pub(super) fn bivalue_roots(&mut self, pass: &Pass<V>, longest: u32) -> Set<V> {
        self.start(pass);
        self.walk(longest / 2 - 1);
        let mut roots = Set::EMPTY;
        for (number, link) in self.links.iter().enumerate() {
            let returns =
                link.rivals.iter().fold(false, |returns, &rival| returns | self.met[rival].contains(Id::new(number)));
            if !returns | (self.met[link.true_end].len() < 4) {
                continue;
            }
            let (mut members, mut seeing_true, mut seeing_false) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
            for link in self.companions(Id::new(number)) {
                members |= Set::of(link.true_end) | Set::of(link.false_end);
                seeing_true |= pass.net.weak_in_houses(link.true_end);
                seeing_false |= pass.net.weak_in_houses(link.false_end);
            }
            if (seeing_true & seeing_false).intersects(&pass.state.unknown) {
                roots |= members;
            }
        }
        roots
    }

    /// Tells whether the links fit in a set, as those of cells always do.
    #[inline(always)]
    fn start(&mut self, pass: &Pass<V>) -> bool {
        let net = pass.net;
        self.links.clear();
        for unit in pass.links.iter() {
            let ((one, other), true_end) = (net.pair(unit, &pass.state.units), net.true_member[unit]);
            let false_end = select_unpredictable(one == true_end, other, one);
            let mut rivals = [NOBODY; 4];
            for (slot, seat) in net.seats[false_end].iter().enumerate() {
                let rival = net.true_member[seat.unit];
                let in_pass = pass.linked.contains(rival) & (slot > 0 || pass.shape != Shape::StaticX);
                rivals[slot] = select_unpredictable(in_pass & (rival != true_end), rival, NOBODY);
            }
            self.links.push(Link { true_end, false_end, rivals });
            (self.own[false_end], self.met[true_end]) = (Set::EMPTY, Set::EMPTY);
        }
        for (number, link) in self.links.iter().enumerate() {
            self.own[link.false_end] |= Set::of(Id::new(number));
            self.met[link.true_end] |= Set::of(Id::new(number));
        }
        self.arriving.resize(self.links.len(), Set::EMPTY);
        self.links.len() <= 256 * V
    }

    /// Takes every walk over up to `steps` more links.
    #[inline(always)]
    fn walk(&mut self, steps: u32) {
        for _ in 0..steps {
            let mut new = Set::EMPTY;
            for (arriving, &Link { true_end, false_end, rivals: [a, b, c, d] }) in
                self.arriving.iter_mut().zip(&self.links)
            {
                *arriving = (self.met[a] | self.met[b] | self.met[c] | self.met[d]) - self.own[false_end];
                new |= *arriving - self.met[true_end];
            }
            if new.is_empty() {
                return;
            }
            for (&arriving, link) in self.arriving.iter().zip(&self.links) {
                self.met[link.true_end] |= arriving;
            }
        }
    }

    /// The links whose walks can come back to them through a house with a third candidate.
    #[inline(always)]
    fn closing_in_crowded_houses(&self, pass: &Pass<V>) -> Set<V> {
        let mut closing = Set::EMPTY;
        for (number, link) in self.links.iter().enumerate() {
            let mut closes = false;
            for (seat, &rival) in pass.net.seats[link.false_end].iter().zip(&link.rivals).skip(1) {
                closes |= self.met[rival].contains(Id::new(number)) & (pass.state.units[seat.unit].count_ones() > 2);
            }
            if closes {
                closing |= Set::of(Id::new(number));
            }
        }
        closing
    }

    /// The links whose false end is in `ends`, and is led to by a true member of `ends` over one other link, which
    /// the walk from that false end has met.
    #[inline(always)]
    fn one_link_apart(&self, pass: &Pass<V>, ends: Set<V>) -> Set<V> {
        let mut found = Set::EMPTY;
        for end in ends.into_iter().filter(|&end| !pass.net.is_true(end)) {
            for number in self.own[end] {
                for between in self.links[number.index()].rivals.into_iter().filter(|&rival| rival != NOBODY) {
                    for (over, _) in pass.partners(between).filter(|&(over, _)| over != end) {
                        let mut starts = (pass.weak(over) & ends).into_iter().filter(|&start| start != between);
                        if starts.any(|start| pass.net.is_true(start) && self.met[start].contains(number)) {
                            found |= Set::of(number);
                        }
                    }
                }
            }
        }
        found
    }

    /// The links that meet this one and are met by it.
    #[inline(always)]
    fn companions(&self, number: Id) -> impl Iterator<Item = Link> {
        let meeting = self.met[self.links[number.index()].true_end].into_iter().map(|other| self.links[other.index()]);
        meeting.filter(move |link| self.met[link.true_end].contains(number))
    }

    /// Includes the candidates of every cycle through one of these links.
    #[inline(always)]
    fn on_cycles_with(&self, numbers: Set<V>) -> Set<V> {
        let mut members = Set::EMPTY;
        for number in numbers {
            for link in self.companions(number) {
                members |= Set::of(link.true_end) | Set::of(link.false_end);
            }
        }
        members
    }
}
