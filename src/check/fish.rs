//! Checks fish.

use super::{Inference, Licence, Ruling, ensure};
use crate::board::{Cell, CellSet, Grid, HouseKind, HouseSet};
use crate::step::{Fish, FishKind, FishShape};

fn count_holding(houses: HouseSet, cell: Cell) -> usize {
    houses.iter().filter(|house| house.cells().contains(cell)).count()
}

/// Checks that this is a fish with these fins, and gives the cells that lose the digit if every fin is false.
pub(super) fn possible_eliminations(grid: &Grid, fish: &Fish) -> Ruling<CellSet> {
    let &Fish { digit, base, cover, fins } = fish;
    ensure!(base.len() == cover.len(), "the base {base} and the cover {cover} differ in size");
    ensure!(!base.intersects(cover), "a house is in both the base and the cover");
    ensure!(!grid.placed(digit).intersects(base.cells()), "{digit} is placed in the base {base}");
    let mut possible = CellSet::EMPTY;
    ensure!(fins.is_subset_of(grid.positions(digit)), "a fin is not a candidate");
    for cell in grid.positions(digit) {
        let (bases, covers) = (count_holding(base, cell), count_holding(cover, cell));
        let is_fin = bases > 1 || (bases == 1 && covers == 0);
        ensure!(is_fin == fins.contains(cell), "{cell} is {}a fin", if is_fin { "" } else { "not " });
        if !is_fin && covers > bases {
            possible.insert(cell);
        }
    }
    Ok(possible)
}

pub(super) fn shape(grid: &Grid, fish: &Fish) -> FishShape {
    let has = |houses: HouseSet, kind| houses.iter().any(|house| house.kind() == kind);
    let only = |houses, line, other| has(houses, line) && !has(houses, other);
    let crossing = |one, other| only(fish.base, one, other) && only(fish.cover, other, one);
    let crosses = crossing(HouseKind::Row, HouseKind::Column) || crossing(HouseKind::Column, HouseKind::Row);
    let body = grid.positions(fish.digit) - fish.fins;
    match (crosses, has(fish.base | fish.cover, HouseKind::Block), fish.fins.is_empty()) {
        (true, false, true) => FishShape::Basic,
        (true, false, false) if fish.base.iter().all(|house| (house.cells() & body).len() >= 2) => FishShape::Finned,
        (true, false, false) => FishShape::Sashimi,
        (true, true, true) => FishShape::Franken,
        (true, true, false) => FishShape::FinnedFranken,
        (false, _, true) => FishShape::Mutant,
        (false, _, false) => FishShape::FinnedMutant,
    }
}

pub(super) fn fish(Inference { grid, technique, .. }: Inference<'_>, fish: &Fish) -> Ruling<Licence> {
    let possible = possible_eliminations(grid, fish)?;
    let kind = FishKind { shape: shape(grid, fish), size: fish.base.len() };
    ensure!(technique.fish() == Some(kind), "the fish is not a {technique}");
    Ok(Licence::remove([fish.digit], possible & fish.fins.common_peers()))
}
