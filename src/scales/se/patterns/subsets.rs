//! Subsets and fish: k sets of two or more members, with k members between them.

use super::{cells_with, digits_in};
use crate::board::{Candidate, CellSet, Digit, DigitSet, Grid, House, HouseSet, bits};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::subsets;
use crate::scales::se::rule::Rule;

#[inline(always)]
pub(in crate::scales::se) fn size_of(family: SeFamily) -> usize {
    use SeFamily::*;
    match family {
        DirectHiddenPair | NakedPair | HiddenPair | XWing => 2,
        DirectHiddenTriplet | NakedTriplet | HiddenTriplet | Swordfish => 3,
        _ => 4,
    }
}

#[inline(always)]
pub(in crate::scales::se) fn hint(family: SeFamily, effect: Effect, basis: Basis) -> Hint {
    Hint { rule: Rule::of(family), difficulty: family.base(), effect, basis }
}

pub(in crate::scales::se) fn naked(grid: &Grid, family: SeFamily, house: House) -> impl Iterator<Item = Hint> {
    let (size, open) = (size_of(family), house.cells() & grid.open());
    let small =
        open.iter().filter(move |&cell| open.len() >= 2 * size && (2..=size).contains(&grid.candidates(cell).len()));
    subsets(small, size).filter_map(move |cells| {
        let cells = CellSet::from_iter(cells);
        let digits = Some(digits_in(grid, cells)).filter(|digits| digits.len() == size)?;
        Some(hint(family, Effect::clearing(grid, digits, open - cells)?, Basis::in_house(digits, cells, house)))
    })
}

/// The hidden subsets of a house that has more than `crowd` open cells.
fn hidden_patterns(grid: &Grid, size: usize, house: House, crowd: usize) -> impl Iterator<Item = (DigitSet, CellSet)> {
    let open = house.cells() & grid.open();
    let rare = move |&digit: &Digit| open.len() > crowd && (2..=size).contains(&(grid.positions(digit) & open).len());
    subsets(Digit::all().filter(rare), size).filter_map(move |digits| {
        let digits = DigitSet::from_iter(digits);
        let cells = cells_with(grid, digits) & open;
        (cells.len() == size).then_some((digits, cells))
    })
}

pub(in crate::scales::se) fn hidden(grid: &Grid, family: SeFamily, house: House) -> impl Iterator<Item = Hint> {
    let size = size_of(family);
    hidden_patterns(grid, size, house, 2 * size).filter_map(move |(digits, cells)| {
        Some(hint(family, Effect::clearing(grid, !digits, cells)?, Basis::in_house(digits, cells, house)))
    })
}

/// The first hidden subset that leaves a hidden single in its house. Only that is applied.
pub(super) fn direct(grid: &Grid, family: SeFamily, house: House) -> Option<Hint> {
    let size = size_of(family);
    hidden_patterns(grid, size, house, size).find_map(|(digits, cells)| {
        let single = (!digits).iter().find_map(|digit| {
            let positions = grid.positions(digit) & house.cells();
            (positions - cells).only().filter(|_| positions.len() >= 2).map(|cell| Candidate::new(cell, digit))
        })?;
        Some(hint(family, Effect::Place(single), Basis::in_house(digits, cells, house)))
    })
}

/// The fish on any of `digits`. The choice of lines changes more slowly than the digit.
pub(in crate::scales::se) fn fish(grid: &Grid, family: SeFamily, digits: DigitSet) -> impl Iterator<Item = Hint> {
    let size = size_of(family);
    let digits: DigitSet = digits.iter().filter(|&digit| grid.placed(digit).len() + 2 * size <= 9).collect();
    let mut found = Vec::new();
    for columns_first in [true, false] {
        let line = |number, is_column| if is_column { House::column(number) } else { House::row(number) };
        for digit in digits {
            let mut crossed = [0u16; 9];
            for cell in grid.positions(digit) {
                let (base, cover) =
                    if columns_first { (cell.column(), cell.row()) } else { (cell.row(), cell.column()) };
                crossed[base] |= 1 << cover;
            }
            for bases in
                subsets((0..9).filter(|&base| (2..=size).contains(&(crossed[base].count_ones() as usize))), size)
            {
                let covers = bases.iter().fold(0, |union, &base| union | crossed[base]);
                if covers.count_ones() as usize != size {
                    continue;
                }
                let houses: HouseSet = bases.into_iter().map(|base| line(base, columns_first)).collect();
                let base = houses.cells();
                let cover =
                    bits(covers).fold(CellSet::EMPTY, |cells, cover| cells | line(cover, !columns_first).cells());
                let digits = DigitSet::of(digit);
                if let Some(effect) = Effect::clearing(grid, digits, cover - base) {
                    let basis = Basis::Pattern { digits, cells: base & cover, houses };
                    found.push(((!columns_first, houses, digit), hint(family, effect, basis)));
                }
            }
        }
    }
    found.sort_by_key(|(order, _)| *order);
    found.into_iter().map(|(_, hint)| hint)
}
