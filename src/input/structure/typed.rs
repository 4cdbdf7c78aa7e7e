//! Typed tables. A record's text is its puzzle's, and its line is its row's number.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_schema::{DataType, Fields};

use super::columns::{ChosenColumns, ColumnChooser, MAX_COLUMNS};
use super::{MAX_SAMPLE, arrow_value, delimited};
use crate::board::Puzzle;
use crate::input::block::{Block, Blocks, Field, Outline, Record, RecordSyntax, Span, Storage};
use crate::input::container::{Batches, READ_SIZE};
use crate::input::error::{Malformed, Refusal};
use crate::input::options::ReadOptions;
use crate::input::window::TextShape;
use crate::input::{MAX_RECORD, grid};

/// Where a grid is in a row.
#[derive(Clone)]
enum GridPlace {
    /// A column, and then the fields of structs inwards.
    Path(Vec<usize>),
    /// The first of 81 columns.
    Cells(usize),
}

impl GridPlace {
    fn text<'a>(&self, batch: &'a RecordBatch, row: usize) -> Cow<'a, [u8]> {
        match self {
            Self::Path(path) => {
                let inner = |array: &'a dyn Array, &at| array.is_valid(row).then(|| &**array.as_struct().column(at));
                let array = path[1..].iter().try_fold(&**batch.column(path[0]), inner);
                array.map(|array| arrow_value::grid_text(array, row)).unwrap_or_default()
            }
            Self::Cells(first) => {
                let cells = batch.columns()[*first..][..81].iter().map(|column| arrow_value::grid_text(column, row));
                cells.collect::<Vec<_>>().join(&b',').into()
            }
        }
    }
}

/// The columns that could hold a grid, with the fields of a struct named as the keys of JSON are.
fn places(fields: &Fields, path: &[usize], prefix: &str, found: &mut Vec<(String, GridPlace)>) {
    for (at, field) in fields.iter().enumerate().take(MAX_COLUMNS) {
        let (name, path) = (format!("{prefix}{}", field.name()), [path, &[at]].concat());
        match field.data_type() {
            DataType::Struct(fields) => places(fields, &path, &format!("{name}."), found),
            _ => found.push((name, GridPlace::Path(path))),
        }
    }
}

pub(crate) fn open(mut batches: Batches, options: &ReadOptions) -> Result<(Outline, Box<dyn Blocks>), Refusal> {
    let header: Vec<_> = batches.schema.fields().iter().map(|field| field.name().as_bytes().to_vec()).collect();
    let mut found = Vec::new();
    places(batches.schema.fields(), &[], "", &mut found);
    if let Some((first, second)) = delimited::cell_columns(&header) {
        let name = |at: usize| format!("{}..", batches.schema.field(at).name());
        found.extend([first].into_iter().chain(second).map(|at| (name(at), GridPlace::Cells(at))));
    }
    let lone = (batches.is_given && found.len() == 1).then(|| "1".to_owned());
    let options = &ReadOptions { column: options.column.clone().or(lone), ..options.clone() };

    let (mut chooser, mut ahead) = (ColumnChooser::new(options), VecDeque::new());
    found.iter().for_each(|(name, _)| _ = chooser.add_column(name.as_bytes()));
    while chooser.choice.is_none()
        && chooser.rows < MAX_SAMPLE
        && let Some(batch) = batches.rest.next().transpose()?
    {
        for row in 0..batch.num_rows().min(MAX_SAMPLE - chooser.rows) {
            chooser.add_row(found.iter().map(|(_, place)| place.text(&batch, row)).enumerate())?;
        }
        ahead.extend((batch.num_rows() > 0).then_some(batch));
    }
    let ChosenColumns { puzzle, answer, outline } = chooser.finish(true)?.ok_or(Refusal::Empty)?;
    let outline = Outline { header, schema: Some(Arc::clone(&batches.schema)), ..outline };
    let (puzzle, answer) = (found[puzzle].1.clone(), answer.map(|at| found[at].1.clone()));
    Ok((outline, Box::new(TypedBlocks { batches, ahead, puzzle, answer, row: 0, first_line: 1 })))
}

struct TypedBlocks {
    batches: Batches,
    /// The batch that is being cut, and any others that were sampled.
    ahead: VecDeque<RecordBatch>,
    puzzle: GridPlace,
    answer: Option<GridPlace>,
    /// The next row of that batch, and the number of its first.
    row: usize,
    first_line: u64,
}

impl Blocks for TypedBlocks {
    fn next_block(&mut self) -> Result<Option<Block>, Refusal> {
        if self.ahead.is_empty() {
            self.ahead.extend(self.batches.rest.next().transpose()?);
        }
        let Some(batch) = self.ahead.front() else { return Ok(None) };
        let (mut text, mut spans) = (Vec::with_capacity(READ_SIZE + 81), Vec::new());
        while self.row < batch.num_rows() && text.len().max(81 * spans.len()) < READ_SIZE {
            let (puzzle, start) = (self.puzzle.text(batch, self.row), text.len() as u32);
            text.extend_from_slice(&puzzle[..puzzle.len().min(MAX_RECORD)]);
            let shape = if puzzle.len() > MAX_RECORD { TextShape::Overlong } else { TextShape::Line };
            spans.push(Span { line: self.first_line + self.row as u64, start, end: text.len() as u32, shape });
            self.row += 1;
        }
        let syntax =
            Arc::new(TypedRows { batch: batch.clone(), first_line: self.first_line, answer: self.answer.clone() });
        if self.row == batch.num_rows() {
            self.first_line += std::mem::take(&mut self.row) as u64;
            self.ahead.pop_front();
        }
        Ok(Some(Block::new(Storage { text, spans, syntax, remarks: 0, titles: 0 })))
    }
}

struct TypedRows {
    batch: RecordBatch,
    first_line: u64,
    answer: Option<GridPlace>,
}

impl RecordSyntax for TypedRows {
    fn puzzle(&self, record: &Record<'_>) -> Result<Puzzle, Malformed> {
        grid::beside(record.raw(), || self.answer(record))
    }

    fn answer<'a>(&'a self, record: &Record<'a>) -> Option<Cow<'a, [u8]>> {
        let (batch, row) = record.typed()?;
        Some(self.answer.as_ref()?.text(batch, row))
    }

    fn fields<'a>(&'a self, record: &Record<'a>, _: &mut dyn FnMut(&str)) -> Vec<Field<'a>> {
        let row = (record.line() - self.first_line) as usize;
        self.batch.columns().iter().map(|column| arrow_value::field(column, row)).collect()
    }

    fn batch(&self) -> Option<(&RecordBatch, u64)> {
        Some((&self.batch, self.first_line))
    }
}
