//! Reads text, and cuts it into blocks of whole records.

use std::io::{self, Read};
use std::sync::Arc;

use super::sample::TextLayout;
use crate::input::block::{Block, Blocks, Span, Storage};
use crate::input::container::{READ_SIZE, Stream};
use crate::input::error::Refusal;
use crate::input::window::{Beyond, NeedMore, TextShape, Window, lines};
use crate::input::{MAX_RECORD, grid};

/// The text that has been read and not yet cut.
pub(super) struct TextBuffer {
    pub(super) stream: Stream,
    pub(super) text: Vec<u8>,
    /// Where reads land: zeroed once, and no block holds on to room that a short read left unused.
    landing: Box<[u8]>,
    is_whole: bool,
    /// The number of the line that the text begins with.
    pub(super) line: u64,
    /// Those that were passed since the last block.
    titles: u64,
}

impl TextBuffer {
    pub(super) fn new(stream: Stream) -> Self {
        Self { stream, text: Vec::new(), landing: vec![0; READ_SIZE].into(), is_whole: false, line: 1, titles: 0 }
    }

    /// Reads once, which waits only if nothing has arrived.
    pub(super) fn fill(&mut self) -> io::Result<()> {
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

    pub(super) fn window(&self, start: usize) -> Window<'_> {
        Window::new(&self.text[start..], self.is_whole)
    }

    /// Drops titles, and the header below them.
    pub(super) fn skip(&mut self, header: std::ops::Range<usize>) {
        let is_title = |line: &&[u8]| line.iter().any(|byte| !b" \t,;\"".contains(byte));
        self.titles += lines(&self.text[..header.start]).filter(is_title).count() as u64;
        self.line += lines(&self.text[..header.end]).count() as u64;
        self.text.drain(..header.end);
    }
}

pub(super) struct TextBlocks {
    pub(super) buffer: TextBuffer,
    pub(super) layout: TextLayout,
    /// That of the last piece.
    pub(super) shape: TextShape,
}

impl Blocks for TextBlocks {
    fn next_block(&mut self) -> Result<Option<Block>, Refusal> {
        loop {
            let (spans, syntax) = (Vec::with_capacity(self.buffer.text.len() / 82), Arc::clone(&self.layout.syntax));
            let mut storage = Storage { text: Vec::new(), spans, syntax, remarks: 0, titles: 0 };
            let used = self.cut(&mut storage);
            if !storage.spans.is_empty() || self.buffer.titles > 0 {
                let rest = self.buffer.text[used..].to_vec();
                storage.text = std::mem::replace(&mut self.buffer.text, rest);
                storage.titles = std::mem::take(&mut self.buffer.titles);
                self.layout.may_be_empty |= storage.spans.len() as u64 > storage.remarks;
                return Ok(Some(Block::new(storage)));
            }
            self.buffer.text.drain(..used);
            if self.buffer.is_whole {
                return if self.layout.may_be_empty { Ok(None) } else { Err(Refusal::Empty) };
            }
            self.buffer.fill()?;
        }
    }
}

impl TextBlocks {
    /// Finds the whole records in the buffer, and returns the number of bytes that are done with.
    fn cut(&mut self, storage: &mut Storage) -> usize {
        let mut at = 0;
        loop {
            if self.shape == TextShape::Overlong {
                at = self.discard(at);
            }
            match self.shape {
                TextShape::Overlong => return at,
                TextShape::Bare => at = self.cut_bare_lines(at, &mut storage.spans),
                _ => {}
            }
            let window = self.buffer.window(at);
            let (shape, end, next, lines) = match window.line(0) {
                Ok(Some(line)) if line.end <= MAX_RECORD => {
                    let Ok(cut) = (self.layout.cutter)(window, line) else { return at };
                    (cut.shape, cut.last.end, cut.last.next, cut.lines)
                }
                Err(NeedMore) => return at,
                Ok(None) if window.beyond == Beyond::Nothing => return at,
                Ok(_) => (TextShape::Overlong, MAX_RECORD, 0, 0),
            };
            if !matches!(shape, TextShape::Title | TextShape::Gap) {
                storage.spans.push(Span { line: self.buffer.line, start: at as u32, end: (at + end) as u32, shape });
            }
            storage.remarks += u64::from(shape == TextShape::Remark);
            self.buffer.titles += u64::from(shape == TextShape::Title);
            self.buffer.line += u64::from(lines);
            (at, self.shape) = (at + next, shape);
        }
    }

    /// The fast path: after a line of 81 cells and nothing else, more such lines are records.
    fn cut_bare_lines(&mut self, at: usize, spans: &mut Vec<Span>) -> usize {
        let (text, mut line) = (&self.buffer.text[..], self.buffer.line);
        let mut rest = &text[at..];
        while let Some((cells, [b'\n', next @ ..] | [b'\r', b'\n', next @ ..])) = rest.split_first_chunk()
            && grid::are_cells(cells)
        {
            let start = (text.len() - rest.len()) as u32;
            spans.push(Span { line, start, end: start + 81, shape: TextShape::Bare });
            (line, rest) = (line + 1, next);
        }
        self.buffer.line = line;
        text.len() - rest.len()
    }

    /// Passes over what has arrived of a line that is past the limit.
    fn discard(&mut self, at: usize) -> usize {
        let text = &self.buffer.text[..];
        let beyond = if self.buffer.is_whole { Beyond::Nothing } else { Beyond::Unread };
        // The last byte may be half of a CRLF.
        let Ok(line) = (Window { text, beyond }).line(at) else { return text.len().saturating_sub(1).max(at) };
        self.shape = TextShape::Gap;
        self.buffer.line += 1;
        line.map_or(text.len(), |line| line.next)
    }
}
