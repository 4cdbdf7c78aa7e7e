//! The statistics of result files, for each value of a column.

use std::collections::HashMap;
use std::io::Read;

use super::estimate::{Estimate, Sample};
use super::sheet::{Datum, Sheet, SheetBuilder};
use crate::base::error::Error;
use crate::output::{Figure, Format, ResultReader, statistics};
use crate::rater::{Column, Status, Verdict};
use crate::run::{Distribution, Summary};
use crate::scales::Domain;

/// More would be no summary, and a column of ids would fill the memory.
const MOST_GROUPS: usize = 1000;

/// Rows of results, in groups.
pub struct Breakdown {
    pub(crate) column: String,
    /// The width of the bins that numbers are put in.
    pub(crate) bin: Option<f64>,
    groups: HashMap<String, Cohort>,
}

/// The rows that have the same value.
#[derive(Default)]
pub(crate) struct Cohort {
    pub(crate) summary: Summary,
    /// Of the graded rows: the cells that are right, and all that the puzzles left open.
    cells: (u64, u64),
}

impl Cohort {
    /// The share of the graded rows that are solved.
    pub(crate) fn accuracy(&self) -> Option<Estimate> {
        let verdicts = self.summary.of(Column::VERDICT)?.bars();
        let solved = verdicts.iter().find(|(name, _)| name == Verdict::Solved.name()).map_or(0, |&(_, rows)| rows);
        Sample { size: verdicts.iter().map(|(_, rows)| rows).sum(), population: u64::MAX }.share(solved)
    }

    fn cell_accuracy(&self) -> Option<f64> {
        (self.cells.1 > 0).then(|| self.cells.0 as f64 / self.cells.1 as f64)
    }

    pub(crate) fn headline(&self, name: &str) -> Option<&Distribution> {
        self.summary.headlines().find(|headline| headline.heading.name == name)
    }
}

impl Breakdown {
    /// With `bin`, a number belongs to the group of the multiple of that width at or below it.
    pub fn new(column: &str, bin: Option<f64>) -> Result<Self, Error> {
        if bin.is_some_and(|width| !(width > 0.0 && width.is_finite())) {
            return Err(Error::usage("the width of a bin is a number above 0"));
        }
        Ok(Self { column: column.into(), bin, groups: HashMap::new() })
    }

    /// Adds the rows of a result file.
    pub fn read(&mut self, name: &str, rows: impl Read) -> Result<(), Error> {
        self.add(ResultReader::new(name, rows))
    }

    pub(crate) fn add(&mut self, results: ResultReader<'_>) -> Result<(), Error> {
        let names = [Summary::stored_names(), vec!["right", "wrong", "blank"]].concat();
        results.also(&self.column).for_each(&names, |row| {
            let [stored @ .., right, wrong, blank, key] = row else { unreachable!("a field for each column") };
            let key = self.key(key.text().unwrap_or_default());
            if self.groups.len() == MOST_GROUPS && !self.groups.contains_key(&key) {
                return Err(format!("{} has more than {MOST_GROUPS} values; --bin WIDTH groups numbers", self.column));
            }
            let group = self.groups.entry(key).or_default();
            if let (Some(right), Some(wrong), Some(blank)) = (right.parse::<u8>()?, wrong.parse()?, blank.parse()?) {
                group.cells.0 += u64::from(right);
                group.cells.1 += [right, wrong, blank].map(u64::from).iter().sum::<u64>();
            }
            group.summary.add_stored(stored)
        })
    }

    fn key(&self, value: &str) -> String {
        let Some((width, number)) = self.bin.zip(number(value)) else { return value.into() };
        let decimals = width.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        // 0.3 / 0.1 falls just short of 3.
        format!("{:.decimals$}", (number / width + 1e-9).floor() * width)
    }

    /// Numbers ascending, then levels and verdicts in their own order, then other names, and the empty value last.
    pub(crate) fn groups(&self) -> Vec<(&str, &Cohort)> {
        let domains = Summary::columns().map(|column| column.heading().domain);
        let grades: Vec<_> =
            domains.flat_map(|domain| if let Domain::Grades(all) = domain { all } else { &[] }).collect();
        let rank = |name: &str| {
            let grade = grades.iter().position(|grade| grade.eq_ignore_ascii_case(name));
            (name.is_empty(), number(name).unwrap_or(f64::INFINITY), grade.unwrap_or(usize::MAX))
        };
        let mut groups: Vec<_> = self.groups.iter().map(|(name, group)| (name.as_str(), group)).collect();
        groups.sort_by(|(a, _), (b, _)| (rank(a), a).partial_cmp(&(rank(b), b)).expect("no rank is NaN"));
        groups
    }

    pub(crate) fn total(&self) -> Summary {
        let mut total = Summary::default();
        self.groups().into_iter().for_each(|(_, group)| total.merge(group.summary.clone()));
        total
    }

    /// A row for each group: its size, its accuracy if it is graded, and its mean ratings.
    pub fn overview(&self) -> Sheet {
        let mut sheet = SheetBuilder::of(self.groups())
            .column("", &self.column, |(name, _)| Datum::text(if name.is_empty() { "(empty)" } else { name }))
            .column("group", "", |(name, _)| Datum::text(name))
            .column("rows", "Rows", |(_, group)| Datum::Count(group.summary.rows()))
            .column("ok", "ok", |(_, group)| Datum::Count(group.summary.count(Status::Ok)));
        for headline in self.total().headlines().filter(|headline| headline.mean().is_some()) {
            let (name, title) = (headline.heading.name, format!("Mean {}", headline.statistic.label));
            let mean = |(_, group): (_, &Cohort)| group.headline(name)?.mean().map(Datum::Decimal);
            sheet = sheet.column(&format!("mean_{name}"), &title, |group| mean(group).unwrap_or_default());
        }
        sheet
            .column("cells", "Cells right", |(_, group)| group.cell_accuracy().map_or(Datum::Empty, Datum::Share))
            .estimates("solved", "Solved", Datum::Share, |(_, group)| group.accuracy())
            .into()
    }

    /// Each group's table of `measure`, `key` and `value`, with its accuracy and means, after a column that names it.
    pub fn to_table(&self, format: Format) -> Vec<u8> {
        let mut table = Vec::new();
        for (name, group) in self.groups() {
            let solved = group.accuracy();
            let bounds = solved.and_then(|solved| solved.bounds);
            let accuracy = [
                ("accuracy", "solved", solved.map(|solved| solved.value)),
                ("accuracy", "solved_low", bounds.map(|(low, _)| low)),
                ("accuracy", "solved_high", bounds.map(|(_, high)| high)),
                ("accuracy", "cells", group.cell_accuracy()),
            ];
            let means = group.summary.headlines().map(|headline| ("mean", headline.heading.name, headline.mean()));
            let more = accuracy.into_iter().chain(means).filter_map(|(measure, key, value)| {
                Some([Figure::text(measure), Figure::text(key), Figure::decimal(value?, 6)])
            });
            let rows = group.summary.measures().into_iter().chain(more);
            table.extend(rows.map(|[measure, key, value]| [Figure::text(name), measure, key, value]));
        }
        let is_taken = ["measure", "key", "value"].contains(&self.column.as_str());
        statistics(format, &[if is_taken { "group" } else { &self.column }, "measure", "key", "value"], table)
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
