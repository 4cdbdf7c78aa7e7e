//! One puzzle in, one rating out.
//!
//! A rating is made in stages, so that a filter can stop as soon as a puzzle cannot match. No stage depends on which
//! others have run.

mod builder;
mod column;
mod rating;
mod scales;
mod status;
#[cfg(test)]
mod tests;
mod validate;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use builder::Settings;
pub use builder::{RaterBuilder, Scale};
pub use column::Extra;
pub(crate) use column::{Column, Rated};
pub use rating::Rating;
pub use status::Status;
pub(crate) use validate::{Failure, validate};

use crate::base::meter::{Bounds, Meter};
use crate::board::{Puzzle, Solution};
use crate::scales::{depth, ladder, se};
use crate::solver::{Solutions, Solver};

/// A part of a rating, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Depth,
    Se,
    Ladder,
    Morphs,
}

/// Bounds beyond which a caller has no use for a rating.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ceiling<'a> {
    pub(crate) er: Option<se::SeRating>,
    /// The first rungs of the rater's ladder.
    pub(crate) ladder: Option<&'a ladder::Ladder>,
}

/// The cancel flag was set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cancelled;

/// Rates puzzles one at a time. It keeps its working memory between them, so reuse it, and clone it for each thread.
/// For a whole file, see [`Run`](crate::Run).
///
/// ```
/// use sudorate::{Rater, Status};
///
/// let puzzle = ".....12..3.6....1..795.6....6...5...5.72.........39...4.......6..1.........782..5".parse()?;
/// let rating = Rater::default().rate(&puzzle);
/// assert_eq!(rating.status(), Status::Ok);
/// assert_eq!(rating.er(), Some("1.2".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rater {
    settings: Arc<Settings>,
    meter: Meter,
    // Each is made when it is first needed.
    solver: Option<Box<Solver>>,
    se: Option<Box<se::SeEngine>>,
    ladder: Option<Box<ladder::Engine>>,
    depth: Option<Box<depth::DepthEngine>>,
}

/// Rates on the Sudoku Explainer scale, without limits.
impl Default for Rater {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl Clone for Rater {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.settings), None)
    }
}

impl fmt::Debug for Rater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rater").field(&self.settings).finish()
    }
}

impl Rater {
    /// Chooses scales and limits.
    pub fn builder() -> RaterBuilder {
        RaterBuilder::default()
    }

    pub(crate) fn new(settings: Arc<Settings>, cancel: Option<Arc<AtomicBool>>) -> Self {
        let meter = Meter::new(Bounds { budget: settings.budget, timeout: settings.timeout, cancel });
        Self { settings, meter, solver: None, se: None, ladder: None, depth: None }
    }

    pub(crate) fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// Finds whether the puzzle has exactly one solution, and if so rates it on each of the chosen scales.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Rating {
        let solutions = self.solver.get_or_insert_default().solve(puzzle);
        let mut rating = self.begin(puzzle, &solutions);
        self.complete(puzzle, &mut rating).expect("only workers have a cancel flag");
        rating
    }

    /// Finds the solution by brute force, and rates nothing.
    ///
    /// ```
    /// use sudorate::{Rater, Status};
    ///
    /// let mut rater = Rater::default();
    /// let puzzle = "..2.....76...3........573....4.6..3..7...9..62......48...78.6...6..9......85...2.".parse()?;
    /// assert!(rater.solve(&puzzle).unwrap().to_string().starts_with("532648197"));
    /// assert_eq!(rater.solve(&".".repeat(81).parse()?), Err(Status::Multiple));
    /// # Ok::<(), sudorate::ParsePuzzleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Status::Invalid`], [`Status::Unsolvable`] or [`Status::Multiple`], unless there is exactly one.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution, Status> {
        validate(puzzle, &self.solver.get_or_insert_default().solve(puzzle)).copied().map_err(|failure| failure.status)
    }

    /// A rating with no stage done. The puzzle's clock starts here.
    #[inline]
    pub(crate) fn begin(&mut self, puzzle: &Puzzle, solutions: &Solutions) -> Rating {
        self.meter.restart();
        Rating::new(validate(puzzle, solutions).copied())
    }

    /// Does a stage, unless it is done or the puzzle has no single solution.
    pub(crate) fn advance(&mut self, stage: Stage, puzzle: &Puzzle, rating: &mut Rating) -> Result<(), Cancelled> {
        self.advance_under(Ceiling::default(), stage, puzzle, rating).map(drop)
    }

    /// As [`Self::advance`], and tells whether the puzzle stayed under the ceiling. If not, the rating must be dropped.
    pub(crate) fn advance_under(
        &mut self,
        ceiling: Ceiling<'_>,
        stage: Stage,
        puzzle: &Puzzle,
        rating: &mut Rating,
    ) -> Result<bool, Cancelled> {
        let Some(solution) = rating.solution().copied().filter(|_| rating.claim(stage)) else { return Ok(true) };
        if stage == Stage::Morphs {
            self.advance(Stage::Se, puzzle, rating)?;
        }
        self.meter.refill();
        let rated = match stage {
            Stage::Depth => self.rate_depth(puzzle, &solution, rating),
            Stage::Se => self.rate_se(ceiling.er, puzzle, &solution, rating),
            Stage::Ladder => self.rate_ladder(ceiling.ladder, puzzle, &solution, rating),
            Stage::Morphs => self.rate_morphs(puzzle, &solution, rating),
        };
        let Err(halt) = rated else { return Ok(true) };
        Ok(self.explain_halt(halt)?.map(|failure| rating.fail(stage, failure)).is_some())
    }

    /// Does the chosen stages that are left.
    #[inline]
    pub(crate) fn complete(&mut self, puzzle: &Puzzle, rating: &mut Rating) -> Result<(), Cancelled> {
        self.settings.stages().try_for_each(|stage| self.advance(stage, puzzle, rating))
    }
}
