//! Aligned pair and triplet exclusion.

use super::digits_in;
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::peers_among;
use crate::scales::se::rule::Rule;

/// Pairs of open cells, by the later cell and then the earlier.
fn pairs(grid: &Grid) -> impl Iterator<Item = (Cell, Cell)> {
    let open = grid.open();
    open.iter().flat_map(move |later| open.iter().take_while(move |&cell| cell < later).map(move |cell| (cell, later)))
}

/// The cells with two or three candidates.
#[inline(always)]
pub(in crate::scales::se) fn small_cells(grid: &Grid) -> CellSet {
    let [_, several, _, many] = grid.cells_with_more_than();
    several - many
}

pub(super) fn first_pair(grid: &Grid) -> Option<Hint> {
    let bivalue = grid.bivalue_cells();
    pairs(grid).find_map(|(earlier, later)| exclude(grid, [earlier, later], bivalue))
}

pub(super) fn first_triplet(grid: &Grid) -> Option<Hint> {
    let small = small_cells(grid);
    pairs(grid).find_map(|(earlier, later)| extend_pair(grid, earlier, later, small))
}

/// The first triplet that holds this pair and one of the `small` cells.
pub(in crate::scales::se) fn extend_pair(grid: &Grid, earlier: Cell, later: Cell, small: CellSet) -> Option<Hint> {
    let thirds = small.without(earlier).without(later);
    let mut thirds = peers_among(earlier, thirds).chain(peers_among(later, thirds - earlier.peers()));
    thirds.find_map(|third| exclude(grid, [earlier, later, third], small))
}

/// Removes the candidates of the base cells that no possible assignment to them uses.
/// An excluder is one of the `small` cells that sees them all. There must be two, even if one would do.
pub(in crate::scales::se) fn exclude<const N: usize>(grid: &Grid, base: [Cell; N], small: CellSet) -> Option<Hint> {
    let excluders = base.iter().fold(small, |cells, cell| cells & cell.peers());
    if excluders.is_empty() || excluders.only().is_some() {
        return None;
    }
    let mut unused = base.map(|cell| grid.candidates(cell));
    assign(grid, &base, excluders, &mut [Digit::default(); N], 0, &mut unused);
    let removals = (0..N).fold(CandidateSet::EMPTY, |union, at| union | CandidateSet::in_cell(base[at], unused[at]));
    let family = if N == 2 { SeFamily::AlignedPair } else { SeFamily::AlignedTriplet };
    let (effect, cells) = (Effect::removing(removals)?, CellSet::from_iter(base));
    Some(Hint {
        rule: Rule::of(family),
        difficulty: family.base(),
        effect,
        basis: Basis::anywhere(digits_in(grid, cells), cells),
    })
}

/// Tries each digit in the base cell `at`, and strikes the digits of every possible assignment from `unused`.
fn assign<const N: usize>(
    grid: &Grid,
    base: &[Cell; N],
    excluders: CellSet,
    digits: &mut [Digit; N],
    at: usize,
    unused: &mut [DigitSet; N],
) {
    if at == N {
        let taken = DigitSet::from_iter(*digits);
        if !excluders.iter().any(|cell| grid.candidates(cell).is_subset_of(taken)) {
            (0..N).for_each(|at| unused[at].remove(digits[at]));
        }
        return;
    }
    let seen: DigitSet = (0..at).filter(|&before| base[before].sees(base[at])).map(|before| digits[before]).collect();
    for digit in grid.candidates(base[at]) - seen {
        digits[at] = digit;
        assign(grid, base, excluders, digits, at + 1, unused);
    }
}
