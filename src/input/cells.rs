//! Reads one puzzle from a word or a field, and says what is wrong with one that is not.

use arrayvec::ArrayVec;

use super::error::{Malformed, excerpt, first_character};
use super::window::trim;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Puzzle};

/// Text with this many cells was meant as a puzzle.
pub(super) const MANY_CELLS: usize = 30;

/// What may stand for an empty cell in place of `.` and `0`.
pub(super) const OTHER_BLANKS: &[u8] = b"-_*xX?";

#[inline(always)]
pub(super) fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Written in lanes of 16 bytes, so that it vectorises.
#[inline(always)]
pub(super) fn are_cells(text: &[u8; 81]) -> bool {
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

pub(super) fn count(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| is_cell(byte)).count()
}

#[inline]
pub(super) fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.values().iter().fold(true, |full, &value| full & (value != 0))
}

/// 81 cells or 729 pencil marks, and nothing else.
#[inline]
pub(super) fn word(text: &[u8]) -> Option<Puzzle> {
    match <&[u8; 81]>::try_from(text) {
        Ok(cells) => Puzzle::from_ascii(cells).or_else(|| with_other_blank(cells)),
        Err(_) if text.len() == 729 => str::from_utf8(text).ok()?.parse().ok(),
        Err(_) => None,
    }
}

/// One kind of blank must serve throughout, so that a stray `x` among dots is still reported.
fn with_other_blank(text: &[u8; 81]) -> Option<Puzzle> {
    let blank = *text.iter().find(|byte| OTHER_BLANKS.contains(byte))?;
    let fits = text.iter().all(|&byte| byte == blank || matches!(byte, b'1'..=b'9'));
    let values = text.map(|byte| Digit::from_ascii(byte).map_or(0, Digit::value));
    (fits && values != [0; 81]).then(|| Puzzle::from_values(values))
}

/// A table's field, or a JSON value.
#[inline]
pub(super) fn field(text: &[u8]) -> Result<Puzzle, Malformed> {
    match word(text) {
        Some(puzzle) if !was_rounded(text) && !is_decimal(text) => Ok(puzzle),
        _ => unusual_field(unguarded(text)),
    }
}

fn unusual_field(text: &[u8]) -> Result<Puzzle, Malformed> {
    if was_rounded(text) {
        return Err(Malformed::new(format!("the puzzle was rounded as a number, so digits are lost; {AS_TEXT}")));
    }
    if let Some(position) = library_line(text) {
        return position;
    }
    word(text).or_else(|| spread(text)).filter(|_| !is_decimal(text)).ok_or_else(|| diagnose(text))
}

/// Removes what people write around digits to stop a spreadsheet from taking them for a number.
pub(super) fn unguarded(text: &[u8]) -> &[u8] {
    match trim(text) {
        [b'=', b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | [b'\'', inner @ ..] | inner => inner,
    }
}

const AS_TEXT: &str = "export the table again with the puzzle column as text";

/// A spreadsheet keeps 15 digits of a number and writes zeros for the rest. No proper puzzle looks like that.
#[inline]
fn was_rounded(text: &[u8]) -> bool {
    let is_long_number = (60..=81).contains(&text.len()) && matches!(text[0], b'1'..=b'9');
    is_long_number && text.ends_with(&[b'0'; 43]) && text[17..].iter().all(|&byte| byte == b'0')
}

/// A whole number with `.0` after it, which by chance can be 81 characters.
#[inline]
fn is_decimal(text: &[u8]) -> bool {
    let whole = text.strip_suffix(b".0").or_else(|| text.strip_suffix(b".00"));
    whole.is_some_and(|whole| whole.iter().all(u8::is_ascii_digit) && whole.contains(&b'0'))
}

/// As in `4.3E+78` or `4,3e78`, with an exponent that a puzzle could have.
pub(super) fn is_scientific(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) else { return false };
    let exponent = str::from_utf8(&text[at + 1..]).ok().and_then(|exponent| exponent.parse::<u8>().ok());
    let mantissa = match &text[..at] {
        [b'1'..=b'9'] => true,
        [b'1'..=b'9', b'.' | b',', decimals @ ..] => decimals.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    mantissa && exponent.is_some_and(|exponent| (40..=80).contains(&exponent))
}

/// Whether text that is no puzzle was meant as one.
pub(super) fn is_damaged(text: &[u8]) -> bool {
    if text.len() < MANY_CELLS {
        return is_scientific(text);
    }
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let cells = count(text) + 3 * text.windows(3).filter(|&bytes| bytes == "…".as_bytes()).count();
    (cells >= MANY_CELLS && cells > 8 * letters) || is_scientific(text)
}

/// Why a word or a field is not a puzzle.
#[cold]
pub(super) fn diagnose(text: &[u8]) -> Malformed {
    let length = text.len();
    let whole_number = text.strip_suffix(b".0").or_else(|| text.strip_suffix(b".00")).unwrap_or(text);
    let is_number = matches!(whole_number, [b'1'..=b'9', ..]) && whole_number.iter().all(u8::is_ascii_digit);
    let stray = text.iter().position(|&byte| !is_cell(byte));
    Malformed::new(match stray {
        _ if text.is_empty() => "the puzzle field is empty".to_owned(),
        _ if is_scientific(text) => {
            format!("the puzzle was turned into the number {}, so its digits are lost; {AS_TEXT}", excerpt(text))
        }
        _ if is_number && whole_number.contains(&b'0') && (50..81).contains(&whole_number.len()) => format!(
            "{} cells, where a puzzle has 81; if it was read as a number, its leading zeros were lost: {AS_TEXT}",
            whole_number.len()
        ),
        Some(_) if !is_damaged(text) && count(text) * 2 < length => format!("{} is not a puzzle", excerpt(text)),
        Some(at) if text[..at].len() < 28 && text.iter().all(|&byte| is_cell(byte) || is_gap(byte)) => {
            format!("{} cells, where a puzzle has 81", count(text))
        }
        Some(at) => {
            let place = if length > 600 { "pencil mark" } else { "cell" };
            format!("unexpected {} at {place} {}", first_character(&text[at..]), at + 1)
        }
        None if length == 729 => {
            let expected = |at: usize| Candidate::from_index(at).digit.ascii();
            let at = (0..729).find(|&at| text[at] > b'0' && text[at] != expected(at)).unwrap_or(0);
            format!("pencil mark {} is {}, where only {} or a blank can stand", at + 1, text[at] - b'0', at % 9 + 1)
        }
        None if (600..900).contains(&length) => format!("{length} pencil marks, where a sukaku has 729"),
        None => format!("{length} cell{}, where a puzzle has 81", if length == 1 { "" } else { "s" }),
    })
}

/// What may stand between the cells or rows of one puzzle.
pub(super) fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;|/[](){}\"'".contains(&byte)
}

/// Exactly 81 cells in equal groups, as in `[[0, 0, 3, ...` or `..3.2.6../9..3.5..1/...`; or 81 lists of candidates.
pub(super) fn spread(text: &[u8]) -> Option<Puzzle> {
    let mut groups = ArrayVec::<&[u8], 81>::new();
    for group in text.split(|&byte| is_gap(byte)).filter(|group| !group.is_empty()) {
        groups.try_push(group).ok()?;
    }
    if groups.iter().all(|group| group.len() * groups.len() == 81) {
        return word(&groups.concat());
    }
    let marks: Option<ArrayVec<DigitSet, 81>> = groups.iter().map(|group| candidates(group)).collect();
    Some(from_candidates(&marks?.into_inner().ok()?))
}

/// A cell's candidates, as in `259`. A blank allows every digit.
pub(super) fn candidates(text: &[u8]) -> Option<DigitSet> {
    if matches!(text, b"." | b"0") {
        return Some(DigitSet::ALL);
    }
    let digits: DigitSet = text.iter().map(|&byte| Digit::from_ascii(byte)).collect::<Option<_>>()?;
    (digits.len() == text.len() && !text.is_empty()).then_some(digits)
}

/// A cell with one candidate is a given.
pub(super) fn from_candidates(cells: &[DigitSet; 81]) -> Puzzle {
    if cells.iter().all(|&digits| digits == DigitSet::ALL || digits.len() == 1) {
        return Puzzle::from_values(cells.map(|digits| digits.only().map_or(0, Digit::value)));
    }
    let of_cell = |cell: Cell| cells[cell].iter().map(move |digit| Candidate::new(cell, digit));
    Puzzle::from_marks(&Cell::all().flat_map(of_cell).collect())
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

/// The message for a record whose fields have shifted or changed places.
pub(super) const SOLUTION_FOR_PUZZLE: &str = "the row has a solution where its puzzle should be";

/// Whether a field is empty or a full grid. Beside anything else, a full grid is a solution out of place.
pub(super) fn may_be_solution(text: &[u8]) -> bool {
    trim(text).is_empty() || field(text).is_ok_and(|grid| is_full(&grid))
}
