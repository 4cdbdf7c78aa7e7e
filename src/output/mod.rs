//! Result files: writing their rows, reading them back, and the manifests and checkpoints beside them.

mod ahead;
mod journal;
mod manifest;
#[cfg(feature = "cli")]
mod merge;
mod output;
mod reader;
mod shard;
mod statistics;
mod table;

pub(crate) use ahead::Stretch;
pub(crate) use journal::{Journal, Recovery, hash_all};
pub(crate) use manifest::{Checkpoint, Fingerprint, Hash, Manifest, Stored};
#[cfg(feature = "cli")]
pub(crate) use merge::Shards;
pub(crate) use output::{Output, lock};
pub(crate) use reader::ResultReader;
pub(crate) use shard::Shard;
pub(crate) use statistics::{Figure, statistics};
pub use table::Format;
pub(crate) use table::{Row, Table};
