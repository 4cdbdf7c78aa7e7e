//! A profile stored for later runs to be compared with.

use std::collections::{BTreeMap, BTreeSet};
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
const MOST_BYTES: u64 = 16 << 20;

/// Times are in nanoseconds, for each slice of the corpus.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    format: u32,
    /// The release that was timed.
    pub version: String,
    scale: String,
    /// The number of workers.
    pub threads: usize,
    puzzles: u64,
    fingerprint: String,
    total: Vec<u64>,
    techniques: BTreeMap<String, Vec<u64>>,
    /// Other people's, by name. The oldest profiles have none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub programs: BTreeMap<String, ProgramTimes>,
}

/// Nanoseconds for each round. A program that did not finish has none.
#[derive(Debug, Serialize, Deserialize)]
pub struct ProgramTimes {
    pub status: String,
    pub cpu: Vec<u64>,
    pub wall: Vec<u64>,
}

/// A program that ran then or now.
pub struct ProgramChange {
    pub name: String,
    /// Its status then and now, if it ran.
    pub statuses: [Option<String>; 2],
    /// Of CPU and wall time, if it finished both times.
    pub times: Option<[(&'static str, TimeChange); 2]>,
}

impl ProgramChange {
    fn of(name: &str, before: Option<&ProgramTimes>, now: Option<&ProgramTimes>) -> Self {
        let times = |(before, now): (&ProgramTimes, &ProgramTimes)| {
            let [cpu, wall] = [(&before.cpu, &now.cpu), (&before.wall, &now.wall)]
                .map(|(before, now)| TimeChange::over_rounds(before, now));
            Some([("CPU", cpu?), ("wall", wall?)])
        };
        let statuses = [before, now].map(|times| times.map(|times| times.status.clone()));
        Self { name: name.to_owned(), statuses, times: before.zip(now).and_then(times) }
    }

    /// Its status now, if it has ceased to finish or to be right.
    pub fn breakage(&self) -> Option<&str> {
        let rank = |status: &str| ["ok", "wrong"].iter().position(|&known| known == status).unwrap_or(2);
        let [Some(before), Some(now)] = &self.statuses else { return None };
        (rank(now) > rank(before)).then_some(now)
    }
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

    /// The rounds of two runs cannot be paired. The times are geometric means.
    fn over_rounds(before: &[u64], now: &[u64]) -> Option<Self> {
        let (before, now, ratio) = Estimate::of_unpaired_times(before, now)?;
        Some(Self { before, now, ratio: Some(ratio) })
    }
}

/// What is worse than the baseline allows, in words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Regression(String);

pub struct TimeChanges {
    pub total: TimeChange,
    /// Those that both runs spent time in, the dearest first.
    pub techniques: Vec<(String, TimeChange)>,
    pub programs: Vec<ProgramChange>,
}

impl TimeChanges {
    /// Fails if sudorate or a program is surely more than `allowed` percent slower, or if a program has broken.
    pub fn check(&self, allowed: u32) -> Result<(), Regression> {
        let excess =
            |change: &TimeChange| change.ratio.filter(|ratio| ratio.least() > 1.0 + f64::from(allowed) / 100.0);
        let slower = |name: &str, clock: &str, change: &TimeChange| {
            let ratio = excess(change)?.value;
            Some(format!("{name} took {ratio:.2} times the {clock} of the baseline, where {allowed}% more is allowed"))
        };
        let program = |program: &ProgramChange| {
            let name = program.name.escape_debug().to_string();
            let broken = program.breakage().map(|status| format!("the status of {name} is now {status}"));
            broken.or_else(|| {
                program
                    .times
                    .iter()
                    .flatten()
                    .find_map(|(clock, change)| slower(&name, &format!("{clock} time"), change))
            })
        };
        let faults: Vec<_> =
            self.programs.iter().filter_map(program).chain(slower("sudorate", "time", &self.total)).collect();
        if faults.is_empty() { Ok(()) } else { Err(Regression(faults.join("; "))) }
    }
}

impl Baseline {
    /// Its name in a report's folder.
    pub const FILE: &str = "profile.json";

    /// Of our own times alone.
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
            programs: BTreeMap::new(),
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

    /// The content of [`Self::FILE`].
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only text keys") + "\n"
    }

    /// Fails unless both timed the same puzzles.
    pub fn check_puzzles_of(&self, before: &Self) -> Result<(), Error> {
        if (self.puzzles, &self.fingerprint, self.total.len())
            != (before.puzzles, &before.fingerprint, before.total.len())
        {
            return Err(Error::input(format!(
                "the baseline timed other puzzles, or the same in another order ({} then, {} now)",
                before.puzzles, self.puzzles
            )));
        }
        Ok(())
    }

    /// Both must have timed the same puzzles.
    pub fn changes_since(&self, before: &Self) -> TimeChanges {
        let change = |(name, now): (&String, &Vec<u64>)| {
            Some((name.clone(), TimeChange::between(before.techniques.get(name)?, now)))
        };
        let mut techniques: Vec<_> =
            self.techniques.iter().filter_map(change).filter(|(_, change)| change.ratio.is_some()).collect();
        techniques.sort_by(|(_, a), (_, b)| b.now.total_cmp(&a.now));
        let names: BTreeSet<_> = self.programs.keys().chain(before.programs.keys()).collect();
        let program = |name: &String| ProgramChange::of(name, before.programs.get(name), self.programs.get(name));
        TimeChanges {
            total: TimeChange::between(&before.total, &self.total),
            techniques,
            programs: names.into_iter().map(program).collect(),
        }
    }
}
