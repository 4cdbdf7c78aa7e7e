//! Reads grids of nine lines: bare, boxed, from a spreadsheet or a program, or with candidates in each cell.

use std::borrow::Cow;

use super::cells::{self, BLANK, CellRun, ZERO};
use super::{damage, notation};
use crate::board::{Digit, DigitSet, Puzzle};
use crate::input::error::{Malformed, first_character};
use crate::input::window::{lines, trim};

/// No row or border is longer, in bytes.
const MAX_WIDTH: usize = 600;

/// What a line is to a grid.
pub(super) enum GridLine {
    Row(GridRow),
    /// Empty fields: a row without givens, or a gap between grids.
    EmptyFields,
    /// Meant as a row, but with this many cells.
    Uneven(usize),
    /// Meant as a row, but with this byte.
    Stray(u8),
    Border,
    Other,
}

/// Nine cells, or more where a label or a spreadsheet's margin stands beside them, which only the whole grid shows.
pub(super) struct GridRow {
    cells: Vec<DigitSet>,
    /// The number of cells before any empty fields at the end.
    filled: usize,
    /// It shares its line with other text, so it might be a title that has a number of nine digits.
    pub(super) is_amid_text: bool,
}

impl GridRow {
    fn new(cells: Vec<DigitSet>, is_amid_text: bool) -> Self {
        Self { filled: cells.len(), cells, is_amid_text }
    }

    /// Whether it could be the columns' numbers.
    pub(super) fn is_ruler(&self) -> bool {
        counts_up(self.cells[..self.filled].iter().copied().skip_while(|&cell| cell == BLANK))
    }
}

/// From 1 to 9, or from 0 to 8.
fn counts_up(cells: impl Iterator<Item = DigitSet> + Clone) -> bool {
    let numbers = || [ZERO].into_iter().chain(Digit::all().map(DigitSet::of));
    cells.clone().eq(numbers().skip(1)) || cells.eq(numbers().take(9))
}

/// How a grid's first row with digits writes an empty cell, if a row of such cells would look like a border.
pub(super) fn blank_of(row: &[u8]) -> Option<u8> {
    let blank = [b'-', b'+', b' '].into_iter().find(|blank| row.contains(blank));
    blank.filter(|_| cells::count(&in_ascii(row)) < 9 && !row.contains(&b'_'))
}

pub(super) fn classify(line: &[u8], blank: Option<u8>) -> GridLine {
    if line.len() > MAX_WIDTH || notation::word(line).is_some() {
        return GridLine::Other;
    }
    let line = in_ascii(line);
    let has_digit = line.iter().any(u8::is_ascii_digit);
    let is_placed = has_digit || blank == Some(b' ') && line.contains(&b'|');
    let placed = || Some(GridLine::Row(GridRow::new(is_placed.then(|| by_place(&line))??, false)));
    if let Some(row) = cells::fields(&line).and_then(|fields| in_fields(&fields)).or_else(placed) {
        return row;
    }
    let line = trim(&line);
    let is_drawing = |byte: &u8| b"-=+*|.:'_~!/\\ \t".contains(byte);
    let strokes = line.iter().filter(|byte| b"-=~".contains(byte)).count();
    let marks = line.iter().filter(|byte| !b"| ".contains(byte));
    let is_blank_row = blank.is_some_and(|blank| marks.eq(&[blank; 9]));
    if !is_blank_row && line.iter().all(is_drawing) && (strokes >= 3 || line.iter().all(|byte| b"|+: ".contains(byte)))
    {
        return if line.is_empty() { GridLine::Other } else { GridLine::Border };
    }
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b"|,;:![]{}\"'".contains(byte);
    let mut words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 && matches!(words[0], [b'A'..=b'J' | b'a'..=b'j'] | [b'r' | b'R', b'1'..=b'9']) {
        words.remove(0);
    }
    let mut cells = Vec::with_capacity(9);
    let are_cells = words.iter().all(|word| cells::extend(&mut cells, word).is_some());
    if are_cells && cells.len() != 9 && words.contains(&&b"."[..]) {
        // Among dots, `5.` is two cells.
        cells = words.concat().chunks(1).filter_map(cells::cell).collect();
    }
    if are_cells && cells.len() == 9 {
        return GridLine::Row(GridRow::new(cells, false));
    }
    let lists = || words.iter().map(|word| candidate_list(word)).collect::<Option<_>>().filter(|_| words.len() == 9);
    let row = lists().map(|cells| GridRow::new(cells, false)).or_else(|| amid_text(line, are_cells));
    row.map_or_else(|| damage(&words), GridLine::Row)
}

/// Replaces box-drawing characters and no-break spaces.
fn in_ascii(line: &[u8]) -> Cow<'_, [u8]> {
    if line.is_ascii() {
        return line.into();
    }
    let plain = |c| match c {
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        '\u{a0}' => ' ',
        '·' | '□' | '☐' => '.',
        other => other,
    };
    String::from_utf8_lossy(line).chars().map(plain).collect::<String>().into_bytes().into()
}

/// A row as a spreadsheet saves it, perhaps after a label and before a remark.
fn in_fields(fields: &[&[u8]]) -> Option<GridLine> {
    let Some(first) = fields.iter().position(|field| !field.is_empty()) else {
        return (fields.len() >= 9).then_some(GridLine::EmptyFields);
    };
    let label = fields[first];
    let is_label = fields.len() > 9 && label[0].is_ascii_alphabetic() && cells::cell(label).is_none();
    let fields = &fields[if is_label { first + 1 } else { 0 }..];
    let cells: Vec<_> = fields.iter().map_while(|field| cells::field_cell(field)).collect();
    let (own, rest) = fields.split_at(cells.len());
    let filled = own.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let is_title = is_label && filled == 0 && label.len() > 2 && !label[..3].eq_ignore_ascii_case(b"row");
    let has_remark = rest.first().is_none_or(|field| field.len() > 2 && cells::count(&rest.concat()) < 14);
    let fits = (9..40).contains(&cells.len()) && filled <= first + 11 && has_remark && !is_title;
    fits.then_some(GridLine::Row(GridRow { cells, filled, is_amid_text: is_label || !rest.is_empty() }))
}

/// A row with spaces for its empty cells, so that a digit's place tells its column: nine characters, or three or nine
/// boxes between bars.
fn by_place(line: &[u8]) -> Option<Vec<DigitSet>> {
    if line.iter().any(|byte| !matches!(byte, b'1'..=b'9' | b' ' | b'|')) || cells::count(line) > 8 {
        return None;
    }
    let mut boxes: Vec<_> = line.split(|&byte| byte == b'|').collect();
    if boxes.len() != 1 && boxes.len() != 3 && boxes.len() != 9 {
        boxes.pop_if(|last| last.trim_ascii().is_empty())?;
        boxes.remove(0).trim_ascii().is_empty().then_some(())?;
        boxes.retain(|text| !text.is_empty());
    }
    let (width, each) = match boxes[..] {
        [only] if only.len() == 9 => (9, 9),
        [_, middle, _] if middle.len() >= 3 => (middle.len(), 3),
        [_, second, _, _, _, _, _, _, _] => (second.len(), 1),
        _ => return None,
    };
    let mut cells = vec![BLANK; 9];
    for (index, text) in boxes.iter().enumerate() {
        // Without a bar before it, the first box may be narrower or indented.
        let start = if index == 0 { text.len() } else { width };
        for (at, digit) in text.iter().enumerate().filter_map(|(at, &byte)| Some((at, Digit::from_ascii(byte)?))) {
            let column = (at + width).checked_sub(start).filter(|&at| at < width)? * each / width;
            (std::mem::replace(&mut cells[index * each + column], DigitSet::of(digit)) == BLANK).then_some(())?;
        }
    }
    Some(cells)
}

/// Nine cells beside a number that labels them, a remark or code. `is_all_cells`: nothing else is on the line.
fn amid_text(line: &[u8], is_all_cells: bool) -> Option<GridRow> {
    let is_row = |run: &CellRun| {
        let others = [&line[..run.words[0].start], &line[run.words[run.words.len() - 1].end..]].concat();
        // A mistyped row must not lose cells, so of cells only a label or a rating may be left.
        let is_spare = || cells::words(&others).all(|word| matches!(others[word], [b'1'..=b'9' | b'+', ..]));
        let fits = run.cells.len() == 9 || run.cells.len() == run.words.len() && (10..=11).contains(&run.cells.len());
        // Nor must three lists of three candidates pass for a row.
        let most = if run.cells.iter().any(|cell| cell.len() != 1) { 24 } else { 8 };
        let is_rating = matches!(line[run.words[0].start..], [_, b'.', _, b'/', _, b'.', _, b'/', _, b'.', _, ..]);
        fits && !is_rating && cells::count(&others) < most && (!is_all_cells || is_spare())
    };
    let run = cells::runs(line).into_iter().flatten().find(is_row)?;
    Some(GridRow::new(run.cells, cells::words(line).count() > run.words.len()))
}

/// Forum posts tag cells and candidates, as in `*12`, `a259` and `12-3`.
fn candidate_list(word: &[u8]) -> Option<DigitSet> {
    let is_tag = |byte: &u8| byte.is_ascii_alphabetic() || b"*#-+^@()<>$%&".contains(byte);
    let digits: Vec<u8> = word.iter().copied().filter(|byte| !is_tag(byte)).collect();
    cells::candidates(&digits).filter(|_| word.len() <= digits.len() + 3)
}

fn damage(words: &[&[u8]]) -> GridLine {
    let text: Vec<u8> = words.iter().flat_map(|&word| cells::cell(word).map_or(word, |_| b".")).copied().collect();
    let strays: Vec<u8> = text.iter().copied().filter(|&byte| cells::cell(&[byte]).is_none()).collect();
    let cells = text.len() - strays.len();
    let lists = words.iter().filter(|word| candidate_list(word).is_some()).count();
    match strays[..] {
        [] if (1..=13).contains(&cells) => GridLine::Uneven(cells),
        _ if (7..=11).contains(&words.len()) && lists == words.len() => GridLine::Uneven(lists),
        [stray, ..] if strays.len() <= 3 && (6..=13).contains(&cells) => GridLine::Stray(stray),
        _ if words.len() == 9 && lists >= 7 => GridLine::Uneven(lists),
        _ => GridLine::Other,
    }
}

/// The lines of one record, with its borders and gaps.
pub(crate) fn parse(text: &[u8]) -> Result<Puzzle, Malformed> {
    let blank = lines(text).find(|line| line.iter().any(u8::is_ascii_digit)).and_then(blank_of);
    let refuse =
        |cause| Err(damage::other_size(text).map_or_else(|| Malformed::new(cause), |_| damage::diagnose(text)));
    let uneven = |index: usize, cells| refuse(format!("row {} of the grid has {cells} cells, not 9", index + 1));
    let mut rows = Vec::with_capacity(9);
    for line in lines(text) {
        match classify(line, blank) {
            GridLine::Row(row) => rows.push(row),
            GridLine::EmptyFields => rows.push(GridRow { cells: vec![BLANK; 40], filled: 0, is_amid_text: false }),
            GridLine::Uneven(cells) => return uneven(rows.len(), cells),
            GridLine::Stray(byte) => {
                let stray = first_character(&line[memchr::memchr(byte, line).unwrap_or(0)..]);
                return refuse(format!("unexpected {stray} in row {} of the grid", rows.len() + 1));
            }
            GridLine::Border | GridLine::Other => {}
        }
    }
    let (start, end) = columns(&rows);
    match (rows.iter().position(|row| row.filled > end), rows.len()) {
        (Some(index), _) => uneven(index, rows[index].filled - start),
        (_, 9) => {
            cells::assemble(&rows.iter().flat_map(|row| &row.cells[start..start + 9]).copied().collect::<Vec<_>>())
        }
        (_, 1) => refuse("9 cells, where a puzzle has 81".to_owned()),
        (_, count) => refuse(format!("a grid of {count} rows, where a puzzle has 9")),
    }
}

/// The place of the grid's first column, after a margin and the rows' numbers, and the end of any numbers after it.
fn columns(rows: &[GridRow]) -> (usize, usize) {
    let width = rows.iter().map(|row| row.cells.len()).min().unwrap_or(9);
    let column = |at: usize| rows.iter().map(move |row| row.cells[at]);
    let margin = (0..width - 9).take_while(|&at| column(at).all(|cell| cell == BLANK)).count();
    let start = match margin + 9 < width && counts_up(column(margin)) {
        true => margin + 1,
        false => rows.iter().map(|row| row.filled.saturating_sub(9)).max().unwrap_or(0).min(margin),
    };
    (start, start + 9 + usize::from(start + 9 < width && counts_up(column(start + 9))))
}
