//! A whole run over a corpus: joins input, workers and output.

mod book;
mod canon;
mod climb;
mod derive;
mod distribution;
mod feed;
mod find;
mod inputs;
mod intake;
mod job;
mod made;
mod merge;
mod public;
mod rate;
mod record_table;
mod row_log;
mod solve;
mod stream;
mod summary;

pub use book::Book;
#[cfg(feature = "cli")]
pub use canon::{CanonCounts, CanonRows, CanonScope, KnownPuzzles};
pub use derive::Derivation;
pub(crate) use distribution::Distribution;
pub(crate) use feed::{Bookmark, Feed};
pub use find::FindRows;
pub use inputs::Inputs;
pub(crate) use inputs::refuse_to_overwrite;
pub(crate) use intake::Intake;
pub use job::{Destination, JobOptions, JobOutcome};
pub(crate) use job::{Job, RowTask};
pub use made::{MakeJob, MakeObserver};
pub use merge::{Merged, merge};
pub use public::Run;
pub use rate::RateRows;
pub(crate) use record_table::RecordTable;
pub(crate) use row_log::RowCounts;
pub use solve::{CheckedColumn, SolveRows};
pub(crate) use stream::{InputRecord, Task, each_piece, stream};
pub use stream::{JobObserver, RunProgress};
pub(crate) use summary::Hardest;
pub use summary::Summary;
