//! A puzzle in; a rating with its columns, a path, or the instances of some techniques out.
//!
//! A rating is made in stages, so that a filter can stop as soon as a puzzle cannot match. No stage depends on which
//! others have run.

mod assessment;
mod builder;
mod column;
mod explanation;
mod extra;
mod instances;
mod options;
mod rated;
mod rating;
#[cfg(test)]
mod tests;
mod validate;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

pub use assessment::{Assessment, Verdict};
pub use builder::RaterBuilder;
pub(crate) use column::Column;
#[cfg(feature = "cli")]
pub(crate) use explanation::listed;
pub use explanation::{Explanation, GridsShown};
pub use extra::Extra;
pub use instances::{InstanceFinder, InstanceQuery};
pub use options::RatingOptions;
pub(crate) use rated::Rated;
pub use rating::Rating;
pub(crate) use validate::validate;

use crate::base::meter::{Bounds, Meter, Stop};
use crate::board::{Puzzle, Solution};
use crate::scales::ladder::GuessFinder;
pub(crate) use crate::scales::{Ceiling, Failure, Scale, Settings, Stage, Status};
use crate::scales::{Engines, Request, Unrated};
use crate::solver::{Solutions, Solver};

/// As much as a main thread has, since nested searches recurse and so does work stealing.
const STACK_BYTES: usize = 8 << 20;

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
    pub(crate) meter: Meter,
    /// Each is made when it is first needed.
    solver: Option<Box<Solver>>,
    guesses: Option<Box<GuessFinder>>,
    engines: Engines,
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
        let cancel = cancel.or_else(|| settings.cancel.clone());
        let meter = Meter::new(Bounds { budget: settings.budget, timeout: settings.timeout, cancel });
        Self { settings, meter, solver: None, guesses: None, engines: Engines::default() }
    }

    pub(crate) fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// Finds whether the puzzle has exactly one solution, and if so rates it on each of the chosen scales.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Rating {
        let solutions = self.test_uniqueness(puzzle);
        self.rate_solved(puzzle, &solutions)
    }

    /// The puzzle's clock starts here.
    pub(crate) fn test_uniqueness(&mut self, puzzle: &Puzzle) -> Solutions {
        self.meter.restart();
        self.solver.get_or_insert_default().solve_within(puzzle, &mut self.meter)
    }

    /// Rates each puzzle as [`Self::rate`] does, on all cores, or on as many as `RAYON_NUM_THREADS` says.
    ///
    /// ```
    /// use sudorate::{Generator, Rater};
    ///
    /// let puzzles: Vec<_> = (0..20).map(|index| Generator::new(1).puzzle(index)).collect();
    /// let ratings = Rater::default().rate_all(&puzzles);
    /// assert_eq!(ratings[7], Rater::default().rate(&puzzles[7]));
    /// ```
    pub fn rate_all(&self, puzzles: &[Puzzle]) -> Vec<Rating> {
        let Ok(pool) = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() else {
            let mut rater = self.clone();
            return puzzles.iter().map(|puzzle| rater.rate(puzzle)).collect();
        };
        let mut solutions = vec![Solutions::None; puzzles.len()];
        pool.install(|| {
            // The solver is several times as fast on many at once.
            let lots = puzzles.par_chunks(256).zip(solutions.par_chunks_mut(256));
            lots.for_each_init(Solver::default, |solver, (puzzles, solutions)| {
                solver.attempt_each(puzzles, solutions, &self.meter);
            });
            let rate = |rater: &mut Self, (puzzle, solutions): (&Puzzle, &mut Solutions)| {
                rater.meter.restart();
                rater.solver.get_or_insert_default().settle(puzzle, solutions, &mut rater.meter);
                rater.rate_solved(puzzle, solutions)
            };
            puzzles.par_iter().zip(&mut solutions).map_init(|| self.clone(), rate).collect()
        })
    }

    fn rate_solved(&mut self, puzzle: &Puzzle, solutions: &Solutions) -> Rating {
        let mut rating = Rating::of(puzzle, solutions);
        // An easy puzzle never polls by itself.
        let is_cancelled = rating.solution().is_some() && self.meter.poll() == Err(Stop::Cancelled);
        if is_cancelled || self.complete(puzzle, &mut rating).is_err() {
            rating.fail(self.settings.stages[0], self.limit(Stop::Cancelled));
        }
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
    /// [`Status::Limit`] if the budget, the timeout or cancelling ends the search, which takes a contrived grid.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution, Status> {
        validate(puzzle, &self.test_uniqueness(puzzle)).copied().map_err(|failure| failure.status)
    }

    /// A rating with no stage done. The puzzle's clock starts here.
    #[inline]
    pub(crate) fn begin(&mut self, puzzle: &Puzzle, solutions: &Solutions) -> Rating {
        self.meter.restart();
        Rating::of(puzzle, solutions)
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
        let definition = stage.definition();
        if let Some(needed) = definition.needs {
            self.advance(needed, puzzle, rating)?;
        }
        self.meter.refill();
        let request = Request { puzzle, solution: &solution, settings: &self.settings, ceiling };
        let rated = self.admit(puzzle);
        match rated.and_then(|()| (definition.rate)(&mut self.engines, &request, &mut rating.figures, &mut self.meter))
        {
            Ok(()) | Err(Unrated::TooDeep) => {}
            Err(Unrated::AboveCeiling) => return Ok(false),
            Err(Unrated::Stopped(Stop::Cancelled)) => return Err(Cancelled),
            Err(Unrated::Stopped(stop)) => rating.fail(stage, self.limit(stop)),
            Err(Unrated::Failed(failure)) => rating.fail(stage, failure),
        }
        Ok(true)
    }

    /// Does the chosen stages that are left.
    #[inline]
    pub(crate) fn complete(&mut self, puzzle: &Puzzle, rating: &mut Rating) -> Result<(), Cancelled> {
        (0..self.settings.stages.len()).try_for_each(|index| self.advance(self.settings.stages[index], puzzle, rating))
    }

    /// A full grid needs no work.
    #[inline]
    fn admit(&self, puzzle: &Puzzle) -> Result<(), Unrated> {
        self.meter.admit().or_else(|stop| if puzzle.filled().len() == 81 { Ok(()) } else { Err(stop.into()) })
    }

    #[cold]
    fn limit(&self, stop: Stop) -> Failure {
        let Settings { budget, timeout, .. } = *self.settings;
        let note = match stop {
            Stop::Budget => format!("the budget of {} ran out", budget.unwrap_or_default()),
            Stop::Timeout => format!("the timeout of {} s ran out", timeout.unwrap_or_default().as_secs_f64()),
            Stop::Cancelled => "the work was cancelled".into(),
        };
        Failure::new(Status::Limit, note)
    }
}
