//! Result files: writing their rows, reading them back, and the manifests and checkpoints beside them.

mod ahead;
mod bound;
#[cfg(feature = "arrow")]
mod columnar;
mod delimited;
mod file;
mod format;
mod journal;
mod jsonl;
mod manifest;
mod merge;
mod reader;
mod replacement;
mod search_journal;
mod shard;
mod statistics;
mod table;
mod text;
mod writer;

pub(crate) use ahead::Stretch;
pub use file::Output;
pub use format::{Format, ParseFormatError, check_ending};
pub(crate) use journal::Journal;
pub use journal::Recovery;
pub(crate) use manifest::{Checkpoint, Fingerprint, Hash, Manifest, Stored, hash_all};
pub(crate) use merge::Shards;
pub(crate) use reader::{ResultReader, StoredField};
pub(crate) use search_journal::SearchJournal;
pub use shard::Shard;
pub(crate) use statistics::{Figure, statistics};
pub use table::RowStyle;
pub(crate) use table::{Row, Table};
