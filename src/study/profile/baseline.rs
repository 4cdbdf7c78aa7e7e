//! A profile stored for later runs to be compared with.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Profile, Stopwatch, Subject};
use crate::base::error::Error;
use crate::study::{Estimate, PairSums};

/// The newest format. Every older one must stay readable.
const FORMAT: u32 = 1;
/// No stored profile comes near this size.
const MOST_BYTES: u64 = 1 << 20;

/// Times are in nanoseconds, for each slice of the corpus.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    format: u32,
    pub version: String,
    scale: String,
    pub threads: usize,
    puzzles: u64,
    fingerprint: String,
    total: Vec<u64>,
    techniques: BTreeMap<String, Vec<u64>>,
}

/// A time then and now.
#[derive(Clone, Copy, Debug)]
pub struct TimeChange {
    pub before: f64,
    pub now: f64,
    /// Above 1 is slower.
    pub ratio: Option<Estimate>,
}

impl TimeChange {
    fn between(before: &[u64], now: &[u64]) -> Self {
        let sums: PairSums = now.iter().zip(before).map(|(&now, &before)| (now as f64, before as f64)).collect();
        Self { before: sums.bottom, now: sums.top, ratio: sums.time_ratio() }
    }

    /// Fails if even the low end of the interval is over `allowed` percent slower. A ratio without an interval is taken
    /// as it is.
    pub fn check(&self, allowed: u32) -> Result<(), Regression> {
        let exceeds =
            |ratio: &Estimate| ratio.bounds.map_or(ratio.value, |(low, _)| low) > 1.0 + f64::from(allowed) / 100.0;
        self.ratio.filter(exceeds).map_or(Ok(()), |ratio| Err(Regression { ratio: ratio.value, allowed }))
    }
}

/// A run was slower than is allowed.
#[derive(Debug, thiserror::Error)]
#[error("{ratio:.2} times the time of the baseline, where {allowed}% more is allowed")]
pub struct Regression {
    ratio: f64,
    allowed: u32,
}

pub struct TimeChanges {
    pub total: TimeChange,
    /// Those that both runs spent time in, the dearest first.
    pub techniques: Vec<(String, TimeChange)>,
}

impl Baseline {
    pub const FILE: &str = "profile.json";

    pub fn of(profile: &Profile, stopwatch: &Stopwatch) -> Self {
        let column = |column: usize| profile.slices.sums.iter().filter_map(|sums| sums.get(column).copied()).collect();
        let techniques = stopwatch.techniques.iter().enumerate();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            scale: stopwatch.subject.name().to_owned(),
            threads: profile.threads,
            puzzles: profile.overall.puzzles(),
            fingerprint: format!("{:016x}", profile.fingerprint),
            total: column(stopwatch.techniques.len()),
            techniques: techniques.map(|(index, &(name, _))| (name.to_owned(), column(index))).collect(),
        }
    }

    /// Refuses one of another subject.
    pub fn load(folder: &Path, subject: &Subject) -> Result<Self, Error> {
        let path = folder.join(Self::FILE);
        let file = File::open(&path).map_err(|cause| Error::io("read", path.display(), &cause))?;
        let refuse = |cause| Error::input(format_args!("{} is not a profile of sudorate: {cause}", path.display()));
        let stored: serde_json::Value =
            serde_json::from_reader(BufReader::new(file.take(MOST_BYTES))).map_err(refuse)?;
        if let Some(format) = stored["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(Error::input(format_args!(
                "{} has format {format}, which needs a newer sudorate",
                path.display()
            )));
        }
        let baseline: Self = serde_json::from_value(stored).map_err(refuse)?;
        if baseline.scale != subject.name() {
            return Err(Error::usage(format!(
                "the baseline is a profile of --scale {}",
                baseline.scale.escape_debug()
            )));
        }
        Ok(baseline)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only text keys") + "\n"
    }

    /// Fails unless both timed the same puzzles.
    pub fn changes_since(&self, before: &Self) -> Result<TimeChanges, Error> {
        if (self.puzzles, &self.fingerprint, self.total.len())
            != (before.puzzles, &before.fingerprint, before.total.len())
        {
            return Err(Error::input(format!(
                "the baseline timed other puzzles, or the same in another order ({} then, {} now)",
                before.puzzles, self.puzzles
            )));
        }
        let change = |(name, now): (&String, &Vec<u64>)| {
            Some((name.clone(), TimeChange::between(before.techniques.get(name)?, now)))
        };
        let mut techniques: Vec<_> =
            self.techniques.iter().filter_map(change).filter(|(_, change)| change.ratio.is_some()).collect();
        techniques.sort_by(|(_, a), (_, b)| b.now.total_cmp(&a.now));
        Ok(TimeChanges { total: TimeChange::between(&before.total, &self.total), techniques })
    }
}
