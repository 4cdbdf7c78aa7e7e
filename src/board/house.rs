use std::fmt;

use super::{Cell, CellSet};

/// A row (indexes 0-8), column (9-17) or box (18-26). Prints as `row 1`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct House(u8);

super::indexes_arrays!(House, 27);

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
