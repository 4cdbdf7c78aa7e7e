//! Follows one assumption again, slowly and with reasons, to write down a branch of a proof.

use crate::board::{Candidate, Digit, House};
use crate::step::patterns::forcing::{Branch, Constraint, Contradiction, Fact, Reason};
use crate::techniques::Limits;
use crate::techniques::index::{AlsIndex, Graph, Mark, MarkSet, NONE, NodeId, NumberedGrid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Over candidates and groups.
    PlainChains,
    /// Over every kind of node.
    Chains,
    Nets,
}

impl Method {
    /// Plain chains come first: they are easier to read, and a tenth of the work.
    pub(super) fn of_chains(limits: &Limits) -> &'static [Self] {
        if limits.forcing_set_nodes { &[Self::PlainChains, Self::Chains] } else { &[Self::PlainChains] }
    }
}

/// That a candidate is true, or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Assertion {
    pub(super) mark: Mark,
    pub(super) holds: bool,
}

impl Assertion {
    pub(super) fn opposite(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

/// What a fact is about: a candidate by its mark, or after those, a compound node of the graph.
type Topic = usize;

pub(super) struct Replay<'a, const W: usize> {
    position: &'a NumberedGrid<'a, W>,
    graph: &'a Graph<W>,
    als: &'a AlsIndex<W>,
    method: Method,
    /// Candidates of which one is known to be true, if any.
    pub(super) guardians: MarkSet<W>,
    /// In the order of discovery, which is breadth first.
    facts: Vec<(Topic, bool, Reason)>,
    /// By truth and then topic: the index of the fact.
    known: [Vec<Option<usize>>; 2],
    /// The candidates known to be false, and true.
    settled: [MarkSet<W>; 2],
    /// The first one, and the facts that show it.
    contradiction: Option<(Contradiction, Vec<usize>)>,
}

impl<'a, const W: usize> Replay<'a, W> {
    pub(super) fn new(
        position: &'a NumberedGrid<'a, W>,
        graph: &'a mut Graph<W>,
        als: &'a AlsIndex<W>,
        method: Method,
    ) -> Self {
        if method != Method::Nets {
            graph.index_neighbours();
        }
        let (guardians, facts, known, settled) = Default::default();
        Self { position, graph, als, method, guardians, facts, known, settled, contradiction: None }
    }

    /// A branch that reaches the goal, or else a contradiction.
    pub(super) fn branch(&mut self, assumption: Assertion, goal: Option<Assertion>) -> Branch {
        self.facts.clear();
        self.known = [(); 2].map(|()| vec![None; self.position.numbering.len() + self.graph.nodes.len()]);
        (self.settled, self.contradiction) = ([MarkSet::EMPTY; 2], None);
        self.learn(assumption.mark, assumption.holds, Reason::Assumed);
        if self.method == Method::Nets {
            self.place_waiting_singles();
        }
        for at in 0.. {
            if let Some(reached) = goal.and_then(|goal| self.fact_about(goal.mark, goal.holds)) {
                return self.write(vec![reached], None);
            }
            // Chains stay valid past a contradiction, so they go on to look for the goal.
            let gives_up = self.contradiction.is_some() && (goal.is_none() || self.method == Method::Nets);
            if gives_up || at == self.facts.len() {
                break;
            }
            self.draw_consequences(at);
        }
        let (contradiction, shown_by) = self.contradiction.take().unzip();
        self.write(shown_by.unwrap_or_default(), contradiction)
    }

    fn place_waiting_singles(&mut self) {
        let cells = self.position.grid.open().iter().map(Constraint::Cell);
        let houses = House::all().flat_map(|house| Digit::all().map(move |digit| Constraint::House(house, digit)));
        cells.chain(houses).chain([Constraint::Guardians]).for_each(|unit| self.place_last(unit));
    }

    fn fact_about(&self, topic: Topic, holds: bool) -> Option<usize> {
        self.known[usize::from(holds)][topic]
    }

    fn facts_about(&self, marks: MarkSet<W>, holds: bool) -> impl Iterator<Item = usize> {
        marks.into_iter().filter_map(move |mark| self.fact_about(mark, holds))
    }

    fn members(&self, unit: Constraint) -> MarkSet<W> {
        match unit {
            Constraint::Cell(cell) => self.position.numbering.in_cell[cell],
            Constraint::House(house, digit) => self.position.numbering.places(house, digit),
            Constraint::Guardians => self.guardians,
        }
    }

    /// The units in which it matters that the candidate holds, or that it does not.
    fn units_of(&self, mark: Mark, holds: bool) -> impl Iterator<Item = Constraint> + use<W> {
        let Candidate { cell, digit } = self.position.numbering.candidate(mark);
        let [row, column, block] = cell.houses().map(|house| Constraint::House(house, digit));
        let guardians = (!holds && self.guardians.contains(mark)).then_some(Constraint::Guardians);
        [Constraint::Cell(cell), row, column, block].into_iter().chain(guardians)
    }

    fn topic_of(&self, node: NodeId) -> Topic {
        match self.graph.is_candidate(node) {
            true => self.graph.first_member(node),
            false => self.position.numbering.len() + node as usize,
        }
    }

    fn learn(&mut self, topic: Topic, holds: bool, reason: Reason) {
        if self.fact_about(topic, holds).is_some() {
            return;
        }
        self.known[usize::from(holds)][topic] = Some(self.facts.len());
        self.facts.push((topic, holds, reason));
        if topic < self.position.numbering.len() {
            self.settled[usize::from(holds)] |= MarkSet::of(topic);
            if self.contradiction.is_none() {
                self.contradiction = self.contradiction_at(topic, holds);
            }
        }
    }

    fn contradiction_at(&self, mark: Mark, holds: bool) -> Option<(Contradiction, Vec<usize>)> {
        for unit in self.units_of(mark, holds) {
            let (members, alike) = (self.members(unit), self.members(unit) & self.settled[usize::from(holds)]);
            if if holds { alike.len() > 1 } else { alike == members } {
                let contradiction = if holds { Contradiction::Twice(unit) } else { Contradiction::Empty(unit) };
                return Some((contradiction, self.facts_about(alike, holds).collect()));
            }
        }
        let both = vec![self.fact_about(mark, false)?, self.fact_about(mark, true)?];
        Some((Contradiction::TrueAndFalse(self.position.numbering.candidate(mark).into()), both))
    }

    fn place_last(&mut self, unit: Constraint) {
        let left = self.members(unit) - self.settled[0];
        if let (1, Some(mark)) = (left.len(), left.first()) {
            self.learn(mark, true, Reason::Last(unit));
        }
    }

    fn draw_consequences(&mut self, at: usize) {
        let (graph, numbering, (topic, holds, _)) = (self.graph, self.position.numbering, self.facts[at]);
        let compound = topic.checked_sub(numbering.len()).map(|node| node as NodeId);
        if holds {
            for mark in compound.map_or_else(|| numbering.rivals(topic), |node| graph.targets(node)) {
                self.learn(mark, false, Reason::Weak(at));
            }
        }
        if self.method == Method::Nets {
            return self.units_of(topic, holds).filter(|_| !holds).for_each(|unit| self.place_last(unit));
        }
        match (compound.unwrap_or_else(|| graph.of_candidate[topic]), holds) {
            // A candidate without a strong link is not in the graph, but an assumption may be one.
            (NONE, true) => {
                for node in (0..graph.nodes.len() as NodeId).filter(|&node| graph.targets(node).contains(topic)) {
                    self.learn(self.topic_of(node), false, Reason::Weak(at));
                }
            }
            (NONE, false) => {}
            (node, true) => {
                for &other in graph.weak_from.of(node) {
                    self.learn(self.topic_of(other), false, Reason::Weak(at));
                }
            }
            (node, false) => {
                for link in graph.strong_from.of(node) {
                    self.learn(
                        self.topic_of(link.to),
                        true,
                        Reason::Strong(at, graph.bond(numbering, self.als, link.source)),
                    );
                }
            }
        }
    }

    /// Keeps the assumption, and the facts that lead to those `needed`.
    fn write(&self, mut needed: Vec<usize>, contradiction: Option<Contradiction>) -> Branch {
        let numbering = self.position.numbering;
        let mut kept = vec![false; self.facts.len()];
        kept[0] = true;
        while let Some(at) = needed.pop() {
            if !std::mem::replace(&mut kept[at], true) {
                match self.facts[at] {
                    (_, _, Reason::Assumed) => {}
                    (_, _, Reason::Weak(source) | Reason::Strong(source, _)) => needed.push(source),
                    (mark, _, Reason::Last(unit)) => {
                        needed.extend(self.facts_about(self.members(unit) - MarkSet::of(mark), false));
                    }
                }
            }
        }
        let renumbered = |at: usize| kept[..at].iter().filter(|&&is_kept| is_kept).count();
        let facts =
            self.facts.iter().zip(&kept).filter(|&(_, &is_kept)| is_kept).map(|(&(topic, holds, reason), _)| {
                let compound = topic.checked_sub(numbering.len());
                let members = compound.map_or_else(|| MarkSet::of(topic), |node| self.graph.members(node as NodeId));
                let reason = match reason {
                    Reason::Weak(source) => Reason::Weak(renumbered(source)),
                    Reason::Strong(source, bond) => Reason::Strong(renumbered(source), bond),
                    Reason::Assumed | Reason::Last(_) => reason,
                };
                Fact { node: numbering.node(members), holds, reason }
            });
        Branch { facts: facts.collect(), contradiction }
    }
}
