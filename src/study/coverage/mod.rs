//! Which techniques and sets of techniques solve what.
//!
//! A survey counts over every puzzle. The costly counts and the greedy order are then taken from a sample.

mod closure;
mod counters;
mod greedy;
mod plan;
mod run;
mod sampled;
mod subsumption;
mod survey;
mod tables;
mod walker;

pub use plan::{CoverageOptions, CoveragePlan};
pub use run::Coverage;
#[cfg(feature = "cli")]
pub(crate) use {counters::Counter, tables::CurvePoint};

use crate::step::{Family, TechniqueSet};

/// They can stand in for nearly anything, so beside them no technique would be necessary or worth adding.
fn last_resorts() -> TechniqueSet {
    Family::ForcingChains.techniques() | Family::ForcingNets.techniques() | Family::BruteForce.techniques()
}
