mod contest;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{anyhow, bail};

use self::contest::{Contest, ContestArgs};
use super::ladder::LadderArgs;
use super::options::{InputArgs, RunArgs};
use super::study::{ReportArgs, Runner};
use super::usage;
use crate::output::Output;
use crate::report::ProfileReport;
use crate::study::profile::{Baseline, Clock, Machine, Profile, Stopwatch, Subject};

/// Show where the time goes
///
/// Times every technique and every puzzle, by rating band. On request it also measures scaling over threads, compares
/// with an earlier profile, and times and checks other programs on the same puzzles.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate profile --demo --scale ladder -o before
  sudorate profile --demo --scale ladder --baseline before --max-slowdown 10
  sudorate profile puzzles.txt --scale solver --external 'qqwing=qqwing --solve --one-line'")]
pub(super) struct Args {
    /// What to time
    #[arg(long, value_enum, default_value_t = Scale::Se)]
    scale: Scale,

    #[command(flatten)]
    ladder: LadderArgs,

    /// Leave out whatever assumes that there is one solution
    #[arg(long)]
    no_uniqueness: bool,

    /// Give up on a puzzle after this much work. A unit is roughly a microsecond
    #[arg(long, value_name = "UNITS")]
    budget: Option<u64>,

    /// Time this many random isomorphs of each puzzle in its place, so that orientation cannot flatter a solver
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    isomorphs: Option<u32>,

    /// Chooses the isomorphs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many of the slowest puzzles to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(..=10_000))]
    slowest: u16,

    /// Compare with the profile of the same puzzles that -o wrote into this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    baseline: Option<PathBuf>,

    /// Exit with status 4 if the whole is surely more than this much slower than the baseline
    #[arg(long, value_name = "PERCENT", requires = "baseline")]
    max_slowdown: Option<u32>,

    #[command(flatten)]
    contest: ContestArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Scale {
    /// Rating on Sudoku Explainer's scale
    Se,
    /// Rating on a technique ladder
    Ladder,
    /// Finding the trial-and-error depth
    Depth,
    /// Solving by brute force, with the test that there is one solution
    Solver,
}

/// The run was slower than `--max-slowdown` allows.
#[derive(Debug, thiserror::Error)]
#[error("{ratio:.2} times the time of the baseline, where {allowed}% more is allowed")]
pub(super) struct Regression {
    ratio: f64,
    allowed: u32,
}

impl Args {
    fn stopwatch(&self) -> anyhow::Result<Stopwatch> {
        let subject = match self.scale {
            Scale::Ladder => Subject::Ladder(self.ladder.load()?),
            _ if self.ladder.is_given() => return Err(usage("--ladder and --option need --scale ladder")),
            Scale::Se => Subject::Se,
            Scale::Depth => Subject::Depth,
            Scale::Solver => Subject::Solver,
        };
        Ok(Stopwatch {
            techniques: subject.techniques(),
            subject,
            uniqueness: !self.no_uniqueness,
            isomorphs: self.isomorphs,
            seed: self.seed,
            slowest: self.slowest.into(),
            keeps_answers: self.contest.is_wanted(),
            clock: Clock::calibrate(),
        })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let stopwatch = args.stopwatch()?;
    let before = args.baseline.as_deref().map(Baseline::load).transpose()?;
    if let Some(before) = before.as_ref().filter(|before| before.scale != stopwatch.subject.name()) {
        return Err(usage(format!("the baseline is a profile of --scale {}", before.scale.escape_debug())));
    }
    let threads = args.run.batch_options().thread_count();
    let mut contest = Contest::new(&args.contest, &stopwatch, threads)?;
    let inputs = args.input.open()?;
    let (names, stored) = (inputs.names(), args.report.folder().map(|folder| folder.join(Baseline::FILE)));
    inputs.protect_from(stored.as_deref())?;
    args.report.prepare(&inputs, &ProfileReport::FILES)?;

    let (began, mut profile) = (Instant::now(), Profile::default());
    let runner = Runner { run: &args.run, budget: args.budget, ordered: stopwatch.keeps_answers };
    let census = runner.over_inputs(&stopwatch, inputs, |answers, lap| {
        profile.add(lap, &stopwatch);
        contest.add_puzzles(answers)
    })?;
    let (wall, machine) = (began.elapsed(), Machine::now());
    contest.hold(&stopwatch.subject, args.run.quiet)?;

    let now = Baseline::of(&profile, &stopwatch, threads);
    // A baseline that does not fit is an error. It costs the report only where that would replace the baseline.
    let compared = before.as_ref().map(|before| now.changes_since(before)).transpose();
    if let (Err(cause), Some(baseline), Some(folder)) = (&compared, &args.baseline, args.report.folder())
        && same_file::is_same_file(baseline, folder).unwrap_or(false)
    {
        bail!("{cause}");
    }
    let changes = compared.as_ref().ok().and_then(Option::as_ref);
    if let Some(path) = stored {
        Output::create(&path)?.write(now.to_json().as_bytes())?;
    }
    let report = ProfileReport {
        stopwatch: &stopwatch,
        inputs: &names,
        census: &census,
        profile: &profile,
        threads,
        wall,
        machine,
        changes: before.as_ref().zip(changes),
        contested: contest.puzzles(),
        scaling: &contest.scaling,
        contenders: &contest.contenders,
    };
    let delivered = args.report.deliver(&report.document(), args.run.quiet);
    // A closed pipe must not hide a regression.
    if let Some((changes, allowed)) = changes.zip(args.max_slowdown)
        && changes.total.surely_exceeds(1.0 + f64::from(allowed) / 100.0)
    {
        return Err(Regression { ratio: changes.total.now / changes.total.before, allowed }.into());
    }
    compared.map_err(|cause| anyhow!(cause))?;
    delivered?;
    args.report.check_strictly(&census)
}
