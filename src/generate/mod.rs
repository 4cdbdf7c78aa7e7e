//! Seeded puzzles, and puzzles made to order.

mod band;
mod climb;
mod frontier;
mod generator;
mod map;
mod minimise;
mod neighbours;
mod order;
mod quotas;
mod symmetry;

pub use climb::Climb;
pub(crate) use climb::ClimbStart;
pub use generator::Generator;
pub use order::{BandCount, Ending, Order, OrderProgress};
pub(crate) use order::{Made, MadeSink};
pub use quotas::Quotas;
pub use symmetry::{ParseSymmetryError, Symmetry};
