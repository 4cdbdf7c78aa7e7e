//! A best-first search for hard puzzles.
//!
//! Neighbours are sifted from the cheapest test to the dearest: the solver, the canonical form, their resistance to trial
//! and error, and for the few that get a turn, the measure and the condition.
//!
//! A cheap measure comes before the resistance. Each puzzle then has two turns: at once to be measured, and if it proves
//! one of the best, later to have its neighbours listed.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::frontier::{Frontier, Offspring, get, put};
use super::map::map;
use super::measure::Measure;
use super::neighbours::minimal_neighbours;
use super::order::{BandCount, Ending, Made, Order, OrderProgress, condition, refuse_impossible};
use super::pattern::on_same_pattern;
use super::series::POSSIBLE_CLUES;
use crate::base::error::Error;
use crate::base::meter::{Meter, Stop};
use crate::base::random::Random;
use crate::base::simd::Isa;
use crate::batch::{self, End};
use crate::board::{Puzzle, Solution};
use crate::filter::{Decision, Filter, Known, Selection};
use crate::rater::{Cancelled, Ceiling, Rated, Rater, Settings};
use crate::scales::depth::Resistance;
use crate::scales::se::{Mode, SeEnd, SeEngine, SeOptions};
use crate::solver::{Solutions, Solver};
use crate::value::Kind;

/// The widest round under a cheap measure, all of whose neighbours wait in memory.
const WIDEST_CHEAP_ROUND: usize = 256;

/// How a climb moves.
#[derive(Clone, Copy, Debug)]
pub struct ClimbOptions {
    /// What it steers by.
    pub by: Measure,
    /// How many puzzles have their turn in a round.
    pub width: usize,
    /// Whether only digits change, and no clue's place.
    pub keep_pattern: bool,
    /// The bound on its memory, in MiB.
    pub memory: u64,
}

impl Default for ClimbOptions {
    fn default() -> Self {
        Self { by: Measure::default(), width: 16, keep_pattern: false, memory: 512 }
    }
}

/// A search from given puzzles for higher ones. Without a condition, a match is higher than every start.
pub struct Climb {
    order: Order,
    options: ClimbOptions,
    filter: Option<Filter>,
    pub(crate) settings: Arc<Settings>,
}

/// A proper puzzle without pencil marks.
pub(crate) struct ClimbStart {
    /// What the column `start` calls it.
    pub(crate) number: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Solution,
}

/// All that a climb needs to go on, between any two turns.
pub(crate) struct ClimbState {
    frontier: Frontier,
    /// Those of this round that have yet to have their turn.
    round: VecDeque<Offspring>,
    /// The greatest height among the starts, once all have had their turn.
    starts_summit: Option<u64>,
    summit: u64,
    pub(crate) progress: OrderProgress,
}

/// Is shown the state after every turn and from time to time, with the turn's match, its start and its moves.
pub(crate) type ClimbReport<'a> = dyn FnMut(Option<(&Made, [u64; 2])>, &ClimbState) -> Result<(), Error> + 'a;

/// What a round's workers share.
struct RoundRules<'a> {
    /// The round of the starts has none.
    wanted: Option<(Filter, Selection)>,
    /// Whether a puzzle is not to be written.
    is_known: &'a (dyn Fn(&Puzzle) -> bool + Sync),
}

struct Climber {
    rater: Rater,
    solver: Solver,
    se: Option<Box<SeEngine>>,
    meter: Meter,
}

/// What came of a puzzle's turn.
#[derive(Default)]
struct Turn {
    height: u64,
    is_known: bool,
    found: Option<Made>,
    neighbours: Vec<Offspring>,
    /// The puzzle itself, if it is to have a second turn.
    measured: Option<Offspring>,
}

impl Climb {
    /// The columns that say where a puzzle came from.
    pub(crate) const ORIGIN: [(&str, Kind); 2] = [("start", Kind::Integer), ("moves", Kind::Integer)];

    /// Refuses a wrong or impossible condition.
    pub fn new(order: &Order, options: ClimbOptions) -> Result<Self, Error> {
        if options.keep_pattern && options.by.is_clues() {
            return Err(Error::usage("--keep-pattern keeps the number of clues, so it cannot climb --by clues"));
        }
        let filter = order.filter()?;
        let mut settings =
            Settings::clone(Selection::rater_for(&Filter::all(filter.clone()), &order.rater)?.settings());
        options.by.column.stage().into_iter().for_each(|stage| settings.add(stage));
        if let Some((filter, text)) = filter.as_ref().zip(order.condition.as_ref()) {
            refuse_impossible(filter, &settings, &Vec::from_iter(POSSIBLE_CLUES), &format!("{text:?}"))?;
        }
        Ok(Self { order: order.clone(), options, filter, settings: Arc::new(settings) })
    }

    /// How many puzzles in a row may bring neither a match nor a greater height.
    pub fn patience(&self) -> u64 {
        self.order.patience.unwrap_or(if self.options.by.is_cheap() { 200_000 } else { 5000 })
    }

    /// Every option that decides the path, by flag. The count and the patience only decide where it ends.
    pub(crate) fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let ClimbOptions { by, width, keep_pattern, memory } = self.options;
        let own = [
            ("by", by.name().into()),
            ("where", self.order.condition.clone().unwrap_or_default()),
            ("seed", self.order.seed.to_string()),
            ("width", width.to_string()),
            ("keep-pattern", keep_pattern.to_string()),
            ("memory", memory.to_string()),
        ];
        own.into_iter().chain(self.settings.options())
    }

    pub(crate) fn begin(&self, starts: Vec<ClimbStart>) -> ClimbState {
        let mut frontier = Frontier::new(self.options.memory);
        let root = |ClimbStart { number, puzzle, solution }| {
            let (givens, key) = (puzzle.filled(), self.key(&puzzle));
            Offspring { solution, givens, key, promise: 0, height: 0, is_measured: false, start: number, moves: 0 }
        };
        let round = starts.into_iter().map(root).filter(|start| frontier.bar(start.key)).collect();
        ClimbState { frontier, round, starts_summit: None, summit: 0, progress: self.progress([0; 3], 0) }
    }

    /// From what [`ClimbState::save`] wrote under the same options.
    pub(crate) fn load(&self, input: &mut dyn Read) -> io::Result<ClimbState> {
        let [tried, found, last, summit, starts_summit, waiting] = get(input)?;
        let round = (0..waiting).map(|_| Offspring::load(input)).collect::<Result<_, _>>()?;
        let (frontier, progress) =
            (Frontier::load(self.options.memory, input)?, self.progress([tried, found, last], summit));
        Ok(ClimbState { frontier, round, starts_summit: starts_summit.checked_sub(1), summit, progress })
    }

    fn progress(&self, [tried, found, last]: [u64; 3], summit: u64) -> OrderProgress {
        let bands = vec![BandCount { quota: self.order.count, found, last, ..BandCount::default() }];
        OrderProgress { tried, bands, summit: (summit > 0).then(|| self.options.by.summit(summit)) }
    }

    pub(crate) fn run(
        &self,
        state: &mut ClimbState,
        is_known: &(dyn Fn(&Puzzle) -> bool + Sync),
        options: &batch::Options,
        report: &mut ClimbReport<'_>,
    ) -> Result<Ending, Error> {
        let mut rules = RoundRules { wanted: None, is_known };
        let width = self.options.width.min(if self.options.by.is_cheap() { WIDEST_CHEAP_ROUND } else { usize::MAX });
        loop {
            if let Some(ending) = self.ending(&state.progress) {
                return Ok(ending);
            }
            if state.round.is_empty() {
                state.starts_summit.get_or_insert(state.summit);
                state.round = std::iter::from_fn(|| state.frontier.take()).take(width).collect();
            }
            if let (None, Some(summit)) = (&rules.wanted, state.starts_summit) {
                // Where the starts are as high as any puzzle can be, a match is another as high.
                let higher = || condition(&self.options.by.above(summit, false));
                let as_high = |_| condition(&self.options.by.above(summit, true));
                let filter = self.filter.clone().map_or_else(|| higher().or_else(as_high), Ok)?;
                rules.wanted = Some((filter.clone(), Selection::new(filter, &self.settings)));
            }
            if state.round.is_empty() {
                return Ok(Ending::Exhausted);
            } else if self.play(state, &rules, options, report)? == End::Interrupted {
                return Ok(Ending::Interrupted);
            }
        }
    }

    fn ending(&self, OrderProgress { tried, bands, .. }: &OrderProgress) -> Option<Ending> {
        let is_hopeless = tried - bands[0].last >= self.patience();
        (bands[0].found >= bands[0].quota).then_some(Ending::Filled).or(is_hopeless.then_some(Ending::OutOfPatience))
    }

    /// Gives the round's puzzles their turns.
    fn play(
        &self,
        state: &mut ClimbState,
        rules: &RoundRules<'_>,
        options: &batch::Options,
        report: &mut ClimbReport<'_>,
    ) -> Result<End, Error> {
        let worker = |cancel: &Arc<AtomicBool>| Climber {
            rater: Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel))),
            solver: Solver::default(),
            se: None,
            meter: Meter::cancelled_by(cancel),
        };
        // Turns wait in memory for those before them, so a long round of starts goes in shares.
        let is_like_first = |puzzle: &&Offspring| puzzle.is_measured == state.round[0].is_measured;
        let round: Vec<_> = state.round.iter().take_while(is_like_first).take(1024).cloned().collect();
        map(
            &round,
            options,
            worker,
            |climber, puzzle| self.turn(puzzle, rules, climber),
            |done| {
                let Some((puzzle, Turn { height, is_known, found, neighbours, measured })) = done else {
                    return report(None, state).map(ControlFlow::Continue);
                };
                let ClimbState { frontier, round, summit, progress, .. } = &mut *state;
                round.pop_front();
                if puzzle.is_measured {
                    round.extend(frontier.sift(neighbours));
                    // The keys shuffle them, so that the first matches do not all have one parent.
                    if round.front().is_some_and(|next| !next.is_measured) {
                        round.make_contiguous().sort_unstable_by_key(|puzzle| puzzle.key);
                    }
                    return report(None, state).map(ControlFlow::Continue);
                }
                frontier.add(neighbours);
                measured.into_iter().for_each(|puzzle| frontier.add_measured(puzzle));
                let (found, band) = (found.filter(|_| frontier.bar(puzzle.key)), &mut progress.bands[0]);
                progress.tried += u64::from(rules.wanted.is_some());
                band.found += u64::from(found.is_some());
                // Known ground has to be crossed to get anywhere new, so it costs no patience.
                band.last =
                    if height > *summit || found.is_some() { progress.tried } else { band.last + u64::from(is_known) };
                if height > *summit {
                    (*summit, progress.summit) = (height, Some(self.options.by.summit(height)));
                }
                report(found.as_ref().map(|found| (found, [puzzle.start, puzzle.moves])), state)?;
                Ok(if self.ending(&state.progress).is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )
    }

    /// Measures a puzzle and lists its neighbours. The search goes on from none that is too high to match, but for a start.
    fn turn(&self, offspring: &Offspring, rules: &RoundRules<'_>, climber: &mut Climber) -> Result<Turn, Cancelled> {
        let &Offspring { solution, givens, is_measured, moves, .. } = offspring;
        let (by, puzzle) = (self.options.by, solution.puzzle(givens));
        if is_measured {
            return Ok(Turn { neighbours: self.neighbours(offspring, &mut climber.solver), ..Turn::default() });
        }
        let mut rated = Rated::new(Some(&puzzle), climber.rater.begin(&puzzle, &Solutions::Unique(solution)));
        let height = self.height(&puzzle, &solution, &mut rated, climber)?;
        let overshoots = |height| self.filter.as_ref().is_some_and(|filter| by.overshoots(height, filter));
        if moves > 0 && height.is_none_or(overshoots) {
            return Ok(Turn::default());
        }
        let mut turn = Turn { height: height.unwrap_or(0), ..Turn::default() };
        if let Some((filter, selection)) = &rules.wanted {
            turn.is_known = (rules.is_known)(&puzzle);
            if !turn.is_known && filter.decide(&|column| by.known(turn.height, column)) != Decision::Reject {
                turn.found = Made::if_kept(selection, &mut climber.rater, &puzzle, rated.rating)?;
            }
        }
        let measured = Offspring { height: turn.height, is_measured: true, ..offspring.clone() };
        if by.is_cheap() {
            turn.measured = Some(Offspring { promise: self.promise(&puzzle, &solution), ..measured });
        } else {
            turn.neighbours = self.neighbours(&measured, &mut climber.solver);
        }
        Ok(turn)
    }

    fn neighbours(&self, parent: &Offspring, solver: &mut Solver) -> Vec<Offspring> {
        let &Offspring { solution, givens, key, height, start, moves, .. } = parent;
        let puzzle = solution.puzzle(givens);
        let near = match self.options.keep_pattern {
            true => on_same_pattern(&puzzle, solver),
            false => minimal_neighbours(&puzzle, &mut Random::new(self.order.seed, key as u64), solver),
        };
        let offspring = |(puzzle, solution): (Puzzle, Solution)| {
            let promise = if self.options.by.is_cheap() { 0 } else { self.promise(&puzzle, &solution) };
            let (givens, key) = (puzzle.filled(), self.key(&puzzle));
            Offspring { solution, givens, key, promise, height, is_measured: false, start, moves: moves + 1 }
        };
        near.into_iter().map(offspring).collect()
    }

    fn promise(&self, puzzle: &Puzzle, solution: &Solution) -> u64 {
        match self.options.by.is_clues() {
            true => 81 - puzzle.clues() as u64,
            false => Resistance::of(Isa::default(), puzzle, solution).rank(),
        }
    }

    /// `None` if rating ended at the condition's highest ER.
    fn height(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        rated: &mut Rated<'_>,
        climber: &mut Climber,
    ) -> Result<Option<u64>, Cancelled> {
        let by = self.options.by;
        if let Some(mode) = by.se_shortcut() {
            let options = SeOptions { uniqueness: !self.settings.no_uniqueness, mode, ..SeOptions::default() };
            let outcome = climber.se.get_or_insert_default().rate(puzzle, solution, options, &mut climber.meter);
            let rating = if mode == Mode::Pearl { outcome.ep } else { outcome.ed };
            return if outcome.end == SeEnd::Stopped(Stop::Cancelled) {
                Err(Cancelled)
            } else {
                Ok(Some(rating.tenths().into()))
            };
        }
        let ceiling =
            Ceiling { er: self.filter.as_ref().and_then(|it| it.max_er(&|_| Known::UNKNOWN)), ..Ceiling::default() };
        if let Some(stage) = by.column.stage()
            && !climber.rater.advance_under(ceiling, stage, puzzle, &mut rated.rating)?
        {
            return Ok(None);
        }
        Ok(Some(by.height(by.column.value(rated))))
    }

    fn key(&self, puzzle: &Puzzle) -> u128 {
        xxh3_128_with_seed(puzzle.canonical().values(), self.order.seed)
    }
}

impl ClimbState {
    pub(crate) fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        let (OrderProgress { tried, bands, .. }, starts_summit) =
            (&self.progress, self.starts_summit.map_or(0, |it| it + 1));
        put(out, [*tried, bands[0].found, bands[0].last, self.summit, starts_summit, self.round.len() as u64])?;
        self.round.iter().try_for_each(|puzzle| puzzle.save(out))?;
        self.frontier.save(out)
    }
}
