//! The rating scales.

pub(crate) mod depth;
pub(crate) mod ladder;
pub(crate) mod se;
