//! Result files: writing their rows, reading them back, and the manifests and checkpoints beside them.

mod ahead;
mod delimited;
mod file;
mod format;
mod journal;
mod jsonl;
mod manifest;
#[cfg(feature = "cli")]
mod merge;
mod reader;
mod shard;
mod statistics;
mod table;
mod writer;

pub(crate) use ahead::Stretch;
pub(crate) use file::Output;
pub use format::{Format, ParseFormatError};
pub(crate) use journal::{Journal, Recovery, hash_all, lock};
pub(crate) use manifest::{Checkpoint, Fingerprint, Hash, Manifest, Stored};
#[cfg(feature = "cli")]
pub(crate) use merge::Shards;
pub(crate) use reader::ResultReader;
pub(crate) use shard::Shard;
pub(crate) use statistics::{Figure, statistics};
pub(crate) use table::{Row, RowStyle, Table};
