//! Necessary conditions for unique loops and BUG, ahead of their ordered searches.

use crate::board::{Cell, CellSet, DigitSet, Grid};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::{bug, loops};
use crate::simd::{Simd, simd};

/// Every cell of a valid loop has a mate in its row, its column and its box. Strips the cells that lack one.
#[inline(always)]
fn loop_room(grid: &Grid, start: Cell) -> CellSet {
    let mut room = grid.candidates(start).iter().fold(CellSet::ALL, |cells, digit| cells & grid.positions(digit));
    let has_mates = |cell: Cell, room: CellSet| {
        cell.houses().into_iter().fold(true, |all, house| all & house.cells().intersects(room.without(cell)))
    };
    while has_mates(start, room) {
        let before = room;
        for cell in before {
            room -= if has_mates(cell, room) { CellSet::EMPTY } else { CellSet::of(cell) };
        }
        if room == before {
            return room;
        }
    }
    CellSet::EMPTY
}

#[simd]
pub(super) fn loops<S: Simd>(_simd: S, grid: &Grid) -> Option<Hint> {
    loops::best(
        grid,
        #[inline(always)]
        |start| loop_room(grid, start),
    )
}

/// A cell with three or more candidates must be left with two, and can lose only digits that it has alone among such
/// cells in some house.
#[simd]
pub(super) fn bug<S: Simd>(_simd: S, grid: &Grid) -> Option<Hint> {
    let [_, _, crowded] = grid.cells_with_more_than();
    for cell in crowded {
        let alone = |&digit: &_| {
            let positions = |house: crate::board::House| grid.positions(digit) & house.cells();
            cell.houses().map(positions).iter().any(|&cells| (cells & crowded).only().is_some() && cells.len() != 2)
        };
        let extras: DigitSet = grid.candidates(cell).iter().filter(alone).collect();
        if (grid.candidates(cell) - extras).len() != 2 {
            return None;
        }
    }
    bug::find(grid)
}
