//! A whole run over a corpus: joins input, workers and output.

mod column;
mod feed;
mod inputs;
mod intake;
mod job;
mod layout;
mod ledger;
mod public;
mod rate;
mod selection;
#[cfg(feature = "cli")]
mod solve;
mod stream;
mod summary;

pub use column::Extra;
pub(crate) use column::{Column, Rated};
pub(crate) use feed::{Feed, Position};
pub(crate) use inputs::{Inputs, refuse_to_overwrite};
pub(crate) use intake::Intake;
pub(crate) use job::{Destination, Job, Observer, Outcome, Plan, Rows, Tally};
pub(crate) use layout::{Layout, Style};
pub use public::Run;
pub(crate) use rate::RateRows;
pub(crate) use selection::{Judgement, Origin, Selection};
#[cfg(feature = "cli")]
pub(crate) use solve::SolveRows;
pub(crate) use stream::{Entry, Headway, Task, stream};
pub use summary::Summary;
pub(crate) use summary::{Counts, Facts, Hardest};
