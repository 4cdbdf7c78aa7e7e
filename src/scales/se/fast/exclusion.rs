//! Aligned exclusion: finds the first base that removes something, and leaves the step to the ordered rule.

use arrayvec::ArrayVec;

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::exclusion::{exclude, extend_pair, small_cells};
use crate::simd::{Simd, simd};

/// The cells that see two or more of `cells`.
#[inline(always)]
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for cell in cells {
        twice |= once & cell.peers();
        once |= cell.peers();
    }
    twice
}

/// A pair loses a candidate when that candidate and the bivalue cells that it decides leave the other cell empty.
/// It takes two such cells, since with one there would be a naked pair.
#[simd]
pub(super) fn pair<S: Simd>(_simd: S, grid: &Grid) -> Option<Hint> {
    let bivalue = grid.bivalue_cells();
    let mut first = None;
    for digit in Digit::all() {
        let holders = grid.positions(digit) & bivalue;
        for cell in seeing_two(holders) & grid.positions(digit) {
            let mut struck = CandidateSet::of(digit, cell.peers());
            for excluder in holders & cell.peers() {
                struck[grid.candidates(excluder).without(digit).first()?] |= excluder.peers();
            }
            let emptied = grid.open().without(cell) - (*grid.all_candidates() - struck).cells();
            for other in emptied {
                let order = (cell.max(other), cell.min(other));
                first = Some(first.map_or(order, |first| order.min(first)));
            }
        }
    }
    first.and_then(|(later, earlier)| exclude(grid, [earlier, later], bivalue))
}

#[simd]
pub(super) fn triplet<S: Simd>(_simd: S, grid: &Grid) -> Option<Hint> {
    let small = small_cells(grid);
    let cells_before = |cell| CellSet::from_bits(CellSet::of(cell).bits() - 1);
    for later in grid.open() {
        let near = later.peers() & small;
        for earlier in seeing_two(near) & grid.open() & cells_before(later) {
            let common = near & earlier.peers();
            let mut thirds =
                (seeing_two(common) & small & (earlier.peers() | later.peers())).without(earlier).without(later);
            // Skip the triplets that an earlier pair has tried.
            let linked = |cell: Cell, other: Cell| if cell.sees(other) { CellSet::ALL } else { cell.peers() };
            if small.contains(later) {
                thirds -= cells_before(later) & linked(later, earlier);
            }
            if small.contains(earlier) {
                thirds -= cells_before(earlier) & linked(earlier, later);
            }
            if thirds.iter().any(
                #[inline(always)]
                |third| has_exclusion(grid, [earlier, later, third], common & third.peers()),
            ) {
                return extend_pair(grid, earlier, later, small);
            }
        }
    }
    None
}

/// Whether some candidate of the base is in no possible assignment.
#[inline(always)]
fn has_exclusion(grid: &Grid, base: [Cell; 3], excluders: CellSet) -> bool {
    let [a, b, c] = base.map(|cell| grid.candidates(cell));
    let (mut useful, mut named) = (ArrayVec::<DigitSet, 20>::new(), DigitSet::EMPTY);
    for digits in excluders.iter().map(|cell| grid.candidates(cell)).filter(|digits| digits.is_subset_of(a | b | c)) {
        useful.push(digits);
        named |= digits;
    }
    // Two cells are left with no assignment only if the excluders name all their digits but the one assumed, and
    // one that both are left with.
    if named.is_empty() || [a | b, a | c, b | c].iter().all(|&digits| (digits - named).len() > 2) {
        return false;
    }
    let apart = |one: usize, other: usize| if base[one].sees(base[other]) { DigitSet::ALL } else { DigitSet::EMPTY };
    let mut used = [DigitSet::EMPTY; 3];
    for x in a.iter().map(DigitSet::of) {
        for y in (b - (x & apart(0, 1))).iter().map(DigitSet::of) {
            let mut z = c - (x & apart(0, 2)) - (y & apart(1, 2));
            for &digits in &useful {
                let rest = digits - x - y;
                z -= if rest.is_empty() {
                    DigitSet::ALL
                } else if rest.len() == 1 {
                    rest
                } else {
                    DigitSet::EMPTY
                };
            }
            if !z.is_empty() {
                used = [used[0] | x, used[1] | y, used[2] | z];
            }
        }
    }
    used != [a, b, c]
}
