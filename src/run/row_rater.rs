//! The rows of `rate` and `grade`, for one puzzle at a time and with no threads.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Grading;
use crate::base::error::Error;
use crate::board::Puzzle;
use crate::input::puzzle_in;
use crate::rater::{
    Assessment, Column, Explanation, Extra, Failure, Rated, Rater, Rating, RatingOptions, Scale, Status,
};
use crate::value::Value;

/// Reads a puzzle as a table's field is read, and gives the row that a run would.
pub struct RowRater {
    rater: Rater,
    extras: Vec<Extra>,
    columns: Vec<Column>,
}

/// All that a row shows.
pub struct SingleRow {
    puzzle: Option<Puzzle>,
    rating: Rating,
    micros: Option<u64>,
    grading: Option<Grading>,
    assessment: Option<Box<Assessment>>,
}

impl SingleRow {
    /// Whether a limit ended the work.
    pub fn is_limited(&self) -> bool {
        self.rating.status() == Status::Limit
    }
}

impl RowRater {
    /// While `cancel` is set, work ends at once, and leaves rows that are not to be used.
    pub fn new(options: &RatingOptions, cancel: Option<Arc<AtomicBool>>) -> Result<Self, Error> {
        let (rater, extras) = (Rater::new(Arc::clone(options.rater()?.settings()), cancel), options.extras.clone());
        Ok(Self { columns: Column::list(rater.settings(), &extras), rater, extras })
    }

    /// Rates, and grades an answer if there is one.
    pub fn rate(&mut self, text: &[u8], answer: Option<(Grading, &[u8])>) -> SingleRow {
        let (rater, grading) = (&mut self.rater, answer.map(|(grading, _)| grading));
        let puzzle = match puzzle_in(text) {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                let rating = Rating::new(Err(Failure::malformed(cause)));
                return SingleRow { puzzle: None, rating, micros: None, grading, assessment: None };
            }
        };
        let rating = Rating::of(&puzzle, &rater.test_uniqueness(&puzzle));
        let mut rated = Rated::new(Some(&puzzle), rating).timed(self.extras.contains(&Extra::Micros));
        let assess = |(grading, reply): (Grading, _)| grading.assess(rater, &puzzle, &mut rated.rating, reply).ok()?;
        let assessment = answer.and_then(assess).map(Box::new);
        rated.complete(rater).ok();
        let Rated { rating, micros, .. } = rated;
        SingleRow { puzzle: Some(puzzle), rating, micros, grading, assessment }
    }

    /// Visits each column's name and value, in order.
    pub fn each_field<E>(
        &self,
        row: SingleRow,
        mut visit: impl FnMut(&'static str, Value<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rated = Rated::new(row.puzzle.as_ref(), row.rating);
        (rated.micros, rated.assessment) = (row.micros, row.assessment);
        let (figures, note) = self.columns.split_at(self.columns.len() - 1);
        let columns = figures.iter().chain(row.grading.map_or(&[][..], Grading::columns)).chain(note);
        columns.copied().try_for_each(|column| visit(column.name(), column.value(&rated)))
    }

    /// `None` if the scale has no paths.
    pub fn explain(&mut self, scale: Scale, text: &[u8]) -> Option<Explanation> {
        self.rater.explain_record(scale, puzzle_in(text).map_err(Failure::malformed))
    }
}
