//! The rating scales.

pub(crate) mod depth;
pub(crate) mod se;
pub(crate) mod ladder;
