//! Accumulators that can be merged, so that each worker keeps its own.

mod summary;

pub use summary::Summary;
pub(crate) use summary::{Counts, Facts, Hardest};
