//! What `generate` and `climb` share: how new puzzles are chosen, and how they are written.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::HumanCount;

use super::ladder::LadderArgs;
use super::options::{UniquenessArgs, extra, named_file, one_of, plain_file, scale};
use super::progress::{Progress, per_second};
use super::usage;
use crate::base::error::Error;
use crate::filter::Filter;
use crate::generate::{self, Found};
use crate::output::{Format, Output, Row, Table};
use crate::rater::{Column, Extra, Rated, Rater, Scale, Settings, Stage};
use crate::run::Inputs;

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
    pub(super) seed: u64,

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
    pub(super) fn filter(&self) -> anyhow::Result<Option<Filter>> {
        Ok(self.filter.as_deref().map(generate::condition).transpose()?)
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
    pub(super) fn settings(&self) -> anyhow::Result<Settings> {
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
        self.with.iter().map(|extra| extra.stage()).chain(implied).flatten().for_each(|stage| settings.add(stage));
        Ok(settings)
    }

    /// Opens the output and writes its header. `leading` names the command's own columns.
    pub(super) fn writer(
        &self,
        settings: &Settings,
        leading: &[&str],
        inputs: Option<&Inputs>,
    ) -> anyhow::Result<Writer> {
        let columns = Column::list(settings, &self.with);
        let names = leading.iter().copied().chain(columns.iter().map(|column| column.name()));
        let table = self.format()?.map(|format| Table::new(format, names.map(|name| (name, crate::value::Kind::Text))));
        let path = self.path();
        self.ladder.protect_from(path)?;
        inputs.map(|inputs| inputs.protect_from(path)).transpose()?;
        let output = Output::file_or_stdout(path)?;
        Ok(Writer { pending: table.as_ref().map(Table::header).unwrap_or_default(), output, table, columns })
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }
}

/// A rater with exactly these scales, even if they are none.
pub(super) fn rater(settings: Settings) -> Rater {
    Rater::new(Arc::new(settings), None)
}

pub(super) struct Writer {
    output: Output<'static>,
    table: Option<Table>,
    columns: Vec<Column>,
    pending: Vec<u8>,
}

impl Writer {
    /// In text a remark follows the puzzle. In a table `lead` fills the command's own columns.
    pub(super) fn add(&mut self, found: &Found, remark: &str, lead: impl FnOnce(&mut Row<'_>)) {
        let Some(table) = &self.table else {
            found.puzzle.write_to(&mut self.pending);
            let gap = if remark.is_empty() { "" } else { " " };
            return self.pending.extend([gap, remark, "\n"].into_iter().flat_map(str::bytes));
        };
        let rated = Rated::new(Some(&found.puzzle), found.rating.clone());
        let mut row = table.row(&mut self.pending);
        lead(&mut row);
        self.columns.iter().for_each(|column| _ = row.value(column.value(&rated)));
        row.end();
    }

    pub(super) fn flush(&mut self, progress: &Progress) -> Result<(), Error> {
        if !self.pending.is_empty() {
            progress.around_output(|| self.output.write(&self.pending))?;
            self.pending.clear();
        }
        Ok(())
    }
}

/// As "1 in 250", or as a share if hits are common.
pub(super) fn hit_rate(found: u64, tried: u64) -> String {
    match tried.checked_div(found) {
        None => "no hit".into(),
        Some(..10) => format!("{:.0}%", 100.0 * found as f64 / tried as f64),
        Some(tries) => format!("1 in {}", HumanCount(tries)),
    }
}

/// The last line of a summary.
pub(super) fn pace(found: u64, tried: u64, elapsed: Duration) -> String {
    let (seconds, pace) = (elapsed.as_secs_f64(), per_second(tried, elapsed));
    format!("{} found among {} tried in {seconds:.3} s, {pace} a second", HumanCount(found), HumanCount(tried))
}
