//! The values of Arrow arrays, as text.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{
    Array, downcast_dictionary_array, downcast_integer_array, downcast_run_array, downcast_temporal_array,
};
use arrow_schema::DataType;
use serde_json::json;

use super::json_value::text_of;
use crate::input::block::Field;

/// Where a value really is, if its array only refers to it.
fn resolved(array: &dyn Array, row: usize) -> Option<(&dyn Array, usize)> {
    match array.data_type() {
        DataType::Null => None,
        _ if array.is_null(row) => None,
        DataType::Dictionary(..) => {
            downcast_dictionary_array!(array => resolved(array.values(), array.key(row)?), _ => None)
        }
        DataType::RunEndEncoded(..) => {
            downcast_run_array!(array => resolved(array.values(), array.get_physical_index(row)), _ => None)
        }
        DataType::Union(..) => {
            resolved(array.as_union().child(array.as_union().type_id(row)), array.as_union().value_offset(row))
        }
        _ => Some((array, row)),
    }
}

fn bytes(array: &dyn Array, row: usize) -> Option<&[u8]> {
    Some(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().value(row).as_bytes(),
        DataType::LargeUtf8 => array.as_string::<i64>().value(row).as_bytes(),
        DataType::Utf8View => array.as_string_view().value(row).as_bytes(),
        DataType::Binary => array.as_binary::<i32>().value(row),
        DataType::LargeBinary => array.as_binary::<i64>().value(row),
        DataType::BinaryView => array.as_binary_view().value(row),
        DataType::FixedSizeBinary(_) => array.as_fixed_size_binary().value(row),
        _ => return None,
    })
}

/// A list's elements, as a part of another array.
fn elements(array: &dyn Array, row: usize) -> Option<(&dyn Array, Range<usize>)> {
    macro_rules! offsets {
        ($list:expr, $values:ident, $length:ident) => {{
            let (list, start) = ($list, $list.value_offsets()[row] as usize);
            Some((list.$values() as &dyn Array, start..start + list.$length(row) as usize))
        }};
    }
    match array.data_type() {
        DataType::List(_) => offsets!(array.as_list::<i32>(), values, value_length),
        DataType::LargeList(_) => offsets!(array.as_list::<i64>(), values, value_length),
        DataType::ListView(_) => offsets!(array.as_list_view::<i32>(), values, value_size),
        DataType::LargeListView(_) => offsets!(array.as_list_view::<i64>(), values, value_size),
        DataType::Map(..) => offsets!(array.as_map(), entries, value_length),
        &DataType::FixedSizeList(_, size) => {
            Some((array.as_fixed_size_list().values(), row * size as usize..(row + 1) * size as usize))
        }
        _ => None,
    }
}

/// A value as a kept column shows it: text as it is, and anything else as JSON.
pub(crate) fn field(array: &dyn Array, row: usize) -> Field<'_> {
    let of_json = |json: String| Field { text: json.into_bytes().into(), is_json: true };
    let Some((array, row)) = resolved(array, row) else { return Field { text: b"null".into(), is_json: true } };
    let as_json = |array, row| match field(array, row) {
        Field { text, is_json: true } => String::from_utf8_lossy(&text).into_owned(),
        Field { text, .. } => json!(String::from_utf8_lossy(&text)).to_string(),
    };
    if let Some(bytes) = bytes(array, row) {
        Field::text(bytes)
    } else if let Some((values, rows)) = elements(array, row) {
        of_json(format!("[{}]", rows.map(|row| as_json(values, row)).collect::<Vec<_>>().join(",")))
    } else if let Some(parts) = array.as_struct_opt() {
        let members = parts.fields().iter().zip(parts.columns());
        let members = members.map(|(field, column)| format!("{}:{}", json!(field.name()), as_json(column, row)));
        of_json(format!("{{{}}}", members.collect::<Vec<_>>().join(",")))
    } else {
        match number(array, row) {
            // NaN and infinity are not JSON.
            Some(number) if !number.ends_with(['N', 'f']) => of_json(number),
            number => Field::text(number.or_else(|| time(array, row)).unwrap_or_default().into_bytes()),
        }
    }
}

/// Or a truth value.
fn number(array: &dyn Array, row: usize) -> Option<String> {
    Some(downcast_integer_array!(
        array => array.value(row).to_string(),
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Float16 => format!("{:?}", array.as_primitive::<Float16Type>().value(row).to_f32()),
        DataType::Float32 => format!("{:?}", array.as_primitive::<Float32Type>().value(row)),
        DataType::Float64 => format!("{:?}", array.as_primitive::<Float64Type>().value(row)),
        DataType::Decimal32(..) => array.as_primitive::<Decimal32Type>().value_as_string(row),
        DataType::Decimal64(..) => array.as_primitive::<Decimal64Type>().value_as_string(row),
        DataType::Decimal128(..) => array.as_primitive::<Decimal128Type>().value_as_string(row),
        DataType::Decimal256(..) => array.as_primitive::<Decimal256Type>().value_as_string(row),
        _ => return None,
    ))
}

/// As ISO 8601. A time with a zone is given in UTC.
fn time(array: &dyn Array, row: usize) -> Option<String> {
    use arrow_schema::{IntervalUnit, TimeUnit};
    macro_rules! show {
        ($type:ty, $method:ident) => {
            Some(format!("{:?}", array.as_primitive::<$type>().$method(row)))
        };
    }
    let duration = |duration: Option<_>| duration.as_ref().map(ToString::to_string);
    downcast_temporal_array!(
        array => match array.data_type() {
            DataType::Timestamp(_, zone) => Some(format!("{:?}{}", array.value_as_datetime(row)?, zone.as_ref().map_or("", |_| "Z"))),
            DataType::Date32 | DataType::Date64 => Some(array.value_as_date(row)?.to_string()),
            _ => Some(array.value_as_time(row)?.to_string()),
        },
        DataType::Duration(TimeUnit::Second) => duration(array.as_primitive::<DurationSecondType>().value_as_duration(row)),
        DataType::Duration(TimeUnit::Millisecond) => duration(array.as_primitive::<DurationMillisecondType>().value_as_duration(row)),
        DataType::Duration(TimeUnit::Microsecond) => duration(array.as_primitive::<DurationMicrosecondType>().value_as_duration(row)),
        DataType::Duration(TimeUnit::Nanosecond) => duration(array.as_primitive::<DurationNanosecondType>().value_as_duration(row)),
        DataType::Interval(IntervalUnit::YearMonth) => show!(IntervalYearMonthType, value),
        DataType::Interval(IntervalUnit::DayTime) => show!(IntervalDayTimeType, value),
        DataType::Interval(IntervalUnit::MonthDayNano) => show!(IntervalMonthDayNanoType, value),
        _ => None,
    )
}

/// A value as a grid is read from it, which is as from JSON.
pub(super) fn grid_text(array: &dyn Array, row: usize) -> Cow<'_, [u8]> {
    let mut digits = Vec::new();
    if append_digits(array, row, 81, &mut digits).is_some() {
        return digits.into();
    }
    let Field { text, is_json } = field(array, row);
    let value = is_json.then(|| serde_json::from_slice(&text).ok()).flatten();
    value.map(|value| text_of(value).into_owned()).map_or(text, Cow::Owned)
}

/// The fast path: a list of exactly `count` digits, or of nine lists of nine.
fn append_digits(array: &dyn Array, row: usize, count: usize, digits: &mut Vec<u8>) -> Option<()> {
    let (values, mut rows) = elements(array, row).filter(|_| array.is_valid(row))?;
    digits.reserve(count);
    if count == 81 && rows.len() == 9 {
        return rows.try_for_each(|row| append_digits(values, row, 9, digits));
    }
    (rows.len() == count && values.null_count() == 0).then_some(())?;
    downcast_integer_array!(
        values => values.values()[rows].iter().try_for_each(|&value| {
            (0..=9).contains(&value).then(|| digits.push(b'0' + arrow_buffer::ArrowNativeType::as_usize(value) as u8))
        }),
        _ => None,
    )
}
