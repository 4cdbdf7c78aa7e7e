use crate::base::meter::Stop;
use crate::board::{Puzzle, Solution};
use crate::scales::{Failure, Status};
use crate::solver::Solutions;

/// No puzzle made of givens alone has one solution with fewer.
const FEWEST_CLUES: usize = 17;

/// The one solution, or why there is not exactly one.
#[inline]
pub(crate) fn validate<'a>(puzzle: &Puzzle, solutions: &'a Solutions) -> Result<&'a Solution, Failure> {
    match solutions {
        Solutions::Unique(solution) => Ok(solution),
        Solutions::None => Err(why_none(puzzle)),
        Solutions::Multiple => Err(why_several(puzzle)),
        Solutions::Unknown(stop) => Err(why_unknown(*stop)),
    }
}

fn why_none(puzzle: &Puzzle) -> Failure {
    match (puzzle.clash(), puzzle.removed()) {
        (Some(clash), _) => Failure::new(Status::Invalid, clash.to_string()),
        (None, Some(_)) => Failure::new(Status::Unsolvable, "no solution fits the givens and the candidates left"),
        (None, None) => Failure::new(Status::Unsolvable, "no solution, though no two givens clash"),
    }
}

fn why_several(puzzle: &Puzzle) -> Failure {
    let filled = puzzle.filled().len();
    if filled < FEWEST_CLUES && puzzle.removed().is_none() {
        let note =
            format!("more than one solution: a puzzle needs at least {FEWEST_CLUES} givens and this has {filled}");
        return Failure::new(Status::Multiple, note);
    }
    Failure::new(Status::Multiple, "more than one solution")
}

pub(super) fn why_unknown(stop: Stop) -> Failure {
    let note = match stop {
        Stop::Budget => "the budget ran out in the uniqueness test",
        Stop::Timeout => "the timeout ran out in the uniqueness test",
        Stop::Cancelled => "the work was cancelled",
    };
    Failure::new(Status::Limit, note)
}
