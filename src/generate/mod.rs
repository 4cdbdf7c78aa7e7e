//! Seeded puzzles, and puzzles made to order.

mod band;
mod climb;
mod draw;
mod frontier;
mod generator;
mod map;
mod minimise;
mod neighbours;
mod order;
mod symmetry;

pub(crate) use band::Band;
pub(crate) use climb::{Climb, Start};
pub(crate) use draw::{Draw, Drawn, Standing};
pub use generator::Generator;
pub(crate) use minimise::{Draft, minimise};
pub(crate) use order::{Ending, Found, condition};
pub use symmetry::{ParseSymmetryError, Symmetry};
