use std::num::NonZeroU64;

use indicatif::HumanCount;

use super::options::{RunArgs, one_of};
use super::order::{OrderArgs, Unfilled, open_bands};
use crate::generate::{Ending, Quotas, Symmetry};

/// Make puzzles with one solution, optionally to order
///
/// A seed stands for an endless series of puzzles. They are minimal, or with --symmetry have no symmetric group of clues
/// to spare. --where and --band pick from that series in order.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate generate --count 1000 --seed 7 -o puzzles.txt
  sudorate generate --count 100 --symmetry rotate-180 --where 'needs(xy-wing)'
  sudorate generate --count 50 --band easy:1.0-1.5 --band medium:2.6-3.4 --band 'hard:20:er >= 7' -o book.csv

Exit status: 3 if it gave up before it had all the puzzles.")]
pub(super) struct GenerateArgs {
    /// How many puzzles; with --band, how many in each band that has no count of its own
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    count: NonZeroU64,

    /// A quota, as [NAME:][COUNT:]CONDITION. The condition is a range of ER such as 2.6-4.4, or an expression
    ///
    /// Give it once for each band. A puzzle goes to the first band that it matches and that has room. The band's name
    /// follows the puzzle in text, and has a column in a table.
    #[arg(long)]
    band: Vec<String>,

    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = one_of(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Give up after this many puzzles in a row that were not wanted
    #[arg(long, value_name = "N", default_value = "1000000")]
    patience: NonZeroU64,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: GenerateArgs) -> anyhow::Result<()> {
    let quotas = Quotas::new(&args.order.order(args.count, args.patience)?, args.symmetry, &args.band)?;
    let (ending, progress) = args.order.run(&args.run, |job| job.generate(&quotas))?;
    if matches!(ending, Ending::Filled | Ending::Interrupted) {
        return Ok(());
    }
    let patience = HumanCount(args.patience.get());
    let advice = "Ask for less, raise --patience, or reach high ratings with `sudorate climb`";
    let message = format!("the request looks unreachable: none of the last {patience} puzzles was wanted");
    Err(Unfilled(format!("{message}\nStill short: {}\n{advice}", open_bands(&progress))).into())
}
