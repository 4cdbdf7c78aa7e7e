//! Rates Sudoku in bulk: exactly as Sudoku Explainer 1.2.1 does, on a ladder of techniques, and by depth.
//!
//! ```
//! use sudorate::{Puzzle, Rater, Scale};
//!
//! let puzzle: Puzzle = "..2.....76...3........573....4.6..3..7...9..62......48...78.6...6..9......85...2.".parse()?;
//! let rating = Rater::builder().scale(Scale::Se).scale(Scale::Ladder).build().rate(&puzzle);
//! assert_eq!(rating.er().unwrap().to_string(), "3.0");
//! assert_eq!(rating.level().unwrap().name(), "medium");
//! # Ok::<(), sudorate::ParsePuzzleError>(())
//! ```
//!
//! | To | Start from |
//! | --- | --- |
//! | Rate or solve one puzzle at a time | [`Rater`] |
//! | Rate a slice of puzzles on all cores | [`Rater::rate_all`] |
//! | See a puzzle's path on a scale | [`Rater::explain`] |
//! | Rate a whole file on all cores, as `sudorate rate` does | [`Run`] |
//! | Read puzzles in any layout | [`Corpus`] |
//! | Choose techniques, or follow a puzzle's steps | [`Ladder`] |
//! | Make puzzles from a seed | [`Generator`] |
//! | Tell isomorphs apart | [`Puzzle::canonical`] |

mod base;
mod batch;
mod board;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod filter;
mod generate;
mod input;
#[doc(hidden)]
pub mod internal;
mod output;
mod rater;
#[cfg(feature = "cli")]
mod report;
mod run;
mod scales;
mod solver;
mod step;
mod study;
mod techniques;
mod value;

pub use base::error::{Error, ErrorKind, ParseNameError};
pub use board::{Candidate, Cell, Digit, ParsePuzzleError, Puzzle, Solution};
pub use generate::{Generator, ParseSymmetryError, Symmetry};
pub use input::{Corpus, Entries, Entry, InputError, Malformed, Notices};
pub use output::{Format, ParseFormatError};
pub use rater::{Explanation, Extra, Rater, RaterBuilder, Rating};
pub use run::{Run, Summary};
pub use scales::depth::Depth;
pub use scales::human::HumanModel;
pub use scales::ladder::{Ladder, LadderError, Level};
pub use scales::se::{ParseSeRatingError, SeRating};
pub use scales::{PathStep, Scale, Status};
pub use step::{ParseTechniqueError, Step, Technique};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
