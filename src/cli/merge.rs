use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use super::options::{named_file, plain_file};
use super::{tell, usage};
use crate::base::error::Error;
use crate::output::{Format, Journal, Output, Shards};
use crate::run::refuse_to_overwrite;

/// Join the shards of one run
///
/// The result has the bytes that a single run would have written. Each shard needs its .manifest file beside it.
/// Gaps, overlaps, unfinished or altered shards, and shards of different inputs or options are refused.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudorate rate --demo --shard 1/2 -o part1.csv
  sudorate rate --demo --shard 2/2 -o part2.csv
  sudorate merge part1.csv part2.csv -o ratings.csv")]
pub(super) struct Args {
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

pub(super) fn run(Args { mut shards, output, quiet }: Args) -> anyhow::Result<()> {
    shards.retain(|path| !Journal::is_companion(path));
    let output = output.as_deref().and_then(named_file);
    refuse_to_overwrite(output, shards.iter().map(|path| Some(path.as_path())))?;
    #[cfg(unix)]
    allow_more_open_files();
    let all = Shards::gather(&shards)?;
    if let Some(format) = output.and_then(Format::of_path).filter(|&format| format != all.format()) {
        let (wanted, found) = (format.name(), all.format().name());
        return Err(usage(format_args!("the output's name says {wanted}, but the shards are {found}")));
    }
    match output {
        Some(path) if Journal::suits(path) => merge_to_file(&all, path)?,
        path => {
            let mut output = Output::file_or_stdout(path)?;
            all.merge(|rows| output.write(rows))?;
        }
    }
    if !quiet {
        tell(format_args!("merged {} rows from {} shards", HumanCount(all.total().rows), shards.len()));
    }
    Ok(())
}

fn merge_to_file(shards: &Shards, path: &Path) -> Result<(), Error> {
    let mut journal = Journal::open(path, shards.manifest().clone())?;
    journal.begin()?;
    if let Err(error) = shards.merge(|rows| journal.append(rows)) {
        // What was written may hold rows of an altered shard.
        Journal::files(path).for_each(|path| drop(std::fs::remove_file(path)));
        return Err(error);
    }
    // The user will delete the shards next.
    journal.finish(shards.total(), true)
}

/// Every shard is open at once, and the usual soft limit is 256 or 1024 files.
#[cfg(unix)]
fn allow_more_open_files() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit`, and keep nothing.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &raw mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max;
            libc::setrlimit(libc::RLIMIT_NOFILE, &raw const limit);
        }
    }
}
