//! A best-first search for hard puzzles.
//!
//! Neighbours are sifted from the cheapest test to the dearest: the solver, the canonical form, their resistance to trial
//! and error, and for the few that get a turn, the rating.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::frontier::{Frontier, Place, Trail};
use super::map::map;
use super::neighbours::neighbours;
use super::order::{Ending, Found, condition};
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

/// A proper puzzle without pencil marks.
pub(crate) struct Start {
    /// What its trails call it.
    pub(crate) number: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Solution,
}

pub(crate) struct Climb {
    pub(crate) seed: u64,
    /// How many puzzles have their turn in a round.
    pub(crate) width: usize,
    pub(crate) count: u64,
    /// How many turns in a row may bring neither a match nor a higher ER.
    pub(crate) patience: u64,
    /// Without one, a match is harder than every start.
    pub(crate) filter: Option<Filter>,
    /// Those of [`Selection::rater_for`], with the SE scale.
    pub(crate) settings: Arc<Settings>,
}

/// How far a climb has come.
#[derive(Debug, Default)]
pub(crate) struct Standing {
    /// New puzzles that have had their turn.
    pub(crate) tried: u64,
    pub(crate) found: u64,
    /// The highest ER met, the starts included.
    pub(crate) summit: SeRating,
    /// The number tried at the last match or new summit.
    last_gain: u64,
}

/// What came of a puzzle's turn.
#[derive(Default)]
struct Turn {
    /// `None` if it is above the ceiling.
    er: Option<SeRating>,
    found: Option<Found>,
    neighbours: Vec<Place>,
}

/// Is handed each match as it is found, and none from time to time.
pub(crate) type Consumer<'a> = dyn FnMut(Option<(&Found, Trail)>, &Standing) -> Result<(), Error> + 'a;

impl Climb {
    pub(crate) fn run(
        &self,
        starts: Vec<Start>,
        options: &batch::Options,
        consume: &mut Consumer<'_>,
    ) -> Result<(Ending, Standing), Error> {
        let (mut frontier, mut standing) = (Frontier::default(), Standing::default());
        let place = |start: Start| self.place((start.puzzle, start.solution), Trail { start: start.number, moves: 0 });
        let mut places: Vec<_> = starts.into_iter().map(place).collect();
        places.retain(|place| frontier.meet(place));
        // The first round, that of the starts, has none.
        let mut selection = None;
        while !places.is_empty() {
            if let Some(ending) =
                self.round(&places, selection.as_ref(), &mut frontier, &mut standing, options, consume)?
            {
                return Ok((ending, standing));
            }
            if selection.is_none() {
                let filter = self.filter.clone().map_or_else(|| condition(&format!("er > {}", standing.summit)), Ok)?;
                selection = Some(Selection::new(filter, &self.settings));
            }
            places = std::iter::from_fn(|| frontier.take()).take(self.width).collect();
        }
        Ok((Ending::Exhausted, standing))
    }

    fn round(
        &self,
        places: &[Place],
        selection: Option<&Selection>,
        frontier: &mut Frontier,
        standing: &mut Standing,
        options: &batch::Options,
        consume: &mut Consumer<'_>,
    ) -> Result<Option<Ending>, Error> {
        let worker = |cancel: &Arc<AtomicBool>| {
            (Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel))), Solver::default())
        };
        let turn = |(rater, solver): &mut (Rater, Solver), place: &Place| self.turn(place, selection, rater, solver);
        let mut ending = None;
        let end = map(places, options, worker, turn, |done| {
            let Some((place, Turn { er, found, neighbours })) = done else {
                return consume(None, standing).map(ControlFlow::Continue);
            };
            let er = er.unwrap_or_default();
            frontier.add(er, neighbours);
            standing.tried += u64::from(selection.is_some());
            if er > standing.summit || found.is_some() {
                (standing.summit, standing.last_gain) = (standing.summit.max(er), standing.tried);
            }
            if let Some(found) = &found {
                standing.found += 1;
                consume(Some((found, place.trail)), standing)?;
            }
            let is_hopeless = standing.tried - standing.last_gain >= self.patience;
            ending = (standing.found == self.count)
                .then_some(Ending::Filled)
                .or(is_hopeless.then_some(Ending::OutOfPatience));
            Ok(if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(ending.or((end == End::Interrupted).then_some(Ending::Interrupted)))
    }

    /// Rates a puzzle and lists its neighbours. The search goes on from none that is too hard to match, but for a start.
    fn turn(
        &self,
        place: &Place,
        selection: Option<&Selection>,
        rater: &mut Rater,
        solver: &mut Solver,
    ) -> Result<Turn, Cancelled> {
        let Place { puzzle, solution, key, trail, .. } = place;
        let ceiling =
            Ceiling { er: self.filter.as_ref().and_then(|filter| filter.max_er(&|_| Known::UNKNOWN)), ladder: None };
        let mut rating = rater.begin(puzzle, &Solutions::Unique(*solution));
        if !rater.advance_under(ceiling, Stage::Se, puzzle, &mut rating)? && trail.moves > 0 {
            return Ok(Turn::default());
        }
        let er = rating.er();
        let found = selection.map(|selection| Found::if_kept(selection, rater, puzzle, rating)).transpose()?.flatten();
        let near = neighbours(puzzle, &mut Random::new(self.seed, *key as u64), solver);
        let trail = Trail { moves: trail.moves + 1, ..*trail };
        Ok(Turn { er, found, neighbours: near.into_iter().map(|pair| self.place(pair, trail)).collect() })
    }

    fn place(&self, (puzzle, solution): (Puzzle, Solution), trail: Trail) -> Place {
        let key = xxh3_128_with_seed(puzzle.canonical().values(), self.seed);
        Place { resistance: Resistance::of(Isa::default(), &puzzle, &solution), puzzle, solution, key, trail }
    }
}
