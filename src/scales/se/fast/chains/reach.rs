//! What each candidate makes false by static links of any length, kept up to date as strong links appear.
//!
//! The relation is symmetric, so a candidate's row also lists those that make it false. Once singles are followed
//! through, a path between two unknown candidates passes only unknown ones, so no row ever has to be taken back.

use super::net::{Net, NetState};
use super::set::{IdMap, IdSet};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::Units;

#[derive(Default)]
pub(super) struct Reach<const V: usize> {
    /// May also hold candidates that are no longer unknown.
    pub(super) rows: IdMap<IdSet<V>>,
    /// The candidates that make themselves false: those that static forcing chains remove.
    doomed: IdSet<V>,
    synced: Units,
}

impl<const V: usize> Reach<V> {
    /// Starts afresh, with no strong link.
    #[inline(always)]
    pub(super) fn reset(&mut self, net: &Net<V>) {
        self.rows[..net.len()].copy_from_slice(&net.weak[..net.len()]);
        (self.doomed, self.synced) = (IdSet::EMPTY, Units::EMPTY);
    }

    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self, net: &Net<V>) {
        self.rows[..net.len()].copy_from_slice(&other.rows[..net.len()]);
        self.doomed = other.doomed;
        self.synced.clone_from(&other.synced);
    }

    /// Adds the strong links that are new in `state`, and returns what forcing chains remove there.
    pub(super) fn sync<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> IdSet<V> {
        vectorize!(simd, {
            for unit in state.units.pairs_since(simd, &self.synced).iter() {
                let (one, other) = net.pair(unit, &state.units);
                let (mut from_one, mut from_other) = (self.rows[one] & state.unknown, self.rows[other] & state.unknown);
                // An end that makes itself false makes the other end true, so a path can cross the link both ways.
                match (from_one.contains(one), from_other.contains(other)) {
                    (false, false) => {}
                    (true, false) => from_one |= from_other,
                    (false, true) => from_other |= from_one,
                    (true, true) => (from_one, from_other) = (from_one | from_other, from_one | from_other),
                }
                self.doomed |= from_one & from_other;
                for id in from_one {
                    self.rows[id] |= from_other;
                }
                for id in from_other {
                    self.rows[id] |= from_one;
                }
            }
            self.synced.clone_from(&state.units);
            self.doomed & state.unknown
        })
    }
}
