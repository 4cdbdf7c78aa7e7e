//! All that follows from an assumption, as sets: no order, no parents and no sizes.
//!
//! A deduction survives the loss of other candidates or turns into simpler ones. So a sketch that is closed under the
//! rules of a search holds all that the search derives from the same assumption, or from anything that follows from it.
//! For the same reason a sketch stays true from one step to the next, and only has to take in what the step removed.

use super::net::{Net, NetState};
use super::set::{Id, IdSet};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::Units;

#[derive(Clone, Default)]
pub(super) struct Sketch<const V: usize> {
    pub(super) state: NetState<V>,
    /// The false results and the true ones. A contradiction implies everything.
    pub(super) results: [IdSet<V>; 2],
}

impl<const V: usize> Sketch<V> {
    #[inline(always)]
    pub(super) fn new(state: &NetState<V>) -> Self {
        Self { state: state.clone(), results: [IdSet::EMPTY; 2] }
    }

    #[inline(always)]
    pub(super) fn is_refuted(&self) -> bool {
        self.results[0].intersects(self.results[1])
    }

    /// Whether the loss of these candidates would change anything.
    #[inline(always)]
    pub(super) fn would_learn(&self, falses: IdSet<V>) -> bool {
        !self.is_refuted() && falses.intersects(self.state.unknown | self.results[1])
    }

    /// Takes a candidate as true, and returns its rivals for the caller to remove.
    #[inline(always)]
    pub(super) fn assume(&mut self, net: &Net<V>, id: Id) -> IdSet<V> {
        self.results[1] |= IdSet::of(id);
        self.state.unknown -= IdSet::of(id);
        for seat in &net.seats[id] {
            self.state.units[seat.unit] |= Units::DECIDED;
        }
        net.weak[id]
    }

    /// Takes some candidates as false, and follows singles.
    pub(super) fn remove<S: Simd>(&mut self, simd: S, net: &Net<V>, mut falses: IdSet<V>) {
        vectorize!(simd, {
            while !falses.is_empty() {
                if falses.intersects(self.results[1]) || !self.erase(net, falses & self.state.unknown) {
                    self.results = [IdSet::ALL; 2];
                    return;
                }
                falses = IdSet::EMPTY;
                for unit in self.state.units.singles(simd).iter() {
                    falses |= self.assume(net, net.member(unit, self.state.units[unit]));
                }
            }
        })
    }

    /// Tells whether every unit has a member left.
    #[inline(always)]
    fn erase(&mut self, net: &Net<V>, falses: IdSet<V>) -> bool {
        self.results[0] |= falses;
        self.state.unknown -= falses;
        let mut is_possible = true;
        for id in falses {
            for seat in &net.seats[id] {
                self.state.units[seat.unit] &= !seat.bit;
                is_possible &= self.state.units[seat.unit] != 0;
            }
        }
        is_possible
    }
}
