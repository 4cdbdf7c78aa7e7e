//! An explanation for a program.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::path::{Explanation, Figure, Stage};
use crate::board::{Cell, Grid};
use crate::step::notation;

pub(super) fn render(explanation: &Explanation) -> String {
    serde_json::to_string(explanation).expect("every key is a string") + "\n"
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("puzzle", &self.puzzle.as_ref().map(ToString::to_string))?;
        map.serialize_entry("status", self.status.name())?;
        self.scale.iter().chain(&self.rating).try_for_each(|(name, figure)| map.serialize_entry(name, figure))?;
        map.serialize_entry("note", &Some(&self.note).filter(|note| !note.is_empty()))?;
        map.serialize_entry("steps", &self.stages)?;
        if let Some(last) = &self.last {
            position(&mut map, last)?;
        }
        map.end()
    }
}

impl Serialize for Stage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words = |text: String| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("technique", self.technique)?;
        self.weight.iter().try_for_each(|(name, figure)| map.serialize_entry(name, figure))?;
        map.serialize_entry("placements", &words(notation::placements(&self.placements).to_string()))?;
        map.serialize_entry("eliminations", &words(notation::removals(&self.removals).to_string()))?;
        map.serialize_entry("proof", &self.proof)?;
        position(&mut map, &self.grid)?;
        map.end()
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Word(word) => serializer.serialize_str(word),
            Self::Count(count) => serializer.serialize_u32(*count),
            Self::Rating(rating) => serializer.serialize_f64(f64::from(rating.tenths()) / 10.0),
        }
    }
}

/// The placed digits as 81 characters, and each cell's candidates.
fn position<M: SerializeMap>(map: &mut M, grid: &Grid) -> Result<(), M::Error> {
    let placed = |cell| grid.value(cell).map_or('.', |digit| char::from(digit.ascii()));
    map.serialize_entry("grid", &Cell::all().map(placed).collect::<String>())?;
    map.serialize_entry("candidates", &Cell::all().map(|cell| grid.candidates(cell).to_string()).collect::<Vec<_>>())
}
