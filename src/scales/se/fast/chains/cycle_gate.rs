//! The few roots whose ordered search could meet a cycle that removes something. Other cycles are very common.
//!
//! The literals of a cycle stand or fall together, so in the solution its candidates are false and true by turns:
//!
//! ```text
//!    +-- F0 ==== T0 ---- F1 ==== T1 ---- F2 ==== T2 --+        ====  a strong link
//!    +------------------------------------------------+        ----  a weak link
//! ```
//!
//! A false candidate has just four true rivals, one in each of its units. So a strong link can follow only four
//! candidates, and in that small graph a walk starts from every strong link at once, with a bit for each. A link lies
//! on a cycle when its own walk has met a rival of its false end. After `n` steps such a cycle has at most `n + 1`
//! strong links, and so a complexity of at most `2n + 2`.
//!
//! Every cycle is a closed walk, so none is missed. A walk may also cross itself, which costs only a needless search.

use std::hint::select_unpredictable;

use super::set::{Id, IdMap, IdSet, NOBODY};
use super::tree::StaticPass;
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::rule::ChainShape;

/// A strong link, as the solution sees it.
#[derive(Clone, Copy)]
struct SolvedLink {
    true_end: Id,
    false_end: Id,
    /// The other true candidates that are weakly linked to the false end, by slot.
    rivals: [Id; 4],
}

/// Bit `n` is the walk that started from link `n`.
type Walks<const V: usize> = IdSet<V>;

/// Includes every root of a cycle that removes something, up to some complexity.
pub(super) struct CycleRoots<const V: usize> {
    pub(super) below: IdSet<V>,
    pub(super) at_most: IdSet<V>,
}

impl<const V: usize> CycleRoots<V> {
    #[inline(always)]
    pub(super) fn all(roots: IdSet<V>) -> Self {
        Self { below: roots, at_most: roots }
    }
}

#[derive(Default)]
pub(super) struct CycleGate<const V: usize> {
    links: Vec<SolvedLink>,
    /// By false candidate, the walks that started there. They may not pass it again.
    started: IdMap<Walks<V>>,
    /// By true candidate, the walks that have met it.
    met: IdMap<Walks<V>>,
    /// By link, the walks that cross it in the present step.
    arriving: Vec<Walks<V>>,
}

impl<const V: usize> CycleGate<V> {
    /// For X or XY cycles up to `longest`. The pass has no shorter forcing chain, and those of that complexity remove
    /// `removable`.
    ///
    /// A cycle removes a candidate that sees a true and a false literal of it. Either those are neighbours, and then
    /// their house holds a third candidate. Or they are further apart, and then the way between them is a forcing
    /// chain, which cannot be shorter than the cycle: so it leaves out just one link.
    #[inline(always)]
    pub(super) fn roots(&mut self, pass: &StaticPass<V>, longest: u32, removable: IdSet<V>) -> CycleRoots<V> {
        // A cycle of two links is a pair or an X-wing, or implies pointing or claiming: it has nothing to remove.
        if longest < 6 {
            return CycleRoots::all(IdSet::EMPTY);
        } else if !self.start_walks(pass) {
            return CycleRoots::all(pass.linked);
        }
        self.advance(longest / 2 - 2);
        let below = self.closing_in_crowded_houses(pass);
        self.advance(1);
        let mut at_most = self.closing_in_crowded_houses(pass);
        for id in removable {
            at_most |= self.closing_over_one_link(pass, pass.net.weak_in_houses(id) & pass.linked);
        }
        CycleRoots { below: self.on_cycles_with(below), at_most: self.on_cycles_with(at_most) }
    }

    /// For Y cycles of at most `longest`. Their graph is sparse, so it is enough to ask of each group of links that
    /// reach one another whether anything sees a true and a false end.
    pub(super) fn bivalue_roots<S: Simd>(&mut self, simd: S, pass: &StaticPass<V>, longest: u32) -> IdSet<V> {
        vectorize!(simd, {
            self.start_walks(pass);
            self.advance(longest / 2 - 1);
            let mut roots = IdSet::EMPTY;
            for (number, link) in self.links.iter().enumerate() {
                let walk = Id::new(number);
                let closes = link.rivals.iter().fold(false, |closes, &rival| closes | self.met[rival].contains(walk));
                // A cycle of fewer than four cells is a naked subset.
                if !closes | (self.met[link.true_end].len() < 4) {
                    continue;
                }
                let [mut ends, mut seeing_true, mut seeing_false] = [IdSet::EMPTY; 3];
                for link in self.companions(walk) {
                    ends |= IdSet::of(link.true_end) | IdSet::of(link.false_end);
                    seeing_true |= pass.net.weak_in_houses(link.true_end);
                    seeing_false |= pass.net.weak_in_houses(link.false_end);
                }
                if (seeing_true & seeing_false).intersects(pass.state.unknown) {
                    roots |= ends;
                }
            }
            roots
        })
    }

    /// Puts a walk on the true end of each link. Tells whether they fit in a set, as those of cells always do.
    #[inline(always)]
    fn start_walks(&mut self, pass: &StaticPass<V>) -> bool {
        let net = pass.net;
        self.links.clear();
        for unit in pass.links.iter() {
            let ((one, other), true_end) = (net.pair(unit, &pass.state.units), net.true_member[unit]);
            let false_end = select_unpredictable(one == true_end, other, one);
            let mut rivals = [NOBODY; 4];
            for (slot, seat) in net.seats[false_end].iter().enumerate() {
                let rival = net.true_member[seat.unit];
                let in_pass = pass.linked.contains(rival) & (slot > 0 || pass.shape != ChainShape::StaticX);
                rivals[slot] = select_unpredictable(in_pass & (rival != true_end), rival, NOBODY);
            }
            self.links.push(SolvedLink { true_end, false_end, rivals });
            (self.started[false_end], self.met[true_end]) = (IdSet::EMPTY, IdSet::EMPTY);
        }
        for (number, link) in self.links.iter().enumerate() {
            self.started[link.false_end] |= IdSet::of(Id::new(number));
            self.met[link.true_end] |= IdSet::of(Id::new(number));
        }
        self.arriving.resize(self.links.len(), IdSet::EMPTY);
        self.links.len() <= 256 * V
    }

    /// Takes every walk over up to `steps` more links.
    #[inline(always)]
    fn advance(&mut self, steps: u32) {
        for _ in 0..steps {
            let mut new = IdSet::EMPTY;
            for (arriving, link) in self.arriving.iter_mut().zip(&self.links) {
                let [a, b, c, d] = link.rivals;
                *arriving = (self.met[a] | self.met[b] | self.met[c] | self.met[d]) - self.started[link.false_end];
                new |= *arriving - self.met[link.true_end];
            }
            if new.is_empty() {
                return;
            }
            for (&arriving, link) in self.arriving.iter().zip(&self.links) {
                self.met[link.true_end] |= arriving;
            }
        }
    }

    /// The walks that can come home by a weak link in a house with a third candidate.
    #[inline(always)]
    fn closing_in_crowded_houses(&self, pass: &StaticPass<V>) -> Walks<V> {
        let mut closing = IdSet::EMPTY;
        for (number, link) in self.links.iter().enumerate() {
            let mut closes = false;
            for (seat, &rival) in pass.net.seats[link.false_end].iter().zip(&link.rivals).skip(1) {
                closes |= self.met[rival].contains(Id::new(number)) & (pass.state.units[seat.unit].count_ones() > 2);
            }
            if closes {
                closing |= IdSet::of(Id::new(number));
            }
        }
        closing
    }

    /// The walks that start at one of a removable candidate's `rivals`, meet another, and are then a link from home:
    ///
    /// ```text
    /// home ==== ... ==== away ---- over ==== between ---- home
    /// ```
    #[inline(always)]
    fn closing_over_one_link(&self, pass: &StaticPass<V>, rivals: IdSet<V>) -> Walks<V> {
        let mut closing = IdSet::EMPTY;
        for home in rivals.into_iter().filter(|&home| !pass.net.is_true(home)) {
            for walk in self.started[home] {
                for between in self.links[walk.index()].rivals.into_iter().filter(|&rival| rival != NOBODY) {
                    for (over, _) in pass.partners(between).filter(|&(over, _)| over != home) {
                        let is_met = |away| away != between && pass.net.is_true(away) && self.met[away].contains(walk);
                        if (pass.weak(over) & rivals).into_iter().any(is_met) {
                            closing |= IdSet::of(walk);
                        }
                    }
                }
            }
        }
        closing
    }

    /// The links that this walk has met, and whose walks have met its link.
    #[inline(always)]
    fn companions(&self, walk: Id) -> impl Iterator<Item = SolvedLink> {
        let meeting = self.met[self.links[walk.index()].true_end].into_iter().map(|other| self.links[other.index()]);
        meeting.filter(move |link| self.met[link.true_end].contains(walk))
    }

    /// Includes the candidates of every cycle through the start of one of these walks.
    #[inline(always)]
    fn on_cycles_with(&self, walks: Walks<V>) -> IdSet<V> {
        let mut ends = IdSet::EMPTY;
        for walk in walks {
            for link in self.companions(walk) {
                ends |= IdSet::of(link.true_end) | IdSet::of(link.false_end);
            }
        }
        ends
    }
}
