//! JSON documents: finds the records wherever they are nested, and writes them as JSON Lines.
//!
//! Each record is put on the line on which it began, or on the next free one, so that its number tells where it is.

use serde_json::value::RawValue;

use super::columns::ColumnRole;
use super::json_value::{MAX_NESTING, Object, children, is_too_deep, relaxed, standard, text_of};
use super::sample::{Detection, TextSample};
use crate::input::error::Refusal;
use crate::input::grid::{self, Content};
use crate::input::options::ReadOptions;
use crate::input::window::{is_comment, lines, trim};

pub(super) fn detect(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    let first = standard(sample.first);
    if sample.is_converted || !matches!(first[..], [b'[' | b'{', ..]) || is_too_deep(&first) {
        return Ok(Detection::No);
    }
    let second = sample.lines.get(1).map(|&line| sample.of(line));
    let value = serde_json::from_slice::<&RawValue>(&first);
    let splitter = Splitter::new(&first, value.as_ref().map_or(&[], std::slice::from_ref), sample.options);
    let is_code = value.as_ref().is_err_and(|error| !error.is_eof()) && !has_keys(&first);
    let is_document = match value {
        _ if first[0] == b'[' && first[1..].trim_ascii_start().starts_with(b"{") && !is_code => true,
        Ok(value) if splitter.count(value) < 2 || splitter.is_record(value, false) => false,
        _ if second.is_none() && !sample.is_last => return Ok(Detection::Undecided),
        Ok(value) => second.is_none() || !splitter.is_record(value, true),
        Err(_) if second.is_none() && !sample.is_last && after_object(&first).is_some() => {
            return Ok(Detection::Undecided);
        }
        // Neither the first row of a grid, nor a line of JSON Lines that is cut short.
        Err(error) => {
            let is_object = |line: &[u8]| line.starts_with(b"{") && line.ends_with(b"}") && !first.ends_with(b"[");
            let is_run = after_object(&first)
                .is_some_and(|rest| rest.starts_with(b",") || rest.starts_with(b"{") && !second.is_some_and(is_object));
            let is_row = first[0] == b'[' && !first.contains(&b'{') && (5..40).contains(&grid::count(&first));
            error.is_eof() && !is_row && !second.is_some_and(is_object) || is_run || sample.lines.is_empty()
        }
    };
    Ok(if is_document { Detection::Document(to_lines) } else { Detection::No })
}

fn has_keys(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"\":").is_some()
}

/// What follows the object that a line begins with.
fn after_object(line: &[u8]) -> Option<&[u8]> {
    let object = serde_json::Deserializer::from_slice(line).into_iter::<&RawValue>().next()?.ok()?.get();
    (object.starts_with('{') && has_keys(object.as_bytes())).then(|| line[object.len()..].trim_ascii_start())
}

fn check_depth(text: &[u8]) -> Result<(), Refusal> {
    match is_too_deep(text) {
        true => Err(Refusal::Unreadable(format!("JSON nested more than {MAX_NESTING} levels deep"))),
        false => Ok(()),
    }
}

fn values(text: &[u8]) -> serde_json::Result<Vec<&RawValue>> {
    serde_json::Deserializer::from_slice(text).into_iter().collect()
}

pub(super) fn to_lines(text: &[u8], options: &ReadOptions) -> Result<Option<Vec<u8>>, Refusal> {
    let text = standard(text);
    check_depth(&text)?;
    let mended;
    let (text, values) = match values(&text) {
        Ok(values) => (&text[..], values),
        // Without keys it may be a list from a program, which reads as free text.
        Err(_) if !has_keys(&text) => return Ok(None),
        Err(_) => {
            mended = relaxed(&text);
            // A quote in a comment may have hidden brackets.
            check_depth(&mended)?;
            let damaged = |error| Refusal::Unreadable(format!("the JSON is damaged or cut short: {error}"));
            (&mended[..], values(&mended).map_err(damaged)?)
        }
    };
    let mut splitter = Splitter::new(text, &values, options);
    values.iter().for_each(|value| splitter.split("", value, values.len() > 1));
    Ok(Some(splitter.out))
}

/// Whether a line has several puzzles within brackets, so that its commas part no columns.
pub(super) fn is_list_in_code(sample: TextSample<'_>, line: &[u8]) -> bool {
    let (line, is_left_to_us) = (trim(line), !sample.is_converted && sample.options.column.is_none());
    let start = line.iter().position(|byte| b"[{(".contains(byte));
    is_left_to_us
        && line.iter().rfind(|byte| !b",;".contains(byte)).is_some_and(|byte| b"]})".contains(byte))
        && start.is_some_and(|start| grid::count(&line[..start]) < grid::MANY_CELLS)
        && grid::find(line).is_err_and(|cause| cause == grid::two_puzzles())
}

/// For such lines. Python's lists are JSON but for their quotes and their names; of others only the puzzles are kept.
pub(super) fn code_to_lines(text: &[u8], options: &ReadOptions) -> Result<Option<Vec<u8>>, Refusal> {
    let value = |line: &[u8]| {
        let code = String::from_utf8_lossy(line);
        let list = code.find(['[', '{']).zip(code.rfind([']', '}'])).and_then(|(start, end)| code.get(start..=end));
        let list = list.unwrap_or_default().replace('\'', "\"").replace("None", "null");
        match serde_json::from_str::<&RawValue>(&list) {
            _ if line.is_empty() || is_comment(line) || grid::is_remark(line) => String::new(),
            Ok(_) if grid::count(line) < grid::count(list.as_bytes()) + grid::MANY_CELLS => list,
            _ => {
                // With a damaged grid among them, the line is one malformed record.
                let grids = grid::every(line).into_iter().collect::<Result<Vec<_>, _>>().unwrap_or_default();
                let mut open: Vec<_> =
                    grids.iter().filter(|grid| !grid::is_full(grid)).map(ToString::to_string).collect();
                open.dedup();
                if open.len() > 1 { serde_json::json!(open) } else { serde_json::json!(code) }.to_string()
            }
        }
    };
    to_lines(lines(text).map(trim).map(value).collect::<Vec<_>>().join("\n").as_bytes(), options)
}

struct Splitter<'a> {
    /// The text from the start of the last record.
    rest: &'a [u8],
    options: &'a ReadOptions,
    /// The document has no other grids than full ones.
    counts_full: bool,
    /// The number of records that were put below the line on which they began, less the lines made up since.
    lead: usize,
    out: Vec<u8>,
}

impl<'a> Splitter<'a> {
    fn new(text: &'a [u8], values: &[&RawValue], options: &'a ReadOptions) -> Self {
        let splitter = Self { rest: text, options, counts_full: false, lead: 0, out: Vec::new() };
        Self { counts_full: values.iter().all(|value| splitter.count(value) == 0), ..splitter }
    }

    /// The number of puzzles in a value, sound or damaged: 0, 1, or 2 for more.
    fn count(&self, value: &RawValue) -> usize {
        let mut found = Vec::new();
        self.gather(value, &mut found);
        found.len()
    }

    fn gather(&self, value: &RawValue, found: &mut Vec<Content>) {
        if found.len() == 2 {
            return;
        }
        if let Some(children) = children(value).filter(|children| !are_cells(value, children)) {
            return children.into_iter().for_each(|child| self.gather(child, found));
        }
        match Content::of(&text_of(value)) {
            Content::Full if !self.counts_full => {}
            // A conversation may quote its puzzle again.
            Content::InProse(puzzle) if found.iter().any(|other| other.puzzle() == Some(&puzzle)) => {}
            content => found.extend(content.is_grid().then_some(content)),
        }
    }

    /// Whether an object with several puzzles is one row, and not a collection: it has a puzzle outside its lists, and
    /// either `has_peers`, or the user or its key says that this is the one.
    fn is_record(&self, value: &RawValue, has_peers: bool) -> bool {
        let (chosen, mut has_column, mut own, mut named) = ([&self.options.column, &self.options.answer], false, 0, 0);
        let Some(object) = Object::of(value) else { return false };
        object.leaves(&mut Vec::new(), &mut |path, value| {
            let name = path.join(".");
            if children(value).is_none_or(|children| are_cells(value, &children)) && self.count(value) > 0 {
                has_column |= chosen.iter().copied().flatten().any(|column| column.eq_ignore_ascii_case(&name));
                own += 1;
                named += usize::from(ColumnRole::of(name.as_bytes()) == ColumnRole::Puzzle);
            }
        });
        has_column || named == 1 || has_peers && own > 0
    }

    fn split(&mut self, key: &str, value: &RawValue, has_peers: bool) {
        let is_single = || self.count(value) < 2;
        match (Object::of(value), children(value)) {
            (Some(object), _) if !is_single() && !self.is_record(value, has_peers) => {
                for (name, member) in object.0 {
                    if self.count(member) > 0 {
                        self.split(&name, member, false);
                    }
                }
            }
            (None, Some(elements)) if !(are_cells(value, &elements) || has_peers && is_single()) => {
                elements.into_iter().for_each(|element| self.split(key, element, true));
            }
            (object, _) => self.write(object.is_none().then_some(key), value.get().as_bytes()),
        }
    }

    /// A value that is not an object is put in one, with the key that it was under.
    fn write(&mut self, key: Option<&str>, value: &[u8]) {
        let start = value.as_ptr().addr() - self.rest.as_ptr().addr();
        let passed = lines(&self.rest[..=start]).count() - 1;
        self.out.extend(std::iter::repeat_n(b'\n', passed.saturating_sub(self.lead)));
        (self.rest, self.lead) = (&self.rest[start..], self.lead.saturating_sub(passed) + 1);
        self.out.extend(
            key.into_iter().flat_map(|key| format!("{{\"key\":{},\"value\":", serde_json::json!(key)).into_bytes()),
        );
        lines(value).for_each(|line| self.out.extend(line.trim_ascii()));
        self.out.extend(if key.is_some() { &b"}\n"[..] } else { b"\n" });
    }
}

/// Whether a list is the cells or the rows of one grid, sound or not, and not a list of grids.
fn are_cells(list: &RawValue, children: &[&RawValue]) -> bool {
    let is_part = |child: &&RawValue| {
        let commas = child.get().bytes().filter(|&byte| byte == b',').take(40).count();
        if child.get().starts_with('[') {
            commas < 40 && grid::count(child.get().as_bytes()) < 70
        } else {
            child.get().len() < 70
        }
    };
    list.get().starts_with('[') && children.iter().all(|child| !child.get().starts_with('{') && is_part(child))
}
