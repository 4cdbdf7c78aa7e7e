mod plan;

use std::str::FromStr;

use super::ladder::LadderArgs;
use super::options::{InputArgs, RunArgs};
use super::study::{ReportArgs, Runner};
use super::tell;
use crate::output::Output;
use crate::report::CoverageReport;
use crate::step::Technique;
use crate::study::coverage::{Greedy, Ledger, Plan, Probe, Round, Survey};
use crate::study::{Census, Sampler, Spool};

const LISTED: &str = "listed";

/// Compare what techniques and sets of techniques solve
///
/// Counts the puzzles that each set solves, and those in which each rung of a ladder is used, applicable, needed and
/// necessary. Shows the share solved as techniques are added, and which techniques find the eliminations of others.
/// Applicable, necessary, the greedy order and subsumption are measured on a seeded sample.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate coverage --demo -o coverage
  sudorate coverage puzzles.txt --set wings=basics,wings --set als=basics,als --sample 0
  sudorate coverage puzzles.txt --list only:basics+als:basics+fish | sudorate rate")]
pub(super) struct Args {
    /// A set to compare: techniques, families and built-in ladders between commas, or a ladder file. Singles are
    /// implied [default: singles, basics, and basics with each of eight families]
    #[arg(long = "set", value_name = "NAME=ID,...")]
    sets: Vec<String>,

    #[command(flatten)]
    ladder: LadderArgs,

    /// The techniques and families to test for subsumption [default: most patterns of the full ladder]
    #[arg(long, value_name = "ID,...")]
    compare: Option<String>,

    /// Leave out whatever assumes that there is one solution
    #[arg(long)]
    no_uniqueness: bool,

    /// How many puzzles the costly parts look at. 0 skips those parts
    #[arg(long, value_name = "N|all", default_value = "400")]
    sample: SampleSize,

    /// Chooses the sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Leave out a puzzle on which one walk or search takes more work than this. A unit is roughly a microsecond
    #[arg(long, value_name = "UNITS")]
    budget: Option<u64>,

    /// Write the puzzles behind a number, in place of the tables or to DIR/listed.csv: solved:SET, stuck:SET,
    /// open:SET:CELLS, only:SET:OTHER, used:ID, applicable:ID, available:ID, needed:ID, necessary:ID,
    /// missed:ID:OTHER or sample
    #[arg(long = "list", value_name = "NUMBER")]
    lists: Vec<String>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    run: RunArgs,
}

/// `None` is all.
#[derive(Clone, Copy)]
struct SampleSize(Option<usize>);

impl FromStr for SampleSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = (text != "all").then(|| text.parse()).transpose();
        size.map(Self).map_err(|_| "expected a number of puzzles, or all")
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut plan = args.plan()?;
    let inputs = args.input.open()?;
    let names = inputs.names();
    plan.listing = args.listing(&plan, names.clone())?;
    let files: Vec<_> = CoverageReport::FILES.into_iter().chain((!args.lists.is_empty()).then_some(LISTED)).collect();
    args.report.prepare(&inputs, &files)?;
    let only_lists = !args.lists.is_empty() && args.report.folder().is_none();
    let mut listed = match args.report.data_file(LISTED) {
        _ if args.lists.is_empty() => Output::new("nothing", std::io::sink()),
        Some(path) => Output::create(&path)?,
        None => Output::stdout(),
    };
    listed.write(&plan.listing.header())?;

    let runner = Runner { run: &args.run, budget: args.budget, ordered: true };
    let needs_sample = !only_lists || plan.listing.facts().any(|fact| fact.is_sampled());
    let sample_size = if needs_sample { args.sample.0 } else { Some(0) };
    let (mut ledger, mut sampler) = (Ledger::default(), Sampler::new(sample_size, args.seed)?);
    let census = runner.over_inputs(&Survey(&plan), inputs, |specimens, tally| {
        sampler.offer(specimens)?;
        listed.write(&ledger.absorb(tally))
    })?;

    let drawn = sample_size.map_or(census.examined(), |size| census.examined().min(size as u64));
    let mut probed = Spool::new()?;
    let stage = ("sample", Some(drawn));
    let mut sample_census =
        runner.over_spool(&Probe::new(&plan), &mut sampler.finish()?, stage, |specimens, tally| {
            probed.append(specimens)?;
            listed.write(&ledger.absorb(tally))
        })?;
    if only_lists {
        if !args.run.quiet && census.left_out() + sample_census.left_out() > 0 {
            tell(format_args!("sudorate: records left out: {}", census.left_out() + sample_census.left_out()));
        }
        return args.report.check_strictly(&census);
    }

    let greedy = greedy_order(&plan, &runner, probed, &mut sample_census)?;
    let report = CoverageReport { plan: &plan, inputs: &names, seed: args.seed, census, sample_census, ledger, greedy };
    args.report.deliver(&report.document(), args.run.quiet)?;
    args.report.check_strictly(&report.census)
}

fn greedy_order(
    plan: &Plan,
    runner: &Runner<'_>,
    mut unsolved: Spool,
    census: &mut Census,
) -> anyhow::Result<Vec<(Option<Technique>, u64)>> {
    let mut greedy = Greedy::new(plan);
    loop {
        let (mut round, mut next) = (Round::default(), Spool::new()?);
        let stage = format!("greedy order, round {}", greedy.curve.len().max(1));
        census.merge(runner.over_spool(&greedy, &mut unsolved, (&stage, None), |specimens, tally| {
            round.merge(tally);
            next.append(specimens)
        })?);
        if !greedy.advance(&round) {
            return Ok(greedy.curve);
        }
        unsolved = next;
    }
}
