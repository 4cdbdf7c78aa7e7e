//! Techniques that keep a puzzle with one solution from ending in a pattern with two.

pub(super) mod avoidable;
pub(super) mod rectangles;

use crate::board::{Candidate, CandidateSet, Digit, House};
use crate::step::patterns::uniqueness::Bug;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::accelerated;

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
