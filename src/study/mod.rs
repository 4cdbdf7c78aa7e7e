//! Studies of a corpus: what techniques solve, and where the time goes.

#[cfg(feature = "cli")]
pub(crate) mod benchmark;
mod breakdown;
pub(crate) mod coverage;
mod estimate;
#[cfg(feature = "cli")]
pub(crate) mod external;
mod pass;
pub(crate) mod profile;
mod sheet;
mod spool;

pub use breakdown::Breakdown;
#[cfg(feature = "cli")]
pub(crate) use breakdown::Cohort;
pub(crate) use estimate::{Estimate, PairSums, Sample};
pub(crate) use pass::Study;
pub use pass::{Census, StageProgress, StudyRunner};
pub(crate) use sheet::SheetBuilder;
pub use sheet::{Datum, Sheet, SheetColumn};
pub(crate) use spool::{Sampler, Specimen, Spool};
