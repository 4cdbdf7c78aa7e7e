//! Rates Sudoku in bulk.
#![allow(dead_code, unused_imports)]

mod analysis;
mod batch;
mod board;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod corpus;
mod error;
mod filter;
mod generate;
mod lanes;
mod meter;
#[cfg(feature = "cli")]
mod order;
mod random;
mod rater;
#[cfg(feature = "cli")]
mod report;
mod results;
mod run;
mod scales;
mod simd;
mod solver;
mod step;
mod techniques;

pub use analysis::Summary;
pub use board::{Candidate, Cell, Digit, ParsePuzzleError, Puzzle, Solution};
pub use corpus::{Corpus, Entries, Entry, InputError, Malformed};
pub use error::{Error, ErrorKind};
pub use generate::{Generator, ParseSymmetryError, Symmetry};
pub use rater::{Rater, RaterBuilder, Rating, Scale, Status};
pub use results::Format;
pub use run::{Extra, Run};
pub use scales::depth::Depth;
pub use scales::ladder::{Ladder, LadderError, Level};
pub use scales::se::{ParseSeRatingError, SeRating};
pub use step::{ParseTechniqueError, Step, Technique};
