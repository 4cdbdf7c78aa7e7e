//! The columns that come before a command's own: the user's, `file` and `line`.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{InputRecord, Inputs, JobObserver};
use crate::input::excerpt;
use crate::output::{Row, RowStyle, Table};
use crate::value::{Kind, Value};

/// The table that a command writes for some inputs.
pub(crate) struct RecordTable {
    table: Table,
    /// For each input and each kept column, the index of that input's field. Empty unless columns are kept.
    kept: Vec<Vec<Option<usize>>>,
    /// The inputs' names, if there are several.
    files: Option<Vec<String>>,
    /// Names a JSON key that came too late to get a column.
    warning: OnceLock<String>,
    has_warned: AtomicBool,
}

impl RecordTable {
    /// `own` has the columns after `line`. The user's columns are kept if the inputs were opened to keep them.
    pub(crate) fn new<'a>(inputs: &Inputs, style: RowStyle, own: impl IntoIterator<Item = (&'a str, Kind)>) -> Self {
        let files = (inputs.list.len() > 1).then(|| inputs.names());
        let place = files.as_ref().map(|_| ("file", Kind::Text)).into_iter().chain([("line", Kind::Integer)]);
        let (ours, kinds): (Vec<String>, Vec<Kind>) = place.chain(own).map(|(name, kind)| (name.into(), kind)).unzip();
        let (theirs, kept) = kept_columns(inputs);
        let theirs = renamed(&theirs, &ours).into_iter().map(|name| (name, Kind::Text));
        let table = Table::new(style, theirs.chain(ours.into_iter().zip(kinds)));
        #[cfg(feature = "arrow")]
        let table = with_kept_types(table, inputs, &kept);
        Self { table, kept, files, warning: OnceLock::new(), has_warned: false.into() }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn file(&self, entry: &InputRecord<'_>) -> Option<&str> {
        self.file_of(entry.input)
    }

    pub(super) fn file_of(&self, input: usize) -> Option<&str> {
        self.files.as_ref().map(|names| names[input].as_str())
    }

    /// The names of the kept columns, were they to stand beside all of `ours`.
    pub(crate) fn kept_names<'a>(inputs: &Inputs, ours: impl Iterator<Item = &'a str>) -> Vec<String> {
        renamed(&kept_columns(inputs).0, &ours.map(String::from).collect::<Vec<_>>())
    }

    /// The names that the inputs' columns have, kept or not.
    pub(crate) fn input_names(inputs: &Inputs) -> Vec<String> {
        unite(&inputs.list.iter().map(|input| &input.header[..]).collect::<Vec<_>>()).0
    }

    /// For each kept column, the index of the record's field.
    pub(crate) fn kept(&self, entry: &InputRecord<'_>) -> &[Option<usize>] {
        self.kept.get(entry.input).map_or(&[], Vec::as_slice)
    }

    /// Starts a record's row, and fills it as far as `line`.
    #[inline(always)]
    pub(crate) fn row<'a>(&'a self, entry: &InputRecord<'_>, out: &'a mut Vec<u8>) -> Row<'a> {
        let mut row = self.table.row(out);
        if let Some(columns) = self.kept.get(entry.input) {
            self.keep(columns, entry, &mut row);
        }
        if let Some(name) = self.file(entry) {
            row.value(Value::UserText(name.as_bytes()));
        }
        row.inlined(Value::Integer(entry.record.line()));
        row
    }

    fn keep(&self, columns: &[Option<usize>], entry: &InputRecord<'_>, row: &mut Row<'_>) {
        #[cfg(feature = "arrow")]
        if let Some((batch, index)) = entry.record.typed() {
            for column in columns {
                match column {
                    Some(column) => row.typed(batch.column(*column), index),
                    None => row.value(Value::Empty),
                };
            }
            return;
        }
        let warning = |key: &str| {
            let file = self.file(entry).map_or_else(String::new, |name| format!("{name}, "));
            format!(
                "{file}line {}: the key {} has no column, so it is not kept; the columns are the keys of the first lines",
                entry.record.line(),
                excerpt(key.as_bytes())
            )
        };
        let fields = entry.record.fields_and_others(|key| _ = self.warning.get_or_init(|| warning(key)));
        for column in columns {
            match column {
                Some(column) => row.field(&fields[*column]),
                None => row.value(Value::Empty),
            };
        }
    }

    /// Says once that the rows so far lack something of the input's, if they do.
    pub(super) fn pass_on_warning(&self, observer: &mut impl JobObserver) {
        if let Some(warning) = self.warning.get().filter(|_| !self.has_warned.swap(true, Ordering::Relaxed)) {
            observer.warn(warning);
        }
    }
}

/// A kept column has a type if every input that has the column gives it the same one.
#[cfg(feature = "arrow")]
fn with_kept_types(mut table: Table, inputs: &Inputs, kept: &[Vec<Option<usize>>]) -> Table {
    for column in 0..kept.first().map_or(0, Vec::len) {
        let places = inputs.schemas().zip(kept).filter_map(|(schema, fields)| Some((schema, fields[column]?)));
        let mut fields = places.map(|(schema, index)| schema.map(|schema| &schema.fields()[index]));
        if let Some(Some(first)) = fields.next()
            && fields.all(|other| other.is_some_and(|other| other.data_type() == first.data_type()))
        {
            table.keep_type(column, first);
        }
    }
    table
}

fn kept_columns(inputs: &Inputs) -> (Vec<String>, Vec<Vec<Option<usize>>>) {
    let kept = inputs.list.iter().filter(|_| inputs.options.keep);
    unite(&kept.map(|input| &input.header[..]).collect::<Vec<_>>())
}

/// Every column of every header, matched by name and in order of appearance, and where each header has it.
fn unite(headers: &[&[Vec<u8>]]) -> (Vec<String>, Vec<Vec<Option<usize>>>) {
    let mut names = Vec::new();
    let mut columns: HashMap<(&[u8], usize), usize> = HashMap::new();
    let mut kept = Vec::new();
    for header in headers {
        let mut seen: HashMap<&[u8], usize> = HashMap::new();
        let mut fields = Vec::new();
        for (index, name) in header.iter().enumerate() {
            let repeat = *seen.entry(name).and_modify(|count| *count += 1).or_default();
            let column = *columns.entry((name, repeat)).or_insert_with(|| {
                names.push(String::from_utf8_lossy(name).into_owned());
                names.len() - 1
            });
            fields.resize(names.len(), None);
            fields[column] = Some(index);
        }
        kept.push(fields);
    }
    kept.iter_mut().for_each(|fields| fields.resize(names.len(), None));
    (names, kept)
}

/// Names that clash with ours become `input_NAME`, and repeated ones `NAME_2`, `NAME_3` and so on.
/// `file` always clashes, as it is the only column that a reader could not tell from ours by its place.
fn renamed(theirs: &[String], ours: &[String]) -> Vec<String> {
    let mut taken: HashSet<String> = theirs.iter().chain(ours).cloned().collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let mut names = Vec::new();
    for name in theirs {
        let stem = if ours.contains(name) || name == "file" { format!("input_{name}") } else { name.clone() };
        let number = uses.entry(name).or_default();
        names.push(loop {
            *number += 1;
            let choice = if *number == 1 { stem.clone() } else { format!("{stem}_{number}") };
            if choice == *name || taken.insert(choice.clone()) {
                break choice;
            }
        });
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_names_clash_with_nothing() {
        let theirs = ["er", "input_er", "a", "a", "a_2", "er", ""].map(String::from);
        let names = renamed(&theirs, &["line".into(), "er".into()]);
        assert_eq!(names, ["input_er_2", "input_er", "a", "a_3", "a_2", "input_er_3", ""]);
    }
}
