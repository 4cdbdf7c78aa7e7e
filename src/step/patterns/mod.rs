//! The proofs of the fixed patterns: what each names, how it reads, and how it is drawn.

mod basics;
mod deadly;
mod single_digit;
mod wings;

pub(crate) use basics::{Intersection, Single, Subset};
pub(crate) use deadly::{Bug, Deadly, Escape};
pub(crate) use single_digit::{Cluster, ColourRule, Colouring, EmptyRectangle, Templates, Turbot};
pub(crate) use wings::{WWing, Wing};

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid};

fn node(digit: Digit, cell: Cell) -> CandidateSet {
    CandidateSet::of(digit, CellSet::of(cell))
}

/// The candidates that some cells have among some digits.
fn among(grid: &Grid, cells: CellSet, digits: DigitSet) -> CandidateSet {
    digits.iter().fold(CandidateSet::EMPTY, |all, digit| all | CandidateSet::of(digit, grid.positions(digit) & cells))
}
