//! Seeded puzzles, puzzles made to order, and puzzles made from others.

mod band;
mod climb;
mod derive;
mod frontier;
mod generator;
mod map;
mod measure;
mod minimals;
mod minimise;
mod neighbours;
mod order;
mod pattern;
mod quotas;
mod series;
mod symmetry;

pub(crate) use band::Band;
pub(crate) use climb::ClimbStart;
pub use climb::{Climb, ClimbOptions};
pub use derive::Move;
pub(crate) use derive::{Child, MovePart, Parent};
pub use generator::Generator;
pub use measure::Measure;
pub(crate) use order::parse_condition;
pub use order::{BandCount, Ending, Order, OrderProgress};
pub use pattern::CluePattern;
pub use quotas::Quotas;
pub use series::{ClueRange, Series};
pub use symmetry::{ParseSymmetryError, Symmetry};
