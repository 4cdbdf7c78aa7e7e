use std::str::FromStr;

use super::ladder::LadderArgs;
use super::options::{InputArgs, RunArgs, UniquenessArgs};
use super::study::{ReportArgs, deliver, runner};
use super::tell;
use crate::output::Output;
use crate::study::coverage::{Coverage, CoverageOptions, CoveragePlan};

/// Compare what techniques and sets of techniques solve
///
/// Counts the puzzles that each set solves, and those in which each rung of a ladder is used, applicable, needed and
/// necessary. Shows the share solved as techniques are added, and which techniques find the eliminations of others.
/// Applicable, necessary, the greedy order and subsumption are measured on a seeded sample. With -o, DIR/by-puzzle.csv
/// tells for each puzzle which sets solve it, and how many cells the others leave.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate coverage --demo -o coverage
  sudorate coverage puzzles.txt --set wings=basics,wings --set als=basics,als --sample 0
  sudorate coverage puzzles.txt --list only:basics+als:basics+fish | sudorate rate")]
pub(super) struct CoverageArgs {
    /// A set to compare: techniques, families and built-in ladders between commas, or a ladder file. Singles are
    /// implied [default: singles, basics, and basics with each of eight families]
    #[arg(long = "set", value_name = "NAME=ID,...")]
    sets: Vec<String>,

    #[command(flatten)]
    ladder: LadderArgs,

    /// The techniques and families to test for subsumption [default: most patterns of the full ladder]
    #[arg(long, value_name = "ID,...")]
    compare: Option<String>,

    #[command(flatten)]
    uniqueness: UniquenessArgs,

    /// How many puzzles the costly parts look at. 0 skips those parts
    #[arg(long, value_name = "N|all", default_value = "400")]
    sample: SampleSize,

    /// Give each set's share by ER even with --sample 0, which otherwise rates nothing
    #[arg(long)]
    by_er: bool,

    /// Chooses the sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Leave out a puzzle on which one walk or search takes more work than this. A unit is roughly a microsecond
    #[arg(long, value_name = "UNITS")]
    budget: Option<u64>,

    /// Write the puzzles behind a number, in place of the tables or to DIR/listed.csv: solved:SET, stuck:SET,
    /// open:SET:CELLS, only:SET:OTHER, used:ID, applicable:ID, available:ID, needed:ID, necessary:ID,
    /// missed:ID:OTHER or sample
    #[arg(long = "list", value_name = "LIST")]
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

pub(super) fn run(args: CoverageArgs) -> anyhow::Result<()> {
    let (report, run) = (&args.report, &args.run);
    let is_listing = !args.lists.is_empty();
    let only_lists = is_listing && report.folder().is_none();
    let plan = CoveragePlan::new(CoverageOptions {
        ladder: args.ladder.load()?,
        sets: args.sets,
        limits: args.ladder.options.options,
        compare: args.compare,
        no_uniqueness: !args.uniqueness.allowed(),
        sample: args.sample.0,
        seed: args.seed,
        lists: args.lists,
        only_lists,
        by_er: args.by_er,
        format: report.format,
    })?;
    let inputs = args.input.open()?;
    let mut folder = report.open(Coverage::FILES, |name| is_listing || name != Coverage::LISTED, &inputs)?;
    let list = || folder.as_mut().map_or_else(|| Ok(Output::stdout()), |folder| folder.create(Coverage::LISTED));
    let mut listed = is_listing.then(list).transpose()?;
    let mut by_puzzle = folder.as_mut().map(|folder| folder.create(Coverage::BY_PUZZLE)).transpose()?;
    let coverage = Coverage::measure(plan, inputs, runner(run, args.budget), listed.as_mut(), by_puzzle.as_mut())?;
    args.input.tell_remarks(run);
    let left_out = coverage.census.left_out() + coverage.sample_census.left_out();
    if !only_lists {
        let document = coverage.document();
        deliver(&document, &document.to_text(), folder, listed.into_iter().chain(by_puzzle).collect(), run.quiet)?;
    } else if !run.quiet && left_out > 0 {
        tell(format_args!("sudorate: records left out: {left_out}"));
    }
    report.check_strictly(&coverage.census)
}
