//! Reads the files that people have.
//!
//! ```text
//! source -> unpack, encoding -> reader: detect, then cut (text, table) -> Block -> on workers: Record::puzzle
//! ```
//!
//! One thread finds where records begin and end, and workers parse them. Every decision follows from the bytes alone,
//! never from how they arrive, so a file and a slow pipe give the same records.

mod block;
mod cells;
mod columns;
mod detect;
mod encoding;
mod error;
mod grid;
mod json;
mod layout;
mod line;
mod public;
mod reader;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod window;

pub(crate) use block::{Block, Field, Record};
pub(crate) use error::excerpt;
pub use error::{InputError, Malformed};
pub use public::{Corpus, Entries, Entry};
pub(crate) use reader::{ReadOptions, Reader};
pub(crate) use source::Source;

/// The longest record, in bytes. It also bounds every look ahead.
const MAX_RECORD: usize = 1 << 20;
