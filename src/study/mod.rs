//! Accumulators that can be merged, so that each worker keeps its own.

#[cfg(feature = "cli")]
pub(crate) mod coverage;
#[cfg(feature = "cli")]
mod estimate;
#[cfg(feature = "cli")]
pub(crate) mod external;
#[cfg(feature = "cli")]
pub(crate) mod profile;
#[cfg(feature = "cli")]
mod spool;
#[cfg(feature = "cli")]
mod study;

#[cfg(feature = "cli")]
pub(crate) use {
    estimate::{Draw, Estimate, PairSums},
    spool::{Sampler, Specimen, Spool},
    study::{Census, Pass, Study},
};
