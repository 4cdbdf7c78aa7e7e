//! Typed rows on their way to a format's writer.

use std::any::Any;

use super::delimited::DelimitedWriter;
use super::format::Format;
use super::jsonl::JsonlWriter;
use super::writer::{Binder, TableColumn, Writer};
use crate::base::error::Error;
use crate::input::Field;
use crate::value::{Kind, Value};

/// How rows are written.
#[derive(Clone, Copy, Debug)]
pub struct RowStyle {
    /// Chooses the writer.
    pub format: Format,
    /// Whether the user's text is disarmed where a spreadsheet would run it.
    pub guard_formulas: bool,
}

impl From<Format> for RowStyle {
    fn from(format: Format) -> Self {
        Self { format, guard_formulas: true }
    }
}

/// Named and typed columns in a format.
pub(crate) struct Table {
    style: RowStyle,
    columns: Vec<TableColumn>,
    writer: Box<dyn Writer>,
    /// The writer again, where it is of a type that [`Row::inlined`] calls directly.
    direct: (Option<DelimitedWriter>, Option<JsonlWriter>),
}

impl Table {
    pub(crate) fn new(
        style: impl Into<RowStyle>,
        columns: impl IntoIterator<Item = (impl Into<String>, Kind)>,
    ) -> Self {
        let style = style.into();
        let column = |name, kind| TableColumn {
            name,
            kind,
            #[cfg(feature = "arrow")]
            kept: None,
        };
        let columns: Vec<_> = columns.into_iter().map(|(name, kind)| column(name.into(), kind)).collect();
        let writer = style.format.writer(&columns, style.guard_formulas);
        let any: &dyn Any = &*writer;
        Self { style, columns, direct: (any.downcast_ref().cloned(), any.downcast_ref().cloned()), writer }
    }

    /// Gives a column of text the type that it has in the user's table, if the format has types.
    #[cfg(feature = "arrow")]
    pub(crate) fn keep_type(&mut self, column: usize, field: &arrow_schema::FieldRef) {
        let codec = self.style.format.binder().and_then(|_| super::columnar::Codec::of(field.data_type()));
        self.columns[column].kept = codec.map(|codec| (std::sync::Arc::clone(field), codec));
    }

    /// `None` if the rows are the file as they stand.
    pub(super) fn binder(&self) -> Result<Option<Box<dyn Binder>>, Error> {
        let format = self.style.format;
        let refuse =
            |cause| Error::input(format_args!("these columns cannot be written as {}: {cause}", format.name()));
        format.binder().map(|binder| binder(&self.columns).map_err(refuse)).transpose()
    }

    /// The file of a small table, from its header and rows.
    pub(crate) fn to_file(&self, rows: Vec<u8>) -> Vec<u8> {
        const FITS: &str = "our own values fit every format";
        let Some(mut binder) = self.binder().expect(FITS) else { return rows };
        [binder.bind(&rows).expect(FITS), binder.finish().expect(FITS)].concat()
    }

    pub(crate) fn style(&self) -> RowStyle {
        self.style
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// What stands before the first row, which may be nothing.
    pub(crate) fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        self.writer.header(&self.columns, &mut header);
        header
    }

    /// Starts a row. Give it a value for each column, then call [`Row::end`].
    #[inline]
    pub(crate) fn row<'a>(&'a self, out: &'a mut Vec<u8>) -> Row<'a> {
        Row { table: self, out, column: 0 }
    }
}

pub(crate) struct Row<'a> {
    table: &'a Table,
    out: &'a mut Vec<u8>,
    column: usize,
}

impl Row<'_> {
    #[inline]
    pub(crate) fn value(&mut self, value: Value<'_>) -> &mut Self {
        self.values(&[value])
    }

    /// As [`Self::value`], for the hottest rows: calls through the trait would cost `solve` 4% of its time.
    #[inline(always)]
    pub(crate) fn inlined(&mut self, value: Value<'_>) -> &mut Self {
        debug_assert!(self.fits(&[value]), "{value:?}");
        match &self.table.direct {
            (Some(writer), _) => writer.fields(self.column, &[value], self.out),
            (_, Some(writer)) => writer.fields(self.column, &[value], self.out),
            _ => self.table.writer.fields(self.column, &[value], self.out),
        }
        self.column += 1;
        self
    }

    /// A field of the user's.
    pub(crate) fn field(&mut self, field: &Field<'_>) -> &mut Self {
        self.value(if field.is_json { Value::Json(&field.text) } else { Value::UserText(&field.text) })
    }

    /// A value of the user's typed table.
    #[cfg(feature = "arrow")]
    pub(crate) fn typed(&mut self, array: &arrow_array::ArrayRef, index: usize) -> &mut Self {
        let codec = self.table.columns[self.column].kept.as_ref().map(|(_, codec)| codec);
        self.field(&codec.unwrap_or(&super::columnar::Codec::Json).stage(array, index))
    }

    /// Cheaper than one at a time.
    #[inline]
    pub(crate) fn values(&mut self, values: &[Value<'_>]) -> &mut Self {
        debug_assert!(self.fits(values), "{values:?}");
        self.table.writer.fields(self.column, values, self.out);
        self.column += values.len();
        self
    }

    fn fits(&self, values: &[Value<'_>]) -> bool {
        let mut pairs = values.iter().zip(&self.table.columns[self.column..]);
        pairs.all(|(value, column)| match column.kind {
            Kind::Text => true,
            Kind::Decimal if value.number().is_some() => true,
            wanted => value.kind().is_none_or(|kind| kind == wanted),
        })
    }

    #[inline]
    pub(crate) fn end(&mut self) {
        debug_assert_eq!(self.column, self.table.columns.len());
        self.table.writer.end_row(self.out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(format: Format) -> String {
        let kinds = [Kind::Integer, Kind::Tenths, Kind::Word, Kind::Grid, Kind::Text];
        let table = Table::new(format, ["n", "er", "status", "none", "no\"te"].into_iter().zip(kinds));
        let mut out = table.header();
        let rest = [Value::Tenths(105), Value::Word("ok"), Value::Empty, Value::Text("a,\"b\"\n")];
        table.row(&mut out).inlined(u64::MAX.into()).values(&rest).end();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn writes_each_format() {
        let csv = "n,er,status,none,\"no\"\"te\"\n18446744073709551615,10.5,ok,,\"a,\"\"b\"\"\n\"\n";
        assert_eq!(sample(Format::Csv), csv);
        let tsv = "n\ter\tstatus\tnone\t\"no\"\"te\"\n18446744073709551615\t10.5\tok\t\t\"a,\"\"b\"\"\n\"\n";
        assert_eq!(sample(Format::Tsv), tsv);
        let json = r#"{"n":18446744073709551615,"er":10.5,"status":"ok","none":null,"no\"te":"a,\"b\"\n"}"#;
        assert_eq!(sample(Format::Jsonl), format!("{json}\n"));
    }
}
