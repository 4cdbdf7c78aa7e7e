//! The proof checker. It sees only the position and the proof, shares no code with the finders, and is written for
//! plainness rather than speed.

mod advanced;
mod fish;

use crate::board::Grid;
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
    match proof {
        Proof::Advanced(proof) => advanced::verify(grid, uniqueness, deduction, proof),
        Proof::Fish(_) | Proof::BruteForce => {
            ensure!(technique == Technique::BruteForce, "the proof is not one of {technique}");
            Ok(())
        }
    }
}
