//! Parquet and Arrow: typed tables, read a batch at a time.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{ArrowError, SchemaRef};
use bytes::Bytes;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, Length};

use super::guard::guarded;
use super::stored::StoredBytes;
use super::stream::{Odometer, explained};
use super::{Package, READ_SIZE, limit};

/// A dictionary stores a repeated puzzle in a few bits, so a table may expand further than text.
const FREE_BYTES: u64 = 4 << 30;
/// The most rows in a batch, and about the most bytes.
const BATCH: (i64, i64) = (1024, 8 << 20);

/// A typed table that is being read.
pub(crate) struct Batches {
    pub(crate) schema: SchemaRef,
    /// It came from memory, where a lone column is the puzzles whatever it holds.
    pub(crate) is_given: bool,
    pub(crate) rest: Box<dyn Iterator<Item = io::Result<RecordBatch>> + Send>,
}

impl Batches {
    pub(super) fn new(reader: impl RecordBatchReader + Send + 'static) -> Self {
        let schema = reader.schema();
        Self { schema, is_given: false, rest: Box::new(reader.map(|batch| batch.map_err(plain))) }
    }

    /// Trusts nothing that was read from a file: not its sizes, its offsets, or that its library will not panic.
    pub(super) fn checked(self, format: &'static str, stored: Odometer) -> Self {
        let (mut rest, mut expanded) = (self.rest, 0_u64);
        let mut next = move || {
            let Some(batch) = rest.next().transpose()? else { return Ok(None) };
            expanded = expanded.saturating_add((batch.num_rows() as u64).saturating_mul(81));
            for data in batch.columns().iter().map(|column| column.to_data()) {
                data.validate_full().map_err(plain)?;
                expanded = expanded.saturating_add(data.get_slice_memory_size().unwrap_or(0) as u64);
            }
            limit::check(stored.get(), expanded, FREE_BYTES).map(|()| Some(batch))
        };
        let rest = std::iter::from_fn(move || guarded(&mut next).map_err(|error| explained(format, error)).transpose());
        Self { rest: Box::new(rest), ..self }
    }
}

fn plain(error: ArrowError) -> io::Error {
    match error {
        ArrowError::IoError(_, error) => error,
        other => io::Error::other(other),
    }
}

pub(super) fn parquet(package: Package) -> io::Result<Batches> {
    let stored = package.stored()?;
    let (length, builder) = (stored.length, ParquetRecordBatchReaderBuilder::try_new(stored)?);
    let pages = |group: &RowGroupMetaData| group.columns().iter().map(|column| column.uncompressed_size().max(0)).sum();
    let values = |group: &RowGroupMetaData| {
        let strings = group.columns().iter().filter_map(|column| column.unencoded_byte_array_data_bytes());
        strings.fold(group.num_rows().saturating_mul(81), i64::saturating_add).max(pages(group))
    };
    let groups = builder.metadata().row_groups();
    limit::check(length, groups.iter().map(pages).fold(0, i64::saturating_add) as u64, limit::FREE_BYTES)?;
    limit::check(length, groups.iter().map(values).fold(0, i64::saturating_add) as u64, FREE_BYTES)?;
    let row_bytes = groups.iter().map(|group| values(group) / group.num_rows().max(1)).fold(1, i64::max);
    let rows = (BATCH.1 / row_bytes).clamp(1, BATCH.0);
    Ok(Batches::new(builder.with_batch_size(rows as usize).build()?))
}

impl Length for StoredBytes {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for StoredBytes {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        let mut stored = self.clone();
        stored.seek(SeekFrom::Start(start))?;
        Ok(BufReader::with_capacity(512, stored))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        if length as u64 > self.length.saturating_sub(start) {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let mut bytes = vec![0; length];
        self.get_read(start)?.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

pub(super) fn arrow_file(package: Package) -> io::Result<Batches> {
    FileReader::try_new_buffered(package.stored()?, None).map(Batches::new).map_err(plain)
}

/// Only the end marker tells a whole stream from one that was cut between two batches, so it is required.
pub(super) fn arrow_stream(package: Package) -> io::Result<Batches> {
    let input = BufReader::with_capacity(READ_SIZE, package.stream).chain(PastTheEnd);
    let mut reader = StreamReader::try_new(input, None).map_err(plain)?;
    let schema = reader.schema();
    let rest = std::iter::from_fn(move || match reader.next() {
        Some(batch) => Some(batch.map_err(plain)),
        None => match reader.get_mut().get_mut().0.fill_buf() {
            Ok([]) => None,
            Ok(_) => Some(Err(io::Error::other("more bytes follow its end; give each stream as a file of its own"))),
            Err(error) => Some(Err(error)),
        },
    });
    Ok(Batches { schema, is_given: false, rest: Box::new(rest) })
}

struct PastTheEnd;

impl Read for PastTheEnd {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("it stops before its end marker"))
    }
}
