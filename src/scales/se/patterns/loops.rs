//! The search for unique rectangles and loops.

use super::loop_deductions::{Judge, Loop};
use crate::board::{Cell, CellSet, DigitSet, Grid, House, HouseSet};
use crate::scales::se::hint::Hint;
use crate::scales::se::order::houses_of;

/// The best deduction of the loops within `room`.
pub(in crate::scales::se) fn best(grid: &Grid, room: CellSet) -> Option<Hint> {
    let mut judge = Judge::new(grid);
    for start in grid.bivalue_cells() & room {
        let pair = grid.candidates(start);
        let houses = [HouseSet::EMPTY, HouseSet::through(start)];
        let path = LoopPath { cells: CellSet::of(start), roofs: 0, houses, pool: DigitSet::EMPTY };
        LoopSearch { grid, pair, holders: holders(grid, pair), room, start, judge: &mut judge }
            .extend(path, start, None);
    }
    judge.best()
}

/// The cells that have both digits.
#[inline(always)]
pub(in crate::scales::se) fn holders(grid: &Grid, pair: DigitSet) -> CellSet {
    pair.iter().fold(CellSet::ALL, |cells, digit| cells & grid.positions(digit))
}

#[derive(Clone, Copy)]
struct LoopPath {
    cells: CellSet,
    /// How many of the cells have candidates beyond the pair.
    roofs: usize,
    /// The houses of the even cells, and of the odd ones.
    houses: [HouseSet; 2],
    /// The extra candidates of every cell inspected on the way, entered or not.
    pool: DigitSet,
}

struct LoopSearch<'a, 'b> {
    grid: &'a Grid,
    pair: DigitSet,
    holders: CellSet,
    room: CellSet,
    start: Cell,
    judge: &'a mut Judge<'b>,
}

impl LoopSearch<'_, '_> {
    fn extend(&mut self, mut path: LoopPath, last: Cell, arrived_by: Option<House>) {
        let length = path.cells.len();
        let parity = (length + 1) % 2;
        for house in houses_of(last).into_iter().filter(|&house| Some(house) != arrived_by) {
            for cell in house.cells() & self.holders {
                if cell == self.start && length >= 4 && path.houses[0] == path.houses[1] {
                    self.judge.judge(Loop { pair: self.pair, cells: path.cells });
                }
                if path.cells.contains(cell) {
                    continue;
                }
                let extras = self.grid.candidates(cell) - self.pair;
                path.pool |= extras;
                let admitted = extras.is_empty() || path.roofs < 2 || path.pool.only().is_some();
                if admitted && !path.houses[parity].intersects(HouseSet::through(cell)) && self.room.contains(cell) {
                    let mut longer = path;
                    longer.cells.insert(cell);
                    longer.roofs += usize::from(!extras.is_empty());
                    longer.houses[parity] |= HouseSet::through(cell);
                    self.extend(longer, cell, Some(house));
                }
            }
        }
    }
}
