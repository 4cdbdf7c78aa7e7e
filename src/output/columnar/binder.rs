//! Binds staged rows into a Parquet or an Arrow file.

use std::io;
use std::mem::take;

use arrow_array::cast::AsArray;
use arrow_array::{RecordBatch, RecordBatchWriter};
use arrow_ipc::writer::FileWriter;
use arrow_schema::{ArrowError, Fields, Schema, SchemaRef};
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowWriter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;
use serde::de::DeserializeSeed;

use super::builder::ColumnBuilder;
use super::schema::field_of;
use crate::output::writer::{Binder, TableColumn};

/// The most rows in a batch, and about the most staged bytes. Only the rows decide where a batch ends, so the file is
/// the same at any thread count.
const BATCH: (usize, usize) = (8192, 8 << 20);
/// The most rows in a row group, and about the most bytes. A group is held in memory until it is full.
const ROW_GROUP: (usize, usize) = (128 << 10, 32 << 20);

/// A library's writer into a buffer, which can be emptied between batches.
trait BatchWriter: RecordBatchWriter {
    fn buffer(&mut self) -> &mut Vec<u8>;

    fn end(&mut self) -> Result<(), ArrowError>;
}

impl BatchWriter for ArrowWriter<Vec<u8>> {
    fn buffer(&mut self) -> &mut Vec<u8> {
        self.inner_mut()
    }

    fn end(&mut self) -> Result<(), ArrowError> {
        Ok(self.finish().map(drop)?)
    }
}

impl BatchWriter for FileWriter<Vec<u8>> {
    fn buffer(&mut self) -> &mut Vec<u8> {
        self.get_mut()
    }

    fn end(&mut self) -> Result<(), ArrowError> {
        self.finish()
    }
}

pub(in crate::output) fn parquet(columns: &[TableColumn]) -> io::Result<Box<dyn Binder>> {
    Batcher::boxed(columns, |declared, schema| {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_max_row_group_row_count(Some(ROW_GROUP.0))
            .set_max_row_group_bytes(Some(ROW_GROUP.1))
            .build();
        // From the declared schema, readers make a dictionary of a column that was one.
        add_encoded_arrow_schema_to_metadata(declared, &mut properties);
        let options = ArrowWriterOptions::new().with_properties(properties).with_skip_arrow_metadata(true);
        Ok(ArrowWriter::try_new_with_options(Vec::new(), schema, options)?)
    })
}

pub(in crate::output) fn arrow(columns: &[TableColumn]) -> io::Result<Box<dyn Binder>> {
    Batcher::boxed(columns, |_, schema| FileWriter::try_new(Vec::new(), &schema))
}

struct Batcher<W> {
    /// Of whole rows.
    builder: ColumnBuilder,
    rows: usize,
    bytes: usize,
    writer: W,
}

fn finish(builder: &mut ColumnBuilder) -> Result<RecordBatch, ArrowError> {
    Ok(builder.finish()?.as_struct().into())
}

impl<W: BatchWriter + 'static> Batcher<W> {
    /// `writer` is given the columns' schema, and that of the batches.
    fn boxed(
        columns: &[TableColumn],
        writer: impl FnOnce(&Schema, SchemaRef) -> Result<W, ArrowError>,
    ) -> io::Result<Box<dyn Binder>> {
        let declared = Schema::new(columns.iter().map(field_of).collect::<Fields>());
        let mut builder = ColumnBuilder::of_members(declared.fields()).map_err(io::Error::other)?;
        let writer = finish(&mut builder).and_then(|empty| writer(&declared, empty.schema()));
        Ok(Box::new(Self { builder, rows: 0, bytes: 0, writer: writer.map_err(io::Error::other)? }))
    }

    fn write_batch(&mut self) -> io::Result<()> {
        (self.rows, self.bytes) = (0, 0);
        finish(&mut self.builder).and_then(|batch| self.writer.write(&batch)).map_err(io::Error::other)
    }
}

impl<W: BatchWriter + 'static> Binder for Batcher<W> {
    fn bind(&mut self, staged: &[u8]) -> io::Result<Vec<u8>> {
        for row in String::from_utf8_lossy(staged).split_terminator('\n') {
            self.builder.deserialize(&mut serde_json::Deserializer::from_str(row))?;
            (self.rows, self.bytes) = (self.rows + 1, self.bytes + row.len());
            if self.rows == BATCH.0 || self.bytes >= BATCH.1 {
                self.write_batch()?;
            }
        }
        Ok(take(self.writer.buffer()))
    }

    fn finish(&mut self) -> io::Result<Vec<u8>> {
        if self.rows > 0 {
            self.write_batch()?;
        }
        self.writer.end().map_err(io::Error::other)?;
        Ok(take(self.writer.buffer()))
    }
}
