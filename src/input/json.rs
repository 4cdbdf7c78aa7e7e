//! JSON Lines: an object on each line, whose keys are the columns.

use std::borrow::Cow;
use std::fmt;

use hashbrown::HashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::block::Field;
use super::cells;
use super::error::{Malformed, excerpt};
use super::window::trim;
use crate::board::Puzzle;

/// The deepest nesting of arrays and objects.
const MAX_NESTING: usize = 64;

#[derive(Debug)]
pub(super) struct JsonLines {
    /// Keys from the outermost object inwards.
    pub(super) puzzle: Vec<String>,
    pub(super) solution: Option<Vec<String>>,
    /// The kept keys, each with its place among the fields.
    pub(super) places: HashMap<String, usize>,
}

/// An object's members in their order, with the values unparsed.
pub(super) struct Object<'a>(pub(super) Vec<(Cow<'a, str>, &'a RawValue)>);

#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Members;
        impl<'de> Visitor<'de> for Members {
            type Value = Object<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                let mut members = Vec::new();
                while let Some((Text(key), value)) = map.next_entry()? {
                    members.push((key, value));
                }
                Ok(Object(members))
            }
        }
        deserializer.deserialize_map(Members)
    }
}

impl<'a> Object<'a> {
    pub(super) fn parse(line: &'a [u8]) -> Result<Self, Malformed> {
        if is_too_deep(line) {
            return Err(Malformed::new(format!("JSON nested more than {MAX_NESTING} levels deep")));
        }
        serde_json::from_slice(trim(line))
            .map_err(|error| Malformed::new(format!("not a JSON object: {error}").replace("line 1 column", "byte")))
    }

    fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }

    fn at(&self, path: &[String]) -> Option<&'a RawValue> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.get(first)?, |value, key| inner(value)?.get(key))
    }

    /// Calls `visit` with the path and text of each value that is not an object.
    pub(super) fn leaves(&self, path: &mut Vec<String>, visit: &mut impl FnMut(&[String], Cow<'a, [u8]>)) {
        for (key, value) in &self.0 {
            path.push(key.to_string());
            match inner(value) {
                Some(object) => object.leaves(path, visit),
                None => visit(path, text_of(value)),
            }
            path.pop();
        }
    }
}

/// Puts in quotes the `NaN` and `Infinity` that Python writes, which are not JSON.
pub(super) fn standard(line: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr2(b'N', b'I', line).is_none() {
        return line.into();
    }
    let (mut mended, mut copied, mut at, mut in_string) = (Vec::new(), 0, 0, false);
    while let Some(rest @ [byte, ..]) = line.get(at..) {
        let word =
            [&b"NaN"[..], b"Infinity", b"-Infinity"].into_iter().find(|word| !in_string && rest.starts_with(word));
        if let Some(word) = word {
            mended.extend([&line[copied..at], b"\"", word, b"\""].concat());
            copied = at + word.len();
        }
        in_string ^= *byte == b'"';
        at += word.map_or(1 + usize::from(*byte == b'\\'), <[u8]>::len);
    }
    if copied == 0 { line.into() } else { [&mended, &line[copied..]].concat().into() }
}

fn inner(value: &RawValue) -> Option<Object<'_>> {
    value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok())?
}

fn is_too_deep(line: &[u8]) -> bool {
    if memchr::memchr2_iter(b'[', b'{', line).nth(MAX_NESTING).is_none() {
        return false;
    }
    let (mut depth, mut in_string, mut bytes) = (0_usize, false, line.iter());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) if depth == MAX_NESTING => return true,
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}

fn field_of(value: &RawValue) -> Field<'_> {
    match value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok()).flatten() {
        Some(Text(Cow::Borrowed(text))) => Field::text(text.as_bytes().into()),
        Some(Text(Cow::Owned(text))) => Field::text(text.into_bytes().into()),
        None => Field { text: value.get().as_bytes().into(), is_json: true },
    }
}

/// A value as a puzzle is read from it: `null` is empty, and within an array an empty cell.
fn text_of(value: &RawValue) -> Cow<'_, [u8]> {
    match value.get() {
        "null" => Cow::default(),
        array if array.starts_with('[') => array.replace("null", "0").replace("\"\"", "0").into_bytes().into(),
        _ => field_of(value).text,
    }
}

impl JsonLines {
    pub(super) fn puzzle(&self, line: &[u8]) -> Result<Puzzle, Malformed> {
        let missing = || Malformed::new(format!("the object has no key {}", excerpt(self.puzzle.join(".").as_bytes())));
        let line = standard(line);
        let object = Object::parse(&line)?;
        let puzzle = cells::field(&text_of(object.at(&self.puzzle).ok_or_else(missing)?))?;
        let solution = || object.at(self.solution.as_ref()?);
        if cells::is_full(&puzzle) && solution().is_some_and(|value| !cells::may_be_solution(&text_of(value))) {
            return Err(Malformed::new(cells::SOLUTION_FOR_PUZZLE));
        }
        Ok(puzzle)
    }

    pub(super) fn solution(&self, line: &[u8]) -> Option<Vec<u8>> {
        let (path, line) = (self.solution.as_ref()?, standard(line));
        let value = Object::parse(&line).ok().and_then(|object| object.at(path));
        Some(value.map_or_else(Cow::default, text_of).into_owned())
    }

    /// The values of the kept keys, empty where the line lacks one. Calls `unkept` with each other key.
    pub(super) fn kept<'a>(&self, line: &'a [u8], mut unkept: impl FnMut(&str)) -> Vec<Field<'a>> {
        match standard(line) {
            Cow::Borrowed(line) => self.values(line, &mut unkept),
            Cow::Owned(mended) => {
                let owned = |Field { text, is_json }: Field<'_>| Field { text: text.into_owned().into(), is_json };
                self.values(&mended, &mut unkept).into_iter().map(owned).collect()
            }
        }
    }

    fn values<'a>(&self, line: &'a [u8], unkept: &mut impl FnMut(&str)) -> Vec<Field<'a>> {
        let mut values = vec![None; self.places.len()];
        for (key, value) in Object::parse(line).map_or_else(|_| Vec::new(), |object| object.0) {
            match self.places.get(&*key) {
                Some(&place) => _ = values[place].get_or_insert(value),
                None => unkept(&key),
            }
        }
        values.into_iter().map(|value| value.map_or_else(|| Field::text(Cow::default()), field_of)).collect()
    }
}
