//! Writes rows as CSV, TSV or JSON Lines. Workers append them to shared buffers, and most fields need no scan for quotes.

use std::path::Path;

use crate::board::Puzzle;
use crate::scales::se::SeRating;
use crate::value::Value;

/// How rows are written. See [`Run`](crate::Run) for an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Comma-separated, with a header.
    #[default]
    Csv,
    /// Tab-separated, with a header, and quoted as CSV is.
    Tsv,
    /// One JSON object a line.
    Jsonl,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Csv, Self::Tsv, Self::Jsonl];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Jsonl => "jsonl",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The format that a file's ending implies.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "ndjson" | "json" => Some(Self::Jsonl),
            "tab" => Some(Self::Tsv),
            ending => Self::named(ending),
        }
    }

    #[inline]
    pub(crate) fn separator(self) -> u8 {
        if self == Self::Tsv { b'\t' } else { b',' }
    }
}

/// Named columns in a format.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    format: Format,
    names: Vec<String>,
    /// For JSON Lines, what stands before each value.
    keys: Vec<Vec<u8>>,
    guard_formulas: bool,
}

impl Table {
    pub(crate) fn new(format: Format, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let key = |(index, name): (usize, &String)| {
            let mut key = vec![if index == 0 { b'{' } else { b',' }];
            write_json_string(&mut key, name);
            key.push(b':');
            key
        };
        Self { format, keys: names.iter().enumerate().map(key).collect(), names, guard_formulas: true }
    }

    /// Whether [`Row::user_text`] disarms what a spreadsheet would run. It does by default.
    pub(crate) fn guard_formulas(self, guard_formulas: bool) -> Self {
        Self { guard_formulas, ..self }
    }

    pub(crate) fn guards_formulas(&self) -> bool {
        self.guard_formulas
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The header line, which JSON Lines lacks.
    pub(crate) fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        if self.format != Format::Jsonl {
            let mut row = self.row(&mut header);
            for name in &self.names {
                row.user_text(name.as_bytes());
            }
            row.end();
        }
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
    #[inline(always)]
    fn is_json(&self) -> bool {
        self.table.format == Format::Jsonl
    }

    #[inline(always)]
    fn begin_field(&mut self) {
        if self.is_json() {
            self.out.extend_from_slice(&self.table.keys[self.column]);
        } else if self.column > 0 {
            self.out.push(self.table.format.separator());
        }
        self.column += 1;
    }

    #[inline]
    pub(crate) fn value(&mut self, value: Value<'_>) -> &mut Self {
        match value {
            Value::Empty => self.empty(),
            Value::Flag(flag) => self.json(if flag { b"true" } else { b"false" }),
            Value::Integer(number) => self.number(number),
            Value::Tenths(tenths) => self.rating(SeRating::from_tenths(tenths)),
            Value::Word(word) => self.word(word),
            Value::Puzzle(puzzle) => self.puzzle(puzzle),
            Value::Solution(solution) => self.word(solution.ascii()),
            Value::Text(text) => self.text(text),
            Value::UserText(text) => self.user_text(text),
            Value::Json(json) => self.json(json),
        }
    }

    /// Nothing, or `null`.
    #[inline]
    pub(crate) fn empty(&mut self) -> &mut Self {
        self.begin_field();
        if self.is_json() {
            self.out.extend_from_slice(b"null");
        }
        self
    }

    /// A value written by `write`, or else nothing.
    #[inline(always)]
    pub(crate) fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T) -> &mut Self) -> &mut Self {
        match value {
            Some(value) => write(self, value),
            None => self.empty(),
        }
    }

    #[inline]
    pub(crate) fn number(&mut self, number: u64) -> &mut Self {
        self.begin_field();
        write_number(self.out, number);
        self
    }

    #[inline]
    pub(crate) fn rating(&mut self, rating: SeRating) -> &mut Self {
        self.number(u64::from(rating.tenths() / 10));
        self.out.extend_from_slice(&[b'.', b'0' + rating.tenths() % 10]);
        self
    }

    /// Text that needs no quoting in any format: an id, a status, a grid.
    #[inline(always)]
    pub(crate) fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        debug_assert!(!word.as_ref().iter().any(|&byte| byte < b' ' || b",\"\\".contains(&byte)));
        self.plain(|out| out.extend_from_slice(word.as_ref()))
    }

    #[inline]
    pub(crate) fn puzzle(&mut self, puzzle: &Puzzle) -> &mut Self {
        self.plain(|out| puzzle.write_to(out))
    }

    #[inline(always)]
    fn plain(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        self.begin_field();
        if self.is_json() {
            self.out.push(b'"');
        }
        write(self.out);
        if self.is_json() {
            self.out.push(b'"');
        }
        self
    }

    /// Any text of our own.
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.quoted(b"", text.as_bytes())
    }

    /// Text that came from the user. What a spreadsheet would run as a formula gets an apostrophe before it.
    pub(crate) fn user_text(&mut self, text: &[u8]) -> &mut Self {
        let disarm = self.table.guard_formulas && !self.is_json() && is_formula(text);
        self.quoted(if disarm { b"'" } else { b"" }, text)
    }

    /// A JSON value: as it stands in JSON Lines, and as text elsewhere.
    pub(crate) fn json(&mut self, value: &[u8]) -> &mut Self {
        if !self.is_json() {
            return if value == b"null" { self.empty() } else { self.user_text(value) };
        }
        self.begin_field();
        self.out.extend_from_slice(value);
        self
    }

    fn quoted(&mut self, prefix: &[u8], text: &[u8]) -> &mut Self {
        self.begin_field();
        if self.is_json() {
            write_json_string(self.out, &String::from_utf8_lossy(text));
            return self;
        }
        // In many locales a spreadsheet splits at semicolons, which could lay bare a formula within the field.
        let separator = self.table.format.separator();
        let special = |byte: u8| byte == separator || matches!(byte, b'"' | b'\n' | b'\r' | b';' | b'\t');
        if text.iter().fold(false, |found, &byte| found | special(byte)) {
            self.out.push(b'"');
            self.out.extend_from_slice(prefix);
            for &byte in text {
                self.out.push(byte);
                if byte == b'"' {
                    self.out.push(byte);
                }
            }
            self.out.push(b'"');
        } else {
            self.out.extend_from_slice(prefix);
            self.out.extend_from_slice(text);
        }
        self
    }

    #[inline]
    pub(crate) fn end(&mut self) {
        debug_assert_eq!(self.column, self.table.names.len());
        if self.is_json() {
            self.out.push(b'}');
        }
        self.out.push(b'\n');
    }
}

#[inline]
fn write_number(out: &mut Vec<u8>, mut number: u64) {
    let mut digits = [0; 40];
    let mut first = 20;
    loop {
        first -= 1;
        digits[first] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    // A copy of fixed length is cheaper than a call of memcpy.
    out.extend_from_slice(&digits[first..first + 20]);
    out.truncate(out.len() - first);
}

fn write_json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a Vec takes every write");
}

pub(super) fn is_formula(text: &[u8]) -> bool {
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

    fn sample(format: Format) -> String {
        let table = Table::new(format, ["n", "er", "status", "none", "no\"te"]);
        let mut out = table.header();
        table
            .row(&mut out)
            .number(u64::MAX)
            .rating(SeRating::from_tenths(105))
            .word("ok")
            .empty()
            .text("a,\"b\"\n")
            .end();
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
