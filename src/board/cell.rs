use std::fmt;

use crate::base::bit_set::BitSet;

/// One of the 81 cells. Prints as `r1c2`.
///
/// ```
/// let cell = sudorate::Cell::from_index(11).unwrap();
/// assert_eq!((cell.row(), cell.column(), cell.to_string()), (1, 2, "r2c3".into()));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

super::numbered!(Cell, 81, Self::new);

/// A set of cells: bit `i` is the cell with index `i`. Iterates in reading order.
pub(crate) type CellSet = BitSet<Cell, u128>;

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
