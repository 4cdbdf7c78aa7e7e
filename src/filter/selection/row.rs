//! A partly rated row, as a filter sees it.

use std::cell::OnceCell;

use crate::filter::column::place_among;
use crate::filter::{Known, PartialRow};
use crate::rater::{Column, Rated, Status};
use crate::scales::Domain;
use crate::value::Value;

/// What can still become of a puzzle with one solution.
const OPEN_STATUSES: [&str; 4] = [Status::Ok.name(), Status::Stuck.name(), Status::Limit.name(), Status::Error.name()];

/// Where a puzzle was read.
pub(crate) trait Provenance {
    fn file(&self) -> &str;
    fn line(&self) -> u64;
    /// The text in one of the input's own columns.
    fn field(&self, column: usize) -> Option<&[u8]>;
}

pub(super) struct RatedRow<'a> {
    rated: &'a Rated<'a>,
    origin: Option<&'a dyn Provenance>,
    /// The cost of the dearest column that the filter has asked for.
    asked: u32,
    /// The text of each column of grids or traces that has been looked at.
    grids: [OnceCell<(&'static str, Vec<u8>)>; 5],
}

impl<'a> RatedRow<'a> {
    pub(super) fn new(rated: &'a Rated<'a>, origin: Option<&'a dyn Provenance>, asked: u32) -> Self {
        Self { rated, origin, asked, grids: Default::default() }
    }

    /// What can be said of a column before its work is done.
    fn foresee(&self, column: Column) -> Known<'_> {
        let rating = &self.rated.rating;
        match (column.name(), rating.er().map(f64::from)) {
            ("status", _) if rating.solution().is_some() => Known::Among(&OPEN_STATUSES),
            ("er_low", Some(er)) => Known::Within(0.0, er),
            ("er_high", Some(er)) => Known::Within(er, f64::INFINITY),
            _ => Known::UNKNOWN,
        }
    }

    fn grid(&self, column: Column, value: Value<'_>) -> &[u8] {
        let mut grids = self.grids.iter().map(|cache| cache.get_or_init(|| (column.name(), value.to_string().into())));
        &grids.find(|(name, _)| *name == column.name()).expect("room for every such column").1
    }
}

impl PartialRow for RatedRow<'_> {
    fn value(&self, column: Column) -> Known<'_> {
        if !column.stage().map_or(self.asked >= column.cost(), |stage| self.rated.rating.is_done(stage)) {
            return self.foresee(column);
        }
        let value = match (column, self.origin) {
            (Column::File, Some(origin)) => Value::Text(origin.file()),
            (Column::Line, Some(origin)) => origin.line().into(),
            (Column::Kept(index), Some(origin)) => origin.field(index).map(Value::UserText).into(),
            _ => column.value(self.rated),
        };
        match value {
            Value::Word(word) => match column.heading().domain {
                Domain::Grades(grades) => Known::Number(place_among(grades, word)),
                _ => Known::Text(word.as_bytes()),
            },
            Value::Flag(flag) => Known::Text(if flag { b"true" } else { b"false" }),
            Value::Text(text) => Known::Text(text.as_bytes()),
            Value::UserText(text) | Value::Json(text) => Known::Text(text),
            Value::Puzzle(_) | Value::Solution(_) | Value::Trace(_) => Known::Text(self.grid(column, value)),
            _ => value.number().map_or(Known::Empty, Known::Number),
        }
    }
}
