//! Decides which items run next.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::Chunk;

/// How long a task should last.
pub(super) const SLICE: Duration = Duration::from_millis(10);

/// What a waiting piece is charged beyond its bytes, for its tally and bookkeeping.
const PIECE_OVERHEAD: usize = 512;

/// Items of one chunk that nobody has started.
struct Unstarted<C> {
    chunk: Arc<C>,
    from: usize,
    to: usize,
}

/// The items given to one task. It claims them one at a time, so that the rest can be taken back while it is busy with
/// a slow one.
pub(super) struct Assignment<C> {
    /// The first item's number in the whole batch.
    start: u64,
    span: Unstarted<C>,
    next: AtomicUsize,
    given: Instant,
}

impl<C> Assignment<C> {
    pub(super) fn start(&self) -> u64 {
        self.start
    }

    pub(super) fn indexes(&self) -> Range<usize> {
        self.span.from..self.span.to
    }

    #[inline]
    pub(super) fn chunk(&self) -> &C {
        &self.span.chunk
    }

    #[inline]
    pub(super) fn claim(&self) -> Option<usize> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        (index < self.span.to).then_some(index)
    }

    /// Takes back the unclaimed items.
    fn reclaim(&self) -> Option<(u64, Unstarted<C>)> {
        let Unstarted { ref chunk, from: first, to } = self.span;
        let from = self.next.swap(to, Ordering::Relaxed);
        (from < to).then(|| (self.start + (from - first) as u64, Unstarted { chunk: Arc::clone(chunk), from, to }))
    }
}

pub(super) struct Schedule<C> {
    threads: usize,
    window: usize,
    /// By the number of their first item.
    waiting: BTreeMap<u64, Unstarted<C>>,
    waiting_items: usize,
    running: Vec<Arc<Assignment<C>>>,
    /// The number of items that lately filled a time slice.
    grain: usize,
    assignments: u64,
    admitted: u64,
    consumed: u64,
    /// Bytes finished and not yet consumed.
    backlog: usize,
    spare_buffers: Vec<Vec<u8>>,
    closed: bool,
}

impl<C: Chunk> Schedule<C> {
    pub(super) fn new(threads: usize, window: usize) -> Self {
        Self {
            threads,
            window,
            waiting: BTreeMap::new(),
            waiting_items: 0,
            running: Vec::new(),
            grain: 1,
            assignments: 0,
            admitted: 0,
            consumed: 0,
            backlog: 0,
            spare_buffers: Vec::new(),
            closed: false,
        }
    }

    /// Input is admitted only when workers are about to need it.
    pub(super) fn wants_input(&self) -> bool {
        !self.closed && self.waiting_items < 2 * self.threads * self.grain && self.waiting.len() < 2 * self.threads
    }

    pub(super) fn admit(&mut self, chunk: C) {
        let items = chunk.items();
        if items > 0 {
            self.wait(self.admitted, Unstarted { chunk: Arc::new(chunk), from: 0, to: items });
            self.admitted += items as u64;
        }
    }

    fn wait(&mut self, start: u64, span: Unstarted<C>) {
        self.waiting_items += span.to - span.from;
        self.waiting.insert(start, span);
    }

    /// The oldest waiting items and an empty buffer, if a worker is free and the window has room.
    pub(super) fn take(&mut self) -> Option<(Arc<Assignment<C>>, Vec<u8>)> {
        let oldest = self.waiting.first_entry()?;
        // The items that the consumer is waiting for may always run, or a full window would never drain.
        let has_room = self.backlog <= self.window || *oldest.key() == self.consumed;
        if self.closed || self.running.len() == self.threads || !has_room {
            return None;
        }
        let (start, mut span) = oldest.remove_entry();
        // Shares shrink as the input runs out, so that all workers finish together.
        let share = self.grain.min(self.waiting_items.div_ceil(self.threads));
        self.waiting_items -= span.to - span.from;
        if span.from + share < span.to {
            self.wait(
                start + share as u64,
                Unstarted { chunk: Arc::clone(&span.chunk), from: span.from + share, to: span.to },
            );
            span.to = span.from + share;
        }
        let assignment = Arc::new(Assignment { start, next: AtomicUsize::new(span.from), span, given: Instant::now() });
        self.assignments += 1;
        self.running.push(Arc::clone(&assignment));
        Some((assignment, self.spare_buffers.pop().unwrap_or_default()))
    }

    /// Takes the unstarted items from tasks that have overrun their slice.
    pub(super) fn reclaim_overdue(&mut self, now: Instant) {
        let overdue = self.running.iter().filter(|assignment| now.duration_since(assignment.given) > 2 * SLICE);
        let reclaimed: Vec<_> =
            overdue.filter_map(|assignment| Some((assignment.start, assignment.reclaim()?))).collect();
        for (first, (start, span)) in reclaimed {
            // Slow items sit together in a sorted file, so the rest goes out in small shares.
            self.grain = ((start - first) as usize / 2).clamp(1, self.grain);
            self.wait(start, span);
        }
    }

    pub(super) fn finish(&mut self, assignment: &Arc<Assignment<C>>, items: u64, capacity: usize, took: Duration) {
        self.running.retain(|other| !Arc::ptr_eq(other, assignment));
        if let Some((start, span)) = assignment.reclaim() {
            self.wait(start, span);
        }
        if items > 0 {
            self.backlog += capacity + PIECE_OVERHEAD;
            let pace = (u128::from(items) * SLICE.as_nanos() / took.as_nanos().max(1)) as usize;
            self.grain = pace.clamp(1, (8 * self.grain).min(1 << 20));
        }
    }

    /// Refunds a piece to the window, and keeps its buffer for another task.
    pub(super) fn consumed(&mut self, items: u64, mut bytes: Vec<u8>) {
        self.consumed += items;
        self.backlog -= bytes.capacity() + PIECE_OVERHEAD;
        if self.spare_buffers.len() <= self.threads {
            bytes.clear();
            self.spare_buffers.push(bytes);
        }
    }

    /// Lets nothing more start.
    pub(super) fn close(&mut self) {
        self.closed = true;
    }

    /// The number of assignments given out so far.
    pub(super) fn assignments(&self) -> u64 {
        self.assignments
    }

    pub(super) fn all_consumed(&self) -> bool {
        self.consumed == self.admitted
    }
}
