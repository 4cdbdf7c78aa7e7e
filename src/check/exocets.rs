//! Checks junior and double exocets.

use super::links::{digits_in, seeing};
use super::{Inference, Ruling, ensure};
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet};
use crate::step::patterns::exocets::{DoubleExocet, Exocet};

/// Where a sound exocet lies.
struct ExocetBand {
    cells: CellSet,
    /// The index, among a cell's houses, of its line along the band.
    along: usize,
    base_line: House,
}

impl ExocetBand {
    fn line(&self, cell: Cell) -> House {
        cell.houses()[self.along]
    }

    fn cross_line(&self, cell: Cell) -> House {
        cell.houses()[1 - self.along]
    }

    /// Whether the digit can stand outside the band once in each of some cross-lines, and in different lines.
    fn fits(&self, grid: &Grid, digit: Digit, cross_lines: HouseSet, taken: HouseSet) -> bool {
        let Some(first) = cross_lines.first() else { return true };
        (first.cells() - self.cells).iter().any(|cell| {
            let is_free = held(grid, cell).contains(digit) && !taken.contains(self.line(cell));
            is_free && self.fits(grid, digit, cross_lines.without(first), taken.with(self.line(cell)))
        })
    }
}

/// A solved cell counts as having one candidate.
fn held(grid: &Grid, cell: Cell) -> DigitSet {
    grid.value(cell).map_or(grid.candidates(cell), DigitSet::of)
}

/// Checks that the targets hold the digits of the base.
fn premise(grid: &Grid, exocet: &Exocet) -> Ruling<ExocetBand> {
    let &Exocet { base, digits, targets, cross_lines } = exocet;
    ensure!(
        base.len() == 2 && (base | CellSet::from_iter(targets)).is_subset_of(grid.open()),
        "it needs four open cells"
    );
    ensure!(digits_in(grid, base) == digits && matches!(digits.len(), 3 | 4), "the base does not hold just {digits}");
    let [row, column, block] = base.first().unwrap_or_default().houses();
    let (along, base_line) = if base.is_subset_of(row.cells()) { (0, row) } else { (1, column) };
    let mini_line = base_line.cells() & block.cells();
    ensure!(base.is_subset_of(mini_line), "the base is not in one box and line");
    let boxes: HouseSet = base_line.cells().iter().map(|cell| cell.houses()[2]).collect();
    let band = ExocetBand { cells: boxes.cells(), along, base_line };
    let target_boxes = HouseSet::from_iter(targets.map(|target| target.houses()[2]));
    ensure!(target_boxes == boxes.without(block), "each other box of the band needs a target");
    for target in targets {
        ensure!(band.line(target) != base_line, "{target} is in line with the base");
        for companion in (band.cross_line(target).cells() & (band.cells - base_line.cells())).without(target) {
            ensure!(!held(grid, companion).intersects(digits), "the companion {companion} has a digit of the base");
        }
    }
    let crossing: HouseSet = (mini_line - base).iter().chain(targets).map(|cell| band.cross_line(cell)).collect();
    ensure!(cross_lines == crossing, "the cross-lines are {crossing}");
    for digit in digits {
        ensure!(!band.fits(grid, digit, cross_lines, HouseSet::EMPTY), "{digit} fits all three cross-lines");
    }
    Ok(band)
}

pub(super) fn junior(Inference { grid, .. }: Inference<'_>, exocet: &Exocet) -> Ruling<CandidateSet> {
    let band = premise(grid, exocet)?;
    let [one, other] = exocet.targets;
    let (mut removals, mut in_targets) = (CandidateSet::EMPTY, DigitSet::EMPTY);
    for (target, partner) in [(one, other), (other, one)] {
        let barred = HouseSet::from_iter([band.base_line, band.line(target), band.cross_line(partner)]);
        let mirror = partner.houses()[2].cells() - barred.cells();
        let is_possible = |&digit: &Digit| {
            band.fits(grid, digit, exocet.cross_lines.without(band.cross_line(target)), HouseSet::EMPTY)
                && mirror.iter().any(|cell| held(grid, cell).contains(digit))
        };
        let kept: DigitSet = (grid.candidates(target) & exocet.digits).iter().filter(is_possible).collect();
        removals |= CandidateSet::in_cell(target, !kept);
        if let Some(cell) = mirror.iter().filter(|&cell| held(grid, cell).intersects(kept)).collect::<CellSet>().only()
        {
            removals |= CandidateSet::in_cell(cell, !kept);
        }
        in_targets |= kept;
    }
    Ok(exocet.base.iter().fold(removals, |removals, cell| removals | CandidateSet::in_cell(cell, !in_targets)))
}

pub(super) fn double(Inference { grid, .. }: Inference<'_>, proof: &DoubleExocet) -> Ruling<CandidateSet> {
    let [first, second] = &proof.0;
    let band = premise(grid, first)?;
    ensure!(premise(grid, second)?.cells == band.cells, "the exocets are not in one band");
    let digits = first.digits | second.digits;
    ensure!(digits.len() == 4, "the bases do not have four digits between them");
    for target in first.targets {
        let is_apart =
            second.base.iter().all(|cell| cell.sees(target)) || second.targets.iter().all(|cell| cell.sees(target));
        ensure!(is_apart, "{target} may repeat a digit of the second exocet");
    }
    let targets: CellSet = first.targets.into_iter().chain(second.targets).collect();
    let outside = first.cross_lines.cells() - band.cells;
    let mut removals = CandidateSet::EMPTY;
    for digit in digits {
        removals |= seeing(grid, first.base | second.base, digit) | seeing(grid, targets, digit);
        let places = outside.iter().filter(|&cell| held(grid, cell).contains(digit));
        let lines: HouseSet = places.map(|cell| band.line(cell)).collect();
        if first.cross_lines == second.cross_lines && lines.len() == 2 {
            removals[digit] |= lines.cells() - outside;
        }
    }
    Ok(removals)
}
