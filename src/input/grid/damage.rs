//! Says what is wrong with text that is not a puzzle, and whether it was meant as one.

use super::cells::{self, OTHER_BLANKS, count, is_cell, is_gap};
use crate::board::Candidate;
use crate::input::error::{Malformed, excerpt, first_character};

/// Text with this many cells was meant as a puzzle.
pub(crate) const MANY_CELLS: usize = 30;
/// The sides of the other grids that people make.
pub(crate) const OTHER_SIZES: [usize; 8] = [4, 6, 8, 10, 12, 16, 25, 36];

const AS_TEXT: &str = "export the table again with the puzzle column as text";

/// A spreadsheet keeps 15 digits of a number and writes zeros for the rest. No proper puzzle looks like that.
#[inline]
pub(super) fn was_rounded(text: &[u8]) -> bool {
    let is_long_number = (60..=81).contains(&text.len()) && matches!(text[0], b'1'..=b'9');
    is_long_number && text.ends_with(&[b'0'; 43]) && text[17..].iter().all(|&byte| byte == b'0')
}

/// A whole number with `.0` after it, which by chance can be 81 characters.
#[inline]
pub(super) fn is_decimal(text: &[u8]) -> bool {
    let whole = text.strip_suffix(b".0").or_else(|| text.strip_suffix(b".00"));
    whole.is_some_and(|whole| whole.iter().all(u8::is_ascii_digit) && whole.contains(&b'0'))
}

/// As in `4.3E+78` or `4,3e78`, with an exponent that a puzzle could have.
pub(crate) fn is_scientific(text: &[u8]) -> bool {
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
pub(crate) fn is_damaged(text: &[u8]) -> bool {
    if text.len() < MANY_CELLS {
        return is_scientific(text) || other_size(text).is_some();
    }
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let cells = count(text) + 3 * text.windows(3).filter(|&bytes| bytes == "…".as_bytes()).count();
    (cells >= MANY_CELLS && cells > 8 * letters) || is_scientific(text) || other_size(text).is_some()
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
        _ if was_rounded(text) => format!("the puzzle was rounded as a number, so digits are lost; {AS_TEXT}"),
        _ if let Some(side) = other_size(text) => {
            format!("{} cells, where a puzzle has 81; a {side} x {side} grid is not read", side * side)
        }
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
        None if length == 81 => cells::FROM_ZERO.to_owned(),
        None if length == 729 => {
            let expected = |at: usize| Candidate::from_index(at).digit.ascii();
            let at = (0..729).find(|&at| text[at] > b'0' && text[at] != expected(at)).unwrap_or(0);
            format!("pencil mark {} is {}, where only {} or a blank can stand", at + 1, text[at] - b'0', at % 9 + 1)
        }
        None if (600..900).contains(&length) => format!("{length} pencil marks, where a sukaku has 729"),
        None => format!("{length} cell{}, where a puzzle has 81", if length == 1 { "" } else { "s" }),
    })
}

/// The side of the grid that the text is, if that is not 9. Its cells are words or characters.
pub(crate) fn other_size(text: &[u8]) -> Option<usize> {
    if !(16..1 << 14).contains(&text.len()) {
        return None;
    }
    let is_border = |word: &[u8]| word.len() != 1 && word.iter().all(|byte| b"-+=".contains(byte));
    let words = || text.split(|&byte| is_gap(byte)).filter(|word| !is_border(word));
    let value = |cell: &[u8]| match cell {
        _ if let Some(cell) = cells::cell(cell) => Some(cell.only().map_or(0, |digit| digit.index() + 1)),
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase() - b'@').max(10)),
        _ => str::from_utf8(cell).ok().filter(|number| number.len() == 2)?.parse().ok(),
    };
    let side = |values: Option<Vec<usize>>| {
        let values = values.filter(|values| 10 * values.iter().filter(|&&value| value == 0).count() >= values.len())?;
        OTHER_SIZES.into_iter().find(|&side| side * side == values.len() && values.iter().all(|&value| value <= side))
    };
    side(words().map(value).collect()).or_else(|| side(words().flat_map(|word| word.chunks(1)).map(value).collect()))
}

/// Whether a trimmed line without a puzzle is a title, a remark or a piece of code, and not what is left of one.
pub(super) fn is_words(line: &[u8]) -> bool {
    let is_word = |word: &&[u8]| word.len() > 2 && word[0] != word[1] && cells::cell(word).is_none();
    let prose: usize = line.split(|byte| !byte.is_ascii_alphabetic()).filter(is_word).map(<[u8]>::len).sum();
    // Beside words, the digits of a date or a time are no cells.
    let is_stamp = |word: &[u8]| {
        let fits = matches!(
            word,
            [b'1' | b'2', _, _, _, b'-', b'0' | b'1', _, b'-', b'0'..=b'3', ..] | [_, _, b':', _, _, ..]
        );
        fits && prose > 0 && word.len() <= 32
    };
    let words = || line.split(|&byte| is_gap(byte)).filter(|word| !is_stamp(word));
    let digits = words().flatten().filter(|byte| byte.is_ascii_digit()).count();
    let has_letter = line.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let is_mark =
        |byte: &u8| is_cell(*byte) || b" \t,;".contains(byte) || line.len() > 10 && OTHER_BLANKS.contains(byte);
    let is_remnant = |word: &[u8]| count(word) >= 15 && word.iter().any(u8::is_ascii_digit) || is_damaged(word);
    (digits <= 8 || has_letter && digits < 17 || prose > 2 * digits)
        && !(line.iter().all(is_mark) && count(line) > 0)
        && !line.iter().any(|&byte| byte < b'\t')
        && !words().any(is_remnant)
        && cells::cell(line).is_none()
        && other_size(line).is_none()
}
