//! The ways to write a cell, and to write many side by side.

use std::ops::Range;

use crate::board::{Candidate, Cell, Digit, DigitSet, Puzzle};
use crate::input::error::Malformed;

/// What may stand for an empty cell in place of `.` and `0`.
pub(super) const OTHER_BLANKS: &[u8] = b"-_*xX?+";
/// What programs write for a missing value.
const NULLS: [&str; 7] = ["null", "none", "nil", "nan", "na", "#n/a", "undefined"];
/// A zero, until the whole grid shows whether it is an empty cell.
pub(super) const ZERO: DigitSet = DigitSet::EMPTY;
pub(super) const BLANK: DigitSet = DigitSet::ALL;

#[inline(always)]
pub(crate) fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Written in chunks of 16 bytes, so that it vectorises.
#[inline(always)]
pub(crate) fn are_cells(text: &[u8; 81]) -> bool {
    // Only `/` lies between `.` and the digits. Swapping it with `.` makes the eleven cell characters consecutive.
    let rank = |byte: u8| (byte ^ 1).wrapping_sub(b'/');
    let mut excess = [0; 16];
    for chunk in text.as_chunks::<16>().0 {
        for lane in 0..16 {
            excess[lane] |= rank(chunk[lane]).saturating_sub(10);
        }
    }
    u128::from_ne_bytes(excess) == 0 && rank(text[80]) <= 10
}

pub(crate) fn count(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| is_cell(byte)).count()
}

#[inline]
pub(crate) fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.values().iter().fold(true, |full, &value| full & (value != 0))
}

/// What may stand between the cells or rows of one puzzle.
pub(crate) fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;|/[](){}\"'".contains(&byte)
}

/// The length of the break between words that `text` begins with.
#[inline]
pub(super) fn break_length(text: &[u8]) -> usize {
    match text {
        [byte, ..] if is_cell(*byte) => 0,
        [byte, ..] if is_gap(*byte) || b":=<>`#&\x1a".contains(byte) => 1,
        // No-break space; zero-width space and curly quotes; byte order mark.
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x8b | 0x98 | 0x99 | 0x9c | 0x9d, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let length @ 1.. = break_length(&line[at..]) {
            at += length;
        }
        let start = at;
        if line[at..].first_chunk().is_some_and(are_cells) {
            at += 81;
        }
        while at < line.len() && break_length(&line[at..]) == 0 {
            at += 1;
        }
        (at > start).then_some(start..at)
    })
}

/// One cell, as a person or a program writes it: `5`, `5.0`, `.`, `-1`, `None`.
pub(super) fn cell(word: &[u8]) -> Option<DigitSet> {
    let are_zeros = |decimals: &[u8]| {
        let bare = decimals.strip_suffix(b"e+00").or_else(|| decimals.strip_suffix(b"E+00"));
        bare.unwrap_or(decimals).iter().all(|&byte| byte == b'0')
    };
    match *word {
        [b'0'] => Some(ZERO),
        [byte] if byte == b'.' || OTHER_BLANKS.contains(&byte) => Some(BLANK),
        [byte] => Digit::from_ascii(byte).map(DigitSet::of),
        [digit @ b'0'..=b'9', b'.' | b',', ref decimals @ ..] if are_zeros(decimals) => cell(&[digit]),
        [b'-', b'1', ..] => cell(&word[1..]).map(|_| BLANK),
        _ => NULLS.iter().any(|null| word.eq_ignore_ascii_case(null.as_bytes())).then_some(BLANK),
    }
}

/// Appends a word's cells, be it one or a character for each, and tells how many.
pub(super) fn extend(cells: &mut Vec<DigitSet>, word: &[u8]) -> Option<usize> {
    let before = cells.len();
    match cell(word) {
        Some(cell) => cells.push(cell),
        None => word.chunks(1).try_for_each(|byte| cell(byte).map(|cell| cells.push(cell)))?,
    }
    Some(cells.len() - before)
}

/// A cell's candidates, as in `259`. A blank allows every digit.
pub(super) fn candidates(text: &[u8]) -> Option<DigitSet> {
    if matches!(text, b"." | b"0") {
        return Some(BLANK);
    }
    let digits: DigitSet = text.iter().map(|&byte| Digit::from_ascii(byte)).collect::<Option<_>>()?;
    (digits.len() == text.len() && !text.is_empty()).then_some(digits)
}

/// The fields of a spreadsheet's row, or of the list in some brackets, each without its quotes and padding.
pub(super) fn fields(line: &[u8]) -> Option<Vec<&[u8]>> {
    let open = line.iter().position(|byte| b"[{(".contains(byte));
    let close = line.iter().rposition(|byte| b"]})".contains(byte));
    let list =
        line.get(open.unwrap_or(0)..close.unwrap_or(line.len())).filter(|list| count(line) < count(list) + 14)?;
    let delimiter = *b"\t;,".iter().find(|&&delimiter| memchr::memchr_iter(delimiter, list).nth(7).is_some())?;
    let fields = list.split(|&byte| byte == delimiter).take(200);
    // In a list, a comma that nothing follows stands for no cell.
    let is_there =
        |field: &&[u8]| open.or(close).is_none() || field.iter().any(|byte| !b" \t\r\n[]{}()".contains(byte));
    fn bare(field: &[u8]) -> &[u8] {
        let end = field.iter().rposition(|&byte| !is_gap(byte)).map_or(0, |last| last + 1);
        crate::input::window::trim(&field[field.iter().position(|&byte| !is_gap(byte)).unwrap_or(0)..end])
    }
    Some(fields.filter(is_there).map(bare).collect())
}

pub(super) fn field_cell(field: &[u8]) -> Option<DigitSet> {
    if field.is_empty() { Some(BLANK) } else { cell(field) }
}

/// Neighbouring words that have the same number of cells each.
pub(super) struct CellRun {
    pub(super) words: Vec<Range<usize>>,
    pub(super) cells: Vec<DigitSet>,
}

impl CellRun {
    /// Whether the next word is one more of a grid's rows, which have no dots, and then the stop of a sentence.
    fn is_stopped_by(&self, line: &[u8], next: &Range<usize>) -> bool {
        let first = &self.words[0];
        line[next.end - 1] == b'.'
            && next.len() == first.len() + 1
            && self.cells.len() + first.len() == 81
            && !line[first.start..next.end - 1].contains(&b'.')
    }
}

/// The runs among other text: first those of digits and dots alone, so that a dash or a rating beside one is not taken
/// for a cell, then those in any notation.
pub(super) fn runs(line: &[u8]) -> [Vec<CellRun>; 2] {
    [true, false].map(|is_plain| {
        let (mut runs, mut end) = (Vec::<CellRun>::new(), None);
        for mut place in words(line) {
            place.end -= usize::from(end.and(runs.last()).is_some_and(|run| run.is_stopped_by(line, &place)));
            let (word, mut cells) = (&line[place.clone()], Vec::new());
            let size = (word.len() <= 27).then(|| extend(&mut cells, word)).flatten();
            let size = size.filter(|&size| !is_plain || size == word.len() && count(word) == size);
            let is_parted = |end| line[end..place.start].iter().any(|byte| b"=:#".contains(byte));
            let goes_on = end.is_some_and(|end| !is_parted(end));
            end = size.map(|_| place.end);
            match (size, runs.last_mut()) {
                (Some(size), Some(run)) if goes_on && run.cells.len() == size * run.words.len() => {
                    run.words.push(place);
                    run.cells.extend(cells);
                }
                (Some(_), _) => runs.push(CellRun { words: vec![place], cells }),
                (None, _) => {}
            }
        }
        runs
    })
}

pub(super) const FROM_ZERO: &str =
    "empty cells are null or blank, and there are zeros but no 9; if the digits run from 0 to 8, add 1 to each";

/// Whether 81 digits and dots seem to have the digits 0 to 8.
#[inline]
pub(crate) fn counts_from_zero(text: &[u8; 81]) -> bool {
    let count = |wanted| text.iter().fold(0, |count: u8, &byte| count + u8::from(byte == wanted));
    count(b'9') == 0 && (1..=9).contains(&count(b'0')) && count(b'.') > 0
}

/// The puzzle of 81 cells. A cell with one candidate is a given.
pub(super) fn assemble(cells: &[DigitSet]) -> Result<Puzzle, Malformed> {
    let zeros = cells.iter().filter(|&&cell| cell == ZERO).count();
    if (1..=9).contains(&zeros) && cells.contains(&BLANK) && !cells.iter().any(|cell| cell.bits() == 1 << 8) {
        return Err(Malformed::new(FROM_ZERO));
    }
    let cells: [DigitSet; 81] = std::array::from_fn(|at| if cells[at] == ZERO { BLANK } else { cells[at] });
    if cells.iter().all(|&digits| digits == BLANK || digits.len() == 1) {
        return Ok(Puzzle::from_values(cells.map(|digits| digits.only().map_or(0, Digit::value))));
    }
    let of_cell = |cell: Cell| cells[cell].iter().map(move |digit| Candidate::new(cell, digit));
    Ok(Puzzle::from_marks(&Cell::all().flat_map(of_cell).collect()))
}
