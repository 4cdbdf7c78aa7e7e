//! Finds moves such as `r1c2=3` and `r4c5<>6` in text.

use serde::Deserialize;

use crate::board::{Candidate, Cell, CellSet, Conclusion, Digit, DigitSet};
use crate::input::excerpt;

/// No more are read. A path has at most 729.
const MAX_MOVES: usize = 10_000;

const REMOVES: &[&str] = &["<>", "!=", "≠", "is not", "cannot be", "can't be"];
const PLACES: &[&str] = &["==", "=>", "=", ":=", ":", "->", "→", "is", "must be"];
const VALUE_KEYS: &[&str] = &["value", "val", "digit", "number", "num"];

/// The conclusions of a trace in JSON, whose proofs name candidates that are no moves.
pub(super) fn of_trace(reply: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Conclusions {
        placements: Vec<String>,
        eliminations: Vec<String>,
    }
    let steps: Vec<Conclusions> = serde_json::from_slice(reply).ok()?;
    let moves = steps.into_iter().flat_map(|step| step.placements.into_iter().chain(step.eliminations));
    Some(moves.collect::<Vec<_>>().join(" "))
}

/// Of text in lower case.
pub(super) fn read(mut text: &str) -> Vec<Result<Conclusion, String>> {
    let mut moves = Vec::new();
    while moves.len() < MAX_MOVES
        && let Some(start) = text.find(|c: char| c.is_alphanumeric() || c == '(' || c == '[')
    {
        text = &text[start..];
        let found = [Phrase::as_equation, Phrase::as_command, Phrase::as_triple].into_iter().find_map(|form| {
            let mut phrase = Phrase { rest: text, cells: Vec::new() };
            form(&mut phrase).map(|claim| (phrase, claim))
        });
        let Some((phrase, (is_placed, digits))) = found else {
            text = text.strip_prefix(['(', '[']).unwrap_or_else(|| text.trim_start_matches(char::is_alphanumeric));
            continue;
        };
        match phrase.conclusions(is_placed, digits) {
            Some(conclusions) => moves.extend(conclusions.into_iter().map(Ok)),
            None => moves.push(Err(excerpt(&text.as_bytes()[..text.len() - phrase.rest.len()]))),
        }
        text = phrase.rest;
    }
    moves
}

/// A move while it is read. Each form gives whether it places, and its digits.
struct Phrase<'a> {
    rest: &'a str,
    /// Rows and columns, as written.
    cells: Vec<[&'a str; 2]>,
}

impl<'a> Phrase<'a> {
    /// `r1c2=3`, `r12c3,r4c5<>67`, `(1, 2): 3` or `"row": 1, "col": 2, "value": 3`.
    fn as_equation(&mut self) -> Option<(bool, &'a str)> {
        self.cell()?;
        while self.cells.len() < 81 && self.accept(&[","]).is_some() {
            if self.accept(VALUE_KEYS).is_some() {
                break;
            }
            self.cell()?;
        }
        if self.accept(REMOVES).is_none() {
            self.accept(PLACES)?;
            return Some((true, self.number()?));
        }
        Some((false, self.take(|c| c.is_ascii_digit() || c == ',')?))
    }

    /// `place 3 in r1c2` or `remove 6 from row 4, column 5`.
    fn as_command(&mut self) -> Option<(bool, &'a str)> {
        let is_placed = self.accept(&["place", "put", "enter", "write"]).is_some();
        if !is_placed {
            self.accept(&["remove", "eliminate"])?;
        }
        self.accept(&["a "]);
        let digits = self.number()?;
        self.accept(&["into", "in", "at", "from"])?;
        self.accept(&["cell", "position"]);
        self.cell().map(|()| (is_placed, digits))
    }

    /// `[1, 2, 3]`
    fn as_triple(&mut self) -> Option<(bool, &'a str)> {
        let [row, column, digit] = self.list()?;
        self.cells.push([row, column]);
        Some((true, digit))
    }

    fn cell(&mut self) -> Option<()> {
        let cell = if self.accept(&["row", "r"]).is_some() {
            self.accept(&[":", "="]);
            let row = self.number()?;
            self.accept(&[","]);
            self.accept(&["column", "col", "c"])?;
            self.accept(&[":", "="]);
            [row, self.number()?]
        } else {
            self.list()?
        };
        self.cells.push(cell);
        Some(())
    }

    fn list<const N: usize>(&mut self) -> Option<[&'a str; N]> {
        let mut numbers = [""; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            self.accept(if index == 0 { &["(", "["] } else { &[","] })?;
            *number = self.number()?;
        }
        self.accept(&[")", "]"]).map(|()| numbers)
    }

    fn number(&mut self) -> Option<&'a str> {
        self.take(|c| c.is_ascii_digit())
    }

    fn take(&mut self, belongs: fn(char) -> bool) -> Option<&'a str> {
        let text = self.ahead();
        self.rest = text.trim_start_matches(belongs);
        Some(&text[..text.len() - self.rest.len()]).filter(|taken| taken.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn accept(&mut self, words: &[&str]) -> Option<()> {
        let text = self.ahead();
        words.iter().find_map(|word| text.strip_prefix(word)).map(|rest| self.rest = rest)
    }

    /// The text after any spaces, quotes and emphasis. A `{` is not among them, as it opens a list of candidates.
    fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches(|c: char| c.is_whitespace() || "\"'*_}".contains(c))
    }

    /// `None` if it is off the board. Only an elimination may have several rows, columns or digits.
    fn conclusions(&self, is_placed: bool, digits: &str) -> Option<Vec<Conclusion>> {
        let set = |text: &str| {
            let digits = text.bytes().filter(|&byte| byte != b',').map(Digit::from_ascii);
            digits.collect::<Option<DigitSet>>().filter(|_| !is_placed || text.len() == 1)
        };
        let mut cells = CellSet::EMPTY;
        for &[rows, columns] in &self.cells {
            for row in set(rows)? {
                set(columns)?.iter().for_each(|column| cells.insert(Cell::at(row.index(), column.index())));
            }
        }
        let (digits, conclusion) = (set(digits)?, if is_placed { Conclusion::Place } else { Conclusion::Remove });
        let in_cell = |cell| digits.iter().map(move |digit| conclusion(Candidate::new(cell, digit)));
        Some(cells.iter().flat_map(in_cell).collect())
    }
}
