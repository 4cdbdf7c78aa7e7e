//! Joins the reading of an answer to its assessment.

use crate::board::Puzzle;
use crate::input::{grids_in, moves_in};
use crate::rater::{Assessment, Cancelled, Column, Rater, Rating};

/// What the answers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grading {
    /// Grids, whole or in part.
    Answer,
    /// Lists such as `r1c2=3 r4c5<>6`.
    Moves,
}

impl Grading {
    pub(super) fn columns(self) -> &'static [Column] {
        &Column::ASSESSMENT[..if self == Self::Moves { Column::ASSESSMENT.len() } else { 4 }]
    }

    /// `None` unless the puzzle has exactly one solution.
    pub(super) fn assess(
        self,
        rater: &mut Rater,
        puzzle: &Puzzle,
        rating: &mut Rating,
        reply: &[u8],
    ) -> Result<Option<Assessment>, Cancelled> {
        if self == Self::Moves {
            return rater.assess_moves(puzzle, rating, &moves_in(reply));
        }
        let grids: Vec<_> = grids_in(reply).into_iter().map(|grid| grid.map_err(|cause| cause.to_string())).collect();
        Ok(rating.solution().map(|solution| Assessment::of_grids(puzzle, solution, &grids)))
    }
}
