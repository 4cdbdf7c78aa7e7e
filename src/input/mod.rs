//! Reads the files that people have, in three stages:
//!
//! ```text
//! Source --container--> text --structure--> Block of records --grid--> Puzzle
//!          gzip, zip...        lines, CSV, JSON...          on the workers
//! ```
//!
//! One thread finds where records begin and end, and workers parse them. Every decision follows from the bytes alone,
//! never from how they arrive, so a file and a slow pipe give the same records.

mod block;
mod container;
mod error;
mod grid;
mod lookout;
mod options;
mod public;
mod reader;
mod reply;
mod structure;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use block::{Answers, Block, Field, Record};
#[cfg(feature = "arrow")]
pub(crate) use container::Batches;
pub(crate) use container::{Payload, Source};
pub(crate) use error::excerpt;
pub use error::{InputError, Malformed};
pub(crate) use grid::field as puzzle_in;
pub use options::Notices;
pub(crate) use options::ReadOptions;
pub use public::{Corpus, Entries, Entry};
pub(crate) use reader::Reader;
pub(crate) use reply::{grids_in, moves_in};
#[cfg(feature = "arrow")]
pub(crate) use structure::arrow_value::field as arrow_field;

/// The longest record, in bytes. It also bounds every look ahead.
const MAX_RECORD: usize = 1 << 20;
