//! Finds all the grids in a text that may have many.

use super::cutter::TextCutter;
use super::{cells, damage, line, rows};
use crate::board::Puzzle;
use crate::input::error::Malformed;
use crate::input::window::{Beyond, TextShape, Window};

/// With fewer cells than five rows have, it is a part of a grid that is quoted, not a damaged one.
const FEWEST_CELLS: usize = 45;

/// In order. A grid that can be read in two ways comes twice.
pub(crate) fn every(text: &[u8]) -> Vec<Result<Puzzle, Malformed>> {
    let mut grids = Vec::new();
    // Where one way of reading fails and another does not, the sound grid is the later.
    let mut add = |start: usize, end: usize, grid: Result<Puzzle, Malformed>| {
        grids.push((if grid.is_ok() { end } else { start }, grid));
    };
    let (mut window, mut cutter) = (Window { text, beyond: Beyond::Nothing }, TextCutter::default());
    while let Ok(Some(first)) = window.line(0)
        && let Ok(cut) = cutter.cut(window, first)
    {
        let (piece, start) = (&window.text[..cut.last.end], text.len() - window.text.len());
        if cut.shape == TextShape::Grid && cut.lines as usize >= FEWEST_CELLS / 9 {
            add(start, start + piece.len(), rows::parse(piece));
        }
        window = window.after(cut.last.next);
    }
    for word in cells::words(text).filter(|word| word.len() >= FEWEST_CELLS) {
        let grid = line::find(&text[word.clone()]).map(|found| found.puzzle);
        if grid.is_ok() || damage::is_damaged(&text[word.clone()]) {
            add(word.start, word.end, grid);
        }
    }
    for run in cells::runs(text).iter().flatten().filter(|run| run.cells.len() >= FEWEST_CELLS) {
        let (count, each) = (run.cells.len(), run.cells.len() / run.words.len());
        if count % 81 != 0 || 81 % each != 0 {
            add(run.words[0].start, 0, Err(Malformed::new(format!("{count} cells, where a grid has 81"))));
            continue;
        }
        for (words, cells) in run.words.chunks(81 / each).zip(run.cells.chunks(81)) {
            add(words[0].start, words[words.len() - 1].end, cells::assemble(cells));
        }
    }
    grids.sort_by_key(|&(place, _)| place);
    grids.into_iter().map(|(_, grid)| grid).collect()
}
