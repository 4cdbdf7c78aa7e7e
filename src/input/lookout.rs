//! A layout is chosen from the first record, so that a pipe is not kept waiting. This notices what later ones show it
//! to miss. It runs on the reader's thread, so it parses only a few.

use super::block::{Block, Record};
use super::grid;
use crate::board::Puzzle;

/// A row that has gained a puzzle is longer by this much at least, though its other fields may have shrunk.
const GROWTH: usize = 60;

#[derive(Debug, Default)]
pub(super) enum Lookout {
    #[default]
    Done,
    /// For a puzzle in a column or under a key where the first row has none.
    OtherPuzzles { first_length: Option<usize>, bytes_left: usize },
    /// For solutions that stand below their puzzles, under no title that says so.
    Solutions { previous: Option<Box<Puzzle>>, records_left: usize },
}

impl Lookout {
    pub(super) const IN_TABLES: Self = Self::OtherPuzzles { first_length: None, bytes_left: 256 << 10 };
    pub(super) const IN_FREE_TEXT: Self = Self::Solutions { previous: None, records_left: 16 };

    /// Gives one warning at most, over all blocks.
    pub(super) fn watch(&mut self, block: &Block) -> Option<String> {
        for record in block.records() {
            if matches!(self, Self::Done) {
                break;
            } else if let Some(doubt) = self.doubt(&record) {
                *self = Self::Done;
                return Some(format!("line {} {doubt}", record.line()));
            }
        }
        None
    }

    fn doubt(&mut self, record: &Record<'_>) -> Option<&'static str> {
        let length = record.raw().len();
        match self {
            Self::OtherPuzzles { first_length: Some(first), .. } if length < *first + GROWTH => {}
            Self::OtherPuzzles { first_length, bytes_left: bytes_left @ 1.. } => {
                *bytes_left = bytes_left.saturating_sub(length.max(81));
                let own = record.puzzle().ok()?;
                match (has_other_puzzle(record.raw(), &own), *first_length) {
                    (true, Some(_)) => return Some("has a second puzzle, which is not read; choose with --column"),
                    // The choice of the column took that into account.
                    (true, None) => *self = Self::Done,
                    (false, _) => _ = first_length.get_or_insert(length),
                }
            }
            Self::Solutions { previous, records_left: records_left @ 1.. } => {
                *records_left -= 1;
                let puzzle = std::mem::replace(previous, record.puzzle().ok().map(Box::new))?;
                let is_solution = |next: &Puzzle| grid::is_full(next) && fills_in(next, &puzzle);
                if puzzle.clues() > 0 && !grid::is_full(&puzzle) && previous.as_deref().is_some_and(is_solution) {
                    return Some("has the solution of the puzzle before it, and is read as a puzzle of its own");
                }
            }
            _ => *self = Self::Done,
        }
        None
    }
}

/// An attempt at the row's own puzzle is no other puzzle.
fn has_other_puzzle(text: &[u8], own: &Puzzle) -> bool {
    let is_likely = |other: &Puzzle| other.clues() >= 17 && !grid::is_full(other) && other.clash().is_none();
    grid::every(text).iter().flatten().any(|other| is_likely(other) && !fills_in(other, own))
}

fn fills_in(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    grid.values().iter().zip(puzzle.values().iter()).all(|(value, given)| *given == 0 || value == given)
}
