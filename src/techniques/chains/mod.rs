//! Forbidding chains: one search for every id.
//!
//! A [`Sweep`] assumes each candidate true at once. A candidate that comes to contradict itself has a chain, and the
//! sweep tells at which nodes and at what length. Only from those nodes does a [`ChainWalk`] look for the chain itself.

pub(super) mod remote_pair;
mod rules;
mod walk;

use std::cmp::Reverse;
use std::ops::Range;

use self::rules::{ChainRules, Reading, StepRank};
use self::walk::ChainWalk;
use crate::base::meter::Meter;
use crate::step::{Deduction, Goal, Scan, Sink, Technique, Uniqueness};
use crate::techniques::index::{
    LinkKinds, MarkSet, NO_LINKS, NodeId, NumberedGrid, Strong, Sweep, accelerated_if_narrow,
};
use crate::techniques::{Context, Workspace, numbered};

/// A chain that waits for the shorter ones to be reported.
#[derive(Debug)]
struct WaitingChain<const W: usize> {
    reading: Reading<W>,
    /// In [`ChainBuffers::waiting_links`].
    links: Range<usize>,
    length: usize,
}

/// A node at which some chain with an elimination ends.
#[derive(Clone, Copy, Debug, Default)]
struct ChainEnd<const W: usize> {
    node: NodeId,
    /// What all those chains remove.
    removals: MarkSet<W>,
    /// Bounds on any one of them.
    best_rank: StepRank,
    least_length: usize,
}

#[derive(Debug, Default)]
pub(super) struct ChainBuffers<const W: usize> {
    walk: ChainWalk,
    links: Vec<Strong>,
    /// By node: whether its chains have been collected.
    is_walked: Vec<bool>,
    ends: Vec<ChainEnd<W>>,
    /// By node: its targets, until it is among the ends.
    watched: Vec<MarkSet<W>>,
    waiting: Vec<WaitingChain<W>>,
    waiting_links: Vec<Strong>,
}

pub(super) fn find(technique: Technique, kinds: LinkKinds, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let rectangles = kinds.within_cells && cx.limits.chain_rectangles && cx.uniqueness != Uniqueness::Unknown;
    numbered!(search, (technique, LinkKinds { rectangles, ..kinds }), cx, sink)
}

/// X-chains, on the digits that the templates leave something to remove from.
pub(super) fn on_one_digit(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let digits = cx.digits_with_targets();
    if digits.is_empty() {
        return Ok(());
    }
    find(technique, LinkKinds { conjugate_pairs: digits, ..NO_LINKS }, cx, sink)
}

fn search<const W: usize>(
    (technique, kinds): (Technique, LinkKinds),
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    workspace.update_graph(position, kinds, meter)?;
    let Workspace { graph, sweep, chains: buffers, als, .. } = workspace;
    if sink.goal() == Goal::Bulk {
        let (removals, passes) = accelerated_if_narrow!(position.isa, sweep.contradictions(graph));
        sink.report_bulk(Deduction::remove(technique, position.numbering.candidates(removals)));
        return Ok(meter.tick(passes * graph.ticks())?);
    }
    let mut rules = ChainRules::new(technique, position, graph, als, sink.goal());
    buffers.walk.may_revisit = position.limits.chain_revisits;
    if rules.ranks_by_removals {
        accelerated_if_narrow!(position.isa, buffers.most_removals(&mut rules, sweep, meter, sink))
    } else {
        accelerated_if_narrow!(position.isa, buffers.shortest_first(&mut rules, sweep, meter, sink))
    }
}

impl<const W: usize> ChainBuffers<W> {
    #[inline(always)]
    fn start(&mut self, rules: &ChainRules<'_, W>, sweep: &mut Sweep<W>) {
        sweep.start(rules.graph, |node| node.targets);
        self.waiting.clear();
        self.waiting_links.clear();
    }

    #[inline(always)]
    fn shortest_first(
        &mut self,
        rules: &mut ChainRules<'_, W>,
        sweep: &mut Sweep<W>,
        meter: &mut Meter,
        sink: &mut Sink,
    ) -> Scan {
        self.start(rules, sweep);
        self.is_walked.clear();
        self.is_walked.resize(rules.graph.nodes.len(), false);
        let mut removed = MarkSet::EMPTY;
        let mut length = 0;
        while length < rules.most_links && sweep.advance(rules.graph) {
            length += 1;
            meter.tick(rules.graph.ticks())?;
            self.report_waiting(rules, length, &mut removed, sink)?;
            for node in 0..rules.graph.nodes.len() {
                let news = (sweep.true_under[node] & rules.graph.nodes[node].targets) - removed;
                if !news.is_empty() && !self.is_walked[node] {
                    self.is_walked[node] = true;
                    self.collect_from(rules, node as NodeId, removed, sink.goal());
                    meter.tick(self.walk.ticks())?;
                    self.report_waiting(rules, length, &mut removed, sink)?;
                }
            }
        }
        self.report_waiting(rules, usize::MAX, &mut removed, sink)
    }

    /// Queues the shortest chain from `start` for each candidate that is not yet `removed`.
    #[inline(always)]
    fn collect_from(&mut self, rules: &mut ChainRules<'_, W>, start: NodeId, mut removed: MarkSet<W>, goal: Goal) {
        rules.graph.index_neighbours();
        let (rules, graph) = (&*rules, &*rules.graph);
        self.walk.open_all(graph);
        self.walk.start(graph, start, rules.required, rules.only_loops());
        while let Some(visit) = self.walk.next(graph, rules.required, |last, next| rules.may_follow(last, next)) {
            let length = usize::from(visit.length);
            if length > rules.most_links || graph.targets(start).is_subset_of(removed) {
                return;
            }
            let common = graph.targets(start) & graph.targets(visit.link.to);
            while visit.qualifies && !common.is_subset_of(removed) {
                self.walk.trace(&mut self.links);
                let Some(reading) = rules.read(&mut self.links, common - removed) else { break };
                removed |= reading.removals;
                let first = self.waiting_links.len();
                self.waiting_links.extend_from_slice(&self.links);
                self.waiting.push(WaitingChain { reading, links: first..self.waiting_links.len(), length });
                if goal == Goal::One {
                    return;
                }
            }
        }
    }

    /// Reports the waiting chains of at most `length` strong links.
    fn report_waiting(
        &mut self,
        rules: &ChainRules<'_, W>,
        length: usize,
        removed: &mut MarkSet<W>,
        sink: &mut Sink,
    ) -> Scan {
        self.waiting.sort_unstable_by_key(|chain| Reverse((chain.length, chain.links.start)));
        while let Some(chain) = self.waiting.pop_if(|chain| chain.length <= length) {
            if !chain.reading.removals.is_subset_of(*removed) {
                *removed |= chain.reading.removals;
                rules.report(&chain.reading, &self.waiting_links[chain.links], sink)?;
            }
        }
        Ok(())
    }

    /// Reports the chain of the highest [`StepRank`], and of those the shortest. One that crosses itself is the last choice.
    #[inline(always)]
    fn most_removals(
        &mut self,
        rules: &mut ChainRules<'_, W>,
        sweep: &mut Sweep<W>,
        meter: &mut Meter,
        sink: &mut Sink,
    ) -> Scan {
        self.find_ends(rules, sweep, meter)?;
        if self.ends.is_empty() {
            return Ok(());
        }
        rules.graph.index_neighbours();
        self.bound_ends(rules);
        meter.tick((self.ends.len() * self.ends.len()) as u64 / 1000)?;
        let (rules, graph) = (&*rules, &*rules.graph);
        let mut best = None;
        let mut record = (false, StepRank::default(), Reverse(0));
        let cannot_beat = |record, rank, length| (true, rank, Reverse(length)) <= record;
        for end in self.ends.iter().copied() {
            if cannot_beat(record, end.best_rank, end.least_length) {
                break;
            }
            self.walk.open_towards(sweep, end.removals);
            self.walk.start(graph, end.node, rules.required, rules.only_loops());
            while let Some(visit) = self.walk.next(graph, rules.required, |last, next| rules.may_follow(last, next)) {
                let length = usize::from(visit.length);
                if length > rules.most_links || cannot_beat(record, end.best_rank, length) {
                    break;
                }
                let common = end.removals & graph.targets(visit.link.to);
                if common.is_empty()
                    || !visit.qualifies
                    || cannot_beat(record, rules.best_rank(end.node, visit.link.to, common), length)
                {
                    continue;
                }
                self.walk.trace(&mut self.links);
                let Some(reading) = rules.read(&mut self.links, common) else { continue };
                let rank = rules.rank(reading.removals);
                if cannot_beat(record, rank, length) {
                    continue;
                }
                let score = (rules.is_simple(&self.links), rank, Reverse(length));
                if score > record {
                    (best, record) = (Some(reading), score);
                    std::mem::swap(&mut self.links, &mut self.waiting_links);
                }
            }
            meter.tick(self.walk.ticks())?;
        }
        best.map_or(Ok(()), |reading| rules.report(&reading, &self.waiting_links, sink))
    }

    #[inline(always)]
    fn find_ends(&mut self, rules: &ChainRules<'_, W>, sweep: &mut Sweep<W>, meter: &mut Meter) -> Scan {
        self.start(rules, sweep);
        let nodes = &rules.graph.nodes;
        self.ends.clear();
        self.watched.clear();
        self.watched.extend(nodes.iter().map(|node| node.targets));
        let mut length = 0;
        while length < rules.most_links && sweep.advance(rules.graph) {
            length += 1;
            meter.tick(rules.graph.ticks())?;
            let true_under = &sweep.true_under[..self.watched.len()];
            for (node, watched) in self.watched.iter_mut().enumerate() {
                if watched.intersects(true_under[node]) {
                    *watched = MarkSet::EMPTY;
                    self.ends.push(ChainEnd { node: node as NodeId, least_length: length, ..ChainEnd::default() });
                }
            }
        }
        for end in &mut self.ends {
            end.removals = sweep.true_under[end.node as usize] & nodes[end.node as usize].targets;
        }
        Ok(())
    }

    /// A chain removes only what both its ends have. The most promising ends come first.
    #[inline(always)]
    fn bound_ends(&mut self, rules: &ChainRules<'_, W>) {
        for one in 0..self.ends.len() {
            for other in 0..=one {
                let common = self.ends[one].removals & self.ends[other].removals;
                if !common.is_empty() {
                    let rank = rules.best_rank(self.ends[one].node, self.ends[other].node, common);
                    for end in [one, other] {
                        self.ends[end].best_rank = self.ends[end].best_rank.max(rank);
                    }
                }
            }
        }
        self.ends.sort_unstable_by_key(|end| (Reverse(end.best_rank), end.least_length, end.node));
    }
}
