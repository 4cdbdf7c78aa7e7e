//! A best-first search for hard puzzles.
//!
//! Each round takes the hardest puzzles that have not had their turn, and sifts their neighbours from the cheapest test
//! to the dearest: the solver, the canonical form, the depth, and only then the rating.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::map::map;
use super::neighbours::neighbours;
use super::{Ending, Found, condition};
use crate::batch::{self, End};
use crate::board::{Puzzle, Solution};
use crate::error::Error;
use crate::filter::{Filter, Value};
use crate::meter::Meter;
use crate::random::Random;
use crate::rater::{Cancelled, Ceiling, Rater, Rating, Settings, Stage};
use crate::run::Selection;
use crate::scales::depth::{self, Depth};
use crate::scales::se::SeRating;
use crate::solver::{Solutions, Solver};

/// The most puzzles that wait for their turn. Beyond it the easiest are forgotten.
const MAX_WAITING: usize = 1 << 17;
/// A neighbour this deep is rated whatever its parent's depth, since the highest ratings are found at 2 as well as at 3.
const DEEP_ENOUGH: u8 = 2;

/// A proper puzzle without pencil marks.
pub(crate) type Start = (Puzzle, Solution);

pub(crate) struct Climb {
    pub(crate) seed: u64,
    /// How many puzzles have their turn in a round.
    pub(crate) width: usize,
    pub(crate) count: u64,
    /// How many neighbours in a row may bring neither a match nor a higher ER.
    pub(crate) patience: u64,
    /// Without one, a match is harder than every start.
    pub(crate) filter: Option<Filter>,
    /// Those of [`Selection::rater_for`], with the SE scale.
    pub(crate) settings: Arc<Settings>,
}

/// How far a climb has come.
#[derive(Debug, Default)]
pub(crate) struct Standing {
    /// Neighbours that were isomorphic to no puzzle met before.
    pub(crate) tried: u64,
    pub(crate) found: u64,
    /// The highest ER met, the starts included.
    pub(crate) summit: SeRating,
    /// The number tried at the last match or new summit.
    last_gain: u64,
}

/// The way by which a puzzle was reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    /// Which of the starts, from 0.
    pub(crate) start: usize,
    pub(crate) moves: u64,
}

struct Place {
    puzzle: Puzzle,
    solution: Solution,
    /// A seeded hash of the canonical form. It also breaks ties, and seeds the choice of spare clues.
    key: u128,
    trail: Trail,
    /// The least depth that is worth rating: for this puzzle until it is rated, and then for its neighbours.
    floor: u8,
}

/// ER, EP and ED.
type Height = [SeRating; 3];

/// What rating a place showed.
#[derive(Default)]
struct Survey {
    floor: u8,
    /// `None` if it is too shallow or too hard.
    height: Option<Height>,
    found: Option<Found>,
}

#[derive(Default)]
struct Search {
    seen: HashSet<u128>,
    waiting: BTreeMap<(Height, u128), Place>,
    standing: Standing,
}

impl Search {
    fn admit(&mut self, place: &Place, height: Height, floor: u8) {
        if height[0] > self.standing.summit {
            (self.standing.summit, self.standing.last_gain) = (height[0], self.standing.tried);
        }
        self.waiting.insert((height, place.key), Place { puzzle: place.puzzle.clone(), floor, ..*place });
        if self.waiting.len() > MAX_WAITING {
            self.waiting.pop_first();
        }
    }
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
        let mut search = Search::default();
        if self.begin(starts, &mut search, options, consume)? == End::Interrupted {
            return Ok((Ending::Interrupted, search.standing));
        }
        let filter = self.filter.clone().map_or_else(|| condition(&format!("er > {}", search.standing.summit)), Ok)?;
        let selection = Selection::new(filter, &self.settings);
        loop {
            if let Some(ending) = self.round(&selection, &mut search, options, consume)? {
                return Ok((ending, search.standing));
            }
        }
    }

    /// Rates the starts. One that is too hard still has its turn.
    fn begin(
        &self,
        starts: Vec<Start>,
        search: &mut Search,
        options: &batch::Options,
        consume: &mut Consumer<'_>,
    ) -> Result<End, Error> {
        let place = |(start, pair)| self.place(pair, Trail { start, moves: 0 }, 0);
        let places: Vec<_> =
            starts.into_iter().enumerate().map(place).filter(|place| search.seen.insert(place.key)).collect();
        let ceiling = self.ceiling();
        let survey = |rater: &mut Rater, place: &Place| survey(place, ceiling, None, rater);
        map(
            &places,
            options,
            |cancel| self.rater(cancel),
            survey,
            |surveyed| {
                match surveyed {
                    Some((place, Survey { height: Some(height), floor, .. })) => search.admit(place, height, floor),
                    Some((place, _)) => search.admit(place, [ceiling.unwrap_or_default(); 3], 0),
                    None => consume(None, &search.standing)?,
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    fn round(
        &self,
        selection: &Selection,
        search: &mut Search,
        options: &batch::Options,
        consume: &mut Consumer<'_>,
    ) -> Result<Option<Ending>, Error> {
        let parents: Vec<_> =
            std::iter::from_fn(|| search.waiting.pop_last()).take(self.width).map(|(_, place)| place).collect();
        if parents.is_empty() {
            return Ok(Some(Ending::Exhausted));
        }
        let mut fresh = Vec::new();
        let expand = |solver: &mut Solver, parent: &Place| Ok(self.expand(parent, solver));
        let expanded = map(
            &parents,
            options,
            |_| Solver::default(),
            expand,
            |expanded| {
                let places = expanded.into_iter().flat_map(|(_, places)| places);
                fresh.extend(places.filter(|place| search.seen.insert(place.key)));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        if expanded == End::Interrupted {
            return Ok(Some(Ending::Interrupted));
        }

        let (ceiling, mut ending) = (self.ceiling(), None);
        let survey = |rater: &mut Rater, place: &Place| survey(place, ceiling, Some(selection), rater);
        let end = map(
            &fresh,
            options,
            |cancel| self.rater(cancel),
            survey,
            |surveyed| {
                match surveyed {
                    Some((place, survey)) => ending = self.record(place, survey, search, consume)?,
                    None => consume(None, &search.standing)?,
                }
                Ok(if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok(ending.or((end == End::Interrupted).then_some(Ending::Interrupted)))
    }

    fn record(
        &self,
        place: &Place,
        survey: Survey,
        search: &mut Search,
        consume: &mut Consumer<'_>,
    ) -> Result<Option<Ending>, Error> {
        search.standing.tried += 1;
        if let Some(height) = survey.height {
            search.admit(place, height, survey.floor);
        }
        let standing = &mut search.standing;
        if let Some(found) = &survey.found {
            (standing.found, standing.last_gain) = (standing.found + 1, standing.tried);
            consume(Some((found, place.trail)), standing)?;
        }
        let is_hopeless = standing.tried - standing.last_gain >= self.patience;
        Ok((standing.found == self.count).then_some(Ending::Filled).or(is_hopeless.then_some(Ending::OutOfPatience)))
    }

    fn expand(&self, parent: &Place, solver: &mut Solver) -> Vec<Place> {
        let trail = Trail { moves: parent.trail.moves + 1, ..parent.trail };
        let near = neighbours(&parent.puzzle, &mut Random::new(self.seed, parent.key as u64), solver);
        near.into_iter().map(|pair| self.place(pair, trail, parent.floor)).collect()
    }

    /// Were two forms ever to share a hash, a new puzzle would be passed over; no isomorph can get through.
    fn place(&self, (puzzle, solution): Start, trail: Trail, floor: u8) -> Place {
        Place { key: xxh3_128_with_seed(puzzle.canonical().values(), self.seed), puzzle, solution, trail, floor }
    }

    /// The climb stays below the highest ER that can match.
    fn ceiling(&self) -> Option<SeRating> {
        self.filter.as_ref()?.max_er(&|_| Value::UNKNOWN)
    }

    fn rater(&self, cancel: &Arc<AtomicBool>) -> Rater {
        Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)))
    }
}

fn survey(
    place: &Place,
    ceiling: Option<SeRating>,
    selection: Option<&Selection>,
    rater: &mut Rater,
) -> Result<Survey, Cancelled> {
    let Place { puzzle, solution, .. } = place;
    let depth = depth::Engine::default().rate(puzzle, solution, &mut Meter::default()).map_err(|_| Cancelled)?;
    let floor = depth.map_or(DEEP_ENOUGH, Depth::value).min(DEEP_ENOUGH);
    let mut rating = rater.begin(puzzle, &Solutions::Unique(*solution));
    let ceiling = Ceiling { er: ceiling, ladder: None };
    if floor < place.floor || !rater.advance_under(ceiling, Stage::Se, puzzle, &mut rating)? {
        return Ok(Survey::default());
    }
    let height = height(&rating);
    let found = selection.map(|selection| Found::if_kept(selection, rater, puzzle, rating)).transpose()?.flatten();
    Ok(Survey { floor, height, found })
}

fn height(rating: &Rating) -> Option<Height> {
    Some([rating.er()?, rating.ep()?, rating.ed()?])
}
