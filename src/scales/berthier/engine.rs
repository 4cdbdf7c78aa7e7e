//! Raises the length of braids or whips until they solve the puzzle.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::braids::{BraidLap, BraidSearch, LONG};
use super::locked::apply_locked_candidates;
use super::trials::{Survivors, assumptions};
use super::variables::{Exempt, Standing, Variables};
use super::whips::WhipSearch;
use crate::base::crew::Crew;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::Isa;
use crate::board::{Candidate, Puzzle, Solution};
use crate::scales::depth;
use crate::step::BraidKind;

/// Most puzzles need no braid this long. The others must first show that any length will do.
const DEPTH_TEST_LENGTH: usize = 5;

type BraidSink<'a> = dyn Fn(&[Candidate], Option<&WhipSearch>) -> ControlFlow<()> + Sync + 'a;

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Searches {
    braids: BraidSearch,
    whips: WhipSearch,
    /// Those within one outer trial of BxBB.
    inner: Survivors,
}

/// Gives all four ratings of a puzzle with one solution. A rating is `None` if the puzzle is too deep to have it.
#[derive(Default)]
pub(crate) struct BerthierEngine {
    pub(super) isa: Isa,
    /// For laps too short to share.
    own: Searches,
    crew: Crew<Searches>,
    survivors: Survivors,
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl BerthierEngine {
    /// B or W. It gives up once that is known to be above `limit`.
    pub(crate) fn rate(
        &mut self,
        kind: BraidKind,
        puzzle: &Puzzle,
        solution: &Solution,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Option<u8>, Stop> {
        let (None, stalled) = depth::last_stall(self.isa, puzzle, solution, 0, meter)? else { return Ok(Some(0)) };
        let (mut position, exempt) = (Variables::of_packed(&stalled), Exempt::new(solution));
        let (mut longest, mut length) = (1, 2);
        loop {
            apply_locked_candidates(&mut position);
            if position.standing() != Standing::Open {
                return Ok(Some(longest as u8));
            }
            let after = loop {
                if length > longest {
                    if length > limit || length == DEPTH_TEST_LENGTH && self.is_too_deep(puzzle, solution, meter)? {
                        return Ok(None);
                    }
                    longest = length;
                }
                // Whips of up to two are braids. Only for longer ones must the lap be finished.
                let is_free = kind == BraidKind::Braid || length == 2;
                let after = Mutex::new(position.clone());
                self.lap(kind, &BraidLap::new(&position, &exempt, length), meter, &|braid, _| {
                    let after = &mut *lock(&after);
                    let flow = remove(after, braid);
                    if is_free || after.standing() != Standing::Open { flow } else { ControlFlow::Continue(()) }
                })?;
                match after.into_inner().unwrap_or_else(PoisonError::into_inner) {
                    after if after == position => length += 1,
                    after => break after,
                }
            };
            position = after;
            // Whips must be taken shortest first. For braids it merely pays to try some shorter ones again.
            length = if kind == BraidKind::Whip { 2 } else { length.min(3).max(length - 2) };
        }
    }

    pub(super) fn is_too_deep(&self, puzzle: &Puzzle, solution: &Solution, meter: &mut Meter) -> Result<bool, Stop> {
        Ok(depth::last_stall(self.isa, puzzle, solution, 1, meter)?.0.is_none())
    }

    /// Reports each target that has a braid or whip, with the search that holds the whip if it is longer than two.
    pub(super) fn lap(
        &mut self,
        kind: BraidKind,
        lap: &BraidLap,
        meter: &mut Meter,
        found: &BraidSink<'_>,
    ) -> Result<(), Stop> {
        let isa = self.isa;
        let search = |Searches { braids, whips, .. }: &mut Searches, (), meter: &mut Meter| {
            whips.forget();
            braids.run(isa, lap, meter, &mut |braid, meter| {
                Ok(if kind == BraidKind::Braid || braid.len() <= 2 {
                    found(braid, None)
                } else if whips.run(lap.position, braid, lap.length, meter)? {
                    found(braid, Some(whips))
                } else {
                    ControlFlow::Continue(())
                })
            })
        };
        if lap.length < LONG {
            return search(&mut self.own, (), meter);
        }
        // Each thread that joins takes targets until none is left.
        self.crew.run(std::iter::from_fn(|| lap.has_targets().then_some(())), meter, search)
    }

    /// BxB for a puzzle of depth 2, or BxBB for one of depth 3, up to `limit`.
    pub(crate) fn rate_nested(
        &mut self,
        depth: u8,
        puzzle: &Puzzle,
        solution: &Solution,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Option<u8>, Stop> {
        // Braids of length 0 take the puzzle as far as the depth below does.
        let stalled = match depth::last_stall(self.isa, puzzle, solution, depth, meter)? {
            (Some(reached), stalled) if reached.value() == depth => stalled,
            (reached, _) => return Ok(reached.map(|_| 0)),
        };
        let (isa, exempt) = (self.isa, Exempt::new(solution));
        self.survivors.clear();
        let shared = Mutex::new((Variables::of_packed(&stalled), &mut self.survivors));
        let mut length = 1;
        while length <= limit {
            let before = lock(&shared).0.clone();
            self.crew.run(assumptions(&before, &exempt).into_iter(), meter, |searches, assumed, meter| {
                let start = {
                    let (position, survivors) = &*lock(&shared);
                    survivors.begin(position, assumed, length)
                };
                let Some(mut trial) = start else { return Ok(()) };
                match depth {
                    2 => searches.apply_braids(isa, &mut trial, length, meter)?,
                    _ => searches.apply_trials(isa, &mut trial, length, meter)?,
                }
                let (position, survivors) = &mut *lock(&shared);
                survivors.finish(position, assumed, length, trial);
                Ok(())
            })?;
            match &lock(&shared).0 {
                after if after.standing() != Standing::Open => return Ok(Some(length as u8)),
                after => length += usize::from(*after == before),
            }
        }
        Ok(None)
    }
}

/// Removes the target of a braid. Once that places a single, a new lap gains more than the rest of the old one.
fn remove(position: &mut Variables, braid: &[Candidate]) -> ControlFlow<()> {
    let open = position.open_cells();
    position.remove(braid[0]);
    if position.open_cells() == open && position.standing() == Standing::Open {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

impl Searches {
    /// Takes a trial as far as braids can.
    fn apply_braids(&mut self, isa: Isa, trial: &mut Variables, length: usize, meter: &mut Meter) -> Result<(), Stop> {
        loop {
            meter.tick(1)?;
            apply_locked_candidates(trial);
            if length == 1 || trial.standing() != Standing::Open {
                return Ok(());
            }
            let before = trial.clone();
            let lap = BraidLap::new(&before, &Exempt::NONE, length);
            self.braids.run(isa, &lap, meter, &mut |braid, _| Ok(remove(trial, braid)))?;
            if *trial == before {
                return Ok(());
            }
        }
    }

    /// Takes a trial as far as trial and error over braids can.
    pub(super) fn apply_trials(
        &mut self,
        isa: Isa,
        trial: &mut Variables,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.inner.clear();
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for assumed in assumptions(trial, &Exempt::NONE) {
                if let Some(mut inner) = self.inner.begin(trial, assumed, length) {
                    self.apply_braids(isa, &mut inner, length, meter)?;
                    has_shrunk |= self.inner.finish(trial, assumed, length, inner);
                }
            }
        }
        Ok(())
    }
}
