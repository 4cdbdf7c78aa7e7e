//! Locked candidates: pointing and claiming.

use super::Context;
use crate::board::{CellSet, HouseKind, HouseSet};
use crate::step::patterns::Intersection;
use crate::step::{Deduction, Flow, Proof, Sink, Technique};

/// Whether some members of a house all lie in one of its three runs of three (bit 0), or of its three strides (bit 1).
static ALIGNMENT: [u8; 512] = {
    let mut table = [0; 512];
    let mut mask = 1;
    while mask < 512 {
        let mut part = 0;
        while part < 3 {
            table[mask] |= (mask & !(0o7 << (3 * part)) == 0) as u8 | ((mask & !(0o111 << part) == 0) as u8) << 1;
            part += 1;
        }
        mask += 1;
    }
    table
};

#[inline(always)]
pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    let grid = cx.grid;
    let places = cx.places();
    let claiming = technique == Technique::Claiming;
    let (sources, wanted) = if claiming { (HouseSet::ROWS | HouseSet::COLUMNS, 1) } else { (HouseSet::BLOCKS, 3) };
    for digit in !places.barren.intersections[usize::from(claiming)] {
        let positions = grid.positions(digit);
        let mut removable = CellSet::EMPTY;
        let mut aligned = 0;
        for house in sources.iter() {
            let alignment = ALIGNMENT[usize::from(places.of(house, digit) & 0o777)];
            aligned |= u32::from(alignment & wanted != 0) << house.index();
        }
        for from in HouseSet::from_bits(aligned).iter() {
            let inside = positions & from.cells();
            for into in inside.first().into_iter().flat_map(|cell| cell.houses()) {
                let targets = (positions & into.cells()) - inside;
                if (into.kind() == HouseKind::Block) == claiming
                    && inside.is_subset_of(into.cells())
                    && !targets.is_empty()
                {
                    removable |= targets;
                    let proof = || Proof::Intersection(Intersection { digit, from, into });
                    sink.report(Deduction::remove_digit(technique, digit, targets), proof)?;
                }
            }
        }
        if removable.is_empty() {
            places.barren.intersections[usize::from(claiming)].insert(digit);
        }
    }
    Ok(())
}
