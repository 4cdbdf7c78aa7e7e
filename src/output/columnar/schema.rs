//! The Arrow type of each kind of column.

use arrow_schema::{DataType, Field};

use crate::output::writer::TableColumn;
use crate::value::{Kind, TraceDetail};

/// Whole numbers are signed, since Spark has no others.
pub(super) fn field_of(column: &TableColumn) -> Field {
    let data_type = match column.kind {
        Kind::Flag => DataType::Boolean,
        Kind::Integer => DataType::Int64,
        Kind::Tenths | Kind::Decimal => DataType::Float64,
        Kind::Word | Kind::Grid | Kind::Text => DataType::Utf8,
        Kind::Trace(detail) => trace_type(detail),
    };
    let field = column.kept.as_ref().map_or_else(|| Field::new("", data_type, true), |(field, _)| Field::clone(field));
    field.with_name(&column.name).with_nullable(true)
}

/// The keys stand in the order in which a trace writes them.
fn trace_type(detail: TraceDetail) -> DataType {
    let (text, texts) = (DataType::Utf8, DataType::new_list(DataType::Utf8, true));
    let keys = [
        ("technique", &text, true),
        ("placements", &texts, true),
        ("eliminations", &texts, true),
        ("proof", &text, detail.proofs),
        ("grid", &text, detail.candidates),
        ("candidates", &texts, detail.candidates),
    ];
    let fields =
        keys.into_iter().filter(|key| key.2).map(|(name, data_type, _)| Field::new(name, data_type.clone(), true));
    DataType::new_list(DataType::Struct(fields.collect()), true)
}
