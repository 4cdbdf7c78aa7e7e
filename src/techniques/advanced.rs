//! Chains, almost locked sets, exclusion, forcing chains and kraken fish.

use super::Context;
use crate::step::{Flow, Sink, Technique};

/// Indexes and buffers.
#[derive(Debug, Default)]
pub(crate) struct Scratch {}

pub(super) fn find(_technique: Technique, _cx: &mut Context<'_>, _sink: &mut Sink) -> Flow {
    Ok(())
}
