//! Writes the small tables of `--summary`, `stats`, `coverage` and `profile`.

use super::format::{Format, Syntax};
use super::table::Table;
use crate::value::{Kind, Value};

/// A [`Value`] that owns its text.
pub(crate) enum Figure {
    Empty,
    Number(Value<'static>),
    /// It may be the user's.
    Text(String),
}

impl Figure {
    pub(crate) fn count(count: u64) -> Self {
        Self::Number(count.into())
    }

    /// With a fixed count of decimals, or nothing if it is not finite.
    pub(crate) fn decimal(number: f64, decimals: u8) -> Self {
        if number.is_finite() { Self::Number(Value::Decimal(number, decimals)) } else { Self::Empty }
    }

    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }
}

/// Whole numbers, any numbers, or else text, since a column may mix counts, ratings and names.
fn kind_of<'a>(column: impl Iterator<Item = &'a Figure>) -> Kind {
    let kinds = column.filter_map(|figure| match figure {
        Figure::Empty => None,
        Figure::Number(number) => number.kind(),
        Figure::Text(_) => Some(Kind::Text),
    });
    let join = |one, other| {
        if one == other || one == Kind::Text {
            one
        } else if other == Kind::Text {
            other
        } else {
            Kind::Decimal
        }
    };
    kinds.reduce(join).unwrap_or(Kind::Text)
}

pub(crate) fn statistics<R>(format: Format, names: &[&str], rows: impl IntoIterator<Item = R>) -> Vec<u8>
where
    R: IntoIterator<Item = Figure>,
{
    // A tab in a name must not split its field, whatever a spreadsheet makes of quotes.
    let tab = if format.syntax() == Some(Syntax::Json) { "\t" } else { " " };
    let rows: Vec<Vec<Figure>> = rows.into_iter().map(Vec::from_iter).collect();
    let kinds = (0..names.len()).map(|column| kind_of(rows.iter().map(|row| &row[column])));
    let table = Table::new(format, names.iter().map(|name| name.replace('\t', tab)).zip(kinds));
    let mut out = table.header();
    for figures in rows {
        let mut row = table.row(&mut out);
        for figure in figures {
            match figure {
                Figure::Empty => row.value(Value::Empty),
                Figure::Number(number) => row.value(number),
                Figure::Text(text) => row.value(Value::UserText(text.replace('\t', tab).as_bytes())),
            };
        }
        row.end();
    }
    table.to_file(out)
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
