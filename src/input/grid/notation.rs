//! The notations that hold a whole puzzle and nothing else.

use super::cells::{self, OTHER_BLANKS, is_gap};
use super::damage::diagnose;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Puzzle};
use crate::input::error::{Malformed, excerpt};

/// 81 cells, 729 pencil marks or a packed position.
#[inline]
pub(super) fn word(text: &[u8]) -> Option<Puzzle> {
    match <&[u8; 81]>::try_from(text) {
        Ok(cells) if cells::counts_from_zero(cells) => None,
        Ok(cells) => Puzzle::from_ascii(cells).or_else(|| with_other_blank(cells)),
        Err(_) if text.len() == 729 => str::from_utf8(text).ok()?.parse().ok(),
        Err(_) => packed(text.strip_prefix(b"S9B")?),
    }
}

/// One kind of blank must serve throughout, so that a stray `x` among dots is still reported.
fn with_other_blank(text: &[u8; 81]) -> Option<Puzzle> {
    let blank = *text.iter().find(|&&byte| byte == b' ' || OTHER_BLANKS.contains(&byte))?;
    text.iter().all(|&byte| byte == blank || matches!(byte, b'1'..=b'9')).then_some(())?;
    let puzzle = Puzzle::from_values(text.map(|byte| Digit::from_ascii(byte).map_or(0, Digit::value)));
    // Any numbers in columns are digits and spaces, so those must look like a puzzle too.
    let is_likely = if blank == b' ' { puzzle.clues() >= 17 && puzzle.clash().is_none() } else { puzzle.clues() > 0 };
    is_likely.then_some(puzzle)
}

/// SudokuWiki's two base-36 characters a cell: 1 to 9 given, 10 to 18 placed, and above that 18 plus candidate bits.
fn packed(text: &[u8]) -> Option<Puzzle> {
    let (mut values, mut derived, mut removed) = ([0; 81], CellSet::EMPTY, Vec::new());
    for (cell, code) in Cell::all().zip(<&[u8; 162]>::try_from(text).ok()?.chunks(2)) {
        match u16::from_str_radix(str::from_utf8(code).ok()?, 36).ok()? {
            given @ 0..=9 => values[cell] = given as u8,
            placed @ 10..=18 => (values[cell], derived) = (placed as u8 - 9, derived | CellSet::of(cell)),
            bits @ 19..=529 => {
                let lacking = Digit::all().filter(|digit| (bits - 18) & (1 << digit.index()) == 0);
                removed.extend(lacking.map(|digit| Candidate::new(cell, digit)));
            }
            _ => return None,
        }
    }
    Some(Puzzle::from_values(values).in_position(derived, &removed.into_iter().collect()))
}

/// Exactly 81 cells in equal groups, as in `[[0, 0, 3, ...` or `..3.2.6../9..3.5..1/...`; 81 fields, of which some may
/// be empty; or 81 lists of candidates.
pub(super) fn spread(text: &[u8]) -> Option<Result<Puzzle, Malformed>> {
    if text.len() < 81 {
        return None;
    }
    let groups: Vec<_> = text.split(|&byte| is_gap(byte)).filter(|group| !group.is_empty()).take(82).collect();
    let mut cells = Vec::with_capacity(81);
    let is_equal = |group: &&[u8]| cells::extend(&mut cells, group).is_some_and(|size| size * groups.len() == 81);
    let are_equal = groups.len() > 1 && groups.iter().all(is_equal);
    let is_whole = |cells: &Vec<_>| cells.len() == 81;
    let cells = (are_equal.then_some(cells))
        .or_else(|| cells::fields(text)?.into_iter().map(cells::field_cell).collect::<Option<_>>().filter(is_whole))
        .or_else(|| groups.iter().map(|group| cells::candidates(group)).collect::<Option<_>>().filter(is_whole))?;
    let rows = text.split(|&byte| byte == b']').filter_map(|row| Some(&row[memchr::memrchr(b'[', row)?..]));
    let mut lengths = rows.map(|row| row.trim_ascii_end().split_inclusive(|&byte| byte == b',').count());
    if lengths.next().is_some_and(|first| lengths.any(|length| length != first)) {
        return Some(Err(Malformed::new("the rows of the list differ in length")));
    }
    Some(cells::assemble(&cells))
}

/// Reads `:technique:digits:cells:removed candidates:...`, if the text has that form.
pub(super) fn library_line(text: &[u8]) -> Option<Result<Puzzle, Malformed>> {
    let mut parts = text.strip_prefix(b":")?.split(|&byte| byte == b':').skip(2);
    Some(position(parts.next()?, parts.next().unwrap_or_default()))
}

/// In `grid`, a `+` marks the next digit as placed on the way. A removed candidate is a digit, a row and a column.
fn position(grid: &[u8], removed: &[u8]) -> Result<Puzzle, Malformed> {
    let (mut cells, mut derived) = (Vec::with_capacity(81), CellSet::EMPTY);
    for &byte in grid.trim_ascii() {
        match byte {
            b'+' if cells.len() < 81 => derived.insert(Cell::new(cells.len())),
            _ => cells.push(byte),
        }
    }
    let puzzle = word(&cells).filter(|_| cells.len() == 81).ok_or_else(|| match cells.len() {
        729 => Malformed::new("729 cells, where a puzzle has 81"),
        _ => diagnose(&cells),
    })?;
    let candidate = |code: &[u8]| {
        let [digit, row, column] = <[u8; 3]>::try_from(code).ok()?.map(Digit::from_ascii);
        Some(Candidate::new(Cell::at(row?.index(), column?.index()), digit?))
    };
    let unreadable = |code| format!("the removed candidate {} is not a digit, a row and a column", excerpt(code));
    let codes = removed.split(u8::is_ascii_whitespace).filter(|code| !code.is_empty());
    let removed: Result<CandidateSet, _> =
        codes.map(|code| candidate(code).ok_or_else(|| Malformed::new(unreadable(code)))).collect();
    Ok(puzzle.in_position(derived, &removed?))
}
