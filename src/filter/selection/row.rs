//! A partly rated row, as a filter sees it.

use std::cell::OnceCell;

use crate::board::Puzzle;
use crate::filter::{self, Column, Known, PartialRow};
use crate::rater::{Rated, Stage, Status};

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
    /// The dearest stage that the filter has asked for.
    asked: filter::Stage,
    puzzle: OnceCell<String>,
    solution: OnceCell<String>,
    canonical: OnceCell<String>,
}

impl<'a> RatedRow<'a> {
    pub(super) fn new(rated: &'a Rated<'a>, origin: Option<&'a dyn Provenance>, asked: filter::Stage) -> Self {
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
    fn foresee(&self, column: Column) -> Known<'_> {
        let rating = &self.rated.rating;
        match (column, rating.er().map(f64::from)) {
            (Column::Status, _) if rating.solution().is_some() => Known::Among(&OPEN_STATUSES),
            (Column::ErLow, Some(er)) => Known::Within(0.0, er),
            (Column::ErHigh, Some(er)) => Known::Within(er, f64::INFINITY),
            _ => Known::UNKNOWN,
        }
    }
}

fn number(value: Option<impl Into<f64>>) -> Known<'static> {
    value.map_or(Known::Empty, |value| Known::Number(value.into()))
}

fn text(value: Option<&str>) -> Known<'_> {
    Known::Text(value.unwrap_or_default().as_bytes())
}

fn printed<'a>(cache: &'a OnceCell<String>, value: Option<&impl ToString>) -> Known<'a> {
    text(value.map(|value| cache.get_or_init(|| value.to_string()).as_str()))
}

impl PartialRow for RatedRow<'_> {
    fn value(&self, column: Column) -> Known<'_> {
        if !self.is_ready(column.stage()) {
            return self.foresee(column);
        }
        let Rated { puzzle, rating, micros, .. } = self.rated;
        match column {
            Column::File => text(self.origin.map(Provenance::file)),
            Column::Line => number(self.origin.map(|origin| origin.line() as f64)),
            Column::Kept(index) => Known::Text(self.origin.and_then(|origin| origin.field(index)).unwrap_or_default()),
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
