//! Rows, columns and boxes, and what follows from them: which cells see each other.

use std::fmt;

use super::{Cell, CellSet};
use crate::base::bit_set::BitSet;

/// A row (indexes 0-8), column (9-17) or box (18-26). Prints as `row 1`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct House(u8);

super::numbered!(House, 27, Self::new);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum HouseKind {
    Row,
    Column,
    Block,
}

static MEMBERS: [[Cell; 9]; 27] = {
    let mut members = [[Cell::new(0); 9]; 27];
    let mut entry = 0;
    while entry < 81 {
        let (number, place) = (entry / 9, entry % 9);
        members[number][place] = Cell::at(number, place);
        members[9 + number][place] = Cell::at(place, number);
        members[18 + number][place] = Cell::at(number / 3 * 3 + place / 3, number % 3 * 3 + place % 3);
        entry += 1;
    }
    members
};

static CELLS: [CellSet; 27] = {
    let mut cells = [CellSet::EMPTY; 27];
    let mut entry = 0;
    while entry < 27 * 9 {
        let house = entry / 9;
        cells[house] = CellSet::from_bits(cells[house].bits() | 1 << MEMBERS[house][entry % 9].index());
        entry += 1;
    }
    cells
};

impl House {
    /// Panics unless `index` is below 27.
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        assert!(index < 27);
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) const fn row(number: usize) -> Self {
        Self::new(number)
    }

    #[inline(always)]
    pub(crate) const fn column(number: usize) -> Self {
        Self::new(9 + number)
    }

    #[inline(always)]
    pub(crate) const fn block(number: usize) -> Self {
        Self::new(18 + number)
    }

    /// Rows, then columns, then boxes.
    #[inline(always)]
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..27).map(Self)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor keeps it below 27.
        unsafe { std::hint::assert_unchecked(self.0 < 27) };
        self.0 as usize
    }

    /// The position among the houses of its kind, 0 to 8.
    #[inline(always)]
    pub(crate) const fn number(self) -> usize {
        self.index() % 9
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> HouseKind {
        match self.0 {
            0..9 => HouseKind::Row,
            9..18 => HouseKind::Column,
            _ => HouseKind::Block,
        }
    }

    #[inline(always)]
    pub(crate) const fn cells(self) -> CellSet {
        CELLS[self.index()]
    }

    /// The nine cells in reading order.
    #[inline(always)]
    pub(crate) const fn members(self) -> &'static [Cell; 9] {
        &MEMBERS[self.index()]
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind() {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Block => "box",
        };
        write!(f, "{kind} {}", self.number() + 1)
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of houses: bit `i` is the house with index `i`. Prints as `r13c2b5`.
pub(crate) type HouseSet = BitSet<House, u32>;

impl HouseSet {
    pub(crate) const ROWS: Self = Self::from_bits(0x1ff);
    pub(crate) const COLUMNS: Self = Self::from_bits(0x1ff << 9);
    pub(crate) const BLOCKS: Self = Self::from_bits(0x1ff << 18);

    /// A cell's row, column and box.
    #[inline(always)]
    pub(crate) fn through(cell: Cell) -> Self {
        cell.houses().into_iter().collect()
    }

    #[inline(always)]
    pub(crate) fn last(self) -> Option<House> {
        self.bits().checked_ilog2().map(|index| House::new(index as usize))
    }

    /// The cells that lie in some member.
    #[inline(always)]
    pub(crate) fn cells(self) -> CellSet {
        self.iter().fold(CellSet::EMPTY, |union, house| union | house.cells())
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

impl CellSet {
    /// The cells that see every member.
    #[inline(always)]
    pub(crate) fn common_peers(self) -> Self {
        let mut common = Self::ALL;
        for cell in self {
            common &= cell.peers();
        }
        common
    }
}
