use std::fmt;

use super::Cell;

/// A set of cells: bit `i` is the cell with index `i`. Iterates in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct CellSet(u128);

super::set_operators!(CellSet);

/// A load beats a variable 128-bit shift.
static SINGLETONS: [CellSet; 81] = {
    let mut sets = [CellSet::EMPTY; 81];
    let mut cell = 0;
    while cell < 81 {
        sets[cell] = CellSet(1 << cell);
        cell += 1;
    }
    sets
};

impl CellSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << 81) - 1);

    /// Bits from 81 up are dropped.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u128) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u128 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn of(cell: Cell) -> Self {
        SINGLETONS[cell]
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.intersects(Self::of(cell))
    }

    #[inline(always)]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn is_subset_of(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        *self |= Self::of(cell);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: Cell) {
        *self -= Self::of(cell);
    }

    #[inline(always)]
    pub(crate) fn with(self, cell: Cell) -> Self {
        self | Self::of(cell)
    }

    #[inline(always)]
    pub(crate) fn without(self, cell: Cell) -> Self {
        self - Self::of(cell)
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// The member of a set of one.
    #[inline(always)]
    pub(crate) fn only(self) -> Option<Cell> {
        if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
    }

    /// The cells that see every member.
    #[inline(always)]
    pub(crate) fn common_peers(self) -> Self {
        let mut common = Self::ALL;
        for cell in self {
            common &= cell.peers();
        }
        common
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> Cells {
        Cells(self.0)
    }
}

impl std::ops::Not for CellSet {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

#[derive(Clone)]
pub(crate) struct Cells(u128);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let index = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        // SAFETY: no constructor or operator of `CellSet` sets a bit from 81 up.
        unsafe { std::hint::assert_unchecked(index < 81) };
        Some(Cell::new(index))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;
    #[inline(always)]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
