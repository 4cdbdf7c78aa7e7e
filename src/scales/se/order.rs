//! The orders in which Sudoku Explainer scans.

use arrayvec::ArrayVec;

use crate::board::{Cell, CellSet, House, bits};

/// All boxes, all columns, all rows.
pub(super) fn boxes_columns_rows() -> impl Iterator<Item = House> + Clone {
    (0..27).map(|index| House::new(18 - index / 9 * 9 + index % 9))
}

/// All boxes, all rows, all columns.
pub(super) fn boxes_rows_columns() -> impl Iterator<Item = House> + Clone {
    (0..27).map(|index| House::new((index + 18) % 27))
}

/// A cell's box, row and column.
#[inline(always)]
pub(super) fn houses_of(cell: Cell) -> [House; 3] {
    let [row, column, block] = cell.houses();
    [block, row, column]
}

/// The peers of `cell` that are in `among`: its box mates, then its other row mates, then its other column mates.
#[inline(always)]
pub(super) fn peers_among(cell: Cell, among: CellSet) -> impl Iterator<Item = Cell> + Clone {
    let [block, row, column] = houses_of(cell).map(|house| house.cells() & among.without(cell));
    block.iter().chain(row - block).chain(column - block)
}

/// The subsets of `size` members of a list of at most nine, by ascending bit mask: 12, 13, 23, 14, 24, 34, ...
#[inline(always)]
pub(super) fn subsets<T: Copy>(list: impl IntoIterator<Item = T>, size: usize) -> impl Iterator<Item = ArrayVec<T, 9>> {
    let mut members = ArrayVec::new();
    for member in list {
        members.push(member);
    }
    Subsets { members, next: (1 << size) - 1 }
}

/// A named type, so that all of it is inlined into the kernels that use it.
struct Subsets<T> {
    members: ArrayVec<T, 9>,
    next: u32,
}

impl<T: Copy> Iterator for Subsets<T> {
    type Item = ArrayVec<T, 9>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let mask = self.next;
        if mask >> self.members.len() != 0 {
            return None;
        }
        let carried = mask + (mask & mask.wrapping_neg());
        self.next = if mask == 0 { u32::MAX } else { carried | ((mask ^ carried) >> 2 >> mask.trailing_zeros()) };
        let mut subset = ArrayVec::new();
        for index in bits(mask) {
            subset.push(self.members[index]);
        }
        Some(subset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_in_colexicographic_order() {
        let listed = |size| subsets(1..=4, size).map(|subset| subset.to_vec()).collect::<Vec<_>>();
        assert_eq!(listed(2), [[1, 2], [1, 3], [2, 3], [1, 4], [2, 4], [3, 4]]);
        assert_eq!(listed(0), [[0; 0]]);
        assert!(listed(5).is_empty());
    }
}
