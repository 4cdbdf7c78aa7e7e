use std::fmt;

use super::{Cell, CellSet, House, bits};

/// A set of houses: bit `i` is the house with index `i`. Prints as `r13c2b5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HouseSet(u32);

super::set_operators!(HouseSet);

impl HouseSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ROWS: Self = Self(0x1ff);
    pub(crate) const COLUMNS: Self = Self(0x1ff << 9);
    pub(crate) const BLOCKS: Self = Self(0x1ff << 18);
    pub(crate) const ALL: Self = Self((1 << 27) - 1);

    /// Bits from 27 up are dropped.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn of(house: House) -> Self {
        Self(1 << house.index())
    }

    /// A cell's row, column and box.
    #[inline(always)]
    pub(crate) fn through(cell: Cell) -> Self {
        cell.houses().into_iter().collect()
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
    pub(crate) const fn contains(self, house: House) -> bool {
        self.intersects(Self::of(house))
    }

    #[inline(always)]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn with(self, house: House) -> Self {
        Self(self.0 | Self::of(house).0)
    }

    #[inline(always)]
    pub(crate) fn last(self) -> Option<House> {
        self.0.checked_ilog2().map(|index| House::new(index as usize))
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = House> + Clone {
        bits(self.0).map(House::new)
    }

    /// The cells that lie in some member.
    #[inline(always)]
    pub(crate) fn cells(self) -> CellSet {
        self.iter().fold(CellSet::EMPTY, |union, house| union | house.cells())
    }
}

impl FromIterator<House> for HouseSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = House>>(houses: I) -> Self {
        houses.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Display for HouseSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (letter, kind) in [('r', Self::ROWS), ('c', Self::COLUMNS), ('b', Self::BLOCKS)] {
            if self.intersects(kind) {
                write!(f, "{letter}")?;
                (*self & kind).iter().try_for_each(|house| write!(f, "{}", house.number() + 1))?;
            }
        }
        Ok(())
    }
}
