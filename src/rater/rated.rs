use std::cell::OnceCell;
use std::time::Instant;

use super::assessment::Assessment;
use super::rating::Rating;
use super::{Cancelled, Rater};
use crate::board::Puzzle;

/// A record with all that its row can show.
pub(crate) struct Rated<'a> {
    /// `None` if the record is malformed.
    pub(crate) puzzle: Option<&'a Puzzle>,
    pub(crate) rating: Rating,
    /// Of the record's answer, if that is graded.
    pub(crate) assessment: Option<Box<Assessment>>,
    pub(crate) micros: Option<u64>,
    /// When rating began, until `micros` is taken.
    began: Option<Instant>,
    canonical: OnceCell<Puzzle>,
    both_notes: OnceCell<String>,
}

impl<'a> Rated<'a> {
    #[inline]
    pub(crate) fn new(puzzle: Option<&'a Puzzle>, rating: Rating) -> Self {
        Self {
            puzzle,
            rating,
            assessment: None,
            micros: None,
            began: None,
            canonical: OnceCell::new(),
            both_notes: OnceCell::new(),
        }
    }

    /// Starts the clock for `micros`, if that is wanted.
    #[inline]
    pub(crate) fn timed(mut self, timed: bool) -> Self {
        self.began = timed.then(Instant::now);
        self
    }

    /// Does the stages that are left.
    #[inline]
    pub(crate) fn complete(&mut self, rater: &mut Rater) -> Result<(), Cancelled> {
        if let Some(puzzle) = self.puzzle {
            rater.complete(puzzle, &mut self.rating)?;
        }
        if let Some(began) = self.began.take() {
            self.micros = Some(began.elapsed().as_micros() as u64);
        }
        Ok(())
    }

    /// The cause of the status, and what is wrong with the answer.
    pub(crate) fn note(&self) -> Option<&str> {
        match (self.rating.note(), self.assessment.as_ref().and_then(|it| it.note.as_deref())) {
            (Some(cause), Some(mistake)) => Some(self.both_notes.get_or_init(|| format!("{cause}; {mistake}"))),
            (cause, mistake) => cause.or(mistake),
        }
    }

    pub(crate) fn canonical(&self) -> Option<&Puzzle> {
        self.puzzle.map(|puzzle| self.canonical.get_or_init(|| puzzle.canonical()))
    }
}
