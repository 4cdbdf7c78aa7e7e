//! Reads what a model or a player answered: grids or moves, among prose and markup.

mod markup;
mod moves;

use super::error::Malformed;
use super::grid;
use crate::board::{Conclusion, Puzzle};

/// The tags round a model's reasoning, and those round its answer.
const REASONING: [&str; 4] = ["think", "thinking", "thought", "reasoning"];
const ANSWERS: [&str; 3] = ["answer", "final_answer", "solution"];

/// The grids of a reply in order, sound or damaged.
pub(crate) fn grids_in(reply: &[u8]) -> Vec<Result<Puzzle, Malformed>> {
    if let Some(grid) = reply.try_into().ok().and_then(Puzzle::from_ascii) {
        return vec![Ok(grid)];
    }
    let text = markup::plain(&final_part(reply));
    grid::every(text.lines().filter_map(markup::grid_line).collect::<Vec<_>>().join("\n").as_bytes())
}

/// The moves of a reply in order. One that is off the board comes as its text.
pub(crate) fn moves_in(reply: &[u8]) -> Vec<Result<Conclusion, String>> {
    moves::read(&moves::of_trace(reply).unwrap_or_else(|| markup::plain(&final_part(reply))).to_lowercase())
}

/// What follows the reasoning, and of that only what is tagged as the answer, if anything is.
fn final_part(reply: &[u8]) -> String {
    let text = String::from_utf8_lossy(reply);
    let lower = text.to_ascii_lowercase();
    let end_of = |tag: String| Some(lower.rfind(&tag)? + tag.len());
    let start = REASONING.iter().filter_map(|name| end_of(format!("</{name}>"))).max().unwrap_or(0);
    let (text, lower) = (&text[start..], &lower[start..]);
    let mut tagged = ANSWERS.iter().map(|name| {
        let (open, mut from, mut parts) = (format!("<{name}>"), 0, Vec::new());
        for (end, _) in lower.match_indices(&format!("</{name}>")) {
            parts.extend(lower[from..end].rfind(&open).map(|at| &text[from + at + open.len()..end]));
            from = end;
        }
        parts.join("\n\n")
    });
    tagged.find(|part| part.contains(|c: char| c.is_ascii_digit())).unwrap_or_else(|| text.into())
}
