//! Runs of whole records, which the reader hands to workers, and what a format must do to supply them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::error::{Malformed, Refusal};
use super::lookout::Lookout;
use super::window::TextShape;
use super::{MAX_RECORD, grid};
use crate::board::Puzzle;

/// An open input of some format.
pub(super) trait Blocks: Send {
    /// The whole records that have arrived, which may be none. Every record before an error is delivered before it.
    fn next_block(&mut self) -> Result<Option<Block>, Refusal>;
}

/// How workers take a format's records apart.
pub(super) trait RecordSyntax: Send + Sync {
    fn puzzle(&self, record: &Record<'_>) -> Result<Puzzle, Malformed>;

    /// The text in the column of answers, if there is such a column.
    fn answer<'a>(&'a self, record: &Record<'a>) -> Option<Cow<'a, [u8]>>;

    /// A value for each column. Calls `unkept` with the name of any other value.
    fn fields<'a>(&'a self, record: &Record<'a>, unkept: &mut dyn FnMut(&str)) -> Vec<Field<'a>>;

    /// The batch that a typed table's records are rows of, and the line of its first.
    #[cfg(feature = "arrow")]
    fn batch(&self) -> Option<(&arrow_array::RecordBatch, u64)> {
        None
    }
}

/// What is known of an input once it is open.
#[derive(Debug, Default)]
pub(super) struct Outline {
    /// The names of its own columns.
    pub(super) header: Vec<Vec<u8>>,
    pub(super) answers: Option<Answers>,
    pub(super) warning: Option<String>,
    pub(super) lookout: Lookout,
    #[cfg(feature = "arrow")]
    pub(super) schema: Option<arrow_schema::SchemaRef>,
}

/// Where an input has solutions, in words for a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answers {
    /// The column behind [`Record::claimed_solution`].
    pub(crate) column: String,
    /// Others that could have been meant. There are none if the user chose.
    pub(crate) others: Vec<String>,
}

/// Where a record is in its block's text.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) line: u64,
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) shape: TextShape,
}

pub(super) struct Storage {
    pub(super) text: Vec<u8>,
    pub(super) spans: Vec<Span>,
    pub(super) syntax: Arc<dyn RecordSyntax>,
    /// The number of spans that are remarks.
    pub(super) remarks: u64,
    /// The number of titles and comments, which have no span.
    pub(super) titles: u64,
}

/// Consecutive records of one input, with the remarks among them. Clones and parts share the text.
#[derive(Clone)]
pub(crate) struct Block {
    pub(super) storage: Arc<Storage>,
    range: Range<usize>,
    /// The stored bytes of the source that the whole storage stands for.
    pub(super) source_bytes: Range<u64>,
}

impl Block {
    pub(super) fn new(storage: Storage) -> Self {
        Self { range: 0..storage.spans.len(), storage: Arc::new(storage), source_bytes: 0..0 }
    }

    /// Remarks included.
    pub(crate) fn len(&self) -> usize {
        self.range.len()
    }

    pub(crate) fn has_remarks(&self) -> bool {
        self.storage.remarks > 0
    }

    #[inline]
    pub(crate) fn record(&self, index: usize) -> Record<'_> {
        let Storage { text, spans, syntax, .. } = &*self.storage;
        let Span { line, start, end, shape } = spans[self.range.clone()][index];
        Record { text: &text[start as usize..end as usize], syntax: &**syntax, line, shape }
    }

    /// Without the remarks.
    pub(crate) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.len()).map(|index| self.record(index)).filter(|record| !record.is_remark())
    }

    /// Keeps the records before `at`, and returns the rest.
    pub(crate) fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len());
        let rest = Self { range: self.range.start + at..self.range.end, ..self.clone() };
        self.range.end = rest.range.start;
        rest
    }

    /// About how many stored bytes of the source are done with the last of these records.
    pub(crate) fn source_offset(&self) -> u64 {
        let Range { start, end } = self.source_bytes;
        start + (end - start).saturating_mul(self.range.end as u64) / self.storage.spans.len() as u64
    }
}

/// One of the input's own values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field<'a> {
    /// Need not be UTF-8.
    pub(crate) text: Cow<'a, [u8]>,
    /// The text is a JSON number, array, object, `true`, `false` or `null`, to be written to JSON as it is.
    pub(crate) is_json: bool,
}

impl<'a> Field<'a> {
    pub(super) fn text(text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { text: text.into(), is_json: false }
    }
}

/// A record that is parsed on request.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    text: &'a [u8],
    syntax: &'a dyn RecordSyntax,
    line: u64,
    pub(super) shape: TextShape,
}

impl<'a> Record<'a> {
    /// The line on which it starts, from 1.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// Whether it is past the limit, so that [`Self::raw`] gives only its start.
    pub(crate) fn is_overlong(&self) -> bool {
        self.shape == TextShape::Overlong
    }

    /// Whether it only keeps a place in the numbering, and gets no row.
    pub(crate) fn is_remark(&self) -> bool {
        self.shape == TextShape::Remark
    }

    /// Its text, without the last line end.
    pub(crate) fn raw(&self) -> &'a [u8] {
        self.text
    }

    /// As it would be had the input ended after this many of its bytes.
    pub(crate) fn cut_to(self, bytes: usize) -> Self {
        Self {
            text: &self.text[..bytes],
            shape: if self.shape == TextShape::Bare { TextShape::Line } else { self.shape },
            ..self
        }
    }

    #[inline(always)]
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Malformed> {
        let (Ok(mut values), TextShape::Bare) = (<[u8; 81]>::try_from(self.text), self.shape) else {
            return self.parse();
        };
        if grid::counts_from_zero(&values) {
            return self.parse();
        }
        // The reader has seen that each is a digit or a dot.
        for value in &mut values {
            *value = value.saturating_sub(b'0');
        }
        Ok(Puzzle::from_values(values))
    }

    fn parse(&self) -> Result<Puzzle, Malformed> {
        let too_long = || format!("the line is longer than {} MiB, the limit for a record", MAX_RECORD >> 20);
        if self.is_overlong() { Err(Malformed::new(too_long())) } else { self.syntax.puzzle(self) }
    }

    /// The text in the column of answers, as it stands.
    pub(crate) fn reply(&self) -> Cow<'a, [u8]> {
        self.syntax.answer(self).unwrap_or_default()
    }

    /// What the input gives as the solution, if it has a column for that: 81 digits where it holds a grid in any
    /// notation, else the field's text, which may be empty.
    pub(crate) fn claimed_solution(&self) -> Option<Cow<'a, [u8]>> {
        let claim = self.syntax.answer(self)?;
        Some(if grid::is_bare(&claim) { claim } else { grid::answer(&claim).into() })
    }

    /// The batch and the row in it, if the input is a typed table. Its columns are those of the header.
    #[cfg(feature = "arrow")]
    pub(crate) fn typed(&self) -> Option<(&'a arrow_array::RecordBatch, usize)> {
        self.syntax.batch().map(|(batch, first_line)| (batch, (self.line - first_line) as usize))
    }

    /// The input's own values, one for each name in the reader's header.
    pub(crate) fn fields(&self) -> Vec<Field<'a>> {
        self.fields_and_others(|_| ())
    }

    /// Also calls `unkept` with each JSON key that the header lacks.
    pub(crate) fn fields_and_others(&self, mut unkept: impl FnMut(&str)) -> Vec<Field<'a>> {
        let text = if self.is_overlong() { &[] } else { self.text };
        self.syntax.fields(&Self { text, ..*self }, &mut unkept)
    }
}
