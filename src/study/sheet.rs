//! A table that is declared once, and given rounded to people and in full to programs.

use super::estimate::Estimate;
use crate::output::{Figure, Format, statistics};

/// A cell of a [`Sheet`].
#[derive(Clone, Debug, Default)]
pub enum Datum {
    /// Nothing.
    #[default]
    Empty,
    /// It may be the user's.
    Text(String),
    /// A puzzle or an id, which must not wrap.
    Code(String),
    /// A whole number.
    Count(u64),
    /// Any other number.
    Decimal(f64),
    /// From 0 to 1.
    Share(f64),
    /// A time.
    Nanos(f64),
    /// An amount of memory.
    Bytes(u64),
    /// A factor.
    Ratio(f64),
    /// A value and the ends of its confidence interval.
    Within(Box<[Self; 3]>),
}

impl Datum {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn code(text: impl ToString) -> Self {
        Self::Code(text.to_string())
    }

    pub(crate) fn maybe(kind: fn(f64) -> Self, number: Option<f64>) -> Self {
        number.map_or(Self::Empty, kind)
    }

    /// `kind(top / bottom)`, or nothing if `bottom` is zero.
    pub(crate) fn per(kind: fn(f64) -> Self, top: f64, bottom: f64) -> Self {
        Self::maybe(kind, (bottom > 0.0).then(|| top / bottom))
    }

    pub(crate) fn share(part: u64, whole: u64) -> Self {
        Self::per(Self::Share, part as f64, whole as f64)
    }

    pub(crate) fn estimated(kind: fn(f64) -> Self, estimate: Option<Estimate>) -> Self {
        match estimate {
            Some(Estimate { value, bounds: Some((low, high)) }) if low < high => {
                Self::Within(Box::new([value, low, high].map(kind)))
            }
            _ => estimate.map_or(Self::Empty, |estimate| kind(estimate.value)),
        }
    }

    pub(crate) fn size(&self) -> f64 {
        match self {
            Self::Empty | Self::Text(_) | Self::Code(_) => 0.0,
            Self::Count(count) | Self::Bytes(count) => *count as f64,
            Self::Decimal(size) | Self::Share(size) | Self::Nanos(size) | Self::Ratio(size) => *size,
            Self::Within(values) => values[0].size(),
        }
    }

    fn in_full(&self) -> Figure {
        match self {
            Self::Empty => Figure::Empty,
            Self::Text(text) | Self::Code(text) => Figure::text(text),
            Self::Count(count) | Self::Bytes(count) => Figure::count(*count),
            Self::Nanos(nanos) => Figure::decimal(*nanos, 0),
            Self::Share(share) => Figure::decimal(*share, 6),
            _ => Figure::decimal(self.size(), 4),
        }
    }
}

/// A column of a [`Sheet`].
pub struct SheetColumn {
    /// Its name in the data file. Without one it is left out there.
    pub key: String,
    /// Its name for people. Without one they do not see it.
    pub title: String,
    /// One for each row.
    pub values: Vec<Datum>,
    /// Whether a page draws the values as bars.
    pub has_bars: bool,
}

/// A small table of findings.
#[derive(Default)]
pub struct Sheet {
    /// All of the same length.
    pub columns: Vec<SheetColumn>,
    /// For each row, whether people see it.
    pub shown: Vec<bool>,
}

impl Sheet {
    /// As a data file.
    pub fn to_file(&self, format: Format) -> Vec<u8> {
        let columns = || self.columns.iter().filter(|column| !column.key.is_empty());
        let names: Vec<_> = columns().map(|column| column.key.as_str()).collect();
        let rows = (0..self.shown.len()).map(|row| columns().map(move |column| column.values[row].in_full()));
        statistics(format, &names, rows)
    }
}

/// A sheet in the making, with a row for each item.
pub(crate) struct SheetBuilder<T> {
    items: Vec<T>,
    sheet: Sheet,
}

impl<T: Copy> SheetBuilder<T> {
    pub(crate) fn of(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        Self { sheet: Sheet { columns: Vec::new(), shown: vec![true; items.len()] }, items }
    }

    /// An empty `key` keeps the column from the data file, and an empty `title` keeps it from people.
    pub(crate) fn column(mut self, key: &str, title: &str, value: impl Fn(T) -> Datum) -> Self {
        let values = self.items.iter().copied().map(value).collect();
        self.sheet.columns.push(SheetColumn { key: key.to_owned(), title: title.to_owned(), values, has_bars: false });
        self
    }

    /// One column for people, and `key`, `key_low` and `key_high` in the file.
    pub(crate) fn estimates(
        self,
        key: &str,
        title: &str,
        kind: fn(f64) -> Datum,
        estimate: impl Fn(T) -> Option<Estimate>,
    ) -> Self {
        let bounds = |item| estimate(item).and_then(|estimate| estimate.bounds);
        self.column(key, "", |item| estimate(item).map_or(Datum::Empty, |estimate| kind(estimate.value)))
            .column(&format!("{key}_low"), "", |item| bounds(item).map_or(Datum::Empty, |(low, _)| kind(low)))
            .column(&format!("{key}_high"), "", |item| bounds(item).map_or(Datum::Empty, |(_, high)| kind(high)))
            .column("", title, |item| Datum::estimated(kind, estimate(item)))
    }

    /// Draws the last column as bars on the page.
    pub(crate) fn bars(mut self) -> Self {
        self.sheet.columns.last_mut().into_iter().for_each(|column| column.has_bars = true);
        self
    }

    /// The other rows are in the data file only.
    pub(crate) fn showing(mut self, is_shown: impl Fn(T) -> bool) -> Self {
        self.sheet.shown = self.items.iter().copied().map(is_shown).collect();
        self
    }
}

impl<T> From<SheetBuilder<T>> for Sheet {
    fn from(rows: SheetBuilder<T>) -> Self {
        rows.sheet
    }
}
