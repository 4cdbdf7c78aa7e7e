//! Reads an input in blocks of whole records.

use std::io::{self, Read};
use std::sync::Arc;

use super::block::{Block, Span, Storage};
use super::detect::{self, Detection};
use super::error::{InputError, Refusal};
use super::layout::{Cutter, Format, Layout, Shape};
use super::source::{Odometer, Source, Stream};
use super::window::{Beyond, NeedMore, Window};
use super::{MAX_RECORD, cells, unpack};

/// The most bytes asked for in one read, and so the usual size of a block.
const READ_SIZE: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The puzzles' column, by name or by number from 1.
    pub(crate) column: Option<String>,
    /// Maps a regular file. If another process cuts the file short at the wrong moment, this one is killed.
    pub(crate) map: bool,
    /// The fields will be kept, so where no header names the columns it is worth waiting for more rows to learn them.
    pub(crate) keep: bool,
    /// Detects no layout: the records are the lines of 81 characters or more, and there may be none.
    pub(crate) verbatim: bool,
}

/// The text that has been read and not yet cut.
struct Buffer {
    stream: Stream,
    text: Vec<u8>,
    /// Where reads land: zeroed once, and no block holds on to room that a short read left unused.
    landing: Box<[u8]>,
    is_whole: bool,
}

impl Buffer {
    /// Reads once, which waits only if nothing has arrived.
    fn fill(&mut self) -> io::Result<()> {
        let count = loop {
            match self.stream.read(&mut self.landing) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.text.extend_from_slice(&self.landing[..count]);
        self.is_whole = count == 0;
        Ok(())
    }

    fn window(&self, start: usize) -> Window<'_> {
        Window::new(&self.text[start..], self.is_whole)
    }
}

pub(crate) struct Reader {
    name: String,
    buffer: Buffer,
    format: Arc<Format>,
    cutter: Cutter,
    odometer: Odometer,
    source_offset: u64,
    /// The number of the line that the buffer begins with.
    line: u64,

    /// The buffer begins within a line that is past the limit.
    is_discarding: bool,
    /// It has had a record, or needs none.
    may_end: bool,
}

impl Reader {
    /// Reads until the layout is known, which on a pipe usually takes the first puzzle and no more.
    pub(crate) fn open(source: &Source, options: &ReadOptions) -> Result<Self, InputError> {
        let odometer = Odometer::default();
        let stream = unpack::open(source, options.map, &odometer);
        let reader = stream.and_then(|stream| Self::from_text(source.name(), stream, options));
        Ok(Self { odometer, ..reader.map_err(|refusal| InputError::new(source.name(), refusal))? })
    }

    pub(super) fn from_text(name: &str, stream: Stream, options: &ReadOptions) -> Result<Self, Refusal> {
        let mut buffer = Buffer { stream, text: Vec::new(), landing: vec![0; READ_SIZE].into(), is_whole: false };
        let mut line = 1;
        let mut detector = detect::Detector::new(options);
        let (format, cutter) = loop {
            let Ok(detection) = detector.detect(buffer.window(0)) else {
                buffer.fill()?;
                continue;
            };
            let Detection { preamble, found } = detection?;
            line += super::window::lines(&buffer.text[..preamble]).count() as u64;
            buffer.text.drain(..preamble);
            if let Some(found) = found {
                break found;
            }
        };
        // A header without rows is an empty table, as a selection without matches leaves.
        let may_end = options.verbatim || matches!(&format.layout, Layout::Table(table) if table.header.is_some());
        Ok(Self {
            name: name.to_owned(),
            buffer,
            format: Arc::new(format),
            cutter,
            odometer: Odometer::default(),
            source_offset: 0,
            line,
            is_discarding: false,
            may_end,
        })
    }

    /// The names of the input's own columns. Free text has one, `remark`.
    pub(crate) fn header(&self) -> &[Vec<u8>] {
        &self.format.header
    }

    /// Whether records have a [`super::Record::claimed_solution`].
    pub(crate) fn has_solutions(&self) -> bool {
        match &self.format.layout {
            Layout::Text { has_solutions } => *has_solutions,
            Layout::Table(table) => table.solution.is_some(),
            Layout::Json(json) => json.solution.is_some(),
            Layout::Verbatim => false,
        }
    }

    /// The whole records that have arrived: at least one. Every record before an error is delivered before it.
    pub(crate) fn next_block(&mut self) -> Result<Option<Block>, InputError> {
        loop {
            let mut spans = Vec::with_capacity(self.buffer.text.len() / 82);
            let used = self.cut(&mut spans);
            if !spans.is_empty() {
                let rest = self.buffer.text[used..].to_vec();
                let text = std::mem::replace(&mut self.buffer.text, rest);
                let source_bytes = self.source_offset..self.odometer.get();

                self.source_offset = source_bytes.end;
                self.may_end = true;
                let format = Arc::clone(&self.format);
                return Ok(Some(Block::new(Storage { text, spans, format, source_bytes })));
            }
            self.buffer.text.drain(..used);
            if self.buffer.is_whole {
                return if self.may_end { Ok(None) } else { Err(InputError::new(&self.name, Refusal::Empty)) };
            }
            self.buffer.fill().map_err(|error| InputError::new(&self.name, error))?;
        }
    }

    /// Finds the whole records in the buffer, and returns the number of bytes that are done with.
    fn cut(&mut self, spans: &mut Vec<Span>) -> usize {
        let mut at = 0;
        loop {
            if self.is_discarding {
                at = self.discard(at);
                if self.is_discarding {
                    return at;
                }
            }
            if matches!(self.format.layout, Layout::Text { has_solutions: false }) && self.cutter.text.is_among_lines()
            {
                at = self.cut_bare_lines(at, spans);
            }
            let window = self.buffer.window(at);
            let mut push = |length: usize, shape| {
                spans.push(Span { line: self.line, start: at as u32, end: (at + length) as u32, shape });
            };
            match window.line(0) {
                Ok(Some(line)) if line.end <= MAX_RECORD => {
                    let Ok(cut) = self.cutter.cut(&self.format.layout, window, line) else { return at };
                    if let Some(shape) = cut.shape {
                        push(cut.end, shape);
                    }
                    self.line += u64::from(cut.lines);
                    at += cut.next;
                }
                Err(NeedMore) => return at,
                Ok(None) if window.beyond == Beyond::Nothing => return at,
                Ok(_) => {
                    push(MAX_RECORD, Shape::Overlong);
                    self.is_discarding = true;
                }
            }
        }
    }

    /// The fast path: lines of 81 cells and nothing else.
    fn cut_bare_lines(&mut self, at: usize, spans: &mut Vec<Span>) -> usize {
        let (text, mut line) = (&self.buffer.text[..], self.line);
        let mut rest = &text[at..];
        while let Some((cells, [b'\n', next @ ..] | [b'\r', b'\n', next @ ..])) = rest.split_first_chunk()
            && cells::are_cells(cells)
        {
            let start = (text.len() - rest.len()) as u32;
            spans.push(Span { line, start, end: start + 81, shape: Shape::Bare });
            (line, rest) = (line + 1, next);
        }
        self.line = line;
        text.len() - rest.len()
    }

    /// Passes over what has arrived of a line that is past the limit.
    fn discard(&mut self, at: usize) -> usize {
        let text = &self.buffer.text[..];
        let beyond = if self.buffer.is_whole { Beyond::Nothing } else { Beyond::Unread };
        match (Window { text, beyond }).line(at) {
            Ok(line) => {
                self.is_discarding = false;
                self.line += 1;
                line.map_or(text.len(), |line| line.next)
            }
            // The last byte may be half of a CRLF.
            Err(NeedMore) => text.len().saturating_sub(1).max(at),
        }
    }
}
