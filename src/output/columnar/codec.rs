//! How the values of an Arrow type are staged.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_row::{RowConverter, SortField};
use arrow_schema::DataType;

use crate::input::{self, arrow_field};

/// Stages the values of one Arrow type without loss.
#[derive(Clone, Debug)]
pub(in crate::output) enum Codec {
    /// JSON holds the type exactly.
    Json,
    /// Any other type goes in Arrow's row format, as hexadecimal text.
    RowFormat(Arc<RowConverter>),
}

fn fits_json(data_type: &DataType) -> bool {
    match data_type {
        DataType::Boolean | DataType::Int64 | DataType::Float64 | DataType::Utf8 => true,
        // Staged as its values are, since an Arrow file gives those back.
        DataType::Dictionary(_, values) => fits_json(values),
        DataType::List(item) => fits_json(item.data_type()),
        DataType::Struct(fields) => !fields.is_empty() && fields.iter().all(|field| fits_json(field.data_type())),
        _ => false,
    }
}

impl Codec {
    /// `None` for a type that cannot be written, such as a union.
    pub(in crate::output) fn of(data_type: &DataType) -> Option<Self> {
        match data_type {
            _ if fits_json(data_type) => Some(Self::Json),
            DataType::Union(..) => None,
            _ => Some(Self::RowFormat(Arc::new(RowConverter::new(vec![SortField::new(data_type.clone())]).ok()?))),
        }
    }

    pub(in crate::output) fn stage<'a>(&self, array: &'a ArrayRef, row: usize) -> input::Field<'a> {
        let Self::RowFormat(converter) = self else { return arrow_field(array, row) };
        let rows = converter.convert_columns(&[array.slice(row, 1)]).expect("the array has the codec's type");
        input::Field { text: Cow::Owned(hex::encode(rows.row(0).data()).into_bytes()), is_json: false }
    }
}

#[cfg(test)]
mod tests {
    use arrow_array::{BinaryArray, Int32Array};

    use super::*;

    /// An unfinished run holds these bytes, and Arrow does not promise them. If this fails, such runs need a migration.
    #[test]
    fn the_row_format_is_the_one_that_was_released() {
        let staged = |array: ArrayRef| Codec::of(array.data_type()).unwrap().stage(&array, 0).text.into_owned();
        assert_eq!(staged(Arc::new(Int32Array::from(vec![5]))), b"0180000005");
        assert_eq!(staged(Arc::new(BinaryArray::from_vec(vec![b"\xff"]))), b"02ff0000000000000001");
    }
}
