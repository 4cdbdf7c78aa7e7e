//! Goes through a generator's series, and gives each puzzle to the first band that it matches and that has room.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Band;
use super::order::{Ending, Found, fault};
use crate::base::error::Error;
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::filter::{Filter, Selection};
use crate::generate::Generator;
use crate::rater::{Rated, Rater, Settings};
use crate::solver::{Solutions, Solver};

/// The puzzles in an item of work: enough to fill the solver's lanes.
const LOT: u64 = 64;
/// The items in a chunk.
const CHUNK: u64 = 1 << 10;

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
        let chunks = (0..u64::MAX / LOT / CHUNK).map(|chunk| Ok(chunk * CHUNK..(chunk + 1) * CHUNK));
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
                *self.wanted() = Arc::new(Selection::new(open, &self.settings));
            }
        }
        standing.tried = tally.end.min(last_chance(standing));
        Ok((standing.tried == last_chance(standing)).then_some(Ending::OutOfPatience))
    }

    /// The bands that have room.
    fn open<'a>(&'a self, standing: &'a Standing) -> impl Iterator<Item = (usize, &'a Band)> {
        self.bands.iter().enumerate().filter(|&(index, band)| standing.bands[index].0 < band.quota)
    }

    fn wanted(&self) -> MutexGuard<'_, Arc<Selection>> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    /// The puzzles that some band may want, by index.
    candidates: Vec<(u64, Result<Found, Error>)>,
    /// The index after the piece.
    end: u64,
}

/// The indexes of an item's puzzles.
fn lot(chunk: &Range<u64>, item: usize) -> Range<u64> {
    let first = (chunk.start + item as u64) * LOT;
    first..first + LOT
}

impl Work for Draw {
    type Chunk = Range<u64>;
    type Worker = Box<(Solver, Rater)>;
    type Tally = Tally;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        Box::new((Solver::default(), Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)))))
    }

    fn item(&self, worker: &mut Self::Worker, chunk: &Range<u64>, item: usize, out: &mut Piece<Tally>) -> Flow {
        let ((solver, rater), indexes) = (&mut **worker, lot(chunk, item));
        let wanted = Arc::clone(&self.wanted());
        let mut candidates = Vec::new();
        for (index, (puzzle, solution)) in indexes.clone().zip(self.generator.batch(indexes.clone(), solver)) {
            let rating = rater.begin(&puzzle, &Solutions::Unique(solution));
            let Ok(found) = Found::if_kept(&wanted, rater, &puzzle, rating) else { return Flow::Cancelled };
            candidates.extend(found.map(|found| (index, Ok(found))));
        }
        out.tally.candidates.append(&mut candidates);
        out.tally.end = indexes.end;
        Flow::Done
    }

    fn fault(&self, chunk: &Range<u64>, item: usize, message: &str, out: &mut Piece<Tally>) {
        let Range { start, end } = lot(chunk, item);
        out.tally.candidates.push((start, Err(fault(&format!("{message}, at an index from {start} below {end}")))));
        out.tally.end = end;
    }
}
