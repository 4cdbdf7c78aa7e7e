//! JSON values, parsed only as far as is needed, and their text as a grid is read from it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::block::Field;
use crate::input::window::{is_comment, lines, trim};

/// The deepest nesting of arrays and objects.
pub(super) const MAX_NESTING: usize = 64;

/// An object's members in their order, with the values unparsed.
pub(super) struct Object<'a>(pub(super) Vec<(Cow<'a, str>, &'a RawValue)>);

#[derive(serde::Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct MemberVisitor;
        impl<'de> Visitor<'de> for MemberVisitor {
            type Value = Object<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                let mut members = Vec::new();
                while let Some((JsonString(key), value)) = map.next_entry()? {
                    members.push((key, value));
                }
                Ok(Object(members))
            }
        }
        deserializer.deserialize_map(MemberVisitor)
    }
}

impl<'a> Object<'a> {
    pub(super) fn of(value: &'a RawValue) -> Option<Self> {
        value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok())?
    }

    fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }

    pub(super) fn at(&self, path: &[String]) -> Option<&'a RawValue> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.get(first)?, |value, key| Self::of(value)?.get(key))
    }

    /// Calls `visit` with each value that is not an object, and its keys from the outermost object inwards.
    pub(super) fn leaves(&self, path: &mut Vec<String>, visit: &mut dyn FnMut(&[String], &'a RawValue)) {
        for (key, value) in &self.0 {
            path.push(key.to_string());
            match Self::of(value) {
                Some(object) => object.leaves(path, visit),
                None => visit(path, value),
            }
            path.pop();
        }
    }
}

/// The elements of an array, or the values of an object.
pub(super) fn children(value: &RawValue) -> Option<Vec<&RawValue>> {
    let elements = || value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?;
    Object::of(value).map(|object| object.0.into_iter().map(|(_, value)| value).collect()).or_else(elements)
}

/// A list of cells as it is written, the values of any other list each on its own lines, and nothing for `null`.
pub(super) fn text_of(value: &RawValue) -> Cow<'_, [u8]> {
    match value.get() {
        "null" => Cow::default(),
        text if text.starts_with(['[', '{']) && (text.contains(['{', '\\']) || is_list_of_words(text)) => {
            children(value).unwrap_or_default().into_iter().map(text_of).collect::<Vec<_>>().join(&b"\n\n"[..]).into()
        }
        _ => field_of(value).text,
    }
}

/// Whether a list has a string that is longer than a grid's row.
fn is_list_of_words(list: &str) -> bool {
    list.split('"').skip(1).step_by(2).any(|string| string.len() > 40)
}

/// The bytes that are not within a string, each with its place.
fn outside_strings(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut is_escaped) = (false, false);
    text.iter().copied().enumerate().filter(move |&(_, byte)| {
        in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !in_string
    })
}

/// Puts in quotes the `NaN` and `Infinity` that Python writes, which are not JSON.
pub(super) fn standard(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut mended, mut copied) = (Vec::new(), 0);
    for (at, _) in memchr::memchr2(b'N', b'I', text).into_iter().flat_map(|_| outside_strings(text)) {
        let is_here = |word: &&[u8]| at >= copied && text[at..].starts_with(word);
        if let Some(word) = [&b"NaN"[..], b"Infinity", b"-Infinity"].into_iter().find(is_here) {
            mended.extend([&text[copied..at], b"\"", word, b"\""].concat());
            copied = at + word.len();
        }
    }
    if copied == 0 { text.into() } else { [&mended, &text[copied..]].concat().into() }
}

/// Blanks out what people add by hand: comment lines, and commas before a closing bracket or between top-level values.
pub(super) fn relaxed(text: &[u8]) -> Vec<u8> {
    let mut mended = text.to_vec();
    for line in lines(text).filter(|line| is_comment(trim(line))) {
        mended[line.as_ptr().addr() - text.as_ptr().addr()..][..line.len()].fill(b' ');
    }
    let (mut depth, mut comma, mut spare) = (0_usize, None, Vec::new());
    for (at, byte) in outside_strings(&mended).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                spare.extend(comma);
            }
            b',' if depth == 0 => spare.push(at),
            _ => {}
        }
        comma = (byte == b',').then_some(at);
    }
    spare.into_iter().for_each(|at| mended[at] = b' ');
    mended
}

pub(super) fn is_too_deep(text: &[u8]) -> bool {
    let mut depth = 0_usize;
    memchr::memchr2_iter(b'[', b'{', text).nth(MAX_NESTING).is_some()
        && outside_strings(text).any(|(_, byte)| {
            depth = (depth + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
            depth > MAX_NESTING
        })
}

pub(super) fn field_of(value: &RawValue) -> Field<'_> {
    match value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok()).flatten() {
        Some(JsonString(Cow::Borrowed(text))) => Field::text(text.as_bytes()),
        Some(JsonString(Cow::Owned(text))) => Field::text(text.into_bytes()),
        None => Field { text: value.get().as_bytes().into(), is_json: true },
    }
}
