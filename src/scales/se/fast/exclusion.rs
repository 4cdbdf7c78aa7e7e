//! Aligned pair exclusion: finds the first pair that removes something, and leaves the step to the ordered rule.

use crate::base::simd::{Simd, vectorize};
use crate::board::{CellSet, Digit, DigitSet, Grid};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::exclusion::exclude;

/// The cells that see three or more of `cells`.
#[inline(always)]
fn seeing_three(cells: CellSet) -> CellSet {
    let [mut once, mut twice, mut thrice] = [CellSet::EMPTY; 3];
    for cell in cells {
        thrice |= twice & cell.peers();
        twice |= once & cell.peers();
        once |= cell.peers();
    }
    thrice
}

/// A pair loses a candidate when that candidate and the bivalue cells that it decides leave the other cell empty.
/// It takes three such cells: with one there would be a naked pair, and with two an XY-wing or XYZ-wing.
pub(super) fn pair<S: Simd>(simd: S, grid: &Grid) -> Option<Hint> {
    vectorize!(simd, {
        let bivalue = grid.bivalue_cells();
        let mut first = None;
        for digit in Digit::all() {
            let holders = grid.positions(digit) & bivalue;
            if holders.len() < 3 {
                continue;
            }
            for cell in seeing_three(holders) & grid.positions(digit) {
                let excluders = holders & cell.peers();
                for other in seeing_three(excluders) & grid.open().without(cell) {
                    let mut struck = DigitSet::EMPTY;
                    for excluder in excluders & other.peers() {
                        struck |= grid.candidates(excluder);
                    }
                    if grid.candidates(other).is_subset_of(if cell.sees(other) {
                        struck
                    } else {
                        struck.without(digit)
                    }) {
                        let order = (cell.max(other), cell.min(other));
                        first = Some(first.map_or(order, |first| order.min(first)));
                    }
                }
            }
        }
        first.and_then(|(later, earlier)| exclude(grid, [earlier, later], bivalue))
    })
}
