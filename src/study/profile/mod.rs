//! Where the time goes.

mod baseline;
mod machine;
mod slices;
mod stopwatch;

pub use baseline::Baseline;
#[cfg(feature = "cli")]
pub(crate) use baseline::{ProgramChange, ProgramTimes, Regression, TimeChange, TimeChanges};
pub use machine::Machine;
pub use stopwatch::{Stopwatch, Subject};

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;

use self::slices::Slices;
use super::Census;
use crate::base::meter::{Meter, TechniqueCost};
use crate::board::{Puzzle, Solution};
use crate::scales::ladder::Level;
use crate::scales::se::SeRating;
use crate::scales::{Declared, Figures, Scale};

/// What timing one call costs, in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct ClockCost {
    /// The part that falls within the time measured.
    pub inside: f64,
    pub whole: f64,
}

impl ClockCost {
    /// Times calls that do nothing. The quickest batch is the least disturbed.
    pub fn calibrate() -> Self {
        const CALLS: u32 = 500;
        let mut meter = Meter::default();
        meter.profile(1);
        let batches = (0..9).map(|_| {
            let began = Instant::now();
            for _ in 0..CALLS {
                let call = meter.begin();
                meter.end(call, 0, || 0);
            }
            (began.elapsed().as_nanos() as u64, meter.take_costs()[0].nanos)
        });
        let (whole, inside) = batches.min().unwrap_or_default();
        Self { inside: inside as f64 / f64::from(CALLS), whole: whole as f64 / f64::from(CALLS) }
    }

    /// The time of some calls, net of the clock.
    pub(crate) fn net(self, tally: &TechniqueCost) -> f64 {
        (tally.nanos as f64 - tally.calls as f64 * self.inside).max(0.0)
    }
}

/// What a puzzle came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hardness {
    Se([SeRating; 3]),
    Ladder(Level, u32),
    /// A column's name and value.
    Figure(&'static str, u64),
    Guesses(u64),
    NoSolution,
    ManySolutions,
    Stuck,
    Limit,
}

impl Hardness {
    /// A scale without a case of its own is known by the whole number in its first column.
    fn of(scale: Scale, figures: &Figures) -> Option<Self> {
        let Declared(headline, read) = &scale.stage().definition().columns[0];
        match scale {
            Scale::Se => figures.se.outcome.map(|outcome| Self::Se([outcome.er, outcome.ep, outcome.ed])),
            Scale::Ladder => figures.ladder.as_ref().map(|path| Self::Ladder(path.level, path.score)),
            _ => read(figures).number().map(|number| Self::Figure(headline.name, number as u64)),
        }
    }

    fn band(self) -> HardnessBand {
        let zero = SeRating::from_tenths(0);
        HardnessBand::From(match self {
            Self::Se([er, ..]) => Self::Se([SeRating::from_tenths(er.tenths() / 10 * 10), zero, zero]),
            Self::Ladder(level, _) => Self::Ladder(level, 0),
            Self::Guesses(guesses) => Self::Guesses(guesses.checked_ilog2().map_or(0, |power| 1 << power)),
            other => other,
        })
    }
}

impl fmt::Display for Hardness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Se([er, ep, ed]) => write!(f, "{er}/{ep}/{ed}"),
            Self::Ladder(level, score) => write!(f, "{level} {score}"),
            Self::Figure(name, number) => write!(f, "{name} {number}"),
            Self::Guesses(1) => f.write_str("1 guess"),
            Self::Guesses(guesses) => write!(f, "{guesses} guesses"),
            Self::NoSolution => f.write_str("no solution"),
            Self::ManySolutions => f.write_str("many solutions"),
            Self::Stuck => f.write_str("stuck"),
            Self::Limit => f.write_str("limit"),
        }
    }
}

/// Puzzles that are reported together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HardnessBand {
    /// A range of hardness, held as the least of it.
    From(Hardness),
    /// Those of one input.
    Input(usize),
}

impl HardnessBand {
    pub fn name(self, inputs: &[String]) -> String {
        match self {
            Self::From(Hardness::Se([er, ..])) => format!("ER {er}-{}.9", er.tenths() / 10),
            Self::From(Hardness::Ladder(level, _)) => level.to_string(),
            Self::From(Hardness::Guesses(least @ 2..)) => format!("{least}-{} guesses", 2 * least - 1),
            Self::From(other) => other.to_string(),
            Self::Input(input) => inputs[input].clone(),
        }
    }
}

/// A puzzle, its time and its right answer.
#[derive(Clone, Debug)]
pub struct TimedPuzzle {
    pub nanos: u64,
    pub input: usize,
    pub line: u64,
    pub puzzle: Puzzle,
    pub solution: Option<Solution>,
    pub hardness: Hardness,
    pub band: HardnessBand,
}

/// The slowest first.
#[derive(Debug, Default)]
pub struct Slowest(pub Vec<TimedPuzzle>);

impl Slowest {
    fn offer(&mut self, most: usize, nanos: u64, slow: impl FnOnce() -> TimedPuzzle) {
        let place = self.0.partition_point(|kept| kept.nanos >= nanos);
        if place < most {
            self.0.insert(place, slow());
            self.0.truncate(most);
        }
    }
}

/// The measurements of a few milliseconds of work.
#[derive(Debug, Default)]
pub(crate) struct Lap {
    times: Vec<(HardnessBand, Hardness, u64)>,
    /// If other programs are to run on them.
    cases: Vec<TimedPuzzle>,
    tallies: Vec<TechniqueCost>,
    slices: Slices,
    slowest: Slowest,
    fingerprint: u64,
}

fn add_tallies(sums: &mut Vec<TechniqueCost>, more: &[TechniqueCost]) {
    sums.resize(sums.len().max(more.len()), TechniqueCost::default());
    for (sum, tally) in sums.iter_mut().zip(more) {
        sum.calls += tally.calls;
        sum.hits += tally.hits;
        sum.eliminations += tally.eliminations;
        sum.nanos += tally.nanos;
    }
}

/// The times of some puzzles. Quantiles are within 1%.
#[derive(Clone, Debug)]
pub struct Latencies {
    histogram: Histogram<u64>,
    pub total: u64,
    longest: u64,
}

impl Default for Latencies {
    fn default() -> Self {
        Self { histogram: Histogram::new(2).expect("two significant digits are allowed"), total: 0, longest: 0 }
    }
}

impl FromIterator<u64> for Latencies {
    fn from_iter<I: IntoIterator<Item = u64>>(times: I) -> Self {
        let mut latencies = Self::default();
        times.into_iter().for_each(|nanos| latencies.record(nanos));
        latencies
    }
}

impl Latencies {
    fn record(&mut self, nanos: u64) {
        self.histogram.record(nanos).expect("the histogram grows as needed");
        self.total += nanos;
        self.longest = self.longest.max(nanos);
    }

    pub fn puzzles(&self) -> u64 {
        self.histogram.len()
    }

    /// The median, p90, p99 and maximum.
    pub fn quantiles(&self) -> [u64; 4] {
        [0.5, 0.9, 0.99, 1.0].map(|share| self.histogram.value_at_quantile(share).min(self.longest))
    }
}

/// The measurements of a run.
#[derive(Debug, Default)]
pub struct Profile {
    /// Their names.
    pub inputs: Vec<String>,
    /// What became of the records.
    pub census: Census,
    /// The number of workers.
    pub threads: usize,
    /// By the clock.
    pub wall: Duration,
    /// As it was at the end.
    pub machine: Machine,
    /// The times of all puzzles.
    pub overall: Latencies,
    /// Those of each band.
    pub bands: BTreeMap<HardnessBand, Latencies>,
    /// In the order of [`Subject::techniques`].
    pub(crate) tallies: Vec<TechniqueCost>,
    /// The puzzles that took longest.
    pub slowest: Slowest,
    /// Their number, and that of the puzzles with one solution that they were made on.
    pub guesses: (u64, u64),
    slices: Slices,
    /// Of the puzzles and their order.
    fingerprint: u64,
}

/// How a run's CPU time divides, in nanoseconds.
pub struct Spending {
    pub techniques: f64,
    /// Within the puzzles' time, but in no technique.
    pub between: f64,
    pub clock: f64,
    /// Outside the puzzles' time. It is unknown without the process's CPU time.
    pub outside: Option<f64>,
}

impl Profile {
    fn add(&mut self, lap: Lap, stopwatch: &Stopwatch) {
        for (band, hardness, nanos) in lap.times {
            self.overall.record(nanos);
            self.bands.entry(band).or_default().record(nanos);
            if let Hardness::Guesses(guesses) = hardness {
                self.guesses = (self.guesses.0 + guesses, self.guesses.1 + 1);
            }
        }
        add_tallies(&mut self.tallies, &lap.tallies);
        self.slices.merge(&lap.slices);
        lap.slowest.0.into_iter().for_each(|slow| self.slowest.offer(stopwatch.slowest, slow.nanos, || slow));
        self.fingerprint = self.fingerprint.wrapping_add(lap.fingerprint);
    }

    /// Less what reading the clock cost.
    pub fn spending(&self, clock: ClockCost) -> Spending {
        let techniques: f64 = self.tallies.iter().map(|tally| clock.net(tally)).sum();
        let between = (self.overall.total as f64 - techniques).max(0.0);
        let clock: f64 = self.tallies.iter().map(|tally| tally.calls as f64 * clock.whole).sum();
        let outside = self.machine.cpu_time.map(|cpu| (cpu.as_nanos() as f64 - techniques - between - clock).max(0.0));
        Spending { techniques, between, clock, outside }
    }
}
