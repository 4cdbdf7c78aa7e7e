use std::num::NonZeroU64;

use super::options::{InputArgs, RunArgs};
use super::order::OrderArgs;
use crate::generate::{Move, Order};
use crate::run::Derivation;

/// Make puzzles from each input puzzle: isomorphs, neighbours, minimal ones
///
/// Writes a puzzle a line, in input order and as they are made. In a table, `line` names the record that each came
/// from. A record that is unfit is named on standard error, and has a row with its status in a table.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate derive puzzles.txt --isomorphs 100 --seed 7 --with solution -o augmented.csv
  sudorate derive deep.txt --neighbours 1,1 --where 'depth == 3'
  sudorate derive deep.txt --expand | sudorate derive --minimals --limit 1000")]
pub(super) struct DeriveArgs {
    #[command(flatten)]
    movement: MoveArgs,

    /// End the run after this many puzzles
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct MoveArgs {
    /// N random isomorphs: rows, columns, bands and stacks reordered, transposed or not, digits relabelled
    #[arg(long, value_name = "N")]
    isomorphs: Option<NonZeroU64>,

    /// The puzzle with all naked and hidden singles placed
    #[arg(long)]
    expand: bool,

    /// One minimal puzzle inside it, chosen by the seed
    #[arg(long, alias = "minimize")]
    minimise: bool,

    /// Every minimal puzzle inside it
    #[arg(long)]
    minimals: bool,

    /// Every other puzzle with one solution that has P clues taken away and then Q added
    #[arg(long, alias = "neighbors", value_name = "P,Q", value_parser = neighbours)]
    neighbours: Option<Move>,
}

fn neighbours(text: &str) -> Result<Move, &'static str> {
    let (removed, added) = text.split_once(',').unwrap_or_default();
    Move::neighbours(removed.trim().parse().unwrap_or(u8::MAX), added.trim().parse().unwrap_or(u8::MAX))
}

pub(super) fn run(args: DeriveArgs) -> anyhow::Result<()> {
    let MoveArgs { isomorphs, expand, minimise, neighbours, .. } = args.movement;
    let isomorphs = isomorphs.map(|count| Move::Isomorphs(count.get()));
    let chosen = isomorphs.or(neighbours).or(expand.then_some(Move::Expand)).or(minimise.then_some(Move::Minimise));
    let Order { seed, condition, rater, .. } = args.order.order(NonZeroU64::MAX, None, false)?;
    let derivation =
        Derivation { movement: chosen.unwrap_or(Move::Minimals), seed, condition, limit: args.limit, rater };
    let inputs = args.input.open()?;
    inputs.protect_from(args.order.path())?;
    args.order.run(&args.run, |job| job.derive(&derivation, inputs))?;
    args.input.tell_remarks(&args.run);
    Ok(())
}
