//! The third stage: finds a puzzle in a field or in neighbouring lines, whatever the structure was.

mod cells;
mod cutter;
mod damage;
mod every;
mod line;
mod notation;
mod rows;

pub(super) use cells::{are_cells, count, counts_from_zero, is_cell, is_full, is_gap};
pub(super) use cutter::TextCutter;
pub(super) use damage::{MANY_CELLS, OTHER_SIZES, is_damaged, is_scientific, other_size};
pub(super) use every::every;
pub(super) use line::{Located, find, is_numbered, is_remark, two_puzzles};
pub(super) use rows::parse as in_rows;

use super::error::Malformed;
use super::window::{Beyond, Window, trim};
use crate::board::Puzzle;

/// 81 digits and dots.
#[inline]
pub(super) fn is_bare(text: &[u8]) -> bool {
    text.try_into().is_ok_and(are_cells)
}

/// The puzzle in a table's field or a JSON value.
#[inline]
pub(crate) fn field(text: &[u8]) -> Result<Puzzle, Malformed> {
    alone(text).unwrap_or_else(|| match in_prose(text) {
        Some(found) if !damage::was_rounded(unguarded(text)) && !damage::is_decimal(unguarded(text)) => {
            Ok(found?.puzzle)
        }
        _ => Err(damage::diagnose(unguarded(text))),
    })
}

/// The puzzle that a field is, with no other text.
#[inline]
fn alone(text: &[u8]) -> Option<Result<Puzzle, Malformed>> {
    let word = |text| notation::word(text).filter(|_| !damage::was_rounded(text) && !damage::is_decimal(text)).map(Ok);
    word(text).or_else(|| {
        let text = unguarded(text);
        notation::library_line(text).or_else(|| word(text)).or_else(|| notation::spread(text))
    })
}

/// The puzzle in a field that is read as a little file, such as a prompt.
fn in_prose(text: &[u8]) -> Option<Result<Located, Malformed>> {
    if count(text) < 8 {
        return None;
    }
    // Line ends may be written out, as in a string of a program.
    let (escapes, mut unescaped) = (memchr::memmem::find_iter(text, b"\\n"), text.to_vec());
    escapes.for_each(|at| unescaped[at..at + 2].copy_from_slice(b"\r\n"));
    let text = &unescaped[..];
    let (mut window, mut cutter) = (Window { text, beyond: Beyond::Nothing }, TextCutter::default());
    let (mut grids, mut damage) = (Vec::new(), None);
    while let Ok(Some(first)) = window.line(0)
        && let Ok(cut) = cutter.cut(window, first)
    {
        let (piece, start) = (&window.text[..cut.last.end], text.len() - window.text.len());
        let found = match cut.lines {
            2.. => in_rows(piece).map(|puzzle| Located { puzzle, place: 0..piece.len(), solution: None }),
            _ => find(piece),
        };
        let moved = |place: std::ops::Range<usize>| start + place.start..start + place.end;
        match found {
            Ok(Located { puzzle, place, solution }) => {
                grids.push(Located { puzzle, place: moved(place), solution: solution.map(moved) });
            }
            Err(cause) if cause == two_puzzles() => return Some(Err(cause)),
            Err(cause) if cut.lines > 3 || is_meant(piece) || piece.split(|&byte| is_gap(byte)).any(is_damaged) => {
                damage = damage.or(Some(cause));
            }
            Err(_) => {}
        }
        window = window.after(cut.last.next);
    }
    line::the_puzzle(&grids, damage)
}

/// The puzzle of a row. Beside an answer that is neither empty nor full, a full grid is a solution out of place.
#[inline]
pub(super) fn beside<T: AsRef<[u8]>>(text: &[u8], answer: impl FnOnce() -> Option<T>) -> Result<Puzzle, Malformed> {
    let fits = |answer: T| trim(answer.as_ref()).is_empty() || field(answer.as_ref()).is_ok_and(|grid| is_full(&grid));
    match field(text)? {
        grid if is_full(&grid) && !answer().is_none_or(fits) => {
            Err(Malformed::new("the row has a solution where its puzzle should be"))
        }
        puzzle => Ok(puzzle),
    }
}

/// The 81 cells of an answer in any notation, which may repeat the puzzle first; else its text.
pub(super) fn answer(text: &[u8]) -> Vec<u8> {
    let in_prose =
        || Some(in_prose(text)?.and_then(|found| found.solution.map_or(Ok(found.puzzle), |at| field(&text[at]))));
    alone(text)
        .or_else(in_prose)
        .and_then(Result::ok)
        .map_or_else(|| unguarded(text).to_vec(), |grid| grid.ascii().into())
}

/// Whether text such as an argument is a puzzle, or a mistyped one, or one of another size.
pub(super) fn is_meant(text: &[u8]) -> bool {
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    count(text) >= 20 && count(text) > 8 * letters || other_size(text).is_some() || find(text).is_ok()
}

/// Removes what people write around digits to stop a spreadsheet from taking them for a number.
pub(super) fn unguarded(text: &[u8]) -> &[u8] {
    match trim(text) {
        [b'=', b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | [b'\'', inner @ ..] | inner => inner,
    }
}

/// What a field looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A puzzle with empty cells.
    Open(Puzzle),
    /// One among other text.
    InProse(Puzzle),
    Several,
    Full,
    /// Meant as a grid.
    Damaged,
    Empty,
    Other,
}

impl Content {
    pub(super) fn of(text: &[u8]) -> Self {
        // A mask of the givens is no puzzle.
        let is_mask = |puzzle: &Puzzle| puzzle.clues() > 9 && puzzle.values().iter().all(|&value| value <= 1);
        match unguarded(text).len() {
            0 => Self::Empty,
            1..16 => {
                if is_scientific(unguarded(text)) {
                    Self::Damaged
                } else {
                    Self::Other
                }
            }
            _ => match field(text) {
                Ok(puzzle) if is_full(&puzzle) => Self::Full,
                Ok(puzzle) if is_mask(&puzzle) => Self::Other,
                Ok(puzzle) if alone(text).is_some() => Self::Open(puzzle),
                Ok(puzzle) => Self::InProse(puzzle),
                Err(cause) if cause == two_puzzles() => Self::Several,
                Err(_) if is_damaged(unguarded(text)) || alone(text).is_some() || in_prose(text).is_some() => {
                    Self::Damaged
                }
                Err(_) => Self::Other,
            },
        }
    }

    pub(super) fn puzzle(&self) -> Option<&Puzzle> {
        if let Self::Open(puzzle) | Self::InProse(puzzle) = self { Some(puzzle) } else { None }
    }

    pub(super) fn is_grid(&self) -> bool {
        !matches!(self, Self::Empty | Self::Other)
    }

    /// Whether a field is a grid, sound or damaged, without the neighbours that a wrong delimiter would leave in it.
    pub(super) fn is_alone(text: &[u8]) -> bool {
        let is_one_word = || unguarded(text).iter().all(|&byte| !is_gap(byte)) && is_damaged(unguarded(text));
        (alone(text).is_some() || is_one_word() || is_scientific(unguarded(text))) && Self::of(text).is_grid()
    }
}
