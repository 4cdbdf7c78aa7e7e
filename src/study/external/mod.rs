//! Times whole programs on the same puzzles, in alternating runs, and checks their answers.

mod answers;
mod command;
mod contest;
mod process;

pub(crate) use contest::{Contest, ContestOptions};

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use self::answers::Agreement;
use self::command::CommandLine;
use self::process::{ProcessCost, ProcessEnd, ProcessLimits};
use super::profile::Subject;
use super::spool::temporary_failure;
use super::{Estimate, PairSums};
use crate::base::error::Error;

/// Hidden singles solve it, so a run on it is all start-up.
const TRIVIAL: &str = ".....12..3.6....1..795.6....6...5...5.72.........39...4.......6..1.........782..5\n";
/// A program that has not done one trivial puzzle by then never will.
const START_UP_LIMIT: Duration = Duration::from_secs(20);

/// Why a program has no figures.
#[derive(Clone, Debug)]
pub(crate) struct ProgramFailure {
    pub(crate) status: &'static str,
    pub(crate) note: String,
}

/// A program, and what its runs have shown.
pub(crate) struct Contender {
    pub(crate) name: String,
    call: CommandLine,
    /// Whether to check its answers.
    is_foreign: bool,
    start_ups: Vec<ProcessCost>,
    runs: Vec<ProcessCost>,
    /// Those of its worst run.
    pub(crate) agreement: Option<Agreement>,
    pub(crate) failure: Option<ProgramFailure>,
}

impl Contender {
    pub(crate) fn new(name: String, call: CommandLine, is_foreign: bool) -> Self {
        Self { name, call, is_foreign, start_ups: Vec::new(), runs: Vec::new(), agreement: None, failure: None }
    }

    fn median(&self, runs: &[ProcessCost], part: fn(&ProcessCost) -> Duration) -> Option<f64> {
        let mut times: Vec<_> = runs.iter().map(part).collect();
        times.sort_unstable();
        let middle = *times.get(times.len() / 2).filter(|_| self.failure.is_none())?;
        Some((middle + times[(times.len() - 1) / 2]).as_nanos() as f64 / 2.0)
    }

    /// This and the next three are medians, in nanoseconds.
    pub(crate) fn cpu(&self) -> Option<f64> {
        self.median(&self.runs, |times| times.cpu)
    }

    pub(crate) fn wall(&self) -> Option<f64> {
        self.median(&self.runs, |times| times.wall)
    }

    pub(crate) fn start_up_cpu(&self) -> Option<f64> {
        self.median(&self.start_ups, |times| times.cpu)
    }

    /// Nothing if the work drowns in the start-up.
    pub(crate) fn net_cpu(&self) -> Option<f64> {
        Some(self.cpu()? - self.start_up_cpu()?).filter(|&net| net > 0.0)
    }

    fn ratio(&self, other: &Self, part: fn(&ProcessCost) -> Duration) -> Option<Estimate> {
        let pairs = self.runs.iter().zip(&other.runs).map(|(a, b)| (part(a).as_secs_f64(), part(b).as_secs_f64()));
        pairs.collect::<PairSums>().time_ratio().filter(|_| self.failure.is_none() && other.failure.is_none())
    }

    /// Its time over the other's, round by round.
    pub(crate) fn cpu_over(&self, other: &Self) -> Option<Estimate> {
        self.ratio(other, |times| times.cpu)
    }

    pub(crate) fn wall_over(&self, other: &Self) -> Option<Estimate> {
        self.ratio(other, |times| times.wall)
    }
}

/// A temporary folder with the puzzles, their right answers, and room for one program's output.
pub(crate) struct Testbed {
    folder: tempfile::TempDir,
    puzzles: BufWriter<File>,
    key: BufWriter<File>,
    pub(crate) count: u64,
}

const PUZZLES: &str = "puzzles.txt";
const KEY: &str = "key.txt";
const START_UP: &str = "trivial.txt";

impl Testbed {
    pub(crate) fn new() -> Result<Self, Error> {
        let make = || {
            let folder = tempfile::Builder::new().prefix("sudorate").tempdir()?;
            fs::write(folder.path().join(START_UP), TRIVIAL)?;
            let create = |name| File::create(folder.path().join(name)).map(BufWriter::new);
            Ok(Self { puzzles: create(PUZZLES)?, key: create(KEY)?, folder, count: 0 })
        };
        make().map_err(temporary_failure)
    }

    /// Takes lines of a puzzle, a tab and its answer.
    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        let mut write = || {
            for line in lines.split_inclusive(|&byte| byte == b'\n') {
                self.puzzles.write_all(&line[..memchr::memchr(b'\t', line).unwrap_or(0)])?;
                self.puzzles.write_all(b"\n")?;
                self.count += 1;
            }
            self.key.write_all(lines)
        };
        write().map_err(temporary_failure)
    }

    /// Puts a file where the programs can read it.
    pub(crate) fn provide(&self, name: &str, text: &str) -> Result<PathBuf, Error> {
        let path = self.folder.path().join(name);
        fs::write(&path, text).map(|()| path).map_err(temporary_failure)
    }

    /// One round of one program, unless it has failed before. `keep_going` is asked while it runs.
    pub(crate) fn run(
        &mut self,
        contender: &mut Contender,
        subject: &Subject,
        timeout: Duration,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        self.puzzles.flush().and_then(|()| self.key.flush()).map_err(temporary_failure)?;
        for (input, timeout) in [(START_UP, timeout.min(START_UP_LIMIT)), (PUZZLES, timeout)] {
            if contender.failure.is_none() {
                // Room for a printed path of every puzzle.
                let limits = ProcessLimits { timeout, most_bytes: (64 << 20) + (self.count << 14), keep_going };
                self.run_on(input, contender, subject, limits).map_err(temporary_failure)?;
            }
        }
        Ok(())
    }

    /// Each run has a folder and a copy of the input to itself, so it can neither spoil the next nor profit by the last.
    fn run_on(
        &self,
        input: &str,
        contender: &mut Contender,
        subject: &Subject,
        limits: ProcessLimits<'_>,
    ) -> io::Result<()> {
        let folder = tempfile::Builder::new().prefix("run").tempdir_in(&self.folder)?;
        let (command, answers) = contender.call.prepare(&self.folder.path().join(input), folder.path())?;
        let (status, note) = match process::run(command, folder.path(), limits)? {
            ProcessEnd::Finished(times) if input == START_UP => {
                contender.start_ups.push(times);
                return Ok(());
            }
            ProcessEnd::Finished(times) => {
                contender.runs.push(times);
                if contender.is_foreign {
                    let agreement = Agreement::check(subject.scale, &self.folder.path().join(KEY), &answers)?;
                    contender.agreement =
                        contender.agreement.take().into_iter().chain([agreement]).min_by_key(Agreement::merit);
                }
                return Ok(());
            }
            ProcessEnd::NotStarted(cause) => ("not-started", cause),
            ProcessEnd::Crashed(cause) => ("crashed", cause),
            ProcessEnd::Hung(cause) => ("hung", cause),
        };
        let occasion = if input == START_UP && status != "not-started" { "on one easy puzzle: " } else { "" };
        contender.failure = Some(ProgramFailure { status, note: format!("{occasion}{note}") });
        Ok(())
    }
}
