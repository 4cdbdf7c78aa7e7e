//! Holds an answer against a puzzle's solution.

use super::rating::Rating;
use super::{Cancelled, Rater};
use crate::base::meter::Stop;
use crate::board::{Cell, Conclusion, Digit, Grid, Puzzle, Solution};
use crate::scales::Stage;
use crate::scales::ladder::uniqueness_of;
use crate::step::Uniqueness;
use crate::techniques::Facts;

/// What an answer amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has no grid, or no move.
    Unreadable,
    /// It has a false digit or move, or changes a given.
    Wrong,
    /// It is right as far as it goes.
    Partial,
    /// It is the solution.
    Solved,
}

impl Verdict {
    pub(crate) const NAMES: [&str; 4] = ["unreadable", "wrong", "partial", "solved"];

    /// As a row has it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// How good an answer is. The three counts are of the cells that the puzzle left open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// On the whole.
    pub verdict: Verdict,
    /// Cells with the solution's digit.
    pub right: u64,
    /// Cells with another.
    pub wrong: u64,
    /// Cells with none.
    pub blank: u64,
    /// The number of moves, for a list of them.
    pub moves: Option<u64>,
    /// The first move that is false, from 1.
    pub first_wrong: Option<u64>,
    /// The first move before that which no step of the ladder gives.
    pub first_guess: Option<u64>,
    /// The first mistake, or why the answer cannot be read.
    pub note: Option<String>,
}

impl Assessment {
    /// Of the grid that a reply ends with. `grids` has all of them in order, and the causes of damaged ones.
    ///
    /// The solution has no say in the choice, so a reply gains nothing by offering several.
    pub(crate) fn of_grids(puzzle: &Puzzle, solution: &Solution, grids: &[Result<Puzzle, String>]) -> Self {
        let changes = |grid: &Puzzle| changed_givens(puzzle, |cell| grid.get(cell)).count();
        let is_echo = |grid: &Puzzle| (grid.filled() - puzzle.filled()).is_empty() && changes(grid) == 0;
        let last = |fits: &dyn Fn(&Puzzle) -> bool| grids.iter().rposition(|grid| grid.as_ref().is_ok_and(fits));
        // A model may go on to check its answer by columns or boxes, which read as grids with other givens.
        let attempt = last(&|grid| !is_echo(grid) && 2 * changes(grid) <= puzzle.filled().len());
        let chosen = attempt.or_else(|| last(&|grid| !is_echo(grid))).or_else(|| last(&|_| true));
        let damage = grids[chosen.unwrap_or(0)..].iter().rev().find_map(|grid| grid.as_ref().err());
        match (chosen.and_then(|at| grids[at].as_ref().ok()), damage) {
            (Some(grid), damage) if damage.is_none() || grid.filled().len() == 81 => {
                Self::of_cells(puzzle, solution, |cell| grid.get(cell))
            }
            (_, Some(cause)) => Self::unreadable(puzzle, format!("the answer's last grid is damaged: {cause}")),
            _ => Self::unreadable(puzzle, "the answer has no grid".into()),
        }
    }

    fn of_cells(puzzle: &Puzzle, solution: &Solution, answer: impl Fn(Cell) -> Option<Digit> + Copy) -> Self {
        let open = !puzzle.filled();
        let is_wrong = |&cell: &Cell| answer(cell).is_some_and(|digit| digit != solution.get(cell));
        let wrong = open.iter().filter(is_wrong).count() as u64;
        let blank = open.iter().filter(|&cell| answer(cell).is_none()).count() as u64;
        let note = Cell::all().find(is_wrong).and_then(|first| {
            let given = if open.contains(first) { "" } else { "the given " };
            let others = match Cell::all().filter(is_wrong).count() {
                1 => String::new(),
                all => format!(" (the first of {all} wrong cells)"),
            };
            Some(format!("{first} has {} instead of {given}{}{others}", answer(first)?, solution.get(first)))
        });
        let verdict = match (&note, blank) {
            (Some(_), _) => Verdict::Wrong,
            (None, 0) => Verdict::Solved,
            (None, _) => Verdict::Partial,
        };
        let right = open.len() as u64 - wrong - blank;
        Self { verdict, right, wrong, blank, moves: None, first_wrong: None, first_guess: None, note }
    }

    fn unreadable(puzzle: &Puzzle, cause: String) -> Self {
        let (verdict, blank, note) = (Verdict::Unreadable, (!puzzle.filled()).len() as u64, Some(cause));
        Self { verdict, right: 0, wrong: 0, blank, moves: None, first_wrong: None, first_guess: None, note }
    }
}

fn changed_givens(puzzle: &Puzzle, answer: impl Fn(Cell) -> Option<Digit>) -> impl Iterator<Item = Cell> {
    puzzle.filled().iter().filter(move |&cell| answer(cell).is_some() && answer(cell) != puzzle.get(cell))
}

/// What is wrong with a move, if anything.
fn mistake(made: &Result<Conclusion, String>, solution: &Solution) -> Option<String> {
    let conclusion = match made {
        Ok(conclusion) => conclusion,
        Err(text) => return Some(format!("{text}, is off the board: rows, columns and digits run from 1 to 9")),
    };
    let (candidate, is_placed) = (conclusion.candidate(), matches!(conclusion, Conclusion::Place(_)));
    let truth = solution.get(candidate.cell);
    (is_placed != (candidate.digit == truth)).then(|| format!("{conclusion}, is false: {} is {truth}", candidate.cell))
}

impl Rater {
    /// Of some moves, among which any that is off the board comes as its text. `None` without a single solution.
    /// If a limit ends the search for a guess, the rating says so.
    pub(crate) fn assess_moves(
        &mut self,
        puzzle: &Puzzle,
        rating: &mut Rating,
        moves: &[Result<Conclusion, String>],
    ) -> Result<Option<Assessment>, Cancelled> {
        let Some(solution) = &rating.solution().copied() else { return Ok(None) };
        if moves.is_empty() && puzzle.filled().len() < 81 {
            let cause = "the answer has no move such as r1c2=3 or r4c5<>6".into();
            return Ok(Some(Assessment { moves: Some(0), ..Assessment::unreadable(puzzle, cause) }));
        }
        let mut placed = [None; 81];
        for conclusion in moves.iter().flatten() {
            if let Conclusion::Place(candidate) = conclusion {
                placed[candidate.cell] = Some(candidate.digit);
            }
        }
        let mut assessment = Assessment::of_cells(puzzle, solution, |cell| placed[cell]);
        assessment.moves = Some(moves.len() as u64);
        let first_wrong = moves.iter().enumerate().find_map(|(index, made)| Some((index, mistake(made, solution)?)));
        let sound = first_wrong.as_ref().map_or(moves.len(), |&(index, _)| index);
        if let Some((index, mistake)) = first_wrong {
            (assessment.verdict, assessment.first_wrong) = (Verdict::Wrong, Some(index as u64 + 1));
            assessment.note = Some(format!("move {}, {mistake}", index + 1));
        }
        let sound: Vec<_> = moves[..sound].iter().flatten().copied().collect();
        let (finder, settings, meter) = (self.guesses.get_or_insert_default(), &self.settings, &mut self.meter);
        meter.refill();
        let uniqueness = if settings.no_uniqueness { Ok(Uniqueness::Unknown) } else { uniqueness_of(puzzle, meter) };
        let facts = uniqueness.map(|uniqueness| Facts { uniqueness, solution: Some(solution) });
        match facts.and_then(|facts| finder.first_guess(&settings.ladder, Grid::new(puzzle), facts, &sound, meter)) {
            Ok(index) => assessment.first_guess = index.map(|index| index as u64 + 1),
            Err(Stop::Cancelled) => return Err(Cancelled),
            Err(stop) => rating.fail(Stage::Ladder, self.limit(stop)),
        }
        Ok(Some(assessment))
    }
}
