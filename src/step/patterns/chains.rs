//! Forbidding chains, and the nodes and links that they share with forcing chains.

use std::fmt;

use crate::board::{Candidate, CandidateSet, CellSet, DigitSet, Grid, House};
use crate::step::{Drawing, Pattern, Role, notation};

/// The statement that one of these digits is in one of these cells. Prints as `5r1c2`, `5r1c23` or `58r1c2`.
///
/// A candidate has one of each, a group or an ALS node has one digit, and an AHS node has one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) digits: DigitSet,
    pub(crate) cells: CellSet,
}

impl Node {
    pub(crate) fn candidates(self) -> CandidateSet {
        self.digits.iter().fold(CandidateSet::EMPTY, |all, digit| all | CandidateSet::of(digit, self.cells))
    }

    pub(crate) fn as_candidate(self) -> Option<Candidate> {
        Some(Candidate::new(self.cells.only()?, self.digits.only()?))
    }
}

impl From<Candidate> for Node {
    fn from(candidate: Candidate) -> Self {
        Self { digits: DigitSet::of(candidate.digit), cells: CellSet::of(candidate.cell) }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.digits, notation::cells(self.cells))
    }
}

/// Why at least one of two nodes is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bond {
    /// They are the two digits of a bivalue cell.
    Cell,
    /// They hold every place of their digit in the house.
    House(House),
    /// They are two digits of an almost locked set.
    Als(CellSet),
    /// Without one node the set is locked, which leaves an outside cell only the other.
    AlsAndCell(CellSet),
    /// They are two cells of the almost hidden set that these digits form in the house.
    Ahs(House, DigitSet),
    /// They are the only extras of the unique rectangle with these corners and digits.
    Rectangle(CellSet, DigitSet),
}

impl Bond {
    /// What a reader needs besides the two nodes.
    pub(super) fn note(self) -> Option<String> {
        match self {
            Self::Cell | Self::House(_) => None,
            Self::Als(cells) | Self::AlsAndCell(cells) => Some(format!("ALS {}", notation::cells(cells))),
            Self::Ahs(house, digits) => Some(format!("AHS {digits} in {house}")),
            Self::Rectangle(corners, digits) => Some(format!("rectangle {digits} in {}", notation::cells(corners))),
        }
    }

    /// The cells of the pattern behind a [`note`](Self::note).
    pub(super) fn area(self, grid: &Grid) -> Option<CellSet> {
        match self {
            Self::Cell | Self::House(_) => None,
            Self::Als(cells) | Self::AlsAndCell(cells) | Self::Rectangle(cells, _) => Some(cells),
            Self::Ahs(house, digits) => {
                Some(house.cells().iter().filter(|&cell| grid.candidates(cell).intersects(digits)).collect())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StrongLink {
    pub(crate) from: Node,
    pub(crate) to: Node,
    pub(crate) bond: Bond,
}

/// Strong links, each weakly linked to the next. Prints as `A == B -- C == D`.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub(crate) links: Vec<StrongLink>,
    /// The last node is weakly linked to the first, which is then printed again.
    pub(crate) closed: bool,
}

impl Pattern for Chain {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        for (index, area) in self.links.iter().filter_map(|link| link.bond.area(grid)).enumerate() {
            drawing.shade(area, Role::Set(index));
        }
        let nodes: Vec<_> = self.links.iter().flat_map(|link| [link.from, link.to]).map(Node::candidates).collect();
        drawing.chain(&nodes);
        if let (true, [first, .., last]) = (self.closed, nodes.as_slice()) {
            drawing.link(*last, *first, false);
        }
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let links = self.links.iter().map(|link| format!("{} == {}", link.from, link.to));
        write!(f, "{}", notation::joined(links, " -- "))?;
        if let (true, Some(first)) = (self.closed, self.links.first()) {
            write!(f, " -- {}", first.from)?;
        }
        self.links.iter().filter_map(|link| link.bond.note()).try_for_each(|note| write!(f, "; {note}"))
    }
}
