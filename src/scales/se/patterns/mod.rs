//! The families that are not chains, each in Sudoku Explainer's scan order.

pub(super) mod bug;
pub(super) mod exclusion;
pub(super) mod locking;
pub(super) mod loop_deductions;
pub(super) mod loops;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

use super::family::SeFamily;
use super::hint::Hint;
use super::order::boxes_columns_rows;
use crate::board::{CellSet, DigitSet, Grid};

/// The step that a family would take.
pub(super) fn step(grid: &Grid, family: SeFamily) -> Option<Hint> {
    use SeFamily::*;
    let mut houses = boxes_columns_rows();
    match family {
        HiddenSingle => singles::hidden(grid),
        DirectLocking => locking::direct(grid),
        DirectHiddenPair | DirectHiddenTriplet => houses.find_map(|house| subsets::direct(grid, family, house)),
        NakedSingle => singles::naked(grid),
        Locking => locking::first(grid),
        NakedPair | NakedTriplet | NakedQuad => houses.find_map(|house| subsets::naked(grid, family, house).next()),
        HiddenPair | HiddenTriplet | HiddenQuad => houses.find_map(|house| subsets::hidden(grid, family, house).next()),
        XWing | Swordfish | Jellyfish => subsets::fish(grid, family, DigitSet::ALL).next(),
        XyWing | XyzWing => wings::first(grid, family),
        UniqueLoop => loops::best(grid, CellSet::ALL),
        Bug => bug::find(grid),
        AlignedPair => exclusion::first_pair(grid),
        AlignedTriplet => exclusion::first_triplet(grid),
        _ => unreachable!("{family:?} is a chain family"),
    }
}

/// The candidates of some cells together.
#[inline(always)]
fn digits_in(grid: &Grid, cells: CellSet) -> DigitSet {
    cells.iter().fold(DigitSet::EMPTY, |union, cell| union | grid.candidates(cell))
}

/// The positions of some digits together.
#[inline(always)]
fn cells_with(grid: &Grid, digits: DigitSet) -> CellSet {
    digits.iter().fold(CellSet::EMPTY, |union, digit| union | grid.positions(digit))
}
