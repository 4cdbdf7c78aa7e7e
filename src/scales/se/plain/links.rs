//! Literals, and the links between them.

use std::fmt;

use crate::board::{Candidate, Cell, Digit, Grid, House};
use crate::scales::se::order::{houses_of, peers_among};

/// The claim that a candidate is true, or that it is false. Prints as `+5r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlainLiteral {
    pub(super) candidate: Candidate,
    pub(super) truth: bool,
}

impl PlainLiteral {
    pub(super) const COUNT: usize = 2 * 729;

    pub(super) fn new(candidate: Candidate, truth: bool) -> Self {
        Self { candidate, truth }
    }

    pub(super) fn opposite(self) -> Self {
        Self::new(self.candidate, !self.truth)
    }

    pub(super) fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.truth)
    }
}

impl fmt::Display for PlainLiteral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.truth { '+' } else { '-' }, self.candidate)
    }
}

/// Nine candidates of which exactly one is true: the digits of a cell, or a digit's places in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlainUnit {
    Cell(Cell),
    House(House, Digit),
}

impl PlainUnit {
    /// A candidate's cell, box, row and column.
    pub(super) fn all_of(candidate: Candidate) -> [Self; 4] {
        let [block, row, column] = houses_of(candidate.cell).map(|house| Self::House(house, candidate.digit));
        [Self::Cell(candidate.cell), block, row, column]
    }

    pub(super) fn is_cell(self) -> bool {
        matches!(self, Self::Cell(_))
    }

    /// The members that are candidates in `grid`, ascending.
    pub(super) fn members(self, grid: &Grid) -> impl Iterator<Item = Candidate> + use<> {
        let (cells, digits) = match self {
            Self::Cell(cell) => (crate::board::CellSet::of(cell), grid.candidates(cell)),
            Self::House(house, digit) => (grid.positions(digit) & house.cells(), crate::board::DigitSet::of(digit)),
        };
        cells.iter().flat_map(move |cell| digits.iter().map(move |digit| Candidate::new(cell, digit)))
    }

    /// The members that are in `before` and no longer in `now`, ascending.
    pub(super) fn erased(self, before: &Grid, now: &Grid) -> impl Iterator<Item = Candidate> {
        self.members(before).filter(|&member| !now.has(member))
    }
}

/// The candidates that are false if this one is true: its cell mates, then the same digit in its peers.
/// Each comes with the first unit that the two share.
pub(super) fn weak_links(grid: &Grid, from: Candidate) -> impl Iterator<Item = (Candidate, PlainUnit)> + use<> {
    let Candidate { cell, digit } = from;
    let in_cell = grid.candidates(cell).without(digit).iter();
    let in_houses = peers_among(cell, grid.positions(digit)).map(move |peer| {
        let [block, row, column] = houses_of(cell);
        let house = [block, row].into_iter().find(|house| house.cells().contains(peer)).unwrap_or(column);
        (Candidate::new(peer, digit), PlainUnit::House(house, digit))
    });
    in_cell.map(move |other| (Candidate::new(cell, other), PlainUnit::Cell(cell))).chain(in_houses)
}

/// The candidates that are true if this one is false: the other member of each of its units that has only two.
pub(super) fn strong_links(grid: &Grid, from: Candidate) -> impl Iterator<Item = (Candidate, PlainUnit)> {
    PlainUnit::all_of(from).into_iter().filter_map(move |unit| {
        let other = match unit {
            PlainUnit::Cell(cell) => Candidate::new(cell, grid.candidates(cell).without(from.digit).only()?),
            PlainUnit::House(house, digit) => {
                Candidate::new((grid.positions(digit) & house.cells()).without(from.cell).only()?, digit)
            }
        };
        Some((other, unit))
    })
}
