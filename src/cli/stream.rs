use std::ops::ControlFlow;

use super::options::RunArgs;
use super::progress::Progress;
use crate::batch::{End, Event};
use crate::run::{self, Feed, Inputs, Task};

/// Runs a task over the inputs with progress and signals. `consume` gets the task's bytes and tallies in input order.
///
/// After an interrupt it returns [`End::Interrupted`], the exit status is taken care of, and a second remains.
pub(super) fn stream<T: Task>(
    task: &T,
    inputs: Inputs,
    run: &RunArgs,
    mut consume: impl FnMut(&[u8], T::Tally) -> anyhow::Result<()>,
) -> anyhow::Result<End> {
    let mut progress = Progress::new(run.quiet, inputs.total_bytes());
    run::stream(task, Feed::new(inputs), &run.batch_options(), |event, done| {
        match event {
            Event::Piece(&[], tally) => consume(&[], tally)?,
            Event::Piece(bytes, tally) => progress.around_output(|| consume(bytes, tally))?,
            Event::Held(..) => {}
            Event::Tick => progress.update(done.bytes, done.records),
        }
        Ok(ControlFlow::Continue(()))
    })
}
