use crate::board::{CellSet, Grid};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::peers_among;
use crate::scales::se::rule::Rule;

/// The first XY-wing or XYZ-wing, by pivot and then by each wing.
pub(super) fn first(grid: &Grid, family: SeFamily) -> Option<Hint> {
    let bivalue = grid.bivalue_cells();
    let pivot_size = if family == SeFamily::XyWing { 2 } else { 3 };
    for pivot in grid.open().iter().filter(|&cell| grid.candidates(cell).len() == pivot_size) {
        for one in peers_among(pivot, bivalue) {
            for other in peers_among(pivot, bivalue) {
                let [held, left, right] = [pivot, one, other].map(|cell| grid.candidates(cell));
                let (shared, digits) = (left & right, left | right);
                let (expected, seen) = match family {
                    SeFamily::XyWing => (digits - shared, one.peers() & other.peers()),
                    _ => (digits, one.peers() & other.peers() & pivot.peers()),
                };
                if shared.len() == 1
                    && held == expected
                    && let Some(effect) = Effect::clearing(grid, shared, seen)
                {
                    let basis = Basis::anywhere(digits, CellSet::from_iter([pivot, one, other]));
                    return Some(Hint { rule: Rule::of(family), difficulty: family.base(), effect, basis });
                }
            }
        }
    }
    None
}
