//! The simple inner rules: pointing and claiming, hidden pairs, naked pairs and X-wings.
//!
//! All have one form: the candidates of some base units lie within some cover units, whose other candidates go. A rule
//! delivers all that it sees, so each new pattern has a base unit that has changed since the rule was last asked.

use super::net::{Net, NetState};
use super::round::InnerDeduction;
use super::set::{Id, IdSet};
use crate::base::simd::*;
use crate::board::{Cell, CellSet, Digit, House, HouseKind, bits};
use crate::scales::se::fast::locking::{Lock, locks};
use crate::scales::se::fast::units::{Unit, UnitSet, Units};

#[derive(Default)]
pub(super) struct InnerPatterns<const V: usize> {
    /// Each with its place in the scan order.
    found: Vec<(u32, InnerDeduction<V>)>,
    /// The units when locks were last sought.
    unlocked: Units,
    /// The units when there was last no pair or X-wing.
    unpaired: Units,
}

/// A house's place among all boxes, all columns and all rows.
#[inline(always)]
fn scan_place(house: House) -> u32 {
    (18 - house.index() / 9 * 9 + house.number()) as u32
}

impl<const V: usize> InnerPatterns<V> {
    /// Begins a search from units that hold no pattern.
    #[inline(always)]
    pub(super) fn start(&mut self, units: &Units) {
        self.unlocked.clone_from(units);
        self.unpaired.clone_from(units);
    }

    /// Gives all the deductions of the first rule that has any.
    #[inline(always)]
    pub(super) fn deliver<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
    ) -> &[(u32, InnerDeduction<V>)] {
        self.find(simd, net, state);
        self.found.sort_unstable_by_key(|(order, _)| *order);
        &self.found
    }

    /// All that those deductions remove.
    #[inline(always)]
    pub(super) fn removals<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) -> IdSet<V> {
        self.find(simd, net, state);
        let mut removals = IdSet::EMPTY;
        for (_, found) in &self.found {
            removals |= found.removals;
        }
        removals
    }

    fn find<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>) {
        vectorize!(simd, {
            self.found.clear();
            for Lock { base, cover, digit } in locks(simd, &state.units, &self.unlocked) {
                let kinds = match (base.kind(), cover.kind()) {
                    (_, HouseKind::Column) => 0,
                    (_, HouseKind::Row) => 1,
                    (HouseKind::Column, _) => 2,
                    _ => 3,
                };
                let order = kinds << 12 | base.number() << 8 | cover.number() << 4 | digit.index();
                let of = |house| net.unit_sets[Unit::of_house(house, digit)];
                self.add(order as u32, of(base), of(cover), state);
            }
            self.unlocked.clone_from(&state.units);
            if self.found.is_empty() {
                let pairs = state.units.pairs_since(simd, &self.unpaired);
                self.hidden_pairs(net, state, pairs & UnitSet::HOUSES);
                if self.found.is_empty() {
                    self.naked_pairs(simd, net, state, pairs & UnitSet::CELLS);
                }
                if self.found.is_empty() {
                    self.x_wings(simd, net, state, pairs & UnitSet::LINES);
                }
                if self.found.is_empty() {
                    self.unpaired.clone_from(&state.units);
                }
            }
        })
    }

    #[inline(always)]
    fn add(&mut self, order: u32, base: IdSet<V>, cover: IdSet<V>, state: &NetState<V>) {
        let removals = (cover - base) & state.unknown;
        if !removals.is_empty() {
            self.found.push((order, InnerDeduction { removals, support: base - cover, complexity: 0, listing: 0..0 }));
        }
    }

    #[inline(always)]
    fn hidden_pairs(&mut self, net: &Net<V>, state: &NetState<V>, pairs: UnitSet) {
        for unit in pairs.iter() {
            let (house, digit) = unit.house_and_digit();
            let mut alike = 0u32;
            for other in Digit::all() {
                alike |= u32::from(state.units[Unit::of_house(house, other)] == state.units[unit]) << other.index();
            }
            // A search places nothing: the units that it decides keep their member.
            let open_cells = || Digit::all().filter(|&digit| state.units[Unit::of_house(house, digit)] != 0).count();
            for other in bits(alike & !(1 << digit.index())).filter(|_| open_cells() > 4) {
                let base = net.unit_sets[unit] | net.unit_sets[Unit::of_house(house, Digit::from_index(other))];
                let (first, second) = net.pair(unit, &state.units);
                let order = scan_place(house) << 9 | 1 << other | 1 << digit.index();
                self.add(order, base, net.cell_of(first) | net.cell_of(second), state);
            }
        }
    }

    #[inline(always)]
    fn naked_pairs<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, pairs: UnitSet) {
        for unit in pairs.iter() {
            let (mask, first_cells) = (state.units[unit], Unit::of_cell(Cell::new(0)).index() / 16);
            let mut alike = 0;
            for number in 0..6 {
                alike |= u128::from(state.units.vector(simd, first_cells + number).simd_eq(mask).to_bitmask())
                    << (16 * number);
            }
            let (low, high) = net.pair(unit, &state.units);
            let cell = net.candidates[low].cell;
            for other in CellSet::from_bits(alike) & cell.peers() {
                for house in cell.houses().into_iter().filter(|house| house.cells().contains(other)) {
                    let of = |id: Id| net.unit_sets[Unit::of_house(house, net.candidates[id].digit)];
                    let order =
                        scan_place(house) << 16 | (cell.max(other).index() << 8 | cell.min(other).index()) as u32;
                    self.add(order, net.in_cell(cell) | net.in_cell(other), of(low) | of(high), state);
                }
            }
        }
    }

    #[inline(always)]
    fn x_wings<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, pairs: UnitSet) {
        for unit in pairs.iter() {
            let ((line, digit), mask) = (unit.house_and_digit(), state.units[unit]);
            let equal = |half: usize| state.units.vector(simd, 2 * digit.index() + half).simd_eq(mask).to_bitmask();
            let (first_base, first_cover) = if line.kind() == HouseKind::Row { (0, 9) } else { (9, 0) };
            let alike = (equal(0) | equal(1) << 16) >> first_base & 0x1ff & !(1 << line.number());
            for other in bits(alike) {
                let of = |house| net.unit_sets[Unit::of_house(House::new(house), digit)];
                let cover = bits(mask).fold(IdSet::EMPTY, |cover, number| cover | of(first_cover + number));
                let order = first_cover << 13 | (1 << other | 1 << line.number()) << 4 | digit.index();
                self.add(order as u32, net.unit_sets[unit] | of(first_base + other), cover, state);
            }
        }
    }
}
