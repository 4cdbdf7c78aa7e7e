//! A player who looks everywhere at once, and is slower to notice some singles than others.
//!
//! Each single on offer gathers attention, at a rate for each way in which it shows, and is placed once it has enough.
//! So a puzzle with many easy moves goes quickly, and one that hangs on a lone naked single does not. This stands for
//! the average over random orders of singles. But it makes no choice, so isomorphs agree and nothing needs sampling.

use crate::board::{Cell, CellSet, Digit, Grid, House, HouseKind, Solution};
use crate::techniques::singles::naked_cells;

/// The attention that a single needs.
pub(super) const NOTICED: u32 = 120;
/// What it gathers in a tick as the last place of its digit in its box.
pub(super) const IN_BOX: u32 = 10;
/// The same in its row, and again in its column.
pub(super) const IN_LINE: u32 = 5;
/// What it gathers as the last digit of its cell.
pub(super) const NAKED: u32 = 1;

/// What it takes to place singles until none is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    /// The cells looked at. All open ones are, in the time that a hidden single in a box takes to notice.
    pub(super) search: u32,
    /// The cells left open.
    pub(super) stalled: u32,
}

/// The singles on offer. One stays so until it is placed.
struct Offers {
    cells: CellSet,
    rates: [u32; 81],
    /// For each digit, a bit for each house in which it has been counted as a hidden single.
    hidden: [u32; 9],
    naked: CellSet,
}

impl Offers {
    fn add(&mut self, cell: Cell, rate: u32) {
        self.cells.insert(cell);
        self.rates[cell] += rate;
    }

    fn look_in(&mut self, grid: &Grid, digit: Digit, house: House) {
        let places = grid.positions(digit) & house.cells();
        if let Some(cell) = places.only().filter(|_| self.hidden[digit] >> house.index() & 1 == 0) {
            self.hidden[digit] |= 1 << house.index();
            self.add(cell, if house.kind() == HouseKind::Block { IN_BOX } else { IN_LINE });
        }
    }

    fn look_at_cells(&mut self, grid: &Grid) {
        let naked = naked_cells(grid);
        (naked - std::mem::replace(&mut self.naked, naked)).iter().for_each(|cell| self.add(cell, NAKED));
    }
}

/// Only singles are placed, so the solution merely saves looking up their digits.
pub(super) fn effort(mut grid: Grid, solution: &Solution) -> Effort {
    let mut offers = Offers { cells: CellSet::EMPTY, rates: [0; 81], hidden: [0; 9], naked: CellSet::EMPTY };
    Digit::all().for_each(|digit| House::all().for_each(|house| offers.look_in(&grid, digit, house)));
    let (mut attention, mut cell_ticks) = ([0; 81], 0);
    loop {
        offers.look_at_cells(&grid);
        let wait = |cell: Cell| (NOTICED - attention[cell]).div_ceil(offers.rates[cell]);
        let Some(ticks) = offers.cells.iter().map(wait).min() else {
            return Effort { search: cell_ticks * IN_BOX / NOTICED, stalled: grid.open().len() as u32 };
        };
        cell_ticks += ticks * grid.open().len() as u32;
        offers.cells.iter().for_each(|cell| attention[cell] += ticks * offers.rates[cell]);
        for cell in offers.cells.iter().filter(|&cell| attention[cell] >= NOTICED) {
            let digit = solution.get(cell);
            let (displaced, peers) = (grid.candidates(cell).without(digit), grid.positions(digit) & cell.peers());
            grid.place(cell, digit);
            offers.cells.remove(cell);
            for (digit, cell) in displaced.iter().map(|other| (other, cell)).chain(peers.iter().map(|it| (digit, it))) {
                cell.houses().into_iter().for_each(|house| offers.look_in(&grid, digit, house));
            }
        }
    }
}
