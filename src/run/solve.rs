//! The rows of `solve`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::intake::Taken;
use super::{InputRecord, Inputs, Intake, RecordTable, RowCounts, RowTask, Task};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::Flow;
use crate::board::{Cell, Puzzle, Solution};
use crate::output::{Manifest, RowStyle};
use crate::rater::{Failure, Status, validate};
use crate::value::{Kind, Value};

const COLUMNS: [(&str, Kind); 4] =
    [("puzzle", Kind::Grid), ("status", Kind::Word), ("solution", Kind::Grid), ("note", Kind::Text)];

/// Solves each record.
pub struct SolveRows {
    layout: RecordTable,
    /// Whether to compare with the solution that each record brings.
    check: bool,
}

/// What `--check` compares with in an input.
#[derive(PartialEq, Eq)]
pub struct CheckedColumn<'a> {
    /// In words for a message.
    pub name: &'a str,
    /// The other columns of grids, which go unchecked.
    pub others: &'a [String],
}

impl Inputs {
    /// Without repeats, since many inputs often share a header.
    pub fn checked_columns(&self) -> Vec<CheckedColumn<'_>> {
        let mut columns = Vec::new();
        for answers in self.list.iter().filter_map(|input| input.answers.as_ref()) {
            let column = CheckedColumn { name: &answers.column, others: &answers.others };
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns
    }
}

impl SolveRows {
    /// With `check`, refuses an input that brings no solutions.
    pub fn new(inputs: &Inputs, style: RowStyle, check: bool) -> Result<Self, Error> {
        if let Some(input) = inputs.list.iter().find(|input| check && input.answers.is_none()) {
            return Err(Error::input(format_args!(
                "{}: no column holds solutions to --check; name one with --answer",
                input.source.name()
            )));
        }
        Ok(Self { layout: RecordTable::new(inputs, style, COLUMNS), check })
    }

    #[cold]
    fn write_failure(
        &self,
        entry: &InputRecord<'_>,
        grids: (Option<&Puzzle>, Option<&Solution>),
        failure: &Failure,
        out: &mut Vec<u8>,
    ) -> Status {
        let values = [grids.0.into(), Value::Word(failure.status.name()), grids.1.into(), Value::Text(&failure.note)];
        self.layout.row(entry, out).values(&values).end();
        failure.status
    }

    #[inline]
    fn write(&self, taken: Taken<'_>, entry: &InputRecord<'_>, out: &mut Vec<u8>) -> Status {
        let (puzzle, solutions) = match taken {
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
        let values = [puzzle.into(), Value::Word(Status::Ok.name()), solution.into(), Value::Empty];
        self.layout.row(entry, out).values(&values).end();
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

impl RowTask for SolveRows {
    fn layout(&self) -> &RecordTable {
        &self.layout
    }

    fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new("solve");
        manifest.set_switch("check", self.check);
        manifest
    }
}

impl Task for SolveRows {
    type Worker = (Intake, Meter);
    type Tally = RowCounts;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        (Intake::default(), Meter::cancelled_by(cancel))
    }

    fn foresee<'a>(&self, (intake, meter): &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        intake.foresee(entries, meter);
    }

    #[inline]
    fn record(
        &self,
        (intake, meter): &mut Self::Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        tally: &mut RowCounts,
    ) -> Flow {
        let Ok(taken) = intake.take(entry, meter) else { return Flow::Cancelled };
        tally.summary.add_status(self.write(taken, entry, out));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, tally: &mut RowCounts) {
        let puzzle = entry.puzzle_after_fault();
        tally.summary.add_status(self.write_failure(entry, (puzzle.as_ref(), None), &Failure::fault(message), out));
    }
}
