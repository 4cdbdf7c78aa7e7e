//! Calls each scale, and puts what went wrong into words.

use super::rating::LadderRating;
use super::{Cancelled, Failure, Rater, Rating, Settings, Status};
use crate::base::meter::Stop;
use crate::base::random::Random;
use crate::board::{Cell, Isomorph, Puzzle, Solution};
use crate::scales::depth::Depth;
use crate::scales::{ladder, se};

/// Why a scale gave no rating.
pub(super) enum Halt {
    Stopped(Stop),
    Failure(Failure),
    AboveCeiling,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

fn halt(status: Status, note: String) -> Halt {
    Halt::Failure(Failure::new(status, note))
}

impl Rater {
    /// The caller's own ceiling is no failure.
    #[cold]
    pub(super) fn explain_halt(&self, halt: Halt) -> Result<Option<Failure>, Cancelled> {
        let note = match halt {
            Halt::Failure(failure) => return Ok(Some(failure)),
            Halt::AboveCeiling => return Ok(None),
            Halt::Stopped(Stop::Cancelled) => return Err(Cancelled),
            Halt::Stopped(Stop::Budget) => {
                format!("the budget of {} ran out", self.settings.budget.unwrap_or_default())
            }
            Halt::Stopped(Stop::Timeout) => {
                format!("the timeout of {} s ran out", self.settings.timeout.unwrap_or_default().as_secs_f64())
            }
        };
        Ok(Some(Failure::new(Status::Limit, note)))
    }

    pub(super) fn rate_depth(&mut self, puzzle: &Puzzle, solution: &Solution, rating: &mut Rating) -> Result<(), Halt> {
        rating.depth = self.depth.get_or_insert_default().rate(puzzle, solution, &mut self.meter)?;
        rating.depth.map(drop).ok_or_else(|| halt(Status::Stuck, format!("the depth is above {}", Depth::MAX)))
    }

    fn se_options(&self) -> se::SeOptions {
        se::SeOptions {
            uniqueness: !self.settings.no_uniqueness,
            max_er: self.settings.max_er,
            ..se::SeOptions::default()
        }
    }

    fn se_outcome(&mut self, ceiling: Option<se::SeRating>, puzzle: &Puzzle, solution: &Solution) -> se::SeOutcome {
        let options = se::SeOptions { max_er: ceiling.or(self.settings.max_er), ..self.se_options() };
        self.se.get_or_insert_default().rate(puzzle, solution, options, &mut self.meter)
    }

    fn se_end(&self, end: se::SeEnd, subject: &str) -> Result<(), Halt> {
        match end {
            se::SeEnd::Solved => Ok(()),
            se::SeEnd::Stopped(stop) => Err(stop.into()),
            se::SeEnd::AboveMax => Err(halt(
                Status::Limit,
                format!("the ER of {subject} is above {}", self.settings.max_er.unwrap_or_default()),
            )),
            se::SeEnd::Stuck | se::SeEnd::Rejected => {
                Err(halt(Status::Stuck, format!("Sudoku Explainer's rules cannot finish {subject}")))
            }
        }
    }

    pub(super) fn rate_se(
        &mut self,
        ceiling: Option<se::SeRating>,
        puzzle: &Puzzle,
        solution: &Solution,
        rating: &mut Rating,
    ) -> Result<(), Halt> {
        // A bound may change the work that is counted, and so whether a budget suffices.
        let Settings { max_er, budget, .. } = *self.settings;
        let ceiling = ceiling.filter(|&ceiling| budget.is_none() && max_er.is_none_or(|max| ceiling < max));
        let outcome = self.se_outcome(ceiling, puzzle, solution);
        if ceiling.is_some() && outcome.end == se::SeEnd::AboveMax {
            return Err(Halt::AboveCeiling);
        }
        let mut end = self.se_end(outcome.end, "the puzzle");
        if end.is_ok() && self.settings.verify {
            end = self.verify_se(puzzle, solution, &outcome);
        }
        rating.se = end.is_ok().then_some(outcome);
        rating.er_min =
            (outcome.end == se::SeEnd::AboveMax || matches!(end, Err(Halt::Stopped(_)))).then_some(outcome.er);
        end
    }

    /// Walks the path again without shortcuts, and holds each step against the solution.
    fn verify_se(&mut self, puzzle: &Puzzle, solution: &Solution, fast: &se::SeOutcome) -> Result<(), Halt> {
        self.meter.refill();
        let (steps, plain) = se::explain(puzzle, self.se_options(), &mut self.meter);
        if let se::SeEnd::Stopped(stop) = plain.end {
            return Err(stop.into());
        }
        let truth = solution.candidates();
        let is_false = |step: &se::SeStep| {
            step.placement.is_some_and(|placed| !truth.contains(placed)) || !(step.removals & truth).is_empty()
        };
        let fault = match steps.iter().position(is_false) {
            Some(index) => format!("step {} contradicts the solution", index + 1),
            None if plain != *fast => format!("the plain path gives {plain:?} and the fast one {fast:?}"),
            None => return Ok(()),
        };
        Err(Halt::Failure(Failure::fault(&fault)))
    }

    pub(super) fn rate_morphs(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        rating: &mut Rating,
    ) -> Result<(), Halt> {
        let Some(er) = rating.er() else { return Ok(()) };
        let (mut lowest, mut highest) = (er, er);
        for index in 0..self.settings.morphs {
            let isomorph = Isomorph::random(&mut Random::new(self.settings.seed, index.into()));
            let mut image = *solution;
            Cell::all().for_each(|cell| image.0[isomorph.cell(cell)] = isomorph.digit(solution.get(cell)));
            // An easy puzzle never polls by itself, and there may be very many isomorphs.
            self.meter.refill();
            self.meter.poll()?;
            let outcome = self.se_outcome(None, &isomorph.puzzle(puzzle), &image);
            self.se_end(outcome.end, "an isomorph")?;
            (lowest, highest) = (lowest.min(outcome.er), highest.max(outcome.er));
        }
        rating.er_range = Some(lowest..=highest);
        Ok(())
    }

    pub(super) fn rate_ladder(
        &mut self,
        cut: Option<&ladder::Ladder>,
        puzzle: &Puzzle,
        solution: &Solution,
        rating: &mut Rating,
    ) -> Result<(), Halt> {
        let Some(ladder) = cut.or(self.settings.ladder.as_ref()) else { return Ok(()) };
        let options = ladder::Options { uniqueness: !self.settings.no_uniqueness, verify: self.settings.verify };
        let engine = self.ladder.get_or_insert_default();
        let ladder::Outcome { level, score, hardest, steps, reach, end } =
            engine.rate(ladder, puzzle, solution, options, &mut self.meter);
        match end {
            ladder::End::Solved => {
                let top = ladder.rungs()[..reach].last().map(|rung| rung.technique);
                rating.ladder = Some(LadderRating { level, score, hardest, top, steps, counts: *engine.counts() })
            }
            ladder::End::Stuck if cut.is_some() => return Err(Halt::AboveCeiling),
            ladder::End::Stuck => {
                return Err(halt(Status::Stuck, format!("the ladder has no technique for step {}", steps + 1)));
            }
            ladder::End::Stopped(stop) => return Err(stop.into()),
            ladder::End::Faulty(fault) => return Err(Halt::Failure(Failure::fault(&fault))),
        }
        Ok(())
    }
}
