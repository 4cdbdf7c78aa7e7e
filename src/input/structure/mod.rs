//! The second stage: tells a text's format from its first lines, and cuts it into records of fields.
//!
//! The sample grows a line at a time until it settles the matter, which the first puzzle nearly always does. So the
//! answer does not depend on how much has arrived, and a program that pipes in one puzzle is not kept waiting.

#[cfg(feature = "arrow")]
pub(super) mod arrow_value;
mod buffer;
mod columns;
mod csv;
mod delimited;
mod document;
mod foreign;
mod free_text;
mod json;
mod json_value;
mod sample;
#[cfg(feature = "arrow")]
pub(super) mod typed;
mod xml;

use std::io::{Cursor, Read};

use buffer::{TextBlocks, TextBuffer};
use sample::{Conversion, Detection, TextSample, is_sampled};

use super::block::{Blocks, Outline};
use super::container::Stream;
use super::error::Refusal;
use super::options::ReadOptions;
use super::window::{Beyond, Line, TextShape, trim};

type Detector = fn(TextSample<'_>) -> Result<Detection, Refusal>;

/// The text formats, asked in this order. Those after free text see only a sample that will not grow.
const STRUCTURES: &[Detector] = &[
    foreign::detect_by_start,
    xml::detect,
    document::detect,
    json::detect,
    delimited::detect,
    free_text::detect,
    foreign::detect_by_content,
    delimited::detect_without_grids,
    foreign::detect_prose,
];

/// The most lines that are sampled, blank ones and comments aside.
const MAX_SAMPLE: usize = 1024;
/// A document is held in memory.
const MAX_DOCUMENT: u64 = 256 << 20;

pub(super) fn open(stream: Stream, options: &ReadOptions) -> Result<(Outline, Box<dyn Blocks>), Refusal> {
    let (mut buffer, mut is_converted) = (TextBuffer::new(stream), false);
    let mut layout = loop {
        match detect(&mut buffer, is_converted, options)? {
            Detection::Layout(layout) => break layout,
            Detection::Document(conversion) => (buffer, is_converted) = (converted(buffer, conversion, options)?, true),
            Detection::No | Detection::Undecided => break free_text::layout(false, false),
        }
    };
    buffer.skip(layout.header.clone());
    Ok((std::mem::take(&mut layout.outline), Box::new(TextBlocks { buffer, layout, shape: TextShape::Gap })))
}

fn detect(buffer: &mut TextBuffer, is_converted: bool, options: &ReadOptions) -> Result<Detection, Refusal> {
    if options.verbatim {
        return Ok(Detection::Layout(free_text::verbatim()));
    }
    let (mut lines, mut scanned) = (Vec::<Line>::new(), 0);
    loop {
        let window = buffer.window(0);
        let Ok(line) = window.line(scanned) else {
            buffer.fill()?;
            continue;
        };
        if let Some(line) = line {
            scanned = line.next;
            // The blank line after a grid settles its length.
            let follows_sample = lines.last().is_some_and(|last| last.next == line.start);
            if is_sampled(trim(window.of(line))) {
                lines.push(line);
            } else if !follows_sample {
                continue;
            }
        } else if lines.is_empty() && window.beyond == Beyond::Nothing {
            return Err(Refusal::Empty);
        } else if lines.is_empty() && scanned > 0 {
            // All that is within reach is blank or comments.
            buffer.skip(scanned..scanned);
            scanned = 0;
            continue;
        }
        let is_last = line.is_none() || lines.len() == MAX_SAMPLE;
        // Judging afresh at every line would take quadratic time.
        if is_last || lines.len() <= 14 || lines.len().is_power_of_two() {
            let (text, first) =
                (&window.text[..scanned], trim(lines.first().map_or(window.text, |&line| window.of(line))));
            let is_whole = line.is_none() && window.beyond == Beyond::Nothing;
            let sample = TextSample { text, lines: &lines, first, is_last, is_whole, is_converted, options };
            match STRUCTURES.iter().map(|detect| detect(sample)).find(|answer| !matches!(answer, Ok(Detection::No))) {
                Some(Ok(Detection::Undecided)) if !is_last => {}
                answer => return answer.unwrap_or(Ok(Detection::No)),
            }
        }
    }
}

fn converted(buffer: TextBuffer, conversion: Conversion, options: &ReadOptions) -> Result<TextBuffer, Refusal> {
    let TextBuffer { stream, mut text, line, .. } = buffer;
    stream.take((MAX_DOCUMENT + 1).saturating_sub(text.len() as u64)).read_to_end(&mut text)?;
    if text.len() as u64 > MAX_DOCUMENT {
        return Err(Refusal::Unreadable(format!(
            "a JSON or XML document is limited to {} MiB; make it JSON Lines, as in: jq -c '.[]' FILE",
            MAX_DOCUMENT >> 20
        )));
    }
    let mut buffer = TextBuffer::new(Box::new(Cursor::new(conversion(&text, options)?.unwrap_or(text))));
    buffer.line = line;
    Ok(buffer)
}
