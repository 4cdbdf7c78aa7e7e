//! The strong links of a real position, listed once for all passes of static chains.

use super::net::{Net, NetState};
use super::set::{Id, IdSet};
use super::tree::StaticPass;
use crate::base::simd::{Simd, vectorize};
use crate::board::DigitSet;
use crate::scales::se::fast::units::UnitSet;
use crate::scales::se::rule::ChainShape;

/// A strong link, as the solution sees it.
#[derive(Clone, Copy)]
pub(super) struct StrongLink {
    pub(super) true_end: Id,
    pub(super) false_end: Id,
}

/// A pass with its strong links.
#[derive(Clone, Copy)]
pub(super) struct RealPass<'a, const V: usize> {
    pub(super) pass: StaticPass<'a, V>,
    pub(super) links: &'a [StrongLink],
}

/// In three runs: the links of the X pass, the other links of houses, and the links of cells.
#[derive(Default)]
pub(super) struct StrongLinks<const V: usize> {
    links: Vec<StrongLink>,
    /// Where each run ends, and the candidates in it.
    runs: [(usize, IdSet<V>); 3],
}

impl<const V: usize> StrongLinks<V> {
    /// The position has no claiming. The X pass is to look only at `digits`.
    pub(super) fn list<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, digits: DigitSet) {
        vectorize!(simd, {
            let (pairs, of_digits) = (state.units.distinct_pairs(simd), UnitSet::of_digits(digits));
            self.links.clear();
            for (run, units) in [of_digits, UnitSet::HOUSES - of_digits, UnitSet::CELLS].iter().enumerate() {
                let mut ends = IdSet::EMPTY;
                for unit in (pairs & *units).iter() {
                    let ((one, other), true_end) = (net.pair(unit, &state.units), net.true_member[unit]);
                    let false_end = std::hint::select_unpredictable(one == true_end, other, one);
                    self.links.push(StrongLink { true_end, false_end });
                    ends |= net.unit_sets[unit];
                }
                self.runs[run] = (self.links.len(), ends & state.unknown);
            }
        })
    }

    #[inline(always)]
    pub(super) fn pass<'a>(&'a self, net: &'a Net<V>, state: &'a NetState<V>, shape: ChainShape) -> RealPass<'a, V> {
        let [(x_end, in_x), (y_start, in_houses), (_, in_y)] = self.runs;
        let (links, linked) = match shape {
            ChainShape::StaticX => (&self.links[..x_end], in_x),
            ChainShape::StaticY => (&self.links[y_start..], in_y),
            _ => (&self.links[..], in_x | in_houses | in_y),
        };
        RealPass { pass: StaticPass { net, state, shape, linked }, links }
    }
}
