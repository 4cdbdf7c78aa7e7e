//! Naked, locked and hidden subsets.

use super::Context;
use super::combinations::{narrow_unions, occupied};
use super::places::members;
use crate::board::{CandidateSet, CellSet, DigitSet, Grid, House, HouseSet, bits};
use crate::step::patterns::Subset;
use crate::step::{Deduction, Flow, Proof, Sink, Technique};

#[inline(always)]
pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    use Technique::*;
    let size = match technique {
        LockedPair | NakedPair | HiddenPair => 2,
        LockedTriple | NakedTriple | HiddenTriple => 3,
        _ => 4,
    };
    let hidden = matches!(technique, HiddenPair | HiddenTriple | HiddenQuad);
    let locked = matches!(technique, LockedPair | LockedTriple);
    let grid = cx.grid;
    let places = cx.places();
    // A locked subset removes something in its line, so the lines are enough.
    let houses = if locked { HouseSet::ALL - HouseSet::BLOCKS } else { HouseSet::ALL };
    for house in (houses - places.barren.subsets[usize::from(hidden)][size - 2]).iter() {
        // The two kinds are one search, on the matrix of cells and digits or on its transpose.
        let masks =
            if hidden { *places.in_house(house) } else { house.members().map(|cell| grid.candidates(cell).bits()) };
        let pool = occupied(&masks);
        let mut barren = true;
        narrow_unions(&masks, pool, size, size, |chosen, union| {
            if union.count_ones() as usize != size || bits(pool & !chosen).all(|other| masks[other] & union == 0) {
                return Ok(());
            }
            barren = false;
            let (cells, digits) = if hidden { (union, chosen) } else { (chosen, union) };
            let subset = Subset { hidden, house, cells: members(house, cells), digits: DigitSet::from_bits(digits) };
            report(technique, locked, grid, subset, sink)
        })?;
        if barren {
            places.barren.subsets[usize::from(hidden)][size - 2] |= HouseSet::of(house);
        }
    }
    Ok(())
}

fn report(technique: Technique, locked: bool, grid: &Grid, subset: Subset, sink: &mut Sink) -> Flow {
    let Subset { hidden, house, cells, digits } = subset;
    let (digits, area) = if hidden { (!digits, cells) } else { (digits, shared_houses(cells).cells() - cells) };
    let mut removals = CandidateSet::EMPTY;
    digits.iter().for_each(|digit| removals[digit] = grid.positions(digit) & area);
    if locked {
        let block = (shared_houses(cells) & HouseSet::BLOCKS).cells();
        let struck = removals.cells();
        if !struck.intersects(block) || !struck.intersects(house.cells() - block) {
            return Ok(());
        }
    }
    sink.report(Deduction::remove(technique, removals), || Proof::Subset(subset))
}

/// The houses that hold all of some cells.
#[inline(always)]
pub(super) fn shared_houses(cells: CellSet) -> HouseSet {
    let holds_all = |house: &House| cells.is_subset_of(house.cells());
    cells.first().into_iter().flat_map(|cell| cell.houses()).filter(holds_all).collect()
}
