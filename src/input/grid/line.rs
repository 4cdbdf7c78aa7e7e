//! Finds the puzzle on a line of free text, among ids, ratings, remarks and code.

use std::ops::Range;

use super::cells::{self, CellRun, is_full};
use super::damage::{self, MANY_CELLS};
use super::notation;
use crate::board::Puzzle;
use crate::input::error::{Malformed, excerpt};
use crate::input::window::trim;

/// A puzzle and its place on the line.
#[derive(Clone)]
pub(crate) struct Located {
    pub(crate) puzzle: Puzzle,
    pub(crate) place: Range<usize>,
    /// The place of a full grid beside the puzzle.
    pub(crate) solution: Option<Range<usize>>,
}

impl Located {
    fn new(puzzle: Puzzle, place: Range<usize>) -> Self {
        Self { puzzle, place, solution: None }
    }
}

pub(crate) fn two_puzzles() -> Malformed {
    Malformed::new("two puzzles on one line or in one field; choose a column with --column, by number")
}

/// The one puzzle among some grids. A full grid counts only where nothing else was meant as the puzzle.
pub(super) fn the_puzzle(grids: &[Located], damage: Option<Malformed>) -> Option<Result<Located, Malformed>> {
    let full = grids.iter().find(|grid| is_full(&grid.puzzle));
    let mut open = grids.iter().filter(|grid| !is_full(&grid.puzzle));
    match open.next().cloned() {
        Some(first) if open.any(|other| other.puzzle != first.puzzle) => Some(Err(two_puzzles())),
        Some(first) => Some(Ok(Located { solution: first.solution.or(full.map(|full| full.place.clone())), ..first })),
        None => damage.map(Err).or(full.cloned().map(Ok)),
    }
}

pub(crate) fn find(line: &[u8]) -> Result<Located, Malformed> {
    let start = line.split_at_checked(81).filter(|(_, rest)| rest.is_empty() || cells::break_length(rest) > 0);
    let first = match start.and_then(|(start, _)| notation::word(start)).map(|puzzle| Located::new(puzzle, 0..81)) {
        // The usual case: what follows the puzzle is too short to be another grid.
        Some(first) if line.len() < 162 && !is_full(&first.puzzle) => return Ok(first),
        first => first,
    };
    if let Some(position) = notation::library_line(trim(line)) {
        return position.map(|puzzle| Located::new(puzzle, 0..line.len()));
    }
    let (mut grids, mut damaged, mut previous_end) = (Vec::from_iter(first), None, 0);
    let start = grids.len() * 81;
    for place in cells::words(line).skip_while(|place| place.start < start) {
        if (!grids.is_empty() || damaged.is_some()) && line[previous_end..place.start].contains(&b'#') {
            break;
        }
        previous_end = place.end;
        match in_word(line, place.clone()) {
            Some(found) => grids.push(found),
            None if damaged.is_none() && damage::is_damaged(&line[place.clone()]) => damaged = Some(&line[place]),
            None => {}
        }
    }
    if line.len() >= 81 * (grids.len() + 1) && grids.iter().all(|grid| is_full(&grid.puzzle)) {
        grids.extend(in_groups(line)?);
    }
    let line = trim(line);
    the_puzzle(&grids, damaged.map(damage::diagnose)).unwrap_or_else(|| {
        Err(match cells::count(line) >= MANY_CELLS.min(line.len()) || damage::other_size(line).is_some() {
            true => damage::diagnose(line),
            false => Malformed::new(format!("no puzzle in {}; a comment begins with #", excerpt(line))),
        })
    })
}

/// A word that is a puzzle, or has one between punctuation, as a link or a sentence may.
fn in_word(line: &[u8], place: Range<usize>) -> Option<Located> {
    let (word, mut start) = (&line[place.clone()], place.start);
    if let Some(puzzle) = notation::word(word) {
        return Some(Located::new(puzzle, place));
    }
    if word.len() <= 81 {
        return None;
    }
    // A stop ends a sentence or begins a file's ending. After dots it might be a cell too many, which makes a clash.
    let is_sentence =
        || line[..start].ends_with(b" ") && damage::is_words(&line[..start]) && cells::count(&line[..start]) < 4;
    let stopped = notation::word(&word[..81]).filter(|puzzle| match word[81] == b'.' && start > 0 {
        true if word[..81].contains(&b'.') => word.len() == 82 && is_sentence() && puzzle.clash().is_none(),
        has_stop => has_stop && cells::count(&word[82..]) < 2,
    });
    stopped.map(|puzzle| Located::new(puzzle, start..start + 81)).or_else(|| {
        word.split(|&byte| byte.is_ascii_punctuation() && byte != b'.').find_map(|piece| {
            start += piece.len() + 1;
            let at = start - piece.len() - 1;
            let stem = match piece.split_at_checked(81) {
                Some((stem, [b'.', ending @ ..])) if ending.len() > 1 && ending.iter().all(u8::is_ascii_alphabetic) => {
                    stem
                }
                _ => piece,
            };
            Some(Located::new(notation::word(stem)?, at..at + stem.len()))
        })
    })
}

/// The grids whose cells or rows stand apart, as in a list, or in a table of 81 columns or of 162 with the solution.
fn in_groups(line: &[u8]) -> Result<Vec<Located>, Malformed> {
    if let Some(puzzle) = notation::spread(line) {
        return Ok(vec![Located::new(puzzle?, 0..line.len())]);
    }
    if cells::count(line) < 8 || damage::other_size(line).is_some() {
        return Ok(Vec::new());
    }
    let is_whole = |run: &&CellRun| run.cells.len().is_multiple_of(81) && 81 % (run.cells.len() / run.words.len()) == 0;
    let mut grids = Vec::new();
    for run in cells::runs(line).iter().flatten().filter(is_whole) {
        for (words, cells) in run.words.chunks(81 * run.words.len() / run.cells.len()).zip(run.cells.chunks(81)) {
            grids.push(Located::new(cells::assemble(cells)?, words[0].start..words[words.len() - 1].end));
        }
    }
    Ok(grids)
}

/// Whether a line that looks like a comment is a puzzle, sound or damaged, under an id such as `#12`.
#[cold]
pub(crate) fn is_numbered(line: &[u8]) -> bool {
    let [b'#', rest @ ..] = line else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_grid = |word: Range<usize>| in_word(line, word.clone()).is_some() || damage::is_damaged(&line[word]);
    (1..=12).contains(&digits)
        && rest.get(digits).is_some_and(|byte| b" \t:".contains(byte))
        && find(line).map_or_else(|_| cells::words(line).any(is_grid), |found| found.place.start > 1 + digits)
}

/// Whether a trimmed line is a title or a remark.
pub(crate) fn is_remark(line: &[u8]) -> bool {
    damage::is_words(line) && find(line).is_err()
}
