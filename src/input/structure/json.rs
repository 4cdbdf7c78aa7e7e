//! JSON Lines: an object on each line, whose keys are the columns.

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;

use super::columns::{ChosenColumns, ColumnChooser, MAX_COLUMNS};
use super::json_value::{MAX_NESTING, Object, field_of, is_too_deep, standard, text_of};
use super::sample::{Detection, TextLayout, TextSample};
use crate::board::Puzzle;
use crate::input::block::{Field, Record, RecordSyntax};
use crate::input::error::{Malformed, Refusal, excerpt};
use crate::input::grid;
use crate::input::window::{TextShape, is_comment, trim};

struct JsonLines {
    /// Keys from the outermost object inwards.
    puzzle: Vec<String>,
    answer: Option<Vec<String>>,
    /// The kept keys, each with its place among the fields.
    places: HashMap<String, usize>,
    /// The objects come from all over a document, so one that lacks the puzzle's key is searched.
    is_loose: bool,
}

fn parse(line: &[u8]) -> Result<Object<'_>, Malformed> {
    if is_too_deep(line) {
        return Err(Malformed::new(format!("JSON nested more than {MAX_NESTING} levels deep")));
    }
    serde_json::from_slice(trim(line))
        .map_err(|error| Malformed::new(format!("not a JSON object: {error}").replace("line 1 column", "byte")))
}

pub(super) fn detect(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    if !matches!(sample.first, [b'{', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'}', ..])) {
        return Ok(Detection::No);
    }
    if sample.options.keep && !sample.is_last {
        return Ok(Detection::Undecided);
    }
    let lines: Vec<_> = sample.lines.iter().map(|&line| standard(sample.of(line))).collect();
    let objects: Vec<_> = lines.iter().filter_map(|line| parse(line).ok()).collect();
    let (mut chooser, mut paths, mut indexes) = (ColumnChooser::new(sample.options), Vec::new(), HashMap::new());
    for object in &objects {
        let mut row = Vec::new();
        object.leaves(&mut Vec::new(), &mut |path, value| {
            if paths.len() < MAX_COLUMNS && path.iter().map(String::len).sum::<usize>() <= 1024 {
                let index =
                    indexes.entry(path.to_vec()).or_insert_with(|| chooser.add_column(path.join(".").as_bytes()));
                paths.extend((*index == paths.len()).then(|| path.to_vec()));
                row.push((*index, text_of(value)));
            }
        });
        chooser.add_row(row.into_iter())?;
    }
    if objects.is_empty() {
        // Each line gets a row that says what is wrong with it.
        paths.push(vec![sample.options.column.clone().unwrap_or_else(|| "puzzle".to_owned())]);
        chooser.add_column(paths[0][0].as_bytes());
    }
    let choice = chooser.finish(sample.is_last)?;
    let Some(ChosenColumns { puzzle, answer, mut outline }) = choice else { return Ok(Detection::Undecided) };
    let mut places = HashMap::new();
    for (key, _) in objects.iter().flat_map(|object| &object.0) {
        if places.len() < MAX_COLUMNS && !places.contains_key(&**key) {
            places.insert(key.to_string(), places.len());
            outline.header.push(key.as_bytes().to_vec());
        }
    }
    let is_loose = sample.is_converted && sample.options.column.is_none();
    let json =
        JsonLines { puzzle: paths[puzzle].clone(), answer: answer.map(|at| paths[at].clone()), places, is_loose };
    Ok(Detection::Layout(TextLayout::new(outline, Arc::new(json), |window, line| {
        Ok(line.cut(match trim(window.of(line)) {
            [] => TextShape::Gap,
            text if is_comment(text) => TextShape::Title,
            _ => TextShape::Line,
        }))
    })))
}

impl RecordSyntax for JsonLines {
    fn puzzle(&self, record: &Record<'_>) -> Result<Puzzle, Malformed> {
        let line = standard(record.raw());
        let object = parse(&line)?;
        if let Some(value) = object.at(&self.puzzle) {
            return grid::beside(&text_of(value), || object.at(self.answer.as_ref()?).map(text_of));
        }
        let values: Vec<_> = object.0.iter().filter(|_| self.is_loose).map(|(_, value)| text_of(value)).collect();
        let elsewhere = grid::field(&values.join(&b"\n\n"[..])).ok().filter(|puzzle| !grid::is_full(puzzle));
        elsewhere.ok_or_else(|| {
            Malformed::new(format!("the object has no key {}", excerpt(self.puzzle.join(".").as_bytes())))
        })
    }

    fn answer<'a>(&'a self, record: &Record<'a>) -> Option<Cow<'a, [u8]>> {
        let (path, line) = (self.answer.as_ref()?, standard(record.raw()));
        let value = parse(&line).ok().and_then(|object| object.at(path));
        Some(value.map_or_else(Cow::default, text_of).into_owned().into())
    }

    fn fields<'a>(&'a self, record: &Record<'a>, unkept: &mut dyn FnMut(&str)) -> Vec<Field<'a>> {
        let owned = |Field { text, is_json }: Field<'_>| Field { text: text.into_owned().into(), is_json };
        match standard(record.raw()) {
            Cow::Borrowed(line) => self.values(line, unkept),
            Cow::Owned(mended) => self.values(&mended, unkept).into_iter().map(owned).collect(),
        }
    }
}

impl JsonLines {
    /// The values of the kept keys, empty where the line lacks one.
    fn values<'a>(&self, line: &'a [u8], unkept: &mut dyn FnMut(&str)) -> Vec<Field<'a>> {
        let mut values = vec![None; self.places.len()];
        for (key, value) in parse(line).map_or_else(|_| Vec::new(), |object| object.0) {
            match self.places.get(&*key) {
                Some(&place) => _ = values[place].get_or_insert(value),
                None => unkept(&key),
            }
        }
        values.into_iter().map(|value| value.map(field_of).unwrap_or_default()).collect()
    }
}
