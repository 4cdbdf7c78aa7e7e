//! Reads grids of nine lines: bare, boxed, from a spreadsheet, or with candidates in each cell.

use arrayvec::ArrayVec;

use super::cells::{self, OTHER_BLANKS};
use super::error::{Malformed, first_character};
use super::window::{lines, trim};
use crate::board::{Digit, DigitSet, Puzzle};

/// No row or border is longer, in bytes.
const MAX_WIDTH: usize = 600;

pub(super) type Row = [DigitSet; 9];

/// What a line is to a grid.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Row(Row),
    /// Nine empty fields: a row without givens, or a gap between grids.
    EmptyFields,
    /// Meant as a row.
    Damaged(Damage),
    Border,
    Other,
}

#[derive(Clone, Copy)]
pub(super) enum Damage {
    Cells(usize),
    Stray(u8),
}

/// Whether some lines write an empty cell as `-`, so that nine dashes are a row and not a border.
pub(super) fn uses_dashes<'a>(mut lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let first_row = lines.find(|line| line.iter().any(u8::is_ascii_digit));
    first_row.is_some_and(|row| row.contains(&b'-') && cells::count(row) < 9)
}

pub(super) fn classify(line: &[u8], dashes: bool) -> Part {
    if line.len() > MAX_WIDTH {
        return Part::Other;
    }
    if let Some(part) = nine_fields(line) {
        return part;
    }
    let line = in_ascii(trim(line));
    let is_drawing = |byte: &u8| b"-=+*|.:'_~!/\\ \t".contains(byte);
    let strokes = line.iter().filter(|byte| b"-=~".contains(byte)).count();
    let is_dashed_row = dashes && strokes == 9 && !line.contains(&b'+');
    if line.iter().all(is_drawing) && (strokes >= 3 && !is_dashed_row || line.iter().all(|byte| b"|+: ".contains(byte)))
    {
        return if line.is_empty() { Part::Other } else { Part::Border };
    }
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b"|,;:![]{}\"'".contains(byte);
    let mut words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 && matches!(words[0], [b'A'..=b'J' | b'a'..=b'j'] | [b'r' | b'R', b'1'..=b'9']) {
        words.remove(0);
    }
    single_digits(&words).or_else(|| candidate_lists(&words)).map_or_else(|| damage(&words), Part::Row)
}

/// Replaces box-drawing characters and no-break spaces.
fn in_ascii(line: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    if line.is_ascii() {
        return line.into();
    }
    let plain = |c| match c {
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        '\u{a0}' => ' ',
        '·' => '.',
        other => other,
    };
    String::from_utf8_lossy(line).chars().map(plain).collect::<String>().into_bytes().into()
}

fn cell(byte: u8) -> Option<DigitSet> {
    let is_blank = matches!(byte, b'.' | b'0') || OTHER_BLANKS.contains(&byte);
    Digit::from_ascii(byte).map(DigitSet::of).or(is_blank.then_some(DigitSet::ALL))
}

fn nine(cells: impl Iterator<Item = Option<DigitSet>>) -> Option<Row> {
    let mut row = ArrayVec::<_, 9>::new();
    for cell in cells {
        row.try_push(cell?).ok()?;
    }
    row.into_inner().ok()
}

/// A row as a spreadsheet saves it.
fn nine_fields(line: &[u8]) -> Option<Part> {
    let delimiter = *line.iter().find(|byte| b",;\t".contains(byte))?;
    let row = nine(line.split(|&byte| byte == delimiter).map(|field| match trim(field) {
        [] | b"\"\"" => Some(DigitSet::ALL),
        &[byte] | &[b'"', byte, b'"'] => cell(byte),
        _ => None,
    }))?;
    Some(if line.iter().any(|&byte| cell(byte).is_some()) { Part::Row(row) } else { Part::EmptyFields })
}

fn single_digits(words: &[&[u8]]) -> Option<Row> {
    nine(words.iter().copied().flatten().map(|&byte| cell(byte)))
}

/// Forum posts tag cells and candidates, as in `*12`, `a259` and `12-3`.
fn candidate_list(word: &[u8]) -> Option<DigitSet> {
    let is_tag = |byte: &u8| byte.is_ascii_alphabetic() || b"*#-+^@()<>$%&".contains(byte);
    let digits: Vec<u8> = word.iter().copied().filter(|byte| !is_tag(byte)).collect();
    cells::candidates(&digits).filter(|_| word.len() <= digits.len() + 3)
}

fn candidate_lists(words: &[&[u8]]) -> Option<Row> {
    nine(words.iter().map(|word| candidate_list(word)))
}

fn damage(words: &[&[u8]]) -> Part {
    let text = words.concat();
    let strays: Vec<u8> = text.iter().copied().filter(|&byte| cell(byte).is_none()).collect();
    let cells = text.len() - strays.len();
    let lists = words.iter().filter(|word| candidate_list(word).is_some()).count();
    match strays[..] {
        [] if (1..=13).contains(&cells) => Part::Damaged(Damage::Cells(cells)),
        _ if (7..=11).contains(&words.len()) && lists == words.len() => Part::Damaged(Damage::Cells(lists)),
        [stray, ..] if strays.len() <= 3 && (6..=13).contains(&cells) => Part::Damaged(Damage::Stray(stray)),
        _ if words.len() == 9 && lists >= 7 => Part::Damaged(Damage::Cells(lists)),
        _ => Part::Other,
    }
}

/// The lines of one record, with its borders and gaps.
pub(super) fn parse(text: &[u8]) -> Result<Puzzle, Malformed> {
    let dashes = uses_dashes(lines(text));
    let mut rows = Vec::with_capacity(9);
    for line in lines(text) {
        let number = rows.len() + 1;
        match classify(line, dashes) {
            Part::Row(row) => rows.push(row),
            Part::EmptyFields => rows.push([DigitSet::ALL; 9]),
            Part::Damaged(Damage::Cells(cells)) => {
                return Err(Malformed::new(format!("row {number} of the grid has {cells} cells, not 9")));
            }
            Part::Damaged(Damage::Stray(byte)) => {
                let stray = first_character(&line[memchr::memchr(byte, line).unwrap_or(0)..]);
                return Err(Malformed::new(format!("unexpected {stray} in row {number} of the grid")));
            }
            Part::Border | Part::Other => {}
        }
    }
    match (rows.as_flattened().try_into(), rows.len()) {
        (Ok(cells), _) => Ok(cells::from_candidates(cells)),
        (_, 1) => Err(Malformed::new("9 cells, where a puzzle has 81")),
        (_, count) => Err(Malformed::new(format!("a grid of {count} rows, where a puzzle has 9"))),
    }
}
