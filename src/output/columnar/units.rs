//! Times in the units that Parquet has. Others would be stored as bare numbers, and pyarrow and DuckDB read them so.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Date64Type, Time32MillisecondType, Time32SecondType, TimestampMillisecondType, TimestampSecondType,
};
use arrow_array::{Array, ArrayRef, FixedSizeListArray, GenericListArray, OffsetSizeTrait, StructArray};
use arrow_schema::{DataType, TimeUnit};

use super::builder::field_for;

const MILLISECONDS_A_DAY: i64 = 86_400_000;

pub(super) fn for_parquet(array: &ArrayRef) -> ArrayRef {
    match array.data_type() {
        DataType::Timestamp(TimeUnit::Second, zone) => {
            let seconds = array.as_primitive::<TimestampSecondType>();
            let times = seconds.unary::<_, TimestampMillisecondType>(|time| time.saturating_mul(1000));
            Arc::new(times.with_timezone_opt(zone.clone()))
        }
        DataType::Time32(TimeUnit::Second) => {
            let seconds = array.as_primitive::<Time32SecondType>();
            Arc::new(seconds.unary::<_, Time32MillisecondType>(|time| time.saturating_mul(1000)))
        }
        DataType::Date64 => {
            let dates = array.as_primitive::<Date64Type>();
            Arc::new(dates.unary::<_, Date32Type>(|date| date.div_euclid(MILLISECONDS_A_DAY) as i32))
        }
        DataType::List(_) => list(array.as_list::<i32>()),
        DataType::LargeList(_) => list(array.as_list::<i64>()),
        DataType::FixedSizeList(_, 1..) => {
            let (item, size, items, nulls) = array.as_fixed_size_list().clone().into_parts();
            let items = for_parquet(&items);
            Arc::new(FixedSizeListArray::new(field_for(&item, &items), size, items, nulls))
        }
        DataType::Struct(fields) if !fields.is_empty() => {
            let members: Vec<_> = array.as_struct().columns().iter().map(for_parquet).collect();
            let fields = fields.iter().zip(&members).map(|(field, member)| field_for(field, member)).collect();
            Arc::new(StructArray::new(fields, members, array.nulls().cloned()))
        }
        _ => Arc::clone(array),
    }
}

fn list<O: OffsetSizeTrait>(lists: &GenericListArray<O>) -> ArrayRef {
    let (item, offsets, items, nulls) = lists.clone().into_parts();
    let items = for_parquet(&items);
    Arc::new(GenericListArray::new(field_for(&item, &items), offsets, items, nulls))
}
