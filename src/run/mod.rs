//! A whole run over a corpus: joins input, workers and output.

mod feed;
mod inputs;
mod intake;
mod job;
mod layout;
#[cfg(feature = "cli")]
mod solve;
mod stream;

pub(crate) use feed::{Feed, Position};
pub(crate) use inputs::{Inputs, refuse_to_overwrite};
pub(crate) use intake::Intake;
pub(crate) use job::{Destination, Job, Observer, Outcome, Plan, Tally};
pub(crate) use layout::Layout;
#[cfg(feature = "cli")]
pub(crate) use solve::SolveRows;
pub(crate) use stream::{Entry, Headway, Task, stream};
