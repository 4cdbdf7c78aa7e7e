//! Multi-sector locked sets and SK loops: n open cells whose digits, each in as few houses as will do, take n houses.
//!
//! Candidates of a digit that do not see each other each need a house of their own. A greedy choice of those bounds the
//! houses from below, and rules out nearly all of the 112,896 crossings of rows and columns. It runs on all digits at
//! once, in a word with a field of nine rows and a spare bit for each.

use super::report;
use crate::board::{Cell, CellSet, Digit, Grid, HouseSet};
use crate::step::patterns::rank0::{RankZero, Truths};
use crate::step::{Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::accelerated;
use crate::techniques::index::masks_of_size;

const FIELD_BITS: usize = 10;
/// The lowest bit of each digit's field.
const ONES: u128 = ((1 << (9 * FIELD_BITS)) - 1) / ((1 << FIELD_BITS) - 1);

/// The greedy choice in some columns.
#[derive(Clone, Copy, Default)]
struct Apart {
    /// The rows of the chosen candidates.
    rows: u128,
    /// The rows of the boxes that have one, in the stack of the last column.
    boxes: u128,
    open_cells: u32,
}

pub(crate) fn msls(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    let (mut candidates, mut open) = ([0u128; 9], [0u16; 9]);
    for cell in grid.open() {
        open[cell.column()] |= 1 << cell.row();
        for digit in grid.candidates(cell) {
            candidates[cell.column()] |= 1 << (FIELD_BITS * digit.index() + cell.row());
        }
    }
    let column_sets: Vec<u16> = masks_of_size(1..=5).collect();
    let (mut choices, mut hopeful) = ([Apart::default(); 512], Vec::new());
    for rows in masks_of_size(3..=5) {
        accelerated!(
            cx.scratch.isa,
            list_hopeful((&candidates, &open), rows, &column_sets, &mut choices, &mut hopeful)
        );
        cx.meter.tick(2 + hopeful.len() as u64 / 2)?;
        for columns in hopeful.drain(..) {
            let [rows, columns] = [u32::from(rows), u32::from(columns) << 9].map(HouseSet::from_bits);
            let cells = rows.cells() & columns.cells() & grid.open();
            report_if_locked(technique, grid, (Truths::Cells(cells), cells), HouseSet::ALL, sink)?;
        }
    }
    Ok(())
}

/// Lists the columns whose crossing with `rows` is large, mostly open, and not ruled out by the bound.
#[inline(always)]
fn list_hopeful(
    (candidates, open): (&[u128; 9], &[u16; 9]),
    rows: u16,
    column_sets: &[u16],
    choices: &mut [Apart; 512],
    hopeful: &mut Vec<u16>,
) {
    let in_rows = ONES * u128::from(rows);
    for &columns in column_sets {
        let last = columns.ilog2() as usize % 9;
        let earlier = usize::from(columns) % (1 << last);
        let before = choices[earlier];
        let boxes = if earlier >> (last / 3 * 3) == 0 { 0 } else { before.boxes };
        let free = candidates[last] & in_rows & !before.rows & !boxes;
        let lowest = free & !((free | ONES << 9) - ONES);
        let its_box = ((lowest | lowest >> 1 | lowest >> 2) & (ONES * 0o111)) * 0b111;
        let open_cells = before.open_cells + (open[last] & rows).count_ones();
        choices[usize::from(columns) % 512] = Apart { rows: before.rows | lowest, boxes: boxes | its_box, open_cells };
        let crossings = rows.count_ones() * columns.count_ones();
        let is_large = (columns.count_ones() >= 3) & (crossings >= 12) & (4 * open_cells >= 3 * crossings);
        if is_large & ((before.rows | lowest).count_ones() <= open_cells) {
            hopeful.push(columns);
        }
    }
}

pub(crate) fn sk_loop(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    // Two lines of different bands, or of different stacks.
    let pairs = || (0..6).flat_map(|one| (one / 3 * 3 + 3..9).map(move |other| [one, other]));
    for rows in pairs() {
        cx.meter.tick(4)?;
        for columns in pairs() {
            let pivots: CellSet = rows.iter().flat_map(|&row| columns.map(|column| Cell::at(row, column))).collect();
            let houses: HouseSet = pivots.iter().flat_map(Cell::houses).collect();
            let ring = ((houses - HouseSet::BLOCKS).cells() & (houses & HouseSet::BLOCKS).cells()) - pivots;
            let cells = ring & cx.grid.open();
            report_if_locked(technique, cx.grid, (Truths::Ring { pivots, cells }, cells), houses, sink)?;
        }
    }
    Ok(())
}

/// Takes the links from `houses`, among which each of the cells must have one.
fn report_if_locked(
    technique: Technique,
    grid: &Grid,
    (truths, cells): (Truths, CellSet),
    houses: HouseSet,
    sink: &mut Sink,
) -> Scan {
    let places = grid.all_candidates().0.map(|positions| positions & cells);
    let mut sizes = places.map(count_apart);
    let Some(mut spare) = cells.len().checked_sub(sizes.iter().sum()) else { return Ok(()) };
    for (size, &places) in sizes.iter_mut().zip(&places) {
        while !any_cover(places, houses, *size, HouseSet::EMPTY, &mut |_| true) {
            let Some(less) = spare.checked_sub(1) else { return Ok(()) };
            (*size, spare) = (*size + 1, less);
        }
    }
    if spare > 0 {
        return Ok(());
    }
    // Every smallest cover of a digit holds. The one that reaches furthest comes first.
    let covers: [Vec<HouseSet>; 9] = std::array::from_fn(|digit| {
        let mut covers = Vec::new();
        any_cover(places[digit], houses, sizes[digit], HouseSet::EMPTY, &mut |cover| {
            covers.push(cover);
            false
        });
        covers.sort_by_key(|cover| (grid.all_candidates().0[digit] - cover.cells()).len());
        covers
    });
    let best = RankZero { truths, house_links: covers.each_ref().map(|covers| covers[0]), cell_links: CellSet::EMPTY };
    report(technique, grid, best, sink)?;
    for digit in Digit::all() {
        for &cover in &covers[digit][1..] {
            let mut other = best;
            other.house_links[digit] = cover;
            report(technique, grid, other, sink)?;
        }
    }
    Ok(())
}

/// How many of the cells a greedy choice finds that do not see each other.
fn count_apart(cells: CellSet) -> usize {
    let rest = |cells: &CellSet| cells.first().map(|cell| cells.without(cell) - cell.peers());
    std::iter::successors(Some(cells), rest).count() - 1
}

/// Offers `accept` each way to cover the cells with up to `room` more of the `free` houses, until it takes one.
fn any_cover(
    cells: CellSet,
    mut free: HouseSet,
    room: usize,
    chosen: HouseSet,
    accept: &mut dyn FnMut(HouseSet) -> bool,
) -> bool {
    let Some(cell) = cells.first() else { return accept(chosen) };
    count_apart(cells) <= room
        && (HouseSet::through(cell) & free).iter().any(|house| {
            free.remove(house);
            any_cover(cells - house.cells(), free, room - 1, chosen.with(house), accept)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::bits;
    use crate::step::Goal;
    use crate::techniques::Limits;
    use crate::techniques::tests::{conclusions, positions_with};

    #[test]
    fn the_bound_on_all_digits_at_once_loses_no_locked_set() {
        for position in positions_with(Technique::Msls).take(3) {
            let mut sink = Sink::new(Goal::All, false);
            for (rows, columns) in masks_of_size(3..=5).flat_map(|rows| masks_of_size(3..=5).map(move |c| (rows, c))) {
                let crossing: CellSet =
                    bits(rows).flat_map(|row| bits(columns).map(move |c| Cell::at(row, c))).collect();
                let cells = crossing & position.grid.open();
                if crossing.len() >= 12 && 4 * cells.len() >= 3 * crossing.len() {
                    let truths = (Truths::Cells(cells), cells);
                    report_if_locked(Technique::Msls, &position.grid, truths, HouseSet::ALL, &mut sink).unwrap();
                }
            }
            assert_eq!(conclusions(Technique::Msls, position, &Limits::FULL)[1], *sink.removals(), "{position:?}");
        }
    }
}
