//! An ordered parallel map. It knows nothing of Sudoku or of files.
//!
//! A reader thread produces chunks of items. Short rayon tasks take runs of items, oldest first, and turn them into
//! pieces of output. The calling thread puts the pieces in order and hands them over.
//!
//! Tasks last about a time slice and never wait, so a worker with nothing to do is free for parallel work inside one
//! item.

mod schedule;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, select};

use crate::base::error::{Error, ErrorKind};
use schedule::{Assignment, SLICE, Schedule};

/// The most output that may wait behind a slow item, in bytes.
pub(crate) const DEFAULT_WINDOW: usize = 64 << 20;

/// As much as a main thread has, since nested searches recurse and so does work stealing.
const STACK_BYTES: usize = 8 << 20;

/// How long a piece waits for its turn before the consumer hears of it.
const PATIENCE: Duration = Duration::from_millis(500);

/// The most items announced at a time.
const FORESIGHT: usize = 256;

/// Some consecutive items, shared among workers.
pub(crate) trait Chunk: Send + Sync + 'static {
    fn items(&self) -> usize;
}

impl Chunk for Range<u64> {
    fn items(&self) -> usize {
        (self.end - self.start) as usize
    }
}

/// What to do with each item.
pub(crate) trait Work: Sync {
    type Chunk: Chunk;
    /// Scratch memory. It is reused from item to item, and replaced after a panic.
    type Worker: Send;
    /// What a run of items gives besides bytes. One is made about every 10 ms, so it should be cheap to make.
    type Tally: Default + Send;

    /// `cancel` is set when the batch ends early. Long work must poll it.
    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker;

    /// Announces the items that this worker will be given next, for work that is cheaper in bulk. They may yet go to
    /// another worker, and after a panic an item may come unannounced.
    fn foresee(&self, _worker: &mut Self::Worker, _chunk: &Self::Chunk, _indexes: Range<usize>) {}

    fn item(&self, worker: &mut Self::Worker, chunk: &Self::Chunk, index: usize, out: &mut Piece<Self::Tally>) -> Flow;

    /// Stands in for an item that panicked. The bytes that it had written are gone.
    fn fault(&self, chunk: &Self::Chunk, index: usize, message: &str, out: &mut Piece<Self::Tally>);

    /// Called once for each piece, with the indexes that it covers.
    fn seal(&self, _chunk: &Self::Chunk, _indexes: Range<usize>, _tally: &mut Self::Tally) {}
}

/// How an item ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Done,
    /// Done, and the last of its piece, so that the consumer can stop exactly here.
    Cut,
    /// Not done, because of the cancel flag. It must have left the tally alone.
    Cancelled,
}

/// The output of consecutive items.
#[derive(Debug, Default)]
pub(crate) struct Piece<T> {
    pub(crate) bytes: Vec<u8>,
    pub(crate) tally: T,
}

/// How a batch is run.
#[derive(Clone, Debug)]
pub struct Options {
    /// All cores by default.
    pub threads: Option<NonZeroUsize>,
    /// The most bytes that may wait behind a slow item.
    pub window: usize,
    /// Whether pieces are handed over in input order.
    pub ordered: bool,
    /// Ends the batch once it is set, after handing over what is finished.
    pub interrupt: Option<Arc<AtomicBool>>,
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: None, window: DEFAULT_WINDOW, ordered: true, interrupt: None }
    }
}

impl Options {
    /// More than any machine has cores, and few enough for any machine to start.
    pub const MAX_THREADS: usize = 4096;

    /// The number of workers.
    pub fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    pub(crate) fn interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// What the consumer is told, on the calling thread.
pub(crate) enum Event<'a, T> {
    Piece(&'a [u8], T),
    /// A piece that is held up behind a slow item. It comes again as a `Piece` when its turn comes, if it does.
    Held(&'a [u8], &'a T),
    /// Comes about 50 times a second, for progress and checkpoints.
    Tick,
}

/// Why a batch ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The input ended.
    Finished,
    /// The consumer asked.
    Stopped,
    /// The interrupt flag was set.
    Interrupted,
}

/// Maps `work` over the chunks. An error from `chunks` is returned once everything before it has been consumed.
pub(crate) fn run<W: Work, E: From<Error>>(
    work: &W,
    chunks: impl Iterator<Item = Result<W::Chunk, Error>> + Send + 'static,
    options: &Options,
    mut consume: impl FnMut(Event<'_, W::Tally>) -> Result<ControlFlow<()>, E>,
) -> Result<End, E> {
    let threads = options.thread_count();
    let input = read_ahead(chunks)?;
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    let pool = builder.thread_name(|number| format!("worker {number}")).build();
    let pool = pool.map_err(|error| Error::new(ErrorKind::Io, format!("cannot start {threads} threads: {error}")))?;
    let (sender, results) = crossbeam_channel::unbounded();
    let batch = Batch {
        work,
        schedule: Mutex::new(Schedule::new(threads, options.window)),
        idle_workers: Mutex::default(),
        cancel: Arc::default(),
        results: sender,
    };
    pool.in_place_scope(|scope| {
        let _cancel = SetOnDrop(&batch.cancel);
        batch.coordinate(scope, input, &results, options, &mut consume)
    })
}

/// A chunk, the end (`Ok(None)`), or an error.
type Incoming<C> = Result<Option<C>, Error>;

/// The thread is never joined, as it may be waiting on a pipe when the batch ends.
fn read_ahead<C: Chunk>(
    mut chunks: impl Iterator<Item = Result<C, Error>> + Send + 'static,
) -> Result<Receiver<Incoming<C>>, Error> {
    let (sender, receiver) = crossbeam_channel::bounded(1);
    let read = move || {
        loop {
            let input = chunks.next().transpose();
            let last = !matches!(input, Ok(Some(_)));
            if sender.send(input).is_err() || last {
                break;
            }
        }
    };
    let thread = std::thread::Builder::new().name("reader".into()).spawn(read);
    thread.map(|_| receiver).map_err(|error| Error::new(ErrorKind::Io, format!("cannot start a thread: {error}")))
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// A piece and the items that it covers, numbered over the whole batch.
struct Finished<T> {
    start: u64,
    items: u64,
    piece: Piece<T>,
}

/// Pieces that wait for their turn.
struct Early<T> {
    pieces: BTreeMap<u64, Finished<T>>,
    /// Starts and times of arrival, oldest first.
    unreported: VecDeque<(u64, Instant)>,
}

impl<T> Early<T> {
    fn report<E>(
        &mut self,
        patience: Duration,
        consume: &mut impl FnMut(Event<'_, T>) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        while let Some((start, _)) = self.unreported.pop_front_if(|(_, arrived)| arrived.elapsed() >= patience) {
            if let Some(Finished { piece, .. }) = self.pieces.get(&start) {
                // A consumer that wants to stop can say so at the next tick.
                let _ = consume(Event::Held(&piece.bytes, &piece.tally))?;
            }
        }
        Ok(())
    }
}

struct Batch<'a, W: Work> {
    work: &'a W,
    schedule: Mutex<Schedule<W::Chunk>>,
    /// Scratch travels with a task, not with a thread: work stealing can start one task inside another.
    idle_workers: Mutex<Vec<W::Worker>>,
    cancel: Arc<AtomicBool>,
    results: Sender<std::thread::Result<Finished<W::Tally>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<W: Work> Batch<'_, W> {
    fn coordinate<'s, E: From<Error>>(
        &'s self,
        scope: &rayon::Scope<'s>,
        input: Receiver<Incoming<W::Chunk>>,
        results: &Receiver<std::thread::Result<Finished<W::Tally>>>,
        options: &Options,
        consume: &mut impl FnMut(Event<'_, W::Tally>) -> Result<ControlFlow<()>, E>,
    ) -> Result<End, E> {
        let no_input = crossbeam_channel::never();
        let mut input_end: Option<Result<(), Error>> = None;
        let mut early = Early { pieces: BTreeMap::new(), unreported: VecDeque::new() };
        let (mut received, mut consumed) = (0, 0);
        let mut next_tick = Instant::now() + 2 * SLICE;
        loop {
            let interrupted = options.interrupted();
            let mut schedule = lock(&self.schedule);
            if interrupted {
                self.cancel.store(true, Ordering::Relaxed);
                schedule.close();
            }
            if schedule.all_consumed()
                && !interrupted
                && let Some(end) = input_end
            {
                return Ok(end.map(|()| End::Finished)?);
            }
            if interrupted && schedule.assignments() == received {
                drop(schedule);
                early.report(Duration::ZERO, consume)?;
                return Ok(End::Interrupted);
            }
            let hungry = input_end.is_none() && schedule.wants_input();
            self.dispatch(scope, schedule);

            select! {
                recv(if hungry { &input } else { &no_input }) -> message => match message {
                    Ok(Ok(Some(chunk))) => lock(&self.schedule).admit(chunk),
                    Ok(end) => input_end = Some(end.map(drop)),
                    Err(_) => input_end = Some(Err(Error::new(ErrorKind::Input, "a fault in sudorate's reader"))),
                },
                recv(results) -> message => {
                    let finished = message.expect("the batch holds a sender").unwrap_or_else(|panic| resume_unwind(panic));
                    received += 1;
                    // An assignment that was taken back whole shares its start with the assignment that replaced it.
                    if finished.items > 0 {
                        early.unreported.push_back((finished.start, Instant::now()));
                        early.pieces.insert(finished.start, finished);
                    }
                },
                default(next_tick.saturating_duration_since(Instant::now())) => {},
            }

            while let Some(first) = early.pieces.first_entry()
                && (*first.key() == consumed || !options.ordered)
            {
                let Finished { items, piece, .. } = first.remove();
                if consume(Event::Piece(&piece.bytes, piece.tally))?.is_break() {
                    return Ok(End::Stopped);
                }
                consumed += items;
                lock(&self.schedule).consumed(items, piece.bytes);
            }
            let now = Instant::now();
            if now >= next_tick {
                next_tick = now + 2 * SLICE;
                lock(&self.schedule).reclaim_overdue(now);
                early.report(PATIENCE, consume)?;
                if consume(Event::Tick)?.is_break() {
                    return Ok(End::Stopped);
                }
            }
        }
    }

    /// Starts a task for every assignment that can run now.
    fn dispatch<'s>(&'s self, scope: &rayon::Scope<'s>, mut schedule: MutexGuard<'_, Schedule<W::Chunk>>) {
        while !self.cancel.load(Ordering::Relaxed)
            && let Some((assignment, bytes)) = schedule.take()
        {
            scope.spawn(move |scope| self.task(scope, &assignment, bytes));
        }
    }

    fn task<'s>(&'s self, scope: &rayon::Scope<'s>, assignment: &Arc<Assignment<W::Chunk>>, bytes: Vec<u8>) {
        let began = Instant::now();
        let finished = catch_unwind(AssertUnwindSafe(|| self.work_through(assignment, bytes)));
        let mut schedule = lock(&self.schedule);
        match &finished {
            Ok(finished) => {
                schedule.finish(assignment, finished.items, finished.piece.bytes.capacity(), began.elapsed())
            }
            Err(_) => schedule.close(),
        }
        self.dispatch(scope, schedule);
        self.results.send(finished).ok();
    }

    fn work_through(&self, assignment: &Assignment<W::Chunk>, bytes: Vec<u8>) -> Finished<W::Tally> {
        let idle = lock(&self.idle_workers).pop();
        let mut worker = idle.unwrap_or_else(|| self.work.worker(&self.cancel));
        let mut piece = Piece { bytes, tally: W::Tally::default() };
        let (mut items, mut foreseen) = (0, 0);
        while !self.cancel.load(Ordering::Relaxed)
            && let Some(index) = assignment.claim()
        {
            if index >= foreseen {
                foreseen = assignment.indexes().end.min(index + FORESIGHT);
                let foresee = AssertUnwindSafe(|| self.work.foresee(&mut worker, assignment.chunk(), index..foreseen));
                catch_unwind(foresee).unwrap_or_else(|_| worker = self.work.worker(&self.cancel));
            }
            let length = piece.bytes.len();
            let item = AssertUnwindSafe(|| self.work.item(&mut worker, assignment.chunk(), index, &mut piece));
            let flow = catch_unwind(item).unwrap_or_else(|panic| {
                worker = self.work.worker(&self.cancel);
                piece.bytes.truncate(length);
                self.work.fault(assignment.chunk(), index, panic_message(&*panic), &mut piece);
                Flow::Cut
            });
            if flow == Flow::Cancelled {
                assert!(self.cancel.load(Ordering::Relaxed), "an item gave up unasked");
                piece.bytes.truncate(length);
                break;
            }
            items += 1;
            if flow == Flow::Cut {
                break;
            }
        }
        lock(&self.idle_workers).push(worker);
        if items > 0 {
            let first = assignment.indexes().start;
            self.work.seal(assignment.chunk(), first..first + items as usize, &mut piece.tally);
        }
        // The window is charged for capacity.
        if piece.bytes.capacity() > 4 * piece.bytes.len() {
            piece.bytes.shrink_to_fit();
        }
        Finished { start: assignment.start(), items, piece }
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("unknown cause")
}
