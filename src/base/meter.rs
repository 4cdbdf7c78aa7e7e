//! Counts the work done on a puzzle, ends it at a limit, and times techniques on request.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Ticks between looks at the clock and the cancel flag. A tick is roughly a microsecond of work.
const POLL_INTERVAL: u64 = 2_000;

/// Why work on a puzzle ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Budget,
    Timeout,
    Cancelled,
}

/// Bounds on the work for each puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bounds {
    /// In ticks, which depend on the puzzle alone: not on the machine, nor on what was rated before.
    pub(crate) budget: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
}

/// What the calls of one technique cost and gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TechniqueCost {
    pub(crate) calls: u64,
    pub(crate) hits: u64,
    /// Candidates removed, plus digits placed.
    pub(crate) eliminations: u64,
    /// Includes about one clock read for each call.
    pub(crate) nanos: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Meter {
    bounds: Bounds,
    spent: u64,
    /// What a tick costs beyond one unit: see [`Self::set_weight`].
    surcharge: u64,
    next_poll: u64,
    deadline: Option<Instant>,
    /// Indexed by a slot that each scale assigns to its techniques. `None` when profiling is off.
    costs: Option<Vec<TechniqueCost>>,
}

impl Meter {
    pub(crate) fn new(bounds: Bounds) -> Self {
        let mut meter = Self { bounds, ..Self::default() };
        meter.restart();
        meter
    }

    /// With no bound but the flag.
    pub(crate) fn cancelled_by(flag: &Arc<AtomicBool>) -> Self {
        Self::new(Bounds { cancel: Some(Arc::clone(flag)), ..Bounds::default() })
    }

    /// Starts the budget and the clock afresh, for the next puzzle.
    #[inline]
    pub(crate) fn restart(&mut self) {
        self.deadline = self.bounds.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        self.refill();
    }

    /// Starts the budget afresh and leaves the clock running, for the same puzzle on another scale.
    #[inline]
    pub(crate) fn refill(&mut self) {
        (self.spent, self.surcharge) = (0, 0);
        self.schedule_poll();
    }

    /// Call before work that may be too simple to be charged for. A budget of 0 buys none.
    #[inline]
    pub(crate) fn admit(&self) -> Result<(), Stop> {
        if self.bounds.budget == Some(0) { Err(Stop::Budget) } else { Ok(()) }
    }

    /// Makes each tick cost `weight` units, until the budget starts afresh. For input that makes all work dearer.
    #[inline(always)]
    pub(crate) fn set_weight(&mut self, weight: u64) {
        self.surcharge = weight - 1;
    }

    #[inline]
    pub(crate) fn has_budget(&self) -> bool {
        self.bounds.budget.is_some()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.bounds.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Charges work.
    #[inline(always)]
    pub(crate) fn tick(&mut self, ticks: u64) -> Result<(), Stop> {
        self.spent += ticks * (1 + self.surcharge);
        if self.spent > self.next_poll { self.poll() } else { Ok(()) }
    }

    /// A meter for a helper thread, with the same deadline and cancel flag.
    /// There is none under a budget or a profile, whose counts must come from one thread.
    pub(crate) fn fork(&self) -> Option<Self> {
        (self.bounds.budget.is_none() && self.costs.is_none()).then(|| Self {
            bounds: self.bounds.clone(),
            deadline: self.deadline,
            surcharge: self.surcharge,
            ..Self::default()
        })
    }

    /// Looks at the limits now, as [`Self::tick`] does from time to time.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Stop> {
        if self.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.bounds.budget.is_some_and(|budget| self.spent > budget) {
            return Err(Stop::Budget);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Timeout);
        }
        self.schedule_poll();
        Ok(())
    }

    #[inline]
    fn schedule_poll(&mut self) {
        self.next_poll = (self.spent + POLL_INTERVAL).min(self.bounds.budget.unwrap_or(u64::MAX));
    }

    /// Turns profiling on, for techniques in slots below `slots`.
    pub(crate) fn profile(&mut self, slots: usize) {
        self.costs = Some(vec![TechniqueCost::default(); slots]);
    }

    /// The costs since the last call, by slot.
    pub(crate) fn take_costs(&mut self) -> Vec<TechniqueCost> {
        self.costs.as_mut().map_or_else(Vec::new, |costs| costs.iter_mut().map(std::mem::take).collect())
    }

    /// Call before asking a technique. Reads the clock only when profiling.
    #[inline(always)]
    pub(crate) fn begin(&self) -> Option<Instant> {
        self.costs.as_ref().map(|_| Instant::now())
    }

    /// Call after asking a technique, with what [`Self::begin`] gave. No eliminations means a miss.
    #[inline(always)]
    pub(crate) fn end(&mut self, began: Option<Instant>, slot: usize, eliminations: impl FnOnce() -> usize) {
        if let Some(began) = began {
            let elapsed = began.elapsed();
            self.record(slot, elapsed, eliminations());
        }
    }

    #[cold]
    fn record(&mut self, slot: usize, elapsed: Duration, eliminations: usize) {
        if let Some(costs) = &mut self.costs {
            let cost = &mut costs[slot];
            cost.calls += 1;
            cost.hits += u64::from(eliminations > 0);
            cost.eliminations += eliminations as u64;
            cost.nanos += elapsed.as_nanos() as u64;
        }
    }
}
