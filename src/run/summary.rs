//! Statistics of the rows of a run or of a result file.

use std::cmp::Reverse;
use std::sync::LazyLock;
use std::time::Duration;

use super::distribution::Distribution;
use crate::base::error::Error;
use crate::input::Notices;
use crate::output::{Figure, Format, ResultReader, StoredField, statistics};
use crate::rater::{Column, Scale, Status};
use crate::scales::Heading;
use crate::scales::se::SeRating;
use crate::scales::se::scale::tenths;
use crate::value::{Kind, Value};

/// The ranking numbers of a row, each with its column's place. Of two rows, the greater is the harder.
type RankKey = Vec<(Reverse<usize>, u64)>;

/// The first of the rows that rank highest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hardest {
    pub(crate) file: Option<String>,
    pub(crate) line: String,
    pub(crate) puzzle: String,
}

/// Statistics of a run's rows. See [`Run`](crate::Run) for an example.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    statuses: [u64; Status::ALL.len()],
    /// One for each of [`Self::columns`], or none before the first values.
    pub(crate) distributions: Vec<Distribution>,
    pub(crate) hardest: Option<Hardest>,
    top: RankKey,
    /// That of the last row, kept for its memory.
    latest: RankKey,
    pub(crate) notices: Option<Notices>,
}

impl Summary {
    /// What reading passed over or found doubtful, if this is the summary of a run.
    pub fn notices(&self) -> Option<&Notices> {
        self.notices.as_ref()
    }

    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// The number of rows with a status.
    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// Each ER that occurred, ascending, with its number of rows.
    pub fn er_counts(&self) -> impl Iterator<Item = (SeRating, u64)> {
        let tenths = self.of(Column::ER).into_iter().flat_map(Distribution::numbers);
        tenths.map(|(tenths, count)| (SeRating::from_tenths(tenths as u8), count))
    }

    /// The columns that are counted, in the order of their places. A scale's binned ones follow its others.
    pub(crate) fn columns() -> impl Iterator<Item = Column> {
        let counted = |scale: &Scale, is_binned: bool| {
            let fits = move |column: &Column| column.heading().statistic.is_some_and(|it| (it.bin > 1) == is_binned);
            Column::of(scale.stage()).filter(fits)
        };
        let figures = Scale::ALL.iter().flat_map(move |scale| counted(scale, false).chain(counted(scale, true)));
        [Column::CLUES].into_iter().chain(figures).chain([Column::VERDICT])
    }

    pub(crate) fn of(&self, column: Column) -> Option<&Distribution> {
        self.distributions.iter().find(|distribution| distribution.heading.name == column.name())
    }

    /// Of the first column of each scale, and of the verdicts.
    #[doc(hidden)]
    pub fn headlines(&self) -> impl Iterator<Item = &Distribution> {
        Scale::ALL.iter().filter_map(|scale| self.of(Column::of(scale.stage()).next()?)).chain(self.of(Column::VERDICT))
    }

    /// The figures that make the hardest row so.
    #[doc(hidden)]
    pub fn hardness(&self) -> impl Iterator<Item = (&Distribution, Value<'static>)> {
        let figures = self.top.iter().map(|&(Reverse(place), number)| (&self.distributions[place], number));
        figures.map(|(distribution, number)| (distribution, distribution.value(number)))
    }

    /// All that is known of the hardest row, by column.
    #[doc(hidden)]
    pub fn hardest_fields(&self) -> Vec<(&'static str, String)> {
        let Some(Hardest { file, line, puzzle }) = self.hardest.clone() else { return Vec::new() };
        let place = file.map(|file| ("file", file)).into_iter().chain([("line", line), ("puzzle", puzzle)]);
        place.chain(self.hardness().map(|(column, value)| (column.heading.name, value.to_string()))).collect()
    }

    /// The statuses that occurred.
    #[doc(hidden)]
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.into_iter().map(|status| (status, self.count(status))).filter(|&(_, count)| count > 0)
    }

    #[inline]
    pub(crate) fn add_status(&mut self, status: Status) {
        self.statuses[status as usize] += 1;
    }

    /// Counts a row's values, each with its column's place. `locate` is asked only for the hardest row so far.
    #[inline]
    pub(crate) fn add_values<'a>(
        &mut self,
        values: impl IntoIterator<Item = (usize, Value<'a>)>,
        locate: impl FnOnce() -> Hardest,
    ) {
        if self.distributions.is_empty() {
            self.distributions.extend(Self::columns().filter_map(|column| Distribution::new(column.heading())));
        }
        self.latest.clear();
        for (place, value) in values {
            let distribution = &mut self.distributions[place];
            if let Some(number) = distribution.add(value).filter(|_| distribution.statistic.ranks) {
                self.latest.push((Reverse(place), number));
            }
        }
        if self.latest > self.top {
            std::mem::swap(&mut self.latest, &mut self.top);
            self.hardest = Some(locate());
        }
    }

    /// Adds the rows that come after this summary's.
    pub(crate) fn merge(&mut self, later: Self) {
        self.statuses.iter_mut().zip(later.statuses).for_each(|(count, more)| *count += more);
        if self.distributions.is_empty() {
            self.distributions = later.distributions;
        } else {
            self.distributions.iter_mut().zip(&later.distributions).for_each(|(sum, more)| sum.merge(more));
        }
        if later.top > self.top {
            (self.top, self.hardest) = (later.top, later.hardest);
        }
    }

    /// Of a result file in any format.
    pub(crate) fn read(results: ResultReader) -> Result<Self, Error> {
        let mut summary = Self::default();
        results.for_each(&Self::stored_names(), |row| summary.add_stored(row))?;
        Ok(summary)
    }

    /// The columns of a result file that [`Self::add_stored`] takes.
    pub(crate) fn stored_names() -> Vec<&'static str> {
        ["status", "file", "line", "puzzle"].into_iter().chain(Self::columns().map(Column::name)).collect()
    }

    pub(crate) fn add_stored(&mut self, row: &[StoredField<'_>]) -> Result<(), String> {
        static HEADINGS: LazyLock<Vec<Heading>> = LazyLock::new(|| Summary::columns().map(Column::heading).collect());
        let [status, file, line, puzzle, figures @ ..] = row else { unreachable!("a field for each column") };
        let status = status.text().ok_or("it has no status, so this is not a result file of sudorate")?;
        self.add_status(status.parse().map_err(|_| format!("{status:?} is not a status"))?);
        let values = figures.iter().zip(&*HEADINGS).map(|(field, heading)| match heading.kind {
            Kind::Tenths => field.parse().map(tenths),
            Kind::Integer if heading.statistic.is_some_and(|it| it.bin > 1) => field.parse::<u64>().map(Value::from),
            Kind::Integer => field.parse::<u8>().map(|small| small.map(u64::from).into()),
            _ => Ok(field.text().map(Value::Text).into()),
        });
        self.add_values(values.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate(), || Hardest {
            file: file.text().map(String::from),
            line: line.text().unwrap_or_default().into(),
            puzzle: puzzle.text().unwrap_or_default().into(),
        });
        Ok(())
    }

    /// Rows of `measure`, `key` and `value`.
    pub(crate) fn measures(&self) -> Vec<[Figure; 3]> {
        let mut table = vec![[Figure::text("rows"), Figure::Empty, Figure::count(self.rows())]];
        let mut count =
            |measure, key, rows| table.push([Figure::text(measure), Figure::Text(key), Figure::count(rows)]);
        self.statuses().for_each(|(status, rows)| count("status", status.to_string(), rows));
        for distribution in &self.distributions {
            distribution.counts().into_iter().for_each(|(key, rows)| count(distribution.heading.name, key, rows));
        }
        for (key, value) in self.hardest_fields() {
            table.push(["hardest_puzzle", key, &value].map(Figure::text));
        }
        table
    }

    /// The measures as a file. `pace` is the records that a run did and the time that it took.
    #[doc(hidden)]
    pub fn to_table(&self, format: Format, pace: Option<(u64, Duration)>) -> Vec<u8> {
        let mut table = self.measures();
        if let Some((records, elapsed)) = pace {
            let seconds = elapsed.as_secs_f64();
            let figures = [("seconds", seconds, 3), ("puzzles_per_second", records as f64 / seconds, 2)];
            for (key, value, decimals) in figures {
                table.push([Figure::text("run"), Figure::text(key), Figure::decimal(value, decimals)]);
            }
        }
        statistics(format, &["measure", "key", "value"], table)
    }
}
