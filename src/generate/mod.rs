//! Seeded puzzles.

mod generator;
mod minimise;
mod symmetry;

pub use generator::Generator;
pub use symmetry::{ParseSymmetryError, Symmetry};
