//! Breadth-first search for the shortest chains from one node.

use super::graph::{Graph, NONE, NodeId, Source, Strong};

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
    fn is_met_by(self, source: Source) -> bool {
        match self {
            Self::Nothing => true,
            Self::Group => matches!(source, Source::Groups(_)),
            Self::Als => matches!(source, Source::Als(_) | Source::AlsAndCell(_)),
            Self::Ahs => matches!(source, Source::Ahs(..)),
        }
    }
}

/// A chain, as its last strong link and the visit of the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) link: Strong,
    parent: u32,
    /// In strong links.
    pub(super) length: u16,
    /// Whether it has the required kind of link.
    pub(super) qualifies: bool,
}

/// A node is reached false and true, each by a chain that does not qualify and by one that does.
const FALSE: u8 = 1;
const TRUE: u8 = 4;

#[derive(Debug, Default)]
pub(super) struct Walk {
    visits: Vec<Visit>,
    reached: Vec<u8>,
    /// How many visits have been given out. All but the last of them have been extended.
    given: usize,
}

impl Walk {
    /// Begins with `start` false.
    #[inline(always)]
    pub(super) fn start<const W: usize>(&mut self, graph: &Graph<W>, start: NodeId, required: Required) {
        self.visits.clear();
        self.reached.clear();
        self.reached.resize(graph.nodes.len(), 0);
        self.given = 0;
        let qualifies = required == Required::Nothing;
        self.reached[start as usize] = FALSE << u8::from(qualifies);
        for &link in graph.strong_from.of(start) {
            self.offer(Visit { link, parent: NONE, length: 1, qualifies }, required);
        }
    }

    /// The next chain, by length. `may_follow` can bar one strong link after another.
    #[inline(always)]
    pub(super) fn next<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        required: Required,
        may_follow: impl Fn(Strong, Strong) -> bool,
    ) -> Option<Visit> {
        if let Some(parent) = self.given.checked_sub(1) {
            let Visit { link: last, length, qualifies, .. } = self.visits[parent];
            for &node in graph.weak_from.of(last.to) {
                if self.reach(node, FALSE, qualifies, parent as u32) {
                    for &link in graph.strong_from.of(node).iter().filter(|&&link| may_follow(last, link)) {
                        let length = length.saturating_add(1);
                        self.offer(Visit { link, parent: parent as u32, length, qualifies }, required);
                    }
                }
            }
        }
        let visit = *self.visits.get(self.given)?;
        self.given += 1;
        Some(visit)
    }

    #[inline(always)]
    fn offer(&mut self, mut visit: Visit, required: Required) {
        visit.qualifies = visit.qualifies || required.is_met_by(visit.link.source);
        if self.reach(visit.link.to, TRUE, visit.qualifies, visit.parent) {
            self.visits.push(visit);
        }
    }

    /// Marks a node, unless it has the mark. A chain may not qualify by a detour that returns to one of its own nodes.
    #[inline(always)]
    fn reach(&mut self, node: NodeId, value: u8, qualifies: bool, parent: u32) -> bool {
        let (marks, mark) = (self.reached[node as usize], value << u8::from(qualifies));
        let is_node = |link: Strong| node == if value == TRUE { link.to } else { link.from };
        if marks & mark != 0 || (qualifies && marks & value != 0 && self.links_back_from(parent).any(is_node)) {
            return false;
        }
        self.reached[node as usize] |= mark;
        true
    }

    #[inline(always)]
    fn links_back_from(&self, visit: u32) -> impl Iterator<Item = Strong> {
        let visit_at = |index: u32| self.visits.get(index as usize);
        std::iter::successors(visit_at(visit), move |visit| visit_at(visit.parent)).map(|visit| visit.link)
    }

    /// Writes out the chain that was given last.
    pub(super) fn trace(&self, links: &mut Vec<Strong>) {
        links.clear();
        links.extend(self.links_back_from(self.given as u32 - 1));
        links.reverse();
    }

    pub(super) fn ticks(&self) -> u64 {
        1 + self.visits.len() as u64 / 50
    }
}
