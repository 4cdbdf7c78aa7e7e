//! How the form of a completed grid can begin.
//!
//! Its first row is 123456789 in all 23,328 arrangements, so the second decides. A cell there is labelled by the place
//! of the column that has its digit in the first row, so that column takes the first place open to it, and few
//! choices are left.

use super::Matrix;

/// A first row and an order of the columns.
pub(super) struct FirstRow {
    pub(super) side: u8,
    pub(super) row: u8,
    pub(super) columns: [u8; 9],
}

const UNSET: u8 = 15;

/// Those that allow the smallest second row.
pub(super) fn best_starts(sides: &[Matrix<u8>; 2]) -> Vec<FirstRow> {
    let mut search = ColumnSearch { side: 0, row: 0, above: [0; 9], best: u64::MAX, starts: Vec::new() };
    for (side, rows) in (0..).zip(sides) {
        for (row, first) in (0..).zip(rows) {
            let mut column_of = [0; 10];
            (0..).zip(first).for_each(|(column, &value)| column_of[usize::from(value)] = column);
            for second in [1, 2].map(|step| usize::from(row / 3 * 3 + (row + step) % 3)) {
                (search.side, search.row) = (side, row);
                search.above = rows[second].map(|value| column_of[usize::from(value)]);
                search.fill(0, ColumnOrder::default(), 0);
            }
        }
    }
    search.starts
}

struct ColumnSearch {
    side: u8,
    row: u8,
    /// For each column, where the first row has the digit that the second has there.
    above: [u8; 9],
    /// Four bits to a cell.
    best: u64,
    starts: Vec<FirstRow>,
}

impl ColumnSearch {
    fn fill(&mut self, place: u8, order: ColumnOrder, key: u64) {
        if place == 9 {
            if key < self.best {
                self.best = key;
                self.starts.clear();
            }
            let columns = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|place| order.columns.get(place));
            return self.starts.push(FirstRow { side: self.side, row: self.row, columns });
        }
        for column in crate::board::bits(order.choices(place)) {
            let mut order = order;
            order.settle(column as u8);
            let key = key << 4 | u64::from(order.settle(self.above[column]));
            if key <= self.best >> (4 * (8 - place)) {
                self.fill(place + 1, order, key);
            }
        }
    }
}

/// A small array in one register.
#[derive(Clone, Copy)]
struct Nibbles(u64);

impl Default for Nibbles {
    fn default() -> Self {
        Self(u64::MAX)
    }
}

impl Nibbles {
    fn get(self, index: u8) -> u8 {
        (self.0 >> (4 * index)) as u8 & 15
    }

    fn set(&mut self, index: u8, value: u8) {
        self.0 = self.0 & !(15 << (4 * index)) | u64::from(value) << (4 * index);
    }
}

/// Part of an order of the columns. Stacks fill from the left, and so do the columns of each.
#[derive(Clone, Copy, Default)]
struct ColumnOrder {
    /// By place.
    columns: Nibbles,
    /// By column.
    places: Nibbles,
    /// By stack, the place of its next column.
    vacancies: Nibbles,
    stacks: u8,
    settled: u16,
}

impl ColumnOrder {
    /// The columns that can stand at the first place not yet looked at.
    fn choices(&self, place: u8) -> u16 {
        match (self.columns.get(place), self.columns.get(place / 3 * 3)) {
            (UNSET, UNSET) => 0o777 & !self.settled,
            (UNSET, neighbour) => 7 << (neighbour / 3 * 3) & !self.settled,
            (column, _) => 1 << column,
        }
    }

    /// A column's place, which is the first open to it if it has none yet.
    fn settle(&mut self, column: u8) -> u8 {
        if self.settled & 1 << column == 0 {
            let mut place = self.vacancies.get(column / 3);
            if place == UNSET {
                place = 3 * self.stacks;
                self.stacks += 1;
            }
            self.vacancies.set(column / 3, place + 1);
            self.columns.set(place, column);
            self.places.set(column, place);
            self.settled |= 1 << column;
        }
        self.places.get(column)
    }
}
