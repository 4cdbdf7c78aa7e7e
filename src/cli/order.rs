//! What `generate`, `climb` and `derive` share: how new puzzles are chosen, and how they are written.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::book::BookArgs;
use super::human::HumanArgs;
use super::ladder::LadderArgs;
use super::options::{RunArgs, UniquenessArgs, extra, format, named_file, plain_file_or_page, scale};
use super::progress::{Progress, per_second};
use super::{tell, usage};
use crate::base::error::Error;
use crate::generate::{BandCount, Ending, Order, OrderProgress};
use crate::output::{Format, Output};
use crate::rater::{Extra, RatingOptions, Scale};
use crate::run::{Destination, MakeJob, MakeObserver};

/// The most unusable records that are named one by one.
const MAX_WARNINGS: u64 = 10;
/// When a slow search first speaks up. It waits four times as long for each further word.
const FIRST_NOTICE: Duration = Duration::from_secs(2);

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
    human: HumanArgs,

    #[command(flatten, next_help_heading = "Rating")]
    uniqueness: UniquenessArgs,

    /// Also rate N isomorphs of a puzzle, for er_low and er_high
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Rating")]
    morphs: Option<u32>,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = plain_file_or_page(), help_heading = "Output")]
    output: Option<PathBuf>,

    /// `text` is a puzzle a line, `html` a book to print, and the others are tables [default: as the file's ending says,
    /// else csv with --scale or --with, else text]
    #[arg(long, value_parser = format(|_| true), help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    book: BookArgs,

    /// The scales in a table, besides those that a condition mentions [default: se for generate, and a climb's measure]
    #[arg(long, value_delimiter = ',', value_parser = scale(|_| true), help_heading = "Output")]
    scale: Vec<Scale>,

    /// More columns in a table. No seed could repeat micros
    #[arg(long, value_name = "EXTRA", value_delimiter = ',', value_parser = extra(|extra| extra != Extra::Micros), help_heading = "Output")]
    with: Vec<Extra>,
}

impl OrderArgs {
    /// With `shows_se`, a table or a book has the SE scale unless --scale names others.
    pub(super) fn order(
        &self,
        count: NonZeroU64,
        patience: Option<NonZeroU64>,
        shows_se: bool,
    ) -> anyhow::Result<Order> {
        let (condition, rater) = (self.filter.clone(), self.options(shows_se)?.rater_for_orders()?);
        Ok(Order { count: count.get(), seed: self.seed, condition, patience: patience.map(NonZeroU64::get), rater })
    }

    fn format(&self) -> anyhow::Result<Format> {
        let has_columns = !self.scale.is_empty() || !self.with.is_empty();
        match self.format.or_else(|| Format::of_path_or_book(self.output.as_deref()?)) {
            Some(Format::Text) if has_columns => {
                Err(usage("--scale and --with need a table: choose csv, tsv, jsonl, parquet or arrow"))
            }
            format => Ok(format.unwrap_or(if has_columns { Format::Csv } else { Format::Text })),
        }
    }

    /// With the scales that the output shows, which for text are none.
    fn options(&self, shows_se: bool) -> anyhow::Result<RatingOptions> {
        let is_se = shows_se && self.scale.is_empty() && self.format()? != Format::Text;
        Ok(RatingOptions {
            scales: if is_se { vec![Scale::Se] } else { self.scale.clone() },
            extras: self.with.clone(),
            ladder: self.ladder.chosen()?,
            human_model: self.human.load()?,
            no_uniqueness: !self.uniqueness.allowed(),
            morphs: self.morphs,
            seed: self.seed,
            ..RatingOptions::default()
        })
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
        self.human.protect_from(self.path())?;
        let destination = self.path().map_or_else(|| Destination::Stream(Output::stdout()), Destination::File);
        let mut display = OrderDisplay { quiet: run.quiet, began, next_notice: FIRST_NOTICE, bar: None, unusable: 0 };
        let (format, book, batch) = (self.format()?, self.book.book(), run.batch_options());
        let outcome = search(MakeJob { destination, format, extras: &self.with, book, batch, observer: &mut display });
        drop(display.bar);
        if display.unusable > MAX_WARNINGS {
            tell(format_args!("sudorate: passed over {} records in all", HumanCount(display.unusable)));
        }
        let (ending, progress) = outcome?;
        let (found, tried, elapsed) = (HumanCount(progress.found()), progress.tried, began.elapsed());
        if !run.quiet {
            progress.bands.iter().filter(|band| !band.name.is_empty()).for_each(|band| tell(describe(band, tried)));
            progress.summit.iter().for_each(tell);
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
    began: Instant,
    next_notice: Duration,
    bar: Option<Progress>,
    unusable: u64,
}

impl MakeObserver for OrderDisplay {
    fn tick(&mut self, progress: &OrderProgress) {
        let total = Some(progress.wanted()).filter(|&wanted| wanted < u64::MAX);
        let bar = self.bar.get_or_insert_with(|| Progress::new(self.quiet, total));
        let standing = || progress.summit.iter().fold(open_bands(progress), |bands, summit| bands + ", " + summit);
        bar.update_with(progress.found(), progress.tried, standing);

        let elapsed = self.began.elapsed();
        if elapsed >= self.next_notice && !self.quiet && total.is_some() {
            self.next_notice = 4 * elapsed;
            // A bar shows slow progress, but gives no advice.
            let is_stalled = open(progress).any(|band| band.found == 0);
            let is_slow =
                |band: &BandCount| elapsed.as_secs_f64() * (band.quota as f64 / band.found as f64 - 1.0) > 30.0;
            if is_stalled || !std::io::stderr().is_terminal() && open(progress).any(is_slow) {
                let (tried, advice) =
                    (HumanCount(progress.tried), if is_stalled { advice(progress) } else { String::new() });
                let notice = format!("sudorate: still searching after {tried} puzzles: {}{advice}", standing());
                bar.around_message(|| tell(notice));
            }
        }
    }

    fn passed_over(&mut self, record: &str) {
        self.unusable += 1;
        if self.unusable <= MAX_WARNINGS {
            let warn = || tell(format_args!("sudorate: passing over {record}"));
            self.bar.as_ref().map_or_else(warn, |bar| bar.around_message(warn));
        }
    }

    fn around_output(&mut self, write: &mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error> {
        match &self.bar {
            Some(bar) => bar.around_output(write),
            None => write(),
        }
    }
}

fn open(progress: &OrderProgress) -> impl Iterator<Item = &BandCount> {
    progress.bands.iter().filter(|band| band.found < band.quota)
}

pub(super) fn open_bands(progress: &OrderProgress) -> String {
    open(progress).map(|band| describe(band, progress.tried)).collect::<Vec<_>>().join("; ")
}

/// That of the open bands, each on a new line.
pub(super) fn advice(progress: &OrderProgress) -> String {
    let lines: BTreeSet<_> = open(progress).filter(|band| !band.advice.is_empty()).map(|band| &*band.advice).collect();
    lines.into_iter().flat_map(|line| ["\n", line]).collect()
}

/// A full band's hit rate is that of the puzzles tried until it filled.
fn describe(&BandCount { ref name, quota, found, last, .. }: &BandCount, tried: u64) -> String {
    let tried = if found == quota { last } else { tried };
    let rate = match tried.checked_div(found) {
        None => "no hit".into(),
        Some(..10) => format!("{:.0}%", 100.0 * found as f64 / tried as f64),
        Some(tries) => format!("1 in {}", HumanCount(tries)),
    };
    let quota = if quota == u64::MAX { "found".into() } else { format!("of {}", HumanCount(quota)) };
    format!("{name}{}{} {quota} ({rate})", if name.is_empty() { "" } else { ": " }, HumanCount(found))
}
