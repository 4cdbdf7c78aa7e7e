//! The jobs that make puzzles, from their options to their rows.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Destination, Feed, InputRecord, Inputs, Intake, Task, stream};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::{self, End, Event, Flow};
use crate::generate::{Climb, ClimbStart, Ending, Made, MadeSink, OrderProgress, Quotas};
use crate::output::{Format, Output, Table};
use crate::rater::{Column, Extra, Failure, Rated, Settings, validate};
use crate::value::{Kind, Value};

/// Told what a [`MakeJob`] does, on the calling thread.
pub trait MakeObserver {
    /// Comes many times a second.
    fn tick(&mut self, _progress: &OrderProgress) {}

    /// A record is of no use, as in "line 3 of a.txt: more than one solution".
    fn passed_over(&mut self, _record: &str) {}

    /// Must call `write`, which sends rows to the output.
    fn around_output(&mut self, write: &mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error> {
        write()
    }
}

/// Runs a search and writes its puzzles.
pub struct MakeJob<'a> {
    /// Where the rows go.
    pub destination: Destination<'a>,
    /// `None` for a puzzle a line.
    pub format: Option<Format>,
    /// More columns in a table.
    pub extras: &'a [Extra],
    /// Threads, and the interrupt flag.
    pub batch: batch::Options,
    /// Hears of progress and of unfit records.
    pub observer: &'a mut dyn MakeObserver,
}

impl<'a> MakeJob<'a> {
    /// Fills the bands.
    pub fn generate(self, quotas: &Quotas) -> Result<(Ending, OrderProgress), Error> {
        let (batch, mut rows) = (self.batch.clone(), self.rows(quotas.origin(), &quotas.settings)?);
        let outcome = quotas.run(&batch, &mut rows)?;
        rows.finish(outcome)
    }

    /// Climbs from the proper puzzles among the inputs.
    pub fn climb(self, climb: &Climb, inputs: Inputs) -> Result<(Ending, OrderProgress), Error> {
        if let Destination::File(path) = self.destination {
            inputs.protect_from(Some(path))?;
        }
        let mut starts = Vec::new();
        let end = stream(&StartReader(inputs.names()), Feed::new(inputs), &self.batch, |event, _| {
            if let Event::Piece(_, records) = event {
                for record in records {
                    starts.extend(record.inspect_err(|warning| self.observer.passed_over(warning)));
                }
            }
            Ok::<_, Error>(ControlFlow::Continue(()))
        })?;
        match end {
            End::Interrupted => Ok((Ending::Interrupted, OrderProgress::default())),
            _ if starts.is_empty() => Err(Error::input("no puzzle to start from")),
            _ => {
                let (batch, mut rows) = (self.batch.clone(), self.rows(&Climb::ORIGIN, &climb.settings)?);
                let outcome = climb.run(starts, &batch, &mut rows)?;
                rows.finish(outcome)
            }
        }
    }

    fn rows(self, origin: &[(&'static str, Kind)], settings: &Settings) -> Result<MadeRows<'a>, Error> {
        let columns = Column::list(settings, self.extras);
        let headings = origin.iter().copied().chain(columns.iter().map(|column| column.typed(settings)));
        let table = self.format.map(|format| Table::new(format, headings));
        let mut output = match self.destination {
            Destination::File(path) => Output::create(path)?,
            Destination::Stream(output) => output,
        };
        output.append(&table.as_ref().map(Table::header).unwrap_or_default())?;
        Ok(MadeRows { output, table, columns, pending: Vec::new(), observer: self.observer })
    }
}

struct MadeRows<'a> {
    output: Output<'a>,
    table: Option<Table>,
    columns: Vec<Column>,
    pending: Vec<u8>,
    observer: &'a mut dyn MakeObserver,
}

impl MadeRows<'_> {
    /// A search that found nothing leaves an existing file as it was.
    fn finish(self, (ending, progress): (Ending, OrderProgress)) -> Result<(Ending, OrderProgress), Error> {
        if progress.found() > 0 || !self.output.would_replace() {
            self.output.finish()?;
        }
        Ok((ending, progress))
    }
}

impl MadeSink for MadeRows<'_> {
    fn add(&mut self, made: &Made, origin: &[Value<'_>]) {
        let Some(table) = &self.table else {
            made.puzzle.write_to(&mut self.pending);
            if let [_, Value::UserText(band)] = origin {
                self.pending.extend(b" ".iter().chain(*band));
            }
            return self.pending.push(b'\n');
        };
        let rated = Rated::new(Some(&made.puzzle), made.rating.clone());
        let mut row = table.row(&mut self.pending);
        self.columns.iter().fold(row.values(origin), |row, column| row.value(column.value(&rated))).end();
    }

    fn flush(&mut self, progress: &OrderProgress) -> Result<(), Error> {
        if !self.pending.is_empty() {
            self.observer.around_output(&mut || self.output.append(&self.pending))?;
            self.pending.clear();
        }
        self.observer.tick(progress);
        Ok(())
    }
}

/// Finds the records that a climb can start from. Holds the inputs' names.
struct StartReader(Vec<String>);

impl StartReader {
    fn warning(&self, entry: &InputRecord<'_>, cause: &str) -> String {
        format!("line {} of {}: {cause}", entry.record.line(), self.0[entry.input])
    }
}

impl Task for StartReader {
    type Worker = (Intake, Meter);
    type Tally = Vec<Result<ClimbStart, String>>;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        (Intake::default(), Meter::cancelled_by(cancel))
    }

    fn foresee<'a>(&self, (intake, meter): &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        intake.foresee(entries, meter);
    }

    fn record(
        &self,
        (intake, meter): &mut Self::Worker,
        entry: &InputRecord<'_>,
        _: &mut Vec<u8>,
        tally: &mut Self::Tally,
    ) -> Flow {
        let Ok(taken) = intake.take(entry, meter) else { return Flow::Cancelled };
        let start = taken.and_then(|(puzzle, solutions)| {
            let solution = *validate(puzzle, solutions)?;
            match puzzle.removed() {
                Some(_) => Err(Failure::malformed("a climb starts from clues alone, not from pencil marks")),
                None => {
                    Ok(ClimbStart { number: entry.ordinal + 1, puzzle: solution.puzzle(puzzle.filled()), solution })
                }
            }
        });
        tally.push(start.map_err(|failure| self.warning(entry, &failure.note)));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, tally: &mut Self::Tally) {
        tally.push(Err(self.warning(entry, &Failure::fault(message).note)));
    }
}
