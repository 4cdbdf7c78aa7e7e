//! A whole run over a corpus: joins input, workers and output.

mod feed;
mod inputs;
mod intake;
mod job;
mod layout;
mod ledger;
mod public;
mod rate;
#[cfg(feature = "cli")]
mod solve;
mod stream;
mod summary;

pub(crate) use feed::{Feed, Position};
pub(crate) use inputs::{Inputs, refuse_to_overwrite};
pub(crate) use intake::Intake;
pub(crate) use job::{Destination, Job, Observer, Outcome, Plan, Rows, Tally};
pub(crate) use layout::{Layout, Style};
pub use public::Run;
pub(crate) use rate::RateRows;
#[cfg(feature = "cli")]
pub(crate) use solve::SolveRows;
pub(crate) use stream::{Entry, Headway, Task, stream};
pub use summary::Summary;
pub(crate) use summary::{Counts, Hardest};
