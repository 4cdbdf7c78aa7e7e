//! Necessary conditions for unique loops and BUG, ahead of their ordered searches.

use crate::base::simd::{Simd, vectorize};
use crate::board::{CandidateSet, Cell, CellSet, DigitSet, Grid, House, HouseSet};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::bug;
use crate::scales::se::patterns::loop_deductions::{Judge, Loop};
use crate::scales::se::patterns::loops::{self, holders};

/// Some cells of a would-be loop, in two classes that alternate along it.
#[derive(Clone, Copy)]
struct PartialLoop {
    cells: CellSet,
    /// The houses of each class.
    houses: [HouseSet; 2],
    /// The cells that each class may still take.
    options: [CellSet; 2],
    roofs: u32,
    extras: DigitSet,
}

impl PartialLoop {
    #[inline(always)]
    fn with(mut self, cell: Cell, class: usize) -> Self {
        self.cells.insert(cell);
        self.houses[class] |= HouseSet::through(cell);
        self.options[class] -= cell.peers();
        self.options = [self.options[0].without(cell), self.options[1].without(cell)];
        self
    }
}

/// The bivalue cells that began no valid loop at the last search. A cell still begins none if no holder of its pair has
/// changed, since only the candidates of a loop's own cells make it valid.
#[derive(Clone, Default)]
pub(super) struct Loopless {
    starts: CellSet,
    candidates: CandidateSet,
}

/// Completes a draft in every way, house by house. If any is valid, returns the cells of those that prove something.
/// A valid loop has a cell of each class in every house that it touches, and at most two roof cells or else one extra
/// digit. Balancing houses meets each set of cells once, where walking along it tries every order and many dead ends.
fn productive<S: Simd>(simd: S, grid: &Grid, pair: DigitSet, draft: &PartialLoop) -> Option<CellSet> {
    vectorize!(simd, {
        let Some(house) = (draft.houses[0] ^ draft.houses[1]).last() else {
            let mut judge = Judge::new(grid);
            judge.judge(Loop { pair, cells: draft.cells });
            return Some(judge.best().map_or(CellSet::EMPTY, |_| draft.cells));
        };
        let class = usize::from(draft.houses[0].contains(house));
        let mut cells = None;
        for cell in draft.options[class] & house.cells() {
            let (mut longer, extras) = (draft.with(cell, class), grid.candidates(cell) - pair);
            longer.roofs += u32::from(!extras.is_empty());
            longer.extras |= extras;
            if (longer.roofs <= 2 || longer.extras.len() == 1)
                && let Some(more) = productive(simd, grid, pair, &longer)
            {
                *cells.get_or_insert(CellSet::EMPTY) |= more;
            }
        }
        cells
    })
}

pub(super) fn loops<S: Simd>(simd: S, grid: &Grid, loopless: &mut Loopless) -> Option<Hint> {
    vectorize!(simd, {
        let (mut room, mut tried) = (CellSet::EMPTY, CellSet::EMPTY);
        let changed = (loopless.candidates - *grid.all_candidates()).cells();
        let (known, bivalue) = (loopless.starts, grid.bivalue_cells());
        *loopless = Loopless { starts: bivalue, candidates: *grid.all_candidates() };
        for start in bivalue {
            let pair = grid.candidates(start);
            tried.insert(start);
            let options = holders(grid, pair) - tried;
            let [row, column, block] = start.houses();
            let is_new = !known.contains(start) | options.intersects(changed);
            if is_new
                & options.intersects(row.cells())
                & options.intersects(column.cells())
                & options.intersects(block.cells())
            {
                let empty = PartialLoop {
                    cells: CellSet::EMPTY,
                    houses: [HouseSet::EMPTY; 2],
                    options: [options; 2],
                    roofs: 0,
                    extras: DigitSet::EMPTY,
                };
                if let Some(cells) = productive(simd, grid, pair, &empty.with(start, 0)) {
                    loopless.starts.remove(start);
                    room |= cells;
                }
            }
        }
        if room.is_empty() { None } else { loops::best(grid, room) }
    })
}

/// A cell with three or more candidates must be left with two, and can lose only digits that it has alone among such
/// cells in some house.
pub(super) fn bug<S: Simd>(simd: S, grid: &Grid) -> Option<Hint> {
    vectorize!(simd, {
        let [_, _, crowded] = grid.cells_with_more_than();
        for cell in crowded {
            let alone = |&digit: &_| {
                let positions = |house: House| grid.positions(digit) & house.cells();
                cell.houses().map(positions).iter().any(|&cells| (cells & crowded).only().is_some() && cells.len() != 2)
            };
            let extras: DigitSet = grid.candidates(cell).iter().filter(alone).collect();
            if (grid.candidates(cell) - extras).len() != 2 {
                return None;
            }
        }
        bug::find(grid)
    })
}
