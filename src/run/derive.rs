//! `derive`: reads records, has workers make and rate what a move gives, and writes it in order.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::made::{MadeTable, MakeJob};
use super::{Feed, Inputs};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::{self, Chunk, End, Event, Flow, Piece, Work};
use crate::filter::{Filter, Selection};
use crate::generate::{BandCount, Child, Ending, Move, MovePart, OrderProgress, Parent, parse_condition};
use crate::rater::{Cancelled, Failure, Rated, Rater, Rating, Settings};
use crate::solver::{Solutions, Solver};
use crate::value::{Kind, Value};

/// The steps of cutting that make a chunk.
const CHUNK_STEPS: usize = 64;

/// What `derive` is asked for.
#[derive(Clone, Debug)]
pub struct Derivation {
    /// What to make of each record.
    pub movement: Move,
    /// Chooses isomorphs, and the order in which spare clues go.
    pub seed: u64,
    /// An expression that a derived puzzle must match to be written.
    pub condition: Option<String>,
    /// The most puzzles to write.
    pub limit: Option<NonZeroU64>,
    /// The scales that the condition mentions are added to its own.
    pub rater: Rater,
}

impl MakeJob<'_> {
    /// In the progress, `tried` counts the puzzles made before the condition.
    pub fn derive(self, derivation: &Derivation, inputs: Inputs) -> Result<(Ending, OrderProgress), Error> {
        let filter = derivation.condition.as_deref().map(parse_condition).transpose()?;
        let settings = Arc::clone(Selection::rater_for(&Filter::all(filter.clone()), &derivation.rater)?.settings());
        let (names, options) = (inputs.names(), self.batch.clone());
        let origin = &[("file", Kind::Text), ("line", Kind::Integer)][usize::from(names.len() == 1)..];
        self.protect(&inputs)?;
        let table = self.table(origin, &settings);
        let mut rows = self.rows(&table, Vec::new())?;

        // Rating may take far longer than deriving, and a part should be quick.
        let (movement, lot) = (derivation.movement, if settings.stages.is_empty() { 64 } else { 8 });
        let selection = filter.map(|filter| Selection::new(filter, &settings));
        let work = DeriveWork { seed: derivation.seed, settings, selection, table: &table, names };
        let quota = derivation.limit.map_or(u64::MAX, NonZeroU64::get);
        let bands = vec![BandCount { quota, ..BandCount::default() }];
        let mut progress = OrderProgress { bands, ..OrderProgress::default() };
        let mut has_unfit = false;
        let end = batch::run(&work, chunks(inputs, movement, lot), &options, |event| {
            if let Event::Piece(bytes, DerivedRows { ends, tried, unfit }) = event {
                let found = &mut progress.bands[0].found;
                let room = usize::try_from(quota - *found).unwrap_or(usize::MAX);
                let length = ends.get(room - 1).copied().unwrap_or(bytes.len());
                has_unfit |= !unfit.is_empty();
                let unfit = unfit.iter().filter(|(before, _)| *before < room);
                unfit.for_each(|(_, warning)| rows.observer.passed_over(warning));
                rows.pending.extend_from_slice(&bytes[..length]);
                (*found, progress.tried) = (*found + ends.len().min(room) as u64, progress.tried + tried);
            }
            rows.flush(&progress)?;
            Ok::<_, Error>(if progress.found() == quota { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        if has_unfit && progress.tried == 0 && rows.would_replace() {
            return Err(Error::input("no puzzle came of the input, so the output stays as it was"));
        }
        let ending = if end == End::Interrupted { Ending::Interrupted } else { Ending::Filled };
        rows.finish(ending, progress)
    }
}

struct PartChunk(Vec<MovePart>);

impl Chunk for PartChunk {
    fn items(&self) -> usize {
        self.0.len()
    }
}

/// No chunk spans two blocks of input, so none waits for a slow pipe.
fn chunks(
    inputs: Inputs,
    movement: Move,
    lot: usize,
) -> impl Iterator<Item = Result<PartChunk, Error>> + Send + 'static {
    let mut numbers = 0..;
    Feed::new(inputs).flat_map(move |portion| {
        let parents = portion.map(|portion| {
            let parents = portion.records().zip(&mut numbers).map(|(entry, number)| {
                let puzzle = entry.record.puzzle().map_err(Failure::malformed);
                Parent { number, input: entry.input, line: entry.record.line(), puzzle }
            });
            parents.collect()
        });
        let (parents, failed) = parents.map_or_else(|error| (Vec::new(), Some(Err(error))), |parents| (parents, None));
        let mut steps = movement.parts(parents, lot).peekable();
        let chunk =
            move || steps.peek().is_some().then(|| Ok(PartChunk(steps.by_ref().take(CHUNK_STEPS).flatten().collect())));
        std::iter::from_fn(chunk).chain(failed)
    })
}

struct DeriveWork<'a> {
    seed: u64,
    settings: Arc<Settings>,
    selection: Option<Selection>,
    table: &'a MadeTable,
    names: Vec<String>,
}

#[derive(Default)]
struct DerivedRows {
    /// Where each puzzle's row ends.
    ends: Vec<usize>,
    tried: u64,
    /// A warning for each unfit record, with the number of puzzles before it.
    unfit: Vec<(usize, String)>,
}

impl DeriveWork<'_> {
    fn write(&self, parent: &Parent, rated: &Rated<'_>, out: &mut Vec<u8>) {
        let origin = [Value::UserText(self.names[parent.input].as_bytes()), Value::Integer(parent.line)];
        self.table.write(rated, &origin[usize::from(self.names.len() == 1)..], out);
    }

    fn add(
        &self,
        rater: &mut Rater,
        parent: &Parent,
        child: Child,
        out: &mut Piece<DerivedRows>,
    ) -> Result<(), Cancelled> {
        let (puzzle, solution) = match child {
            Ok(child) => child,
            Err(failure) => {
                self.refuse(parent, failure, out);
                return Ok(());
            }
        };
        let mut rated = Rated::new(Some(&puzzle), rater.begin(&puzzle, &Solutions::Unique(solution)));
        out.tally.tried += 1;
        if self.selection.as_ref().map_or(Ok(true), |selection| selection.keeps(rater, &mut rated, None))? {
            rated.complete(rater)?;
            self.write(parent, &rated, &mut out.bytes);
            out.tally.ends.push(out.bytes.len());
        }
        Ok(())
    }

    fn refuse(&self, parent: &Parent, failure: Failure, out: &mut Piece<DerivedRows>) {
        let warning = format!("line {} of {}: {}", parent.line, self.names[parent.input], failure.note);
        out.tally.unfit.push((out.tally.ends.len(), warning));
        self.write(parent, &Rated::new(parent.puzzle.as_ref().ok(), Rating::new(Err(failure))), &mut out.bytes);
    }
}

impl Work for DeriveWork<'_> {
    type Chunk = PartChunk;
    type Worker = Box<(Solver, Rater, Arc<AtomicBool>)>;
    type Tally = DerivedRows;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        let rater = Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)));
        Box::new((Solver::default(), rater, Arc::clone(cancel)))
    }

    fn item(&self, worker: &mut Self::Worker, chunk: &PartChunk, index: usize, out: &mut Piece<DerivedRows>) -> Flow {
        let ((solver, rater, cancel), tally) = (&mut **worker, &out.tally);
        let (before, mut done) = ((tally.ends.len(), tally.unfit.len(), tally.tried), Ok(()));
        chunk.0[index].run(self.seed, solver, &mut Meter::cancelled_by(cancel), &mut |parent, child| {
            done = if cancel.load(Ordering::Relaxed) { Err(Cancelled) } else { self.add(rater, parent, child, out) };
        });
        if done.is_ok() {
            return Flow::Done;
        }
        out.tally.ends.truncate(before.0);
        out.tally.unfit.truncate(before.1);
        out.tally.tried = before.2;
        Flow::Cancelled
    }

    fn fault(&self, chunk: &PartChunk, index: usize, message: &str, out: &mut Piece<DerivedRows>) {
        out.tally.ends.retain(|&end| end <= out.bytes.len());
        chunk.0[index].parents.iter().for_each(|parent| self.refuse(parent, Failure::fault(message), out));
    }
}
