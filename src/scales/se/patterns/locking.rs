//! Pointing and claiming: a digit's positions in a base house all lie in one cover house.

use std::sync::LazyLock;

use super::cells_with;
use crate::board::{Candidate, CellSet, Digit, DigitSet, Grid, House, HouseKind};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::Rule;

pub(in crate::scales::se) const DIRECT_CLAIMING: Difficulty = Difficulty::new(1.9);
pub(in crate::scales::se) const CLAIMING: Difficulty = Difficulty::new(2.8);

/// Every base house with every cover house that crosses it, in scan order.
static CROSSINGS: LazyLock<Vec<(House, House)>> = LazyLock::new(|| {
    use HouseKind::*;
    let kinds = [(Block, Column), (Block, Row), (Column, Block), (Row, Block)];
    let bases = kinds.into_iter().flat_map(|(base, cover)| of_kind(base).map(move |base| (base, cover)));
    bases.flat_map(|(base, kind)| crossing(base, kind).map(move |cover| (base, cover))).collect()
});

fn of_kind(kind: HouseKind) -> impl Iterator<Item = House> {
    House::all().filter(move |house| house.kind() == kind)
}

fn crossing(house: House, kind: HouseKind) -> impl Iterator<Item = House> {
    of_kind(kind).filter(move |other| other.cells().intersects(house.cells()))
}

/// Each base, cover and digit that form the pattern, with the digit's positions in the base.
fn patterns(grid: &Grid) -> impl Iterator<Item = (House, House, Digit, CellSet)> {
    CROSSINGS.iter().flat_map(move |&(base, cover)| {
        Digit::all().filter_map(move |digit| {
            let cells = grid.positions(digit) & base.cells();
            (cells.is_subset_of(cover.cells()) && cells.len() >= 2).then_some((base, cover, digit, cells))
        })
    })
}

/// The basis of each is the whole crossing within the base, because an inner deduction rests on what the base has lost
/// outside it.
pub(in crate::scales::se) fn all(grid: &Grid) -> impl Iterator<Item = Hint> {
    patterns(grid).filter_map(|(base, cover, digit, _)| {
        let digits = DigitSet::of(digit);
        let effect = Effect::clearing(grid, digits, cover.cells() - base.cells())?;
        let (rule, difficulty) = match base.kind() {
            HouseKind::Block => (Rule::POINTING, SeFamily::Locking.base()),
            _ => (Rule::CLAIMING, CLAIMING),
        };
        Some(Hint { rule, difficulty, effect, basis: Basis::in_house(digits, base.cells() & cover.cells(), base) })
    })
}

/// The first one, as a step to be shown: its basis names both houses, and only the cells that have the digit.
pub(super) fn first(grid: &Grid) -> Option<Hint> {
    let hint = all(grid).next()?;
    let Basis::Pattern { digits, cells, .. } = hint.basis else { unreachable!("`all` gives patterns") };
    let cells = cells & cells_with(grid, digits);
    let houses = House::all().filter(|house| cells.is_subset_of(house.cells())).collect();
    Some(Hint { basis: Basis::Pattern { digits, cells, houses }, ..hint })
}

/// The first pattern that leaves a hidden single in another house of the base's kind. Only that is applied.
pub(super) fn direct(grid: &Grid) -> Option<Hint> {
    patterns(grid).find_map(|(base, cover, digit, cells)| {
        let cell = crossing(cover, base.kind()).filter(|&other| other != base).find_map(|other| {
            let positions = grid.positions(digit) & other.cells();
            (positions - cover.cells()).only().filter(|_| positions.len() >= 2)
        })?;
        let (rule, difficulty) = match base.kind() {
            HouseKind::Block => (Rule::DIRECT_POINTING, SeFamily::DirectLocking.base()),
            _ => (Rule::DIRECT_CLAIMING, DIRECT_CLAIMING),
        };
        let basis = Basis::in_house(DigitSet::of(digit), cells, base);
        Some(Hint { rule, difficulty, effect: Effect::Place(Candidate::new(cell, digit)), basis })
    })
}
