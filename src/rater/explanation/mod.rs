//! A puzzle's path on a scale.

mod json;
mod text;

use std::fmt::Display;

pub use text::GridsShown;

use super::Rater;
use super::rating::Rating;
use super::validate::validate;
use crate::base::meter::{Bounds, Meter, Stop};
use crate::board::{Grid, Puzzle};
use crate::scales::ladder::{self, Ladder};
use crate::scales::{Ceiling, Failure, PathStep, Request, Scale, Status, Unrated};
use crate::solver::Solver;
use crate::step::{Step, notation};
use crate::value::Value;

/// A puzzle's path on one scale. See [`Rater::explain`] for an example.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// There is none for a malformed record.
    pub(crate) puzzle: Option<Puzzle>,
    /// The names of the scale, and of the ladder if it has one.
    pub(crate) scale: Vec<(&'static str, String)>,
    rating: Rating,
    steps: Vec<PathStep>,
}

impl Explanation {
    /// On the path's scale alone.
    pub fn rating(&self) -> &Rating {
        &self.rating
    }

    /// They solve the puzzle if the rating's status is `ok`, and otherwise stop short.
    pub fn steps(&self) -> &[PathStep] {
        &self.steps
    }

    /// The position after the last step, if the puzzle has one solution.
    pub(crate) fn last(&self) -> Option<Grid> {
        let puzzle = self.puzzle.as_ref().filter(|_| self.rating.solution().is_some())?;
        Some(self.steps.last().map_or_else(|| Grid::new(puzzle), PathStep::after))
    }

    /// The rating's figures, by column. The steps speak for their own number.
    pub(crate) fn figures(&self) -> Vec<(&'static str, Value<'_>)> {
        let columns = Scale::ALL.iter().flat_map(|scale| scale.stage().definition().columns);
        let figures = columns.map(|column| (column.0.name, column.1(&self.rating.figures)));
        figures.filter(|&(name, value)| value != Value::Empty && name != "steps").collect()
    }
}

/// As "er 7.2, ep 1.2".
pub(crate) fn listed(figures: &[(&str, impl Display)]) -> impl Display {
    notation::joined(figures.iter().map(|(name, figure)| format!("{name} {figure}")), ", ")
}

impl Rater {
    /// The puzzle's path on a scale, under this rater's ladder and limits. `None` if the scale has no paths, as depth.
    ///
    /// ```
    /// use sudorate::{Rater, Scale};
    ///
    /// let puzzle = "..2.....76...3........573....4.6..3..7...9..62......48...78.6...6..9......85...2.".parse()?;
    /// let path = Rater::default().explain(Scale::Se, &puzzle).unwrap();
    /// let hardest = path.steps().iter().find(|step| step.weight() == 3.0).unwrap();
    /// assert_eq!(Some(hardest.technique()), path.rating().se_rule());
    /// assert_eq!(path.steps().iter().flat_map(|step| step.placements()).count(), 81 - puzzle.clues());
    /// # Ok::<(), sudorate::ParsePuzzleError>(())
    /// ```
    pub fn explain(&mut self, scale: Scale, puzzle: &Puzzle) -> Option<Explanation> {
        self.explain_record(scale, Ok(puzzle.clone()))
    }

    pub(crate) fn explain_record(&mut self, scale: Scale, record: Result<Puzzle, Failure>) -> Option<Explanation> {
        let explain = scale.stage().definition().explain?;
        let mut names = vec![("scale", scale.name().into())];
        names.extend((scale == Scale::Ladder).then(|| ("ladder", self.settings.ladder.name().into())));
        let mut steps = Vec::new();
        let puzzle = match record {
            Ok(puzzle) => puzzle,
            Err(failure) => {
                return Some(Explanation { puzzle: None, scale: names, rating: Rating::new(Err(failure)), steps });
            }
        };
        let mut rating = Rating::of(&puzzle, &self.test_uniqueness(&puzzle));
        self.meter.refill();
        if let Some(solution) = &rating.solution().copied() {
            let request = Request { puzzle: &puzzle, solution, settings: &self.settings, ceiling: Ceiling::default() };
            let walked = self.meter.poll().map_err(Unrated::from).and_then(|()| self.admit(&puzzle));
            let (engines, meter) = (&mut self.engines, &mut self.meter);
            let walked = walked.and_then(|()| explain(engines, &request, &mut rating.figures, meter, &mut steps));
            if let Err(unrated) = walked {
                rating.fail(scale.stage(), self.end_of_path(unrated));
            }
        }
        Some(Explanation { puzzle: Some(puzzle), scale: names, rating, steps })
    }

    /// In words for a reader who has the steps before them.
    fn end_of_path(&self, unrated: Unrated) -> Failure {
        match unrated {
            Unrated::Stopped(Stop::Budget) => Failure::new(Status::Limit, "the budget ran out"),
            Unrated::Stopped(stop) => self.limit(stop),
            Unrated::TooDeep => Failure::new(Status::Stuck, "the puzzle is too deep to have a rating on this scale"),
            Unrated::Failed(failure) if failure.status != Status::Stuck => failure,
            _ => Failure::new(Status::Stuck, "no technique has a step in the last position"),
        }
    }
}

impl Ladder {
    /// As [`Self::path`], within a [budget](crate::RaterBuilder::budget), and with the status that the path ends in.
    ///
    /// ```
    /// use sudorate::{Ladder, Status};
    ///
    /// let puzzle = ".7.....698.....3....93...4..6.4...7......81..5.........9.6....31...2.........52..".parse()?;
    /// let (steps, status) = Ladder::full().path_within(&puzzle, 100);
    /// assert_eq!(status, Status::Limit);
    /// assert!(steps.iter().flat_map(|step| step.placements()).count() < 81 - puzzle.clues());
    /// # Ok::<(), sudorate::ParsePuzzleError>(())
    /// ```
    pub fn path_within(&self, puzzle: &Puzzle, budget: u64) -> (Vec<Step>, Status) {
        let mut steps = Vec::new();
        let meter = &mut Meter::new(Bounds { budget: Some(budget), ..Bounds::default() });
        let solution = match validate(puzzle, &Solver::default().solve_within(puzzle, meter)) {
            Ok(solution) => *solution,
            Err(failure) => return (steps, failure.status),
        };
        meter.refill();
        let observer = ladder::StepObserver::Steps(&mut |_, step| steps.push(step.clone()));
        let outcome =
            ladder::LadderEngine::default().walk(self, puzzle, &solution, Default::default(), meter, observer);
        let status = match outcome.end {
            ladder::LadderEnd::Solved => Status::Ok,
            ladder::LadderEnd::Stuck => Status::Stuck,
            ladder::LadderEnd::Stopped(_) => Status::Limit,
            ladder::LadderEnd::Faulty(_) => Status::Error,
        };
        (steps, status)
    }
}
