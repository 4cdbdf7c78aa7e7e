//! Binds staged rows into a Parquet or an Arrow file.

use std::io;
use std::mem::take;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchWriter, new_empty_array};
use arrow_ipc::writer::FileWriter;
use arrow_schema::{ArrowError, DataType, Fields, Schema, SchemaRef};
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowWriter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;
use serde::de::DeserializeSeed;

use super::builder::ColumnBuilder;
use super::schema::field_of;
use super::units;
use crate::output::writer::{Binder, TableColumn};

/// The most rows in a batch, and about the most staged bytes. Only the rows decide where a batch ends, so the file is
/// the same at any thread count.
const BATCH: (usize, usize) = (8192, 8 << 20);
/// The most rows in a row group, and about the most bytes. A group is held in memory until it is full.
const ROW_GROUP: (usize, usize) = (128 << 10, 32 << 20);

/// A library's writer into a buffer, which can be emptied between batches.
trait BatchWriter: RecordBatchWriter {
    /// Rows, as one array of structs, in types that the format has.
    fn batch_of(rows: &ArrayRef) -> RecordBatch {
        rows.as_struct().into()
    }

    fn buffer(&mut self) -> &mut Vec<u8>;

    fn end(&mut self) -> Result<(), ArrowError>;
}

impl BatchWriter for ArrowWriter<Vec<u8>> {
    fn batch_of(rows: &ArrayRef) -> RecordBatch {
        units::for_parquet(rows).as_struct().into()
    }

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

impl<W: BatchWriter + 'static> Batcher<W> {
    /// `writer` is given the columns' schema, and that of the batches.
    fn boxed(
        columns: &[TableColumn],
        writer: impl FnOnce(&Schema, SchemaRef) -> Result<W, ArrowError>,
    ) -> io::Result<Box<dyn Binder>> {
        let fields: Fields = columns.iter().map(field_of).collect();
        let mut builder = ColumnBuilder::of_members(&fields).map_err(io::Error::other)?;
        let declared = W::batch_of(&new_empty_array(&DataType::Struct(fields))).schema();
        let writer = builder.finish().and_then(|empty| writer(&declared, W::batch_of(&empty).schema()));
        Ok(Box::new(Self { builder, rows: 0, bytes: 0, writer: writer.map_err(io::Error::other)? }))
    }

    fn write_batch(&mut self) -> io::Result<()> {
        (self.rows, self.bytes) = (0, 0);
        self.builder.finish().and_then(|rows| self.writer.write(&W::batch_of(&rows))).map_err(io::Error::other)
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
