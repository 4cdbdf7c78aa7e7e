//! Puzzles made to order: drawn from a generator until quotas are met, or climbed to from given ones.
//!
//! What is found is pinned. It depends on the seed, on the solver's yes or no and on ratings, and is decided on one
//! thread in a fixed order. No budget, clock or count of work has a say.

use crate::base::error::Error;
use crate::board::Puzzle;
use crate::filter::{Filter, Selection};
use crate::rater::{Cancelled, Column, Rated, Rater, Rating};
use crate::scales::se::SeRating;
use crate::value::Value;

/// What a search for puzzles is asked for.
#[derive(Clone, Debug)]
pub struct Order {
    /// How many puzzles; with bands, in each that has no count of its own.
    pub count: u64,
    /// The same seed gives the same puzzles on every machine.
    pub seed: u64,
    /// An expression that every puzzle must match.
    pub condition: Option<String>,
    /// How many tries in a row may bring nothing.
    pub patience: u64,
    /// The scales that a condition mentions are added to its own.
    pub rater: Rater,
}

impl Order {
    pub(super) fn filter(&self) -> Result<Option<Filter>, Error> {
        self.condition.as_deref().map(condition).transpose()
    }
}

/// How far a search has come.
#[derive(Clone, Debug, Default)]
pub struct OrderProgress {
    /// The puzzles that have been looked at.
    pub tried: u64,
    /// A search without bands has one, with no name.
    pub bands: Vec<BandCount>,
    /// The highest ER that a climb has met, the starts included.
    pub summit: SeRating,
}

impl OrderProgress {
    /// In all bands.
    pub fn found(&self) -> u64 {
        self.bands.iter().map(|band| band.found).sum()
    }
}

/// How full a band is.
#[derive(Clone, Debug, Default)]
pub struct BandCount {
    /// As the output shows it.
    pub name: String,
    /// The puzzles wanted.
    pub quota: u64,
    /// The puzzles so far.
    pub found: u64,
    /// The number tried at its last gain.
    pub last: u64,
}

/// Takes what a search makes, in order and on the calling thread.
pub(crate) trait MadeSink {
    /// `origin` has a value for each of the search's own columns.
    fn add(&mut self, made: &Made, origin: &[Value<'_>]);

    /// Comes after some puzzles, and from time to time.
    fn flush(&mut self, progress: &OrderProgress) -> Result<(), Error>;
}

/// A puzzle that was asked for.
pub(crate) struct Made {
    pub(crate) puzzle: Puzzle,
    /// On all the rater's scales.
    pub(crate) rating: Rating,
}

impl Made {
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
pub enum Ending {
    /// All that was asked for is there.
    Filled,
    /// Too many puzzles in a row brought nothing.
    OutOfPatience,
    /// No puzzle is left to go on from.
    Exhausted,
    /// The interrupt flag was set.
    Interrupted,
}

/// Parses a condition on puzzles that are yet to be made.
pub(super) fn condition(text: &str) -> Result<Filter, Error> {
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
