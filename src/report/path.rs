//! The page of `explain`.

use askama::Template;

use super::Headlines;
use super::board::Board;
use crate::board::{CandidateSet, Grid};
use crate::step::{Drawing, notation};

/// A step, and the position before it.
pub(crate) struct PathStep<'a> {
    pub(crate) number: usize,
    pub(crate) technique: &'a str,
    pub(crate) weight: String,
    pub(crate) proof: &'a str,
    /// Runs of easy steps are folded away.
    pub(crate) is_hard: bool,
    pub(crate) grid: &'a Grid,
    pub(crate) drawing: &'a Drawing,
    pub(crate) placements: CandidateSet,
    pub(crate) removals: CandidateSet,
}

impl PathStep<'_> {
    fn board(&self) -> Board<'_> {
        Board { grid: self.grid, drawing: self.drawing, placements: self.placements, removals: self.removals }
    }

    fn conclusions(&self) -> String {
        format!("{} {}", notation::placements(&self.placements), notation::removals(&self.removals))
    }
}

#[derive(Template)]
#[template(path = "path.html", config = "src/report/askama.toml")]
pub(crate) struct PathPage<'a> {
    pub(crate) title: &'static str,
    pub(crate) headlines: Headlines,
    pub(crate) steps: Vec<PathStep<'a>>,
    /// The position after the last step.
    pub(crate) last: Option<&'a Grid>,
}

impl<'a> PathPage<'a> {
    /// Consecutive steps that are all hard or all easy, each run with whether it is folded.
    fn runs(&self) -> Vec<(&[PathStep<'a>], bool)> {
        let has_hard_steps = self.steps.iter().any(|step| step.is_hard);
        self.steps.chunk_by(|a, b| a.is_hard == b.is_hard).map(|run| (run, has_hard_steps && !run[0].is_hard)).collect()
    }

    fn ending(&self) -> Option<(&'static str, String)> {
        let (grid, none) = (self.last?, CandidateSet::EMPTY);
        let board = Board { grid, drawing: &Drawing::default(), placements: none, removals: none }.to_string();
        Some((if grid.is_solved() { "The solution" } else { "Where the path ends" }, board))
    }
}
