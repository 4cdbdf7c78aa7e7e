//! A best-first search for hard puzzles.
//!
//! Neighbours are sifted from the cheapest test to the dearest: the solver, the canonical form, their resistance to trial
//! and error, and for the few that get a turn, the rating.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::frontier::{Frontier, Lineage, Offspring};
use super::map::map;
use super::neighbours::neighbours;
use super::order::{BandCount, Ending, Made, MadeSink, Order, OrderProgress, condition};
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::simd::Isa;
use crate::batch::{self, End};
use crate::board::{Puzzle, Solution};
use crate::filter::{Filter, Known, Selection};
use crate::rater::{Cancelled, Ceiling, Rater, Settings, Stage};
use crate::scales::depth::Resistance;
use crate::scales::se::SeRating;
use crate::solver::{Solutions, Solver};
use crate::value::{Kind, Value};

/// A proper puzzle without pencil marks.
pub(crate) struct ClimbStart {
    /// What the column `start` calls it.
    pub(crate) number: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Solution,
}

/// A search from given puzzles for harder ones. Without a condition, a match is harder than every start.
pub struct Climb {
    order: Order,
    /// How many puzzles have their turn in a round.
    width: usize,
    filter: Option<Filter>,
    pub(crate) settings: Arc<Settings>,
}

/// What came of a puzzle's turn.
#[derive(Default)]
struct Turn {
    /// `None` if it is above the ceiling.
    er: Option<SeRating>,
    found: Option<Made>,
    neighbours: Vec<Offspring>,
}

impl Climb {
    /// The columns that say where a puzzle came from.
    pub(crate) const ORIGIN: [(&str, Kind); 2] = [("start", Kind::Integer), ("moves", Kind::Integer)];

    /// Refuses a wrong or impossible condition.
    pub fn new(order: &Order, width: usize) -> Result<Self, Error> {
        let filter = order.filter()?;
        let steered = Filter::all(filter.clone().into_iter().chain([condition("er > 0")?]));
        let settings = Arc::clone(Selection::rater_for(&steered, &order.rater)?.settings());
        Ok(Self { order: order.clone(), width, filter, settings })
    }

    pub(crate) fn run(
        &self,
        starts: Vec<ClimbStart>,
        options: &batch::Options,
        sink: &mut dyn MadeSink,
    ) -> Result<(Ending, OrderProgress), Error> {
        let bands = vec![BandCount { quota: self.order.count, ..BandCount::default() }];
        let (mut frontier, mut progress) = (Frontier::default(), OrderProgress { bands, ..OrderProgress::default() });
        let root = |start: ClimbStart| {
            self.offspring((start.puzzle, start.solution), Lineage { start: start.number, moves: 0 })
        };
        let mut round: Vec<_> = starts.into_iter().map(root).collect();
        round.retain(|puzzle| frontier.meet(puzzle));
        // The first round, that of the starts, has none.
        let mut selection = None;
        while !round.is_empty() {
            if let Some(ending) = self.play(&round, selection.as_ref(), &mut frontier, &mut progress, options, sink)? {
                return Ok((ending, progress));
            }
            if selection.is_none() {
                let filter = self.filter.clone().map_or_else(|| condition(&format!("er > {}", progress.summit)), Ok)?;
                selection = Some(Selection::new(filter, &self.settings));
            }
            round = std::iter::from_fn(|| frontier.take()).take(self.width).collect();
        }
        Ok((Ending::Exhausted, progress))
    }

    fn play(
        &self,
        round: &[Offspring],
        selection: Option<&Selection>,
        frontier: &mut Frontier,
        progress: &mut OrderProgress,
        options: &batch::Options,
        sink: &mut dyn MadeSink,
    ) -> Result<Option<Ending>, Error> {
        let worker = |cancel: &Arc<AtomicBool>| {
            (Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel))), Solver::default())
        };
        let turn = |(rater, solver): &mut (Rater, Solver), puzzle: &_| self.turn(puzzle, selection, rater, solver);
        let mut ending = None;
        let end = map(round, options, worker, turn, |done| {
            if let Some((Offspring { lineage, .. }, Turn { er, found, neighbours })) = done {
                let (er, band) = (er.unwrap_or_default(), &mut progress.bands[0]);
                frontier.add(er, neighbours);
                progress.tried += u64::from(selection.is_some());
                if er > progress.summit || found.is_some() {
                    (progress.summit, band.last) = (progress.summit.max(er), progress.tried);
                }
                if let Some(found) = &found {
                    band.found += 1;
                    sink.add(found, &[lineage.start, lineage.moves].map(Value::Integer));
                }
                let is_hopeless = progress.tried - band.last >= self.order.patience;
                ending = (band.found == band.quota)
                    .then_some(Ending::Filled)
                    .or(is_hopeless.then_some(Ending::OutOfPatience));
            }
            sink.flush(progress)?;
            Ok(if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(ending.or((end == End::Interrupted).then_some(Ending::Interrupted)))
    }

    /// Rates a puzzle and lists its neighbours. The search goes on from none that is too hard to match, but for a start.
    fn turn(
        &self,
        Offspring { puzzle, solution, key, lineage, .. }: &Offspring,
        selection: Option<&Selection>,
        rater: &mut Rater,
        solver: &mut Solver,
    ) -> Result<Turn, Cancelled> {
        let ceiling =
            Ceiling { er: self.filter.as_ref().and_then(|filter| filter.max_er(&|_| Known::UNKNOWN)), ladder: None };
        let mut rating = rater.begin(puzzle, &Solutions::Unique(*solution));
        if !rater.advance_under(ceiling, Stage::Se, puzzle, &mut rating)? && lineage.moves > 0 {
            return Ok(Turn::default());
        }
        let er = rating.er();
        let found = selection.map(|selection| Made::if_kept(selection, rater, puzzle, rating)).transpose()?.flatten();
        let near = neighbours(puzzle, &mut Random::new(self.order.seed, *key as u64), solver);
        let lineage = Lineage { moves: lineage.moves + 1, ..*lineage };
        Ok(Turn { er, found, neighbours: near.into_iter().map(|pair| self.offspring(pair, lineage)).collect() })
    }

    fn offspring(&self, (puzzle, solution): (Puzzle, Solution), lineage: Lineage) -> Offspring {
        let key = xxh3_128_with_seed(puzzle.canonical().values(), self.order.seed);
        Offspring { resistance: Resistance::of(Isa::default(), &puzzle, &solution), puzzle, solution, key, lineage }
    }
}
