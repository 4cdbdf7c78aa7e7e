//! The patterns that proofs name, by family: what each holds, how it reads, and how it is drawn.

pub(crate) mod als;
pub(crate) mod basics;
pub(crate) mod chains;
pub(crate) mod exclusion;
pub(crate) mod exocets;
pub(crate) mod fireworks;
pub(crate) mod fish;
pub(crate) mod forcing;
pub(crate) mod guardians;
pub(crate) mod rank0;
pub(crate) mod single_digit;
pub(crate) mod templates;
pub(crate) mod uniqueness;
pub(crate) mod wings;

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid};

fn node(digit: Digit, cell: Cell) -> CandidateSet {
    CandidateSet::of(digit, CellSet::of(cell))
}

/// The candidates that some cells have among some digits.
fn among(grid: &Grid, cells: CellSet, digits: DigitSet) -> CandidateSet {
    digits.iter().fold(CandidateSet::EMPTY, |all, digit| all | CandidateSet::of(digit, grid.positions(digit) & cells))
}
