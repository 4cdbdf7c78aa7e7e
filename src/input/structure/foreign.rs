//! Text that is not of puzzles, refused with what it is.

use super::sample::{Detection, TextSample};
use crate::input::error::{Refusal, excerpt};
use crate::input::grid;

const BINARY: Refusal = Refusal::Format { format: "binary data", advice: "give the puzzles as text or CSV" };

pub(super) fn detect_by_start(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    let start = &sample.first[..sample.first.len().min(1024)];
    let begins = |text: &[u8]| start.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    let (format, advice) = if start.get(257..262) == Some(b"ustar") {
        ("a tar archive", "pipe the puzzle file out, as in: tar -xOf FILE MEMBER | sudorate COMMAND")
    } else if begins(b"<!doctype html") || begins(b"<html") {
        ("a web page", "download the file that it shows, not the page")
    } else if begins(b"version https://git-lfs") {
        ("a Git LFS pointer", "fetch the data with git lfs pull")
    } else {
        return if start.len() == 1024 && start.contains(&0) { Err(BINARY) } else { Ok(Detection::No) };
    };
    Err(Refusal::Format { format, advice })
}

/// For a sample in which no puzzle was found.
pub(super) fn detect_by_content(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    let is_row = |line: &&[u8]| line.iter().any(|&byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
    let rows: Vec<_> = sample.lines.iter().map(|&line| sample.of(line)).filter(is_row).take(44).collect();
    // In a spreadsheet, an empty field is an empty cell.
    let filled = |row: &[u8]| match row.iter().find(|byte| b",;\t".contains(byte)).filter(|_| !row.contains(&b' ')) {
        Some(delimiter) => row
            .split(|byte| byte == delimiter)
            .map(|field| if field.is_empty() { b"." } else { field })
            .collect::<Vec<_>>()
            .join(&b' '),
        None => row.to_vec(),
    };
    let rows: Vec<_> = rows.into_iter().map(filled).collect();
    let is_grid =
        |&side: &usize| rows.windows(side).take(8).any(|rows| grid::other_size(&rows.join(&b' ')) == Some(side));
    let on_one_line = || rows.iter().take(8).find_map(|row| grid::other_size(row));
    match grid::OTHER_SIZES.into_iter().find(is_grid).or_else(on_one_line) {
        Some(side) => Err(Refusal::OtherSize(side)),
        None if sample.text.contains(&0) => Err(BINARY),
        None => Ok(Detection::No),
    }
}

pub(super) fn detect_prose(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    let has_cells = |line: &[u8]| 2 * grid::count(line) > line.len() || grid::Content::of(line).is_grid();
    let has_cells = sample.lines.iter().any(|&line| has_cells(sample.of(line)));
    if sample.is_whole && !has_cells { Err(Refusal::NoPuzzles(excerpt(sample.first))) } else { Ok(Detection::No) }
}
