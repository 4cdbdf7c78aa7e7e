//! Techniques that keep a puzzle with one solution from ending in a pattern with two.

mod avoidable;
mod rectangles;

pub(super) use rectangles::Rectangle;

use super::Context;
use crate::board::{Candidate, CandidateSet, Digit, House};
use crate::step::patterns::Bug;
use crate::step::{Deduction, Flow, Proof, Sink, Technique, Uniqueness};

#[inline(always)]
pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    let wide = cx.limits.wide_avoidable;
    match technique {
        Technique::BugPlus1 => find_bug(cx, sink),
        Technique::AvoidableRectangle1 | Technique::AvoidableRectangle2 if cx.uniqueness < Uniqueness::OfGivens => {
            Ok(())
        }
        Technique::AvoidableRectangle1 => avoidable::find_three_solved(cx.grid, wide, sink),
        Technique::AvoidableRectangle2 => avoidable::find_two_solved(cx.grid, wide, sink),
        _ => rectangles::find(technique, cx, sink),
    }
}

#[inline(always)]
fn find_bug(cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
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
            sink.report(Deduction::remove(Technique::BugPlus1, removals), || {
                Proof::Bug(Bug(Candidate::new(cell, extra)))
            })?;
        }
    }
    Ok(())
}
