//! What a unique rectangle or loop proves.

use super::{cells_with, digits_in};
use crate::board::{CellSet, DigitSet, Grid, House};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::{houses_of, subsets};
use crate::scales::se::rule::Rule;

/// Keeps the lowest-rated deduction of the loops that it is shown, then the lowest type, then the first met.
pub(in crate::scales::se) struct Judge<'a> {
    grid: &'a Grid,
    /// With its type.
    best: Option<(usize, Hint)>,
    /// The cells of the last loop. A search meets each loop many times over.
    last: CellSet,
}

/// A valid loop on a pair of digits.
#[derive(Clone, Copy)]
pub(in crate::scales::se) struct Loop {
    pub(in crate::scales::se) pair: DigitSet,
    pub(in crate::scales::se) cells: CellSet,
}

impl<'a> Judge<'a> {
    pub(in crate::scales::se) fn new(grid: &'a Grid) -> Self {
        Self { grid, best: None, last: CellSet::EMPTY }
    }

    pub(in crate::scales::se) fn best(self) -> Option<Hint> {
        self.best.map(|(_, hint)| hint)
    }

    /// Offers every deduction of a valid loop.
    #[inline(always)]
    pub(in crate::scales::se) fn judge(&mut self, found: Loop) {
        let (grid, Loop { pair, cells }) = (self.grid, found);
        if std::mem::replace(&mut self.last, cells) == cells {
            return;
        }
        let roof: CellSet = cells.iter().filter(|&cell| grid.candidates(cell) != pair).collect();
        let extras = digits_in(grid, roof) - pair;
        if roof.len() == 1 {
            return self.offer(found, 1, 0, Effect::clearing(grid, pair, roof));
        }
        if extras.len() == 1 {
            self.offer(found, 2, 0, Effect::clearing(grid, extras, roof.common_peers()));
        }
        let Some(first) = roof.first().filter(|_| roof.len() == 2) else { return };
        let shared = || houses_of(first).into_iter().filter(|house| roof.is_subset_of(house.cells()));
        if extras.len() >= 2 {
            for size in extras.len()..=4 {
                for house in shared() {
                    self.judge_subsets(found, roof, house, size);
                }
            }
        }
        let locked = pair.iter().find(|&digit| shared().any(|house| grid.positions(digit) & house.cells() == roof));
        self.offer(found, 4, 0, locked.and_then(|digit| Effect::clearing(grid, pair.without(digit), roof)));
    }

    /// Type 3: the two roof cells act as one cell of a naked or hidden subset.
    #[inline(always)]
    fn judge_subsets(&mut self, found: Loop, roof: CellSet, house: House, size: usize) {
        let (grid, pair) = (self.grid, found.pair);
        let open = house.cells() & grid.open();
        let (others, extras) = (open - roof, digits_in(grid, roof) - pair);
        let common = roof.iter().fold(extras, |common, cell| common & grid.candidates(cell));
        if open.len() >= 2 * size {
            let small = others.iter().filter(|&cell| (2..=size).contains(&grid.candidates(cell).len()));
            for partners in subsets(small, size - 1).map(CellSet::from_iter) {
                let union = digits_in(grid, partners);
                if (union | extras).len() == size && (union | common).len() == size {
                    self.offer(found, 3, size - 1, Effect::clearing(grid, union | extras, others - partners));
                }
            }
        }
        if open.len() > 2 * size {
            let spare = (digits_in(grid, others) - extras - pair).iter();
            for digits in subsets(spare, size - 2).map(|spare| DigitSet::from_iter(spare) | pair) {
                let occupied = cells_with(grid, digits) & others;
                if occupied.len() == size - 1 {
                    self.offer(found, 3, size - 2, Effect::clearing(grid, !digits, occupied));
                }
            }
        }
    }

    fn offer(&mut self, found: Loop, kind: usize, surcharge: usize, effect: Option<Effect>) {
        let (Some(effect), Loop { pair, cells }) = (effect, found) else { return };
        let base = match cells.len() {
            4 => 4.5,
            6 => 4.6,
            8 => 4.7,
            _ => 5.0,
        };
        let difficulty = Difficulty::new(base).plus_tenths(surcharge);
        if self.best.as_ref().is_none_or(|(best_kind, best)| (difficulty, kind) < (best.difficulty, *best_kind)) {
            let (rule, basis) = (Rule::unique_loop(cells.len(), kind), Basis::anywhere(pair, cells));
            self.best = Some((kind, Hint { rule, difficulty, effect, basis }));
        }
    }
}
