//! Rates Sudoku in bulk.
#![allow(dead_code, unused_imports)]

mod board;
mod check;
mod corpus;
mod generate;
mod lanes;
mod meter;
mod random;
mod scales;
mod simd;
mod solver;
mod step;
mod techniques;

pub use board::{Candidate, Cell, Digit, ParsePuzzleError, Puzzle, Solution};
pub use corpus::{Corpus, Entries, Entry, InputError, Malformed};
pub use generate::{Generator, ParseSymmetryError, Symmetry};
pub use scales::depth::Depth;
pub use scales::se::{ParseSeRatingError, SeRating};
pub use step::{ParseTechniqueError, Step, Technique};
pub use scales::ladder::{Ladder, LadderError, Level};
