//! A whole run over a corpus: joins input, workers and output.

mod distribution;
mod feed;
mod find;
mod inputs;
mod intake;
mod job;
mod made;
mod public;
mod rate;
mod record_table;
mod row_log;
#[cfg(feature = "cli")]
mod solve;
mod stream;
mod summary;

#[cfg(feature = "cli")]
pub(crate) use distribution::Distribution;
pub(crate) use feed::{Bookmark, Feed};
pub use find::FindRows;
pub(crate) use inputs::{Inputs, refuse_to_overwrite};
pub(crate) use intake::Intake;
pub(crate) use job::{Destination, Job, JobOptions, JobOutcome, RowTask};
pub use made::{MakeJob, MakeObserver};
pub use public::Run;
pub use rate::RateRows;
pub(crate) use record_table::RecordTable;
pub(crate) use row_log::{JobObserver, RowCounts};
#[cfg(feature = "cli")]
pub(crate) use solve::SolveRows;
pub(crate) use stream::{InputRecord, RunProgress, Task, stream};
pub(crate) use summary::Hardest;
pub use summary::Summary;
