//! Recognises a table with a column for each cell, as a data frame of grids is saved.

use std::collections::HashSet;

use super::{Detection, Sample};
use crate::input::cells;
use crate::input::layout::Layout;
use crate::input::table::{self, Table};

/// The cells' columns have numbered names, such as `0`, `A1` or `r1c1`, which tells them from an id of one digit.
fn is_cell_name(name: &[u8]) -> bool {
    name.iter().any(u8::is_ascii_digit) && !name.starts_with(b"Unnamed")
}

/// Whether a line numbers 81 columns or more, and so is not the damaged puzzle that it resembles.
pub(super) fn is_header(line: &[u8]) -> bool {
    let mut seen = HashSet::new();
    line.split(|&byte| cells::is_gap(byte)).filter(|name| is_cell_name(name)).all(|name| seen.insert(name))
        && seen.len() >= 81
}

pub(super) fn judge(sample: Sample<'_>) -> Option<Detection> {
    let &[header, first, ..] = sample.lines else { return None };
    let (text, row) = (&sample.text[header.start..header.end], &sample.text[first.start..first.end]);
    let delimiter = *b",;\t".iter().find(|&&delimiter| memchr::memchr_iter(delimiter, text).nth(79).is_some())?;
    let names: Vec<_> = table::fields(text, delimiter).take(super::MAX_COLUMNS).map(Vec::from).collect();
    let is_grid = |start: &usize| {
        let names = names.get(*start..start + 81).unwrap_or_default();
        names.iter().all(|name| is_cell_name(name)) && names.iter().any(|name| name.len() > 1)
    };
    let start = (0..names.len()).find(is_grid)?;
    let solution = Some(start + 81).filter(is_grid);
    let header_text = Some(sample.of(header).to_vec());
    let mut table = Table { delimiter, puzzle: start, solution, span: 81, header: header_text, is_loose: false };
    if table::fields(row, delimiter).skip(start).take(81).filter(|field| field.trim_ascii().len() <= 1).count() < 75 {
        return None;
    }
    if let Some(second) = solution
        && table.grid(row, start).is_some_and(|text| cells::field(&text).is_ok_and(|grid| cells::is_full(&grid)))
    {
        (table.puzzle, table.solution) = (second, Some(start));
    }
    Some(Detection::of(Layout::Table(table), names, header.next))
}
