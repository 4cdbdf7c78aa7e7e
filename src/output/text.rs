//! Writes bare puzzles, one a line.

use super::writer::{TableColumn, Writer};
use crate::value::Value;

/// Holds the place of the column `puzzle`. A row without a puzzle is an empty line, so that lines and rows agree.
pub(super) struct TextWriter(Option<usize>);

impl TextWriter {
    pub(super) fn new(columns: &[TableColumn]) -> Self {
        Self(columns.iter().position(|column| column.name == "puzzle"))
    }
}

impl Writer for TextWriter {
    fn fields(&self, first: usize, values: &[Value<'_>], out: &mut Vec<u8>) {
        if let Some(puzzle) = self.0.and_then(|column| values.get(column.checked_sub(first)?)) {
            puzzle.write_to(out);
        }
    }
}
