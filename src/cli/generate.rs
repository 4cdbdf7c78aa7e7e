use std::num::NonZeroU64;
use std::time::Instant;

use indicatif::HumanCount;

use super::options::{RunArgs, one_of};
use super::order::{OrderArgs, Unfilled, hit_rate, pace, rater};
use super::progress::Progress;
use super::tell;
use crate::generate::{Band, Draw, Drawn, Ending, Standing};
use crate::generate::{Generator, Symmetry};
use crate::value::Value;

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
pub(super) struct Args {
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

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let began = Instant::now();
    let draw = args.draw()?;
    let (bands, is_banded) = (draw.bands(), !args.band.is_empty());
    let leading: &[&str] = if is_banded { &["index", "band"] } else { &["index"] };
    let mut writer = args.order.writer(draw.settings(), leading, None)?;
    let total = bands.iter().fold(0, |total, band| band.quota.saturating_add(total));
    let mut progress = Progress::new(args.run.quiet, Some(total));
    let (ending, standing) = draw.run(&args.run.batch_options(), |drawn, standing| {
        for Drawn { index, band, found } in drawn {
            let name = &bands[*band].name;
            writer.add(found, name, |row| {
                row.value(Value::Integer(*index));
                if is_banded {
                    row.value(Value::UserText(name.as_bytes()));
                }
            });
        }
        progress.update_with(standing.found(), standing.tried, || open_bands(bands, standing).join("; "));
        writer.flush(&progress)
    })?;
    writer.flush(&progress)?;
    drop(progress);

    if !args.run.quiet {
        (0..args.band.len()).for_each(|band| tell(describe(bands, band, &standing)));
        tell(pace(standing.found(), standing.tried, began.elapsed()));
    }
    match ending {
        Ending::Filled => {}
        Ending::Interrupted => {
            tell(format_args!("sudorate: interrupted after {} puzzles", HumanCount(standing.found())))
        }
        Ending::OutOfPatience | Ending::Exhausted => {
            let (patience, open) = (HumanCount(args.patience.get()), open_bands(bands, &standing).join("; "));
            let advice = "Ask for less, raise --patience, or reach high ratings with `sudorate climb`";
            let message = format!("the request looks unreachable: none of the last {patience} puzzles was wanted");
            return Err(Unfilled(format!("{message}\nStill short: {open}\n{advice}")).into());
        }
    }
    Ok(())
}

impl Args {
    fn draw(&self) -> anyhow::Result<Draw> {
        let (shared, count) = (self.order.filter()?, self.count.get());
        let bands = match &self.band[..] {
            [] => vec![Band::whole(count, shared.as_ref())],
            texts => texts.iter().map(|text| Band::parse(text, count, shared.as_ref())).collect::<Result<_, _>>()?,
        };
        let generator = Generator::new(self.order.seed).with_symmetry(self.symmetry);
        Ok(Draw::new(generator, bands, &rater(self.order.settings()?), self.patience.get())?)
    }
}

fn open_bands(bands: &[Band], standing: &Standing) -> Vec<String> {
    let open = (0..bands.len()).filter(|&band| standing.bands[band].0 < bands[band].quota);
    open.map(|band| describe(bands, band, standing)).collect()
}

/// A full band's hit rate is that of the puzzles tried until it filled.
fn describe(bands: &[Band], band: usize, standing: &Standing) -> String {
    let (Band { name, quota, .. }, (found, last)) = (&bands[band], standing.bands[band]);
    let rate = hit_rate(found, if found == *quota { last } else { standing.tried });
    format!("{name}{}{} of {} ({rate})", if name.is_empty() { "" } else { ": " }, HumanCount(found), HumanCount(*quota))
}
