//! The rating scales.

pub(crate) mod se;
