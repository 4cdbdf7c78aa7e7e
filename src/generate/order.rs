//! Puzzles made to order: drawn from a generator until quotas are met, or climbed to from given ones.
//!
//! What is found is pinned. It depends on the seed, on the solver's yes or no and on ratings, and is decided on one
//! thread in a fixed order. No budget, clock or count of work has a say.

use super::series::POSSIBLE_CLUES;
use crate::base::error::Error;
use crate::board::Puzzle;
use crate::filter::{Filter, Selection};
use crate::rater::{Cancelled, Column, Rated, Rater, Rating, Settings};

/// What a search for puzzles is asked for.
#[derive(Clone, Debug)]
pub struct Order {
    /// How many puzzles; with bands, in each that has no count of its own.
    pub count: u64,
    /// The same seed gives the same puzzles on every machine.
    pub seed: u64,
    /// An expression that every puzzle must match.
    pub condition: Option<String>,
    /// How many tries in a row may bring nothing. Each search has a default.
    pub patience: Option<u64>,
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
    /// The best that a climb has met, the starts included, as "highest ER 9.2".
    pub summit: Option<String>,
}

impl OrderProgress {
    /// In all bands.
    pub fn found(&self) -> u64 {
        self.bands.iter().map(|band| band.found).sum()
    }

    /// In all bands. `u64::MAX` stands for no end.
    pub fn wanted(&self) -> u64 {
        self.bands.iter().fold(0, |wanted, band| band.quota.saturating_add(wanted))
    }

    /// The number tried at the last gain of any band.
    pub fn last_gain(&self) -> u64 {
        self.bands.iter().map(|band| band.last).max().unwrap_or(0)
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
    /// What to do if it does not fill, as a sentence. It may be empty.
    pub advice: String,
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
pub(crate) fn parse_condition(text: &str) -> Result<Filter, Error> {
    let filter = Filter::parse(text, &[]).map_err(|error| Error::usage(format_args!("wrong expression {error}")))?;
    if filter.columns().iter().any(|column| [Column::File, Column::Line, Column::MICROS].contains(column)) {
        return Err(Error::usage("a new puzzle cannot be chosen by file, line or micros"));
    }
    Ok(filter)
}

/// The same, for a search: it refuses what is beyond a column's range.
pub(super) fn condition(text: &str) -> Result<Filter, Error> {
    let filter = parse_condition(text)?;
    if filter.is_impossible() { Err(Error::usage(format_args!("no puzzle can match {text:?}"))) } else { Ok(filter) }
}

/// Refuses what no puzzle with one of these numbers of clues can match under the settings.
pub(super) fn refuse_impossible(
    filter: &Filter,
    settings: &Settings,
    clues: &[usize],
    name: &str,
) -> Result<(), Error> {
    if filter.is_possible(settings, clues) {
        return Ok(());
    }
    let cause = if filter.is_possible(settings, &Vec::from_iter(POSSIBLE_CLUES)) {
        " with the numbers of clues that --clues, --pattern and --symmetry leave"
    } else if filter.is_possible(&Settings { no_uniqueness: false, ..settings.clone() }, clues) {
        " with --no-uniqueness"
    } else {
        ""
    };
    Err(Error::usage(format_args!("no puzzle can match {name}{cause}")))
}

pub(super) fn fault(message: &str) -> Error {
    Error::input(format_args!("a fault in sudorate: {message}"))
}
