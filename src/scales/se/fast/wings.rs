//! Any one XY-wing or XYZ-wing, from bitboards.

use crate::base::simd::{Simd, vectorize};
use crate::board::{CandidateSet, Cell, CellSet, DigitSet, Grid};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::Rule;

#[inline(always)]
fn hint(grid: &Grid, family: SeFamily, cells: [Cell; 3], digit: DigitSet, seen: CellSet) -> Option<Hint> {
    let effect = Effect::clearing(grid, digit, seen)?;
    let basis = Basis::anywhere(digit | grid.candidates(cells[0]), CellSet::from_iter(cells));
    Some(Hint { rule: Rule::of(family), difficulty: family.base(), effect, basis })
}

/// The cells that can be the pivot of a wing, given that there was none `before`: one of its three cells has changed.
#[inline(always)]
fn fresh_pivots(grid: &Grid, bivalue: CellSet, before: &CandidateSet) -> CellSet {
    let mut pivots = (*before - *grid.all_candidates()).cells();
    for wing in pivots & bivalue {
        pivots |= wing.peers();
    }
    pivots
}

/// `wingless` holds the candidates when there was last no wing of either kind.
pub(super) fn xy<S: Simd>(simd: S, grid: &Grid, wingless: &CandidateSet) -> Option<Hint> {
    vectorize!(simd, {
        let bivalue = grid.bivalue_cells();
        for pivot in bivalue & fresh_pivots(grid, bivalue, wingless) {
            let (held, near) = (grid.candidates(pivot), pivot.peers() & bivalue);
            let mut holders = held.iter().map(|digit| grid.positions(digit) & near);
            let (with_x, with_y) = (holders.next()?, holders.next()?);
            if (with_y - with_x).is_empty() {
                continue;
            }
            for one in with_x - with_y {
                let z = (grid.candidates(one) - held).first()?;
                for other in with_y & grid.positions(z) {
                    let seen = one.peers() & other.peers() & grid.positions(z);
                    if !seen.is_empty() {
                        return hint(grid, SeFamily::XyWing, [pivot, one, other], DigitSet::of(z), seen);
                    }
                }
            }
        }
        None
    })
}

/// The position has no XY-wing.
pub(super) fn xyz<S: Simd>(simd: S, grid: &Grid, wingless: &mut CandidateSet) -> Option<Hint> {
    vectorize!(simd, {
        let [_, several, three, many] = grid.cells_with_more_than();
        for pivot in (three - many) & fresh_pivots(grid, several - three, wingless) {
            let (held, near) = (grid.candidates(pivot), pivot.peers() & (several - three));
            let mut holders = held.iter().map(|digit| grid.positions(digit) & near);
            let (a, b, c) = (holders.next()?, holders.next()?, holders.next()?);
            let wings = (a & b) | (c & (a | b));
            if wings.len() < 2 {
                continue;
            }
            for (one, other) in wings.iter().flat_map(|one| wings.iter().map(move |other| (one, other))) {
                let Some(z) = (grid.candidates(one) & grid.candidates(other)).only() else { continue };
                let seen = one.peers() & other.peers() & pivot.peers() & grid.positions(z);
                if !seen.is_empty() {
                    return hint(grid, SeFamily::XyzWing, [pivot, one, other], DigitSet::of(z), seen);
                }
            }
        }
        *wingless = *grid.all_candidates();
        None
    })
}
