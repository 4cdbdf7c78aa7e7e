//! Reads a Parquet or an Arrow file as the staged rows that it was bound from.

use std::io::{self, Cursor, Read};

use arrow_array::RecordBatch;

use crate::input::Batches;
use crate::output::{Format, Table};
use crate::value::Kind;

pub(in crate::output) struct Unbound {
    batches: Batches,
    table: Table,
    staged: Cursor<Vec<u8>>,
}

impl Unbound {
    /// With [`Format::Jsonl`] every value is readable JSON. With the file's own format the rows can be bound again.
    pub(in crate::output) fn new(batches: Batches, format: Format) -> Self {
        Self { table: Self::table(&batches, format), batches, staged: Cursor::default() }
    }

    pub(in crate::output) fn table(batches: &Batches, format: Format) -> Table {
        let fields = batches.schema.fields();
        let mut table = Table::new(format, fields.iter().map(|field| (field.name(), Kind::Text)));
        fields.iter().enumerate().for_each(|(column, field)| table.keep_type(column, field));
        table
    }

    fn stage(&self, batch: &RecordBatch) -> Vec<u8> {
        let mut staged = Vec::new();
        for index in 0..batch.num_rows() {
            let mut row = self.table.row(&mut staged);
            batch.columns().iter().fold(&mut row, |row, array| row.typed(array, index)).end();
        }
        staged
    }
}

impl Read for Unbound {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.staged.position() == self.staged.get_ref().len() as u64
            && let Some(batch) = self.batches.rest.next().transpose()?
        {
            self.staged = Cursor::new(self.stage(&batch));
        }
        self.staged.read(buffer)
    }
}
