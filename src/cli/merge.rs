use std::path::PathBuf;

use indicatif::HumanCount;

use super::options::{named_file, plain_file};
use super::progress::Progress;
use super::signals::interrupt_flag;
use super::tell;
use crate::run::{Merged, merge};

/// Join the shards of one run
///
/// The result has the bytes that a single run would have written. Each shard needs its .manifest file beside it.
/// Gaps, overlaps, unfinished or altered shards, and shards of different inputs or options are refused.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudorate rate --demo --shard 1/2 -o part1.csv
  sudorate rate --demo --shard 2/2 -o part2.csv
  sudorate merge part1.csv part2.csv -o ratings.csv")]
pub(super) struct MergeArgs {
    /// The result files of all the shards, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = plain_file())]
    output: Option<PathBuf>,

    /// Show no closing message
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(MergeArgs { shards, output, quiet }: MergeArgs) -> anyhow::Result<()> {
    let output = output.as_deref().and_then(named_file);
    let Merged { rows, shards } = merge(&shards, output, &interrupt_flag(), &mut Progress::new(quiet, None))?;
    if !quiet {
        tell(format_args!("merged {} rows from {shards} shards", HumanCount(rows)));
    }
    Ok(())
}
