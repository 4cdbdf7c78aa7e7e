use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::{Failure, Stage, Status};
use crate::board::Solution;
use crate::scales::depth::Depth;
use crate::scales::ladder::Level;
use crate::scales::se::{self, SeRating};
use crate::step::{Technique, TechniqueSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LadderRating {
    pub(super) level: Level,
    pub(super) score: u32,
    pub(super) hardest: Option<Technique>,
    /// The last rung, in the ladder's order, that the path took.
    pub(super) top: Option<Technique>,
    pub(super) steps: u32,
    pub(super) counts: [u16; Technique::COUNT],
}

/// What a [`Rater`](crate::Rater), which has an example, found out about a puzzle.
///
/// A figure is `None` unless its scale was chosen and finished the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    solution: Option<Solution>,
    /// With the stage that met it, if the puzzle came that far.
    failure: Option<(Failure, Option<Stage>)>,
    /// A bit for each stage.
    begun: u8,
    pub(super) se: Option<se::SeOutcome>,
    pub(super) er_min: Option<SeRating>,
    pub(super) er_range: Option<RangeInclusive<SeRating>>,
    pub(super) ladder: Option<LadderRating>,
    pub(super) depth: Option<Depth>,
}

impl Rating {
    #[inline]
    pub(crate) fn new(solved: Result<Solution, Failure>) -> Self {
        let (solution, failure) = (solved.as_ref().ok().copied(), solved.err().map(|failure| (failure, None)));
        Self { solution, failure, begun: 0, se: None, er_min: None, er_range: None, ladder: None, depth: None }
    }

    /// Marks a stage as begun, and tells whether it was not before.
    pub(super) fn claim(&mut self, stage: Stage) -> bool {
        let before = self.begun;
        self.begun |= 1 << stage as u8;
        self.begun != before
    }

    /// Whether a stage has no more to give.
    #[inline]
    pub(crate) fn is_done(&self, stage: Stage) -> bool {
        self.solution.is_none() || self.begun >> stage as u8 & 1 == 1
    }

    /// Keeps the gravest failure, in whatever order the stages run.
    pub(super) fn fail(&mut self, stage: Stage, failure: Failure) {
        let new = (failure, Some(stage));
        let gravity = |(failure, stage): &(Failure, _)| (failure.status, Reverse(*stage));
        if self.failure.as_ref().is_none_or(|old| gravity(&new) > gravity(old)) {
            self.failure = Some(new);
        }
    }

    /// [`Status::Ok`] if every chosen scale finished the puzzle.
    #[inline]
    pub fn status(&self) -> Status {
        self.failure.as_ref().map_or(Status::Ok, |(failure, _)| failure.status)
    }

    /// The cause of any other status, in words.
    pub fn note(&self) -> Option<&str> {
        self.failure.as_ref().map(|(failure, _)| &*failure.note)
    }

    /// The solution, if there is exactly one.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Sudoku Explainer's rating: that of the hardest step.
    pub fn er(&self) -> Option<SeRating> {
        Some(self.se?.er)
    }

    /// That of the hardest step up to the first placement.
    pub fn ep(&self) -> Option<SeRating> {
        Some(self.se?.ep)
    }

    /// That of the first step.
    pub fn ed(&self) -> Option<SeRating> {
        Some(self.se?.ed)
    }

    /// The name of the rule that set ER. A solved grid has none.
    pub fn se_rule(&self) -> Option<&'static str> {
        Some(self.se?.rule?.name())
    }

    /// The ER that had been reached when a limit ended the work.
    pub fn er_min(&self) -> Option<SeRating> {
        self.er_min
    }

    /// The lowest and highest ER of the puzzle and the isomorphs that were asked for.
    pub fn er_range(&self) -> Option<RangeInclusive<SeRating>> {
        self.er_range.clone()
    }

    /// The level on the ladder.
    pub fn level(&self) -> Option<Level> {
        Some(self.ladder.as_ref()?.level)
    }

    /// The sum of the scores of the ladder's steps.
    pub fn score(&self) -> Option<u32> {
        Some(self.ladder.as_ref()?.score)
    }

    /// The hardest technique among the ladder's steps. A solved grid has none.
    pub fn hardest(&self) -> Option<Technique> {
        self.ladder.as_ref()?.hardest
    }

    /// The number of the ladder's steps.
    pub fn steps(&self) -> Option<u32> {
        Some(self.ladder.as_ref()?.steps)
    }

    /// The number of the ladder's steps that used a technique.
    pub fn count(&self, technique: Technique) -> Option<u32> {
        let counts = &self.ladder.as_ref()?.counts;
        Some(technique.members().iter().map(|member| u32::from(counts[member.index()])).sum())
    }

    /// The number of the ladder's steps that used any of some techniques.
    pub(crate) fn uses(&self, techniques: TechniqueSet) -> Option<u32> {
        let counts = &self.ladder.as_ref()?.counts;
        Some(techniques.iter().map(|technique| u32::from(counts[technique.index()])).sum())
    }

    /// Whether the ladder, cut after the rung of one of some techniques, finishes with its help, and cut before it stalls.
    ///
    /// A cut ladder follows the whole one's path until that takes a higher rung, so only the highest is needed.
    pub(crate) fn needs(&self, techniques: TechniqueSet) -> Option<bool> {
        let LadderRating { top, counts, .. } = self.ladder.as_ref()?;
        let mut members = top.iter().flat_map(|top| top.members());
        Some(members.any(|&member| counts[member.index()] > 0 && techniques.contains(member)))
    }

    /// The trial-and-error depth.
    pub fn depth(&self) -> Option<Depth> {
        self.depth
    }
}
