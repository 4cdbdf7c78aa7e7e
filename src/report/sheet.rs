//! Shows a sheet to people, with its figures rounded.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use indicatif::{HumanBytes, HumanCount};

use super::printable;
use crate::study::{Datum, Sheet, SheetColumn};

impl Datum {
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

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Text(ref text) | Self::Code(ref text) => f.write_str(text),
            Self::Count(count) => HumanCount(count).fmt(f),
            Self::Bytes(bytes) => HumanBytes(bytes).fmt(f),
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

impl SheetColumn {
    fn has_intervals(&self) -> bool {
        self.values.iter().any(|value| matches!(value, Datum::Within(_)))
    }

    /// The length of a value's bar, in percent. That of a share is the share itself.
    fn bar(&self, value: &Datum) -> f64 {
        let longest = match value {
            Datum::Count(_) => self.values.iter().map(Datum::size).fold(1.0, f64::max),
            _ => 1.0,
        };
        100.0 * value.size() / longest
    }

    fn is_numeric(&self) -> bool {
        !self.values.iter().any(|value| matches!(value, Datum::Text(_) | Datum::Code(_)))
    }
}

/// The user's text must not become markup, or end a cell.
pub(super) fn markdown_text(text: &str) -> String {
    let escaped = |letter| r"\`*_[]<>|&~$@#".contains(letter).then_some('\\').into_iter().chain([letter]);
    printable(text).chars().flat_map(escaped).collect()
}

/// A cell as the page shows it.
pub(super) struct PageCell {
    pub(super) text: String,
    /// There is one in every row of a column that has any, so that the figures line up.
    pub(super) interval: Option<String>,
    pub(super) class: &'static str,
    /// The length of its bar, in percent.
    pub(super) bar: Option<String>,
}

impl Sheet {
    /// A column with nothing in it is not shown.
    fn visible_columns(&self) -> impl Iterator<Item = &SheetColumn> {
        let is_filled = |column: &&SheetColumn| column.values.iter().any(|value| !matches!(value, Datum::Empty));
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
        let span = |column: &SheetColumn| 1 + usize::from(column.has_intervals()) + usize::from(column.has_bars);
        self.visible_columns().map(|column| (column.title.as_str(), column.is_numeric(), span(column))).collect()
    }

    pub(super) fn cells(&self) -> Vec<Vec<PageCell>> {
        let shown = |column: &SheetColumn, row: usize| {
            let value = &column.values[row];
            let class = match value {
                Datum::Text(_) => "text",
                Datum::Code(_) => "code",
                _ if value.size() == 0.0 => "number zero",
                _ => "number",
            };
            let (text, interval) = value.parts();
            let bar = column.has_bars.then(|| format!("{:.1}", column.bar(value)));
            PageCell { text, interval: column.has_intervals().then_some(interval), class, bar }
        };
        self.visible_rows().map(|row| self.visible_columns().map(|column| shown(column, row)).collect()).collect()
    }

    pub(super) fn to_markdown(&self) -> String {
        let line = |cell: &dyn Fn(&SheetColumn) -> String| {
            format!("| {} |\n", Vec::from_iter(self.visible_columns().map(cell)).join(" | "))
        };
        let rule = line(&|column| if column.is_numeric() { "---:" } else { ":---" }.to_owned());
        let rows = self.visible_rows().map(|row| line(&|column| markdown_text(&column.values[row].to_string())));
        [line(&|column| markdown_text(&column.title)), rule].into_iter().chain(rows).collect()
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_all_or_none() {
        let shown = [0.0, 1e-6, 0.25, 0.99999, 1.0].map(|share| Datum::Share(share).to_string());
        assert_eq!(shown, ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]);
        let shown = [12.4, 999.6, 45_670.0, 2.5e12].map(|nanos| Datum::Nanos(nanos).to_string());
        assert_eq!(shown, ["12 ns", "1.00 µs", "45.7 µs", "2,500 s"]);
    }
}
