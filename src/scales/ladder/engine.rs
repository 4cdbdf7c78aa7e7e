//! Walks a puzzle up a ladder.

use arrayvec::ArrayVec;

use super::queue::SinglesQueue;
use super::{Ladder, Level, Rung};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::dispatch;
use crate::board::{Grid, Puzzle, Solution};
use crate::check;
use crate::solver::{Solutions, Solver};
use crate::step::{Deduction, Goal, Sink, Step, Technique, Uniqueness};
use crate::techniques::{self, Context, Facts, Scratch};
use crate::value::Trace;

/// The techniques that the queue serves in place of their finders.
const SINGLES: [Technique; 3] = [Technique::FullHouse, Technique::NakedSingle, Technique::HiddenSingle];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LadderOptions {
    /// Whether techniques may assume that there is one solution.
    pub(crate) uniqueness: bool,
    /// Whether to check each step against its proof and the solution.
    pub(crate) verify: bool,
}

impl Default for LadderOptions {
    fn default() -> Self {
        Self { uniqueness: true, verify: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LadderEnd {
    Solved,
    Stuck,
    Stopped(Stop),
    /// A step failed verification, for this reason.
    Faulty(String),
}

/// The steps taken, which make a rating only if they solved the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LadderOutcome {
    pub(crate) level: Level,
    pub(crate) score: u32,
    /// The technique of the highest level, then score, then rung. A solved grid has none.
    pub(crate) hardest: Option<Technique>,
    pub(crate) steps: u32,
    /// How many rungs, from the first, the path needed.
    pub(crate) reach: usize,
    pub(crate) end: LadderEnd,
}

/// Is shown each step, with the position before it.
pub(crate) enum StepObserver<'a> {
    None,
    Deductions(&'a mut dyn FnMut(&Grid, &Deduction)),
    /// It may not be shown the singles, which is faster.
    Patterns(&'a mut dyn FnMut(&Grid, &Deduction)),
    Steps(&'a mut dyn FnMut(&Grid, &Step)),
    Trace(&'a mut Trace),
}

/// What a puzzle with exactly one solution lets the uniqueness techniques assume.
pub(crate) fn uniqueness_of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Uniqueness, Stop> {
    if puzzle.removed().is_none() && puzzle.derived().is_empty() {
        return Ok(Uniqueness::OfGivens);
    }
    let mut values = *puzzle.values();
    puzzle.derived().iter().for_each(|cell| values[cell] = 0);
    match Solver::default().solve_within(&Puzzle::from_values(values), meter) {
        Solutions::Unique(_) => Ok(Uniqueness::OfGivens),
        Solutions::None | Solutions::Multiple => Ok(Uniqueness::OfPosition),
        Solutions::Unknown(stop) => Err(stop),
    }
}

/// The sums over a path.
#[derive(Debug)]
struct Totals {
    counts: [u16; Technique::COUNT],
    score: u32,
    steps: u32,
    reach: usize,
    hardest: Option<(Level, u32, usize, Technique)>,
}

impl Default for Totals {
    fn default() -> Self {
        Self { counts: [0; Technique::COUNT], score: 0, steps: 0, reach: 0, hardest: None }
    }
}

impl Totals {
    #[inline]
    fn add(&mut self, place: usize, rung: Rung, technique: Technique, steps: u16) {
        self.counts[technique.index()] += steps;
        self.score += rung.score * u32::from(steps);
        self.steps += u32::from(steps);
        self.reach = self.reach.max(place + 1);
        self.hardest = self.hardest.max(Some((rung.level, rung.score, place, technique)));
    }
}

/// Keeps its memory from one puzzle to the next. Profile slots are the indexes of the rungs' techniques.
#[derive(Debug, Default)]
pub(crate) struct LadderEngine {
    scratch: Box<Scratch>,
    sink: Sink,
    totals: Totals,
    last: Option<Grid>,
}

impl LadderEngine {
    /// Rates a puzzle whose only solution is `solution`.
    #[cfg(test)]
    pub(crate) fn rate(
        &mut self,
        ladder: &Ladder,
        puzzle: &Puzzle,
        solution: &Solution,
        options: LadderOptions,
        meter: &mut Meter,
    ) -> LadderOutcome {
        self.walk(ladder, puzzle, solution, options, meter, StepObserver::None)
    }

    pub(crate) fn walk(
        &mut self,
        ladder: &Ladder,
        puzzle: &Puzzle,
        solution: &Solution,
        options: LadderOptions,
        meter: &mut Meter,
        observer: StepObserver<'_>,
    ) -> LadderOutcome {
        let uniqueness = match options.uniqueness.then(|| uniqueness_of(puzzle, meter)).transpose() {
            Ok(uniqueness) => uniqueness.unwrap_or(Uniqueness::Unknown),
            Err(stop) => {
                self.totals = Totals::default();
                return self.finish(ladder, Grid::new(puzzle), LadderEnd::Stopped(stop));
            }
        };
        let facts = Facts { uniqueness, solution: Some(solution) };
        self.walk_from(ladder, Grid::new(puzzle), facts, options.verify, meter, observer)
    }

    /// Goes on from a position, such as the one in which a shorter ladder got stuck.
    pub(crate) fn walk_from(
        &mut self,
        ladder: &Ladder,
        mut grid: Grid,
        facts: Facts<'_>,
        verify: bool,
        meter: &mut Meter,
        observer: StepObserver<'_>,
    ) -> LadderOutcome {
        self.totals = Totals::default();
        let end = self.climb(ladder, &mut grid, facts, verify, meter, observer).unwrap_or_else(LadderEnd::Stopped);
        self.finish(ladder, grid, end)
    }

    #[inline]
    fn finish(&mut self, ladder: &Ladder, grid: Grid, end: LadderEnd) -> LadderOutcome {
        self.last = Some(grid);
        let Totals { score, steps, reach, hardest, .. } = self.totals;
        let level = ladder.level(hardest.map_or(Level::Easy, |(level, ..)| level), score);
        LadderOutcome { level, score, hardest: hardest.map(|(.., technique)| technique), steps, reach, end }
    }

    /// The steps of the last path, by the index of their technique.
    pub(crate) fn counts(&self) -> &[u16; Technique::COUNT] {
        &self.totals.counts
    }

    /// Where the last path ended.
    pub(crate) fn position(&self) -> Option<&Grid> {
        self.last.as_ref()
    }

    fn climb(
        &mut self,
        ladder: &Ladder,
        grid: &mut Grid,
        facts: Facts<'_>,
        verify: bool,
        meter: &mut Meter,
        mut observer: StepObserver<'_>,
    ) -> Result<LadderEnd, Stop> {
        let wants_proofs = match &observer {
            StepObserver::None | StepObserver::Deductions(_) | StepObserver::Patterns(_) => verify,
            StepObserver::Steps(_) => true,
            StepObserver::Trace(trace) => verify || !trace.is_compact(),
        };
        let is_watched = wants_proofs || matches!(observer, StepObserver::Deductions(_)) || meter.begin().is_some();
        // Nine steps in ten are singles. When nobody watches, they skip the sink.
        let singles =
            ladder.rungs.first_chunk().filter(|rungs| !is_watched && rungs.map(|rung| rung.technique) == SINGLES);
        let isa = self.scratch.isa;
        let mut queue = dispatch!(isa, simd => SinglesQueue::new(simd, grid));
        meter.tick(u64::from(!grid.is_solved()))?;
        loop {
            if let Some(rungs) = singles {
                self.place_singles(rungs, &mut queue, grid, &mut observer);
            }
            if grid.is_solved() {
                return Ok(LadderEnd::Solved);
            }
            self.sink.reset(Goal::One, wants_proofs);
            let mut cx = Context::new(grid, facts, &ladder.limits, &mut self.scratch, meter);
            let Some(place) =
                first_with_a_step(ladder, singles.map_or(0, |rungs| rungs.len()), &queue, &mut cx, &mut self.sink)?
            else {
                return Ok(LadderEnd::Stuck);
            };
            let deduction = self.sink.deductions()[0];
            if let StepObserver::Trace(trace) = &mut observer {
                trace.push(deduction.technique.id(), deduction.placements.iter(), deduction.removals.iter());
            }
            if wants_proofs && let Some(step) = self.sink.steps().next() {
                if verify && let Err(fault) = audit(grid, facts, &step) {
                    return Ok(LadderEnd::Faulty(format!(
                        "step {} fails its check: {fault}: {step}",
                        self.totals.steps + 1
                    )));
                }
                match &mut observer {
                    StepObserver::Steps(observe) => observe(grid, &step),
                    StepObserver::Trace(trace) => trace.annotate(grid, || step.proof()),
                    StepObserver::None | StepObserver::Deductions(_) | StepObserver::Patterns(_) => {}
                }
            }
            if let StepObserver::Deductions(observe) | StepObserver::Patterns(observe) = &mut observer {
                observe(grid, &deduction);
            }
            self.totals.add(place, ladder.rungs[place], deduction.technique, 1);
            dispatch!(isa, simd => queue.apply(simd, grid, &deduction));
        }
    }

    fn place_singles(
        &mut self,
        rungs: &[Rung; 3],
        queue: &mut SinglesQueue,
        grid: &mut Grid,
        observer: &mut StepObserver<'_>,
    ) {
        let (mut counts, mut singles) = ([0; 3], ArrayVec::<_, 81>::new());
        dispatch!(self.scratch.isa, simd => {
            while let Some((place, single)) = queue.easiest(simd) {
                counts[place] += 1;
                if let StepObserver::Trace(trace) = observer {
                    trace.push(SINGLES[place].id(), [single], []);
                }
                queue.place(simd, single);
                singles.push(single);
            }
            grid.place_all(&singles);
        });
        for (place, &rung) in rungs.iter().enumerate().filter(|&(place, _)| counts[place] > 0) {
            self.totals.add(place, rung, rung.technique, counts[place]);
        }
    }
}

/// The place of the first rung from `start` that has a step, which is left in the sink.
fn first_with_a_step(
    ladder: &Ladder,
    start: usize,
    queue: &SinglesQueue,
    cx: &mut Context<'_>,
    sink: &mut Sink,
) -> Result<Option<usize>, Stop> {
    for (place, &Rung { technique, .. }) in ladder.rungs.iter().enumerate().skip(start) {
        let is_single = matches!(technique, Technique::FullHouse | Technique::NakedSingle | Technique::HiddenSingle);
        cx.meter.tick(u64::from(!is_single))?;
        let began = cx.meter.begin();
        let mut end = Ok(());
        if !is_single {
            end = techniques::find(technique, cx, sink);
        } else if let Some(single) = dispatch!(cx.isa(), simd => queue.oldest(simd, technique, cx.grid)) {
            sink.report(Deduction::place(technique, single.candidate()), || single).ok();
        }
        cx.meter.end(began, technique.index(), || sink.deductions().first().map_or(0, Deduction::len));
        end?;
        if !sink.deductions().is_empty() {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// The solution catches a wrong conclusion, and the checker a right one with a wrong reason.
fn audit(grid: &Grid, facts: Facts<'_>, step: &Step) -> Result<(), String> {
    if let Some(solution) = facts.solution {
        let Deduction { placements, removals, .. } = &step.deduction;
        let false_placement = placements.iter().find(|placed| solution.get(placed.cell) != placed.digit);
        let true_removal = removals.iter().find(|removed| solution.get(removed.cell) == removed.digit);
        if let Some(candidate) = false_placement.or(true_removal) {
            return Err(format!("the solution disagrees about {candidate}"));
        }
    }
    check::verify(grid, facts.uniqueness, step).map_err(|flaw| flaw.to_string())
}
