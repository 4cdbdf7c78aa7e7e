//! The table of output formats.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::str::FromStr;

use super::delimited::DelimitedWriter;
use super::jsonl::JsonlWriter;
use super::text::TextWriter;
use super::writer::{Binder, TableColumn, Writer};
use crate::base::error::Error;

/// How a format's rows are read back, as `--resume`, `merge` and `stats` must.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Delimited(u8),
    Json,
}

struct FormatRow {
    name: &'static str,
    /// The endings of file names that choose it.
    endings: &'static [&'static str],
    /// A format without one gets no manifest.
    syntax: Option<Syntax>,
    /// From the columns, and whether formulas are to be disarmed.
    writer: fn(&[TableColumn], bool) -> Box<dyn Writer>,
    binder: Option<NewBinder>,
}

type NewBinder = fn(&[TableColumn]) -> io::Result<Box<dyn Binder>>;

/// What a row of the table leaves unsaid.
const JSON_LINES: FormatRow = FormatRow {
    name: "",
    endings: &[],
    syntax: Some(Syntax::Json),
    writer: |columns, _| Box::new(JsonlWriter::new(columns)),
    binder: None,
};

macro_rules! formats {
    ($($(#[$attribute:meta])* $variant:ident $(if $feature:literal)? { $($field:tt)* })*) => {
        /// How rows are written. See [`Run`](crate::Run) for an example.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$attribute])* $(#[cfg(feature = $feature)])? $variant,)*
        }

        const FORMATS: &[FormatRow] = &[$($(#[cfg(feature = $feature)])? FormatRow { $($field)*, ..JSON_LINES }),*];

        impl Format {
            pub(crate) const ALL: [Self; FORMATS.len()] = [$($(#[cfg(feature = $feature)])? Self::$variant),*];
        }
    };
}

formats! {
    /// Comma-separated, with a header.
    #[default]
    Csv {
        name: "csv", endings: &["csv"], syntax: Some(Syntax::Delimited(b',')),
        writer: |_, guard| Box::new(DelimitedWriter::new(b',', guard))
    }
    /// Tab-separated, with a header, and quoted as CSV is.
    Tsv {
        name: "tsv", endings: &["tsv", "tab"], syntax: Some(Syntax::Delimited(b'\t')),
        writer: |_, guard| Box::new(DelimitedWriter::new(b'\t', guard))
    }
    /// One JSON object a line.
    Jsonl { name: "jsonl", endings: &["jsonl", "ndjson", "json"] }
    /// Bare puzzles, one a line. No ending chooses it.
    Text { name: "text", syntax: None, writer: |columns, _| Box::new(TextWriter::new(columns)) }
    /// A book to print, with the solutions at the back. It is bound from rows of JSON when they are all there.
    Html { name: "html", syntax: None }
    /// Parquet, with typed columns. It needs the feature `arrow`.
    Parquet if "arrow" { name: "parquet", endings: &["parquet", "pq"], binder: Some(super::columnar::parquet) }
    /// An Arrow IPC file, with typed columns. It needs the feature `arrow`.
    Arrow if "arrow" { name: "arrow", endings: &["arrow", "feather", "ipc"], binder: Some(super::columnar::arrow) }
}

impl Format {
    /// The name that `--format` takes, and that parses back.
    ///
    /// ```
    /// assert_eq!(sudorate::Format::Tsv.name().parse(), Ok(sudorate::Format::Tsv));
    /// ```
    pub fn name(self) -> &'static str {
        FORMATS[self as usize].name
    }

    /// The format that a file's ending implies.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|&format| FORMATS[format as usize].endings.contains(&ending.as_str()))
    }

    /// The same, for a command that can write a book.
    pub(crate) fn of_path_or_book(path: &Path) -> Option<Self> {
        let is_page = |ending: &OsStr| PAGE_ENDINGS.iter().any(|page| ending.eq_ignore_ascii_case(page));
        if path.extension().is_some_and(is_page) { Some(Self::Html) } else { Self::of_path(path) }
    }

    /// Whether it shows every column, and so suits any table.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn is_tabular(self) -> bool {
        !matches!(self, Self::Text | Self::Html)
    }

    /// Whether a file of it is sound after every row.
    pub(crate) fn is_appendable(self) -> bool {
        self != Self::Html && self.binder().is_none()
    }

    pub(crate) fn syntax(self) -> Option<Syntax> {
        FORMATS[self as usize].syntax
    }

    pub(super) fn binder(self) -> Option<NewBinder> {
        FORMATS[self as usize].binder
    }

    pub(super) fn writer(self, columns: &[TableColumn], guard_formulas: bool) -> Box<dyn Writer> {
        (FORMATS[self as usize].writer)(columns, guard_formulas)
    }
}

const ARCHIVE_ENDINGS: &[&str] = &["gz", "tgz", "zst", "bz2", "xz", "lz4", "zip", "7z", "rar", "tar"];
const PAGE_ENDINGS: &[&str] = &["html", "htm"];
const DOCUMENT_ENDINGS: &[&str] = &[
    "pdf", "ps", "eps", "epub", "rtf", "doc", "docx", "odt", "pages", "ppt", "pptx", "odp", "xls", "xlsx", "xlsm",
    "xlsb", "ods", "numbers", "parquet", "arrow", "feather", "npy", "npz", "sqlite", "png", "jpg", "jpeg", "gif",
    "svg", "webp", "bmp", "tif", "tiff", "heic", "avif", "djvu", "mobi", "xps", "docm", "odg", "tex", "xml", "h5",
    "hdf5", "orc", "avro", "pkl", "pickle", "sqlite3", "duckdb",
];

/// Refuses a name whose ending promises a kind of file that would not be written. A format's ending is never refused.
pub fn check_ending(path: &Path, writes_pages: bool) -> Result<(), Error> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_among = |endings: &[&str]| Format::of_path(path).is_none() && endings.contains(&ending.as_str());
    if is_among(ARCHIVE_ENDINGS) {
        Err(Error::usage("output is not compressed: name a plain file, or pipe standard output, as in `| gzip > FILE`"))
    } else if is_among(DOCUMENT_ENDINGS) || (is_among(PAGE_ENDINGS) && !writes_pages) {
        Err(Error::usage(format_args!(
            "this command writes no .{ending} files: end the name with .csv, .tsv, .jsonl, .parquet or .txt"
        )))
    } else {
        Ok(())
    }
}

/// A name that is not a [`Format`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a format: choose from {names}", names = Format::ALL.map(Format::name).join(", "))]
pub struct ParseFormatError(String);

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|format| format.name() == text).ok_or_else(|| ParseFormatError(text.into()))
    }
}
