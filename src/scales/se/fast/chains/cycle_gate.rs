//! The few roots whose ordered search could meet a cycle that removes something. Other cycles are very common.
//!
//! The literals of a cycle stand or fall together, so in the solution its candidates are false and true by turns:
//!
//! ```text
//!    +-- T0 ==== F0 ---- T1 ==== F1 ---- T2 ==== F2 --+        ====  a strong link
//!    +------------------------------------------------+        ----  a weak link
//! ```
//!
//! A false candidate has just four true rivals, one in each of its units. So a strong link leads from its true end to
//! only four others, and in that small graph a walk starts from every true candidate at once. A cycle of complexity
//! `2n` is a closed walk over `n` links, so none is missed. A walk may cross itself, which costs a needless search.

use super::links::{RealPass, StrongLink};
use super::set::{CAPACITY, Id, IdMap, IdSet};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::rule::ChainShape;

/// By true candidate, what its walk has met: the candidates that are false if it is, within some number of links.
type Met<const V: usize> = [IdSet<V>; CAPACITY];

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

/// The tables are empty between calls.
#[derive(Default)]
pub(super) struct CycleGate<const V: usize> {
    /// After one link.
    first: IdMap<IdSet<V>>,
    /// After the most links so far, and after one fewer.
    later: [IdMap<IdSet<V>>; 2],
}

impl<const V: usize> CycleGate<V> {
    /// For X or XY cycles from 6 up to `longest`. The pass has no shorter forcing chain, and those of that complexity
    /// remove `removable`.
    ///
    /// A cycle removes a candidate that sees a true and a false literal of it. Either those are neighbours, and then
    /// their house holds a third candidate. Or they are further apart, and then the way between them is a forcing
    /// chain, which cannot be shorter than the cycle: so it leaves out just one link.
    pub(super) fn roots<S: Simd>(
        &mut self,
        simd: S,
        real: &RealPass<V>,
        longest: u32,
        removable: IdSet<V>,
    ) -> CycleRoots<V> {
        vectorize!(simd, {
            let ([one, other], first) = (&mut self.later, &mut *self.first.0);
            let (mut met, mut spare) = (&mut *one.0, &mut *other.0);
            start(real, first);
            advance(real, first, met);
            for _ in 3..longest / 2 {
                advance(real, met, spare);
                std::mem::swap(&mut met, &mut spare);
            }
            let in_houses = closing_in_crowded_houses(real, met);
            let at_most = on_cycles_with(real, met, in_houses | closing_over_one_link(real, first, met, removable));
            let shorter =
                if in_houses.is_empty() || longest < 8 { IdSet::EMPTY } else { closing_in_crowded_houses(real, spare) };
            let below = on_cycles_with(real, spare, shorter);
            clear(real, [first, met, spare]);
            CycleRoots { below, at_most }
        })
    }

    /// For Y cycles. Their graph is sparse, so it is enough to ask of each group of links that reach one another
    /// whether a false candidate sees a true and a false end. A tree needs no literal outside its root's group.
    pub(super) fn bivalue_roots<S: Simd>(&mut self, simd: S, real: &RealPass<V>) -> IdSet<V> {
        vectorize!(simd, {
            let (net, met) = (real.pass.net, &mut *self.first.0);
            let onward = |met: &Met<V>, link: &StrongLink| {
                let [_, block, row, column] = net.true_rivals[link.false_end];
                met[block] | met[row] | met[column]
            };
            start(real, met);
            let mut gained = IdSet::ALL;
            while gained.intersects(real.pass.linked) {
                gained = IdSet::EMPTY;
                for link in real.links {
                    let new = onward(met, link) - met[link.true_end];
                    met[link.true_end] |= new;
                    gained |= new;
                }
            }
            let (mut roots, mut grouped) = (IdSet::EMPTY, IdSet::EMPTY);
            for link in real.links {
                if !(onward(met, link) - grouped).contains(link.true_end) {
                    continue;
                }
                let [mut ends, mut seeing_true, mut seeing_false] = [IdSet::EMPTY; 3];
                for &StrongLink { true_end, false_end } in real.links {
                    if met[link.true_end].contains(true_end) & met[true_end].contains(link.true_end) {
                        ends |= IdSet::of(true_end) | IdSet::of(false_end);
                        seeing_true |= net.weak_in_houses(true_end);
                        seeing_false |= net.weak_in_houses(false_end);
                    }
                }
                grouped |= ends;
                // A cycle of fewer than four cells is a naked subset.
                if ends.len() >= 8 && (seeing_true & seeing_false).intersects(real.pass.state.unknown - net.solution) {
                    roots |= ends;
                }
            }
            clear(real, [met]);
            roots
        })
    }
}

/// The true candidates that the pass links weakly to a false one, some of them twice.
#[inline(always)]
fn true_rivals<const V: usize>(real: &RealPass<V>, id: Id) -> [Id; 4] {
    let [cell, block, row, column] = real.pass.net.true_rivals[id];
    [if real.pass.shape == ChainShape::StaticX { block } else { cell }, block, row, column]
}

/// Takes every walk over its first link. From then on it has met its own start.
#[inline(always)]
fn start<const V: usize>(real: &RealPass<V>, met: &mut Met<V>) {
    for link in real.links {
        met[link.true_end] |= real.pass.weak(link.false_end);
    }
}

#[inline(always)]
fn clear<const V: usize, const N: usize>(real: &RealPass<V>, mut tables: [&mut Met<V>; N]) {
    for link in real.links {
        for met in &mut tables {
            met[link.true_end] = IdSet::EMPTY;
        }
    }
}

/// Makes every walk one link longer. `met` may hold shorter walks.
#[inline(always)]
fn advance<const V: usize>(real: &RealPass<V>, before: &Met<V>, met: &mut Met<V>) {
    for link in real.links {
        let [a, b, c, d] = true_rivals(real, link.false_end);
        met[link.true_end] |= before[a] | before[b] | before[c] | before[d];
    }
}

/// The starts of the walks that one more link brings home, by way of a house with a third candidate.
#[inline(always)]
fn closing_in_crowded_houses<const V: usize>(real: &RealPass<V>, met: &Met<V>) -> IdSet<V> {
    let (net, units, mut homes) = (real.pass.net, &real.pass.state.units, IdSet::EMPTY);
    for link in real.links {
        for slot in 1..4 {
            let (seat, home) = (net.seats[link.false_end][slot], net.true_rivals[link.false_end][slot]);
            if u32::from(met[home].contains(link.true_end)) * units[seat.unit].count_ones() > 2 {
                homes |= IdSet::of(home);
            }
        }
    }
    homes
}

/// The starts of the walks that lead from one rival of a removable candidate to another, a link from home:
///
/// ```text
/// home ==== ... ==== away ---- between ==== ... ---- home
/// ```
#[inline(always)]
fn closing_over_one_link<const V: usize>(
    real: &RealPass<V>,
    first: &Met<V>,
    met: &Met<V>,
    removable: IdSet<V>,
) -> IdSet<V> {
    let (RealPass { pass, .. }, mut homes) = (real, IdSet::EMPTY);
    for id in removable {
        for &home in &pass.net.true_rivals[id][1..] {
            if !met[home].contains(id) {
                continue;
            }
            for away in (pass.net.weak_in_houses(id) & pass.linked) - pass.net.solution - pass.net.weak[home] {
                let [a, b, c, d] = true_rivals(real, away);
                if (first[a] | first[b] | first[c] | first[d]).contains(home)
                    && met[home].intersects(pass.partner_set(away))
                {
                    homes |= IdSet::of(home);
                }
            }
        }
    }
    homes
}

/// Includes the candidates of every cycle through one of `homes` that is at most one link longer than the walks.
#[inline(always)]
fn on_cycles_with<const V: usize>(real: &RealPass<V>, met: &Met<V>, homes: IdSet<V>) -> IdSet<V> {
    let mut ends = IdSet::EMPTY;
    for home in homes {
        for &StrongLink { true_end, false_end } in real.links {
            let mut returns = false;
            for rival in true_rivals(real, false_end) {
                returns |= (rival != true_end) & met[rival].contains(home);
            }
            if returns & met[home].contains(true_end) {
                ends |= IdSet::of(true_end) | IdSet::of(false_end);
            }
        }
    }
    ends
}
