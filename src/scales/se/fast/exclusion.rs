//! Aligned pair exclusion: finds the first pair that removes something, and leaves the step to the ordered rule.

use crate::board::{CandidateSet, CellSet, Digit, Grid};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::exclusion::exclude;
use crate::simd::{Simd, simd};

/// The cells that see two or more of `cells`.
#[inline(always)]
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for cell in cells {
        twice |= once & cell.peers();
        once |= cell.peers();
    }
    twice
}

/// A pair loses a candidate when that candidate and the bivalue cells that it decides leave the other cell empty.
/// It takes two such cells, since with one there would be a naked pair.
#[simd]
pub(super) fn pair<S: Simd>(_simd: S, grid: &Grid) -> Option<Hint> {
    let bivalue = grid.bivalue_cells();
    let mut first = None;
    for digit in Digit::all() {
        let holders = grid.positions(digit) & bivalue;
        for cell in seeing_two(holders) & grid.positions(digit) {
            let mut struck = CandidateSet::of(digit, cell.peers());
            for excluder in holders & cell.peers() {
                struck[grid.candidates(excluder).without(digit).first()?] |= excluder.peers();
            }
            let emptied = grid.open().without(cell) - (*grid.all_candidates() - struck).cells();
            for other in emptied {
                let order = (cell.max(other), cell.min(other));
                first = Some(first.map_or(order, |first| order.min(first)));
            }
        }
    }
    first.and_then(|(later, earlier)| exclude(grid, [earlier, later], bivalue))
}
