//! The language of `--where`.
//!
//! A filter is asked about a row that is only partly known, and says whether the row can still match and which column
//! to compute next. As in SQL, an empty value satisfies neither a comparison nor its negation. So the parser can move
//! every `not` into the comparisons, and what is left only joins them with `and` and `or`.

mod column;
mod comparison;
mod error;
mod lexer;
mod parser;
mod selection;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use column::claimed;
pub(crate) use comparison::Known;
use comparison::Predicate;
pub(crate) use error::FilterError;
pub(crate) use selection::{Provenance, Selection};

use crate::rater::Column;
use crate::scales::Domain;
use crate::scales::se::SeRating;

/// What is known of a row so far.
pub(crate) trait PartialRow {
    fn value(&self, column: Column) -> Known<'_>;
}

/// What is supposed of a row that is not at hand.
impl<F: Fn(Column) -> Known<'static>> PartialRow for F {
    fn value(&self, column: Column) -> Known<'_> {
        self(column)
    }
}

/// What to do with a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decision {
    Accept,
    Reject,
    /// This is the cheapest unknown column that can still make a difference.
    Compute(Column),
}

#[derive(Clone, Debug)]
enum Expression {
    Predicate(Predicate),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

/// A parsed expression.
#[derive(Clone, Debug)]
pub(crate) struct Filter(Expression);

impl Filter {
    /// `kept` names the input's own columns, as they appear in the output; [`Column::Kept`] indexes it.
    pub(crate) fn parse(text: &str, kept: &[String]) -> Result<Self, FilterError> {
        Self::parse_beside(text, kept, &[])
    }

    /// As [`Self::parse`], for a run that was asked to write some of our columns. See [`claimed`].
    pub(crate) fn parse_beside(text: &str, kept: &[String], asked: &[Column]) -> Result<Self, FilterError> {
        parser::parse(text, &column::scope(kept, asked), asked).map(Self)
    }

    /// Matches the rows that all of them match.
    pub(crate) fn all(filters: impl IntoIterator<Item = Self>) -> Self {
        Self(Expression::All(filters.into_iter().map(|filter| filter.0).collect()))
    }

    /// Matches the rows that any of them matches.
    pub(crate) fn any(filters: impl IntoIterator<Item = Self>) -> Self {
        Self(Expression::Any(filters.into_iter().map(|filter| filter.0).collect()))
    }

    /// The columns that it mentions, each once, cheapest first.
    pub(crate) fn columns(&self) -> Vec<Column> {
        let mut columns = Vec::new();
        self.0.collect_columns(&mut columns);
        columns.sort_by_key(|column| column.cost());
        columns
    }

    /// `Accept` and `Reject` are final: no way of filling in the rest changes them.
    pub(crate) fn decide(&self, row: &impl PartialRow) -> Decision {
        self.0.decide(row)
    }

    /// A range that holds a numeric column's value in every row that matches. It is empty if no row can match.
    /// Unless it is unbounded, a row in which the column is empty cannot match either.
    pub(crate) fn range(&self, column: Column, row: &impl PartialRow) -> RangeInclusive<f64> {
        let (low, high) = self.0.range(column, row);
        low..=high
    }

    /// Whether it is certain that no unfinished puzzle with one solution and no pencil marks can match.
    pub(crate) fn is_impossible(&self) -> bool {
        let possible = |column: Column| match column.heading().domain {
            Domain::Numbers(low, high) => Known::Within(low, high),
            Domain::Grades(grades) => Known::Within(0.0, (grades.len() - 1) as f64),
            Domain::Any | Domain::Words(..) => Known::UNKNOWN,
        };
        let mut bounded = Column::all().filter(|&column| possible(column) != Known::UNKNOWN);
        self.decide(&possible) == Decision::Reject || bounded.any(|column| self.range(column, &possible).is_empty())
    }

    /// The highest ER with which the row can match, if there is one. Rating may stop above it, and the row be rejected.
    pub(crate) fn max_er(&self, row: &impl PartialRow) -> Option<SeRating> {
        let ceiling = *self.range(Column::ER, row).end();
        // The product can round up to a tenth that is just out of range.
        let nearest = SeRating::from_tenths((ceiling * 10.0).round() as u8);
        let highest = SeRating::from_tenths(nearest.tenths().saturating_sub((f64::from(nearest) > ceiling).into()));
        (ceiling < 25.5).then_some(highest)
    }
}

const EVERYTHING: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
const NOTHING: (f64, f64) = (f64::INFINITY, f64::NEG_INFINITY);

impl Expression {
    fn negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Predicate(test) => Self::Predicate(test.negated()),
            Self::All(parts) => Self::Any(each(parts)),
            Self::Any(parts) => Self::All(each(parts)),
        }
    }

    fn collect_columns(&self, columns: &mut Vec<Column>) {
        match self {
            Self::Predicate(test) => test.columns().for_each(|column| {
                if !columns.contains(&column) {
                    columns.push(column);
                }
            }),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.collect_columns(columns)),
        }
    }

    fn decide(&self, row: &impl PartialRow) -> Decision {
        let (parts, decisive, mut decision) = match self {
            Self::Predicate(test) => return test.decide(row),
            Self::All(parts) => (parts, Decision::Reject, Decision::Accept),
            Self::Any(parts) => (parts, Decision::Accept, Decision::Reject),
        };
        for part in parts {
            match (part.decide(row), decision) {
                (next, _) if next == decisive => return decisive,
                (Decision::Compute(next), Decision::Compute(best)) if best.cost() <= next.cost() => {}
                (next @ Decision::Compute(_), _) => decision = next,
                _ => {}
            }
        }
        decision
    }

    fn range(&self, column: Column, row: &impl PartialRow) -> (f64, f64) {
        let (low, high) = match self {
            Self::Predicate(test) if test.decide(row) == Decision::Reject => NOTHING,
            Self::Predicate(test) => test.range(column, row),
            Self::All(parts) => (parts.iter().map(|part| part.range(column, row)))
                .fold(EVERYTHING, |(low, high), part| (low.max(part.0), high.min(part.1))),
            Self::Any(parts) => (parts.iter().map(|part| part.range(column, row)))
                .fold(NOTHING, |(low, high), part| (low.min(part.0), high.max(part.1))),
        };
        if low <= high { (low, high) } else { NOTHING }
    }
}
