//! Goes through a series, and gives each puzzle to the first band that it matches and that has room.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::xxh3_128;

use super::band::Band;
use super::order::{BandCount, Ending, Made, Order, OrderProgress, fault, refuse_impossible};
use super::series::Series;
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::filter::{Filter, Known, Selection};
use crate::rater::{Cancelled, Column, Rated, Rater, Settings};
use crate::solver::{Solutions, Solver};
use crate::value::{Kind, Value};

/// The items in a chunk.
const CHUNK: u64 = 1 << 10;
/// The patience for bands that want more clues than the series has.
const SHORT_PATIENCE: u64 = 10_000;

/// The puzzles of a series that fill some bands.
pub struct Quotas {
    series: Series,
    seed: u64,
    bands: Vec<Band>,
    pub(crate) settings: Arc<Settings>,
    patience: Option<u64>,
    /// Matches every band that has room. A worker may hold an older one, which only lets more through.
    wanted: Mutex<Arc<Selection>>,
}

/// Is shown each puzzle with the values of [`Quotas::origin`], and none after a few and from time to time.
type QuotaReport<'a> = dyn FnMut(Option<(&Rated<'_>, &[Value<'_>])>, &OrderProgress) -> Result<(), Error> + 'a;

impl Quotas {
    /// Each band is written `[NAME:][COUNT:]CONDITION`. Refuses what no puzzle can match.
    pub fn new(order: &Order, series: Series, bands: &[String]) -> Result<Self, Error> {
        let (shared, clues) = (order.filter()?, series.clue_counts());
        if clues.is_empty() {
            return Err(Error::usage("no pattern with this symmetry has that number of clues"));
        }
        let bands: Vec<_> = match bands {
            [] => vec![Band::whole(order.count, shared.as_ref())],
            _ => bands.iter().map(|text| Band::parse(text, order.count, shared.as_ref())).collect::<Result<_, _>>()?,
        };
        let any = Filter::any(bands.iter().map(|band| band.filter.clone()));
        let settings = Arc::clone(Selection::rater_for(&any, &order.rater)?.settings());
        if let Some((filter, text)) = shared.as_ref().zip(order.condition.as_ref()) {
            refuse_impossible(filter, &settings, &clues, &format!("{text:?}"))?;
        }
        for band in &bands {
            refuse_impossible(&band.filter, &settings, &clues, &format!("the band {:?}", band.name))?;
        }
        let wanted = Mutex::new(Arc::new(Selection::new(any, &settings)));
        Ok(Self { series, seed: order.seed, bands, settings, patience: order.patience, wanted })
    }

    /// The columns that say where a puzzle came from.
    pub(crate) fn origin(&self) -> &'static [(&'static str, Kind)] {
        &[("index", Kind::Integer), ("band", Kind::Text)][..if self.bands[0].name.is_empty() { 1 } else { 2 }]
    }

    pub(crate) fn begin(&self) -> OrderProgress {
        let count = |band: &Band| BandCount {
            name: band.name.clone(),
            quota: band.quota,
            advice: self.advice(band),
            ..BandCount::default()
        };
        OrderProgress { bands: self.bands.iter().map(count).collect(), ..OrderProgress::default() }
    }

    fn advice(&self, band: &Band) -> String {
        let (fewest, most) = clues_of(&band.filter);
        match self.series {
            Series::Minimal(_) if fewest >= 29 => {
                format!(
                    "These puzzles have no clue to spare, so few have {fewest} or more: ask for --clues {fewest}-{most}"
                )
            }
            Series::Pattern(_) => "Ask for less, raise --patience, or give the pattern more clues".into(),
            _ if self.series.clue_counts().iter().all(|&clues| clues > most || clues <= 21) => {
                "Few puzzles have so few clues: raise --patience, or get there with `sudorate climb --by clues`".into()
            }
            _ => "Ask for less, raise --patience, or reach high ratings with `sudorate climb`".into(),
        }
    }

    pub(crate) fn run(
        &self,
        options: &batch::Options,
        report: &mut QuotaReport<'_>,
    ) -> Result<(Ending, OrderProgress), Error> {
        let (mut progress, mut ending, mut forms) = (self.begin(), None, HashSet::new());
        self.want(&progress);
        let chunks = (0..u64::MAX / self.series.lot() / CHUNK).map(|chunk| Ok(chunk * CHUNK..(chunk + 1) * CHUNK));
        let end = batch::run(self, chunks, options, |event| {
            if let Event::Piece(_, drawn) = event {
                ending = self.deal(drawn, &mut forms, &mut progress, report)?;
            }
            report(None, &progress)?;
            Ok::<_, Error>(if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok((ending.unwrap_or(if end == End::Interrupted { Ending::Interrupted } else { Ending::Exhausted }), progress))
    }

    /// Gives a piece's puzzles to their bands, as if they had been tried one at a time.
    fn deal(
        &self,
        drawn: Drawn,
        forms: &mut HashSet<u128>,
        progress: &mut OrderProgress,
        report: &mut QuotaReport<'_>,
    ) -> Result<Option<Ending>, Error> {
        let mut patience = self.patience(progress);
        for (index, candidate) in drawn.candidates {
            if index >= progress.last_gain().saturating_add(patience) {
                break;
            }
            let Made { puzzle, rating } = candidate?;
            let rated = Rated::new(Some(&puzzle), rating);
            let Some((band, _)) = self.open(progress).find(|(_, band)| Selection::matches(&band.filter, &rated)) else {
                continue;
            };
            // A tight pattern has so few puzzles that searches meet the same ones.
            if matches!(self.series, Series::Pattern(_)) && !forms.insert(xxh3_128(puzzle.canonical().values())) {
                continue;
            }
            let origin = [Value::Integer(index), Value::UserText(self.bands[band].name.as_bytes())];
            report(Some((&rated, &origin[..self.origin().len()])), progress)?;
            let count = &mut progress.bands[band];
            (count.found, count.last, progress.tried) = (count.found + 1, index + 1, index + 1);
            if count.found == count.quota {
                if self.open(progress).next().is_none() {
                    return Ok(Some(Ending::Filled));
                }
                self.want(progress);
                patience = self.patience(progress);
            }
        }
        let last_chance = progress.last_gain().saturating_add(patience);
        progress.tried = drawn.end.min(last_chance);
        Ok((progress.tried == last_chance).then_some(Ending::OutOfPatience))
    }

    /// How many puzzles in a row may fit no band.
    fn patience(&self, progress: &OrderProgress) -> u64 {
        self.patience.unwrap_or_else(|| {
            let too_many = self.series.too_many_clues();
            let is_hopeless = self.open(progress).all(|(_, band)| clues_of(&band.filter).0 >= too_many);
            if is_hopeless { SHORT_PATIENCE } else { self.series.patience() }
        })
    }

    /// The bands that have room.
    fn open<'a>(&'a self, progress: &'a OrderProgress) -> impl Iterator<Item = (usize, &'a Band)> {
        self.bands.iter().enumerate().filter(|&(index, band)| progress.bands[index].found < band.quota)
    }

    /// Tells the workers which bands have room.
    fn want(&self, progress: &OrderProgress) {
        let open = Filter::any(self.open(progress).map(|(_, band)| band.filter.clone()));
        *self.wanted() = Arc::new(Selection::new(open, &self.settings));
    }

    fn wanted(&self) -> MutexGuard<'_, Arc<Selection>> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The indexes of an item's puzzles.
    fn lot(&self, chunk: &Range<u64>, item: usize) -> Range<u64> {
        let first = (chunk.start + item as u64) * self.series.lot();
        first..first + self.series.lot()
    }

    fn candidates(&self, worker: &mut <Self as Work>::Worker, indexes: Range<u64>) -> Result<Drawn, Cancelled> {
        let ((solver, rater, meter), wanted) = (&mut **worker, Arc::clone(&self.wanted()));
        let mut candidates = Vec::new();
        let drawn = self.series.draw(self.seed, indexes.clone(), solver, meter).map_err(|_| Cancelled)?;
        for (index, drawn) in indexes.clone().zip(drawn) {
            let Some((puzzle, solution)) = drawn else { continue };
            let rating = rater.begin(&puzzle, &Solutions::Unique(solution));
            candidates.extend(Made::if_kept(&wanted, rater, &puzzle, rating)?.map(|made| (index, Ok(made))));
        }
        Ok(Drawn { candidates, end: indexes.end })
    }
}

/// The fewest and the most clues with which a puzzle can match.
fn clues_of(filter: &Filter) -> (usize, usize) {
    let range = filter.range(Column::CLUES, &|_| Known::UNKNOWN);
    (range.start().ceil() as usize, range.end().min(80.0) as usize)
}

#[derive(Default)]
pub(crate) struct Drawn {
    /// The puzzles that some band may want, by index.
    candidates: Vec<(u64, Result<Made, Error>)>,
    /// The index after the piece.
    end: u64,
}

impl Work for Quotas {
    type Chunk = Range<u64>;
    type Worker = Box<(Solver, Rater, Meter)>;
    type Tally = Drawn;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        let rater = Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)));
        Box::new((Solver::default(), rater, Meter::cancelled_by(cancel)))
    }

    fn item(&self, worker: &mut Self::Worker, chunk: &Range<u64>, item: usize, out: &mut Piece<Drawn>) -> Flow {
        let Ok(Drawn { candidates, end }) = self.candidates(worker, self.lot(chunk, item)) else {
            return Flow::Cancelled;
        };
        out.tally.candidates.extend(candidates);
        out.tally.end = end;
        Flow::Done
    }

    fn fault(&self, chunk: &Range<u64>, item: usize, message: &str, out: &mut Piece<Drawn>) {
        let Range { start, end } = self.lot(chunk, item);
        out.tally.candidates.push((start, Err(fault(&format!("{message}, at an index from {start} below {end}")))));
        out.tally.end = end;
    }
}
