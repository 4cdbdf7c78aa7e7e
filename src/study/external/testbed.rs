//! A temporary folder with the puzzles, in which programs run one at a time.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::answers::{Agreement, AnswerKey};
use super::command::CommandLine;
use super::contender::{BandRuns, Contender, ProgramFailure};
use super::dialogue::Dialogue;
use super::process::{self, ProcessCost, ProcessEnd, ProcessLimits};
use crate::scales::Scale;
use crate::study::profile::{HardnessBand, TimedPuzzle};

/// Hidden singles solve it, so a run on it is all start-up.
const TRIVIAL: &str = ".....12..3.6....1..795.6....6...5...5.72.........39...4.......6..1.........782..5\n";
/// A program that has not done one trivial puzzle by then never will.
const START_UP_LIMIT: Duration = Duration::from_secs(20);
/// A band is repeated until its run takes this many times the start-up, or has [`MOST_REPEATED`] puzzles.
const CLEAR_OF_START_UP: f64 = 4.0;
const MOST_REPEATED: usize = 30_000;

const PUZZLES: &str = "puzzles.txt";
const START_UP: &str = "trivial.txt";
const BAND: &str = "band.txt";

pub(super) struct Testbed {
    folder: tempfile::TempDir,
    puzzles: BufWriter<File>,
    pub(super) count: u64,
}

/// The terms of a run.
pub(super) struct Referee<'a> {
    pub(super) timeout: Duration,
    /// Asked while the program runs.
    pub(super) keep_going: &'a mut dyn FnMut() -> bool,
}

/// Room for a printed path of every puzzle.
fn most_bytes(puzzles: u64) -> u64 {
    (64 << 20) + (puzzles << 14)
}

impl Testbed {
    pub(super) fn new() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("sudorate").tempdir()?;
        fs::write(folder.path().join(START_UP), TRIVIAL)?;
        Ok(Self { puzzles: BufWriter::new(File::create(folder.path().join(PUZZLES))?), folder, count: 0 })
    }

    /// Takes puzzles, a line each.
    pub(super) fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        self.count += memchr::memchr_iter(b'\n', lines).count() as u64;
        self.puzzles.write_all(lines).and_then(|()| self.puzzles.flush())
    }

    /// Puts a file where the programs can read it.
    pub(super) fn provide(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.folder.path().join(name);
        fs::write(&path, text).map(|()| path)
    }

    /// One round of one program on all puzzles, unless it has failed before.
    pub(super) fn run_whole(
        &self,
        contender: &mut Contender,
        key: &AnswerKey<'_>,
        referee: &mut Referee<'_>,
    ) -> io::Result<()> {
        if contender.failure.is_some() {
            return Ok(());
        }
        let mut brief = Referee { timeout: referee.timeout.min(START_UP_LIMIT), keep_going: referee.keep_going };
        match self.run_on(START_UP, &contender.call, None, &mut brief)? {
            Ok((cost, _)) => contender.start_ups.push(cost),
            Err(ProgramFailure { status, note }) => {
                let occasion = if status == "not-started" { "" } else { "on one easy puzzle: " };
                contender.failure = Some(ProgramFailure { status, note: format!("{occasion}{note}") });
                return Ok(());
            }
        }
        match self.run_on(PUZZLES, &contender.call, contender.is_foreign.then_some(key), referee)? {
            Ok((cost, agreement)) => {
                contender.runs.push(cost);
                contender.agreement =
                    contender.agreement.take().into_iter().chain(agreement).min_by_key(Agreement::merit);
            }
            Err(failure) => contender.failure = Some(failure),
        }
        Ok(())
    }

    /// One round on each band, for a program that has answered anything.
    pub(super) fn run_bands(
        &self,
        contender: &mut Contender,
        cases: &[TimedPuzzle],
        bands: &BTreeMap<HardnessBand, usize>,
        referee: &mut Referee<'_>,
    ) -> io::Result<()> {
        let has_answers = contender.agreement.as_ref().is_none_or(|agreement| agreement.agreed > 0);
        let Some(start_up) = contender.start_up_cpu().filter(|_| has_answers) else { return Ok(()) };
        contender.bands.resize(bands.len(), BandRuns::default());
        for ((&band, &size), runs) in bands.iter().zip(&mut contender.bands) {
            if !(referee.keep_going)() {
                break;
            }
            runs.puzzles = runs.puzzles.max(size);
            loop {
                let mut file = BufWriter::new(File::create(self.folder.path().join(BAND))?);
                let members: Vec<_> = cases.iter().filter(|case| case.band == band).collect();
                members.iter().cycle().take(runs.puzzles).try_for_each(|case| writeln!(file, "{}", case.puzzle))?;
                file.flush()?;
                let Ok((cost, _)) = self.run_on(BAND, &contender.call, None, referee)? else { break };
                let is_clear = cost.cpu.as_nanos() as f64 >= CLEAR_OF_START_UP * start_up;
                // A program that mostly waits would take long to be clear.
                if is_clear
                    || !runs.costs.is_empty()
                    || 2 * runs.puzzles > MOST_REPEATED
                    || cost.wall > 4 * cost.cpu + Duration::from_millis(100)
                {
                    runs.costs.push(cost);
                    break;
                }
                runs.puzzles *= (MOST_REPEATED / runs.puzzles).min(6);
            }
        }
        Ok(())
    }

    /// Times each puzzle, if the program answers every one and does so a line at a time.
    pub(super) fn converse(
        &self,
        contender: &mut Contender,
        scale: Option<Scale>,
        cases: &Arc<Vec<TimedPuzzle>>,
        referee: &mut Referee<'_>,
    ) -> io::Result<()> {
        let skips = contender.agreement.as_ref().is_none_or(Agreement::skips_any);
        if skips || contender.failure.is_some() || !contender.call.uses_standard_streams() {
            return Ok(());
        }
        let folder = self.run_folder()?;
        let (mut command, _) = contender.call.prepare(&self.folder.path().join(START_UP), folder.path())?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (answered, (sender, result)) = (Arc::new(AtomicUsize::new(0)), mpsc::channel());
        // The thread is not joined, since a process that has left the group could keep its pipe open.
        let begin = |child: &mut Child| {
            let (Some(input), Some(output)) = (child.stdin.take(), child.stdout.take()) else { return };
            let (dialogue, cases) = (Dialogue::new(scale, input, output, Arc::clone(&answered)), Arc::clone(cases));
            std::thread::spawn(move || sender.send(dialogue.hold(TRIVIAL, &cases)));
        };
        // One that keeps its output in a buffer is silent for longer than it took over the same puzzles before.
        let patience = |runs: &[ProcessCost]| {
            3 * runs.iter().map(|cost| cost.wall).max().unwrap_or_default() + Duration::from_millis(500)
        };
        let mut heard = (0, Instant::now());
        let mut keep_going = || {
            let count = answered.load(Ordering::Relaxed);
            heard = if count > heard.0 { (count, Instant::now()) } else { heard };
            heard.1.elapsed() < patience(if count == 0 { &contender.start_ups } else { &contender.runs })
                && (referee.keep_going)()
        };
        let limits =
            ProcessLimits { timeout: referee.timeout, most_bytes: most_bytes(self.count), keep_going: &mut keep_going };
        process::run(command, folder.path(), limits, begin)?;
        contender.latencies = result.recv_timeout(Duration::from_secs(1)).ok().flatten();
        Ok(())
    }

    /// Each run has a folder and a copy of the input to itself, so it can neither spoil the next nor profit by the last.
    fn run_folder(&self) -> io::Result<tempfile::TempDir> {
        tempfile::Builder::new().prefix("run").tempdir_in(&self.folder)
    }

    fn run_on(
        &self,
        input: &str,
        call: &CommandLine,
        key: Option<&AnswerKey<'_>>,
        referee: &mut Referee<'_>,
    ) -> io::Result<Result<(ProcessCost, Option<Agreement>), ProgramFailure>> {
        let folder = self.run_folder()?;
        let (command, answers) = call.prepare(&self.folder.path().join(input), folder.path())?;
        let most_bytes = most_bytes(self.count + if input == BAND { MOST_REPEATED as u64 } else { 0 });
        let limits = ProcessLimits { timeout: referee.timeout, most_bytes, keep_going: referee.keep_going };
        let (status, note) = match process::run(command, folder.path(), limits, |_| {})? {
            ProcessEnd::Finished(cost) => {
                // A program that left no file has answered nothing.
                let check = |key: &AnswerKey<'_>| match File::open(&answers) {
                    Ok(file) => key.check(BufReader::new(file)),
                    Err(_) => key.check(io::empty()),
                };
                return Ok(Ok((cost, key.map(check).transpose()?)));
            }
            ProcessEnd::NotStarted(cause) => ("not-started", cause),
            ProcessEnd::Crashed(cause) => ("crashed", cause),
            ProcessEnd::Hung(cause) => ("hung", cause),
        };
        Ok(Err(ProgramFailure { status, note }))
    }
}
