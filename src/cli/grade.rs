use super::rate;
use crate::run::Grading;

/// Grade answers, and rate their puzzles
///
/// Writes the rows of `rate` with a verdict (solved, partial, wrong or unreadable), and right, wrong and blank, which
/// count the cells that the puzzle left open. The note names the first mistake.
///
/// An answer may stand in prose, Markdown, LaTeX or JSON. Of several grids the last one counts, unless it only repeats
/// the puzzle. Whatever comes before </think> is passed over.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("graded").required(true))]
#[command(after_help = "Examples:
  sudorate grade replies.jsonl --answer response --keep -o graded.jsonl
  sudorate grade replies.jsonl --answer response | sudorate stats --by er --bin 1
  sudorate grade games.csv --moves log --where 'verdict == wrong'")]
pub(super) struct GradeArgs {
    /// The column of answers, by name or by number from 1: grids, whole or in part
    #[arg(long, value_name = "COLUMN", group = "graded")]
    answer: Option<String>,

    /// The column of moves, such as 'r1c2=3 r4c5<>6'. Adds moves, first_wrong and first_guess, which count from 1
    ///
    /// A guess is true, but no step of the ladder gives it in that position. --ladder chooses the techniques.
    #[arg(long, value_name = "COLUMN", group = "graded")]
    moves: Option<String>,

    #[command(flatten)]
    rate: rate::RowArgs,
}

pub(super) fn run(GradeArgs { answer, moves, rate }: GradeArgs) -> anyhow::Result<()> {
    let grading = if moves.is_some() { Grading::Moves } else { Grading::Answer };
    rate.run(answer.or(moves).map(|column| (grading, column)))
}
