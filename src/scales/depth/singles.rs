//! Naked and hidden singles on every lane, and nothing stronger: the solver's sweep would lower depths.

use crate::base::simd::{Simd, SimdBase, thrice, vectorize};
use crate::board::lanes::{
    FULL, GUARDS, LaneGrids, LaneStatus, Words, decrement, guarded_fields, other_bands, repeated, union, word_at,
};

/// By stack and row, the digits known to be placed there. A sweep may start from any part of the truth.
pub(super) type PlacedDigits<S> = [[Words<S>; 3]; 3];

/// One round, stack by stack. A lane that comes out unchanged and unbroken has no single and no contradiction left.
pub(super) fn sweep<S: Simd>(simd: S, grids: &mut LaneGrids<S>, placed: &mut PlacedDigits<S>) -> LaneStatus {
    vectorize!(simd, {
        let zero = Words::<S>::splat(simd, 0);
        let (mut faults, mut open, mut changes) = (zero, zero, zero);
        let mut sound = !zero;
        let mut row_triads =
            thrice!(stack => thrice!(row => union::<S>(thrice!(column => grids[word_at(row, stack, column)]))));

        thrice!(stack => {
            let (next, last) = ((stack + 1) % 3, (stack + 2) % 3);
            let placed_beside = thrice!(row => placed[next][row] | placed[last][row]);
            let mut cells = thrice!(row => thrice!(column => grids[word_at(row, stack, column)] & !placed_beside[row]));

            // Naked singles leave the rest of their box and column.
            let (mut in_rows, mut in_columns) = ([zero; 3], [zero; 3]);
            let unsolved = thrice!(row => thrice!(column => {
                let cell = cells[row][column];
                let less_one = decrement::<S>(cell);
                sound &= less_one;
                let unsolved = guarded_fields::<S>(decrement::<S>(cell & less_one));
                in_rows[row] |= cell & !unsolved;
                in_columns[column] |= cell & !unsolved;
                unsolved
            }));
            let in_box = union::<S>(in_rows);
            open |= in_box ^ FULL;
            thrice!(column => {
                let [below, above] = other_bands::<S>(in_columns[column]);
                thrice!(row => cells[row][column] &= !((below | above) | in_box & unsolved[row][column]));
            });

            // Hidden singles take their cells.
            let rows = thrice!(row => union::<S>(cells[row]));
            let columns = thrice!(column => union::<S>(thrice!(row => cells[row][column])));
            let spread_in_box = repeated::<S>(rows) | repeated::<S>(columns);
            faults |= union::<S>(rows) ^ FULL | in_box & spread_in_box;
            let spread_in_column = thrice!(column => {
                let [below, above] = other_bands::<S>(columns[column]);
                faults |= !(columns[column] | below | above) & FULL;
                below | above | repeated::<S>(thrice!(row => cells[row][column]))
            });
            row_triads[stack] = thrice!(row => {
                let spread_in_row = row_triads[next][row] | row_triads[last][row] | repeated::<S>(cells[row]);
                let triad = union::<S>(thrice!(column => {
                    let hidden = cells[row][column] & !(spread_in_box & spread_in_row & spread_in_column[column]);
                    let less_one = decrement::<S>(hidden);
                    faults |= hidden & less_one;
                    in_rows[row] |= hidden;
                    let cell = hidden | cells[row][column] & !guarded_fields::<S>(less_one);
                    let word = &mut grids[word_at(row, stack, column)];
                    changes |= *word ^ cell;
                    *word = cell;
                    cell
                }));
                changes |= placed[stack][row] ^ in_rows[row];
                placed[stack][row] = in_rows[row];
                triad
            });
        });
        thrice!(row => faults |= union::<S>(thrice!(stack => row_triads[stack][row])) ^ FULL);

        LaneStatus::new::<S>(faults | !sound & GUARDS, open, changes)
    })
}
