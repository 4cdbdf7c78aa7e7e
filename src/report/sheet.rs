//! A table that is declared once, and shown rounded to people and in full to programs.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use indicatif::HumanCount;

use super::printable;
use crate::output::{Figure, Format, statistics};
use crate::study::Estimate;

#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    #[default]
    Empty,
    /// It may be the user's.
    Text(String),
    /// A puzzle or an id, which must not wrap.
    Code(String),
    Count(u64),
    Decimal(f64),
    /// From 0 to 1.
    Share(f64),
    Nanos(f64),
    Ratio(f64),
    /// A value and the ends of its confidence interval.
    Within(Box<[Self; 3]>),
}

impl Value {
    pub(super) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(super) fn code(text: impl ToString) -> Self {
        Self::Code(text.to_string())
    }

    /// `kind(top / bottom)`, or nothing if `bottom` is zero.
    pub(super) fn per(kind: fn(f64) -> Self, top: f64, bottom: f64) -> Self {
        if bottom > 0.0 { kind(top / bottom) } else { Self::Empty }
    }

    pub(super) fn share(part: u64, whole: u64) -> Self {
        Self::per(Self::Share, part as f64, whole as f64)
    }

    pub(super) fn estimated(kind: fn(f64) -> Self, estimate: Option<Estimate>) -> Self {
        match estimate {
            Some(Estimate { value, bounds: Some((low, high)) }) if low < high => {
                Self::Within(Box::new([value, low, high].map(kind)))
            }
            _ => estimate.map_or(Self::Empty, |estimate| kind(estimate.value)),
        }
    }

    fn size(&self) -> f64 {
        match self {
            Self::Empty | Self::Text(_) | Self::Code(_) => 0.0,
            Self::Count(count) => *count as f64,
            Self::Decimal(size) | Self::Share(size) | Self::Nanos(size) | Self::Ratio(size) => *size,
            Self::Within(values) => values[0].size(),
        }
    }

    fn in_full(&self) -> Figure {
        match self {
            Self::Empty => Figure::Empty,
            Self::Text(text) | Self::Code(text) => Figure::text(text),
            Self::Count(count) => Figure::count(*count),
            Self::Nanos(nanos) => Figure::decimal(*nanos, 0),
            Self::Share(share) => Figure::decimal(*share, 6),
            _ => Figure::decimal(self.size(), 4),
        }
    }

    /// The figure, and its interval or nothing.
    fn parts(&self) -> (String, String) {
        match self {
            Self::Within(values) => {
                let low = values[1].to_string();
                (values[0].to_string(), format!("({}–{})", low.trim_end_matches(['%', '×']), values[2]))
            }
            _ => (self.to_string(), String::new()),
        }
    }
}

/// About three significant digits.
fn rounded(number: f64) -> String {
    match number {
        0.000_05..0.0995 => format!("{number:.4}"),
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        _ => HumanCount(number.round() as u64).to_string(),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Text(ref text) | Self::Code(ref text) => f.write_str(text),
            Self::Count(count) => HumanCount(count).fmt(f),
            Self::Decimal(number) => f.write_str(&rounded(number)),
            // "All" and "none" are findings, so rounding must not reach them.
            Self::Share(0.0) => f.write_str("0%"),
            Self::Share(1.0) => f.write_str("100%"),
            Self::Share(..0.0005) => f.write_str("<0.1%"),
            Self::Share(0.9995..1.0) => f.write_str(">99.9%"),
            Self::Share(share) => write!(f, "{:.1}%", 100.0 * share),
            Self::Nanos(nanos @ ..999.5) => write!(f, "{nanos:.0} ns"),
            Self::Nanos(nanos @ ..999.5e3) => write!(f, "{} µs", rounded(nanos / 1e3)),
            Self::Nanos(nanos @ ..999.5e6) => write!(f, "{} ms", rounded(nanos / 1e6)),
            Self::Nanos(nanos) => write!(f, "{} s", rounded(nanos / 1e9)),
            Self::Ratio(ratio) => write!(f, "{}×", rounded(ratio)),
            Self::Within(_) => {
                let (figure, interval) = self.parts();
                write!(f, "{figure} {interval}")
            }
        }
    }
}

struct Column {
    /// Its name in the data file. Without one it is left out there.
    key: String,
    /// Its name for people. Without one they do not see it.
    title: String,
    values: Vec<Value>,
    has_bars: bool,
}

impl Column {
    fn has_intervals(&self) -> bool {
        self.values.iter().any(|value| matches!(value, Value::Within(_)))
    }

    /// The length of a value's bar, in percent. That of a share is the share itself.
    fn bar(&self, value: &Value) -> f64 {
        let longest = match value {
            Value::Count(_) => self.values.iter().map(Value::size).fold(1.0, f64::max),
            _ => 1.0,
        };
        100.0 * value.size() / longest
    }

    fn is_numeric(&self) -> bool {
        !self.values.iter().any(|value| matches!(value, Value::Text(_) | Value::Code(_)))
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    columns: Vec<Column>,
    /// For each row, whether people see it.
    shown: Vec<bool>,
}

/// A sheet in the making, with a row for each item.
pub(super) struct Rows<T> {
    items: Vec<T>,
    sheet: Sheet,
}

impl<T: Copy> Rows<T> {
    pub(super) fn of(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        Self { sheet: Sheet { columns: Vec::new(), shown: vec![true; items.len()] }, items }
    }

    /// An empty `key` keeps the column from the data file, and an empty `title` keeps it from people.
    pub(super) fn column(mut self, key: &str, title: &str, value: impl Fn(T) -> Value) -> Self {
        let values = self.items.iter().copied().map(value).collect();
        self.sheet.columns.push(Column { key: key.to_owned(), title: title.to_owned(), values, has_bars: false });
        self
    }

    /// One column for people, and `key`, `key_low` and `key_high` in the file.
    pub(super) fn estimates(
        self,
        key: &str,
        title: &str,
        kind: fn(f64) -> Value,
        estimate: impl Fn(T) -> Option<Estimate>,
    ) -> Self {
        let bounds = |item| estimate(item).and_then(|estimate| estimate.bounds);
        self.column(key, "", |item| estimate(item).map_or(Value::Empty, |estimate| kind(estimate.value)))
            .column(&format!("{key}_low"), "", |item| bounds(item).map_or(Value::Empty, |(low, _)| kind(low)))
            .column(&format!("{key}_high"), "", |item| bounds(item).map_or(Value::Empty, |(_, high)| kind(high)))
            .column("", title, |item| Value::estimated(kind, estimate(item)))
    }

    /// Draws the last column as bars on the page.
    pub(super) fn bars(mut self) -> Self {
        self.sheet.columns.last_mut().into_iter().for_each(|column| column.has_bars = true);
        self
    }

    /// The other rows are in the data file only.
    pub(super) fn showing(mut self, is_shown: impl Fn(T) -> bool) -> Self {
        self.sheet.shown = self.items.iter().copied().map(is_shown).collect();
        self
    }
}

impl<T> From<Rows<T>> for Sheet {
    fn from(rows: Rows<T>) -> Self {
        rows.sheet
    }
}

/// A cell as the page shows it.
pub(super) struct Shown {
    pub(super) text: String,
    /// There is one in every row of a column that has any, so that the figures line up.
    pub(super) interval: Option<String>,
    pub(super) class: &'static str,
    /// The length of its bar, in percent.
    pub(super) bar: Option<String>,
}

impl Sheet {
    /// A column with nothing in it is not shown.
    fn visible_columns(&self) -> impl Iterator<Item = &Column> {
        let is_filled = |column: &&Column| column.values.iter().any(|value| !matches!(value, Value::Empty));
        self.columns.iter().filter(|column| !column.title.is_empty()).filter(is_filled)
    }

    fn visible_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.shown.len()).filter(|&row| self.shown[row])
    }

    pub(super) fn is_visible(&self) -> bool {
        self.visible_columns().next().is_some() && self.visible_rows().next().is_some()
    }

    /// Each column's title, whether it holds numbers, and the cells that it takes with its intervals and bars.
    pub(super) fn titles(&self) -> Vec<(&str, bool, usize)> {
        let span = |column: &Column| 1 + usize::from(column.has_intervals()) + usize::from(column.has_bars);
        self.visible_columns().map(|column| (column.title.as_str(), column.is_numeric(), span(column))).collect()
    }

    pub(super) fn cells(&self) -> Vec<Vec<Shown>> {
        let shown = |column: &Column, row: usize| {
            let value = &column.values[row];
            let class = match value {
                Value::Text(_) => "text",
                Value::Code(_) => "code",
                _ if value.size() == 0.0 => "number zero",
                _ => "number",
            };
            let (text, interval) = value.parts();
            let bar = column.has_bars.then(|| format!("{:.1}", column.bar(value)));
            Shown { text, interval: column.has_intervals().then_some(interval), class, bar }
        };
        self.visible_rows().map(|row| self.visible_columns().map(|column| shown(column, row)).collect()).collect()
    }

    pub(super) fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_row(self.visible_columns().map(|column| printable(&column.title)));
        for row in self.visible_rows() {
            table.add_row(self.visible_columns().map(|column| printable(&column.values[row].to_string())));
        }
        for (layout, column) in table.column_iter_mut().zip(self.visible_columns()) {
            layout.set_padding((2, 0));
            layout.set_cell_alignment(if column.is_numeric() { CellAlignment::Right } else { CellAlignment::Left });
        }
        table.trim_fmt()
    }

    pub(super) fn to_file(&self, format: Format) -> Vec<u8> {
        let columns = || self.columns.iter().filter(|column| !column.key.is_empty());
        let names: Vec<_> = columns().map(|column| column.key.as_str()).collect();
        let rows = (0..self.shown.len()).map(|row| columns().map(move |column| column.values[row].in_full()));
        statistics(format, &names, rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_all_or_none() {
        let shown = [0.0, 1e-6, 0.25, 0.99999, 1.0].map(|share| Value::Share(share).to_string());
        assert_eq!(shown, ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]);
        let shown = [12.4, 999.6, 45_670.0, 2.5e12].map(|nanos| Value::Nanos(nanos).to_string());
        assert_eq!(shown, ["12 ns", "1.00 µs", "45.7 µs", "2,500 s"]);
    }
}
