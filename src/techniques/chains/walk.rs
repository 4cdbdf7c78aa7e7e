//! Breadth-first search for the shortest chains from one node.

use std::hint::select_unpredictable;

use crate::techniques::index::{Graph, LinkSource, MarkSet, NONE, NodeId, Strong, Sweep, room};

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
    /// The nodes that the last visit made false.
    falsified: Vec<NodeId>,
    /// How many visits have been given out. All but the last of them have been extended.
    given: usize,
    /// Whether a chain may pass a node again. It may always end where it started.
    pub(super) may_revisit: bool,
}

impl ChainWalk {
    #[inline(always)]
    pub(super) fn open_all<const W: usize>(&mut self, graph: &Graph<W>) {
        self.reached_from.clear();
        self.reached_from.resize(graph.nodes.len(), [[NONE; 2]; 2]);
    }

    /// Opens only the states from which a chain goes on to remove one of `removals`, by a finished sweep.
    ///
    /// A chain reads both ways, so a node's truth removes a candidate just if the candidate makes the node false. What
    /// leads to an open state is open itself, so open states are visited in the same order as with [`Self::open_all`].
    #[inline(always)]
    pub(super) fn open_towards<const W: usize>(&mut self, sweep: &Sweep<W>, removals: MarkSet<W>) {
        let (true_under, false_under) = (&sweep.true_under[..], &sweep.false_under[..sweep.true_under.len()]);
        self.reached_from.clear();
        for node in 0..true_under.len() {
            let if_false = if true_under[node].intersects(removals) { NONE } else { CLOSED };
            let if_true = if false_under[node].intersects(removals) { NONE } else { CLOSED };
            self.reached_from.push([[if_false; 2], [if_true; 2]]);
        }
    }

    /// Begins with `start` false, once states have been opened. With `only_loops`, a single link does not count as reaching its end.
    #[inline(always)]
    pub(super) fn start<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        start: NodeId,
        required: Required,
        only_loops: bool,
    ) {
        self.visits.clear();
        self.given = 0;
        let qualifies = required == Required::Nothing;
        self.reached_from[start as usize][0][usize::from(qualifies)] = CLOSED;
        for &link in graph.strong_from.of(start) {
            self.offer(true, PartialChain { link, parent: NONE, length: 1, qualifies }, required);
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
            // Whether a state is new cannot be predicted, so it is never a branch.
            let (rivals, mut falsified, mut count) =
                (graph.weak_from.of(last.to), std::mem::take(&mut self.falsified), 0);
            let fresh = room(&mut falsified, rivals.len());
            for &node in rivals {
                let is_allowed = self.may_revisit || !(last.to == start || self.passes(graph, parent, node));
                fresh[count] = node;
                count += usize::from(self.reach(
                    is_allowed & (node != last.from),
                    [last.to, node],
                    false,
                    qualifies,
                    required,
                ));
            }
            for &node in &fresh[..count] {
                for &link in graph.strong_from.of(node) {
                    let is_allowed = self.may_revisit || link.to == start || !self.passes(graph, parent, link.to);
                    let is_allowed = is_allowed & (link.to != last.to) & may_follow(last, link);
                    self.offer(is_allowed, PartialChain { link, parent, length, qualifies }, required);
                }
            }
            self.falsified = falsified;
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
    fn offer(&mut self, is_allowed: bool, mut visit: PartialChain, required: Required) {
        visit.qualifies |= required.is_met_by(visit.link.source);
        let is_new = self.reach(is_allowed, [visit.link.from, visit.link.to], true, visit.qualifies, required);
        self.visits.push(visit);
        self.visits.truncate(self.visits.len() - usize::from(!is_new));
    }

    #[inline(always)]
    fn reach(
        &mut self,
        is_allowed: bool,
        [from, to]: [NodeId; 2],
        truth: bool,
        qualifies: bool,
        required: Required,
    ) -> bool {
        let first = &mut self.reached_from[to as usize][usize::from(truth)][usize::from(qualifies)];
        let is_new = is_allowed & (*first != CLOSED) & (*first != from);
        let next = select_unpredictable((*first == NONE) & (required != Required::Nothing), from, CLOSED);
        *first = select_unpredictable(is_new, next, *first);
        is_new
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::meter::Meter;
    use crate::techniques::index::GROUPED;
    use crate::techniques::tests::positions;
    use crate::techniques::{Context, Limits, Scratch, Workspace};

    #[test]
    fn closing_the_states_that_lead_nowhere_keeps_every_chain_that_removes_something() {
        let (mut scratch, mut meter, mut walk) = (Scratch::default(), Meter::default(), ChainWalk::default());
        let mut total = 0;
        for (index, sample) in positions().iter().step_by(61).enumerate() {
            let mut cx = Context::new(&sample.grid, sample.facts(), &Limits::FULL, &mut scratch, &mut meter);
            let (position, workspace, meter) = cx.numbered(|widths| &mut widths.wide);
            workspace.update_graph(&position, GROUPED, meter).unwrap();
            let Workspace { graph, sweep, .. } = workspace;
            graph.index_neighbours();
            sweep.contradictions(graph);
            let required = if index % 2 == 0 { Required::Nothing } else { Required::Group };
            walk.may_revisit = index % 3 > 0;
            for start in (0..graph.nodes.len() as NodeId).step_by(5) {
                let removals = sweep.true_under[start as usize] & graph.targets(start);
                let chains = |walk: &mut ChainWalk| {
                    let (mut chains, mut links) = (Vec::new(), Vec::new());
                    walk.start(graph, start, required, index % 5 == 0);
                    while let Some(visit) = walk.next(graph, required, |_, _| true) {
                        if graph.targets(visit.link.to).intersects(removals) {
                            walk.trace(&mut links);
                            chains.push(links.iter().map(|link| (link.from, link.to, link.source)).collect::<Vec<_>>());
                        }
                    }
                    chains
                };
                walk.open_all(graph);
                let expected = chains(&mut walk);
                walk.open_towards(sweep, removals);
                assert_eq!(chains(&mut walk), expected, "{sample:?}");
                total += expected.len();
            }
        }
        assert!(total > 100);
    }
}
