//! Naked, locked and hidden subsets.

mod gate;

pub(super) use self::gate::{ProductiveHouses, may_be_productive, productive};
use super::Context;
use crate::base::simd::{Simd, dispatch};
use crate::board::{CandidateSet, CellSet, DigitSet, Grid, House, HouseSet, bits};
use crate::step::patterns::basics::Subset;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::index::{members, narrow_unions, occupied};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SubsetKind {
    Naked,
    Locked,
    Hidden,
}

pub(super) fn find(technique: Technique, kind: SubsetKind, size: usize, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    dispatch!(cx.scratch.isa, simd => search(simd, (technique, kind, size), cx, sink))
}

#[inline(always)]
fn search<S: Simd>(simd: S, wanted: (Technique, SubsetKind, usize), cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let (technique, kind, size) = wanted;
    let (hidden, locked) = (kind == SubsetKind::Hidden, kind == SubsetKind::Locked);
    let grid = cx.grid;
    let places = cx.places();
    let houses = productive(simd, grid, places).houses(hidden, size);
    // A locked subset removes something in its box, so the boxes are enough.
    let lines = if locked { HouseSet::EMPTY } else { houses - HouseSet::BLOCKS };
    for house in (houses & HouseSet::BLOCKS).iter().chain(lines.iter()) {
        // The two kinds are one search, on the matrix of cells and digits or on its transpose.
        let masks =
            if hidden { places.in_house(house) } else { house.members().map(|cell| grid.candidates(cell).bits()) };
        let pool = occupied(&masks);
        narrow_unions(&masks, pool, size, size, |chosen, union| {
            if union.count_ones() as usize != size || bits(pool & !chosen).all(|other| masks[other] & union == 0) {
                return Ok(());
            }
            let (cells, digits) = if hidden { (union, chosen) } else { (chosen, union) };
            let subset = Subset { hidden, house, cells: members(house, cells), digits: DigitSet::from_bits(digits) };
            report(technique, locked, grid, subset, sink)
        })?;
    }
    Ok(())
}

fn report(technique: Technique, locked: bool, grid: &Grid, subset: Subset, sink: &mut Sink) -> Scan {
    let Subset { hidden, house, cells, digits } = subset;
    let (digits, area) = if hidden { (!digits, cells) } else { (digits, shared_houses(cells).cells() - cells) };
    let mut removals = CandidateSet::EMPTY;
    digits.iter().for_each(|digit| removals[digit] = grid.positions(digit) & area);
    if locked && removals.cells().is_subset_of(house.cells()) {
        return Ok(());
    }
    sink.report(Deduction::remove(technique, removals), || subset)
}

/// The houses that hold all of some cells.
#[inline(always)]
pub(super) fn shared_houses(cells: CellSet) -> HouseSet {
    let holds_all = |house: &House| cells.is_subset_of(house.cells());
    cells.first().into_iter().flat_map(|cell| cell.houses()).filter(holds_all).collect()
}
