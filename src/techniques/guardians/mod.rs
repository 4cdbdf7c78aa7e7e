//! Sets of candidates that cannot be completed, so that one of their guardians is true.
//!
//! Each search carries the candidates that conflict with every guardian so far, and turns back when none is left.

pub(super) mod oddagons;
pub(super) mod tridagon;

use crate::board::{CandidateSet, Cell, CellSet, DigitSet, Grid};

/// The candidates that some cells have besides some digits.
fn extras(grid: &Grid, cells: CellSet, digits: DigitSet) -> CandidateSet {
    let mut extras = CandidateSet::EMPTY;
    (!digits).iter().for_each(|digit| extras[digit] = grid.positions(digit) & cells);
    extras
}

/// Those of `targets` that conflict with each of some guardians in one cell.
fn conflicting(targets: &CandidateSet, cell: Cell, guardians: DigitSet) -> CandidateSet {
    if guardians.is_empty() {
        return *targets;
    }
    let mut conflicts = CandidateSet::in_cell(cell, !guardians);
    if let Some(digit) = guardians.only() {
        conflicts[digit] = cell.peers();
    }
    conflicts & *targets
}
