//! The bivalue universal grave: a few extra candidates are all that keeps the position from two solutions.

use super::digits_in;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::{boxes_rows_columns, houses_of, peers_among, subsets};
use crate::scales::se::rule::Rule;

const SEVERAL_CELLS: Difficulty = Difficulty::new(5.7);

/// The extra candidates, and the cell of the first one met. An extra counts only if some house singles it out.
#[inline(always)]
fn extras(grid: &Grid) -> Option<(CandidateSet, Cell)> {
    let [_, _, crowded] = grid.cells_with_more_than();
    let (mut extras, mut first) = (CandidateSet::EMPTY, None);
    for house in boxes_rows_columns() {
        for digit in Digit::all() {
            let positions = grid.positions(digit) & house.cells();
            if matches!(positions.len(), 0 | 2) {
                continue;
            }
            if !positions.intersects(crowded) {
                return None;
            }
            if let Some(cell) = (positions & crowded).only() {
                extras.insert(Candidate::new(cell, digit));
                first.get_or_insert(cell);
            }
        }
    }
    let mut grave = grid.clone();
    grave.remove_all(&extras);
    let paired =
        |house: House| Digit::all().all(|digit| matches!((grave.positions(digit) & house.cells()).len(), 0 | 2));
    Some((extras, first?)).filter(|_| grave.bivalue_cells() == grid.open() && House::all().all(paired))
}

#[inline(always)]
pub(in crate::scales::se) fn find(grid: &Grid) -> Option<Hint> {
    extras(grid).and_then(|(extras, first)| conclude(grid, &extras, first))
}

fn conclude(grid: &Grid, extras: &CandidateSet, first: Cell) -> Option<Hint> {
    let cells = extras.cells();
    let digits: DigitSet = Digit::all().filter(|&digit| !extras[digit].is_empty()).collect();
    let hint = |kind, difficulty, effect| Hint {
        rule: Rule::bug(kind),
        difficulty,
        effect,
        basis: Basis::anywhere(digits, cells),
    };
    if cells.len() == 1 {
        return Some(hint(1, SeFamily::Bug.base(), Effect::clearing(grid, !digits, cells)?));
    }
    let onlookers = cells.common_peers();
    if digits.len() == 1
        && let Some(effect) = Effect::clearing(grid, digits, onlookers)
    {
        return Some(hint(2, SEVERAL_CELLS, effect));
    }
    let shared = cells.iter().fold(!digits, |shared, cell| shared & grid.candidates(cell));
    if cells.len() == 2 && cells.intersects(first.peers()) && shared.len() == 1 {
        let others = |cell| CandidateSet::in_cell(cell, grid.candidates(cell) - shared) - *extras;
        let removals = cells.iter().fold(CandidateSet::EMPTY, |union, cell| union | others(cell));
        if let Some(effect) = Effect::removing(removals) {
            return Some(hint(4, SEVERAL_CELLS, effect));
        }
    }
    for house in houses_of(first).into_iter().filter(|house| digits.len() >= 2 && cells.is_subset_of(house.cells())) {
        let others = onlookers & house.cells();
        for size in 2..=6 {
            let undecided = peers_among(first, others).filter(|&cell| grid.candidates(cell).len() >= 2);
            for partners in subsets(undecided, size - 1).map(CellSet::from_iter) {
                let union = digits_in(grid, partners);
                if union.len() == size
                    && digits.is_subset_of(union)
                    && let Some(effect) = Effect::clearing(grid, union, others - partners)
                {
                    return Some(hint(3, SEVERAL_CELLS.plus_tenths(size - 1), effect));
                }
            }
        }
    }
    None
}
