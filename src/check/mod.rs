//! The proof checker. It sees only the position and the proof, shares no code with the finders, and is written for
//! plainness rather than speed.

mod advanced;
mod basics;
mod deadly;
mod fish;
mod single_digit;
mod templates;
#[cfg(test)]
mod tests;
mod wings;

#[cfg(test)]
pub(crate) use templates::templates_within;

use crate::board::{CandidateSet, Cell, CellSet, Digit, Grid, House};
use crate::step::{Proof, Step, Technique, Uniqueness};

/// What is wrong with a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Flaw(String);

pub(crate) type Verdict<T = ()> = Result<T, Flaw>;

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
pub(crate) fn verify(grid: &Grid, uniqueness: Uniqueness, step: &Step) -> Verdict {
    let Step { deduction, proof } = step;
    let technique = deduction.technique;
    ensure!(deduction.len() > 0, "the step concludes nothing");
    let absent = (deduction.placements | deduction.removals) - *grid.all_candidates();
    ensure!(absent.is_empty(), "the position lacks {absent:?}");
    ensure!(
        !technique.assumes_uniqueness() || uniqueness != Uniqueness::Unknown,
        "{technique} needs a unique solution"
    );
    let licence = match proof {
        Proof::Advanced(proof) => return advanced::verify(grid, uniqueness, deduction, proof),
        Proof::BruteForce if technique == Technique::BruteForce => return Ok(()),
        _ => licence(grid, uniqueness, technique, proof)?,
    };
    let unproved = (deduction.placements - licence.placements) | (deduction.removals - licence.removals);
    ensure!(unproved.is_empty(), "the proof does not reach {unproved:?}");
    Ok(())
}

/// Checks the proof of a fixed pattern.
fn licence(grid: &Grid, uniqueness: Uniqueness, technique: Technique, proof: &Proof) -> Verdict<Licence> {
    match *proof {
        Proof::Single(proof) => basics::single(grid, technique, proof),
        Proof::Intersection(proof) => basics::intersection(grid, technique, proof),
        Proof::Subset(proof) => basics::subset(grid, technique, proof),
        Proof::Fish(proof) => fish::fish(grid, technique, &proof),
        Proof::Turbot(proof) => single_digit::turbot(grid, technique, proof),
        Proof::EmptyRectangle(proof) => single_digit::empty_rectangle(grid, technique, proof),
        Proof::Colouring(proof) => single_digit::colouring(grid, technique, proof),
        Proof::Templates(proof) => templates::templates(grid, technique, proof),
        Proof::Wing(proof) => wings::pivoted(grid, technique, proof),
        Proof::WWing(proof) => wings::w_wing(grid, technique, proof),
        Proof::Deadly(proof) => deadly::deadly(grid, uniqueness, technique, proof),
        Proof::Bug(proof) => deadly::bug(grid, technique, proof),
        Proof::Advanced(_) | Proof::BruteForce => Err(Flaw(format!("the {technique} has no proof"))),
    }
}

/// The conclusions that a sound proof allows.
struct Licence {
    placements: CandidateSet,
    removals: CandidateSet,
}

impl Licence {
    fn place(digit: Digit, cells: CellSet) -> Self {
        Self { placements: CandidateSet::of(digit, cells), removals: CandidateSet::EMPTY }
    }

    fn remove(digits: impl IntoIterator<Item = Digit>, cells: CellSet) -> Self {
        let mut removals = CandidateSet::EMPTY;
        digits.into_iter().for_each(|digit| removals[digit] = cells);
        Self { placements: CandidateSet::EMPTY, removals }
    }
}

/// The cells of a house that may hold a digit, one of which must.
fn places(grid: &Grid, digit: Digit, house: House) -> Verdict<CellSet> {
    ensure!(!grid.placed(digit).intersects(house.cells()), "{digit} is already placed in {house}");
    Ok(grid.positions(digit) & house.cells())
}

fn are_conjugate(grid: &Grid, digit: Digit, one: Cell, other: Cell) -> bool {
    let pair = CellSet::of(one).with(other);
    one != other && one.houses().into_iter().any(|house| grid.positions(digit) & house.cells() == pair)
}
