//! Puzzles made to order: drawn from a generator until quotas are met, or climbed to from given ones.
//!
//! What is found is pinned. It depends on the seed, on the solver's yes or no and on ratings, and is decided on one
//! thread in a fixed order. No budget, clock or count of work has a say.

use crate::base::error::Error;
use crate::board::Puzzle;
use crate::filter::{Filter, Selection};
use crate::rater::{Cancelled, Column, Rated, Rater, Rating};

/// A puzzle that was asked for.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) puzzle: Puzzle,
    /// On all the rater's scales.
    pub(crate) rating: Rating,
}

impl Found {
    /// Goes on with a rating as far as a selection needs, and to the end if the puzzle matches.
    pub(super) fn if_kept(
        selection: &Selection,
        rater: &mut Rater,
        puzzle: &Puzzle,
        rating: Rating,
    ) -> Result<Option<Self>, Cancelled> {
        let mut rated = Rated::new(Some(puzzle), rating);
        if !selection.keeps(rater, &mut rated, None)? {
            return Ok(None);
        }
        rated.complete(rater)?;
        Ok(Some(Self { puzzle: puzzle.clone(), rating: rated.rating }))
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Filled,
    /// Too many puzzles in a row brought nothing.
    OutOfPatience,
    /// No puzzle is left to go on from.
    Exhausted,
    Interrupted,
}

/// Parses a condition on puzzles that are yet to be made.
pub(crate) fn condition(text: &str) -> Result<Filter, Error> {
    let filter = Filter::parse(text, &[]).map_err(|error| Error::usage(format_args!("wrong expression {error}")))?;
    if filter.columns().iter().any(|column| [Column::File, Column::Line, Column::MICROS].contains(column)) {
        return Err(Error::usage("a new puzzle cannot be chosen by file, line or micros"));
    }
    if filter.is_impossible() {
        return Err(Error::usage(format_args!("no puzzle can match {text:?}")));
    }
    Ok(filter)
}

pub(super) fn fault(message: &str) -> Error {
    Error::input(format_args!("a fault in sudorate: {message}"))
}
