use std::num::NonZeroU64;
use std::time::Duration;

use super::book::BookArgs;
use super::human::HumanArgs;
use super::job::JobArgs;
use super::ladder::LadderArgs;
use super::options::{UniquenessArgs, duration, extra, scale};
use super::{tell, warn};
use crate::generate::BandCount;
use crate::rater::{Column, Extra, RatingOptions, Scale};
use crate::run::{Grading, RateQuery, RateRows};
use crate::scales::se::SeRating;

const EXAMPLES: &str = "Examples:
  sudorate rate --demo
  sudorate rate puzzles.txt -o ratings.csv
  sudorate rate table.csv --keep --scale se,ladder -o rated.csv
  sudorate rate --demo --where 'er >= 7.5 and depth == 1 and clues <= 24' --limit 10
  sudorate rate puzzles.txt --band easy:1.0-1.5 --band hard:7-12 -n 500 --with trace -o set.jsonl
  sudorate rate big.txt.gz --shard 3/8 --resume -o part3.csv";

fn columns() -> String {
    let lines = Column::all().map(|column| format!("  {:<14}{}\n", column.name(), column.heading().help));
    format!("Columns:\n{}\n", lines.collect::<String>())
}

/// Rate puzzles: one row for each record, on one or more scales
///
/// The default rating is ER, the Explainer Rating: the difficulty of the hardest step that Sudoku Explainer 1.2.1 takes,
/// from 1.0 for the last cell of a house to 11.9 for the hardest puzzles known.
///
/// The layout of each input is detected. Rows come in input order and are the same at any thread count. A record that
/// cannot be rated gets its status and a note, and the run goes on.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = columns() + EXAMPLES)]
#[command(mut_arg("format", |arg| arg.value_parser(super::options::format(|_| true))))]
#[command(mut_arg("output", |arg| arg.value_parser(super::options::plain_file_or_page())))]
pub(super) struct RateArgs {
    #[command(flatten)]
    rows: RowArgs,
}

// All that `grade` takes too.
#[derive(clap::Args)]
pub(super) struct RowArgs {
    #[command(flatten)]
    scales: ScaleArgs,

    /// More columns, separated by commas
    #[arg(long, value_name = "EXTRA", value_delimiter = ',', value_parser = extra(|_| true), help_heading = "Rating")]
    with: Vec<Extra>,

    /// Write only the rows that match, such as 'er >= 7.5 and clues <= 24' or 'needs(xy-wing)'
    ///
    /// Compare any column with < <= == != >= > or `in (a, b)`, and join with and, or, not and parentheses. There are
    /// also uses(TECHNIQUE), needs(TECHNIQUE), solves(TECHNIQUE, ...) and empty(COLUMN). The input's own columns need --keep. The scales that
    /// are mentioned are added, and work on a puzzle ends as soon as it cannot match.
    #[arg(long = "where", value_name = "EXPR", help_heading = "Selection")]
    filter: Option<String>,

    /// Take a stratified sample, with a quota written [NAME:][COUNT:]CONDITION, as for `generate`
    ///
    /// Give it once for each band. The condition is a range of ER such as 2.6-4.4, or an expression. A record goes to
    /// the first band that it matches and that has room, which the column `band` names. The run ends when all are full.
    #[arg(long, conflicts_with_all = ["shard", "unordered"], help_heading = "Selection")]
    band: Vec<String>,

    /// How many rows in each band that has no count of its own [default: all that match]
    #[arg(short = 'n', long, value_name = "N", requires = "band", help_heading = "Selection")]
    count: Option<NonZeroU64>,

    /// End the run after this many rows
    #[arg(long, value_name = "N", help_heading = "Selection")]
    limit: Option<NonZeroU64>,

    #[command(flatten)]
    job: JobArgs,

    #[command(flatten)]
    book: BookArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rating")]
struct ScaleArgs {
    /// The scales, separated by commas. A flag that belongs to a scale adds it [default: se]
    #[arg(long, value_delimiter = ',', value_parser = scale(|_| true))]
    scale: Vec<Scale>,

    #[command(flatten)]
    ladder: LadderArgs,

    #[command(flatten)]
    human: HumanArgs,

    #[command(flatten)]
    uniqueness: UniquenessArgs,

    /// Check every step: those of ladder, b and w by their proofs, and se's by walking the path again without shortcuts
    #[arg(long)]
    verify: bool,

    /// Add er_low and er_high: the range of ER over the puzzle and N isomorphs of it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    morphs: Option<u32>,

    /// Chooses the isomorphs
    #[arg(long, default_value_t = 0, requires = "morphs")]
    seed: u64,

    /// Give up on a puzzle as soon as its ER is known to be higher
    #[arg(long, value_name = "ER", help_heading = "Limits")]
    max_er: Option<SeRating>,

    /// Give up on a puzzle after this much work on a scale. A unit is roughly a microsecond, and counts the same on
    /// every machine
    #[arg(long, value_name = "UNITS", help_heading = "Limits")]
    budget: Option<u64>,

    /// Give up on a puzzle after this time: seconds, or a number with ms, s, m or h
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Limits")]
    timeout: Option<Duration>,
}

impl ScaleArgs {
    fn options(&self, extras: &[Extra]) -> anyhow::Result<RatingOptions> {
        let Self { verify, morphs, seed, max_er, budget, timeout, .. } = *self;
        let (scales, extras, no_uniqueness) = (self.scale.clone(), extras.to_vec(), !self.uniqueness.allowed());
        let (ladder, human_model) = (self.ladder.chosen()?, self.human.load()?);
        Ok(RatingOptions {
            scales,
            extras,
            ladder,
            human_model,
            no_uniqueness,
            verify,
            morphs,
            seed,
            max_er,
            budget,
            timeout,
        })
    }
}

impl RowArgs {
    /// `answers` says what to grade, and in which column.
    pub(super) fn run(self, answers: Option<(Grading, String)>) -> anyhow::Result<()> {
        let Self { scales, with: extras, filter: condition, band: bands, count, limit, job, book } = self;
        let rater = scales.options(&extras)?.rater()?;
        job.outputs().try_for_each(|output| scales.ladder.protect_from(output))?;
        job.outputs().try_for_each(|output| scales.human.protect_from(output))?;
        let (grading, column) = answers.unzip();
        let inputs = job.open(column)?;
        let query = RateQuery { extras, condition, bands, count, grading };
        let mut rows = RateRows::new(&rater, &query, &inputs, job.style())?;
        rows.allow_stops(limit.is_some());
        job.run(&rows, inputs, limit, book.book())?;
        for BandCount { name, quota, found, .. } in rows.bands() {
            if found < quota && quota < u64::MAX {
                warn(format_args!("the band {name} has {found} of {quota} rows"));
            } else if !job.run.quiet {
                tell(format_args!("band {name}: {found}"));
            }
        }
        Ok(())
    }
}

pub(super) fn run(args: RateArgs) -> anyhow::Result<()> {
    args.rows.run(None)
}
