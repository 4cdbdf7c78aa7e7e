//! One round of inference on every lane: naked and hidden singles, and locked candidates.
//!
//! In a band, a digit takes one of the three rows in each box, and a different one in each. So it can stay in a triad,
//! the three cells that a row shares with a box, only if the other two rows can serve the other two boxes. The same
//! holds for columns in a stack. That one rule gives pointing and claiming, carries a placed digit from its box along
//! its row and column, and turns the hidden single of a line into that of a box.

use crate::base::simd::{Simd, SimdBase, thrice};
use crate::board::lanes::{
    FULL, GUARDS, LaneGrids, LaneStatus, Words, decrement, guarded_fields, other_bands, repeated, union, word_at,
};

/// Goes stack by stack, so that each stack sees what the one before it learnt.
#[inline(always)]
#[expect(unused_assignments, reason = "no stack comes after the last to read its triads")]
pub(super) fn sweep<S: Simd>(simd: S, grids: &mut LaneGrids<S>) -> LaneStatus {
    let zero = Words::<S>::splat(simd, 0);
    let (mut faults, mut open, mut changes) = (zero, zero, zero);
    let mut sound = !zero;
    let mut row_triads =
        thrice!(stack => thrice!(row => union::<S>(thrice!(column => grids[word_at(row, stack, column)]))));

    thrice!(stack => {
        let (next, last) = (row_triads[(stack + 1) % 3], row_triads[(stack + 2) % 3]);
        let mut cells = thrice!(row => {
            let allowed = supported::<S>(next, last, row);
            thrice!(column => grids[word_at(row, stack, column)] & allowed)
        });

        // Naked singles leave the rest of their box.
        let mut placed = zero;
        let unsolved = thrice!(row => thrice!(column => {
            let cell = cells[row][column];
            let less_one = decrement::<S>(cell);
            sound &= less_one;
            let unsolved = guarded_fields::<S>(decrement::<S>(cell & less_one));
            let single = cell & !unsolved;
            faults |= placed & single;
            placed |= single;
            unsolved
        }));
        thrice!(row => thrice!(column => cells[row][column] &= !(placed & unsolved[row][column])));

        let column_triads = thrice!(column => union::<S>(thrice!(row => cells[row][column])));
        let others = thrice!(column => other_bands::<S>(column_triads[column]));
        let (next, last) = (thrice!(column => others[column][0]), thrice!(column => others[column][1]));
        let allowed = thrice!(column => supported::<S>(next, last, column) & column_triads[column]);
        thrice!(row => thrice!(column => cells[row][column] &= allowed[column]));

        // Hidden singles take their cells.
        let rows = thrice!(row => union::<S>(cells[row]));
        faults |= union::<S>(rows) ^ FULL;
        open |= placed ^ FULL;
        let confined = !(repeated::<S>(rows) | repeated::<S>(allowed));
        row_triads[stack] = thrice!(row => union::<S>(thrice!(column => {
            let hidden = cells[row][column] & confined;
            let less_one = decrement::<S>(hidden);
            faults |= hidden & less_one;
            let cell = hidden | cells[row][column] & !guarded_fields::<S>(less_one);
            let word = &mut grids[word_at(row, stack, column)];
            changes |= *word ^ cell;
            *word = cell;
            cell
        })));
    });

    LaneStatus::new::<S>(faults | !sound & GUARDS, open, changes)
}

/// The digits for which two boxes, given by their triads, can do without a line.
#[inline(always)]
fn supported<S: Simd>(one_box: [Words<S>; 3], other_box: [Words<S>; 3], line: usize) -> Words<S> {
    let (one, other) = ((line + 1) % 3, (line + 2) % 3);
    one_box[one] & other_box[other] | one_box[other] & other_box[one]
}
