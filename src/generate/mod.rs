//! Seeded puzzles.

mod generator;
mod symmetry;

pub use generator::Generator;
pub use symmetry::{ParseSymmetryError, Symmetry};
