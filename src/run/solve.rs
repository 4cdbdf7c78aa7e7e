//! The rows of `solve`.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::intake::Taken;
use super::{
    Destination, InputRecord, Inputs, Intake, Job, JobObserver, JobOptions, JobOutcome, RecordTable, RowCounts,
    RowTask, Task,
};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::Flow;
use crate::board::{Cell, Puzzle, Solution};
use crate::output::{Manifest, RowStyle};
use crate::rater::{Failure, Status, validate};
use crate::solver::{Solutions, Solver};
use crate::value::{Kind, Value};

const COLUMNS: [(&str, Kind); 5] = [
    ("puzzle", Kind::Grid),
    ("status", Kind::Word),
    ("solution", Kind::Grid),
    ("solutions", Kind::Integer),
    ("note", Kind::Text),
];

/// Solves each record.
pub struct SolveRows {
    layout: RecordTable,
    /// Whether to compare with the solution that each record brings.
    check: bool,
    count: Option<NonZeroU64>,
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
    /// With `check`, refuses an input that brings no solutions. With `count`, solutions are counted up to that.
    pub fn new(inputs: &Inputs, style: RowStyle, check: bool, count: Option<NonZeroU64>) -> Result<Self, Error> {
        if let Some(input) = inputs.list.iter().find(|input| check && input.answers.is_none()) {
            return Err(Error::input(format_args!(
                "{}: no column holds solutions to --check; name one with --answer",
                input.source.name()
            )));
        }
        let columns = COLUMNS.into_iter().filter(|(name, _)| *name != "solutions" || count.is_some());
        Ok(Self { layout: RecordTable::new(inputs, style, columns), check, count })
    }

    /// Writes the rows of the inputs that it was made for.
    pub fn run(
        &self,
        inputs: Inputs,
        destination: Destination<'_>,
        plan: &JobOptions,
        observer: &mut impl JobObserver,
    ) -> Result<JobOutcome, Error> {
        Job { rows: self, plan }.run(inputs, destination, observer)
    }

    #[inline(always)]
    fn write_row(&self, entry: &InputRecord<'_>, values: [Value<'_>; 5], out: &mut Vec<u8>) {
        let ([puzzle, status, solution, _, note], mut row) = (values, self.layout.row(entry, out));
        if self.count.is_some() {
            row.values(&values)
        } else {
            row.inlined(puzzle).inlined(status).inlined(solution).inlined(note)
        }
        .end();
    }

    #[inline]
    fn write(&self, taken: Taken<'_>, count: Option<u64>, entry: &InputRecord<'_>, out: &mut Vec<u8>) -> Status {
        let puzzle = taken.as_ref().ok().map(|(puzzle, _)| *puzzle);
        let (solution, failure) = match taken.and_then(|(puzzle, solutions)| validate(puzzle, solutions)) {
            Ok(solution) if self.check => {
                let note = mismatch(&entry.record.claimed_solution().unwrap_or_default(), solution);
                (Some(solution), note.map(|note| Failure::new(Status::Mismatch, note)))
            }
            Ok(solution) => (Some(solution), None),
            Err(failure) => (None, Some(failure)),
        };
        let status = failure.as_ref().map_or(Status::Ok, |failure| failure.status);
        let note = failure.as_ref().map(|failure| Value::Text(&failure.note)).into();
        self.write_row(entry, [puzzle.into(), Value::Word(status.name()), solution.into(), count.into(), note], out);
        status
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
        manifest.set("count", self.count);
        manifest
    }
}

impl Task for SolveRows {
    type Worker = (Intake, Meter, Option<Solver>);
    type Tally = RowCounts;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        (Intake::default(), Meter::cancelled_by(cancel), None)
    }

    fn foresee<'a>(&self, (intake, meter, _): &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        intake.foresee(entries, meter);
    }

    #[inline]
    fn record(
        &self,
        (intake, meter, counter): &mut Self::Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        tally: &mut RowCounts,
    ) -> Flow {
        let Ok(taken) = intake.take(entry, meter) else { return Flow::Cancelled };
        let count = match (self.count, &taken) {
            (Some(limit), Ok((puzzle, Solutions::Multiple))) => {
                match counter.get_or_insert_default().count_each(std::slice::from_ref(puzzle), limit.get(), meter) {
                    Ok(counts) => Some(counts[0]),
                    Err(_) => return Flow::Cancelled,
                }
            }
            (Some(_), Ok((_, solutions))) => Some(solutions.unique().is_some().into()),
            _ => None,
        };
        tally.summary.add_status(self.write(taken, count, entry, out));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, tally: &mut RowCounts) {
        let (puzzle, Failure { status, note }) = (entry.puzzle_after_fault(), Failure::fault(message));
        let values =
            [puzzle.as_ref().into(), Value::Word(status.name()), Value::Empty, Value::Empty, Value::Text(&note)];
        self.write_row(entry, values, out);
        tally.summary.add_status(status);
    }
}
