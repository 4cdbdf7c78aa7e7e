use std::ffi::OsString;
use std::num::NonZeroU64;
use std::sync::LazyLock;

use indicatif::HumanCount;

use super::options::{InputArgs, RunArgs, one_of};
use super::order::{OrderArgs, Unfilled};
use super::progress::Progress;
use super::usage;
use crate::generate::{Climb, ClimbOptions, Ending, Measure};
use crate::input::Source;
use crate::run::{CanonBasis, Inputs, KnownPuzzles};

static MEASURES: LazyLock<Vec<Measure>> = LazyLock::new(|| Measure::all().collect());

/// Search from given puzzles for harder ones
///
/// A move takes one clue away, adds another and drops any that became spare. Each round measures the most promising
/// puzzles so far and moves on from them. The puzzles written are minimal and new: none is isomorphic to another or to
/// a given one. Without --where they are those that beat every given puzzle, or equal them where nothing can be higher.
/// An upper bound on the measure in --where also keeps the search below it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate generate --count 20 --where 'er >= 8.5' | sudorate climb --count 5
  sudorate climb starts.txt --count 200 --where '9.5 <= er <= 10' -o hard.csv
  sudorate climb deep.txt --by depth --count 100000 --without known.txt --resume -o new.txt

Exit status: 3 if it gave up before it had all the puzzles.")]
pub(super) struct ClimbArgs {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    count: NonZeroU64,

    /// What to climb. `clues` heads for the fewest. No other scale is computed unless it is asked for
    #[arg(long, value_name = "MEASURE", default_value = "er", value_parser = one_of(&MEASURES, Measure::name))]
    by: Measure,

    /// Change only the digits of one or two clues in a move, and drop none. The puzzles need not be minimal
    #[arg(long)]
    keep_pattern: bool,

    /// Write no isomorph of a puzzle in this file. The search may still pass through them
    #[arg(long, value_name = "KNOWN", value_hint = clap::ValueHint::FilePath)]
    without: Option<OsString>,

    /// How many puzzles to move on from in a round. More gives more variety, work for more threads, and a slower ascent
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=4096))]
    width: u16,

    /// Give up after rating this many puzzles in a row without a match or a new best [default: 5000, or 200000 by ed or depth]
    #[arg(long, value_name = "N")]
    patience: Option<NonZeroU64>,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    run: RunArgs,

    /// Go on with the search that wrote the output, or start afresh if there is none. --count and --patience may change
    #[arg(long, requires = "output", help_heading = "Running")]
    resume: bool,

    /// The memory for the search. At this bound it forgets the puzzles that it met longest ago
    #[arg(long, value_name = "MIB", default_value_t = ClimbOptions::default().memory, value_parser = clap::value_parser!(u64).range(160..), help_heading = "Running")]
    memory: u64,
}

pub(super) fn run(args: ClimbArgs) -> anyhow::Result<()> {
    let ClimbArgs { by, keep_pattern, memory, .. } = args;
    let options = ClimbOptions { by, width: args.width.into(), keep_pattern, memory };
    let climb = Climb::new(&args.order.order(args.count, args.patience, false)?, options)?;
    let (sources, known) = (args.input.sources()?, args.without.as_deref().map(Source::from_argument));
    if known.as_ref().is_some_and(Source::is_stdin) && sources.iter().any(Source::is_stdin) {
        return Err(usage("standard input can be read only once"));
    }
    let inputs = args.input.open()?;
    inputs.protect_from(args.order.path())?;
    let known = match known {
        None => None,
        Some(source) => {
            let file = Inputs::open(vec![source], args.input.read_options())?;
            file.protect_from(args.order.path())?;
            let mut progress = Progress::new(args.run.quiet, file.total_bytes());
            let Some(known) = KnownPuzzles::read(file, CanonBasis::Puzzle, &args.run.batch_options(), &mut progress)?
            else {
                return Ok(());
            };
            Some(known)
        }
    };
    let (ending, progress) = args.order.run(&args.run, |job| job.climb(&climb, inputs, known.as_ref(), args.resume))?;
    args.input.tell_remarks(&args.run);
    let cause = match ending {
        Ending::Filled | Ending::Interrupted => return Ok(()),
        Ending::Exhausted => "no puzzle is left to move from; give it more starts".into(),
        Ending::OutOfPatience => format!(
            "the last {} brought neither a match nor a new best; try other starts, or raise --patience",
            HumanCount(climb.patience())
        ),
    };
    let (found, count) = (HumanCount(progress.found()), HumanCount(args.count.get()));
    Err(Unfilled(format!("the climb ended with {found} of {count} puzzles: {cause}")).into())
}
