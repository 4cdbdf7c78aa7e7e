//! Odd cycles of five or seven cells: on two digits in each cell, or on one digit in each house.

use arrayvec::ArrayVec;

use super::{conflicting, extras};
use crate::base::meter::Meter;
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::patterns::guardians::{BivalueOddagon, BrokenWing};
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::masks_of_size;

const SHORTEST: usize = 5;
const LONGEST: usize = 7;

/// Extends paths depth first from the lowest cell of a cycle.
struct CycleSearch<'a, T> {
    technique: Technique,
    grid: &'a Grid,
    meter: &'a mut Meter,
    sink: &'a mut Sink,
    length: usize,
    path: ArrayVec<T, LONGEST>,
}

pub(crate) fn bivalue(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    for length in [SHORTEST, LONGEST] {
        let mut search = CycleSearch { technique, grid, meter: cx.meter, sink, length, path: ArrayVec::new() };
        for digits in masks_of_size(2..=2).map(DigitSet::from_bits) {
            let mut free = digits.iter().fold(CellSet::ALL, |both, digit| both & grid.positions(digit));
            while let Some(first) = free.first().filter(|_| free.len() >= length) {
                search.add_cell(digits, first, free, grid.all_candidates())?;
                free.remove(first);
            }
        }
    }
    Ok(())
}

impl CycleSearch<'_, Cell> {
    fn add_cell(&mut self, digits: DigitSet, cell: Cell, free: CellSet, targets: &CandidateSet) -> Scan {
        let targets = conflicting(targets, cell, self.grid.candidates(cell) - digits);
        if (targets - *self.sink.removals()).is_empty() {
            return Ok(());
        }
        self.meter.tick(u64::from(self.path.len() % 2 == 0))?;
        self.path.push(cell);
        let mut next = free & cell.peers();
        if self.path.len() + 1 == self.length {
            next &= self.path[0].peers();
        }
        if self.path.len() < self.length {
            next.iter().try_for_each(|next| self.add_cell(digits, next, free.without(cell), &targets))?;
        } else {
            let guardians = extras(self.grid, self.path.iter().copied().collect(), digits);
            let proof = || BivalueOddagon { digits, cycle: self.path.to_vec(), guardians };
            if !guardians.is_empty() {
                self.sink.report(Deduction::remove(self.technique, targets), proof)?;
            }
        }
        self.path.pop();
        Ok(())
    }
}

pub(crate) fn broken_wing(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    // Even a lone guardian, which also clears its cell, removes the digit from the two ends of its link.
    let targets: [CellSet; 9] = std::array::from_fn(|digit| cx.single_digit_targets(Digit::from_index(digit)));
    for length in [SHORTEST, LONGEST] {
        let mut search = CycleSearch { technique, grid, meter: cx.meter, sink, length, path: ArrayVec::new() };
        for digit in Digit::all().filter(|&digit| !targets[digit].is_empty()) {
            let mut free = grid.positions(digit);
            while let Some(first) = free.first().filter(|_| free.len() >= length) {
                free.remove(first);
                search.add_link(digit, first, free, CellSet::EMPTY, targets[digit])?;
            }
        }
    }
    Ok(())
}

impl CycleSearch<'_, (Cell, House)> {
    fn add_link(&mut self, digit: Digit, cell: Cell, free: CellSet, guardians: CellSet, targets: CellSet) -> Scan {
        self.meter.tick(u64::from(self.path.len() % 2 == 0))?;
        let positions = self.grid.positions(digit);
        let closes = self.path.len() + 1 == self.length;
        for house in cell.houses() {
            let others = (positions & house.cells()).without(cell);
            self.path.push((cell, house));
            for next in others & if closes { CellSet::of(self.path[0].0) } else { free } {
                let guardians = guardians | others.without(next);
                let seeing = targets & guardians.common_peers();
                if seeing.is_empty() || (guardians.len() > 1 && seeing.is_subset_of(self.sink.removals()[digit])) {
                    continue;
                }
                if !closes {
                    self.add_link(digit, next, free.without(next), guardians, seeing)?;
                } else if !guardians.is_empty() {
                    self.report(digit, guardians)?;
                }
            }
            self.path.pop();
        }
        Ok(())
    }

    fn report(&mut self, digit: Digit, cells: CellSet) -> Scan {
        let all = *self.grid.all_candidates();
        let removals = cells.iter().fold(all, |targets, cell| conflicting(&targets, cell, DigitSet::of(digit)));
        let proof = || BrokenWing { digit, cycle: self.path.to_vec(), guardians: CandidateSet::of(digit, cells) };
        self.sink.report(Deduction::remove(self.technique, removals), proof)
    }
}
