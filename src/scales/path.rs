use crate::board::{Candidate, CandidateSet, Grid};
use crate::step::{Drawing, notation};
use crate::value::Value;

/// A step of a path on any scale. See [`Rater::explain`](crate::Rater::explain) for an example.
#[derive(Clone, Debug)]
pub struct PathStep {
    /// The position before it.
    pub(crate) grid: Grid,
    pub(crate) technique: &'static str,
    pub(crate) weight: Vec<(&'static str, Value<'static>)>,
    /// Whether it takes more than a look at the placed digits and one cell.
    pub(crate) is_hard: bool,
    pub(crate) placements: CandidateSet,
    pub(crate) removals: CandidateSet,
    pub(crate) proof: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only pages are drawn"))]
    pub(crate) drawing: Drawing,
}

impl PathStep {
    /// The id of a ladder's technique, the name of Sudoku Explainer's rule, `braid` or `whip`.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// What it counts for on its scale: its score on a ladder, its rating on Sudoku Explainer's, or its length.
    pub fn weight(&self) -> f64 {
        self.weight.iter().find_map(|(_, value)| value.number()).unwrap_or_default()
    }

    /// The digits that it places.
    pub fn placements(&self) -> impl Iterator<Item = Candidate> {
        self.placements.iter()
    }

    /// The candidates that it removes.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> {
        self.removals.iter()
    }

    /// Why it is right. It may have several lines.
    pub fn proof(&self) -> &str {
        &self.proof
    }

    pub(crate) fn conclusions(&self) -> String {
        format!("{} {}", notation::placements(&self.placements), notation::removals(&self.removals))
    }

    /// The position after it.
    pub(crate) fn after(&self) -> Grid {
        let mut grid = self.grid.clone();
        grid.remove_all(&self.removals);
        self.placements().for_each(|placed| grid.place(placed.cell, placed.digit));
        grid
    }
}
