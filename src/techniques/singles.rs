//! Full houses, naked singles and hidden singles.

use crate::board::{Candidate, Cell, CellSet, Digit, Grid, House, bits};
use crate::step::patterns::basics::Single;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;

/// The first cell of each row of a band, and of each box.
const ROW_STARTS: u32 = 0o001_001_001;
const BLOCK_STARTS: u32 = 0o111;

pub(super) fn full_house(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let (grid, open) = (cx.grid, cx.grid.open());
    let single = |cell| Single::LastCell(only_candidate(grid, cell), house_where_alone(open, cell));
    (naked_cells(grid) & alone_in_a_house(open)).iter().try_for_each(|cell| report(technique, single(cell), sink))
}

pub(super) fn naked(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let single = |cell| Single::Naked(only_candidate(cx.grid, cell));
    naked_cells(cx.grid).iter().try_for_each(|cell| report(technique, single(cell), sink))
}

pub(super) fn hidden(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    Digit::all().try_for_each(|digit| {
        let positions = cx.grid.positions(digit);
        let single = |cell| Single::Hidden(Candidate::new(cell, digit), house_where_alone(positions, cell));
        alone_in_a_house(positions).iter().try_for_each(|cell| report(technique, single(cell), sink))
    })
}

fn report(technique: Technique, single: Single, sink: &mut Sink) -> Scan {
    sink.report(Deduction::place(technique, single.candidate()), || single)
}

#[inline(always)]
pub(crate) fn naked_cells(grid: &Grid) -> CellSet {
    let [some, several] = grid.cells_with_more_than();
    some - several
}

#[inline(always)]
pub(crate) fn only_candidate(grid: &Grid, cell: Cell) -> Candidate {
    let digit = bits(grid.candidates(cell).bits()).next().unwrap_or_default();
    Candidate::new(cell, Digit::from_index(digit))
}

pub(crate) fn house_where_alone(cells: CellSet, cell: Cell) -> House {
    let [row, column, block] = cell.houses();
    [block, row].into_iter().find(|house| (cells & house.cells()).len() == 1).unwrap_or(column)
}

/// The members that share some house with no other member. All 27 houses are counted at once.
#[inline(always)]
pub(crate) fn alone_in_a_house(cells: CellSet) -> CellSet {
    const TRIPLE_STARTS: u128 = every(3, 27);
    const ROWS: u128 = every(9, 9);
    const BLOCKS: u128 = every(27, 3) * BLOCK_STARTS as u128;
    const STACKED: u128 = every(27, 3) * 0o777;
    /// Of three counters `stride` bits apart, where their sum is at least one and where it is at least two.
    #[inline(always)]
    fn add((some, several): (u128, u128), stride: u32, starts: u128) -> (u128, u128) {
        let [a, b, c] = [some, some >> stride, some >> (2 * stride)];
        let carried = several | several >> stride | several >> (2 * stride);
        ((a | b | c) & starts, (a & b | (a | b) & c | carried) & starts)
    }
    let once = |(some, several): (u128, u128)| some & !several;
    let triples = add((cells.bits(), 0), 1, TRIPLE_STARTS);
    let rows = once(add(triples, 3, ROWS));
    let blocks = once(add(triples, 9, BLOCKS));
    let columns = once(add(add((cells.bits(), 0), 9, STACKED), 27, 0o777));
    cells & CellSet::from_bits((rows * 0o777) | (blocks * (7 * ROW_STARTS as u128)) | (columns * ROWS))
}

/// `count` bits, `stride` apart.
const fn every(stride: u32, count: u32) -> u128 {
    ((1 << (stride * count)) - 1) / ((1 << stride) - 1)
}
