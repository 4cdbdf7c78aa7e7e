//! Tells the layout from the first lines.
//!
//! The sample grows a line at a time until it settles the matter, which the first puzzle nearly always does. So the
//! answer does not depend on how much has arrived, and a program that pipes in one puzzle is not kept waiting.

mod delimited;
mod objects;
mod wide;

use super::cells;
use super::columns::Role;
use super::error::{Refusal, excerpt};
use super::layout::{Cutter, Format, Layout, Shape};
use super::line::{self, TWO_PUZZLES};
use super::reader::ReadOptions;
use super::table::SPACES;
use super::text::TextCutter;
use super::window::{Beyond, Line, NeedMore, Window, is_comment, lines, trim};

/// The most lines that are sampled, blank ones and comments aside.
const MAX_SAMPLE: usize = 1024;
/// The most columns that are told apart: as many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

pub(super) struct Detection {
    /// The bytes before the first record.
    pub(super) preamble: usize,
    /// `None` if all that is within reach is preamble.
    pub(super) found: Option<(Format, Cutter)>,
}

impl Detection {
    fn of(layout: Layout, header: Vec<Vec<u8>>, preamble: usize) -> Self {
        Self { preamble, found: Some((Format { layout, header }, Cutter::default())) }
    }

    fn text(preamble: usize, has_solutions: bool, among_grids: bool) -> Self {
        let mut cutter = Cutter::default();
        cutter.text.among_grids = among_grids;
        let format = Format { layout: Layout::Text { has_solutions }, header: vec![b"remark".to_vec()] };
        Self { preamble, found: Some((format, cutter)) }
    }
}

/// The first lines of an input.
#[derive(Clone, Copy)]
struct Sample<'a> {
    /// Whole lines only.
    text: &'a [u8],
    /// Those that are neither blank nor comments.
    lines: &'a [Line],
    /// It will not grow.
    is_last: bool,
    /// It is the whole input.
    is_whole: bool,
    options: &'a ReadOptions,
}

impl<'a> Sample<'a> {
    fn window(&self) -> Window<'a> {
        Window { text: self.text, beyond: if self.is_last { Beyond::Nothing } else { Beyond::LaterLines } }
    }

    fn of(&self, line: Line) -> &'a [u8] {
        trim(&self.text[line.start..line.end])
    }
}

/// `Ok(None)` asks for a longer sample.
type Verdict = Result<Option<Detection>, Refusal>;

pub(super) struct Detector<'a> {
    options: &'a ReadOptions,
    lines: Vec<Line>,
    scanned: usize,
}

impl<'a> Detector<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self { options, lines: Vec::new(), scanned: 0 }
    }

    /// Call again with a longer window after `NeedMore`, and without the preamble after a detection that found nothing.
    pub(super) fn detect(&mut self, window: Window<'_>) -> Result<Result<Detection, Refusal>, NeedMore> {
        if self.options.verbatim {
            return Ok(Ok(Detection::of(Layout::Verbatim, Vec::new(), 0)));
        }
        loop {
            let line = window.line(self.scanned)?;
            if self.scanned == 0
                && let Err(refusal) = refuse_by_first_line(line.map_or(window.text, |line| window.of(line)))
            {
                return Ok(Err(refusal));
            }
            if let Some(line) = line {
                self.scanned = line.next;
                // The blank line after a grid settles its length.
                let follows_sample = self.lines.last().is_some_and(|last| last.next == line.start);
                if is_sampled(trim(window.of(line))) {
                    self.lines.push(line);
                } else if !follows_sample {
                    continue;
                }
            } else if self.lines.is_empty() && window.beyond == Beyond::OutOfReach {
                return Ok(Ok(match std::mem::take(&mut self.scanned) {
                    0 => Detection::text(0, false, false),
                    preamble => Detection { preamble, found: None },
                }));
            }
            let count = self.lines.len();
            let is_last = line.is_none() || count == MAX_SAMPLE;
            // Judging afresh at every line would take quadratic time.
            if is_last || count <= 14 || count.is_power_of_two() {
                let is_whole = line.is_none() && window.beyond == Beyond::Nothing;
                let text = &window.text[..self.scanned];
                let sample = Sample { text, lines: &self.lines, is_last, is_whole, options: self.options };
                let fallback = || is_last.then(|| Ok(Detection::text(0, false, false)));
                if let Some(verdict) = judge(sample).transpose().or_else(fallback) {
                    return Ok(verdict);
                }
            }
        }
    }
}

/// A header may begin with a column named `#`, and a row with an id such as `#1`.
fn is_sampled(line: &[u8]) -> bool {
    let is_numbered_row = || {
        let digits = line[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        line.get(1 + digits).is_some_and(|byte| b",;\t".contains(byte))
    };
    !line.is_empty() && (!is_comment(line) || is_numbered_row() || line::is_numbered(line))
}

fn refuse_by_first_line(line: &[u8]) -> Result<(), Refusal> {
    let start = trim(&line[..line.len().min(1024)]);
    let (format, advice) = match start {
        _ if line.get(257..262) == Some(b"ustar") => {
            ("a tar archive", "pipe the puzzle file out, as in: tar -xOf FILE MEMBER | sudorate COMMAND")
        }
        [b'[', rest @ ..] if matches!(rest.trim_ascii(), [] | [b'{', ..]) => {
            ("a JSON array", "make it JSON Lines, as in: jq -c '.[]' FILE | sudorate COMMAND")
        }
        b"{" => ("JSON with objects that span lines", "put each on one line, as in: jq -c . FILE | sudorate COMMAND"),
        _ if start
            .get(..5)
            .is_some_and(|tag| [b"<!doc", b"<html"].iter().any(|html| tag.eq_ignore_ascii_case(*html))) =>
        {
            ("a web page", "download the file that it shows, not the page")
        }
        _ if start.starts_with(b"version https://git-lfs") => ("a Git LFS pointer", "fetch the data with git lfs pull"),
        _ if start.len() == 1024 && start.contains(&0) => return Err(BINARY),
        _ => return Ok(()),
    };
    Err(Refusal::Format { format, advice })
}

const BINARY: Refusal = Refusal::Format { format: "binary data", advice: "give the puzzles as text or CSV" };

fn judge(sample: Sample<'_>) -> Verdict {
    let Some(&first) = sample.lines.first() else { return Err(Refusal::Empty) };
    if matches!(sample.of(first), [b'{', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'}', ..])) {
        return objects::judge(sample);
    }
    if delimited::may_end_in_quotes(sample) {
        return Ok(None);
    }
    if let Some(detection) = wide::judge(sample) {
        return Ok(Some(detection));
    }
    if let Some(delimiter) = delimited::delimiter(sample) {
        return delimited::judge(sample, delimiter);
    }
    if let Some(detection) = judge_text(sample)? {
        return Ok(Some(detection));
    }
    if !sample.is_last {
        return Ok(None);
    }
    if sample.text.contains(&0) {
        return Err(BINARY);
    }
    if let Some(delimiter) = delimited::delimiter_without_puzzles(sample) {
        return delimited::judge(sample, delimiter);
    }
    let has_cells = |&line: &Line| 2 * cells::count(sample.of(line)) > sample.of(line).len();
    if sample.is_whole && !sample.lines.iter().any(has_cells) {
        return Err(Refusal::NoPuzzles(excerpt(sample.of(first))));
    }
    Ok(None)
}

/// Looks for the first line or grid that was meant as a puzzle.
fn judge_text(sample: Sample<'_>) -> Verdict {
    let beyond = sample.window().beyond;

    for (index, &line) in sample.lines.iter().enumerate() {
        let text = sample.of(line);
        let window = Window { text: &sample.text[line.start..], beyond };
        let first = Line { start: 0, end: line.end - line.start, next: line.next - line.start };
        if wide::is_header(text) {
            continue;
        }
        let found = line::find(text);
        let Ok(cut) = TextCutter::default().cut(window, first) else { return Ok(None) };
        if cut.shape == Some(Shape::Grid) && cut.lines >= 3 {
            return Ok(Some(Detection::text(0, false, true)));
        }
        if cut.shape != Some(Shape::Line) || (found.is_err() && !words(text).any(cells::is_damaged)) {
            continue;
        }
        let above = index.checked_sub(1).map(|above| sample.lines[above]);
        let has_two = found.as_ref().is_err_and(|cause| cause.to_string() == TWO_PUZZLES);
        let is_spread = found.as_ref().is_ok_and(|found| found.place.len() > 81 && found.place.len() != 729);
        let has_header = above.is_some_and(|above| is_header(sample.of(above), text));
        if !is_spread && (has_two || has_header || sample.options.column.is_some()) {
            return delimited::judge(sample, SPACES);
        }
        let is_solution = |word| cells::word(word).is_some_and(|grid| cells::is_full(&grid));
        let has_solutions = found.map_or_else(|_| words(text).any(is_solution), |found| found.solution.is_some());
        return Ok(Some(Detection::text(above.map_or(0, |above| preamble(sample, above, line)), has_solutions, false)));
    }
    Ok(None)
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Whether a line names the words of the one below it, or names a single column in two words.
fn is_header(line: &[u8], below: &[u8]) -> bool {
    let is_name = |word: &[u8]| word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-.\"#".contains(byte));
    let fits = words(line).count() == words(below).count() || words(line).count() == 1;
    fits && words(line).all(is_name) && words(line).any(|word| Role::of(word) != Role::Unknown)
}

/// How much of the text above a list's first puzzle is no record: a count, a title with a blank line below it, or the
/// header of 81 columns. Other lines there may be damaged puzzles, so they get rows.
fn preamble(sample: Sample<'_>, above: Line, first: Line) -> usize {
    let text = sample.of(above);
    let is_count = text.len() < 13 && text.iter().all(u8::is_ascii_digit) && sample.lines[0].start == above.start;
    let is_title = lines(&sample.text[above.next..first.start]).any(|line| trim(line).is_empty())
        && 2 * cells::count(text) < text.len();
    let is_header = wide::is_header(text);
    let is_name = words(text).count() <= 2 && Role::of(text) == Role::Puzzle;
    if is_count || is_title || is_header || is_name { above.next } else { 0 }
}
