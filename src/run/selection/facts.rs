//! A partly rated row, as a filter sees it.

use std::cell::OnceCell;

use crate::board::Puzzle;
use crate::filter::{self, Column, Facts, Value};
use crate::input::{Field, Record};
use crate::rater::{Stage, Status};
use crate::run::Rated;

/// What can still become of a puzzle with one solution.
const OPEN_STATUSES: [&str; 4] = [Status::Ok.name(), Status::Stuck.name(), Status::Limit.name(), Status::Error.name()];

/// Where a puzzle was read.
pub(crate) struct Origin<'a> {
    file: &'a str,
    record: &'a Record<'a>,
    /// For each kept column, the index of the record's field.
    kept: &'a [Option<usize>],
    fields: OnceCell<Vec<Field<'a>>>,
}

impl<'a> Origin<'a> {
    pub(crate) fn new(file: &'a str, record: &'a Record<'a>, kept: &'a [Option<usize>]) -> Self {
        Self { file, record, kept, fields: OnceCell::new() }
    }

    fn field(&self, column: usize) -> Option<&[u8]> {
        let field = &self.fields.get_or_init(|| self.record.fields())[self.kept[column]?];
        Some(&*field.text).filter(|text| !field.is_json || *text != b"null")
    }
}

pub(super) struct Known<'a, 'r> {
    rated: &'a Rated<'a>,
    origin: Option<&'a Origin<'r>>,
    /// The dearest stage that the filter has asked for.
    asked: filter::Stage,
    puzzle: OnceCell<String>,
    solution: OnceCell<String>,
    canonical: OnceCell<String>,
}

impl<'a, 'r> Known<'a, 'r> {
    pub(super) fn new(rated: &'a Rated<'a>, origin: Option<&'a Origin<'r>>, asked: filter::Stage) -> Self {
        Self { rated, origin, asked, puzzle: OnceCell::new(), solution: OnceCell::new(), canonical: OnceCell::new() }
    }

    fn is_ready(&self, stage: filter::Stage) -> bool {
        let rating = &self.rated.rating;
        match stage {
            filter::Stage::Record => true,
            filter::Stage::Canonical | filter::Stage::Whole => self.asked >= stage,
            filter::Stage::Depth => rating.is_done(Stage::Depth),
            filter::Stage::Se => rating.is_done(Stage::Se),
            filter::Stage::Ladder => rating.is_done(Stage::Ladder),
            filter::Stage::Morphs => rating.is_done(Stage::Morphs),
        }
    }

    /// What can be said of a column before its stage.
    fn foresee(&self, column: Column) -> Value<'_> {
        let rating = &self.rated.rating;
        match (column, rating.er().map(f64::from)) {
            (Column::Status, _) if rating.solution().is_some() => Value::Among(&OPEN_STATUSES),
            (Column::ErLow, Some(er)) => Value::Within(0.0, er),
            (Column::ErHigh, Some(er)) => Value::Within(er, f64::INFINITY),
            _ => Value::UNKNOWN,
        }
    }
}

fn number(value: Option<impl Into<f64>>) -> Value<'static> {
    value.map_or(Value::Empty, |value| Value::Number(value.into()))
}

fn text(value: Option<&str>) -> Value<'_> {
    Value::Text(value.unwrap_or_default().as_bytes())
}

fn printed<'a>(cache: &'a OnceCell<String>, value: Option<&impl ToString>) -> Value<'a> {
    text(value.map(|value| cache.get_or_init(|| value.to_string()).as_str()))
}

impl Facts for Known<'_, '_> {
    fn value(&self, column: Column) -> Value<'_> {
        if !self.is_ready(column.stage()) {
            return self.foresee(column);
        }
        let Rated { puzzle, rating, micros, .. } = self.rated;
        match column {
            Column::File => text(self.origin.map(|origin| origin.file)),
            Column::Line => number(self.origin.map(|origin| origin.record.line() as f64)),
            Column::Kept(index) => Value::Text(self.origin.and_then(|origin| origin.field(index)).unwrap_or_default()),
            Column::Puzzle => printed(&self.puzzle, *puzzle),
            Column::Solution => printed(&self.solution, rating.solution()),
            Column::Canonical => printed(&self.canonical, self.rated.canonical()),
            Column::Status => text(Some(rating.status().name())),
            Column::Clues => number(puzzle.map(Puzzle::clues).map(|clues| clues as f64)),
            Column::Er => number(rating.er()),
            Column::Ep => number(rating.ep()),
            Column::Ed => number(rating.ed()),
            Column::SeRule => text(rating.se_rule()),
            Column::ErMin => number(rating.er_min()),
            Column::ErLow => number(rating.er_range().map(|range| *range.start())),
            Column::ErHigh => number(rating.er_range().map(|range| *range.end())),
            Column::Level => number(rating.level().map(|level| level as u8)),
            Column::Score => number(rating.score()),
            Column::Hardest => text(rating.hardest().map(|technique| technique.id())),
            Column::Steps => number(rating.steps()),
            Column::Count(technique) => number(rating.count(technique)),
            Column::Uses(techniques) => number(rating.uses(techniques)),
            Column::Needs(techniques) => number(rating.needs(techniques).map(u8::from)),
            Column::Depth => number(rating.depth().map(|depth| depth.value())),
            Column::Micros => number(micros.map(|micros| micros as f64)),
            Column::Note => text(rating.note()),
        }
    }
}
