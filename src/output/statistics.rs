//! Writes the small tables of `--summary`, `stats`, `coverage` and `profile`.

use super::table::is_formula;
use super::{Format, Table};

pub(crate) enum Figure {
    Empty,
    /// As it is to be printed.
    Number(String),
    /// It may be the user's.
    Text(String),
}

impl Figure {
    pub(crate) fn count(count: u64) -> Self {
        Self::Number(count.to_string())
    }

    /// With a fixed count of decimals, or nothing if it is not finite.
    pub(crate) fn decimal(number: f64, decimals: usize) -> Self {
        if number.is_finite() { Self::Number(format!("{number:.decimals$}")) } else { Self::Empty }
    }

    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// In a form that no spreadsheet runs, even one that splits at tabs.
    fn field(self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Number(number) => number,
            Self::Text(text) => {
                let guard = if is_formula(text.as_bytes()) { "'" } else { "" };
                format!("{guard}{}", text.replace('\t', " "))
            }
        }
    }
}

pub(crate) fn statistics<R>(format: Format, names: &[&str], rows: impl IntoIterator<Item = R>) -> Vec<u8>
where
    R: IntoIterator<Item = Figure>,
{
    if format == Format::Jsonl {
        return json_lines(names, rows);
    }
    // The writer quotes its comment character, and in many locales a spreadsheet splits at semicolons.
    let mut writer =
        csv::WriterBuilder::new().delimiter(format.separator()).comment(Some(b';')).from_writer(Vec::new());
    let header = writer.write_record(names.iter().map(|name| Figure::text(name).field()));
    let body = rows.into_iter().try_for_each(|row| writer.write_record(row.into_iter().map(Figure::field)));
    header.and(body).expect("each row has a figure for each name");
    writer.into_inner().expect("a Vec takes every write")
}

fn json_lines(names: &[&str], rows: impl IntoIterator<Item = impl IntoIterator<Item = Figure>>) -> Vec<u8> {
    let (table, mut out) = (Table::new(Format::Jsonl, names.iter().copied()), Vec::new());
    for figures in rows {
        let mut row = table.row(&mut out);
        for figure in figures {
            match figure {
                Figure::Empty => row.empty(),
                Figure::Number(number) => row.json(number.as_bytes()),
                Figure::Text(text) => row.text(&text),
            };
        }
        row.end();
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_in_each_format() {
        let written = |format| {
            let row = [Figure::text("=a;=b"), Figure::decimal(-1.5, 2), Figure::decimal(f64::NAN, 2)];
            String::from_utf8(statistics(format, &["set", "x", "y"], [row])).unwrap()
        };
        assert_eq!(written(Format::Csv), "set,x,y\n\"'=a;=b\",-1.50,\n");
        assert_eq!(written(Format::Tsv), "set\tx\ty\n\"'=a;=b\"\t-1.50\t\n");
        assert_eq!(written(Format::Jsonl), "{\"set\":\"=a;=b\",\"x\":-1.50,\"y\":null}\n");
    }
}
