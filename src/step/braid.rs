//! Denis Berthier's braids and whips, written as he writes them: `r1c2{n3 n5} - c2n5{r1 r7} - b7n3{r7c2 .}`.

use std::fmt;

use super::{Drawing, Role, notation};
use crate::board::{Candidate, CandidateSet, Cell, Digit, House, HouseKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BraidKind {
    Braid,
    /// A braid in one line: each left-linking candidate is linked to the placement just before, and no two are the same.
    Whip,
}

impl BraidKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Braid => "braid",
            Self::Whip => "whip",
        }
    }
}

/// Candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Cell(Cell),
    Digit(House, Digit),
}

/// A variable that the placements before it leave with one candidate, or in the end with none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BraidLink {
    pub(crate) variable: Variable,
    /// One of those that it loses.
    pub(crate) left: Candidate,
    /// The one that it keeps, which is placed.
    pub(crate) right: Option<Candidate>,
}

/// A proof that the target is false. Its length is the number of links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Braid {
    pub(crate) kind: BraidKind,
    pub(crate) target: Candidate,
    pub(crate) links: Vec<BraidLink>,
}

impl Braid {
    pub(crate) fn draw(&self, drawing: &mut Drawing) {
        let only = |candidate| CandidateSet::from_iter([candidate]);
        let mut placed = vec![self.target];
        for &BraidLink { variable, left, right } in &self.links {
            if let Some(&cause) = placed.iter().rfind(|placed| placed.is_linked_to(left)) {
                drawing.arrow(only(cause), only(left), false);
            }
            drawing.mark(only(left), Role::Off);
            match (right, variable) {
                (Some(right), _) => {
                    drawing.mark(only(right), Role::On);
                    drawing.arrow(only(left), only(right), true);
                    placed.push(right);
                }
                (None, Variable::Cell(cell)) => drawing.shade([cell].into_iter().collect(), Role::Pattern),
                (None, Variable::Digit(house, _)) => drawing.shade(house.cells(), Role::Pattern),
            }
        }
    }
}

impl fmt::Display for Braid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        notation::joined(&self.links, " - ").fmt(f)
    }
}

impl fmt::Display for BraidLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = |Candidate { cell, digit }| match self.variable {
            Variable::Cell(_) => format!("n{digit}"),
            Variable::Digit(house, _) => match house.kind() {
                HouseKind::Row => format!("c{}", cell.column() + 1),
                HouseKind::Column => format!("r{}", cell.row() + 1),
                HouseKind::Block => cell.to_string(),
            },
        };
        write!(f, "{}{{{} {}}}", self.variable, within(self.left), self.right.map_or_else(|| ".".into(), within))
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Digit(house, digit) => {
                write!(f, "{}{}n{digit}", ["r", "c", "b"][house.index() / 9], house.number() + 1)
            }
        }
    }
}
