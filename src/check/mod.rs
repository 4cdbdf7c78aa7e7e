//! The proof checker. It sees only the position and the proof, shares no code with the finders, and is written for
//! plainness rather than speed.

mod als;
mod basics;
mod braid;
mod chains;
mod exclusion;
mod exocets;
mod fireworks;
mod fish;
mod forcing;
mod guardians;
mod links;
mod rank0;
mod single_digit;
mod templates;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

pub(crate) use braid::verify_braid;
#[cfg(test)]
pub(crate) use templates::templates_within;

use crate::board::{CandidateSet, Cell, CellSet, Digit, Grid, House};
use crate::step::catalogue::catalogue;
use crate::step::{Deduction, Pattern, Proof, Step, Technique, Uniqueness};

/// What is wrong with a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Flaw(String);

pub(crate) type Ruling<T = ()> = Result<T, Flaw>;

/// Returns a [`Flaw`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::check::Flaw(format!($($message)+)));
        }
    };
}
use ensure;

/// Checks that the step's proof holds in `grid` and gives all its conclusions. Brute force has nothing to check.
pub(crate) fn verify(grid: &Grid, uniqueness: Uniqueness, step: &Step) -> Ruling {
    let Step { deduction, proof } = step;
    let technique = deduction.technique;
    ensure!(deduction.len() > 0, "the step concludes nothing");
    let absent = (deduction.placements | deduction.removals) - *grid.all_candidates();
    ensure!(absent.is_empty(), "the position lacks {absent:?}");
    ensure!(
        !technique.assumes_uniqueness() || uniqueness != Uniqueness::Unknown,
        "{technique} needs a unique solution"
    );
    let licence = licence(Inference { grid, uniqueness, technique, deduction }, proof)?;
    let unproved = (deduction.placements - licence.placements) | (deduction.removals - licence.removals);
    ensure!(unproved.is_empty(), "the proof does not reach {unproved:?}");
    Ok(())
}

/// A deduction whose proof is to be checked, and where it was made.
#[derive(Clone, Copy)]
struct Inference<'a> {
    grid: &'a Grid,
    uniqueness: Uniqueness,
    technique: Technique,
    deduction: &'a Deduction,
}

macro_rules! checkers {
    ($($variant:ident $_names:tt $_find:tt [$checker:path] $_rung:tt)*) => {
        /// Asks the technique's checker what the proof allows.
        fn licence(inference: Inference<'_>, proof: &Proof) -> Ruling<Licence> {
            match inference.technique {
                $(Technique::$variant => ask($checker, inference, proof),)*
            }
        }
    };
}
catalogue!(checkers);

fn ask<P: Pattern, L: Into<Licence>>(
    checker: fn(Inference<'_>, &P) -> Ruling<L>,
    inference: Inference<'_>,
    proof: &Proof,
) -> Ruling<Licence> {
    let pattern = proof.pattern().ok_or_else(|| Flaw(format!("this is no proof of a {}", inference.technique)))?;
    checker(inference, pattern).map(L::into)
}

/// The conclusions that a sound proof allows.
struct Licence {
    placements: CandidateSet,
    removals: CandidateSet,
}

impl From<CandidateSet> for Licence {
    fn from(removals: CandidateSet) -> Self {
        Self { placements: CandidateSet::EMPTY, removals }
    }
}

impl Licence {
    fn place(digit: Digit, cells: CellSet) -> Self {
        Self { placements: CandidateSet::of(digit, cells), removals: CandidateSet::EMPTY }
    }

    fn remove(digits: impl IntoIterator<Item = Digit>, cells: CellSet) -> Self {
        let mut removals = CandidateSet::EMPTY;
        digits.into_iter().for_each(|digit| removals[digit] = cells);
        removals.into()
    }
}

/// The cells of a house that may hold a digit, one of which must.
fn places(grid: &Grid, digit: Digit, house: House) -> Ruling<CellSet> {
    ensure!(!grid.placed(digit).intersects(house.cells()), "{digit} is already placed in {house}");
    Ok(grid.positions(digit) & house.cells())
}

fn are_conjugate(grid: &Grid, digit: Digit, one: Cell, other: Cell) -> bool {
    let pair = CellSet::of(one).with(other);
    one != other && one.houses().into_iter().any(|house| grid.positions(digit) & house.cells() == pair)
}
