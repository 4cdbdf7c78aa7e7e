//! Patterns of rank 0: n truths, which share no candidate, covered by n links.
//!
//! The n true candidates use up every link, one each. So a link's candidate in no truth is false, and so is a truth's
//! candidate in two links.

pub(super) mod locked_sets;
pub(super) mod multi_fish;

use crate::board::{CandidateSet, CellSet, Digit, DigitSet, Grid};
use crate::step::patterns::rank0::{RankZero, Truths};
use crate::step::{Deduction, Scan, Sink, Technique};

fn report(technique: Technique, grid: &Grid, pattern: RankZero, sink: &mut Sink) -> Scan {
    let (cells, digits) = match pattern.truths {
        Truths::Cells(cells) | Truths::Ring { cells, .. } => (cells, DigitSet::ALL),
        Truths::Lines(lines, digits) => (lines.cells(), digits),
    };
    let mut removals = CandidateSet::EMPTY;
    for digit in Digit::all() {
        let (mut once, mut twice) = (pattern.cell_links, CellSet::EMPTY);
        for house in pattern.house_links[digit] {
            twice |= once & house.cells();
            once |= house.cells();
        }
        removals[digit] = grid.positions(digit) & if digits.contains(digit) { (once - cells) | twice } else { once };
    }
    sink.report(Deduction::remove(technique, removals), || pattern)
}
