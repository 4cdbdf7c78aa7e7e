use super::job::JobArgs;
use crate::run::SolveRows;

/// Find each puzzle's solution, or why there is not exactly one
///
/// Writes a row for each record: line, puzzle, status, solution, note.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate solve puzzles.txt -o solutions.csv
  sudorate solve --check --strict table.csv -o checked.csv")]
pub(super) struct Args {
    /// Compare with the solutions that the input gives. A wrong or missing one gets the status `mismatch`
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(Args { check, job }: Args) -> anyhow::Result<()> {
    let inputs = job.open()?;
    job.run(&SolveRows::new(&inputs, job.style(), check)?, inputs, None)
}
