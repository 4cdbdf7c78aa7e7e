//! The rows of `solve`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Entry, Inputs, Intake, Layout, Rows, Style, Tally, Task};
use crate::base::error::Error;
use crate::batch::Flow;
use crate::board::{Cell, Puzzle, Solution};
use crate::output::{Manifest, Row};
use crate::rater::{Failure, Status, validate};

pub(crate) struct SolveRows {
    layout: Layout,
    /// Whether to compare with the solution that each record brings.
    check: bool,
}

impl SolveRows {
    pub(crate) fn new(inputs: &Inputs, style: Style, check: bool) -> Result<Self, Error> {
        if let Some(input) = inputs.list.iter().find(|input| check && !input.has_solutions) {
            return Err(Error::input(format_args!("{}: no column holds solutions to --check", input.source.name())));
        }
        Ok(Self { layout: Layout::new(inputs, style, ["puzzle", "status", "solution", "note"]), check })
    }

    #[cold]
    fn write_failure(
        &self,
        entry: &Entry<'_>,
        grids: (Option<&Puzzle>, Option<&Solution>),
        failure: &Failure,
        out: &mut Vec<u8>,
    ) -> Status {
        let mut row = self.layout.row(entry, out);
        row.optional(grids.0, Row::puzzle).word(failure.status.name());
        row.optional(grids.1.map(Solution::ascii), Row::word).text(&failure.note).end();
        failure.status
    }

    #[inline]
    fn write(&self, intake: &mut Intake, entry: &Entry<'_>, out: &mut Vec<u8>) -> Status {
        let (puzzle, solutions) = match intake.take(entry) {
            Ok(taken) => taken,
            Err(failure) => return self.write_failure(entry, (None, None), &failure, out),
        };
        let solution = match validate(puzzle, solutions) {
            Ok(solution) => solution,
            Err(failure) => return self.write_failure(entry, (Some(puzzle), None), &failure, out),
        };
        if self.check
            && let Some(note) = mismatch(&entry.record.claimed_solution().unwrap_or_default(), solution)
        {
            return self.write_failure(
                entry,
                (Some(puzzle), Some(solution)),
                &Failure::new(Status::Mismatch, note),
                out,
            );
        }
        self.layout.row(entry, out).puzzle(puzzle).word(Status::Ok.name()).word(solution.ascii()).empty().end();
        Status::Ok
    }
}

/// What is wrong with a claimed solution, if anything.
fn mismatch(claim: &[u8], solution: &Solution) -> Option<String> {
    if claim == solution.ascii() {
        return None;
    }
    let Some(claim) = claim.try_into().ok().and_then(Puzzle::from_ascii) else {
        return Some(
            if claim.is_empty() { "no solution is given" } else { "the given solution is not a grid of 81 digits" }
                .into(),
        );
    };
    let mut wrong = Cell::all().filter(|&cell| claim.get(cell) != Some(solution.get(cell)));
    let first = wrong.next()?;
    let found = claim.get(first).map_or("nothing".into(), |digit| digit.to_string());
    let others = match wrong.count() {
        0 => String::new(),
        more => format!(" (the first of {} wrong cells)", more + 1),
    };
    Some(format!("the given solution has {found} in {first} instead of {}{others}", solution.get(first)))
}

impl Rows for SolveRows {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new("solve");
        manifest.set_switch("check", self.check);
        manifest
    }
}

impl Task for SolveRows {
    type Worker = Box<Intake>;
    type Tally = Tally;

    fn worker(&self, _: &Arc<AtomicBool>) -> Self::Worker {
        Box::default()
    }

    fn foresee<'a>(&self, intake: &mut Self::Worker, entries: impl Iterator<Item = Entry<'a>>) {
        intake.foresee(entries);
    }

    #[inline]
    fn record(&self, intake: &mut Self::Worker, entry: &Entry<'_>, out: &mut Vec<u8>, tally: &mut Tally) -> Flow {
        tally.summary.add_status(self.write(intake, entry, out));
        Flow::Done
    }

    fn fault(&self, entry: &Entry<'_>, message: &str, out: &mut Vec<u8>, tally: &mut Tally) {
        let puzzle = entry.puzzle_after_fault();
        tally.summary.add_status(self.write_failure(entry, (puzzle.as_ref(), None), &Failure::fault(message), out));
    }
}
