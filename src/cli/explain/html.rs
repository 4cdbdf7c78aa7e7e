//! An explanation as a page.

use super::path::Explanation;
use super::text::list;
use crate::rater::Status;
use crate::report::{PathPage, PathStep};

pub(super) fn render(explanation: &Explanation) -> String {
    let Explanation { puzzle, scale, status, note, rating, stages, last } = explanation;
    let mut headlines = Vec::from_iter(puzzle.as_ref().map(|puzzle| ("Puzzle", puzzle.to_string())));
    let scale: Vec<_> = scale.iter().map(|(_, figure)| figure.to_string()).collect();
    headlines.push(("Scale", scale.join(" ")));
    headlines.push(match status {
        Status::Ok => ("Rating", format!("{}, steps {}", list(rating), stages.len())),
        _ => ("No rating", format!("{}: {note}", status.name())),
    });
    let steps = stages.iter().zip(1..).map(|(stage, number)| PathStep {
        number,
        technique: stage.technique,
        weight: list(&stage.weight).to_string(),
        proof: &stage.proof,
        is_hard: stage.is_hard,
        grid: &stage.grid,
        drawing: &stage.drawing,
        placements: stage.placements,
        removals: stage.removals,
    });
    PathPage { title: "A solving path", headlines, steps: steps.collect(), last: last.as_ref() }.to_string()
}
