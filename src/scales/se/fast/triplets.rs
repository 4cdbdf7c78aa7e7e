//! Aligned triplet exclusion: finds the first pair with a third cell that removes something, and leaves the step to
//! the ordered rule. Triplets are tried only if one of their cells or excluders has changed since none was found.

use fearless_simd::u16x16;

use super::exclusion::seeing_two;
use crate::board::{CandidateSet, Cell, CellSet, Grid};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::exclusion::{exclude, extend_pair, small_cells};
use crate::simd::*;

/// `barren` holds the candidates at the last call that found nothing.
#[simd]
pub(super) fn first<S: Simd>(simd: S, grid: &Grid, barren: &mut CandidateSet) -> Option<Hint> {
    let (small, changed) = (small_cells(grid), (*barren - *grid.all_candidates()).cells());
    let cells_before = |cell| CellSet::from_bits(CellSet::of(cell).bits() - 1);
    for later in grid.open() {
        let near = later.peers() & small;
        for earlier in seeing_two(near) & grid.open() & cells_before(later) {
            let (common, pair) = (near & earlier.peers(), CellSet::of(earlier).with(later));
            let mut thirds = (small & (earlier.peers() | later.peers())) - pair;
            if !changed.intersects(pair) {
                thirds &= (common & changed).iter().fold(changed, |cells, excluder| cells | excluder.peers());
            }
            // Skip the triplets that an earlier pair has tried, with one of this pair for its third cell.
            for (cell, other, bound) in [(later, earlier, later), (earlier, later, earlier)] {
                let linked = if cell.sees(other) { CellSet::ALL } else { cell.peers() };
                thirds -= if small.contains(cell) { cells_before(bound) & linked } else { CellSet::EMPTY };
            }
            if thirds.is_empty() {
                continue;
            }
            let fewer_first = grid.candidates(earlier).len() <= grid.candidates(later).len();
            let (fewer, more) = if fewer_first { (earlier, later) } else { (later, earlier) };
            for third in thirds & seeing_two(common) {
                if has_exclusion(simd, grid, [third, fewer, more], common & third.peers()) {
                    return extend_pair(grid, earlier, later, small);
                }
            }
        }
    }
    *barren = *grid.all_candidates();
    None
}

/// For a set of digits, a vector that has one of its first three in each run of five lanes, and a vector that has its
/// first five in each run. Together two sets give every pair of digits a lane.
static LANES: [[[u16; 16]; 2]; 512] = {
    let mut lanes = [[[0; 16]; 2]; 512];
    let mut entry = 0;
    while entry < 512 * 15 {
        let (digits, lane) = (entry / 15, entry % 15);
        lanes[digits][0][lane] = nth_digit(digits as u16, lane / 5);
        lanes[digits][1][lane] = nth_digit(digits as u16, lane % 5);
        entry += 1;
    }
    lanes
};

const fn nth_digit(digits: u16, nth: usize) -> u16 {
    if nth == 0 { digits & digits.wrapping_neg() } else { nth_digit(digits & digits.wrapping_sub(1), nth - 1) }
}

/// Whether some candidate of the base is in no possible assignment. The first cell has at most three.
#[inline(always)]
fn has_exclusion<S: Simd>(simd: S, grid: &Grid, base: [Cell; 3], excluders: CellSet) -> bool {
    let bits = |at: usize| grid.candidates(base[at]).bits();
    if bits(1).count_ones() > 5 {
        return exclude(grid, base, excluders).is_some();
    }
    let lanes = |at: usize| u16x16::from_slice(simd, &LANES[usize::from(bits(at))][at]);
    let apart = |one: usize, other: usize| u16::from(base[one].sees(base[other])).wrapping_neg();
    // A lane assigns `x` and `y` to the first two cells, and holds in `z` what the last one may then take.
    let (x, y, none) = (lanes(0), lanes(1), u16x16::splat(simd, 0));
    let mut impossible = x.simd_eq(none) | y.simd_eq(none) | (x & apart(0, 1)).simd_eq(y);
    let mut z = !((x & apart(0, 2)) | (y & apart(1, 2))) & bits(2);
    for excluder in excluders {
        let rest = !(x | y) & grid.candidates(excluder).bits();
        impossible |= rest.simd_eq(none);
        z &= !(rest & (rest - 1)).simd_eq(none).select(rest, none);
    }
    impossible |= z.simd_eq(none);
    let possible = !impossible.to_bitmask() as u16;
    let mut words = [0; 16];
    impossible.select(none, z).store_slice(&mut words);
    let used_x = [0, 5, 10].iter().map(|run| u32::from(possible >> run & 31 != 0)).sum::<u32>();
    let used_y = ((possible | possible >> 5 | possible >> 10) & 31).count_ones();
    (used_x + used_y < bits(0).count_ones() + bits(1).count_ones())
        | (words.iter().fold(0, |used, z| used | z) != bits(2))
}
