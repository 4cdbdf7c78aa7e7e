//! The finders. Each reads a position, never edits it, and reports its instances to a sink.

mod advanced;
mod colouring;
mod combinations;
mod context;
mod fish;
mod intersections;
mod limits;
mod places;
pub(crate) mod singles;
mod subsets;
mod templates;
#[cfg(test)]
pub(crate) mod tests;
mod turbots;
mod uniqueness;
mod wings;

pub(crate) use context::{Context, Facts, Lazy, Revision, Scratch};
pub(crate) use limits::{Limits, UNLIMITED};

use crate::base::meter::Stop;
use crate::base::simd::dispatch;
use crate::board::Candidate;
use crate::step::{Deduction, Family, Flow, Halt, Proof, Sink, Technique, Uniqueness};

/// Reports the instances of `technique` until the sink is satisfied.
#[inline]
pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Result<(), Stop> {
    if technique.assumes_uniqueness() && cx.uniqueness == Uniqueness::Unknown {
        return Ok(());
    }
    match search(technique, cx, sink) {
        Ok(()) | Err(Halt::Satisfied) => Ok(()),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

fn search(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    use Technique::*;
    // Even scalar bit code gains from the wider instruction set, which brings `popcnt` and BMI.
    macro_rules! fast {
        ($finder:expr) => {
            dispatch!(cx.scratch.isa, _simd => $finder)
        };
    }
    if let Some(kind) = technique.fish() {
        return fast!(fish::find(technique, kind, cx, sink));
    }
    match (technique.kind(), technique) {
        (Family::Singles, _) => fast!(singles::find(technique, cx, sink)),
        (Family::Intersections, _) => fast!(intersections::find(technique, cx, sink)),
        (Family::Subsets, _) => dispatch!(cx.scratch.isa, simd => subsets::find(simd, technique, cx, sink)),
        (Family::Uniqueness, _) => fast!(uniqueness::find(technique, cx, sink)),
        (Family::Templates, _) => templates::find(technique, cx, sink),
        (_, Skyscraper | TwoStringKite | TurbotFish) => fast!(turbots::find(technique, cx, sink)),
        (_, EmptyRectangle) => fast!(turbots::find_empty_rectangles(cx, sink)),
        (_, SimpleColouring | MultiColouring) => fast!(colouring::find(technique, cx, sink)),
        (_, XyWing) => fast!(wings::find_xy_wings(cx.grid, sink)),
        (_, XyzWing) => fast!(wings::find_xyz_wings(cx.grid, sink)),
        (_, WWing) => fast!(wings::find_w_wings(cx, sink)),
        (_, BruteForce) => brute_force(cx, sink),
        _ => advanced::find(technique, cx, sink),
    }
}

/// Fills the middle one of the open cells from the solution.
fn brute_force(cx: &Context<'_>, sink: &mut Sink) -> Flow {
    let open = cx.grid.open();
    let (Some(solution), Some(cell)) = (cx.solution, open.iter().nth(open.len() / 2)) else { return Ok(()) };
    sink.report(Deduction::place(Technique::BruteForce, Candidate::new(cell, solution.get(cell))), || Proof::BruteForce)
}
