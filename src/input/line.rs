//! Finds the puzzle on a line of free text, among ids, ratings and remarks.

use std::ops::Range;

use super::cells::{self, MANY_CELLS};
use super::error::{Malformed, excerpt};
use super::window::trim;
use crate::board::Puzzle;

/// A puzzle and its place on the line.
pub(super) struct Found {
    pub(super) puzzle: Puzzle,
    pub(super) place: Range<usize>,
    /// The place of a full grid beside the puzzle.
    pub(super) solution: Option<Range<usize>>,
}

/// The length of the break between words that `text` begins with.
#[inline]
fn break_length(text: &[u8]) -> usize {
    match text {
        [byte, ..] if cells::is_cell(*byte) => 0,
        [byte, ..] if cells::is_gap(*byte) || b":=<>`#\x1a".contains(byte) => 1,
        // No-break space; zero-width space and curly quotes; byte order mark.
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x8b | 0x98 | 0x99 | 0x9c | 0x9d, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let length @ 1.. = break_length(&line[at..]) {
            at += length;
        }
        let start = at;
        if line[at..].first_chunk().is_some_and(cells::are_cells) {
            at += 81;
        }
        while at < line.len() && break_length(&line[at..]) == 0 {
            at += 1;
        }
        (at > start).then_some(start..at)
    })
}

/// The message for a line with two puzzles.
pub(super) const TWO_PUZZLES: &str = "two puzzles on one line; choose one with --column, by number";

/// The puzzle on a line. A full grid counts only where nothing else was meant as the puzzle.
pub(super) fn find(line: &[u8]) -> Result<Found, Malformed> {
    // The usual case: what follows the puzzle is too short to be another grid.
    if let Some((start, rest)) = line.split_first_chunk()
        && (rest.len() < 81 && break_length(rest) > 0)
        && let Some(puzzle) = Puzzle::from_ascii(start).filter(|puzzle| !cells::is_full(puzzle))
    {
        return Ok(Found { puzzle, place: 0..81, solution: None });
    }
    if let Some(position) = cells::library_line(trim(line)) {
        return position.map(|puzzle| Found { puzzle, place: 0..line.len(), solution: None });
    }
    let (mut open, mut full, mut damaged) = (None::<Found>, None::<Found>, None);
    let mut previous_end = 0;
    for place in words(line) {
        let has_grid = open.is_some() || full.is_some() || damaged.is_some();
        if has_grid && line[previous_end..place.start].contains(&b'#') {
            break;
        }
        previous_end = place.end;
        let text = &line[place.clone()];
        match (cells::word(text), &open) {
            (Some(puzzle), _) if cells::is_full(&puzzle) => {
                _ = full.get_or_insert(Found { puzzle, place, solution: None })
            }
            (Some(puzzle), None) => open = Some(Found { puzzle, place, solution: None }),
            (Some(puzzle), Some(first)) if puzzle != first.puzzle => return Err(Malformed::new(TWO_PUZZLES)),
            (None, None) if cells::is_damaged(text) => _ = damaged.get_or_insert(text),
            _ => {}
        }
    }
    match (open, damaged, full) {
        (Some(found), _, full) => Ok(Found { solution: full.map(|full| full.place), ..found }),
        (None, None, Some(found)) => Ok(found),
        (None, Some(text), _) => {
            in_groups(line).filter(|found| !cells::is_full(&found.puzzle)).ok_or_else(|| cells::diagnose(text))
        }
        (None, None, None) => in_groups(line).ok_or_else(|| diagnose(trim(line))),
    }
}

/// Whether a line that looks like a comment is a puzzle, sound or damaged, under an id such as `#12`.
#[cold]
pub(super) fn is_numbered(line: &[u8]) -> bool {
    let [b'#', rest @ ..] = line else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_grid = |word: Range<usize>| cells::word(&line[word.clone()]).is_some() || cells::is_damaged(&line[word]);
    (1..=12).contains(&digits)
        && rest.get(digits).is_some_and(|byte| b" \t:".contains(byte))
        && find(line).map_or_else(|_| words(line).any(is_grid), |found| found.place.start > 1 + digits)
}

/// A puzzle whose cells or rows stand apart, as in a table of 81 columns, or of 162 with the solution.
fn in_groups(line: &[u8]) -> Option<Found> {
    if line.len() < 81 {
        return None;
    }
    let whole = |puzzle| Found { puzzle, place: 0..line.len(), solution: None };
    if let Some(puzzle) = cells::spread(line).or_else(|| with_empty_fields(line)) {
        return Some(whole(puzzle));
    }
    let is_group = |place: &Range<usize>| line[place.clone()].iter().all(|&byte| cells::is_cell(byte));
    let words: Vec<_> = words(line).collect();
    let mut runs = words.chunk_by(|left, right| left.len() == right.len() && is_group(left) && is_group(right));
    runs.find_map(|run| {
        let groups = Some(81 / run[0].len()).filter(|&groups| groups > 1)?;
        let part = |groups: &[Range<usize>]| Some(groups.first()?.start..groups.last()?.end);
        let (place, rest) = (part(run.get(..groups)?)?, part(&run[groups..]));
        let puzzle = cells::spread(&line[place.clone()])?;
        let is_solution =
            |rest: &Range<usize>| cells::spread(&line[rest.clone()]).is_some_and(|grid| cells::is_full(&grid));
        rest.as_ref().is_none_or(is_solution).then_some(Found { puzzle, place, solution: rest })
    })
}

/// 81 fields, where an empty one is an empty cell.
fn with_empty_fields(line: &[u8]) -> Option<Puzzle> {
    let delimiter = *line.iter().find(|byte| b",;\t".contains(byte))?;
    let cell = |field: &[u8]| match field {
        [] => Some(b'.'),
        &[byte] => Some(byte),
        _ => None,
    };
    let cells: Option<Vec<u8>> = line.split(|&byte| byte == delimiter).take(82).map(cell).collect();
    cells::word(&cells?)
}

/// For a line on which no word is near to being a puzzle.
fn diagnose(line: &[u8]) -> Malformed {
    if cells::count(line) >= MANY_CELLS.min(line.len()) {
        return cells::diagnose(line);
    }
    Malformed::new(format!("no puzzle in {}; a comment begins with #", excerpt(line)))
}

/// The text before and after the puzzle, joined.
pub(super) fn remark(line: &[u8]) -> Vec<u8> {
    let Ok(Found { place, .. }) = find(line) else { return trim(line).to_vec() };
    [trim(&line[..place.start]), trim(&line[place.end..])].join(&b' ').trim_ascii().to_vec()
}
