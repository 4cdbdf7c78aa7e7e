//! Goes through a generator's series, and gives each puzzle to the first band that it matches and that has room.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::band::Band;
use super::generator::Generator;
use super::order::{BandCount, Ending, Made, MadeSink, Order, OrderProgress, fault};
use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::filter::{Filter, Selection};
use crate::rater::{Rated, Rater, Settings};
use crate::solver::{Solutions, Solver};
use crate::value::{Kind, Value};

/// The puzzles in an item of work: enough to fill the solver's lanes.
const LOT: u64 = 64;
/// The items in a chunk.
const CHUNK: u64 = 1 << 10;

/// The puzzles of a series that fill some bands.
pub struct Quotas {
    generator: Generator,
    bands: Vec<Band>,
    pub(crate) settings: Arc<Settings>,
    /// How many puzzles in a row may fit no band.
    patience: u64,
    /// Matches every band that has room. A worker may hold an older one, which only lets more through.
    wanted: Mutex<Arc<Selection>>,
}

impl Quotas {
    /// Each band is written `[NAME:][COUNT:]CONDITION`.
    pub fn new(order: &Order, symmetry: Symmetry, bands: &[String]) -> Result<Self, Error> {
        let shared = order.filter()?;
        let bands: Vec<_> = match bands {
            [] => vec![Band::whole(order.count, shared.as_ref())],
            _ => bands.iter().map(|text| Band::parse(text, order.count, shared.as_ref())).collect::<Result<_, _>>()?,
        };
        let any = Filter::any(bands.iter().map(|band| band.filter.clone()));
        let settings = Arc::clone(Selection::rater_for(&any, &order.rater)?.settings());
        let wanted = Mutex::new(Arc::new(Selection::new(any, &settings)));
        let generator = Generator::new(order.seed).with_symmetry(symmetry);
        Ok(Self { generator, bands, settings, patience: order.patience, wanted })
    }

    /// The columns that say where a puzzle came from.
    pub(crate) fn origin(&self) -> &'static [(&'static str, Kind)] {
        &[("index", Kind::Integer), ("band", Kind::Text)][..if self.bands[0].name.is_empty() { 1 } else { 2 }]
    }

    pub(crate) fn run(
        &self,
        options: &batch::Options,
        sink: &mut dyn MadeSink,
    ) -> Result<(Ending, OrderProgress), Error> {
        let count = |band: &Band| BandCount { name: band.name.clone(), quota: band.quota, ..BandCount::default() };
        let mut progress = OrderProgress { bands: self.bands.iter().map(count).collect(), ..OrderProgress::default() };
        let mut ending = None;
        let chunks = (0..u64::MAX / LOT / CHUNK).map(|chunk| Ok(chunk * CHUNK..(chunk + 1) * CHUNK));
        let end = batch::run(self, chunks, options, |event| {
            if let Event::Piece(_, drawn) = event {
                ending = self.deal(drawn, &mut progress, sink)?;
            }
            sink.flush(&progress)?;
            Ok::<_, Error>(if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok((ending.unwrap_or(if end == End::Interrupted { Ending::Interrupted } else { Ending::Exhausted }), progress))
    }

    /// Gives a piece's puzzles to their bands, as if they had been tried one at a time.
    fn deal(
        &self,
        drawn: Drawn,
        progress: &mut OrderProgress,
        sink: &mut dyn MadeSink,
    ) -> Result<Option<Ending>, Error> {
        let last_chance = |progress: &OrderProgress| {
            progress.bands.iter().map(|band| band.last).max().unwrap_or(0).saturating_add(self.patience)
        };
        for (index, candidate) in drawn.candidates {
            if index >= last_chance(progress) {
                break;
            }
            let made = candidate?;
            let rated = Rated::new(Some(&made.puzzle), made.rating.clone());
            let Some((band, _)) = self.open(progress).find(|(_, band)| Selection::matches(&band.filter, &rated)) else {
                continue;
            };
            let count = &mut progress.bands[band];
            sink.add(&made, &[Value::Integer(index), Value::UserText(count.name.as_bytes())][..self.origin().len()]);
            (count.found, count.last, progress.tried) = (count.found + 1, index + 1, index + 1);
            if count.found == count.quota {
                let open: Vec<_> = self.open(progress).map(|(_, band)| band.filter.clone()).collect();
                if open.is_empty() {
                    return Ok(Some(Ending::Filled));
                }
                *self.wanted() = Arc::new(Selection::new(Filter::any(open), &self.settings));
            }
        }
        progress.tried = drawn.end.min(last_chance(progress));
        Ok((progress.tried == last_chance(progress)).then_some(Ending::OutOfPatience))
    }

    /// The bands that have room.
    fn open<'a>(&'a self, progress: &'a OrderProgress) -> impl Iterator<Item = (usize, &'a Band)> {
        self.bands.iter().enumerate().filter(|&(index, band)| progress.bands[index].found < band.quota)
    }

    fn wanted(&self) -> MutexGuard<'_, Arc<Selection>> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(crate) struct Drawn {
    /// The puzzles that some band may want, by index.
    candidates: Vec<(u64, Result<Made, Error>)>,
    /// The index after the piece.
    end: u64,
}

/// The indexes of an item's puzzles.
fn lot(chunk: &Range<u64>, item: usize) -> Range<u64> {
    let first = (chunk.start + item as u64) * LOT;
    first..first + LOT
}

impl Work for Quotas {
    type Chunk = Range<u64>;
    type Worker = Box<(Solver, Rater)>;
    type Tally = Drawn;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        Box::new((Solver::default(), Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)))))
    }

    fn item(&self, worker: &mut Self::Worker, chunk: &Range<u64>, item: usize, out: &mut Piece<Drawn>) -> Flow {
        let ((solver, rater), indexes) = (&mut **worker, lot(chunk, item));
        let wanted = Arc::clone(&self.wanted());
        let mut candidates = Vec::new();
        for (index, (puzzle, solution)) in indexes.clone().zip(self.generator.batch(indexes.clone(), solver)) {
            let rating = rater.begin(&puzzle, &Solutions::Unique(solution));
            let Ok(found) = Made::if_kept(&wanted, rater, &puzzle, rating) else { return Flow::Cancelled };
            candidates.extend(found.map(|found| (index, Ok(found))));
        }
        out.tally.candidates.append(&mut candidates);
        out.tally.end = indexes.end;
        Flow::Done
    }

    fn fault(&self, chunk: &Range<u64>, item: usize, message: &str, out: &mut Piece<Drawn>) {
        let Range { start, end } = lot(chunk, item);
        out.tally.candidates.push((start, Err(fault(&format!("{message}, at an index from {start} below {end}")))));
        out.tally.end = end;
    }
}
