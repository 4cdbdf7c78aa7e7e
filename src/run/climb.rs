//! `climb`: reads the starts, and keeps the search's state beside its rows.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::made::{MadeOutput, MadeRows, MakeJob};
use super::{Destination, Feed, InputRecord, Inputs, Intake, KnownPuzzles, Task, stream};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::{End, Event, Flow};
use crate::board::Puzzle;
use crate::generate::{Climb, ClimbStart, Ending, OrderProgress};
use crate::output::{Journal, SearchJournal};
use crate::rater::{Failure, Rated, validate};
use crate::value::Value;

impl MakeJob<'_> {
    /// Writes no isomorph of a `known` puzzle. A file of lines gets checkpoints, from which `resume` goes on.
    pub fn climb(
        mut self,
        climb: &Climb,
        inputs: Inputs,
        known: Option<&KnownPuzzles>,
        resume: bool,
    ) -> Result<(Ending, OrderProgress), Error> {
        self.protect(&inputs)?;
        let path = match self.destination {
            Destination::File(path) if Journal::suits(path) && self.format.is_appendable() => Some(path),
            _ if resume => return Err(Error::usage("--resume needs -o with a file of text, CSV, TSV or JSON Lines")),
            _ => None,
        };
        let Some(starts) = self.read_starts(inputs)? else {
            return Ok((Ending::Interrupted, OrderProgress::default()));
        };
        let (table, options) = (self.table(&Climb::ORIGIN, &climb.settings), self.batch.clone());
        let (mut rows, saved) = match path {
            None => (self.rows(&table, Vec::new())?, None),
            Some(path) => {
                let digest = starts
                    .iter()
                    .fold(0, |digest, start| xxh3_64_with_seed(start.puzzle.values(), digest ^ start.number));
                let extras: Vec<_> = self.extras.iter().map(|extra| extra.name()).collect();
                let scales: Vec<_> = climb.settings.scales().map(|scale| scale.name()).collect();
                let own = [
                    ("starts", format!("{digest:016x}")),
                    ("format", self.format.name().into()),
                    ("scale", scales.join(",")),
                    ("with", extras.join(",")),
                ];
                let options = own.into_iter().chain(climb.options()).map(|(name, value)| (name.into(), value));
                let mut journal = SearchJournal::open(path, options.collect())?;
                let saved = if resume { journal.recover(|input| climb.load(input))? } else { None };
                if journal.is_blank() {
                    journal.append(&table.header())?;
                }
                let header = if journal.has_rows() { Vec::new() } else { table.header() };
                (MadeRows::new(MadeOutput::Journal(Box::new(journal)), header, self.observer), saved)
            }
        };
        let mut state = saved.unwrap_or_else(|| climb.begin(starts));
        let is_known = |puzzle: &Puzzle| known.is_some_and(|known| known.line_of(&puzzle.canonical()).is_some());
        let ending = climb.run(&mut state, &is_known, &options, &mut |found, state| {
            if let Some((made, lineage)) = found {
                let rated = Rated::new(Some(&made.puzzle), made.rating.clone());
                table.write(&rated, &lineage.map(Value::Integer), &mut rows.pending);
            }
            rows.flush(&state.progress)?;
            match &mut rows.output {
                MadeOutput::Journal(journal) if journal.save_is_due() => journal.save(|out| state.save(out)),
                _ => Ok(()),
            }
        })?;
        if let MadeOutput::Journal(journal) = &mut rows.output {
            journal.save(|out| state.save(out))?;
        }
        rows.finish(ending, state.progress)
    }

    /// `None` after an interrupt.
    fn read_starts(&mut self, inputs: Inputs) -> Result<Option<Vec<ClimbStart>>, Error> {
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
            End::Interrupted => Ok(None),
            _ if starts.is_empty() => Err(Error::input("no puzzle to start from")),
            _ => Ok(Some(starts)),
        }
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
