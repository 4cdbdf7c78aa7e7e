//! Techniques that keep a puzzle with one solution from ending in a pattern with two.

pub(super) mod avoidable;
pub(super) mod rectangles;

use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, House};
use crate::step::patterns::uniqueness::Bug;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::accelerated;

/// The far corners of the rectangles in two boxes that have a corner at `near`, and their other two among `sides`.
#[inline(always)]
pub(super) fn opposite_corners(near: Cell, sides: CellSet) -> CellSet {
    const COLUMN: u128 = House::column(0).cells().bits();
    let (row, column) = (near.row(), near.column());
    let (band, stack) = (((1 << 27) - 1) << (row / 3 * 27), (COLUMN * 0o7) << (column / 3 * 3));
    let sides = sides.without(near).bits();
    let (columns, rows) = ((sides >> (9 * row) & 0o777) * COLUMN, (sides >> column & COLUMN) * 0o777);
    CellSet::from_bits(columns & rows & (band ^ stack))
}

pub(super) fn bug(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, {
        let grid = cx.grid;
        let [_, over_one, over_two, over_three] = grid.cells_with_more_than();
        let Some(cell) = over_two.only().filter(|_| over_one == grid.open() && over_three.is_empty()) else {
            return Ok(());
        };
        let places = cx.places();
        for extra in grid.candidates(cell) {
            let is_paired = |house: House, digit: Digit| match places.of(house, digit).count_ones() {
                count if digit == extra && house.cells().contains(cell) => count == 3,
                0 => grid.placed(digit).intersects(house.cells()),
                count => count == 2,
            };
            if Digit::all().all(|digit| House::all().all(|house| is_paired(house, digit))) {
                let removals = CandidateSet::in_cell(cell, grid.candidates(cell).without(extra));
                sink.report(Deduction::remove(Technique::BugPlus1, removals), || Bug(Candidate::new(cell, extra)))?;
            }
        }
        Ok(())
    })
}
