//! Runs of whole records, which the reader hands to workers.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::error::Malformed;
use super::layout::{Format, Layout, Shape};
use super::{MAX_RECORD, cells, grid, line};
use crate::board::Puzzle;

/// Where a record is in its block's text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) line: u64,
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) shape: Shape,
}

#[derive(Debug)]
pub(super) struct Storage {
    pub(super) text: Vec<u8>,
    pub(super) spans: Vec<Span>,
    pub(super) format: Arc<Format>,

    /// The stored bytes of the source that these records stand for.
    pub(super) source_bytes: Range<u64>,
}

/// Consecutive records of one input. Clones and parts share the text.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    storage: Arc<Storage>,
    range: Range<usize>,
}

impl Block {
    pub(super) fn new(storage: Storage) -> Self {
        Self { range: 0..storage.spans.len(), storage: Arc::new(storage) }
    }

    pub(crate) fn len(&self) -> usize {
        self.range.len()
    }

    #[inline]
    pub(crate) fn record(&self, index: usize) -> Record<'_> {
        let Storage { text, spans, format, .. } = &*self.storage;
        let Span { line, start, end, shape } = spans[self.range.clone()][index];
        let text = &text[start as usize..end as usize];
        Record { text, format, line, shape }
    }

    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.len()).map(|index| self.record(index))
    }

    /// Keeps the records before `at`, and returns the rest.
    pub(crate) fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len());
        let rest = Self { storage: Arc::clone(&self.storage), range: self.range.start + at..self.range.end };
        self.range.end = rest.range.start;
        rest
    }

    /// About how many stored bytes of the source are done with the last of these records. Compare [`super::Source::size`].
    pub(crate) fn source_offset(&self) -> u64 {
        let Storage { spans, source_bytes: Range { start, end }, .. } = &*self.storage;
        start + (end - start).saturating_mul(self.range.end as u64) / spans.len() as u64
    }
}

/// One of the input's own values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field<'a> {
    /// Need not be UTF-8.
    pub(crate) text: Cow<'a, [u8]>,
    /// The text is a JSON number, array, object, `true`, `false` or `null`, to be written to JSON as it is.
    pub(crate) is_json: bool,
}

impl<'a> Field<'a> {
    pub(super) fn text(text: Cow<'a, [u8]>) -> Self {
        Self { text, is_json: false }
    }
}

/// A record that is parsed on request.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record<'a> {
    text: &'a [u8],
    format: &'a Format,
    line: u64,
    shape: Shape,
}

impl<'a> Record<'a> {
    /// The line on which it starts, from 1.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// Whether it is past the limit, so that [`Self::raw`] gives only its start.
    pub(crate) fn is_overlong(&self) -> bool {
        self.shape == Shape::Overlong
    }

    /// Its text, without the last line end.
    pub(crate) fn raw(&self) -> &'a [u8] {
        self.text
    }

    #[inline]
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Malformed> {
        let (Ok(mut values), Shape::Bare) = (<[u8; 81]>::try_from(self.text), self.shape) else { return self.parse() };
        // The reader has seen that each is a digit or a dot.
        for value in &mut values {
            *value = value.saturating_sub(b'0');
        }
        Ok(Puzzle::from_values(values))
    }

    fn parse(&self) -> Result<Puzzle, Malformed> {
        match (self.shape, &self.format.layout) {
            (Shape::Overlong, _) => {
                Err(Malformed::new(format!("the line is longer than {} MiB, the limit for a record", MAX_RECORD >> 20)))
            }
            (Shape::Grid, _) => grid::parse(self.text),
            (_, Layout::Table(table)) => table.puzzle(self.text),
            (_, Layout::Json(json)) => json.puzzle(self.text),
            (_, layout) => match line::find(self.text)?.puzzle {
                grid if matches!(layout, Layout::Text { has_solutions: true }) && cells::is_full(&grid) => {
                    Err(Malformed::new("the line has a solution but no puzzle"))
                }
                puzzle => Ok(puzzle),
            },
        }
    }

    /// What the input gives as the solution, if it has a column for that: 81 digits where it holds a grid in any
    /// notation, else the field's text, which may be empty.
    pub(crate) fn claimed_solution(&self) -> Option<Cow<'a, [u8]>> {
        let claim = match &self.format.layout {
            Layout::Table(table) => table.grid(self.text, table.solution?).unwrap_or_default(),
            Layout::Json(json) => json.solution(self.text)?.into(),
            Layout::Text { has_solutions: true } => {
                let place = line::find(self.text).ok().and_then(|found| found.solution);
                self.text[place.unwrap_or_default()].into()
            }
            _ => return None,
        };
        if claim.len() == 81 {
            return Some(claim);
        }
        Some(
            cells::field(&claim)
                .map_or_else(|_| cells::unguarded(&claim).to_vec(), |grid| grid.ascii().to_vec())
                .into(),
        )
    }

    /// The input's own values, one for each name in [`super::Reader::header`].
    pub(crate) fn fields(&self) -> Vec<Field<'a>> {
        self.fields_and_others(|_| ())
    }

    /// Also calls `unkept` with each JSON key that the header lacks.
    pub(crate) fn fields_and_others(&self, unkept: impl FnMut(&str)) -> Vec<Field<'a>> {
        let Format { layout, header } = self.format;
        match (self.shape, layout) {
            (Shape::Row, Layout::Table(table)) => table.kept(self.text, header.len()),
            (Shape::Row, Layout::Json(json)) => json.kept(self.text, unkept),
            (Shape::Line, Layout::Text { .. }) => vec![Field::text(line::remark(self.text).into())],
            _ => vec![Field::text(Cow::default()); header.len()],
        }
    }
}
