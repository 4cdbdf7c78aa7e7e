//! The form of any table of digit sets, for grids with clashes or removed candidates.
//!
//! It tries each order of the columns, and under it each order of the rows for as long as they match the best so far.

use super::{Matrix, OPEN, ORDERS, next_rows};
use crate::board::{DigitSet, bits};

/// A cell is a bit for each digit, and perhaps [`OPEN`].
pub(super) fn minimise(sides: &[Matrix<u16>; 2]) -> Matrix<u16> {
    let mut best = [[u16::MAX; 9]; 9];
    for (rows, columns) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
        let mut search = RowSearch { rows, after: twins_before(rows), columns: [0; 9], best: &mut best };
        let column_twins = twins_before(columns);
        let in_stacks = [0, 3, 6].map(|first| {
            let orders = ORDERS.iter().map(|order| order.map(|column| first + column));
            orders.filter(|order| keeps_twins_in_order(order, &column_twins)).collect::<Vec<_>>()
        });
        for stacks in ORDERS {
            for left in &in_stacks[stacks[0]] {
                for middle in &in_stacks[stacks[1]] {
                    for right in &in_stacks[stacks[2]] {
                        search.columns.copy_from_slice([*left, *middle, *right].as_flattened());
                        search.extend(0, Labels::new());
                    }
                }
            }
        }
    }
    best
}

/// For each line, the earlier lines of its chute that equal it. Swapping those changes nothing, so one order will do.
fn twins_before(lines: &Matrix<u16>) -> [u16; 9] {
    std::array::from_fn(|line| {
        (line / 3 * 3..line).filter(|&twin| lines[twin] == lines[line]).map(|twin| 1 << twin).sum()
    })
}

fn keeps_twins_in_order(order: &[usize; 3], twins: &[u16; 9]) -> bool {
    [(0, 1), (0, 2), (1, 2)].iter().all(|&(earlier, later)| twins[order[earlier]] & 1 << order[later] == 0)
}

struct RowSearch<'a> {
    rows: &'a Matrix<u16>,
    /// The rows that each must come after.
    after: [u16; 9],
    columns: [usize; 9],
    best: &'a mut Matrix<u16>,
}

impl RowSearch<'_> {
    fn extend(&mut self, used: u16, labels: Labels) {
        let depth = used.count_ones() as usize;
        for row in bits(next_rows(used)) {
            if self.after[row] & !used == 0
                && let Some(labels) = self.offer(depth, row, labels)
            {
                self.extend(used | 1 << row, labels);
            }
        }
    }

    /// The labels after a row, unless it loses to the best at its depth. A row that wins replaces all from there on.
    fn offer(&mut self, depth: usize, row: usize, mut labels: Labels) -> Option<Labels> {
        for (place, &column) in self.columns.iter().enumerate() {
            let code = labels.apply(self.rows[row][column]);
            let rest = &mut self.best.as_flattened_mut()[9 * depth + place..];
            if code > rest[0] {
                return None;
            } else if code < rest[0] {
                if rest[0] != u16::MAX {
                    rest.fill(u16::MAX);
                }
                rest[0] = code;
            }
        }
        Some(labels)
    }
}

/// The digits in classes that no cell so far tells apart. Each class has a run of labels, and is kept under the first.
#[derive(Clone, Copy)]
struct Labels([u16; 9]);

impl Labels {
    fn new() -> Self {
        Self([DigitSet::ALL.bits(), 0, 0, 0, 0, 0, 0, 0, 0])
    }

    /// A cell's smallest code: its digits take the first labels of their classes, which split to keep it so.
    fn apply(&mut self, cell: u16) -> u16 {
        /// The baseline of x86-64 has no instruction for this.
        static SIZES: [u8; 512] = {
            let mut sizes = [0; 512];
            let mut set = 0;
            while set < 512 {
                sizes[set] = set.count_ones() as u8;
                set += 1;
            }
            sizes
        };
        let (mut code, mut rest) = (cell & OPEN, cell & !OPEN);
        let mut label = 0;
        while rest != 0 {
            let class = self.0[label];
            let inside = class & rest;
            if inside != 0 {
                let size = usize::from(SIZES[usize::from(inside)]);
                code |= ((1 << size) - 1) << label;
                rest ^= inside;
                if inside != class {
                    (self.0[label], self.0[label + size]) = (inside, class ^ inside);
                }
            }
            label += 1;
        }
        code
    }
}
