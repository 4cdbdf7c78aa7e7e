//! Cuts free text into records: a puzzle a line, grids of nine lines, or both.

use super::cells;
use super::grid::{self, Part};
use super::layout::{Cut, Shape};
use super::window::{Line, NeedMore, Window, is_comment, trim};

/// The most lines that one grid, and the look past it, may take.
const MAX_GRID_LINES: u32 = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TextCutter {
    /// Among grids, a line of words is a title. Among lines it stands where a puzzle should, and gets a row.
    pub(super) among_grids: bool,
    /// Inside a part of an .sdk file that repeats the puzzle in another state. A blank line ends it.
    in_saved_game: bool,
}

impl TextCutter {
    /// Cuts off what begins with `line`, the window's first.
    pub(super) fn cut(&mut self, window: Window<'_>, line: Line) -> Result<Cut, NeedMore> {
        let text = trim(window.of(line));
        if matches!(text, [b'[', name @ .., b']'] if name.len() > 3 && name.iter().all(u8::is_ascii_alphabetic)) {
            self.in_saved_game = [&b"[State]"[..], b"[Solution]", b"[PencilMarks]"].contains(&text);
            return Ok(Cut::skip(line));
        }
        let has_long_word = has_long_word(text);
        self.in_saved_game &= !text.is_empty() && !has_long_word;
        let is_remark = is_comment(text) && !super::line::is_numbered(text);
        if self.in_saved_game || text.iter().all(|byte| b",;\t".contains(byte)) || is_remark {
            return Ok(Cut::skip(line));
        }
        if !has_long_word {
            if let Some(cut) = self.cut_grid(window, line)? {
                return Ok(cut);
            }
            if self.among_grids && is_title(text) {
                return Ok(Cut::skip(line));
            }
        }
        self.among_grids = false;
        Ok(Cut::record(line, Shape::Line))
    }

    /// Whether a bare puzzle on the next line is a record, whatever else is true.
    #[inline]
    pub(super) fn is_among_lines(&self) -> bool {
        !(self.among_grids | self.in_saved_game)
    }

    fn cut_grid(&mut self, window: Window<'_>, first: Line) -> Result<Option<Cut>, NeedMore> {
        if matches!(grid::classify(window.of(first), false), Part::Other) {
            return Ok(None);
        }
        let rows = rows_ahead(window, first)?;
        let whole = rows.iter().filter(|row| row.is_whole).count();
        let count = match &rows[..] {
            [] => return Ok(Some(Cut::skip(first))),
            [head, rest @ ..] if is_heading(head, rest) => return Ok(Some(Cut::skip(first))),
            _ if whole == 0 && !(self.among_grids && rows.len() > 3) => {
                return Ok((rows[0].lines > 1).then(|| Cut::skip(first)));
            }
            // What follows the ninth row is another grid, or a title. Anything else casts doubt on all the rows.
            _ if rows.len() == 18 || rows.get(9).is_some_and(|row| !row.is_whole) => 9,
            _ => rows.len(),
        };
        self.among_grids |= count > 1;
        let RowAhead { line, lines, .. } = rows[count - 1];
        Ok(Some(Cut { shape: Some(Shape::Grid), end: line.end, next: line.next, lines }))
    }
}

fn is_title(text: &[u8]) -> bool {
    let cells = cells::count(text);
    (cells < 14 || (cells < cells::MANY_CELLS && 2 * cells < text.len())) && super::line::find(text).is_err()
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
    /// It reads 1 to 9.
    is_ruler: bool,
}

/// A number, a date or the columns' numbers, just above a grid.
fn is_heading(head: &RowAhead, rest: &[RowAhead]) -> bool {
    let whole = rest.iter().take_while(|row| row.is_whole).count();
    let is_short = head.line.end - head.line.start < 5;
    (is_short && whole > 1) || (whole == 9 && (!head.is_whole || head.is_ruler))
}

/// The rows that belong together from `first` on, 18 at most.
///
/// A blank line ends them, unless such lines have followed every row or every band so far. So does a second border in
/// succession. A short grid therefore never borrows from the next.
fn rows_ahead(window: Window<'_>, first: Line) -> Result<Vec<RowAhead>, NeedMore> {
    let dashes = uses_dashes(window, first)?;
    let mut rows: Vec<RowAhead> = Vec::with_capacity(18);
    // The number of rows before each gap.
    let mut gaps: Vec<usize> = Vec::new();
    let mut after_border = false;
    let mut next = Some(first);
    for lines in 1..=MAX_GRID_LINES {
        let Some(line) = next else { break };
        let text = window.of(line);
        let is_inside = !rows.len().is_multiple_of(9);
        let mut push = |is_whole, is_ruler| rows.push(RowAhead { line, lines, is_whole, is_ruler });
        match grid::classify(text, dashes) {
            _ if is_comment(trim(text)) => break,
            Part::Row(row) => push(true, row.iter().zip(0..).all(|(cell, index)| cell.bits() == 1 << index)),
            Part::EmptyFields if is_inside => push(true, false),
            Part::Damaged(_) => push(false, false),
            Part::Border
                if after_border && !(is_inside && text.trim_ascii().iter().all(|byte| b"| ".contains(byte))) =>
            {
                break;
            }
            Part::Border => {}
            Part::Other if is_inside && trim(text).is_empty() => {
                if gaps.last() != Some(&rows.len()) {
                    gaps.push(rows.len());
                }
                if !matches!(gaps[0], 1 | 3) || rows.len() != gaps[0] * gaps.len() {
                    break;
                }
            }
            Part::Other | Part::EmptyFields => break,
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

fn uses_dashes(window: Window<'_>, first: Line) -> Result<bool, NeedMore> {
    let mut line = first;
    for _ in 0..4 {
        let text = window.of(line);
        match text.iter().any(u8::is_ascii_digit) {
            true => return Ok(grid::uses_dashes([text].into_iter())),
            false => match window.line(line.next)? {
                Some(next) => line = next,
                None => break,
            },
        }
    }
    Ok(false)
}
