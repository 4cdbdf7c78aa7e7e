//! A chain deduction with its proof.

use std::rc::Rc;

use super::links::{PlainLiteral, PlainUnit};
use crate::scales::se::hint::Effect;
use crate::scales::se::rule::{Rank, Rule};

/// A literal, with the way in which it was first derived.
#[derive(Debug)]
pub(super) struct Implication {
    pub(super) literal: PlainLiteral,
    /// Indexes of earlier nodes.
    pub(super) parents: Vec<usize>,
    /// For a true literal, the unit that was left with no other member.
    pub(super) unit: Option<PlainUnit>,
    /// For a false literal, the inner rule that removed it.
    pub(super) inner: Option<Inner>,
}

#[derive(Clone, Debug)]
pub(super) enum Inner {
    Pattern(Rule),
    Chain(Rc<PlainChain>),
}

/// One end of a proof, and the nodes that it may descend from. The first of them is the root.
#[derive(Clone, Debug)]
pub(super) struct PlainBranch {
    pub(super) nodes: Rc<[Implication]>,
    pub(super) end: usize,
}

impl PlainBranch {
    /// The end and its ancestors, breadth first.
    pub(super) fn listing(&self) -> Vec<usize> {
        let (mut listed, mut seen, mut next) = (vec![self.end], vec![false; self.nodes.len()], 0);
        while let Some(&node) = listed.get(next) {
            listed
                .extend(self.nodes[node].parents.iter().filter(|&&parent| !std::mem::replace(&mut seen[parent], true)));
            next += 1;
        }
        listed
    }

    fn literals(&self) -> impl Iterator<Item = PlainLiteral> {
        self.listing().into_iter().map(|node| self.nodes[node].literal)
    }
}

#[derive(Debug)]
pub(super) struct PlainChain {
    pub(super) rule: Rule,
    pub(super) rank: Rank,
    pub(super) effect: Effect,
    pub(super) branches: Vec<PlainBranch>,
    /// The unit whose members are the roots, in a cell or region deduction.
    pub(super) split: Option<PlainUnit>,
}

impl PlainChain {
    /// The unit behind each true literal of the proof. The chain holds only while they gain no member.
    pub(super) fn units(&self) -> impl Iterator<Item = PlainUnit> {
        self.branches.iter().flat_map(|branch| {
            branch.listing().into_iter().filter_map(|node| if node == 0 { self.split } else { branch.nodes[node].unit })
        })
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.branches.len() == other.branches.len()
            && self.branches.iter().zip(&other.branches).all(|(ours, theirs)| ours.literals().eq(theirs.literals()))
    }
}

/// The sizes of the branches, plus the complexity of each distinct inner chain that they use.
pub(super) fn complexity(branches: &[PlainBranch]) -> u32 {
    let (mut total, mut counted) = (0, Vec::<&PlainChain>::new());
    for branch in branches {
        for node in branch.listing() {
            total += 1;
            if let Some(Inner::Chain(chain)) = &branch.nodes[node].inner
                && !counted.iter().any(|known| known.effect == chain.effect && known.is_same_as(chain))
            {
                total += chain.rank.complexity;
                counted.push(chain);
            }
        }
    }
    total
}
