//! Goes through a generator's series, and gives each puzzle to the first band that it matches and that has room.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Band, Ending, Found, fault};
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::board::{Puzzle, Solution};
use crate::error::Error;
use crate::filter::Filter;
use crate::generate::Generator;
use crate::rater::{Rater, Settings};
use crate::run::{Rated, Selection};
use crate::solver::{Solutions, Solver};

const CHUNK: u64 = 1 << 12;

pub(crate) struct Draw {
    generator: Generator,
    bands: Vec<Band>,
    settings: Arc<Settings>,
    /// How many puzzles in a row may fit no band.
    patience: u64,
    /// Matches every band that has room. A worker may hold an older one, which only lets more through.
    wanted: Mutex<Arc<Selection>>,
}

/// How far a draw has come.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) tried: u64,
    /// For each band, its puzzles so far and the number tried when it got the last.
    pub(crate) bands: Vec<(u64, u64)>,
}

impl Standing {
    pub(crate) fn found(&self) -> u64 {
        self.bands.iter().map(|&(found, _)| found).sum()
    }
}

/// A puzzle with its place in the series and its band.
pub(crate) struct Drawn {
    pub(crate) index: u64,
    pub(crate) band: usize,
    pub(crate) found: Found,
}

impl Draw {
    /// The scales that the bands mention are added to the rater's.
    pub(crate) fn new(generator: Generator, bands: Vec<Band>, rater: &Rater, patience: u64) -> Result<Self, Error> {
        let any = Filter::any(bands.iter().map(|band| band.filter.clone()));
        let settings = Arc::clone(Selection::rater_for(&any, rater)?.settings());
        Ok(Self { wanted: Mutex::new(Arc::new(Selection::new(any, &settings))), generator, bands, settings, patience })
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn bands(&self) -> &[Band] {
        &self.bands
    }

    /// Hands `consume` the puzzles in the order of the series, and none from time to time.
    pub(crate) fn run(
        &self,
        options: &batch::Options,
        mut consume: impl FnMut(&[Drawn], &Standing) -> Result<(), Error>,
    ) -> Result<(Ending, Standing), Error> {
        let mut standing = Standing { tried: 0, bands: vec![(0, 0); self.bands.len()] };
        let mut ending = None;
        let chunks = (0..u64::MAX / CHUNK).map(|chunk| Ok(chunk * CHUNK..(chunk + 1) * CHUNK));
        let end = batch::run(self, chunks, options, |event| {
            let mut drawn = Vec::new();
            if let Event::Piece(_, tally) = event {
                ending = self.deal(tally, &mut standing, &mut drawn)?;
            }
            consume(&drawn, &standing)?;
            Ok::<_, Error>(if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok((ending.unwrap_or(if end == End::Interrupted { Ending::Interrupted } else { Ending::Exhausted }), standing))
    }

    /// Gives a piece's puzzles to their bands, as if they had been tried one at a time.
    fn deal(&self, tally: Tally, standing: &mut Standing, drawn: &mut Vec<Drawn>) -> Result<Option<Ending>, Error> {
        let last_chance = |standing: &Standing| {
            standing.bands.iter().map(|&(_, last)| last).max().unwrap_or(0).saturating_add(self.patience)
        };
        for (index, candidate) in tally.candidates {
            if index >= last_chance(standing) {
                break;
            }
            let Found { puzzle, rating } = candidate?;
            let rated = Rated::new(Some(&puzzle), rating);
            let Some((band, _)) = self.open(standing).find(|(_, band)| Selection::matches(&band.filter, &rated)) else {
                continue;
            };
            let rating = rated.rating;
            drawn.push(Drawn { index, band, found: Found { puzzle, rating } });
            standing.tried = index + 1;
            standing.bands[band] = (standing.bands[band].0 + 1, standing.tried);
            if self.open(standing).next().is_none() {
                return Ok(Some(Ending::Filled));
            }
            if standing.bands[band].0 == self.bands[band].quota {
                let open = Filter::any(self.open(standing).map(|(_, band)| band.filter.clone()));
                *self.wanted.lock().unwrap_or_else(PoisonError::into_inner) =
                    Arc::new(Selection::new(open, &self.settings));
            }
        }
        standing.tried = tally.end.min(last_chance(standing));
        Ok((standing.tried == last_chance(standing)).then_some(Ending::OutOfPatience))
    }

    /// The bands that have room.
    fn open<'a>(&'a self, standing: &'a Standing) -> impl Iterator<Item = (usize, &'a Band)> {
        self.bands.iter().enumerate().filter(|&(index, band)| standing.bands[index].0 < band.quota)
    }

    fn wanted(&self) -> Arc<Selection> {
        Arc::clone(&self.wanted.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) struct Worker {
    solver: Solver,
    rater: Rater,
    wanted: Arc<Selection>,
    /// Puzzles made ahead, and the index of the first.
    stock: (u64, Vec<(Puzzle, Solution)>),
}

#[derive(Default)]
pub(crate) struct Tally {
    /// The puzzles that some band may want, by index.
    candidates: Vec<(u64, Result<Found, Error>)>,
    /// The index after the piece.
    end: u64,
}

impl Work for Draw {
    type Chunk = Range<u64>;
    type Worker = Box<Worker>;
    type Tally = Tally;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Box<Worker> {
        let rater = Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)));
        Box::new(Worker { solver: Solver::default(), rater, wanted: self.wanted(), stock: (0, Vec::new()) })
    }

    fn foresee(&self, worker: &mut Box<Worker>, chunk: &Range<u64>, items: Range<usize>) {
        let indexes = chunk.start + items.start as u64..chunk.start + items.end as u64;
        worker.stock = (indexes.start, self.generator.batch(indexes, &mut worker.solver));
        worker.wanted = self.wanted();
    }

    fn item(&self, worker: &mut Box<Worker>, chunk: &Range<u64>, item: usize, out: &mut Piece<Tally>) -> Flow {
        let Worker { rater, wanted, stock: (first, stock), .. } = &mut **worker;
        let index = chunk.start + item as u64;
        let stocked = index.checked_sub(*first).and_then(|place| stock.get(place as usize).cloned());
        let (puzzle, solution) = stocked.unwrap_or_else(|| self.generator.puzzle_and_solution(index));
        let rating = rater.begin(&puzzle, &Solutions::Unique(solution));
        match Found::if_kept(wanted, rater, &puzzle, rating) {
            Ok(found) => out.tally.candidates.extend(found.map(|found| (index, Ok(found)))),
            Err(_) => return Flow::Cancelled,
        }
        Flow::Done
    }

    fn fault(&self, chunk: &Range<u64>, item: usize, message: &str, out: &mut Piece<Tally>) {
        let index = chunk.start + item as u64;
        out.tally.candidates.push((index, Err(fault(&format!("{message}, at index {index}")))));
    }

    fn seal(&self, chunk: &Range<u64>, items: Range<usize>, tally: &mut Tally) {
        tally.end = chunk.start + items.end as u64;
    }
}
