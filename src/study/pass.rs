//! Runs one examination over every valid puzzle of the inputs, or of a spool.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::spool::{Specimen, Spool};
use crate::base::error::{Error, ErrorKind};
use crate::base::meter::{Bounds, Meter, Stop};
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::board::Puzzle;
use crate::rater::{Failure, Status, validate};
use crate::run::{self, Feed, InputRecord, Inputs, Intake, Summary, Task};

/// What to learn from each puzzle that has exactly one solution.
pub(crate) trait Study: Sync {
    type Workspace: Default + Send;
    type Findings: Default + Send;

    /// Whether bytes and findings must be handed over in input order.
    fn is_ordered(&self) -> bool {
        true
    }

    /// A puzzle that ends in a [`Stop`] must leave `out` and `findings` alone.
    fn examine(
        &self,
        workspace: &mut Self::Workspace,
        meter: &mut Meter,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        findings: &mut Self::Findings,
    ) -> Result<(), Stop>;

    /// Is offered each puzzle without exactly one solution. Returns whether it took it.
    fn examine_improper(
        &self,
        _: &mut Self::Workspace,
        _: &mut Meter,
        _: (&InputRecord<'_>, &Puzzle),
        _out: &mut Vec<u8>,
        _: &mut Self::Findings,
    ) -> bool {
        false
    }

    /// Is told the input and line of each record that is left out.
    fn leave_out(&self, _place: (usize, u64), _: Option<&Puzzle>, _: Status, _: &mut Self::Findings) {}
}

/// How many records were examined, and why the others were not.
#[derive(Debug, Default)]
pub struct Census {
    pub(crate) statuses: Summary,
    /// The input, line and cause of the first record that was left out.
    pub(crate) first_left_out: Option<(usize, u64, String)>,
}

impl Census {
    pub(crate) fn merge(&mut self, other: Self) {
        self.statuses.merge(other.statuses);
        self.first_left_out = self.first_left_out.take().into_iter().chain(other.first_left_out).min();
    }

    /// The number of puzzles that were examined.
    pub fn examined(&self) -> u64 {
        self.statuses.count(Status::Ok)
    }

    /// The number of other records.
    pub fn left_out(&self) -> u64 {
        self.statuses.rows() - self.examined()
    }
}

/// How far one stage of a study has come.
pub struct StageProgress<'a> {
    /// Empty for the pass over the inputs.
    pub stage: &'a str,
    /// In the units of `total`.
    pub position: u64,
    /// Unknown for a pipe, and for a round of the greedy order.
    pub total: Option<u64>,
    /// Those done in this stage.
    pub puzzles: u64,
}

/// Runs the passes of a study on all cores.
pub struct StudyRunner<'a> {
    /// All cores by default.
    pub threads: Option<NonZeroUsize>,
    /// The work that one walk or search may take.
    pub budget: Option<u64>,
    /// Once it is set, the study ends in an error.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// Called many times a second, on the calling thread.
    pub progress: Box<dyn FnMut(StageProgress<'_>) + 'a>,
}

type Consumer<'a, S> = &'a mut dyn FnMut(&[u8], <S as Study>::Findings) -> Result<(), Error>;

impl StudyRunner<'_> {
    pub(super) fn options(&self, ordered: bool) -> batch::Options {
        batch::Options { threads: self.threads, interrupt: self.interrupt.clone(), ordered, ..Default::default() }
    }

    pub(super) fn over_inputs<S: Study>(
        &mut self,
        study: &S,
        inputs: Inputs,
        consume: Consumer<'_, S>,
    ) -> Result<Census, Error> {
        let (pass, total, mut census) =
            (StudyPass { study, budget: self.budget }, inputs.total_bytes(), Census::default());
        let end = run::stream(&pass, Feed::new(inputs), &self.options(study.is_ordered()), |event, done| {
            let progress = StageProgress { stage: "", position: done.bytes, total, puzzles: done.records };
            self.receive::<S>(event, progress, &mut census, consume)
        })?;
        if end == End::Interrupted { Err(interrupted()) } else { Ok(census) }
    }

    pub(super) fn over_spool<S: Study>(
        &mut self,
        study: &S,
        spool: &mut Spool,
        (stage, total): (&str, Option<u64>),
        consume: Consumer<'_, S>,
    ) -> Result<Census, Error> {
        let (pass, mut census) = (StudyPass { study, budget: self.budget }, Census::default());
        let end = batch::run(&pass, spool.chunks()?, &self.options(study.is_ordered()), |event| {
            let puzzles = census.statuses.rows();
            self.receive::<S>(event, StageProgress { stage, position: puzzles, total, puzzles }, &mut census, consume)
        })?;
        if end == End::Interrupted { Err(interrupted()) } else { Ok(census) }
    }

    fn receive<S: Study>(
        &mut self,
        event: Event<'_, (Census, S::Findings)>,
        progress: StageProgress<'_>,
        census: &mut Census,
        consume: Consumer<'_, S>,
    ) -> Result<ControlFlow<()>, Error> {
        match event {
            Event::Piece(bytes, (counted, findings)) => {
                census.merge(counted);
                consume(bytes, findings)?;
            }
            Event::Held(..) => {}
            Event::Tick => (self.progress)(progress),
        }
        Ok(ControlFlow::Continue(()))
    }
}

pub(super) fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted, so there is no report")
}

/// A study in the form that the pipeline runs.
struct StudyPass<'a, S> {
    study: &'a S,
    budget: Option<u64>,
}

struct Examiner<B> {
    intake: Intake,
    meter: Meter,
    workspace: B,
}

impl<S: Study> StudyPass<'_, S> {
    fn new_worker(&self, cancel: &Arc<AtomicBool>) -> Box<Examiner<S::Workspace>> {
        let meter = Meter::new(Bounds { budget: self.budget, timeout: None, cancel: Some(Arc::clone(cancel)) });
        Box::new(Examiner { intake: Intake::default(), meter, workspace: S::Workspace::default() })
    }

    fn examine(
        &self,
        worker: &mut Examiner<S::Workspace>,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        tally: &mut (Census, S::Findings),
    ) -> Flow {
        let Examiner { meter, workspace, .. } = worker;
        match meter.admit().and_then(|()| self.study.examine(workspace, meter, specimen, out, &mut tally.1)) {
            Ok(()) => tally.0.statuses.add_status(Status::Ok),
            Err(Stop::Cancelled) => return Flow::Cancelled,
            Err(_) => {
                let failure = Failure::new(Status::Limit, "the budget ran out");
                self.leave_out((specimen.input, specimen.line), Some(&specimen.puzzle), &failure, tally);
            }
        }
        Flow::Done
    }

    fn leave_out(
        &self,
        (input, line): (usize, u64),
        puzzle: Option<&Puzzle>,
        failure: &Failure,
        (census, findings): &mut (Census, S::Findings),
    ) {
        census.statuses.add_status(failure.status);
        census.first_left_out.get_or_insert_with(|| (input, line, failure.note.to_string()));
        self.study.leave_out((input, line), puzzle, failure.status, findings);
    }
}

impl<S: Study> Task for StudyPass<'_, S> {
    type Worker = Box<Examiner<S::Workspace>>;
    type Tally = (Census, S::Findings);

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        self.new_worker(cancel)
    }

    fn foresee<'a>(&self, worker: &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        worker.intake.foresee(entries, &worker.meter);
    }

    fn record(
        &self,
        worker: &mut Self::Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        findings: &mut Self::Tally,
    ) -> Flow {
        let (input, line, ordinal) = (entry.input, entry.record.line(), entry.ordinal);
        let Ok(taken) = worker.intake.take(entry, &mut worker.meter) else { return Flow::Cancelled };
        let specimen = taken.and_then(|(puzzle, solutions)| {
            Ok(Specimen { input, line, ordinal, puzzle: puzzle.clone(), solution: *validate(puzzle, solutions)? })
        });
        let failure = match specimen {
            Ok(specimen) => return self.examine(worker, &specimen, out, findings),
            Err(failure) => failure,
        };
        let Examiner { workspace, meter, .. } = &mut **worker;
        let puzzle = entry.record.puzzle().ok();
        let improper = puzzle.as_ref().filter(|_| failure.status != Status::Limit);
        if improper
            .is_some_and(|puzzle| self.study.examine_improper(workspace, meter, (entry, puzzle), out, &mut findings.1))
        {
            findings.0.statuses.add_status(Status::Ok);
        } else {
            self.leave_out((input, line), puzzle.as_ref(), &failure, findings);
        }
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, tally: &mut Self::Tally) {
        let puzzle = entry.puzzle_after_fault();
        self.leave_out((entry.input, entry.record.line()), puzzle.as_ref(), &Failure::fault(message), tally);
    }
}

impl<S: Study> Work for StudyPass<'_, S> {
    type Chunk = Vec<Specimen>;
    type Worker = Box<Examiner<S::Workspace>>;
    type Tally = (Census, S::Findings);

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        self.new_worker(cancel)
    }

    fn item(&self, worker: &mut Self::Worker, chunk: &Self::Chunk, index: usize, out: &mut Piece<Self::Tally>) -> Flow {
        self.examine(worker, &chunk[index], &mut out.bytes, &mut out.tally)
    }

    fn fault(&self, chunk: &Self::Chunk, index: usize, message: &str, out: &mut Piece<Self::Tally>) {
        let Specimen { input, line, puzzle, .. } = &chunk[index];
        self.leave_out((*input, *line), Some(puzzle), &Failure::fault(message), &mut out.tally);
    }
}
