//! The Sudoku Explainer 1.2.1 scale.
//!
//! The rating depends on the path, and the path on the order in which deductions are met, so every scan order in
//! `patterns` and `plain` is part of the definition. `plain` walks the path a step at a time and never sees the
//! solution. `fast` reaches the same figures by exact shortcuts, and is tested against it.

mod difficulty;
mod family;
mod fast;
mod hint;
pub(super) mod morphs;
mod order;
mod patterns;
mod plain;
mod progress;
mod rule;
pub(crate) mod scale;
mod tenths;

pub(crate) use family::FAMILIES;
pub(crate) use fast::SeEngine;
pub(crate) use plain::{SeStep, explain};
pub(crate) use progress::{Mode, SeEnd, SeOptions, SeOutcome};
pub(crate) use rule::Rule;
pub use tenths::{ParseSeRatingError, SeRating};
