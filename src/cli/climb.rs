use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use indicatif::HumanCount;

use super::options::{InputArgs, RunArgs};
use super::order::{OrderArgs, Unfilled, hit_rate, pace, rater};
use super::progress::Progress;
use super::stream::stream;
use super::tell;
use crate::SeRating;
use crate::batch::{End, Flow};
use crate::filter::{Filter, Selection};
use crate::generate::{Climb, Ending, Start};
use crate::rater::{Failure, Scale, validate};
use crate::run::{InputRecord, Inputs, Intake, Task};

/// The most unusable records that are named one by one.
const MAX_WARNINGS: u64 = 10;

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
pub(super) struct Args {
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

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let began = Instant::now();
    let climb = args.climb()?;
    let inputs = args.input.open()?;
    let mut writer = args.order.writer(&climb.settings, &["start", "moves"], Some(&inputs))?;
    let Some(starts) = read_starts(inputs, &args.run)? else { return Ok(()) };

    let mut progress = Progress::new(args.run.quiet, Some(climb.count));
    let (ending, standing) = climb.run(starts, &args.run.batch_options(), &mut |found, standing| {
        if let Some((found, trail)) = found {
            writer.add(found, "", |row| {
                row.values(&[trail.start.into(), trail.moves.into()]);
            });
        }
        progress.update_with(standing.found, standing.tried, || {
            let rate = hit_rate(standing.found, standing.tried);
            format!("{} of {} ({rate}), highest ER {}", standing.found, climb.count, standing.summit)
        });
        writer.flush(&progress)
    })?;
    writer.flush(&progress)?;
    drop(progress);

    if !args.run.quiet {
        if standing.summit > SeRating::default() {
            tell(format_args!("highest ER {}", standing.summit));
        }
        tell(pace(standing.found, standing.tried, began.elapsed()));
    }
    let found = HumanCount(standing.found);
    let cause = match ending {
        Ending::Filled => return Ok(()),
        Ending::Interrupted => {
            tell(format_args!("sudorate: interrupted after {found} puzzles"));
            return Ok(());
        }
        Ending::Exhausted => "no puzzle is left to move from; give it more starts".into(),
        Ending::OutOfPatience => format!(
            "the last {} brought neither a match nor a higher ER; try other starts, or raise --patience",
            HumanCount(climb.patience)
        ),
    };
    Err(Unfilled(format!("the climb ended with {found} of {} puzzles: {cause}", HumanCount(climb.count))).into())
}

impl Args {
    fn climb(&self) -> anyhow::Result<Climb> {
        let filter = self.order.filter()?;
        let mut settings = self.order.settings()?;
        settings.add(Scale::Se);
        let rater = rater(settings);
        let settings = Arc::clone(Selection::rater_for(&Filter::all(filter.clone()), &rater)?.settings());
        let (count, patience) = (self.count.get(), self.patience.get());
        Ok(Climb { seed: self.order.seed, width: self.width.into(), count, patience, filter, settings })
    }
}

/// Passes over bad records with a warning. `None` after an interrupt.
fn read_starts(inputs: Inputs, run: &RunArgs) -> anyhow::Result<Option<Vec<Start>>> {
    let (mut starts, mut unusable) = (Vec::new(), 0);
    let end = stream(&Starts(inputs.names()), inputs, run, |_, records| {
        for record in records {
            match record {
                Ok(start) => starts.push(start),
                Err(warning) => {
                    unusable += 1;
                    if unusable <= MAX_WARNINGS {
                        tell(format_args!("sudorate: passing over {warning}"));
                    }
                }
            }
        }
        Ok(())
    })?;
    if unusable > MAX_WARNINGS {
        tell(format_args!("sudorate: passed over {} records in all", HumanCount(unusable)));
    }
    anyhow::ensure!(end == End::Interrupted || !starts.is_empty(), "no puzzle to start from");
    Ok((end != End::Interrupted).then_some(starts))
}

/// Finds the records that a climb can start from. Holds the inputs' names.
struct Starts(Vec<String>);

impl Starts {
    fn warning(&self, entry: &InputRecord<'_>, cause: &str) -> String {
        format!("line {} of {}: {cause}", entry.record.line(), self.0[entry.input])
    }
}

impl Task for Starts {
    type Worker = Intake;
    type Tally = Vec<Result<Start, String>>;

    fn worker(&self, _: &Arc<AtomicBool>) -> Intake {
        Intake::default()
    }

    fn foresee<'a>(&self, intake: &mut Intake, entries: impl Iterator<Item = InputRecord<'a>>) {
        intake.foresee(entries);
    }

    fn record(&self, intake: &mut Intake, entry: &InputRecord<'_>, _: &mut Vec<u8>, tally: &mut Self::Tally) -> Flow {
        let start = intake.take(entry).and_then(|(puzzle, solutions)| {
            let solution = *validate(puzzle, solutions)?;
            match puzzle.removed() {
                Some(_) => Err(Failure::malformed("a climb starts from clues alone, not from pencil marks")),
                None => Ok(Start { number: entry.ordinal + 1, puzzle: solution.puzzle(puzzle.filled()), solution }),
            }
        });
        tally.push(start.map_err(|failure| self.warning(entry, &failure.note)));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, tally: &mut Self::Tally) {
        tally.push(Err(self.warning(entry, &Failure::fault(message).note)));
    }
}
