//! The page of `explain`.

use askama::Template;

use super::Headlines;
use super::board::Board;
use crate::board::CandidateSet;
use crate::rater::{Explanation, listed};
use crate::scales::PathStep;
use crate::step::{Drawing, notation};

impl PathStep {
    fn board(&self) -> Board<'_> {
        Board { grid: &self.grid, drawing: &self.drawing, placements: self.placements, removals: self.removals }
    }
}

impl Explanation {
    /// A page with a board for each step.
    #[doc(hidden)]
    pub fn to_html(&self) -> String {
        PathPage::new(self).to_string()
    }
}

#[derive(Template)]
#[template(path = "path.html", config = "src/report/askama.toml")]
struct PathPage<'a> {
    title: &'static str,
    headlines: Headlines,
    explanation: &'a Explanation,
    /// Each with its number.
    steps: Vec<(usize, &'a PathStep)>,
}

impl<'a> PathPage<'a> {
    fn new(explanation: &'a Explanation) -> Self {
        let (rating, steps) = (explanation.rating(), explanation.steps());
        let mut headlines = Vec::from_iter(explanation.puzzle.as_ref().map(|puzzle| ("Puzzle", puzzle.to_string())));
        headlines.push(("Scale", notation::joined(explanation.scale.iter().map(|(_, name)| name), " ").to_string()));
        headlines.push(match rating.note() {
            None => ("Rating", format!("{}, steps {}", listed(&explanation.figures()), steps.len())),
            Some(note) => ("No rating", format!("{}: {note}", rating.status())),
        });
        Self { title: "A solving path", headlines, explanation, steps: (1..).zip(steps).collect() }
    }

    /// Consecutive steps that are all hard or all easy, each run with whether it is folded away.
    fn runs(&self) -> Vec<(&[(usize, &'a PathStep)], bool)> {
        let has_hard_steps = self.steps.iter().any(|(_, step)| step.is_hard);
        let runs = self.steps.chunk_by(|(_, a), (_, b)| a.is_hard == b.is_hard);
        runs.map(|run| (run, has_hard_steps && !run[0].1.is_hard)).collect()
    }

    fn ending(&self) -> Option<(&'static str, String)> {
        let (grid, none) = (&self.explanation.last()?, CandidateSet::EMPTY);
        let board = Board { grid, drawing: &Drawing::default(), placements: none, removals: none }.to_string();
        Some((if grid.is_solved() { "The solution" } else { "Where the path ends" }, board))
    }
}
