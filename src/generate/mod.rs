//! Seeded puzzles.

mod generator;
mod minimise;
mod symmetry;

pub use generator::Generator;
#[cfg(feature = "cli")]
pub(crate) use minimise::{Draft, minimise};
pub use symmetry::{ParseSymmetryError, Symmetry};
