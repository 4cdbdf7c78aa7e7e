//! An explanation for a program.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Explanation;
use crate::board::{Cell, Grid};
use crate::scales::PathStep;
use crate::step::notation;
use crate::value::Value;

/// Keeps the layout of the JSON out of the public API.
struct AsJson<T>(T);

impl Explanation {
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        serde_json::to_string(&AsJson(self)).expect("every key is a string") + "\n"
    }
}

impl Serialize for AsJson<&Explanation> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(explanation) = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("puzzle", &explanation.puzzle.as_ref().map(ToString::to_string))?;
        map.serialize_entry("status", explanation.rating().status().name())?;
        explanation.scale.iter().try_for_each(|(key, name)| map.serialize_entry(key, name))?;
        figures(&mut map, &explanation.figures())?;
        map.serialize_entry("note", &explanation.rating().note())?;
        map.serialize_entry("steps", &explanation.steps().iter().map(AsJson).collect::<Vec<_>>())?;
        if let Some(last) = explanation.last() {
            position(&mut map, &last)?;
        }
        map.end()
    }
}

impl Serialize for AsJson<&PathStep> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(step) = self;
        let words = |text: String| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("technique", step.technique)?;
        figures(&mut map, &step.weight)?;
        map.serialize_entry("placements", &words(notation::placements(&step.placements).to_string()))?;
        map.serialize_entry("eliminations", &words(notation::removals(&step.removals).to_string()))?;
        map.serialize_entry("proof", &step.proof)?;
        position(&mut map, &step.grid)?;
        map.end()
    }
}

fn figures<M: SerializeMap>(map: &mut M, figures: &[(&str, Value<'_>)]) -> Result<(), M::Error> {
    figures.iter().try_for_each(|(name, value)| match (value, value.number()) {
        (Value::Integer(count), _) => map.serialize_entry(name, count),
        (_, Some(number)) => map.serialize_entry(name, &number),
        (_, None) => map.serialize_entry(name, &value.to_string()),
    })
}

/// The placed digits as 81 characters, and each cell's candidates.
fn position<M: SerializeMap>(map: &mut M, grid: &Grid) -> Result<(), M::Error> {
    let placed = |cell| grid.value(cell).map_or('.', |digit| char::from(digit.ascii()));
    map.serialize_entry("grid", &Cell::all().map(placed).collect::<String>())?;
    map.serialize_entry("candidates", &Cell::all().map(|cell| grid.candidates(cell).to_string()).collect::<Vec<_>>())
}
