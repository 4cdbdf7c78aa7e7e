//! Parquet and Arrow. Neither can be written a row at a time, so workers stage their rows as JSON Lines, which are
//! bound into batches in the end. A file can be unbound again, and so `--resume`, `merge` and `stats` need no second
//! way to read.

mod binder;
mod builder;
mod codec;
mod schema;
mod unbind;
mod units;

pub(super) use binder::{arrow, parquet};
pub(super) use codec::Codec;
pub(super) use unbind::Unbound;
