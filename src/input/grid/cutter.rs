//! Cuts free text into records: a puzzle a line, grids of nine lines, or both.

use super::cells;
use super::damage::MANY_CELLS;
use super::line::{self, is_numbered, is_remark};
use super::rows::{self, GridLine};
use crate::input::window::{Cut, Line, NeedMore, TextShape, Window, is_comment, trim};

/// The most lines that one grid, and the look past it, may take.
const MAX_GRID_LINES: u32 = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextCutter {
    /// Among grids, a line of words is a title. Among lines it stands where a puzzle could, and is numbered.
    pub(crate) among_grids: bool,
    /// Inside a part of an .sdk file that repeats the puzzle in another state. A blank line ends it.
    in_saved_game: bool,
    has_record: bool,
    /// After a record, and since the last puzzle, a line has begun with a word such as `Solution`.
    in_solutions: bool,
    /// The last of the lines that number the puzzles from 1.
    number: u32,
}

impl TextCutter {
    /// Cuts off what begins with `line`, the window's first.
    pub(crate) fn cut(&mut self, window: Window<'_>, line: Line) -> Result<Cut, NeedMore> {
        let (mut cut, text) = (self.cut_piece(window, line)?, trim(window.of(line)));
        let label = &text[text.iter().take(8).position(u8::is_ascii_alphabetic).unwrap_or(0)..];
        let begins = |word: &&[u8]| label.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        self.in_solutions |= self.has_record && [&b"solution"[..], b"solved", b"answer"].iter().any(begins);
        if matches!(cut.shape, TextShape::Bare | TextShape::Line | TextShape::Grid) {
            let piece = &window.text[..cut.last.end];
            let grid = || if cut.lines > 1 { rows::parse(piece) } else { line::find(piece).map(|found| found.puzzle) };
            self.in_solutions = self.in_solutions && grid().is_ok_and(|grid| cells::is_full(&grid));
            let number = Some(text)
                .filter(|text| text.len() < 9)
                .and_then(|text| str::from_utf8(text).ok()?.trim_end_matches('.').parse().ok());
            // A first line that is a number has no place in the numbering, and so is not seen here.
            let is_number =
                number.is_some_and(|number: u32| number == self.number + 1 || number == 2) && text[0] != b'0';
            self.number = number.filter(|_| is_number).unwrap_or(self.number);
            self.has_record = true;
            if self.in_solutions || is_number {
                cut.shape = TextShape::Remark;
            }
        }
        Ok(cut)
    }

    fn cut_piece(&mut self, window: Window<'_>, line: Line) -> Result<Cut, NeedMore> {
        let text = trim(window.of(line));
        if matches!(text, [b'[', name @ .., b']'] if name.len() > 3 && name.iter().all(u8::is_ascii_alphabetic)) {
            self.in_saved_game = [&b"[State]"[..], b"[Solution]", b"[PencilMarks]"].contains(&text);
            return Ok(line.cut(TextShape::Title));
        }
        let has_long_word = has_long_word(text);
        self.in_saved_game &= !text.is_empty() && !has_long_word;
        if self.in_saved_game || text.iter().all(|byte| b",;\t".contains(byte)) {
            return Ok(line.cut(TextShape::Gap));
        }
        if is_comment(text) && !is_numbered(text) {
            return Ok(line.cut(TextShape::Title));
        }
        if !has_long_word {
            if let Some(cut) = self.cut_grid(window, line)? {
                return Ok(cut);
            }
            if self.among_grids && is_title(text) {
                return Ok(line.cut(TextShape::Title));
            }
        }
        self.among_grids = false;
        Ok(line.cut(match text {
            _ if !has_long_word && is_remark(text) => TextShape::Remark,
            _ if super::is_bare(window.of(line)) => TextShape::Bare,
            _ => TextShape::Line,
        }))
    }

    fn cut_grid(&mut self, window: Window<'_>, first: Line) -> Result<Option<Cut>, NeedMore> {
        if matches!(rows::classify(window.of(first), None), GridLine::Other) {
            return Ok(None);
        }
        let rows = rows_ahead(window, first)?;
        let whole = rows.iter().filter(|row| row.is_whole).count();
        let count = match &rows[..] {
            [] => return Ok(Some(first.cut(TextShape::Gap))),
            [head, rest @ ..] if is_heading(head, rest) => {
                return Ok(Some(first.cut(if head.lines == 1 { TextShape::Title } else { TextShape::Gap })));
            }
            _ if (whole == 0 || whole < 3 && !rows.iter().any(RowAhead::is_sure))
                && !(self.among_grids && rows.len() > 3) =>
            {
                return Ok((rows[0].lines > 1).then(|| first.cut(TextShape::Gap)));
            }
            // What follows the ninth row is another grid, or a title. Anything else casts doubt on all the rows.
            _ if rows.len() == 18 || rows.get(9).is_some_and(RowAhead::may_be_heading) => 9,
            _ => rows.len(),
        };
        self.among_grids |= count > 1;
        Ok(Some(Cut { shape: TextShape::Grid, last: rows[count - 1].line, lines: rows[count - 1].lines }))
    }
}

fn is_title(text: &[u8]) -> bool {
    let cells = cells::count(text);
    cells < 14 && line::find(text).is_err() || cells < MANY_CELLS && 2 * cells < text.len() && is_remark(text)
}

/// Rules out a grid's row cheaply.
#[inline]
fn has_long_word(text: &[u8]) -> bool {
    // A run of 81 cells that starts in the first 33 bytes, or ends the line, covers one of these.
    let is_run = |chunk: &[u8; 32]| chunk.iter().fold(true, |all, &byte| all & cells::is_cell(byte));
    text.as_chunks().0.iter().take(8).any(is_run)
}

#[derive(Clone, Copy)]
struct RowAhead {
    line: Line,
    /// Lines from the window's start, this one included.
    lines: u32,
    /// It has nine cells.
    is_whole: bool,
    is_ruler: bool,
    is_amid_text: bool,
}

impl RowAhead {
    fn is_sure(&self) -> bool {
        self.is_whole && !self.is_amid_text
    }

    fn may_be_heading(&self) -> bool {
        !self.is_sure() || self.is_ruler
    }
}

/// A number, a date or the columns' numbers, just above a grid.
fn is_heading(head: &RowAhead, rest: &[RowAhead]) -> bool {
    let whole = rest.iter().take_while(|row| row.is_whole).count();
    let is_short = head.line.end - head.line.start < 5;
    // Of grids that follow each other without a break, each begins as the first does.
    let is_alike = |row: &RowAhead| (row.is_ruler, row.is_sure()) == (head.is_ruler, head.is_sure());
    let has_grid = whole == 9 || whole > 9 && is_alike(&rest[9]) && !is_alike(&rest[8]);
    (is_short && whole > 1) || (has_grid && head.may_be_heading())
}

/// The rows that belong together from `first` on, 18 at most.
///
/// A blank line ends them, unless such lines have followed every row or every band so far. So does a second border in
/// succession. A short grid therefore never borrows from the next.
fn rows_ahead(window: Window<'_>, first: Line) -> Result<Vec<RowAhead>, NeedMore> {
    let blank = blank_ahead(window, first)?;
    let mut rows: Vec<RowAhead> = Vec::with_capacity(18);
    // The number of rows before each gap.
    let mut gaps: Vec<usize> = Vec::new();
    let mut after_border = false;
    let mut next = Some(first);
    for lines in 1..=MAX_GRID_LINES {
        let Some(line) = next else { break };
        let text = window.of(line);
        let is_inside = !rows.len().is_multiple_of(9);
        // The columns' numbers are not a row, so the grid below them ends a line later.
        let is_labelled = rows.len() == 10 && rows[0].may_be_heading();
        let mut push =
            |is_whole, is_ruler, is_amid_text| rows.push(RowAhead { line, lines, is_whole, is_ruler, is_amid_text });
        match rows::classify(text, blank) {
            _ if is_comment(trim(text)) => break,
            GridLine::Row(row) => push(true, row.is_ruler(), row.is_amid_text),
            GridLine::EmptyFields if is_inside && !is_labelled => push(true, false, false),
            GridLine::Uneven(_) | GridLine::Stray(_) => push(false, false, false),
            GridLine::Border
                if after_border && !(is_inside && text.trim_ascii().iter().all(|byte| b"| ".contains(byte))) =>
            {
                break;
            }
            GridLine::Border => {}
            GridLine::Other if is_inside && trim(text).is_empty() => {
                if gaps.last() != Some(&rows.len()) {
                    gaps.push(rows.len());
                }
                if !matches!(gaps[0], 1 | 3) || rows.len() != gaps[0] * gaps.len() {
                    break;
                }
            }
            GridLine::Other | GridLine::EmptyFields => break,
        }
        after_border =
            rows.last().is_none_or(|row| row.lines != lines) && text.iter().any(|byte| !b"| \t".contains(byte));
        if rows.len() == 18 {
            break;
        }
        next = window.line(line.next)?;
    }
    // Rows after a gap belong to this grid only if the gaps keep their rhythm to the end.
    if let (Some(&step), Some(&last)) = (gaps.first(), gaps.last())
        && rows.len() > last + step
    {
        rows.truncate(last);
    }
    Ok(rows)
}

fn blank_ahead(window: Window<'_>, mut line: Line) -> Result<Option<u8>, NeedMore> {
    for _ in 0..4 {
        if window.of(line).iter().any(u8::is_ascii_digit) {
            return Ok(rows::blank_of(window.of(line)));
        }
        let Some(next) = window.line(line.next)? else { break };
        line = next;
    }
    Ok(None)
}
