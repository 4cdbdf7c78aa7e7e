//! Unique rectangles and loops.

use super::{cells_with, digits_in};
use crate::board::{Cell, CellSet, DigitSet, Grid, House};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::{houses_of, subsets};
use crate::scales::se::rule::Rule;

/// The lowest-rated deduction of any loop, then the lowest type, then the first met.
/// `room` gives, for a bivalue cell, cells that include every valid loop through it.
#[inline(always)]
pub(in crate::scales::se) fn best(grid: &Grid, mut room: impl FnMut(Cell) -> CellSet) -> Option<Hint> {
    let (bivalue, mut best) = (grid.bivalue_cells(), None);
    for start in bivalue {
        let pair = grid.candidates(start);
        let room = room(start);
        if room.contains(start) {
            let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & grid.positions(digit));
            let path =
                Path { cells: CellSet::of(start), roofs: 0, houses: [0, house_bits(start)], pool: DigitSet::EMPTY };
            Search { grid, pair, holders, room, start, best: &mut best }.extend(path, start, None);
        }
    }
    best.map(|(_, hint)| hint)
}

#[inline(always)]
fn house_bits(cell: Cell) -> u32 {
    cell.houses().iter().fold(0, |houses, house| houses | 1 << house.index())
}

#[derive(Clone, Copy)]
struct Path {
    cells: CellSet,
    /// How many of the cells have candidates beyond the pair.
    roofs: usize,
    /// The houses of the even cells, and of the odd ones.
    houses: [u32; 2],
    /// The extra candidates of every cell inspected on the way, entered or not.
    pool: DigitSet,
}

struct Search<'a> {
    grid: &'a Grid,
    pair: DigitSet,
    /// The cells that have both digits.
    holders: CellSet,
    room: CellSet,
    start: Cell,
    /// With its type.
    best: &'a mut Option<(usize, Hint)>,
}

impl Search<'_> {
    fn extend(&mut self, mut path: Path, last: Cell, arrived_by: Option<House>) {
        let length = path.cells.len();
        let parity = (length + 1) % 2;
        for house in houses_of(last).into_iter().filter(|&house| Some(house) != arrived_by) {
            for cell in house.cells() & self.holders {
                if cell == self.start && length >= 4 && path.houses[0] == path.houses[1] {
                    self.judge(path.cells);
                }
                if path.cells.contains(cell) {
                    continue;
                }
                let extras = self.grid.candidates(cell) - self.pair;
                path.pool |= extras;
                let admitted = extras.is_empty() || path.roofs < 2 || path.pool.only().is_some();
                if admitted && path.houses[parity] & house_bits(cell) == 0 && self.room.contains(cell) {
                    let mut longer = path;
                    longer.cells.insert(cell);
                    longer.roofs += usize::from(!extras.is_empty());
                    longer.houses[parity] |= house_bits(cell);
                    self.extend(longer, cell, Some(house));
                }
            }
        }
    }

    /// Offers every deduction of a valid loop.
    fn judge(&mut self, cells: CellSet) {
        let (grid, pair) = (self.grid, self.pair);
        let roof: CellSet = cells.iter().filter(|&cell| grid.candidates(cell) != pair).collect();
        let extras = digits_in(grid, roof) - pair;
        if roof.len() == 1 {
            return self.offer(cells, 1, 0, Effect::clearing(grid, pair, roof));
        }
        if extras.len() == 1 {
            self.offer(cells, 2, 0, Effect::clearing(grid, extras, roof.common_peers()));
        }
        let Some(first) = roof.first().filter(|_| roof.len() == 2) else { return };
        let shared = || houses_of(first).into_iter().filter(|house| roof.is_subset_of(house.cells()));
        if extras.len() >= 2 {
            for size in extras.len()..=4 {
                shared().for_each(|house| self.judge_subsets(cells, roof, house, size));
            }
        }
        let locked = pair.iter().find(|&digit| shared().any(|house| grid.positions(digit) & house.cells() == roof));
        self.offer(cells, 4, 0, locked.and_then(|digit| Effect::clearing(grid, pair.without(digit), roof)));
    }

    /// Type 3: the two roof cells act as one cell of a naked or hidden subset.
    fn judge_subsets(&mut self, cells: CellSet, roof: CellSet, house: House, size: usize) {
        let (grid, pair) = (self.grid, self.pair);
        let open = house.cells() & grid.open();
        let (others, extras) = (open - roof, digits_in(grid, roof) - pair);
        let common = roof.iter().fold(extras, |common, cell| common & grid.candidates(cell));
        if open.len() >= 2 * size {
            let small = others.iter().filter(|&cell| (2..=size).contains(&grid.candidates(cell).len()));
            for partners in subsets(small, size - 1).map(CellSet::from_iter) {
                let union = digits_in(grid, partners);
                if (union | extras).len() == size && (union | common).len() == size {
                    self.offer(cells, 3, size - 1, Effect::clearing(grid, union | extras, others - partners));
                }
            }
        }
        if open.len() > 2 * size {
            let spare = (digits_in(grid, others) - extras - pair).iter();
            for digits in subsets(spare, size - 2).map(|spare| DigitSet::from_iter(spare) | pair) {
                let occupied = cells_with(grid, digits) & others;
                if occupied.len() == size - 1 {
                    self.offer(cells, 3, size - 2, Effect::clearing(grid, !digits, occupied));
                }
            }
        }
    }

    fn offer(&mut self, cells: CellSet, kind: usize, surcharge: usize, effect: Option<Effect>) {
        let Some(effect) = effect else { return };
        let base = match cells.len() {
            4 => 4.5,
            6 => 4.6,
            8 => 4.7,
            _ => 5.0,
        };
        let difficulty = Difficulty::new(base).plus_tenths(surcharge);
        if self.best.as_ref().is_none_or(|(best_kind, best)| (difficulty, kind) < (best.difficulty, *best_kind)) {
            let (rule, basis) = (Rule::unique_loop(cells.len(), kind), Basis::anywhere(self.pair, cells));
            *self.best = Some((kind, Hint { rule, difficulty, effect, basis }));
        }
    }
}
