//! The rows of `rate`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::{Column, Entry, Extra, Inputs, Intake, Layout, Rated, Rows, Style, Tally, Task};
use crate::analysis::{Facts, Hardest};
use crate::batch::Flow;
use crate::board::Puzzle;
use crate::rater::{Cancelled, Rater, Rating, Setback, Settings};
use crate::results::{Manifest, Table};
use crate::solver::Solutions;

pub(crate) struct RateRows {
    settings: Arc<Settings>,
    extras: Vec<Extra>,
    columns: Vec<Column>,
    layout: Layout,
    timed: bool,
    /// What follows a row.
    flow: Flow,
}

impl RateRows {
    pub(crate) fn new(rater: &Rater, extras: &[Extra], inputs: &Inputs, style: Style) -> Self {
        let settings = Arc::clone(rater.settings());
        let extras: Vec<_> = Extra::ALL.into_iter().filter(|extra| extras.contains(extra)).collect();
        let columns = Column::list(&settings, &extras);
        let layout = Layout::new(inputs, style, columns.iter().map(|column| column.name()));
        Self { timed: extras.contains(&Extra::Micros), settings, extras, columns, layout, flow: Flow::Done }
    }

    /// Lets a job stop after any row, as a limit on the rows needs.
    pub(crate) fn stoppable(self, stoppable: bool) -> Self {
        Self { flow: if stoppable { Flow::Cut } else { Flow::Done }, ..self }
    }

    #[inline]
    fn rate<'a>(&self, rater: &mut Rater, puzzle: &'a Puzzle, solutions: &Solutions) -> Result<Rated<'a>, Cancelled> {
        let began = self.timed.then(Instant::now);
        let mut rated = Rated::new(Some(puzzle), rater.begin(puzzle, solutions));
        rater.complete(puzzle, &mut rated.rating)?;
        rated.micros = began.map(|began| began.elapsed().as_micros() as u64);
        Ok(rated)
    }

    fn write(&self, entry: &Entry<'_>, rated: &Rated<'_>, out: &mut Vec<u8>, tally: &mut Tally) {
        let mut row = self.layout.row(entry, out);
        self.columns.iter().for_each(|column| column.write(rated, &mut row));
        row.end();
        tally.summary.add_status(rated.rating.status());
        let facts = Facts { clues: rated.puzzle.map(Puzzle::clues), ..rated.rating.facts() };
        tally.summary.add_facts(&facts, || Hardest {
            file: self.layout.file(entry).map(String::from),
            line: entry.record.line().to_string(),
            puzzle: rated.puzzle.map(Puzzle::to_string).unwrap_or_default(),
            ..Hardest::default()
        });
    }
}

impl Rows for RateRows {
    fn table(&self) -> &Table {
        self.layout.table()
    }

    fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new("rate");
        self.settings.record_in(&mut manifest);
        let extras: Vec<_> = self.extras.iter().map(|extra| extra.name()).collect();
        manifest.set("with", (!extras.is_empty()).then(|| extras.join(",")));
        manifest
    }
}

impl Task for RateRows {
    type Worker = Box<(Intake, Rater)>;
    type Tally = Tally;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        Box::new((Intake::default(), Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)))))
    }

    fn foresee<'a>(&self, worker: &mut Self::Worker, entries: impl Iterator<Item = Entry<'a>>) {
        worker.0.foresee(entries);
    }

    fn record(&self, worker: &mut Self::Worker, entry: &Entry<'_>, out: &mut Vec<u8>, tally: &mut Tally) -> Flow {
        let (intake, rater) = &mut **worker;
        let rated = match intake.take(entry) {
            Ok((puzzle, solutions)) => self.rate(rater, puzzle, solutions),
            Err(setback) => Ok(Rated::new(None, Rating::new(Err(setback)))),
        };
        let Ok(rated) = &rated else { return Flow::Cancelled };
        self.write(entry, rated, out, tally);
        self.flow
    }

    fn fault(&self, entry: &Entry<'_>, message: &str, out: &mut Vec<u8>, tally: &mut Tally) {
        let puzzle = entry.puzzle_after_fault();
        self.write(entry, &Rated::new(puzzle.as_ref(), Rating::new(Err(Setback::fault(message)))), out, tally);
    }
}
