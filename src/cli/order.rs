//! What `generate` and `climb` share: how new puzzles are chosen, and how they are written.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use indicatif::HumanCount;

use super::ladder::LadderArgs;
use super::options::{RunArgs, UniquenessArgs, extra, named_file, one_of, plain_file, scale};
use super::progress::{Progress, per_second};
use super::{tell, usage};
use crate::base::error::Error;
use crate::generate::{BandCount, Ending, Order, OrderProgress};
use crate::output::{Format, Output};
use crate::rater::{Extra, Rater, Scale, Settings, Stage};
use crate::run::{Destination, MakeJob, MakeObserver};

/// The most unusable records that are named one by one.
const MAX_WARNINGS: u64 = 10;
/// `None` is a puzzle a line.
static FORMATS: LazyLock<Vec<Option<Format>>> =
    LazyLock::new(|| [None].into_iter().chain(Format::ALL.map(Some)).collect());

/// The search ended before it had all that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Unfilled(pub(super) String);

#[derive(clap::Args)]
pub(super) struct OrderArgs {
    /// Chooses the puzzles. A seed gives the same ones on every machine and at any thread count
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Only puzzles that match, such as 'er >= 7.5 and clues <= 24' or 'needs(xy-wing)'. See `sudorate help rate`
    #[arg(long = "where", value_name = "EXPR")]
    filter: Option<String>,

    #[command(flatten, next_help_heading = "Rating")]
    ladder: LadderArgs,

    #[command(flatten, next_help_heading = "Rating")]
    uniqueness: UniquenessArgs,

    /// Also rate N isomorphs of a puzzle, for er_low and er_high
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Rating")]
    morphs: Option<u32>,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = plain_file(), help_heading = "Output")]
    output: Option<PathBuf>,

    /// `text` is a puzzle a line; the others are tables with ratings [default: as the file's ending says, else csv
    /// with --scale or --with, else text]
    #[arg(long, value_parser = one_of(&FORMATS, |format| format.map_or("text", Format::name)), help_heading = "Output")]
    format: Option<ChosenFormat>,

    /// The scales in a table, besides those that a condition mentions [default: se]
    #[arg(long, value_delimiter = ',', value_parser = scale(|_| true), help_heading = "Output")]
    scale: Vec<Scale>,

    /// More columns in a table. No seed could repeat micros
    #[arg(long, value_name = "EXTRA", value_delimiter = ',', value_parser = extra(|extra| extra != Extra::Micros), help_heading = "Output")]
    with: Vec<Extra>,
}

/// Keeps clap from reading a nested `Option` as a flag whose value may be left out.
type ChosenFormat = Option<Format>;

impl OrderArgs {
    pub(super) fn order(&self, count: NonZeroU64, patience: NonZeroU64) -> anyhow::Result<Order> {
        let (condition, rater) = (self.filter.clone(), Rater::new(Arc::new(self.settings()?), None));
        Ok(Order { count: count.get(), seed: self.seed, condition, patience: patience.get(), rater })
    }

    /// `None` for text.
    fn format(&self) -> anyhow::Result<Option<Format>> {
        let has_columns = !self.scale.is_empty() || !self.with.is_empty();
        match self.format {
            Some(None) if has_columns => Err(usage("--scale and --with need a table: choose csv, tsv or jsonl")),
            Some(format) => Ok(format),
            None => Ok(self.output.as_deref().and_then(Format::of_path).or(has_columns.then(Format::default))),
        }
    }

    /// With the scales that the output shows, which for text are none.
    fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = Settings {
            ladder: self.ladder.load()?,
            no_uniqueness: !self.uniqueness.allowed(),
            morphs: self.morphs.unwrap_or(0),
            seed: self.seed,
            ..Settings::default()
        };
        let implied = [
            (self.scale.is_empty() && self.format()?.is_some()).then_some(Stage::Se),
            self.ladder.is_given().then_some(Stage::Ladder),
            self.morphs.map(|_| Stage::Morphs),
        ];
        self.scale.iter().for_each(|&scale| settings.add(scale));
        implied.into_iter().flatten().for_each(|stage| settings.add(stage));
        settings.add_extras(&self.with)?;
        Ok(settings)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    /// Runs a search with a progress bar, and sums it up.
    pub(super) fn run(
        &self,
        run: &RunArgs,
        search: impl FnOnce(MakeJob<'_>) -> Result<(Ending, OrderProgress), Error>,
    ) -> anyhow::Result<(Ending, OrderProgress)> {
        let began = Instant::now();
        self.ladder.protect_from(self.path())?;
        let destination = self.path().map_or_else(|| Destination::Stream(Output::stdout()), Destination::File);
        let mut display = OrderDisplay { quiet: run.quiet, bar: None, unusable: 0 };
        let (format, batch) = (self.format()?, run.batch_options());
        let outcome = search(MakeJob { destination, format, extras: &self.with, batch, observer: &mut display });
        drop(display.bar);
        if display.unusable > MAX_WARNINGS {
            tell(format_args!("sudorate: passed over {} records in all", HumanCount(display.unusable)));
        }
        let (ending, progress) = outcome?;
        let (found, tried, elapsed) = (HumanCount(progress.found()), progress.tried, began.elapsed());
        if !run.quiet {
            progress.bands.iter().filter(|band| !band.name.is_empty()).for_each(|band| tell(describe(band, tried)));
            summit(&progress).into_iter().for_each(tell);
            let (seconds, pace) = (elapsed.as_secs_f64(), per_second(tried, elapsed));
            tell(format_args!("{found} found among {} tried in {seconds:.3} s, {pace} a second", HumanCount(tried)));
        }
        if ending == Ending::Interrupted {
            tell(format_args!("sudorate: interrupted after {found} puzzles"));
        }
        Ok((ending, progress))
    }
}

struct OrderDisplay {
    quiet: bool,
    bar: Option<Progress>,
    unusable: u64,
}

impl MakeObserver for OrderDisplay {
    fn tick(&mut self, progress: &OrderProgress) {
        let total = || progress.bands.iter().fold(0, |total, band| band.quota.saturating_add(total));
        let bar = self.bar.get_or_insert_with(|| Progress::new(self.quiet, Some(total())));
        let remark = || summit(progress).into_iter().fold(open_bands(progress), |bands, summit| bands + ", " + &summit);
        bar.update_with(progress.found(), progress.tried, remark);
    }

    fn passed_over(&mut self, record: &str) {
        self.unusable += 1;
        if self.unusable <= MAX_WARNINGS {
            tell(format_args!("sudorate: passing over {record}"));
        }
    }

    fn around_output(&mut self, write: &mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error> {
        match &self.bar {
            Some(bar) => bar.around_output(write),
            None => write(),
        }
    }
}

fn summit(progress: &OrderProgress) -> Option<String> {
    (progress.summit.tenths() > 0).then(|| format!("highest ER {}", progress.summit))
}

pub(super) fn open_bands(progress: &OrderProgress) -> String {
    let open = progress.bands.iter().filter(|band| band.found < band.quota);
    open.map(|band| describe(band, progress.tried)).collect::<Vec<_>>().join("; ")
}

/// A full band's hit rate is that of the puzzles tried until it filled.
fn describe(&BandCount { ref name, quota, found, last }: &BandCount, tried: u64) -> String {
    let tried = if found == quota { last } else { tried };
    let rate = match tried.checked_div(found) {
        None => "no hit".into(),
        Some(..10) => format!("{:.0}%", 100.0 * found as f64 / tried as f64),
        Some(tries) => format!("1 in {}", HumanCount(tries)),
    };
    format!("{name}{}{} of {} ({rate})", if name.is_empty() { "" } else { ": " }, HumanCount(found), HumanCount(quota))
}
