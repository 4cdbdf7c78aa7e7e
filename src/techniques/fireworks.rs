//! Fireworks: digits that a row and a column, outside the box where they cross, have in one cell each.
//!
//! Such a digit is true at the crossing or in one of those two wings, or else the box would have it twice.

use super::Context;
use super::index::masks_of_size;
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::patterns::fireworks::Fireworks;
use crate::step::{Deduction, Scan, Sink, Technique};

/// The digits that `line` lacks and has, outside the pivot's box, nowhere but in `wing`.
fn confined(grid: &Grid, line: House, pivot: Cell, wing: Cell) -> DigitSet {
    let elsewhere = (line.cells() - pivot.houses()[2].cells()).without(wing);
    let is_confined =
        |&digit: &Digit| !((grid.positions(digit) & elsewhere) | grid.placed(digit)).intersects(line.cells());
    Digit::all().filter(is_confined).collect()
}

/// Visits each open pivot with two open wings, in its row and its column, and at least `fewest` fireworks.
fn for_each(grid: &Grid, fewest: usize, mut found: impl FnMut(Cell, [Cell; 2], DigitSet) -> Scan) -> Scan {
    for pivot in grid.open() {
        let [row, column, block] = pivot.houses();
        let wings = |line: House| {
            let cells = (grid.open() & (line.cells() - block.cells())).iter();
            cells
                .map(move |wing| (wing, confined(grid, line, pivot, wing)))
                .filter(|(_, digits)| digits.len() >= fewest)
        };
        for (beside, in_row) in wings(row) {
            for (below, in_column) in wings(column).filter(|&(_, digits)| (digits & in_row).len() >= fewest) {
                found(pivot, [beside, below], in_row & in_column)?;
            }
        }
    }
    Ok(())
}

fn subsets(digits: DigitSet, size: u32) -> impl Iterator<Item = DigitSet> {
    masks_of_size(size..=size).map(DigitSet::from_bits).filter(move |subset| subset.is_subset_of(digits))
}

pub(super) fn triple(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    cx.meter.tick(8)?;
    for_each(cx.grid, 3, |pivot, wings, digits| {
        subsets(digits, 3).try_for_each(|digits| report(technique, cx.grid, &[(pivot, digits)], wings, sink))
    })
}

pub(super) fn quad(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    cx.meter.tick(8)?;
    for_each(grid, 2, |pivot, [beside, below], digits| {
        let opposite = Cell::at(below.row(), beside.column());
        if opposite < pivot || !grid.open().contains(opposite) {
            return Ok(());
        }
        let [row, column, _] = opposite.houses();
        let others = confined(grid, row, opposite, below) & confined(grid, column, opposite, beside);
        if others.len() < 2 {
            return Ok(());
        }
        let mut pairs = subsets(digits, 2).flat_map(|one| subsets(others - one, 2).map(move |other| (one, other)));
        pairs.try_for_each(|(one, other)| {
            report(technique, grid, &[(pivot, one), (opposite, other)], [beside, below], sink)
        })
    })
}

/// The digits fill the cells, each once. So one of a digit's lines puts it in the pivot's box.
fn report(technique: Technique, grid: &Grid, pivots: &[(Cell, DigitSet)], wings: [Cell; 2], sink: &mut Sink) -> Scan {
    let (mut removals, mut foreign) = (CandidateSet::EMPTY, DigitSet::ALL);
    for &(pivot, digits) in pivots {
        let [row, column, block] = pivot.houses().map(House::cells);
        digits.iter().for_each(|digit| removals[digit] |= block - row - column);
        removals |= CandidateSet::in_cell(pivot, !digits);
        foreign -= digits;
    }
    let wings = CellSet::from_iter(wings);
    foreign.iter().for_each(|digit| removals[digit] |= wings);
    let deduction = Deduction::remove(technique, removals & *grid.all_candidates());
    sink.report(deduction, || Fireworks { pivots: pivots.to_vec(), wings })
}
