//! The finders. Each reads a position, never edits it, and reports its instances to a sink.

mod advanced;
mod context;
mod limits;

pub(crate) use context::{Context, Facts, Lazy, Revision, Scratch};
pub(crate) use limits::{Limits, OptionError, UNLIMITED};

use crate::meter::Stop;
use crate::step::{Flow, Halt, Sink, Technique, Uniqueness};

/// Reports the instances of `technique` until the sink is satisfied.
#[inline]
pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Result<(), Stop> {
    if technique.assumes_uniqueness() && cx.uniqueness == Uniqueness::Unknown {
        return Ok(());
    }
    match search(technique, cx, sink) {
        Ok(()) | Err(Halt::Satisfied) => Ok(()),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

fn search(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    advanced::find(technique, cx, sink)
}
