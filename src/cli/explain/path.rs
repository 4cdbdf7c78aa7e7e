//! A path on either scale, in the one form that the renderers read.

use std::fmt;

use crate::Ladder;
use crate::base::meter::Meter;
use crate::board::{CandidateSet, Grid, Puzzle, Solution};
use crate::input::Malformed;
use crate::rater::{Failure, Status, validate};
use crate::scales::ladder::{self, Engine, Observer};
use crate::scales::se::{self, SeRating};
use crate::solver::Solver;
use crate::step::{Drawing, Family, Step};

/// The hardest rating of a naked single.
const SE_SINGLES: SeRating = SeRating::from_tenths(23);

/// A named part of a rating.
pub(super) type Figures = Vec<(&'static str, Figure)>;

pub(super) enum Figure {
    Word(String),
    Count(u32),
    Rating(SeRating),
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => word.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Rating(rating) => rating.fmt(f),
        }
    }
}

/// A step, and the position before it.
pub(super) struct Stage {
    pub(super) grid: Grid,
    pub(super) technique: &'static str,
    pub(super) weight: Figures,
    /// Whether it takes more than a look at the placed digits and one cell.
    pub(super) is_hard: bool,
    pub(super) placements: CandidateSet,
    pub(super) removals: CandidateSet,
    /// It may have several lines.
    pub(super) proof: String,
    pub(super) drawing: Drawing,
}

pub(super) struct Explanation {
    /// There is none for a malformed record.
    pub(super) puzzle: Option<Puzzle>,
    /// The scale, and the ladder if there is one.
    pub(super) scale: Figures,
    pub(super) status: Status,
    pub(super) note: String,
    /// Empty unless the status is `ok`.
    pub(super) rating: Figures,
    pub(super) stages: Vec<Stage>,
    /// The position after the last step.
    pub(super) last: Option<Grid>,
}

type Walked = Result<Figures, Failure>;

impl Explanation {
    fn new(
        record: Result<Puzzle, Malformed>,
        scale: Figures,
        walk: impl FnOnce(&Puzzle, &Solution, &mut Vec<Stage>) -> Walked,
    ) -> Self {
        let (mut stages, mut last) = (Vec::new(), None);
        let walked = record.as_ref().map_err(Failure::malformed).and_then(|puzzle| {
            let walked = walk(puzzle, validate(puzzle, &Solver::default().solve(puzzle))?, &mut stages);
            last = Some(stages.last().map_or_else(|| Grid::new(puzzle), Stage::after));
            walked
        });
        let (status, note, rating) = match walked {
            Ok(rating) => (Status::Ok, String::new(), rating),
            Err(failure) => (failure.status, failure.note.into_owned(), Vec::new()),
        };
        Self { puzzle: record.ok(), scale, status, note, rating, stages, last }
    }

    pub(super) fn on_ladder(
        record: Result<Puzzle, Malformed>,
        ladder: &Ladder,
        options: ladder::Options,
        meter: &mut Meter,
    ) -> Self {
        Self::new(
            record,
            vec![("scale", word("ladder")), ("ladder", word(ladder.name()))],
            |puzzle, solution, stages| {
                let observer = Observer::Steps(&mut |grid, step| stages.push(Stage::on_ladder(ladder, grid, step)));
                let outcome = Engine::default().walk(ladder, puzzle, solution, options, meter, observer);
                match outcome.end {
                    ladder::End::Solved => {}
                    ladder::End::Stuck => return Err(stuck()),
                    ladder::End::Stopped(_) => return Err(out_of_budget()),
                    ladder::End::Faulty(cause) => return Err(Failure::fault(&cause)),
                }
                let mut rating = vec![("level", word(outcome.level)), ("score", Figure::Count(outcome.score))];
                rating.extend(outcome.hardest.map(|hardest| ("hardest", word(hardest))));
                Ok(rating)
            },
        )
    }

    pub(super) fn on_se(record: Result<Puzzle, Malformed>, uniqueness: bool, meter: &mut Meter) -> Self {
        Self::new(record, vec![("scale", word("se"))], |puzzle, _, stages| {
            let (steps, outcome) = se::explain(puzzle, se::SeOptions { uniqueness, ..se::SeOptions::default() }, meter);
            for step in steps {
                stages.push(Stage::on_se(stages.last().map_or_else(|| Grid::new(puzzle), Stage::after), step));
            }
            match outcome.end {
                se::SeEnd::Solved => {}
                se::SeEnd::Stopped(_) => return Err(out_of_budget()),
                _ => return Err(stuck()),
            }
            let figures = [("er", outcome.er), ("ep", outcome.ep), ("ed", outcome.ed)];
            let rule = outcome.rule.map(|rule| ("se_rule", word(rule.name())));
            Ok(figures.into_iter().map(|(name, rating)| (name, Figure::Rating(rating))).chain(rule).collect())
        })
    }
}

impl Stage {
    fn on_ladder(ladder: &Ladder, grid: &Grid, step: &Step) -> Self {
        let technique = step.technique();
        let rung = ladder.rungs().iter().find(|rung| rung.technique.members().contains(&technique));
        Self {
            grid: grid.clone(),
            technique: technique.id(),
            weight: rung
                .iter()
                .flat_map(|rung| [("level", word(rung.level)), ("score", Figure::Count(rung.score))])
                .collect(),
            is_hard: technique.kind() != Family::Singles,
            placements: step.deduction.placements,
            removals: step.deduction.removals,
            proof: step.proof(),
            drawing: step.proof.drawing(grid),
        }
    }

    fn on_se(grid: Grid, step: se::SeStep) -> Self {
        let complexity = step.complexity.map(|complexity| ("complexity", Figure::Count(complexity)));
        Self {
            grid,
            technique: step.rule.name(),
            weight: [("rating", Figure::Rating(step.rating))].into_iter().chain(complexity).collect(),
            is_hard: step.rating > SE_SINGLES,
            placements: step.placement.into_iter().collect(),
            removals: step.removals,
            proof: step.reason,
            drawing: step.drawing,
        }
    }

    fn after(&self) -> Grid {
        let mut grid = self.grid.clone();
        grid.remove_all(&self.removals);
        self.placements.iter().for_each(|placed| grid.place(placed.cell, placed.digit));
        grid
    }
}

fn word(word: impl ToString) -> Figure {
    Figure::Word(word.to_string())
}

fn stuck() -> Failure {
    Failure::new(Status::Stuck, "no technique has a step in the last position")
}

fn out_of_budget() -> Failure {
    Failure::new(Status::Limit, "the budget ran out")
}
