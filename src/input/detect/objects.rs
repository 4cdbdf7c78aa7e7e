//! Finds the keys of JSON Lines, and the puzzle's among them.

use std::collections::{HashMap, HashSet};

use super::{Detection, MAX_COLUMNS, Sample, Verdict};
use crate::input::columns::{self, Choice, Column, Content};
use crate::input::error::Refusal;
use crate::input::json::{self, JsonLines, Object};
use crate::input::layout::Layout;

pub(super) fn judge(sample: Sample<'_>) -> Verdict {
    if sample.options.keep && !sample.is_last {
        return Ok(None);
    }
    let lines: Vec<_> = sample.lines.iter().map(|&line| json::standard(sample.of(line))).collect();
    let objects: Vec<_> = lines.iter().filter_map(|line| Object::parse(line).ok()).collect();
    let wanted = sample.options.column.as_deref();
    let (mut columns, mut paths, mut places) = (Vec::new(), Vec::new(), HashMap::new());
    let mut choice = None;
    for (row, object) in objects.iter().enumerate() {
        let mut has_grid = false;
        object.leaves(&mut Vec::new(), &mut |path, text| {
            if columns.len() == MAX_COLUMNS || path.iter().map(String::len).sum::<usize>() > 1024 {
                return;
            }
            let place = *places.entry(path.to_vec()).or_insert_with(|| {
                columns.push(Column::named(path.join(".").as_bytes()));
                paths.push(path.to_vec());
                paths.len() - 1
            });
            let content = Content::of(&text);
            has_grid |= content.is_grid();
            columns[place].add(row, content);
        });
        choice = match has_grid.then(|| columns::choose(&columns, wanted, false)) {
            // A later object may have the key.
            None | Some(Err(Refusal::UnknownColumn { .. })) => None,
            Some(choice) => choice?,
        };
        if choice.is_some() {
            break;
        }
    }
    if choice.is_none() && sample.is_last {
        if objects.is_empty() {
            // Each line gets a row that says what is wrong with it.
            let puzzle = vec![wanted.unwrap_or("puzzle").to_owned()];
            let json = JsonLines { puzzle, solution: None, places: Default::default() };
            return Ok(Some(Detection::of(Layout::Json(json), Vec::new(), 0)));
        }
        choice = columns::choose(&columns, wanted, true)?;
    }
    Ok(choice.map(|Choice { puzzle, solution }| {
        let mut seen = HashSet::new();
        let keys = objects.iter().flat_map(|object| &object.0).map(|(key, _)| key).filter(|&key| seen.insert(key));
        let keys: Vec<_> = keys.take(MAX_COLUMNS).map(|key| key.to_string()).collect();
        let places = keys.iter().cloned().zip(0..).collect();
        let json = JsonLines { puzzle: paths[puzzle].clone(), solution: solution.map(|at| paths[at].clone()), places };
        Detection::of(Layout::Json(json), keys.into_iter().map(String::into_bytes).collect(), 0)
    }))
}
