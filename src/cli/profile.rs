use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;

use super::ladder::LadderArgs;
use super::options::{InputArgs, RunArgs, UniquenessArgs, duration};
use super::study::{ReportArgs, deliver, runner};
use super::usage;
use crate::report::ProfileReport;
use crate::scales::Scale;
use crate::study::external::{Contest, ContestOptions};
use crate::study::profile::{Baseline, ClockCost, Stopwatch, Subject};

/// Show where the time goes
///
/// Times every technique and every puzzle, by rating band. On request it also measures scaling over threads, compares
/// with an earlier profile, and times and checks other programs on the same puzzles.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate profile --demo --scale ladder -o before
  sudorate profile --demo --scale ladder --baseline before --max-slowdown 10
  sudorate profile puzzles.txt --scale solver --external 'qqwing=qqwing --solve --one-line'")]
pub(super) struct ProfileArgs {
    /// What to time: a scale, or solving by brute force with the test that there is one solution
    #[arg(long, default_value = "se", value_parser = PossibleValuesParser::new(Scale::ALL.iter().map(|scale| scale.name()).chain(["solver"])))]
    scale: String,

    #[command(flatten)]
    ladder: LadderArgs,

    #[command(flatten)]
    uniqueness: UniquenessArgs,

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

#[derive(clap::Args)]
#[command(next_help_heading = "Whole programs")]
struct ContestArgs {
    /// Time whole runs on 1, 2, 4 and more threads, up to --threads
    #[arg(long)]
    scaling: bool,

    /// Time another solver or rater, and check its answers. No shell is used. It reads a puzzle a line from {input}
    /// (or {stem}, that name without .txt), else standard input, and writes to {output}, else standard output
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,

    /// The file of a program that names its own output, such as {stem}_rated.txt
    #[arg(long, value_name = "NAME=FILE", requires = "external")]
    answers: Vec<String>,

    /// How often each program runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Report another program as hung once a run has taken this long: seconds, or a number with ms, s, m or h
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    timeout: Duration,
}

impl ProfileArgs {
    fn stopwatch(&self, keeps_answers: bool) -> anyhow::Result<Stopwatch> {
        let scale = self.scale.parse().ok();
        if self.ladder.is_given() && scale != Some(Scale::Ladder) {
            return Err(usage("--ladder and --option need --scale ladder"));
        }
        let subject = Subject::new(scale, self.ladder.load()?, self.uniqueness.allowed());
        Ok(Stopwatch {
            techniques: subject.techniques(),
            subject,
            isomorphs: self.isomorphs,
            seed: self.seed,
            slowest: self.slowest.into(),
            keeps_answers,
            clock: ClockCost::calibrate(),
        })
    }
}

pub(super) fn run(args: ProfileArgs) -> anyhow::Result<()> {
    let ContestArgs { scaling, ref external, ref answers, rounds, timeout } = args.contest;
    let options = ContestOptions { scaling, external: external.clone(), answers: answers.clone(), rounds, timeout };
    let stopwatch = args.stopwatch(options.is_wanted())?;
    let before = args.baseline.as_deref().map(|folder| Baseline::load(folder, &stopwatch.subject)).transpose()?;
    let mut runner = runner(&args.run, args.budget);
    let mut contest = Contest::new(&options, &stopwatch.subject, &runner)?;
    let inputs = args.input.open()?;
    let mut folder = args.report.open(ProfileReport::FILES, |_| true, &inputs)?;

    let profile = stopwatch.profile(inputs, &mut runner, &mut |answers| contest.add_puzzles(answers))?;
    let now = Baseline::of(&profile, &stopwatch);
    let changes = before.as_ref().map(|before| now.changes_since(before)).transpose()?;
    contest.hold(&stopwatch.subject, runner)?;

    let gate =
        changes.as_ref().zip(args.max_slowdown).map_or(Ok(()), |(changes, allowed)| changes.total.check(allowed));
    let is_same = |(baseline, folder): (&PathBuf, _)| same_file::is_same_file(baseline, folder).unwrap_or(false);
    let mut files = Vec::new();
    match &mut folder {
        // A regression must not become the baseline.
        Some(folder) if gate.is_err() && args.baseline.as_ref().zip(args.report.folder()).is_some_and(is_same) => {
            folder.keep(Baseline::FILE);
        }
        Some(folder) => files.push_mut(folder.create(Baseline::FILE)?).append(now.to_json().as_bytes())?,
        None => {}
    }
    let changes = before.as_ref().zip(changes.as_ref());
    let report = ProfileReport { stopwatch: &stopwatch, profile: &profile, changes, contest: &contest };
    let delivered = deliver(&report.document(), folder, files, args.run.quiet);
    // A closed pipe must not hide a regression.
    gate?;
    delivered?;
    args.report.check_strictly(&profile.census)
}
