//! Builds Arrow arrays from staged JSON, in one pass over it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Float64Builder, Int64Builder, StringBuilder};
use arrow_array::{ArrayRef, ListArray, StructArray, new_null_array};
use arrow_buffer::{NullBufferBuilder, OffsetBuffer};
use arrow_row::{RowConverter, Rows};
use arrow_schema::{ArrowError, DataType, FieldRef, Fields};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Codec;

pub(super) enum ColumnBuilder {
    Flags(BooleanBuilder),
    Integers(Int64Builder),
    Floats(Float64Builder),
    Texts(StringBuilder),
    RowFormat { converter: Arc<RowConverter>, rows: Rows, null: Rows },
    Lists { item: FieldRef, items: Box<Self>, lengths: Vec<usize>, nulls: NullBufferBuilder },
    Structs { fields: Fields, members: Vec<Self>, nulls: NullBufferBuilder },
}

impl ColumnBuilder {
    pub(super) fn new(data_type: &DataType) -> Result<Self, ArrowError> {
        let nulls = NullBufferBuilder::new(0);
        Ok(match (Codec::of(data_type), data_type) {
            (None, _) => return Err(ArrowError::NotYetImplemented(format!("a column of {data_type}"))),
            (Some(Codec::RowFormat(converter)), _) => {
                let null = converter.convert_columns(&[new_null_array(data_type, 1)])?;
                Self::RowFormat { rows: converter.empty_rows(0, 0), null, converter }
            }
            (_, DataType::Dictionary(_, values)) => Self::new(values)?,
            (_, DataType::Boolean) => Self::Flags(BooleanBuilder::new()),
            (_, DataType::Int64) => Self::Integers(Int64Builder::new()),
            (_, DataType::Float64) => Self::Floats(Float64Builder::new()),
            (_, DataType::List(item)) => {
                let items = Box::new(Self::new(item.data_type())?);
                Self::Lists { item: Arc::clone(item), items, lengths: Vec::new(), nulls }
            }
            (_, DataType::Struct(fields)) => Self::of_members(fields)?,
            _ => Self::Texts(StringBuilder::new()),
        })
    }

    /// Of objects whose keys come in this order, as a row's do.
    pub(super) fn of_members(fields: &Fields) -> Result<Self, ArrowError> {
        let members = fields.iter().map(|field| Self::new(field.data_type())).collect::<Result<_, _>>()?;
        Ok(Self::Structs { fields: fields.clone(), members, nulls: NullBufferBuilder::new(0) })
    }

    /// `None` if the text is not of the column's type. A column of text takes any JSON as it was written.
    fn push(&mut self, json: &str) -> Option<()> {
        fn number<T: FromStr>(json: &str) -> Option<T> {
            // NaN and infinity stand in quotes.
            json.trim_matches('"').parse().ok()
        }
        match self {
            _ if json == "null" => self.push_null(),
            Self::Flags(flags) => flags.append_value(json.parse().ok()?),
            Self::Integers(integers) => integers.append_value(number(json)?),
            Self::Floats(floats) => floats.append_value(number(json)?),
            Self::Texts(texts) => texts.append_value(unquoted(json)),
            Self::RowFormat { converter, rows, .. } => {
                rows.push(converter.parser().parse(&hex::decode(json.trim_matches('"')).ok()?));
            }
            Self::Lists { .. } | Self::Structs { .. } => return None,
        }
        Some(())
    }

    fn push_null(&mut self) {
        match self {
            Self::Flags(flags) => flags.append_null(),
            Self::Integers(integers) => integers.append_null(),
            Self::Floats(floats) => floats.append_null(),
            Self::Texts(texts) => texts.append_null(),
            Self::RowFormat { rows, null, .. } => rows.push(null.row(0)),
            Self::Lists { lengths, nulls, .. } => {
                lengths.push(0);
                nulls.append_null();
            }
            Self::Structs { members, nulls, .. } => {
                members.iter_mut().for_each(Self::push_null);
                nulls.append_null();
            }
        }
    }

    /// Leaves the builder empty. A dictionary comes back as its values, so the type may differ from the one asked for.
    pub(super) fn finish(&mut self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Self::Flags(flags) => Arc::new(flags.finish()),
            Self::Integers(integers) => Arc::new(integers.finish()),
            Self::Floats(floats) => Arc::new(floats.finish()),
            Self::Texts(texts) => Arc::new(texts.finish()),
            Self::RowFormat { converter, rows, .. } => {
                converter.convert_rows(&std::mem::replace(rows, converter.empty_rows(0, 0)))?.remove(0)
            }
            Self::Lists { item, items, lengths, nulls } => {
                let (offsets, items) = (OffsetBuffer::from_lengths(lengths.drain(..)), items.finish()?);
                Arc::new(ListArray::try_new(field_for(item, &items), offsets, items, nulls.finish())?)
            }
            Self::Structs { fields, members, nulls } => {
                let arrays = members.iter_mut().map(Self::finish).collect::<Result<Vec<_>, _>>()?;
                let fields = fields.iter().zip(&arrays).map(|(field, array)| field_for(field, array));
                Arc::new(StructArray::try_new(fields.collect(), arrays, nulls.finish())?)
            }
        })
    }
}

pub(super) fn field_for(declared: &FieldRef, array: &ArrayRef) -> FieldRef {
    Arc::new(declared.as_ref().clone().with_data_type(array.data_type().clone()))
}

fn unquoted(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if text.contains('\\') => serde_json::from_str(json).map_or(text.into(), Cow::Owned),
        text => text.unwrap_or(json).into(),
    }
}

impl<'de> DeserializeSeed<'de> for &mut ColumnBuilder {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if let ColumnBuilder::Lists { .. } | ColumnBuilder::Structs { .. } = self {
            return json.deserialize_any(self);
        }
        self.push(<&RawValue>::deserialize(json)?.get()).ok_or_else(misfit)
    }
}

fn misfit<E: de::Error>() -> E {
    E::custom("a value does not fit its column")
}

impl<'de> Visitor<'de> for &mut ColumnBuilder {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push_null();
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let ColumnBuilder::Lists { items, lengths, nulls, .. } = self else { return Err(misfit()) };
        let mut length = 0;
        while list.next_element_seed(&mut **items)?.is_some() {
            length += 1;
        }
        lengths.push(length);
        nulls.append_non_null();
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let ColumnBuilder::Structs { members, nulls, .. } = self else { return Err(misfit()) };
        for member in members {
            object.next_key::<IgnoredAny>()?.ok_or_else(misfit)?;
            object.next_value_seed(member)?;
        }
        nulls.append_non_null();
        Ok(())
    }
}
