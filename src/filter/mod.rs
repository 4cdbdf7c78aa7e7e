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
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use column::{Column, Stage};
use comparison::Test;
pub(crate) use comparison::Value;
pub(crate) use error::FilterError;

use crate::scales::se::SeRating;

/// What is known of a row so far.
pub(crate) trait Facts {
    fn value(&self, column: Column) -> Value<'_>;
}

/// What is supposed of a row that is not at hand.
impl<F: Fn(Column) -> Value<'static>> Facts for F {
    fn value(&self, column: Column) -> Value<'_> {
        self(column)
    }
}

/// What to do with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Accept,
    Reject,
    /// This is the cheapest unknown column that can still make a difference.
    Compute(Column),
}

#[derive(Clone, Debug)]
enum Node {
    Test(Test),
    All(Vec<Node>),
    Any(Vec<Node>),
}

/// A parsed expression.
#[derive(Clone, Debug)]
pub(crate) struct Filter(Node);

impl Filter {
    /// `kept` names the input's own columns, as they appear in the output; [`Column::Kept`] indexes it.
    pub(crate) fn parse(text: &str, kept: &[String]) -> Result<Self, FilterError> {
        parser::parse(text, kept).map(Self)
    }

    /// Matches the rows that all of them match.
    #[cfg(feature = "cli")]
    pub(crate) fn all(filters: impl IntoIterator<Item = Self>) -> Self {
        Self(Node::All(filters.into_iter().map(|filter| filter.0).collect()))
    }

    /// Matches the rows that any of them matches.
    #[cfg(feature = "cli")]
    pub(crate) fn any(filters: impl IntoIterator<Item = Self>) -> Self {
        Self(Node::Any(filters.into_iter().map(|filter| filter.0).collect()))
    }

    /// The columns that it mentions, each once, cheapest first.
    pub(crate) fn columns(&self) -> Vec<Column> {
        let mut columns = Vec::new();
        self.0.collect_columns(&mut columns);
        columns.sort_by_key(|column| column.stage());
        columns
    }

    /// `Accept` and `Reject` are final: no way of filling in the rest changes them.
    pub(crate) fn verdict(&self, facts: &impl Facts) -> Verdict {
        self.0.verdict(facts)
    }

    /// A range that holds a numeric column's value in every row that matches. It is empty if no row can match.
    /// Unless it is unbounded, a row in which the column is empty cannot match either.
    pub(crate) fn range(&self, column: Column, facts: &impl Facts) -> RangeInclusive<f64> {
        let (low, high) = self.0.range(column, facts);
        low..=high
    }

    /// The highest ER with which the row can match, if there is one. Rating may stop above it, and the row be rejected.
    pub(crate) fn max_er(&self, facts: &impl Facts) -> Option<SeRating> {
        let ceiling = *self.range(Column::Er, facts).end();
        // The product can round up to a tenth that is just out of range.
        let nearest = SeRating::from_tenths((ceiling * 10.0).round() as u8);
        let highest = SeRating::from_tenths(nearest.tenths().saturating_sub((f64::from(nearest) > ceiling).into()));
        (ceiling < 25.5).then_some(highest)
    }
}

const EVERYTHING: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
const NOTHING: (f64, f64) = (f64::INFINITY, f64::NEG_INFINITY);

impl Node {
    fn negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Test(test) => Self::Test(test.negated()),
            Self::All(parts) => Self::Any(each(parts)),
            Self::Any(parts) => Self::All(each(parts)),
        }
    }

    fn collect_columns(&self, columns: &mut Vec<Column>) {
        match self {
            Self::Test(test) => test.columns().for_each(|column| {
                if !columns.contains(&column) {
                    columns.push(column);
                }
            }),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.collect_columns(columns)),
        }
    }

    fn verdict(&self, facts: &impl Facts) -> Verdict {
        let (parts, decisive, mut verdict) = match self {
            Self::Test(test) => return test.verdict(facts),
            Self::All(parts) => (parts, Verdict::Reject, Verdict::Accept),
            Self::Any(parts) => (parts, Verdict::Accept, Verdict::Reject),
        };
        for part in parts {
            match (part.verdict(facts), verdict) {
                (next, _) if next == decisive => return decisive,
                (Verdict::Compute(next), Verdict::Compute(best)) if best.stage() <= next.stage() => {}
                (next @ Verdict::Compute(_), _) => verdict = next,
                _ => {}
            }
        }
        verdict
    }

    fn range(&self, column: Column, facts: &impl Facts) -> (f64, f64) {
        let (low, high) = match self {
            Self::Test(test) if test.verdict(facts) == Verdict::Reject => NOTHING,
            Self::Test(test) => test.range(column, facts),
            Self::All(parts) => (parts.iter().map(|part| part.range(column, facts)))
                .fold(EVERYTHING, |(low, high), part| (low.max(part.0), high.min(part.1))),
            Self::Any(parts) => (parts.iter().map(|part| part.range(column, facts)))
                .fold(NOTHING, |(low, high), part| (low.min(part.0), high.max(part.1))),
        };
        if low <= high { (low, high) } else { NOTHING }
    }
}
