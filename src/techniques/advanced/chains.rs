//! Forbidding chains: one search for every id.
//!
//! A [`Sweep`] assumes each candidate true at once. A candidate that comes to contradict itself has a chain, and the
//! sweep tells at which nodes and at what length. Only from those nodes does a [`Walk`] look for the chain itself.

use std::cmp::Reverse;
use std::ops::Range;

use super::chain_rules::{Quest, Rank, Reading};
use super::graph::{NodeId, Strong, Sweep};
use super::lanes::Lanes;
use super::walk::Walk;
use super::{Position, Workspace, accelerated};
use crate::base::meter::Meter;
use crate::board::DigitSet;
use crate::step::{Flow, Goal, Sink, Technique};

/// A chain that waits for the shorter ones to be reported.
#[derive(Debug)]
struct Waiting<const W: usize> {
    reading: Reading<W>,
    /// In [`Buffers::waiting_links`].
    links: Range<usize>,
    length: usize,
}

/// A node at which some chain with an elimination ends.
#[derive(Clone, Copy, Debug)]
struct End<const W: usize> {
    node: NodeId,
    /// What all those chains remove.
    removals: Lanes<W>,
    /// Bounds on any one of them.
    best_rank: Rank,
    least_length: usize,
}

#[derive(Debug, Default)]
pub(super) struct Buffers<const W: usize> {
    walk: Walk,
    links: Vec<Strong>,
    /// By node: the length of the shortest chain from it that removes something, or 0.
    least_lengths: Vec<u16>,
    ends: Vec<End<W>>,
    waiting: Vec<Waiting<W>>,
    waiting_links: Vec<Strong>,
}

/// `digits` are those on which an X-chain may remove something.
pub(super) fn find<const W: usize>(
    technique: Technique,
    digits: DigitSet,
    position: &Position<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Flow {
    let kinds = Quest::<W>::kinds(technique, digits, position);
    workspace.update_graph(position, kinds, meter)?;
    let Workspace { graph, sweep, chains: buffers, als, .. } = workspace;
    let mut quest = Quest::new(technique, position, graph, als, sink.goal());
    if quest.ranks_by_removals {
        accelerated!(position.isa, buffers.most_removals(&mut quest, sweep, meter, sink))
    } else {
        accelerated!(position.isa, buffers.shortest_first(&mut quest, sweep, meter, sink))
    }
}

impl<const W: usize> Buffers<W> {
    #[inline(always)]
    fn start(&mut self, quest: &Quest<'_, W>, sweep: &mut Sweep<W>) {
        sweep.start(quest.graph, |node| node.targets);
        self.least_lengths.clear();
        self.least_lengths.resize(quest.graph.nodes.len(), 0);
        self.waiting.clear();
        self.waiting_links.clear();
    }

    #[inline(always)]
    fn shortest_first(
        &mut self,
        quest: &mut Quest<'_, W>,
        sweep: &mut Sweep<W>,
        meter: &mut Meter,
        sink: &mut Sink,
    ) -> Flow {
        self.start(quest, sweep);
        let mut removed = Lanes::EMPTY;
        let mut length = 0;
        while length < quest.most_links && sweep.advance(quest.graph) {
            length += 1;
            meter.tick(quest.graph.ticks())?;
            self.report_waiting(quest, length, &mut removed, sink)?;
            for node in 0..quest.graph.nodes.len() {
                let news = (sweep.true_under[node] & quest.graph.nodes[node].targets) - removed;
                if !news.is_empty() && self.least_lengths[node] == 0 {
                    self.least_lengths[node] = length as u16;
                    self.collect_from(quest, node as NodeId, removed, sink.goal());
                    meter.tick(self.walk.ticks())?;
                    self.report_waiting(quest, length, &mut removed, sink)?;
                }
            }
        }
        self.report_waiting(quest, usize::MAX, &mut removed, sink)
    }

    /// Queues the shortest chain from `start` for each candidate that is not yet `removed`.
    #[inline(always)]
    fn collect_from(&mut self, quest: &mut Quest<'_, W>, start: NodeId, mut removed: Lanes<W>, goal: Goal) {
        quest.graph.index_neighbours();
        let (quest, graph) = (&*quest, &*quest.graph);
        self.walk.start(graph, start, quest.required, quest.only_loops());
        while let Some(visit) = self.walk.next(graph, quest.required, |last, next| quest.may_follow(last, next)) {
            let length = usize::from(visit.length);
            if length > quest.most_links || graph.targets(start).is_subset_of(removed) {
                return;
            }
            let common = graph.targets(start) & graph.targets(visit.link.to);
            while visit.qualifies && !common.is_subset_of(removed) {
                self.walk.trace(&mut self.links);
                let Some(reading) = quest.read(&mut self.links, common - removed) else { break };
                removed |= reading.removals;
                let first = self.waiting_links.len();
                self.waiting_links.extend_from_slice(&self.links);
                self.waiting.push(Waiting { reading, links: first..self.waiting_links.len(), length });
                if goal == Goal::One {
                    return;
                }
            }
        }
    }

    /// Reports the waiting chains of at most `length` strong links.
    fn report_waiting(&mut self, quest: &Quest<'_, W>, length: usize, removed: &mut Lanes<W>, sink: &mut Sink) -> Flow {
        self.waiting.sort_unstable_by_key(|chain| Reverse((chain.length, chain.links.start)));
        while let Some(chain) = self.waiting.pop_if(|chain| chain.length <= length) {
            if !chain.reading.removals.is_subset_of(*removed) {
                *removed |= chain.reading.removals;
                quest.report(&chain.reading, &self.waiting_links[chain.links], sink)?;
            }
        }
        Ok(())
    }

    /// Reports the chain of the highest [`Rank`], and of those the shortest. One that crosses itself is the last choice.
    #[inline(always)]
    fn most_removals(
        &mut self,
        quest: &mut Quest<'_, W>,
        sweep: &mut Sweep<W>,
        meter: &mut Meter,
        sink: &mut Sink,
    ) -> Flow {
        self.find_ends(quest, sweep, meter)?;
        if self.ends.is_empty() {
            return Ok(());
        }
        quest.graph.index_neighbours();
        self.bound_ends(quest);
        meter.tick((self.ends.len() * self.ends.len()) as u64 / 1000)?;
        let (quest, graph) = (&*quest, &*quest.graph);
        let mut best = None;
        let mut record = (false, Rank::default(), Reverse(0));
        let cannot_beat = |record, rank, length| (true, rank, Reverse(length)) <= record;
        for end in self.ends.iter().copied() {
            if cannot_beat(record, end.best_rank, end.least_length) {
                break;
            }
            self.walk.start(graph, end.node, quest.required, quest.only_loops());
            while let Some(visit) = self.walk.next(graph, quest.required, |last, next| quest.may_follow(last, next)) {
                let length = usize::from(visit.length);
                if length > quest.most_links || cannot_beat(record, end.best_rank, length) {
                    break;
                }
                let common = end.removals & graph.targets(visit.link.to);
                if common.is_empty()
                    || !visit.qualifies
                    || cannot_beat(record, quest.best_rank(end.node, visit.link.to, common), length)
                {
                    continue;
                }
                self.walk.trace(&mut self.links);
                let Some(reading) = quest.read(&mut self.links, common) else { continue };
                let rank = quest.rank(reading.removals);
                if cannot_beat(record, rank, length) {
                    continue;
                }
                let score = (quest.is_simple(&self.links), rank, Reverse(length));
                if score > record {
                    (best, record) = (Some(reading), score);
                    std::mem::swap(&mut self.links, &mut self.waiting_links);
                }
            }
            meter.tick(self.walk.ticks())?;
        }
        best.map_or(Ok(()), |reading| quest.report(&reading, &self.waiting_links, sink))
    }

    #[inline(always)]
    fn find_ends(&mut self, quest: &Quest<'_, W>, sweep: &mut Sweep<W>, meter: &mut Meter) -> Flow {
        self.start(quest, sweep);
        let nodes = &quest.graph.nodes;
        let mut length = 0;
        while length < quest.most_links && sweep.advance(quest.graph) {
            length += 1;
            meter.tick(quest.graph.ticks())?;
            for ((least, node), &assumed) in self.least_lengths.iter_mut().zip(nodes).zip(&sweep.true_under) {
                *least += u16::from((*least == 0) & node.targets.intersects(assumed)) * length as u16;
            }
        }
        self.ends.clear();
        for (node, &least) in self.least_lengths.iter().enumerate().filter(|&(_, &least)| least > 0) {
            let removals = sweep.true_under[node] & nodes[node].targets;
            self.ends.push(End {
                node: node as NodeId,
                removals,
                best_rank: Rank::default(),
                least_length: least.into(),
            });
        }
        Ok(())
    }

    /// A chain removes only what both its ends have. The most promising ends come first.
    #[inline(always)]
    fn bound_ends(&mut self, quest: &Quest<'_, W>) {
        for one in 0..self.ends.len() {
            for other in 0..=one {
                let common = self.ends[one].removals & self.ends[other].removals;
                if !common.is_empty() {
                    let rank = quest.best_rank(self.ends[one].node, self.ends[other].node, common);
                    for end in [one, other] {
                        self.ends[end].best_rank = self.ends[end].best_rank.max(rank);
                    }
                }
            }
        }
        self.ends.sort_unstable_by_key(|end| (Reverse(end.best_rank), end.least_length, end.node));
    }
}
