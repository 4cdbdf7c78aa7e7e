//! What a climb can steer by.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{ParseNameError, parse_name};
use crate::filter::{Filter, Known};
use crate::rater::{Column, Scale, Stage};
use crate::scales::se::Mode;
use crate::value::{Kind, Value};

/// A numeric column, as `--by` names it. A climb sees its values as heights: the more wanted, the higher.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    name: &'static str,
    pub(super) column: Column,
}

impl Default for Measure {
    fn default() -> Self {
        Self { name: Column::ER.name(), column: Column::ER }
    }
}

impl Measure {
    /// Sudoku Explainer's three ratings, every other scale that gives a number, and the fewest clues.
    pub fn all() -> impl Iterator<Item = Self> {
        let ratings = Column::of(Stage::Se).filter(|column| column.kind() == Kind::Tenths);
        let headline = |scale: &Scale| Some(Self { name: scale.name(), column: Column::of(scale.stage()).next()? });
        let scales = Scale::ALL.iter().filter_map(headline).filter(|measure| measure.column.kind() == Kind::Integer);
        let own_name = |column: Column| Self { name: column.name(), column };
        ratings.map(own_name).chain(scales).chain([own_name(Column::CLUES)])
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn is_clues(self) -> bool {
        self.column == Column::CLUES
    }

    /// Whether measuring a puzzle costs so much less than listing its neighbours that every one of those can be measured.
    /// The EP of a hard puzzle does not: it takes most of the path's chains.
    pub(super) fn is_cheap(self) -> bool {
        matches!(self.name, "depth" | "ed")
    }

    /// EP and ED are known early on the path, and these modes leave it at the first step that is harder.
    pub(super) fn se_shortcut(self) -> Option<Mode> {
        match self.name {
            "ep" => Some(Mode::Pearl),
            "ed" => Some(Mode::Diamond),
            _ => None,
        }
    }

    /// A puzzle that the scale cannot rate is lowest.
    pub(super) fn height(self, value: Value<'_>) -> u64 {
        match value {
            Value::Integer(clues) if self.is_clues() => 81 - clues,
            Value::Integer(number) => number,
            Value::Tenths(tenths) => tenths.into(),
            _ => 0,
        }
    }

    fn value(self, height: u64) -> Value<'static> {
        match self.column.kind() {
            Kind::Tenths => Value::Tenths(height as u8),
            _ => Value::Integer(if self.is_clues() { 81 - height } else { height }),
        }
    }

    /// The condition for standing above a height, or with `or_level` on it too.
    pub(super) fn above(self, height: u64, or_level: bool) -> String {
        let (relation, level) = (if self.is_clues() { "<" } else { ">" }, if or_level { "=" } else { "" });
        format!("{} {relation}{level} {}", self.column.name(), self.value(height))
    }

    /// Whether a height is above all that can match.
    pub(super) fn overshoots(self, height: u64, filter: &Filter) -> bool {
        let range = filter.range(self.column, &|_| Known::UNKNOWN);
        let is_beyond = |value: f64| if self.is_clues() { value < *range.start() } else { value > *range.end() };
        self.value(height).number().is_some_and(is_beyond)
    }

    /// What is known of a puzzle from its height alone.
    pub(super) fn known(self, height: u64, column: Column) -> Known<'static> {
        let number = self.value(height).number().filter(|_| column == self.column && height > 0);
        number.map_or(Known::UNKNOWN, Known::Number)
    }

    /// As "highest ER 9.2".
    pub(super) fn summit(self, height: u64) -> String {
        format!("{} {self} {}", if self.is_clues() { "fewest" } else { "highest" }, self.value(height))
    }
}

impl FromStr for Measure {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        parse_name("measure", text, &Vec::from_iter(Self::all()), Self::name)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.column.heading().statistic.map_or(self.column.name(), |statistic| statistic.label))
    }
}
