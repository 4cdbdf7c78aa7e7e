//! Tridagons: a transversal in each of the four boxes where two bands cross two stacks, one or three of them odd.
//!
//! That one guardian is true stays so for the rest of the solve, while eliminations spoil the shape that showed it. The
//! proof never needed that shape, though. So nothing is stored: a search that lets cells lack digits finds the statement
//! again in any later position, less the guardians that have gone, and what a finder gives depends on no history.

use arrayvec::ArrayVec;

use super::{conflicting, extras};
use crate::base::meter::Meter;
use crate::board::{CandidateSet, Cell, CellSet, DigitSet, Grid};
use crate::step::patterns::guardians::Tridagon;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::masks_of_size;

/// The columns of three cells in a box, from its top row down. The first three orders are even.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]];

/// The most that the published collections need.
const MOST_GUARDIANS: usize = 9;

/// The six ways to take three cells of a box in different rows and columns, each with whether it is odd.
fn transversals(block: usize) -> impl Iterator<Item = ([Cell; 3], bool)> {
    let cell = move |row: usize, column: usize| Cell::at(block / 3 * 3 + row, block % 3 * 3 + column);
    (0..6).map(move |order| ([0, 1, 2].map(|row| cell(row, ORDERS[order][row])), order >= 3))
}

/// The nine ways for two bands to cross two stacks.
fn rectangles() -> impl Iterator<Item = [usize; 4]> {
    const PAIRS: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];
    PAIRS.into_iter().flat_map(|[a, b]| PAIRS.map(|[c, d]| [3 * a + c, 3 * a + d, 3 * b + c, 3 * b + d]))
}

fn triples() -> impl Iterator<Item = DigitSet> {
    masks_of_size(3..=3).map(DigitSet::from_bits)
}

/// The cells that still have all of the digits.
fn whole_cells(grid: &Grid, digits: DigitSet) -> CellSet {
    digits.iter().fold(CellSet::ALL, |cells, digit| cells & grid.positions(digit))
}

/// The cells that hold one of the digits, or may.
fn possible_cells(grid: &Grid, digits: DigitSet) -> CellSet {
    digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | grid.positions(digit) | grid.placed(digit))
}

/// Whether there is a tridagon that is not degenerate, with any number of guardians.
pub(crate) fn has_whole_tridagon(grid: &Grid) -> bool {
    triples().map(|digits| whole_cells(grid, digits)).filter(|cells| cells.len() >= 12).any(|whole| {
        // By box: a bit for an even transversal among the cells, and one for an odd.
        let parities: [u8; 9] = std::array::from_fn(|block| {
            let inside = transversals(block).filter(|(cells, _)| cells.iter().all(|&cell| whole.contains(cell)));
            inside.fold(0, |parities, (_, odd)| parities | 1 << u8::from(odd))
        });
        rectangles().map(|blocks| blocks.map(|block| parities[block])).any(|boxes| {
            let odd_boxes = boxes.iter().filter(|&&parities| parities == 0b10).count();
            !boxes.contains(&0) && (boxes.contains(&0b11) || odd_boxes % 2 == 1)
        })
    })
}

/// The transversals of some boxes, taken together.
#[derive(Clone, Copy)]
struct Transversals {
    cells: CellSet,
    odd: bool,
    guardians: usize,
    /// The candidates that conflict with all the guardians.
    targets: CandidateSet,
}

/// Visits the tridagons on `digits` within `usable` that have a guardian. It turns back at a part that `keeps` rejects.
fn for_each(
    grid: &Grid,
    (digits, usable): (DigitSet, CellSet),
    meter: &mut Meter,
    keeps: impl Fn(&Transversals) -> bool,
    mut found: impl FnMut(Tridagon, CandidateSet) -> Scan,
) -> Scan {
    if usable.len() < 12 {
        return Ok(());
    }
    let by_box: [ArrayVec<Transversals, 6>; 9] = std::array::from_fn(|block| {
        let inside = transversals(block).filter(|(cells, _)| cells.iter().all(|&cell| usable.contains(cell)));
        let described = inside.map(|(cells, odd)| {
            let mut part =
                Transversals { cells: CellSet::from_iter(cells), odd, guardians: 0, targets: *grid.all_candidates() };
            for cell in cells {
                let guardians = grid.candidates(cell) - digits;
                part.guardians += guardians.len();
                part.targets = conflicting(&part.targets, cell, guardians);
            }
            part
        });
        described.filter(&keeps).collect()
    });
    let joined = |one: &Transversals, other: &Transversals| Transversals {
        cells: one.cells | other.cells,
        odd: one.odd ^ other.odd,
        guardians: one.guardians + other.guardians,
        targets: one.targets & other.targets,
    };
    let band = |left: usize, right: usize| -> ArrayVec<Transversals, 36> {
        by_box[left]
            .iter()
            .flat_map(|one| by_box[right].iter().map(|other| joined(one, other)))
            .filter(&keeps)
            .collect()
    };
    meter.tick(2)?;
    for [a, b, c, d] in rectangles().filter(|blocks| blocks.iter().all(|&block| !by_box[block].is_empty())) {
        let (upper, lower) = (band(a, b), band(c, d));
        meter.tick((upper.len() * lower.len()) as u64 / 32)?;
        for whole in upper.iter().flat_map(|one| lower.iter().map(|other| joined(one, other))) {
            if whole.odd && whole.guardians > 0 && keeps(&whole) {
                let (cells, degenerate) = (whole.cells, !whole.cells.is_subset_of(whole_cells(grid, digits)));
                found(Tridagon { digits, cells, guardians: extras(grid, cells, digits), degenerate }, whole.targets)?;
            }
        }
    }
    Ok(())
}

/// Removes what conflicts with every guardian. Degenerate tridagons come last.
pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    for usable in [whole_cells, possible_cells] {
        for digits in triples() {
            let report = |tridagon, targets| sink.report(Deduction::remove(technique, targets), || tridagon);
            for_each(cx.grid, (digits, usable(cx.grid, digits)), cx.meter, |part| !part.targets.is_empty(), report)?;
        }
    }
    Ok(())
}

/// Lists the tridagons that the givens leave whole, whatever their cells have lost since, fewest guardians first.
/// One is left out if it has all the guardians of another, since it says less.
pub(crate) fn list_lasting(grid: &Grid, meter: &mut Meter, lasting: &mut Vec<Tridagon>) -> Scan {
    let mut all = Vec::new();
    for digits in triples() {
        let givens = digits.iter().flat_map(|digit| grid.placed(digit) & grid.givens());
        let usable = givens.fold(possible_cells(grid, digits) - grid.givens(), |cells, given| cells - given.peers());
        for_each(
            grid,
            (digits, usable),
            meter,
            |part| part.guardians <= MOST_GUARDIANS,
            |tridagon, _| {
                all.push(tridagon);
                Ok(())
            },
        )?;
    }
    all.sort_by_cached_key(|tridagon| (tridagon.guardians.len(), tridagon.degenerate));
    for tridagon in all {
        meter.tick(lasting.len() as u64 / 64)?;
        if lasting.iter().all(|stronger| !(stronger.guardians - tridagon.guardians).is_empty()) {
            lasting.push(tridagon);
        }
    }
    Ok(())
}
