use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::validate;
use crate::board::{Puzzle, Solution};
use crate::scales::depth::Depth;
use crate::scales::ladder::Level;
use crate::scales::se::SeRating;
use crate::scales::{Failure, Figures, Stage, Status};
use crate::solver::Solutions;
use crate::step::Technique;

const _: () = assert!(Stage::ALL.len() <= u32::BITS as usize);

/// What a [`Rater`](crate::Rater), which has an example, found out about a puzzle.
///
/// A figure is `None` unless its scale was chosen and finished the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    solution: Option<Solution>,
    /// With the stage that met it, if the puzzle came that far.
    failure: Option<(Failure, Option<Stage>)>,
    /// A bit for each stage.
    begun: u32,
    pub(crate) figures: Figures,
}

impl Rating {
    #[inline]
    pub(crate) fn new(solved: Result<Solution, Failure>) -> Self {
        let (solution, failure) = (solved.as_ref().ok().copied(), solved.err().map(|failure| (failure, None)));
        Self { solution, failure, begun: 0, figures: Figures::default() }
    }

    /// With no stage done.
    #[inline]
    pub(crate) fn of(puzzle: &Puzzle, solutions: &Solutions) -> Self {
        Self::new(validate(puzzle, solutions).copied())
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

    /// Keeps the gravest failure, and of equals the cheapest stage's, in whatever order the stages run.
    pub(super) fn fail(&mut self, stage: Stage, failure: Failure) {
        let new = (failure, Some(stage));
        let gravity = |(failure, stage): &(Failure, Option<Stage>)| {
            (failure.status, Reverse(stage.map(|stage| (stage.definition().cost, stage))))
        };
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
        Some(self.figures.se.outcome?.er)
    }

    /// That of the hardest step up to the first placement.
    pub fn ep(&self) -> Option<SeRating> {
        Some(self.figures.se.outcome?.ep)
    }

    /// That of the first step.
    pub fn ed(&self) -> Option<SeRating> {
        Some(self.figures.se.outcome?.ed)
    }

    /// The name of the rule that set ER. A solved grid has none.
    pub fn se_rule(&self) -> Option<&'static str> {
        Some(self.figures.se.outcome?.rule?.name())
    }

    /// The ER that had been reached when a limit ended the work.
    pub fn er_min(&self) -> Option<SeRating> {
        self.figures.se.er_min
    }

    /// The lowest and highest ER of the puzzle and the isomorphs that were asked for.
    pub fn er_range(&self) -> Option<RangeInclusive<SeRating>> {
        self.figures.er_range.map(|(low, high)| low..=high)
    }

    /// The level on the ladder.
    pub fn level(&self) -> Option<Level> {
        Some(self.figures.ladder.as_ref()?.level)
    }

    /// The sum of the scores of the ladder's steps.
    pub fn score(&self) -> Option<u32> {
        Some(self.figures.ladder.as_ref()?.score)
    }

    /// The hardest technique among the ladder's steps. A solved grid has none.
    pub fn hardest(&self) -> Option<Technique> {
        self.figures.ladder.as_ref()?.hardest
    }

    /// The number of the ladder's steps.
    pub fn steps(&self) -> Option<u32> {
        Some(self.figures.ladder.as_ref()?.steps)
    }

    /// The number of the ladder's steps that used a technique.
    pub fn count(&self, technique: Technique) -> Option<u32> {
        Some(self.figures.ladder.as_ref()?.uses(technique.members().iter().copied()))
    }

    /// The trial-and-error depth.
    pub fn depth(&self) -> Option<Depth> {
        self.figures.depth
    }

    /// Berthier's B rating. A puzzle of depth 2 or more has none.
    ///
    /// ```
    /// use sudorate::{Rater, Scale};
    ///
    /// let puzzle = ".7.....698.....3....93...4..6.4...7......81..5.........9.6....31...2.........52..".parse()?;
    /// let rating = Rater::builder().scale(Scale::B).scale(Scale::Bxb).scale(Scale::Bxbb).build().rate(&puzzle);
    /// assert_eq!((rating.b(), rating.bxb(), rating.bxbb()), (None, Some(2), Some(0)));
    /// # Ok::<(), sudorate::ParsePuzzleError>(())
    /// ```
    pub fn b(&self) -> Option<u8> {
        self.figures.b
    }

    /// Berthier's W rating. A puzzle that whips cannot solve has none.
    pub fn w(&self) -> Option<u8> {
        self.figures.w
    }

    /// Berthier's BxB rating. It is 0 below depth 2, and a deeper puzzle has none.
    pub fn bxb(&self) -> Option<u8> {
        self.figures.bxb
    }

    /// Berthier's BxBB rating. It is 0 below depth 3, and a deeper puzzle has none.
    pub fn bxbb(&self) -> Option<u8> {
        self.figures.bxbb
    }

    /// The predicted solving time of a typical player.
    pub fn human_seconds(&self) -> Option<u64> {
        Some(self.figures.human?.seconds)
    }
}
