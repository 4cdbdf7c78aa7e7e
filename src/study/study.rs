//! Runs one examination over every valid puzzle of the inputs, or of a spool.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::spool::Specimen;
use crate::base::meter::{Bounds, Meter, Stop};
use crate::batch::{Flow, Piece, Work};
use crate::rater::{Failure, Status, validate};
use crate::run::Summary;
use crate::run::{Entry, Intake, Task};

/// What to learn from each puzzle that has exactly one solution.
pub(crate) trait Study: Sync {
    type Bench: Default + Send;
    type Tally: Default + Send;

    /// A puzzle that ends in a [`Stop`] must leave `out` and `tally` alone.
    fn examine(
        &self,
        bench: &mut Self::Bench,
        meter: &mut Meter,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        tally: &mut Self::Tally,
    ) -> Result<(), Stop>;
}

/// How many records were examined, and why the others were not.
#[derive(Debug, Default)]
pub(crate) struct Census {
    pub(crate) statuses: Summary,
    /// The input, line and cause of the first record that was left out.
    pub(crate) first_left_out: Option<(usize, u64, String)>,
}

impl Census {
    fn leave_out(&mut self, input: usize, line: u64, failure: &Failure) {
        self.statuses.add_status(failure.status);
        self.first_left_out.get_or_insert_with(|| (input, line, failure.note.to_string()));
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.statuses.merge(other.statuses);
        self.first_left_out = self.first_left_out.take().into_iter().chain(other.first_left_out).min();
    }

    pub(crate) fn examined(&self) -> u64 {
        self.statuses.count(Status::Ok)
    }

    pub(crate) fn left_out(&self) -> u64 {
        self.statuses.rows() - self.examined()
    }
}

/// A study in the form that the pipeline runs.
pub(crate) struct Pass<'a, S> {
    pub(crate) study: &'a S,
    pub(crate) budget: Option<u64>,
}

pub(crate) struct Worker<B> {
    intake: Intake,
    meter: Meter,
    bench: B,
}

impl<S: Study> Pass<'_, S> {
    fn new_worker(&self, cancel: &Arc<AtomicBool>) -> Box<Worker<S::Bench>> {
        let meter = Meter::new(Bounds { budget: self.budget, timeout: None, cancel: Some(Arc::clone(cancel)) });
        Box::new(Worker { intake: Intake::default(), meter, bench: S::Bench::default() })
    }

    fn examine(
        &self,
        worker: &mut Worker<S::Bench>,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        (census, tally): &mut (Census, S::Tally),
    ) -> Flow {
        match self.study.examine(&mut worker.bench, &mut worker.meter, specimen, out, tally) {
            Ok(()) => census.statuses.add_status(Status::Ok),
            Err(Stop::Cancelled) => return Flow::Cancelled,
            Err(_) => {
                census.leave_out(specimen.input, specimen.line, &Failure::new(Status::Limit, "the budget ran out"))
            }
        }
        Flow::Done
    }
}

impl<S: Study> Task for Pass<'_, S> {
    type Worker = Box<Worker<S::Bench>>;
    type Tally = (Census, S::Tally);

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        self.new_worker(cancel)
    }

    fn foresee<'a>(&self, worker: &mut Self::Worker, entries: impl Iterator<Item = Entry<'a>>) {
        worker.intake.foresee(entries);
    }

    fn record(&self, worker: &mut Self::Worker, entry: &Entry<'_>, out: &mut Vec<u8>, tally: &mut Self::Tally) -> Flow {
        let (input, line, ordinal) = (entry.input, entry.record.line(), entry.ordinal);
        let specimen = worker.intake.take(entry).and_then(|(puzzle, solutions)| {
            Ok(Specimen { input, line, ordinal, puzzle: puzzle.clone(), solution: *validate(puzzle, solutions)? })
        });
        match specimen {
            Ok(specimen) => self.examine(worker, &specimen, out, tally),
            Err(failure) => {
                tally.0.leave_out(input, line, &failure);
                Flow::Done
            }
        }
    }

    fn fault(&self, entry: &Entry<'_>, message: &str, _: &mut Vec<u8>, (census, _): &mut Self::Tally) {
        census.leave_out(entry.input, entry.record.line(), &Failure::fault(message));
    }
}

impl<S: Study> Work for Pass<'_, S> {
    type Chunk = Vec<Specimen>;
    type Worker = Box<Worker<S::Bench>>;
    type Tally = (Census, S::Tally);

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        self.new_worker(cancel)
    }

    fn item(&self, worker: &mut Self::Worker, chunk: &Self::Chunk, index: usize, out: &mut Piece<Self::Tally>) -> Flow {
        self.examine(worker, &chunk[index], &mut out.bytes, &mut out.tally)
    }

    fn fault(&self, chunk: &Self::Chunk, index: usize, message: &str, out: &mut Piece<Self::Tally>) {
        out.tally.0.leave_out(chunk[index].input, chunk[index].line, &Failure::fault(message));
    }
}
