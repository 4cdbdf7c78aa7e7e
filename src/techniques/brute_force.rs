//! The last resort, which alone may read the solution.

use super::Context;
use crate::board::Candidate;
use crate::step::patterns::basics::FromSolution;
use crate::step::{Deduction, Scan, Sink, Technique};

/// Fills the middle one of the open cells.
pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let open = cx.grid.open();
    let (Some(solution), Some(cell)) = (cx.solution, open.iter().nth(open.len() / 2)) else { return Ok(()) };
    sink.report(Deduction::place(technique, Candidate::new(cell, solution.get(cell))), || FromSolution)
}
