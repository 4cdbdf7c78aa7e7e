//! Reads result files back, row by row.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use csv_core::ReadFieldResult;
use serde_json::value::RawValue;

#[cfg(feature = "arrow")]
use super::columnar::Unbound;
use super::format::{Format, Syntax};
use super::table::Table;
use crate::base::error::Error;
use crate::input::{Payload, Source};

/// Far above the longest row that can be written, so that a file of another kind cannot exhaust memory.
const MAX_ROW_BYTES: u64 = 64 << 20;

pub(crate) struct ResultReader<'r> {
    name: String,
    input: Box<dyn BufRead + 'r>,
    syntax: Option<Syntax>,
    row: Vec<u8>,
    /// The lines on which the row starts and ends.
    lines: (u64, u64),
    also: Option<String>,
}

/// One field of a row.
pub(crate) struct StoredField<'a> {
    column: &'static str,
    text: Cow<'a, str>,
}

impl StoredField<'_> {
    /// `None` if the field is empty or the file lacks the column.
    pub(crate) fn text(&self) -> Option<&str> {
        Some(&*self.text).filter(|text| !text.is_empty())
    }

    pub(crate) fn parse<T: FromStr>(&self) -> Result<Option<T>, String> {
        let parse =
            |text: &str| text.parse().map_err(|_| format!("{text:.40?} cannot stand in the column {}", self.column));
        self.text().map(parse).transpose()
    }
}

impl<'r> ResultReader<'r> {
    pub(crate) fn new(name: &str, input: impl Read + 'r) -> Self {
        let input = Box::new(BufReader::with_capacity(64 << 10, input));
        Self { name: name.into(), input, syntax: None, row: Vec::new(), lines: (0, 0), also: None }
    }

    /// Makes [`Self::for_each`] end each row with one more column, which the file must have, and may have kept.
    pub(crate) fn also(self, column: &str) -> Self {
        Self { also: Some(column.into()), ..self }
    }

    fn picker(&self, syntax: Syntax, header: &[String], columns: &[&'static str]) -> Result<Picker, Error> {
        let picker = Picker::new(syntax, header, columns);
        let Some(name) = self.also.clone() else { return Ok(picker) };
        let keys: BTreeMap<String, &RawValue> = serde_json::from_slice(&self.row).unwrap_or_default();
        let names: Vec<_> = header.iter().chain(keys.keys()).collect();
        match names.iter().position(|&known| *known == name) {
            None if !names.is_empty() => Err(Error::usage(format_args!(
                "{}: there is no column {name:?} among {names:?}; the input's own columns need --keep",
                self.name
            ))),
            place => Ok(Picker { also: place.map(|place| (name, place)), ..picker }),
        }
    }

    /// Opens results in any format, compressed or not. Those of a typed table read as JSON Lines.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn open(source: &Source) -> Result<Self, Error> {
        Ok(Self::open_as(source, Format::Jsonl)?.0)
    }

    /// A typed table gives its rows as `format` stages them, and the table that binds them again.
    #[cfg_attr(not(feature = "arrow"), expect(unused_variables))]
    pub(super) fn open_as(source: &Source, format: Format) -> Result<(Self, Option<Table>), Error> {
        Ok(match source.unpacked()? {
            Payload::Text(text) => (Self::new(source.name(), text), None),
            #[cfg(feature = "arrow")]
            Payload::Table(batches) => {
                let table = Unbound::table(&batches, format);
                (Self::new(source.name(), Unbound::new(batches, format)), Some(table))
            }
        })
    }

    /// Gives `visit` every row as it stands, the header included.
    pub(super) fn each_row(mut self, mut visit: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        while self.advance()? {
            visit(&self.row)?;
        }
        Ok(())
    }

    /// Moves to the next row, the header included. Returns whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        self.row.clear();
        self.lines.0 = self.lines.1 + 1;
        let mut quoted = false;
        loop {
            let start = self.row.len();
            let read = self.input.by_ref().take(MAX_ROW_BYTES - start as u64).read_until(b'\n', &mut self.row);
            if read.map_err(|cause| Error::io("read", &self.name, &cause))? == 0 {
                return if quoted { Err(self.refuse("a quotation is never closed")) } else { Ok(false) };
            }
            self.lines.1 += 1;
            if self.row.len() as u64 == MAX_ROW_BYTES {
                return Err(self.refuse("the row is too long for a result file"));
            }
            let is_json = self.syntax.map_or_else(|| self.row.starts_with(b"{\""), |syntax| syntax == Syntax::Json);
            quoted ^= !is_json && memchr::memchr_iter(b'"', &self.row[start..]).count() % 2 == 1;
            if !quoted {
                // Our header ends with `note`, so the last separator is ours, whatever the kept names hold.
                let separator = || *self.row.iter().rfind(|byte| b",\t".contains(byte)).unwrap_or(&b',');
                self.syntax.get_or_insert_with(|| if is_json { Syntax::Json } else { Syntax::Delimited(separator()) });
                return Ok(true);
            }
        }
    }

    /// Known once a row has been read.
    pub(super) fn syntax(&self) -> Option<Syntax> {
        self.syntax
    }

    /// The row as it stands in the file, with its line end.
    pub(crate) fn row(&self) -> &[u8] {
        &self.row
    }

    pub(crate) fn refuse(&self, cause: &str) -> Error {
        Error::input(format_args!("{}, line {}: {cause}", self.name, self.lines.0))
    }

    /// Gives `visit` the named fields of every row. Its complaint becomes an error that names the line.
    pub(crate) fn for_each(
        mut self,
        columns: &[&'static str],
        mut visit: impl FnMut(&[StoredField<'_>]) -> Result<(), String>,
    ) -> Result<(), Error> {
        let mut picker = None;
        while self.advance()?
            && let Some(syntax) = self.syntax
        {
            let row = self.row.trim_ascii_end();
            if picker.is_none() && !self.row.ends_with(b"\n") && row.contains(&b'\r') {
                return Err(self.refuse("the lines end in CR alone; convert them, as in: tr '\\r' '\\n' < FILE"));
            }
            if picker.is_none()
                && let Syntax::Delimited(separator) = syntax
            {
                let mut fields = FieldSplitter::new(separator);
                let header: Vec<_> = fields.split(row).map(Cow::into_owned).collect();
                if !header.iter().any(|name| name == columns[0]) {
                    let cause = format!("there is no column {}, so this is not a result file of sudorate", columns[0]);
                    return Err(self.refuse(&cause));
                }
                picker = Some(self.picker(syntax, &header, columns)?);
            } else if !row.is_empty() {
                let values = match &mut picker {
                    Some(picker) => picker.pick(&self.row),
                    unmade => unmade.insert(self.picker(syntax, &[], columns)?).pick(&self.row),
                };
                values.and_then(|values| visit(&values)).map_err(|cause| self.refuse(&cause))?;
            }
        }
        Ok(())
    }
}

/// Takes some named fields from rows.
pub(crate) struct Picker {
    columns: Vec<&'static str>,
    /// For each column of the header, its place in `columns`.
    places: Vec<Option<usize>>,
    /// `None` for JSON Lines.
    fields: Option<FieldSplitter>,
    /// The name of a last column, and its place in the header.
    also: Option<(String, usize)>,
}

impl Picker {
    pub(crate) fn new(syntax: Syntax, header: &[String], columns: &[&'static str]) -> Self {
        let line = header.iter().position(|name| name == "line").unwrap_or(0);
        let place = |(index, name): (usize, &String)| {
            columns.iter().position(|column| column == name).filter(|_| is_ours(name, index, line))
        };
        let fields = if let Syntax::Delimited(separator) = syntax { Some(FieldSplitter::new(separator)) } else { None };
        Self { columns: columns.to_vec(), places: header.iter().enumerate().map(place).collect(), fields, also: None }
    }

    pub(crate) fn pick<'a>(&'a mut self, row: &'a [u8]) -> Result<Vec<StoredField<'a>>, String> {
        let mut values: Vec<_> =
            self.columns.iter().map(|column| StoredField { column, text: Cow::Borrowed("") }).collect();
        let Some(fields) = &mut self.fields else {
            let object: HashMap<Cow<'_, str>, &RawValue> =
                serde_json::from_slice(row).map_err(|_| "the row is not a whole JSON object")?;
            let line = object.get("line").map_or(0, |raw| raw.get().as_ptr().addr());
            for value in &mut values {
                let raw = object.get(value.column).map(|raw| raw.get());
                value.text = json_text(raw.filter(|raw| is_ours(value.column, raw.as_ptr().addr(), line)));
            }
            let also = self.also.as_ref().map(|(name, _)| json_text(object.get(name.as_str()).map(|raw| raw.get())));
            values.extend(also.map(|text| StoredField { column: "", text }));
            return Ok(values);
        };
        let fields = fields.split(row);
        if fields.len() != self.places.len() {
            return Err(format!("the row has {} fields and the header {}", fields.len(), self.places.len()));
        }
        for (index, (text, place)) in fields.zip(&self.places).enumerate() {
            if self.also.as_ref().is_some_and(|&(_, place)| place == index) {
                values.push(StoredField { column: "", text: text.clone() });
            }
            if let Some(place) = *place {
                values[place].text = text;
            }
        }
        Ok(values)
    }
}

fn json_text(raw: Option<&str>) -> Cow<'_, str> {
    match raw {
        None | Some("null") => "".into(),
        Some(raw) if raw.starts_with('"') => serde_json::from_str(raw).unwrap_or_default(),
        Some(raw) => raw.into(),
    }
}

/// A kept column may bear the name of one that the run did not write. Kept columns stand before `line`.
fn is_ours(name: &str, place: usize, place_of_line: usize) -> bool {
    place >= place_of_line || name == "file"
}

/// Splits one row of CSV or TSV.
struct FieldSplitter {
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl FieldSplitter {
    fn new(separator: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { parser, text: Vec::new(), ends: Vec::new() }
    }

    fn split(&mut self, mut row: &[u8]) -> impl ExactSizeIterator<Item = Cow<'_, str>> + use<'_> {
        self.parser.reset();
        self.text.resize(row.len() + 1, 0);
        self.ends.clear();
        self.ends.push(0);
        let mut length = 0;
        loop {
            let (result, read, written) = self.parser.read_field(row, &mut self.text[length..]);
            (row, length) = (&row[read..], length + written);
            if let ReadFieldResult::Field { .. } = result {
                self.ends.push(length);
            }
            if !matches!(result, ReadFieldResult::InputEmpty | ReadFieldResult::Field { record_end: false }) {
                return self.ends.windows(2).map(|ends| String::from_utf8_lossy(&self.text[ends[0]..ends[1]]));
            }
        }
    }
}
