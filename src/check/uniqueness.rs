//! Checks the uniqueness techniques.

use std::collections::BTreeSet;

use super::{Inference, Licence, Ruling, ensure, places};
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet};
use crate::step::patterns::uniqueness::{Bug, Deadly, Escape};
use crate::step::{Technique, Uniqueness};

/// Checks that the solution cannot hold only `digits` in `corners`.
pub(super) fn rectangle(grid: &Grid, uniqueness: Uniqueness, corners: CellSet, digits: DigitSet) -> Ruling {
    let spans_two = |key: fn(Cell) -> usize| corners.iter().map(key).collect::<BTreeSet<_>>().len() == 2;
    let is_rectangle = corners.len() == 4 && spans_two(Cell::row) && spans_two(Cell::column) && spans_two(Cell::block);
    ensure!(is_rectangle, "{corners:?} is not a rectangle in two boxes");
    ensure!(digits.len() == 2, "a rectangle has two digits");
    ensure!(!corners.intersects(grid.givens()), "a corner is a given");
    let is_whole = corners.iter().all(|corner| digits.is_subset_of(grid.candidates(corner)));
    let needed = if is_whole { Uniqueness::OfPosition } else { Uniqueness::OfGivens };
    ensure!(uniqueness >= needed, "what is known of the solutions does not rule this rectangle out");
    Ok(())
}

pub(super) fn deadly(Inference { grid, uniqueness, technique, .. }: Inference<'_>, &proof: &Deadly) -> Ruling<Licence> {
    use Technique::*;
    let Deadly { corners, digits, escape } = proof;
    rectangle(grid, uniqueness, corners, digits)?;
    let possible = |cell: Cell| grid.value(cell).map_or(grid.candidates(cell), DigitSet::of);
    let roof: CellSet = corners.iter().filter(|&corner| !possible(corner).is_subset_of(digits)).collect();
    let extras = roof.iter().fold(DigitSet::EMPTY, |extras, corner| extras | possible(corner)) - digits;
    let solved = match technique {
        AvoidableRectangle1 => 3,
        AvoidableRectangle2 => 2,
        _ => 0,
    };
    ensure!((corners - grid.open()).len() == solved, "a {technique} has {solved} solved corners");
    ensure!(roof.is_subset_of(grid.open()), "a corner is solved as a third digit");
    let holding = |cells: CellSet| House::all().filter(move |house| cells.is_subset_of(house.cells()));
    let (adjacent, diagonal) = match roof.len() {
        2 => (holding(roof).count() > 0, holding(roof).count() == 0),
        _ => (false, false),
    };
    let wrong_kind = format!("the extras of {roof:?} do not make a {technique}");
    match escape {
        Escape::OneCorner(corner) => {
            let named = matches!(technique, UniqueRectangle1 | AvoidableRectangle1);
            ensure!(
                named && (corners & grid.open()).contains(corner) && roof.without(corner).is_empty(),
                "{wrong_kind}"
            );
            Ok(Licence::remove(digits, CellSet::of(corner)))
        }
        Escape::SharedExtra(extra) => {
            let named = match technique {
                UniqueRectangle2 | AvoidableRectangle2 => adjacent,
                UniqueRectangle5 => diagonal || roof.len() == 3,
                _ => false,
            };
            ensure!(named && extras == DigitSet::of(extra), "{wrong_kind}");
            Ok(Licence::remove([extra], roof.common_peers()))
        }
        Escape::Subset { cells, digits: locked } => {
            ensure!(technique == UniqueRectangle3 && adjacent, "{wrong_kind}");
            ensure!(!cells.is_empty() && cells.is_subset_of(grid.open() - corners), "the subset has the wrong cells");
            let held = cells.iter().fold(extras, |held, cell| held | grid.candidates(cell));
            ensure!(held == locked && !held.intersects(digits) && held.len() == cells.len() + 1, "there is no subset");
            Ok(Licence::remove(locked, holding(cells | roof).collect::<HouseSet>().cells() - cells - roof))
        }
        Escape::Confined { digit, houses } => {
            ensure!(digits.contains(digit), "{digit} is not a digit of the rectangle");
            for house in houses.iter() {
                ensure!(places(grid, digit, house)?.is_subset_of(corners), "{digit} has another place in {house}");
            }
            let lines = |cell: Cell| HouseSet::from_iter([House::row(cell.row()), House::column(cell.column())]);
            if technique == UniqueRectangle4 && adjacent && holding(roof).any(|house| houses == HouseSet::of(house)) {
                return Ok(Licence::remove(digits.without(digit), roof));
            }
            if technique == UniqueRectangle6
                && diagonal
                && houses == roof.iter().flat_map(|cell| lines(cell).iter()).collect()
            {
                return Ok(Licence::remove([digit], roof));
            }
            let far = corners - houses.cells();
            let meeting: CellSet = corners.iter().filter(|&corner| lines(corner) == houses).collect();
            ensure!(technique == HiddenRectangle && !meeting.is_empty() && !far.intersects(roof), "{wrong_kind}");
            Ok(Licence::remove(digits.without(digit), meeting))
        }
    }
}

pub(super) fn bug(Inference { grid, .. }: Inference<'_>, &Bug(extra): &Bug) -> Ruling<Licence> {
    let Candidate { cell, digit } = extra;
    ensure!(grid.has(extra), "the position lacks {extra}");
    let mut rest = grid.clone();
    rest.remove(cell, digit);
    for cell in rest.open() {
        ensure!(rest.candidates(cell).len() == 2, "{cell} would not be bivalue");
    }
    for house in House::all() {
        for digit in Digit::all().filter(|&digit| !rest.placed(digit).intersects(house.cells())) {
            ensure!(places(&rest, digit, house)?.len() == 2, "{digit} would not have two places in {house}");
        }
    }
    Ok(Licence::remove(rest.candidates(cell), CellSet::of(cell)))
}
