use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;

use super::ladder::LadderArgs;
use super::options::{InputArgs, RunArgs, UniquenessArgs, duration};
use super::study::{ReportArgs, deliver, runner};
use super::{usage, warn};
use crate::run::Inputs;
use crate::scales::Scale;
use crate::study::benchmark::{Benchmark, SUITE, suite};
use crate::study::external::ContestOptions;
use crate::study::profile::{Baseline, ClockCost, Stopwatch, Subject};

/// Benchmark solvers and raters, or show where sudorate's time goes
///
/// With --external it times other programs in alternating rounds, in all, by band and by puzzle, and checks their
/// answers. It always times sudorate's own techniques. On request it measures scaling over threads, and compares with
/// an earlier profile.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate profile --suite all --scale solver --external mine=./solver -o before
  sudorate profile --suite all --scale solver --external mine=./solver --baseline before --max-slowdown 10
  sudorate profile puzzles.txt --scale solver --external old=./v1 --external new=./v2 --reference old
  sudorate profile --demo --scale solver --external 'qqwing=qqwing --solve --one-line'
  sudorate profile --demo --scale ladder")]
pub(super) struct ProfileArgs {
    #[arg(skip)]
    pub(super) own_command: Vec<std::ffi::OsString>,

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

    /// With --scale solver, also time and check the puzzles that have no solution or many. --suite implies it
    #[arg(long)]
    improper: bool,

    /// Make each input a band, in place of bands of difficulty. --suite implies it
    #[arg(long)]
    by_input: bool,

    /// Chooses the isomorphs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many of the slowest puzzles to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(..=10_000))]
    slowest: u16,

    /// Compare with the profile of the same puzzles that -o wrote into this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    baseline: Option<PathBuf>,

    /// Exit with status 4 if sudorate or an --external program is surely more than this much slower than in the
    /// baseline, or if a program has begun to fail
    #[arg(long, value_name = "PERCENT", requires = "baseline")]
    max_slowdown: Option<u32>,

    #[command(flatten)]
    contest: ContestArgs,

    /// Read groups of the built-in benchmark. proper stands for the first four
    #[arg(long, value_name = "GROUP,...", value_delimiter = ',', help_heading = "Input")]
    #[arg(value_parser = PossibleValuesParser::new(SUITE.map(|(name, _)| name).into_iter().chain(["proper", "all"])))]
    suite: Vec<String>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args, Clone)]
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

    /// The program that the others' times are divided by [default: sudorate]
    #[arg(long, value_name = "NAME", requires = "external")]
    reference: Option<String>,

    /// Print the comparison of the programs as Markdown, in place of the tables
    #[arg(long, requires = "external")]
    markdown: bool,

    /// How often each program runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Run other programs on the whole input only, and not on each band or puzzle
    #[arg(long)]
    whole_only: bool,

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
        if self.improper && scale.is_some() {
            return Err(usage("--improper needs --scale solver"));
        }
        let subject = Subject::new(scale, self.ladder.load()?, self.uniqueness.allowed());
        Ok(Stopwatch {
            techniques: subject.techniques(),
            subject,
            isomorphs: self.isomorphs,
            seed: self.seed,
            slowest: self.slowest.into(),
            improper: self.improper || !self.suite.is_empty(),
            by_input: self.by_input || !self.suite.is_empty(),
            keeps_answers,
            clock: ClockCost::calibrate(),
        })
    }

    fn inputs(&self) -> anyhow::Result<Inputs> {
        let mut sources = suite(&self.suite);
        if sources.is_empty() || self.input.demo || !self.input.inputs.is_empty() {
            sources.extend(self.input.sources()?);
        }
        Ok(Inputs::open(sources, self.input.read_options())?)
    }
}

pub(super) fn run(args: ProfileArgs) -> anyhow::Result<()> {
    let ContestArgs { scaling, external, answers, reference, markdown, rounds, whole_only, timeout } =
        args.contest.clone();
    let options = ContestOptions {
        scaling,
        external,
        answers,
        reference,
        rounds,
        whole_only,
        timeout,
        own_command: args.own_command.clone(),
    };
    options.check()?;
    let stopwatch = args.stopwatch(options.is_wanted())?;
    let before = args.baseline.as_deref().map(|folder| Baseline::load(folder, &stopwatch.subject)).transpose()?;
    let inputs = args.inputs()?;
    let mut folder = args.report.open(Benchmark::FILES, |_| true, &inputs)?;
    let benchmark = Benchmark::measure(stopwatch, options, before, inputs, runner(&args.run, args.budget))?;
    args.input.tell_remarks(&args.run);

    let changes = benchmark.changes.as_ref().map(|(_, changes)| changes);
    let gate = changes.zip(args.max_slowdown).map_or(Ok(()), |(changes, allowed)| changes.check(allowed));
    for new in changes.iter().flat_map(|changes| &changes.programs).filter(|program| program.statuses[0].is_none()) {
        warn(format_args!("the baseline has no program {:?}, so nothing is known of its change", new.name));
    }
    let is_same = |(baseline, folder): (&PathBuf, _)| same_file::is_same_file(baseline, folder).unwrap_or(false);
    let mut files = Vec::new();
    match &mut folder {
        // A regression must not become the baseline.
        Some(folder) if gate.is_err() && args.baseline.as_ref().zip(args.report.folder()).is_some_and(is_same) => {
            folder.keep(Baseline::FILE);
        }
        Some(folder) => files.push_mut(folder.create(Baseline::FILE)?).append(benchmark.stored.to_json().as_bytes())?,
        None => {}
    }
    let document = benchmark.document();
    let text = if markdown { document.markdown.clone() } else { document.to_text() };
    let delivered = deliver(&document, &text, folder, files, args.run.quiet);
    // A closed pipe must not hide a regression.
    gate?;
    delivered?;
    args.report.check_strictly(&benchmark.profile.census)
}
