//! Junior and double exocets.
//!
//! A true digit of the base is needed three times in the cross-lines. If their cells outside the band can take it only
//! twice, it stands in the band as well, where only the targets can hold it.

use super::Context;
use super::index::Orientation;
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, HouseSet, bits};
use crate::step::patterns::exocets::{DoubleExocet, Exocet};
use crate::step::{Deduction, Scan, Sink, Technique};

/// A line along the band and a cross-line, by number.
type Coordinates = (usize, usize);

/// One band or stack, with each solved cell read as its one candidate.
struct BandView {
    orientation: Orientation,
    band: usize,
    held: [DigitSet; 81],
    /// By digit and cross-line: the lines outside the band in which the digit is or may be.
    outside: [[u16; 9]; 9],
}

/// An exocet, and where it lies in its band.
struct Sighting {
    exocet: Exocet,
    base_line: usize,
    /// The cross-line beside the base.
    spare: usize,
    targets: [Coordinates; 2],
}

/// Whether each mask can give a bit of its own: no k of them have fewer than k bits between them.
fn has_transversal(masks: &[u16]) -> bool {
    let union = |choice: u32| bits(choice).fold(0, |union, at| union | masks[at]);
    (1..1u32 << masks.len()).rev().all(|choice| union(choice).count_ones() >= choice.count_ones())
}

/// The member of a run of three that is neither of two others.
fn third(one: usize, other: usize) -> usize {
    one / 3 * 9 + 3 - one - other
}

impl BandView {
    fn all(grid: &Grid) -> impl Iterator<Item = Self> {
        let mut held = [DigitSet::EMPTY; 81];
        for digit in Digit::all() {
            (grid.positions(digit) | grid.placed(digit)).iter().for_each(|cell| held[cell].insert(digit));
        }
        Orientation::BOTH.into_iter().flat_map(move |orientation| {
            let mut lines = [[0u16; 9]; 9];
            for (line, cross_line) in (0..81).map(|at| (at / 9, at % 9)) {
                held[orientation.cell(line, cross_line)].iter().for_each(|digit| lines[digit][cross_line] |= 1 << line);
            }
            (0..3).map(move |band| {
                let outside = lines.map(|masks| masks.map(|mask| mask & !(0b111 << (3 * band))));
                Self { orientation, band, held, outside }
            })
        })
    }

    fn cell(&self, (line, cross_line): Coordinates) -> Cell {
        self.orientation.cell(line, cross_line)
    }

    fn exocets(&self, grid: &Grid) -> Vec<Sighting> {
        let lines = 3 * self.band..3 * self.band + 3;
        let mut found = Vec::new();
        for (base_line, spare) in lines.clone().flat_map(|line| (0..9).map(move |spare| (line, spare))) {
            let cells = [1, 2].map(|by| self.cell((base_line, spare / 3 * 3 + (spare + by) % 3)));
            let (base, digits) = (CellSet::from_iter(cells), self.held[cells[0]] | self.held[cells[1]]);
            if !base.is_subset_of(grid.open()) || !matches!(digits.len(), 3 | 4) {
                continue;
            }
            let targets_in = |stack: usize| {
                let off_base = lines.clone().filter(move |&line| line != base_line);
                let all = off_base.flat_map(move |line| (0..3).map(move |at| (line, stack % 3 * 3 + at)));
                all.filter(move |&(line, cross_line)| {
                    let companion = self.cell((third(line, base_line), cross_line));
                    grid.open().contains(self.cell((line, cross_line))) && !self.held[companion].intersects(digits)
                })
            };
            for one in targets_in(spare / 3 + 1) {
                for other in targets_in(spare / 3 + 2) {
                    let crossing = [spare, one.1, other.1];
                    if digits.iter().all(|digit| !has_transversal(&crossing.map(|at| self.outside[digit][at]))) {
                        let cross_lines = HouseSet::from_iter(crossing.map(|at| self.orientation.cross_line(at)));
                        let exocet = Exocet { base, digits, targets: [self.cell(one), self.cell(other)], cross_lines };
                        found.push(Sighting { exocet, base_line, spare, targets: [one, other] });
                    }
                }
            }
        }
        found
    }

    fn junior_removals(
        &self,
        &Sighting { exocet, base_line, spare, targets: [one, other] }: &Sighting,
    ) -> CandidateSet {
        let (mut removals, mut in_targets) = (CandidateSet::EMPTY, DigitSet::EMPTY);
        for (target, (_, across)) in [(one, other), (other, one)] {
            // The only cells of the other target's box that are left for this target's digit.
            let mirror = [1, 2].map(|by| self.cell((third(target.0, base_line), across / 3 * 3 + (across + by) % 3)));
            let possible = self.held[self.cell(target)] & exocet.digits & (self.held[mirror[0]] | self.held[mirror[1]]);
            let fits = |&digit: &Digit| has_transversal(&[self.outside[digit][spare], self.outside[digit][across]]);
            let kept: DigitSet = possible.iter().filter(fits).collect();
            removals |= CandidateSet::in_cell(self.cell(target), !kept);
            for (cell, beside) in [(mirror[0], mirror[1]), (mirror[1], mirror[0])] {
                if !kept.is_empty() && !self.held[beside].intersects(kept) {
                    removals |= CandidateSet::in_cell(cell, !kept);
                }
            }
            in_targets |= kept;
        }
        exocet.base.iter().fold(removals, |removals, cell| removals | CandidateSet::in_cell(cell, !in_targets))
    }

    /// Each of the four digits is true in one base cell and one target, and twice outside the band.
    fn double_removals(&self, grid: &Grid, first: &Sighting, second: &Exocet) -> CandidateSet {
        let targets = CellSet::from_iter(first.exocet.targets) | CellSet::from_iter(second.targets);
        let mut removals = CandidateSet::EMPTY;
        for digit in first.exocet.digits | second.digits {
            for cells in [first.exocet.base | second.base, targets].map(|cells| cells & grid.positions(digit)) {
                removals[digit] |= if cells.is_empty() { cells } else { cells.common_peers() };
            }
            let crossing = [first.spare, first.targets[0].1, first.targets[1].1];
            let lines = crossing.into_iter().fold(0, |lines, at| lines | self.outside[digit][at]);
            if first.exocet.cross_lines == second.cross_lines && lines.count_ones() == 2 {
                let lines: HouseSet = bits(lines).map(|line| self.orientation.line(line)).collect();
                removals[digit] |= lines.cells() - second.cross_lines.cells();
            }
        }
        removals
    }
}

pub(super) fn junior(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    for view in BandView::all(cx.grid) {
        cx.meter.tick(2)?;
        for sighting in view.exocets(cx.grid) {
            let removals = view.junior_removals(&sighting) & *cx.grid.all_candidates();
            sink.report(Deduction::remove(technique, removals), || sighting.exocet)?;
        }
    }
    Ok(())
}

pub(super) fn double(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    for view in BandView::all(cx.grid) {
        let sightings = view.exocets(cx.grid);
        cx.meter.tick(2 + (sightings.len() * sightings.len()) as u64 / 16)?;
        for first in &sightings {
            for &Sighting { exocet: second, .. } in &sightings {
                let apart = second.base.common_peers() | CellSet::from_iter(second.targets).common_peers();
                let is_disjoint = CellSet::from_iter(first.exocet.targets).is_subset_of(apart);
                if is_disjoint && (first.exocet.digits | second.digits).len() == 4 {
                    let removals = view.double_removals(cx.grid, first, &second) & *cx.grid.all_candidates();
                    sink.report(Deduction::remove(technique, removals), || DoubleExocet([first.exocet, second]))?;
                }
            }
        }
    }
    Ok(())
}
