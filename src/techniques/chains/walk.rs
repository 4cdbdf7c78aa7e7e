//! Breadth-first search for the shortest chains from one node.

use crate::techniques::index::{Graph, LinkSource, NONE, NodeId, Strong};

/// The kind of link that a chain must have at least once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Required {
    Nothing,
    Group,
    Als,
    Ahs,
}

impl Required {
    #[inline(always)]
    fn is_met_by(self, source: LinkSource) -> bool {
        match self {
            Self::Nothing => true,
            Self::Group => matches!(source, LinkSource::Groups(_)),
            Self::Als => matches!(source, LinkSource::Als(_) | LinkSource::AlsAndCell(_)),
            Self::Ahs => matches!(source, LinkSource::Ahs(..)),
        }
    }
}

/// A chain, as its last strong link and the visit of the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct PartialChain {
    pub(super) link: Strong,
    parent: u32,
    /// In strong links.
    pub(super) length: u16,
    /// Whether it has the required kind of link.
    pub(super) qualifies: bool,
}

/// Marks a state that takes no more visits.
const CLOSED: NodeId = NONE - 1;

#[derive(Debug, Default)]
pub(super) struct ChainWalk {
    visits: Vec<PartialChain>,
    /// By node, its truth, and whether the chain qualifies: the node from which it was first reached.
    ///
    /// A chain may not qualify by turning straight back, as in `A == G -- A`. A second visit from another node
    /// supplies the one step that the first may not take.
    reached_from: Vec<[[NodeId; 2]; 2]>,
    /// How many visits have been given out. All but the last of them have been extended.
    given: usize,
    /// Whether a chain may pass a node again. It may always end where it started.
    pub(super) may_revisit: bool,
}

impl ChainWalk {
    /// Begins with `start` false. With `only_loops`, a single link does not count as reaching its end.
    #[inline(always)]
    pub(super) fn start<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        start: NodeId,
        required: Required,
        only_loops: bool,
    ) {
        self.visits.clear();
        self.reached_from.clear();
        self.reached_from.resize(graph.nodes.len(), [[NONE; 2]; 2]);
        self.given = 0;
        let qualifies = required == Required::Nothing;
        self.reached_from[start as usize][0][usize::from(qualifies)] = CLOSED;
        for &link in graph.strong_from.of(start) {
            self.offer(PartialChain { link, parent: NONE, length: 1, qualifies }, required);
        }
        for visit in self.visits.iter().filter(|_| only_loops) {
            self.reached_from[visit.link.to as usize][1] = [NONE; 2];
        }
    }

    /// The next chain, by length. `may_follow` can bar one strong link after another.
    #[inline(always)]
    pub(super) fn next<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        required: Required,
        may_follow: impl Fn(Strong, Strong) -> bool,
    ) -> Option<PartialChain> {
        if let Some(parent) = self.given.checked_sub(1) {
            let PartialChain { link: last, length, qualifies, .. } = self.visits[parent];
            let (parent, length) = (parent as u32, length.saturating_add(1));
            let start = self.visits[0].link.from;
            for &node in graph.weak_from.of(last.to) {
                let is_allowed = self.may_revisit || !(last.to == start || self.passes(graph, parent, node));
                if node != last.from && is_allowed && self.reach([last.to, node], false, qualifies, required) {
                    for &link in graph.strong_from.of(node) {
                        let is_allowed = self.may_revisit || link.to == start || !self.passes(graph, parent, link.to);
                        if link.to != last.to && is_allowed && may_follow(last, link) {
                            self.offer(PartialChain { link, parent, length, qualifies }, required);
                        }
                    }
                }
            }
        }
        let visit = *self.visits.get(self.given)?;
        self.given += 1;
        Some(visit)
    }

    /// Whether a chain has the node. A group is a node once for each house that links it, so members are compared.
    fn passes<const W: usize>(&self, graph: &Graph<W>, chain: u32, node: NodeId) -> bool {
        let mut nodes = self.backwards(chain as usize).flat_map(|link| [link.from, link.to]);
        nodes.any(|passed| graph.members(passed) == graph.members(node))
    }

    fn backwards(&self, chain: usize) -> impl Iterator<Item = Strong> {
        std::iter::successors(self.visits.get(chain), |visit| self.visits.get(visit.parent as usize))
            .map(|visit| visit.link)
    }

    #[inline(always)]
    fn offer(&mut self, mut visit: PartialChain, required: Required) {
        visit.qualifies = visit.qualifies || required.is_met_by(visit.link.source);
        if self.reach([visit.link.from, visit.link.to], true, visit.qualifies, required) {
            self.visits.push(visit);
        }
    }

    #[inline(always)]
    fn reach(&mut self, [from, to]: [NodeId; 2], truth: bool, qualifies: bool, required: Required) -> bool {
        let first = &mut self.reached_from[to as usize][usize::from(truth)][usize::from(qualifies)];
        if *first == CLOSED || *first == from {
            return false;
        }
        *first = if *first == NONE && required != Required::Nothing { from } else { CLOSED };
        true
    }

    /// Writes out the chain that was given last.
    pub(super) fn trace(&self, links: &mut Vec<Strong>) {
        links.clear();
        links.extend(self.backwards(self.given - 1));
        links.reverse();
    }

    pub(super) fn ticks(&self) -> u64 {
        1 + self.visits.len() as u64 / 50
    }
}
