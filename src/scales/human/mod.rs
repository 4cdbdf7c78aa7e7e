//! The time that a typical player takes: a sum of four features, each with a coefficient fitted to players' times.

mod model;
mod player;
pub(crate) mod scale;
#[cfg(test)]
mod tests;

pub use model::HumanModel;
