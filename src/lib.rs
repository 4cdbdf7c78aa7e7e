//! Rates Sudoku in bulk.
#![allow(dead_code, unused_imports)]

mod board;
mod generate;
mod meter;
mod random;
mod scales;
mod simd;
mod solver;

pub use board::{Candidate, Cell, Digit, ParsePuzzleError, Puzzle, Solution};
pub use generate::{Generator, ParseSymmetryError, Symmetry};
pub use scales::se::{ParseSeRatingError, SeRating};
