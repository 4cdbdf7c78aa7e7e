use super::options::RunArgs;
use super::progress::Progress;
use crate::batch::End;
use crate::run::{self, Inputs, Task};

/// Runs a task over the inputs with progress and signals. `consume` gets the task's bytes and tallies in input order.
///
/// After an interrupt it returns [`End::Interrupted`], the exit status is taken care of, and a second remains.
pub(super) fn stream<T: Task>(
    task: &T,
    inputs: Inputs,
    run: &RunArgs,
    consume: impl FnMut(&[u8], T::Tally) -> anyhow::Result<()>,
) -> anyhow::Result<End> {
    let mut progress = Progress::new(run.quiet, inputs.total_bytes());
    run::each_piece(task, inputs, &run.batch_options(), &mut progress, consume)
}
