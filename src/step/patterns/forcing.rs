//! Proofs by cases: forcing chains, forcing nets and kraken fish.

use std::fmt::{self, Display};

use super::chains::{Bond, Node};
use super::fish::Fish;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::{Drawing, Pattern, Role, notation};

/// Candidates of which one is true: those of a cell, or the places of a digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    Cell(Cell),
    House(House, Digit),
    /// Those of the pattern that the proof starts from. Unlike in the other units, several may be true.
    Guardians,
}

impl Constraint {
    fn has(self, node: Node) -> bool {
        node.cells.is_subset_of(self.area())
            && !matches!(self, Self::House(_, digit) if node.digits != DigitSet::of(digit))
    }

    fn area(self) -> CellSet {
        match self {
            Self::Cell(cell) => CellSet::of(cell),
            Self::House(house, _) => house.cells(),
            Self::Guardians => CellSet::EMPTY,
        }
    }
}

/// Why a fact holds in its branch. An index is that of an earlier fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Assumed,
    /// False, because a weakly linked node is true.
    Weak(usize),
    /// True, because a strongly linked node is false.
    Strong(usize, Bond),
    /// True, because the rest of the unit is false. Only nets have this.
    Last(Constraint),
}

/// Prints as `r1c2=3` or `r1c23<>4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub(crate) node: Node,
    pub(crate) holds: bool,
    pub(crate) reason: Reason,
}

impl Fact {
    fn source(&self) -> Option<usize> {
        match self.reason {
            Reason::Weak(source) | Reason::Strong(source, _) => Some(source),
            Reason::Assumed | Reason::Last(_) => None,
        }
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.holds { "=" } else { "<>" };
        write!(f, "{}{sign}{}", notation::cells(self.node.cells), notation::joined(self.node.digits, "|"))?;
        match self.reason {
            Reason::Strong(_, bond) => bond.note().map_or(Ok(()), |note| write!(f, " ({note})")),
            Reason::Last(Constraint::House(house, _)) => write!(f, " (in {house})"),
            Reason::Last(Constraint::Guardians) => f.write_str(" (last guardian)"),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    /// Every candidate of the unit is false.
    Empty(Constraint),
    /// Two candidates of the unit are true.
    Twice(Constraint),
    TrueAndFalse(Node),
}

impl Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty(Constraint::Cell(cell)) => write!(f, "{cell} has no candidate"),
            Self::Empty(Constraint::House(house, digit)) => write!(f, "{house} has no place for {digit}"),
            Self::Empty(Constraint::Guardians) => f.write_str("no guardian is left"),
            Self::Twice(Constraint::Guardians) => f.write_str("two guardians are true"),
            Self::Twice(Constraint::Cell(cell)) => write!(f, "{cell} has two digits"),
            Self::Twice(Constraint::House(house, digit)) => write!(f, "{house} has {digit} twice"),
            Self::TrueAndFalse(node) => write!(f, "{node} is both true and false"),
        }
    }
}

/// An assumption and what follows from it. Without a contradiction, the last fact is the conclusion.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) facts: Vec<Fact>,
    pub(crate) contradiction: Option<Contradiction>,
}

impl Branch {
    fn is_net(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact.reason, Reason::Last(_)))
    }

    /// A net lists its placements in order. What each removes is plain, and is left out.
    fn write_net(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conclusion = self.contradiction.is_none().then_some(self.facts.len() - 1);
        let shown = self.facts.iter().enumerate().skip(1).filter(|&(at, fact)| fact.holds || Some(at) == conclusion);
        write!(f, "{} -> {}", self.facts[0], notation::joined(shown.map(|(_, fact)| fact), ", "))
    }

    /// Chains form a tree. Each path is written from the last fact that an earlier path has shown.
    fn write_chains(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = vec![false; self.facts.len()];
        let is_tip = |&at: &usize| self.facts.iter().all(|fact| fact.source() != Some(at));
        for (number, tip) in (0..self.facts.len()).filter(is_tip).enumerate() {
            let earlier = |&at: &usize| self.facts[at].source().filter(|&source| source < at && !shown[at]);
            let path: Vec<usize> = std::iter::successors(Some(tip), earlier).collect();
            path.iter().for_each(|&at| shown[at] = true);
            let facts = notation::joined(path.iter().rev().map(|&at| &self.facts[at]), " -> ");
            write!(f, "{}{facts}", if number == 0 { "" } else { ", and " })?;
        }
        Ok(())
    }

    fn draw(&self, drawing: &mut Drawing) {
        for (at, fact) in self.facts.iter().enumerate() {
            drawing.mark(fact.node.candidates(), if fact.holds { Role::On } else { Role::Off });
            if let Some(source) = fact.source().and_then(|source| self.facts.get(source)) {
                drawing.arrow(source.node.candidates(), fact.node.candidates(), fact.holds);
            }
            if let Reason::Last(constraint) = fact.reason {
                let is_rival = |rival: &&Fact| !rival.holds && constraint.has(rival.node);
                for rival in self.facts[..at].iter().filter(is_rival) {
                    drawing.arrow(rival.node.candidates(), fact.node.candidates(), true);
                }
            }
        }
        if let Some(Contradiction::Empty(unit) | Contradiction::Twice(unit)) = self.contradiction {
            drawing.shade(unit.area(), Role::Support);
        }
    }
}

impl Display for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_net() { self.write_net(f) } else { self.write_chains(f) }?;
        self.contradiction.map_or(Ok(()), |contradiction| write!(f, ", so {contradiction}"))
    }
}

/// Why the branches leave no other possibility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    /// One branch assumes the opposite of the conclusion, and fails.
    Opposite,
    /// A candidate is true or false.
    Binary,
    Constraint(Constraint),
    /// An extra of the unique rectangle with these corners and digits is true.
    Rectangle(CellSet, DigitSet),
    /// A fin is true, or the fish removes the candidate itself.
    Fins(Fish),
    /// A fin is true, or a base candidate of this cover house.
    FinsAndCover(Fish, House),
}

/// A proof of one conclusion.
#[derive(Clone, Debug)]
pub(crate) struct Forcing {
    pub(crate) cases: Cases,
    pub(crate) branches: Vec<Branch>,
}

impl Pattern for Forcing {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        match self.cases {
            Cases::Opposite | Cases::Binary => {}
            Cases::Constraint(unit) => drawing.shade(unit.area(), Role::Pattern),
            Cases::Rectangle(corners, _) => drawing.shade(corners, Role::Pattern),
            Cases::Fins(fish) | Cases::FinsAndCover(fish, _) => fish.draw(grid, drawing),
        }
        self.branches.iter().for_each(|branch| branch.draw(drawing));
        for assumption in self.branches.iter().filter_map(|branch| branch.facts.first()) {
            drawing.mark(assumption.node.candidates(), Role::Extra);
        }
    }
}

impl Display for Forcing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cases {
            Cases::Opposite => f.write_str("suppose "),
            Cases::Binary => f.write_str("either way: "),
            Cases::Constraint(Constraint::Cell(cell)) => write!(f, "each digit of {cell}: "),
            Cases::Constraint(Constraint::House(house, digit)) => write!(f, "each {digit} of {house}: "),
            Cases::Constraint(Constraint::Guardians) => f.write_str("each guardian: "),
            Cases::Rectangle(corners, digits) => {
                write!(f, "each extra of rectangle {digits} in {}: ", notation::cells(corners))
            }
            Cases::Fins(fish) => write!(f, "{fish}; each fin: "),
            Cases::FinsAndCover(fish, house) => write!(f, "{fish}; each fin, and the base in {house}: "),
        }?;
        write!(f, "{}", notation::joined(&self.branches, "; "))
    }
}
