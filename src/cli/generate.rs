use std::io::Read;
use std::num::NonZeroU64;
use std::path::Path;

use indicatif::HumanCount;

use super::options::{RunArgs, one_of};
use super::order::{OrderArgs, Unfilled, advice, open_bands};
use super::usage;
use crate::base::error::Error;
use crate::generate::{CluePattern, ClueRange, Ending, Quotas, Series, Symmetry};
use crate::run::refuse_to_overwrite;

/// Make puzzles with one solution, optionally to order
///
/// A seed stands for an endless series of puzzles. Unless --clues or --pattern says otherwise they are minimal, or with
/// --symmetry have no symmetric group of clues to spare. --where and --band pick from that series in order.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate generate --count 1000 --seed 7 -o puzzles.txt
  sudorate generate --count 100 --symmetry rotate-180 --clues 36-40 --where 'level == easy'
  sudorate generate --where 'solves(basics, xy-wing) and not solves(basics)'
  sudorate generate --count 50 --band easy:1.0-1.5 --band medium:2.6-3.4 --band 'hard:20:er >= 7' -o book.html

Exit status: 3 if it gave up before it had all the puzzles.")]
pub(super) struct GenerateArgs {
    /// How many puzzles; with --band, how many in each band that has no count of its own
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    count: NonZeroU64,

    /// A quota, as [NAME:][COUNT:]CONDITION. The condition is a range of ER such as 2.6-4.4, or an expression
    ///
    /// Give it once for each band. A puzzle goes to the first band that it matches and that has room. The band's name
    /// follows the puzzle in text, has a column in a table, and heads a chapter in a book.
    #[arg(long)]
    band: Vec<String>,

    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = one_of(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The number of clues, such as 30, or a range such as 36-40. The puzzles need not be minimal
    #[arg(long, value_name = "N|A-B")]
    clues: Option<ClueRange>,

    /// Put the clues in exactly these cells: a grid, or a file that holds one, with . for an empty cell and any digit or
    /// letter for a clue
    #[arg(long, value_name = "GRID", allow_hyphen_values = true, conflicts_with_all = ["symmetry", "clues"])]
    pattern: Option<String>,

    /// Give up after this many puzzles in a row that were not wanted [default: 1000000; with --pattern, 5000]
    #[arg(long, value_name = "N")]
    patience: Option<NonZeroU64>,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: GenerateArgs) -> anyhow::Result<()> {
    let series = match (&args.pattern, args.clues) {
        (Some(pattern), _) => Series::Pattern(read_pattern(pattern, args.order.path())?),
        (None, Some(clues)) => Series::Clues(clues, args.symmetry),
        (None, None) => Series::Minimal(args.symmetry),
    };
    let quotas = Quotas::new(&args.order.order(args.count, args.patience, true)?, series, &args.band)?;
    let (ending, progress) = args.order.run(&args.run, |job| job.generate(&quotas))?;
    if matches!(ending, Ending::Filled | Ending::Interrupted) {
        return Ok(());
    }
    let misses = HumanCount(progress.tried - progress.last_gain());
    let message = format!("the request looks unreachable: none of the last {misses} puzzles was wanted");
    Err(Unfilled(format!("{message}\nStill short: {}{}", open_bands(&progress), advice(&progress))).into())
}

fn read_pattern(argument: &str, output: Option<&Path>) -> anyhow::Result<CluePattern> {
    let path = Path::new(argument);
    if argument.len() >= 81 && !path.exists() {
        return Ok(argument.parse()?);
    }
    refuse_to_overwrite(output, [Some(path)])?;
    let mut text = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut text)) {
        Ok(_) => Ok(String::from_utf8_lossy(&text).parse()?),
        Err(_) if !path.exists() => {
            Err(usage(format!("--pattern {argument:?} is neither a file nor a grid of 81 cells")))
        }
        Err(cause) => Err(Error::io("read", argument, &cause).into()),
    }
}
