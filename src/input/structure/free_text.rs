//! Free text: puzzles on lines and in grids, with titles and remarks.

use std::borrow::Cow;
use std::sync::Arc;

use super::columns::ColumnRole;
use super::csv::SPACES;
use super::sample::{Detection, TextLayout, TextSample};
use super::{delimited, document};
use crate::board::Puzzle;
use crate::input::block::{Answers, Field, Outline, Record, RecordSyntax};
use crate::input::error::{Malformed, Refusal};
use crate::input::grid::{self, Content, Located, TextCutter};
use crate::input::lookout::Lookout;
use crate::input::window::{Line, TextShape, lines, trim};

struct FreeText {
    /// Each line has a solution beside its puzzle.
    has_solutions: bool,
}

impl RecordSyntax for FreeText {
    fn puzzle(&self, record: &Record<'_>) -> Result<Puzzle, Malformed> {
        if record.shape == TextShape::Grid {
            return grid::in_rows(record.raw());
        }
        match grid::find(record.raw())?.puzzle {
            grid if self.has_solutions && grid::is_full(&grid) => {
                Err(Malformed::new("the line has a solution but no puzzle"))
            }
            puzzle => Ok(puzzle),
        }
    }

    fn answer<'a>(&'a self, record: &Record<'a>) -> Option<Cow<'a, [u8]>> {
        let place = || grid::find(record.raw()).ok().and_then(|found| found.solution).unwrap_or_default();
        self.has_solutions.then(|| record.raw()[place()].into())
    }

    /// The text before and after the puzzle, joined.
    fn fields<'a>(&'a self, record: &Record<'a>, _: &mut dyn FnMut(&str)) -> Vec<Field<'a>> {
        let line = if record.shape == TextShape::Line { record.raw() } else { &[] };
        let place = grid::find(line).map_or(0..0, |found| found.place);
        vec![Field::text([trim(&line[..place.start]), trim(&line[place.end..])].join(&b' ').trim_ascii().to_vec())]
    }
}

pub(super) fn layout(has_solutions: bool, among_grids: bool) -> TextLayout {
    let answers =
        has_solutions.then(|| Answers { column: "the full grid on each line".to_owned(), others: Vec::new() });
    let outline =
        Outline { header: vec![b"remark".to_vec()], answers, lookout: Lookout::IN_FREE_TEXT, ..Outline::default() };
    let mut cutter = TextCutter::default();
    cutter.among_grids = among_grids;
    TextLayout::new(outline, Arc::new(FreeText { has_solutions }), move |window, line| {
        let cut = cutter.cut(window, line)?;
        Ok(if has_solutions && cut.shape == TextShape::Bare { line.cut(TextShape::Line) } else { cut })
    })
}

/// As Sudoku Explainer reads: every line of 81 characters or more is a record, as it stands.
pub(super) fn verbatim() -> TextLayout {
    let is_record = |line: &[u8]| String::from_utf8_lossy(line).encode_utf16().nth(80).is_some();
    let mut layout = layout(false, false);
    layout.outline.lookout = Lookout::Done;
    TextLayout {
        cutter: Box::new(move |window, line| {
            Ok(line.cut(if is_record(window.of(line)) { TextShape::Line } else { TextShape::Gap }))
        }),
        may_be_empty: true,
        ..layout
    }
}

/// Looks for the first line or grid that was meant as a puzzle.
pub(super) fn detect(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    for (index, &line) in sample.lines.iter().enumerate() {
        let text = sample.of(line);
        let first = Line { start: 0, end: line.end - line.start, next: line.next - line.start };
        let Ok(cut) = TextCutter::default().cut(sample.window().after(line.start), first) else { break };
        if cut.shape == TextShape::Grid && cut.lines >= 3 {
            return Ok(Detection::Layout(layout(false, true)));
        }
        let (found, is_two) = match grid::find(&sample.text[line.start..line.end]) {
            Ok(found) => (Some(found), false),
            Err(cause) => (None, cause == grid::two_puzzles()),
        };
        // A row of a larger grid may look like a small one.
        let is_damaged = |word: &[u8]| word.len() != 16 && grid::is_damaged(word);
        let is_meant = found.is_some() || is_two || words(text).any(is_damaged);
        if !is_meant || !matches!(cut.shape, TextShape::Line | TextShape::Bare) || delimited::is_wide_header(text) {
            continue;
        }
        if document::is_list_in_code(sample, text) {
            return Ok(Detection::Document(document::code_to_lines));
        }
        let above = index.checked_sub(1).map(|above| sample.lines[above]);
        let is_one_word =
            |found: &Located| !sample.text[line.start..][found.place.clone()].iter().any(|&byte| grid::is_gap(byte));
        let is_spread = found.as_ref().map_or(!words(text).any(grid::is_damaged), |found| !is_one_word(found));
        let is_chosen = sample.options.column.is_some() || sample.options.answer.is_some();
        if !is_spread && (is_two || is_chosen || above.is_some_and(|above| is_header(sample.of(above), text))) {
            return delimited::table(sample, SPACES);
        }
        let has_full = || words(text).any(|word| Content::of(word) == Content::Full);
        let mut layout = layout(found.as_ref().map_or_else(has_full, |found| found.solution.is_some()), false);
        if let Some(answers) = &mut layout.outline.answers {
            let mut full = grid::every(text).into_iter().flatten().filter(grid::is_full);
            if full.next().is_some_and(|first| full.any(|other| other != first)) {
                answers.column = "the first full grid on each line".to_owned();
                answers.others.push("the later one".to_owned());
            }
        }
        if found.is_some_and(|found| grid::is_full(&found.puzzle) && text.len() > found.place.len() + 20) {
            layout.outline.warning = Some("the first line's only grid is full, so it may be a solution".to_owned());
        }
        let start = above.filter(|&above| is_preamble(sample, above, line)).map_or(0, |above| above.next);
        return Ok(Detection::Layout(TextLayout { header: start..start, ..layout }));
    }
    Ok(if sample.is_last { Detection::No } else { Detection::Undecided })
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Whether a line names the words of the one below it, or names a single column in two words.
fn is_header(line: &[u8], below: &[u8]) -> bool {
    let is_name = |word: &[u8]| word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-.\"#".contains(byte));
    let fits = words(line).count() == words(below).count() || words(line).count() == 1;
    fits && words(line).all(is_name) && words(line).any(|word| ColumnRole::of(word) != ColumnRole::Unknown)
}

/// Whether the text down to the line above a list's first puzzle has no place in the numbering: it ends in a count, a
/// title with a blank line below it, a name for the puzzles, or the header of 81 columns.
fn is_preamble(sample: TextSample<'_>, above: Line, first: Line) -> bool {
    let text = sample.of(above);
    let is_count = text.len() < 13 && text.iter().all(u8::is_ascii_digit) && sample.lines[0].start == above.start;
    let is_title = lines(&sample.text[above.next..first.start]).any(|line| trim(line).is_empty())
        && 2 * grid::count(text) < text.len();
    is_count
        || is_title
        || delimited::is_wide_header(text)
        || words(text).count() <= 2 && ColumnRole::of(text) == ColumnRole::Puzzle
}
