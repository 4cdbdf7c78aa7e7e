//! A program, and what its runs have shown.

use std::time::Duration;

use super::answers::Agreement;
use super::command::CommandLine;
use super::process::ProcessCost;
use crate::study::profile::ProgramTimes;
use crate::study::{Estimate, PairSums};

/// Why a program has no figures.
#[derive(Clone, Debug)]
pub(crate) struct ProgramFailure {
    pub(crate) status: &'static str,
    pub(crate) note: String,
}

/// The runs on the puzzles of one band.
#[derive(Clone, Default)]
pub(super) struct BandRuns {
    /// How many puzzles each run had. A small band is repeated.
    pub(super) puzzles: usize,
    pub(super) costs: Vec<ProcessCost>,
}

pub(crate) struct Contender {
    pub(crate) name: String,
    pub(super) call: CommandLine,
    /// Whether it is the user's, and so has its answers checked.
    pub(crate) is_foreign: bool,
    pub(super) start_ups: Vec<ProcessCost>,
    pub(super) runs: Vec<ProcessCost>,
    pub(super) bands: Vec<BandRuns>,
    /// The nanoseconds of each puzzle, if it answers a line at a time.
    pub(crate) latencies: Option<Vec<u64>>,
    /// That of its worst run.
    pub(crate) agreement: Option<Agreement>,
    pub(crate) failure: Option<ProgramFailure>,
}

impl Contender {
    pub(super) fn new(name: String, call: CommandLine, is_foreign: bool) -> Self {
        let (start_ups, runs, bands) = Default::default();
        Self { name, call, is_foreign, start_ups, runs, bands, latencies: None, agreement: None, failure: None }
    }

    pub(crate) fn status(&self) -> &'static str {
        let is_right = self.agreement.as_ref().is_none_or(Agreement::is_perfect);
        self.failure.as_ref().map_or(if is_right { "ok" } else { "wrong" }, |failure| failure.status)
    }

    fn median(&self, runs: &[ProcessCost], part: fn(&ProcessCost) -> Duration) -> Option<f64> {
        let mut times: Vec<_> = runs.iter().map(part).collect();
        times.sort_unstable();
        let middle = *times.get(times.len() / 2).filter(|_| self.failure.is_none())?;
        Some((middle + times[(times.len() - 1) / 2]).as_nanos() as f64 / 2.0)
    }

    /// This and the next four are medians, in nanoseconds.
    pub(crate) fn cpu(&self) -> Option<f64> {
        self.median(&self.runs, |cost| cost.cpu)
    }

    pub(crate) fn wall(&self) -> Option<f64> {
        self.median(&self.runs, |cost| cost.wall)
    }

    pub(crate) fn start_up_cpu(&self) -> Option<f64> {
        self.median(&self.start_ups, |cost| cost.cpu)
    }

    /// Nothing if the work drowns in the start-up.
    pub(crate) fn net_cpu(&self) -> Option<f64> {
        Some(self.cpu()? - self.start_up_cpu()?).filter(|&net| net > 0.0)
    }

    /// The same for one puzzle of a band.
    pub(crate) fn net_cpu_in(&self, band: usize) -> Option<f64> {
        let BandRuns { puzzles, costs } = self.bands.get(band)?;
        Some((self.median(costs, |cost| cost.cpu)? - self.start_up_cpu()?) / *puzzles as f64).filter(|&net| net > 0.0)
    }

    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        self.runs.iter().filter_map(|cost| cost.peak_bytes).max().filter(|_| self.failure.is_none())
    }

    fn ratio(&self, other: &Self, part: fn(&ProcessCost) -> Duration) -> Option<Estimate> {
        let pairs = self.runs.iter().zip(&other.runs).map(|(a, b)| (part(a).as_secs_f64(), part(b).as_secs_f64()));
        pairs.collect::<PairSums>().time_ratio().filter(|_| self.failure.is_none() && other.failure.is_none())
    }

    /// Its time over the other's, round by round.
    pub(crate) fn cpu_over(&self, other: &Self) -> Option<Estimate> {
        self.ratio(other, |cost| cost.cpu)
    }

    pub(crate) fn wall_over(&self, other: &Self) -> Option<Estimate> {
        self.ratio(other, |cost| cost.wall)
    }

    /// What a baseline keeps of it.
    pub(crate) fn times(&self) -> ProgramTimes {
        let runs = self.runs.iter().filter(|_| self.failure.is_none());
        let (cpu, wall) = runs.map(|cost| (cost.cpu.as_nanos() as u64, cost.wall.as_nanos() as u64)).unzip();
        ProgramTimes { status: self.status().to_owned(), cpu, wall }
    }
}
