use std::num::NonZeroU64;

use super::job::JobArgs;
use super::{tell, warn};
use crate::run::{Book, CheckedColumn, SolveRows};

/// Find each puzzle's solution, or why there is not exactly one
///
/// Writes a row for each record: line, puzzle, status, solution, note.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate solve puzzles.txt -o solutions.csv
  sudorate solve --check --strict table.csv -o checked.csv
  sudorate solve --answer prediction table.csv -o checked.csv")]
pub(super) struct SolveArgs {
    /// Compare with the solutions that the input gives. A wrong or missing one gets the status `mismatch`
    #[arg(long)]
    check: bool,

    /// The column to check, by name or by number from 1. It implies --check [default: detected]
    #[arg(long, value_name = "COLUMN")]
    answer: Option<String>,

    /// Add the column `solutions`: how many there are, counting up to N
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,

    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(SolveArgs { check, answer, count, job }: SolveArgs) -> anyhow::Result<()> {
    let check = check || answer.is_some();
    let inputs = job.open(answer)?;
    let rows = SolveRows::new(&inputs, job.style(), check, count)?;
    for CheckedColumn { name, others } in inputs.checked_columns().into_iter().filter(|_| check) {
        if !others.is_empty() {
            warn(format_args!("checking {name}, and not {}; --answer COLUMN chooses", others.join(" or ")));
        } else if !job.run.quiet {
            tell(format_args!("checking {name}"));
        }
    }
    job.run(&rows, inputs, None, Book::default())
}
