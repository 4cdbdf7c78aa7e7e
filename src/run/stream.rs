//! Runs any per-record work over a corpus.

use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::feed::Portion;
use super::{Bookmark, Feed, Inputs};
use crate::base::error::Error;
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::board::Puzzle;
use crate::input::Record;
use crate::output::Recovery;

/// A record and where it came from.
pub(crate) struct InputRecord<'a> {
    pub(crate) record: Record<'a>,
    /// Which of the inputs, from 0.
    pub(crate) input: usize,
    /// The number of records before it, in all inputs.
    pub(crate) ordinal: u64,
}

impl InputRecord<'_> {
    /// For the row of a record whose work panicked, perhaps in the parser.
    pub(crate) fn puzzle_after_fault(&self) -> Option<Puzzle> {
        catch_unwind(AssertUnwindSafe(|| self.record.puzzle())).ok()?.ok()
    }
}

/// What a command does with each record. The items mean what they do in [`Work`].
pub(crate) trait Task: Sync {
    type Worker: Send;
    type Tally: Default + Send;

    /// Give `cancel` to the worker's meter, and answer its `Stop::Cancelled` with [`Flow::Cancelled`].
    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker;

    fn foresee<'a>(&self, _worker: &mut Self::Worker, _entries: impl Iterator<Item = InputRecord<'a>>) {}

    fn record(
        &self,
        worker: &mut Self::Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        tally: &mut Self::Tally,
    ) -> Flow;

    /// Stands in for a record whose work panicked.
    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, tally: &mut Self::Tally);
}

/// How far a run has come, counting only what has been consumed.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunProgress {
    /// Records done by this process.
    pub records: u64,
    /// Input bytes behind them.
    pub bytes: u64,
    /// The piece that is being handed over.
    pub(super) piece: Extent,
}

/// The records behind one piece.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    /// The ordinal of the first.
    pub(super) first: u64,
    pub(super) end: Bookmark,
    /// How many were done, which in a shard is fewer than lie between.
    pub(super) records: u64,
    bytes_after: u64,
}

/// Told what a run does, on the calling thread.
pub trait JobObserver {
    /// What an earlier run left, before the work begins.
    fn recovered(&mut self, _recovery: &Recovery) {}

    /// Something that the user should know, and that no row shows.
    fn warn(&mut self, _warning: &str) {}

    /// Comes about 50 times a second, with the number of rows written.
    fn tick(&mut self, _done: &RunProgress, _rows: u64) {}

    /// Must call `write`, which sends rows to a stream.
    fn around_output<T>(&self, write: impl FnOnce() -> T) -> T {
        write()
    }
}

impl JobObserver for () {}

struct Records<'a, T>(&'a T);

#[inline]
fn entry(portion: &Portion, item: usize) -> InputRecord<'_> {
    let index = portion.index_in_block(item);
    InputRecord { record: portion.block.record(index), input: portion.input, ordinal: portion.first + index as u64 }
}

impl Portion {
    pub(super) fn records(&self) -> impl Iterator<Item = InputRecord<'_>> {
        (0..batch::Chunk::items(self)).map(|item| entry(self, item))
    }
}

impl<T: Task> Work for Records<'_, T> {
    type Chunk = Portion;
    type Worker = T::Worker;
    type Tally = (T::Tally, Extent);

    fn worker(&self, cancel: &Arc<AtomicBool>) -> T::Worker {
        self.0.worker(cancel)
    }

    fn foresee(&self, worker: &mut T::Worker, portion: &Portion, items: Range<usize>) {
        self.0.foresee(worker, items.map(|item| entry(portion, item)));
    }

    #[inline]
    fn item(&self, worker: &mut T::Worker, portion: &Portion, item: usize, out: &mut Piece<Self::Tally>) -> Flow {
        self.0.record(worker, &entry(portion, item), &mut out.bytes, &mut out.tally.0)
    }

    fn fault(&self, portion: &Portion, item: usize, message: &str, out: &mut Piece<Self::Tally>) {
        self.0.fault(&entry(portion, item), message, &mut out.bytes, &mut out.tally.0);
    }

    fn seal(&self, portion: &Portion, items: Range<usize>, (_, extent): &mut Self::Tally) {
        let (first, last) = (entry(portion, items.start).ordinal, items.end - 1);
        *extent = Extent {
            first,
            end: portion.position_after(last),
            records: items.len() as u64,
            bytes_after: portion.bytes_after(last),
        };
    }
}

/// Hands `consume` the task's output in input order, with the progress made once that is consumed.
pub(crate) fn stream<T: Task, E: From<Error>>(
    task: &T,
    feed: Feed,
    options: &batch::Options,
    mut consume: impl FnMut(Event<'_, T::Tally>, &RunProgress) -> Result<ControlFlow<()>, E>,
) -> Result<End, E> {
    let mut progress = RunProgress::default();
    batch::run(&Records(task), feed, options, |event| match event {
        Event::Piece(bytes, (tally, piece)) => {
            progress = RunProgress {
                records: progress.records + piece.records,
                bytes: progress.bytes.max(piece.bytes_after),
                piece,
            };
            consume(Event::Piece(bytes, tally), &progress)
        }
        Event::Held(bytes, &(ref tally, piece)) => {
            consume(Event::Held(bytes, tally), &RunProgress { piece, ..progress })
        }
        Event::Tick => consume(Event::Tick, &progress),
    })
}

/// As [`stream`], over all of the inputs and for a consumer that wants only the task's bytes and tallies.
pub(crate) fn each_piece<T: Task, E: From<Error>>(
    task: &T,
    inputs: Inputs,
    options: &batch::Options,
    observer: &mut impl JobObserver,
    mut consume: impl FnMut(&[u8], T::Tally) -> Result<(), E>,
) -> Result<End, E> {
    stream(task, Feed::new(inputs), options, |event, done| {
        match event {
            Event::Piece(&[], tally) => consume(&[], tally)?,
            Event::Piece(bytes, tally) => observer.around_output(|| consume(bytes, tally))?,
            Event::Held(..) => {}
            Event::Tick => observer.tick(done, done.records),
        }
        Ok(ControlFlow::Continue(()))
    })
}
