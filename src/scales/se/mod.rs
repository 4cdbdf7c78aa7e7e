//! The Sudoku Explainer 1.2.1 scale.

mod tenths;

pub use tenths::{ParseSeRatingError, SeRating};
