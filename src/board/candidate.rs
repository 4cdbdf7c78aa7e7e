use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Cell, CellSet, Digit, DigitSet};
use crate::base::bit_set::set_operators;

/// A digit in a cell. Prints as `5r1c2`, and sorts by cell and then digit. A [`Step`](crate::Step) gives them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
}

impl Candidate {
    #[inline(always)]
    pub(crate) const fn new(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit }
    }

    /// The cell.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The digit.
    pub const fn digit(self) -> Digit {
        self.digit
    }

    /// Whether two candidates differ, and cannot both be true.
    #[inline]
    pub(crate) fn is_linked_to(self, other: Self) -> bool {
        if self.digit == other.digit { self.cell.sees(other.cell) } else { self.cell == other.cell }
    }

    /// The position in sorted order, 0 to 728.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self::new(Cell::new(index / 9), Digit::from_index(index % 9))
    }
}

super::indexes_arrays!(Candidate, 729);

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.digit, self.cell)
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A move on the board. Prints as `r1c2=3` or `r4c5<>6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Place(Candidate),
    Remove(Candidate),
}

impl Conclusion {
    pub(crate) fn candidate(self) -> Candidate {
        let (Self::Place(candidate) | Self::Remove(candidate)) = self;
        candidate
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.candidate();
        write!(f, "{cell}{}{digit}", if let Self::Place(_) = self { "=" } else { "<>" })
    }
}

/// A set of candidates, as one bitboard for each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CandidateSet(pub(crate) [CellSet; 9]);

impl CandidateSet {
    pub(crate) const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    /// One digit in some cells.
    #[inline(always)]
    pub(crate) fn of(digit: Digit, cells: CellSet) -> Self {
        let mut set = Self::EMPTY;
        set[digit] = cells;
        set
    }

    /// Some digits in one cell.
    #[inline(always)]
    pub(crate) fn in_cell(cell: Cell, digits: DigitSet) -> Self {
        digits.iter().map(|digit| Candidate::new(cell, digit)).collect()
    }

    /// The cells that hold a member.
    #[inline(always)]
    pub(crate) fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |union, &cells| union | cells)
    }

    /// The digits of the members in one cell.
    #[inline(always)]
    pub(crate) fn digits_at(&self, cell: Cell) -> DigitSet {
        Digit::all().filter(|&digit| self[digit].contains(cell)).collect()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    #[inline(always)]
    pub(crate) fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, candidate: Candidate) {
        self[candidate.digit].insert(candidate.cell);
    }

    /// The members by cell and then digit.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Candidate> + '_ {
        let in_cell = |cell| self.digits_at(cell).iter().map(move |digit| Candidate::new(cell, digit));
        self.cells().iter().flat_map(in_cell)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(CellSet, CellSet) -> CellSet) -> Self {
        for digit in Digit::all() {
            self[digit] = join(self[digit], other[digit]);
        }
        self
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;
    #[inline(always)]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit]
    }
}

impl IndexMut<Digit> for CandidateSet {
    #[inline(always)]
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit]
    }
}

set_operators!([] CandidateSet);

impl FromIterator<Candidate> for CandidateSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}

impl fmt::Debug for CandidateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
