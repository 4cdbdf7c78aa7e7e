use std::num::NonZeroU64;

use indicatif::HumanCount;

use super::options::{InputArgs, RunArgs};
use super::order::{OrderArgs, Unfilled};
use crate::generate::{Climb, Ending};

/// Search from given puzzles for harder ones
///
/// A move takes one clue away, adds another and drops any that became spare. Each round rates the most promising
/// puzzles so far and moves on from them. The puzzles written are minimal and new: none is isomorphic to another or to
/// a given one. Without --where they are those with a higher ER than every given puzzle. A highest ER in --where also
/// keeps the search below it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate generate --count 20 --where 'er >= 8.5' | sudorate climb --count 5
  sudorate climb starts.txt --count 200 --where '9.5 <= er <= 10' -o hard.csv

Exit status: 3 if it gave up before it had all the puzzles.")]
pub(super) struct ClimbArgs {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    count: NonZeroU64,

    /// How many puzzles to rate in a round. More gives more variety, work for more threads, and a slower ascent
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=4096))]
    width: u16,

    /// Give up after rating this many puzzles in a row without a match or a higher ER
    #[arg(long, value_name = "N", default_value = "5000")]
    patience: NonZeroU64,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: ClimbArgs) -> anyhow::Result<()> {
    let climb = Climb::new(&args.order.order(args.count, args.patience)?, args.width.into())?;
    let inputs = args.input.open()?;
    inputs.protect_from(args.order.path())?;
    let (ending, progress) = args.order.run(&args.run, |job| job.climb(&climb, inputs))?;
    args.input.tell_remarks(&args.run);
    let cause = match ending {
        Ending::Filled | Ending::Interrupted => return Ok(()),
        Ending::Exhausted => "no puzzle is left to move from; give it more starts".into(),
        Ending::OutOfPatience => format!(
            "the last {} brought neither a match nor a higher ER; try other starts, or raise --patience",
            HumanCount(args.patience.get())
        ),
    };
    let (found, count) = (HumanCount(progress.found()), HumanCount(args.count.get()));
    Err(Unfilled(format!("the climb ended with {found} of {count} puzzles: {cause}")).into())
}
