//! Writes JSON Lines.

use super::writer::{TableColumn, Writer};
use crate::value::Value;

#[derive(Clone)]
pub(super) struct JsonlWriter {
    /// What stands before each column's value.
    keys: Vec<Vec<u8>>,
}

impl JsonlWriter {
    pub(super) fn new(columns: &[TableColumn]) -> Self {
        let key = |(index, column): (usize, &TableColumn)| {
            let mut key = vec![if index == 0 { b'{' } else { b',' }];
            write_string(&column.name, &mut key);
            key.push(b':');
            key
        };
        Self { keys: columns.iter().enumerate().map(key).collect() }
    }
}

impl Writer for JsonlWriter {
    #[inline(always)]
    fn fields(&self, first: usize, values: &[Value<'_>], out: &mut Vec<u8>) {
        for (key, value) in self.keys[first..].iter().zip(values) {
            out.extend_from_slice(key);
            match value {
                Value::Empty => out.extend_from_slice(b"null"),
                Value::Trace(trace) => trace.write_json(out),
                Value::Text(text) => write_string(text, out),
                Value::UserText(text) => write_string(&String::from_utf8_lossy(text), out),
                Value::Word(_) | Value::Puzzle(_) | Value::Solution(_) => {
                    out.push(b'"');
                    value.write_to(out);
                    out.push(b'"');
                }
                Value::Flag(_) | Value::Integer(_) | Value::Tenths(_) | Value::Decimal(..) | Value::Json(_) => {
                    value.write_to(out)
                }
            }
        }
    }

    fn end_row(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"}\n");
    }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a Vec takes every write");
}
