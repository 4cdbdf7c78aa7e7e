use std::fmt;

use super::{CellSet, House};

/// One of the 81 cells. Prints as `r1c2`.
///
/// ```
/// let cell = sudorate::Cell::from_index(11).unwrap();
/// assert_eq!((cell.row(), cell.column(), cell.to_string()), (1, 2, "r2c3".into()));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

super::indexes_arrays!(Cell, 81);

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = houses_of(cell);
        let union = row.cells().bits() | column.cells().bits() | block.cells().bits();
        peers[cell] = CellSet::from_bits(union & !(1 << cell));
        cell += 1;
    }
    peers
};

static HOUSES: [[House; 3]; 81] = {
    let mut houses = [[House::row(0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        houses[cell] = houses_of(cell);
        cell += 1;
    }
    houses
};

const fn houses_of(cell: usize) -> [House; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [House::row(row), House::column(column), House::block(row / 3 * 3 + column / 3)]
}

impl Cell {
    /// Panics unless `index` is below 81.
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        assert!(index < 81);
        Self(index as u8)
    }

    /// The cell at a position in reading order, if that is below 81.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 81 { Some(Self(index as u8)) } else { None }
    }

    /// The cell at a row and a column, both counted from 0.
    #[inline(always)]
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self::new(row * 9 + column)
    }

    /// All cells in reading order.
    #[inline(always)]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..81).map(Self)
    }

    /// The position in reading order, 0 to 80.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor keeps it below 81.
        unsafe { std::hint::assert_unchecked(self.0 < 81) };
        self.0 as usize
    }

    /// The row, 0 to 8.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, 0 to 8.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, 0 to 8 in reading order.
    #[inline(always)]
    pub(crate) fn block(self) -> usize {
        self.houses()[2].number()
    }

    /// The cell's row, column and box.
    #[inline(always)]
    pub(crate) fn houses(self) -> [House; 3] {
        HOUSES[self]
    }

    /// The 20 other cells that share a house with this one.
    #[inline(always)]
    pub(crate) const fn peers(self) -> CellSet {
        PEERS[self.index()]
    }

    #[inline(always)]
    pub(crate) fn sees(self, other: Self) -> bool {
        self.peers().contains(other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
