//! What to highlight on a board to show a proof. The renderer chooses the colours and adds the conclusions.

use crate::board::{CandidateSet, CellSet, Digit};

/// The part that some cells or candidates play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The pattern itself: a subset, the base of a fish, a stem, a rectangle.
    Pattern,
    /// What the pattern acts on or leans on, such as the cover of a fish.
    Support,
    /// What spoils a simpler pattern: a fin, or a rectangle's extra.
    Extra,
    /// True when a chain is read from its start.
    On,
    /// False when a chain is read from its start.
    Off,
    /// The nth of several sets or colours, from 0.
    Set(usize),
}

/// A line between two nodes, each one or more candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) from: CandidateSet,
    pub(crate) to: CandidateSet,
    pub(crate) strong: bool,
    /// Whether it holds only one way, as an inference of a forcing chain or net does.
    pub(crate) is_directed: bool,
}

/// Later entries are drawn over earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub(crate) areas: Vec<(CellSet, Role)>,
    pub(crate) marks: Vec<(CandidateSet, Role)>,
    pub(crate) links: Vec<Link>,
}

impl Drawing {
    pub(crate) fn shade(&mut self, cells: CellSet, role: Role) {
        self.areas.push((cells, role));
    }

    pub(crate) fn mark(&mut self, candidates: CandidateSet, role: Role) {
        self.marks.push((candidates, role));
    }

    pub(crate) fn mark_digit(&mut self, digit: Digit, cells: CellSet, role: Role) {
        self.mark(CandidateSet::of(digit, cells), role);
    }

    pub(crate) fn link(&mut self, from: CandidateSet, to: CandidateSet, strong: bool) {
        self.links.push(Link { from, to, strong, is_directed: false });
    }

    /// `to` follows from `from`, and is true or false.
    pub(crate) fn arrow(&mut self, from: CandidateSet, to: CandidateSet, holds: bool) {
        self.links.push(Link { from, to, strong: holds, is_directed: true });
    }

    /// Marks and joins the nodes of `A == B -- C == D`.
    pub(crate) fn chain(&mut self, nodes: &[CandidateSet]) {
        for (index, &node) in nodes.iter().enumerate() {
            self.mark(node, if index % 2 == 0 { Role::Off } else { Role::On });
        }
        for (index, pair) in nodes.windows(2).enumerate() {
            self.link(pair[0], pair[1], index % 2 == 0);
        }
    }
}
