//! Writes CSV and TSV. Only free text is scanned for quoting: numbers, words and grids never need it.

use super::writer::{TableColumn, Writer};
use crate::value::Value;

#[derive(Clone)]
pub(super) struct DelimitedWriter {
    /// Decides what is quoted. It is not written through, since it has a state and workers share it.
    csv: csv_core::Writer,
    guard_formulas: bool,
}

impl DelimitedWriter {
    pub(super) fn new(separator: u8, guard_formulas: bool) -> Self {
        // In many locales a spreadsheet splits at semicolons, which could lay bare a formula within the field. The
        // comment character is the one further byte that the crate will quote.
        Self { csv: csv_core::WriterBuilder::new().delimiter(separator).comment(Some(b';')).build(), guard_formulas }
    }

    /// What a spreadsheet would run as a formula gets an apostrophe before it, if the user wrote it.
    #[inline(never)]
    fn text(&self, text: &[u8], is_users: bool, out: &mut Vec<u8>) {
        let guard: &[u8] = if is_users && self.guard_formulas && is_formula(text) { b"'" } else { b"" };
        if !self.csv.should_quote(text) && !text.contains(&b'\t') {
            out.extend_from_slice(guard);
            return out.extend_from_slice(text);
        }
        out.push(b'"');
        out.extend_from_slice(guard);
        let start = out.len();
        out.resize(start + 2 * text.len(), 0);
        let (_, _, written) = csv_core::quote(text, &mut out[start..], b'"', b'"', true);
        out.truncate(start + written);
        out.push(b'"');
    }
}

impl Writer for DelimitedWriter {
    fn header(&self, columns: &[TableColumn], out: &mut Vec<u8>) {
        let names: Vec<_> = columns.iter().map(|column| Value::UserText(column.name.as_bytes())).collect();
        self.fields(0, &names, out);
        self.end_row(out);
    }

    #[inline(always)]
    fn fields(&self, first: usize, values: &[Value<'_>], out: &mut Vec<u8>) {
        for (column, value) in (first..).zip(values) {
            if column > 0 {
                out.push(self.csv.get_delimiter());
            }
            match value {
                Value::Json(b"null") => {}
                Value::Text(text) => self.text(text.as_bytes(), false, out),
                Value::UserText(text) | Value::Json(text) => self.text(text, true, out),
                Value::Trace(trace) if !trace.is_compact() => self.text(value.to_string().as_bytes(), false, out),
                plain => plain.write_to(out),
            }
        }
    }
}

fn is_formula(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        _ if matches!(text, [b'\t' | b'\r', ..]) => true,
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', rest @ ..] => !rest.is_empty() && !is_plain_number(rest),
        _ => false,
    }
}

/// With a decimal point or a decimal comma.
fn is_plain_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9' | b'.', ..])
        && str::from_utf8(text).is_ok_and(|text| text.replacen(',', ".", 1).parse::<f64>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_splits_at_is_quoted() {
        let values = ["a;=b", "a\tb", "=a,b", "\"", "a\rb", "=a"].map(|text| Value::UserText(text.as_bytes()));
        let mut out = Vec::new();
        DelimitedWriter::new(b',', true).fields(0, &values, &mut out);
        assert_eq!(out, b"\"a;=b\",\"a\tb\",\"'=a,b\",\"\"\"\",\"a\rb\",'=a");
    }

    #[test]
    fn formulas_are_told_from_numbers() {
        for formula in ["=1+1", " =A1", "@SUM(A1)", "-1+2", "+cmd|x", "\t1", "\r=1", "-inf", "--1", "-e5"] {
            assert!(is_formula(formula.as_bytes()), "{formula:?}");
        }
        for text in ["", "-", "-1", "+3.5", "-1,5", "-.5", "-1e-3", "a=b", "7.2"] {
            assert!(!is_formula(text.as_bytes()), "{text:?}");
        }
    }
}
