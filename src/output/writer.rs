//! What an output format implements.

use std::any::Any;
use std::io;

use crate::value::{Kind, Value};

/// The name and type of a column.
#[derive(Clone, Debug)]
pub(super) struct TableColumn {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// The type of a user's column, where the format keeps it.
    #[cfg(feature = "arrow")]
    pub(super) kept: Option<(arrow_schema::FieldRef, super::columnar::Codec)>,
}

/// Turns the typed rows of one table into bytes.
///
/// Workers share it and fill buffers of their own, which are then joined in order, cut by `--resume` and interleaved by
/// `merge`. So a row's bytes depend on that row alone. A format that cannot be made so, such as one with a footer, is
/// staged as JSON Lines and has a [`Binder`].
pub(super) trait Writer: Any + Send + Sync {
    /// What stands before the first row.
    fn header(&self, _columns: &[TableColumn], _out: &mut Vec<u8>) {}

    /// Some consecutive fields of a row, from the column `first` on.
    fn fields(&self, first: usize, values: &[Value<'_>], out: &mut Vec<u8>);

    /// What follows each row's last field.
    fn end_row(&self, out: &mut Vec<u8>) {
        out.push(b'\n');
    }
}

/// Turns staged rows into a file. Each call gives the next bytes of it.
pub(super) trait Binder {
    /// Takes some whole rows.
    fn bind(&mut self, staged: &[u8]) -> io::Result<Vec<u8>>;

    fn finish(&mut self) -> io::Result<Vec<u8>>;
}
