//! What each chain id allows, and what a chain removes under it.

use arrayvec::ArrayVec;

use super::walk::Required;
use crate::board::{Candidate, CellSet, DigitSet};
use crate::step::patterns::als::AlsSequence;
use crate::step::patterns::chains::Chain;
use crate::step::{Deduction, Goal, Proof, Scan, Sink, Technique};
use crate::techniques::UNLIMITED;
use crate::techniques::index::{AlsIndex, Graph, LinkSource, MarkSet, NodeId, NumberedGrid, Strong};

/// The ids under which a search may report each form of chain.
#[derive(Clone, Copy, Debug, Default)]
struct ChainForms {
    /// Any open chain, with all that the elimination rule gives.
    open: Option<Technique>,
    /// An open chain whose ends are in different cells.
    aic: Option<Technique>,
    /// An open chain that removes from one cell.
    discontinuous: Option<Technique>,
    closed: Option<Technique>,
}

/// How HoDoKu orders steps: by the most eliminations, then by the earliest cells, where each elimination in reading
/// order weighs more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StepRank(u64);

impl StepRank {
    /// Above every other.
    const UNKNOWN: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn of(removals: impl Iterator<Item = Candidate>) -> Self {
        let (mut count, mut lateness) = (0, 0);
        for Candidate { cell, digit } in removals {
            lateness += cell.index() as u64 * (1 + 80 * count) + digit.index() as u64;
            count += 1;
        }
        Self((count << 32) - lateness)
    }
}

/// A chain taken as an instance of one id.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading<const W: usize> {
    technique: Technique,
    pub(super) removals: MarkSet<W>,
    closed: bool,
}

/// What one id allows in one position.
pub(super) struct ChainRules<'a, const W: usize> {
    position: &'a NumberedGrid<'a, W>,
    pub(super) graph: &'a mut Graph<W>,
    als: &'a AlsIndex<W>,
    forms: ChainForms,
    pub(super) required: Required,
    /// In strong links.
    pub(super) most_links: usize,
    pub(super) ranks_by_removals: bool,
    /// Neighbouring sets may not share cells.
    disjoint: bool,
}

impl<'a, const W: usize> ChainRules<'a, W> {
    pub(super) fn new(
        technique: Technique,
        position: &'a NumberedGrid<'a, W>,
        graph: &'a mut Graph<W>,
        als: &'a AlsIndex<W>,
        goal: Goal,
    ) -> Self {
        use Technique::*;
        let limits = position.limits;
        let required = match technique {
            GroupedNiceLoop | GroupedAic | GroupedDiscontinuousLoop | GroupedContinuousLoop => Required::Group,
            AlsAic => Required::Als,
            AhsAic => Required::Ahs,
            _ => Required::Nothing,
        };
        let ranks_by_removals = goal == Goal::One
            && limits.chain_most_eliminations
            && !matches!(technique, AlsAic | AhsAic | ForbiddingChain);
        let mut forms = ChainForms::default();
        for &member in technique.members() {
            match member {
                Aic | GroupedAic => forms.aic = Some(member),
                DiscontinuousLoop | GroupedDiscontinuousLoop => forms.discontinuous = Some(member),
                ContinuousLoop | GroupedContinuousLoop => forms.closed = Some(member),
                // As in HoDoKu, these are ranked by what their two ends remove.
                XChain | XyChain if ranks_by_removals => forms.open = Some(member),
                AlsChain => forms.open = Some(member),
                _ => (forms.open, forms.closed) = (Some(member), Some(member)),
            }
        }
        let most_links = if matches!(technique, XChain | XyChain) { limits.chain_links } else { UNLIMITED };
        let disjoint = technique == AlsChain && !limits.als_overlap;
        Self { position, graph, als, forms, required, most_links, ranks_by_removals, disjoint }
    }

    #[inline(always)]
    pub(super) fn only_loops(&self) -> bool {
        self.forms.open.or(self.forms.aic).or(self.forms.discontinuous).is_none()
    }

    #[inline(always)]
    pub(super) fn may_follow(&self, last: Strong, next: Strong) -> bool {
        !self.disjoint || !self.members_of(last).intersects(self.members_of(next))
    }

    #[inline(always)]
    fn members_of(&self, link: Strong) -> MarkSet<W> {
        match link.source {
            LinkSource::Als(set) => self.als.sets[usize::from(set)].members,
            _ => self.graph.members(link.from) | self.graph.members(link.to),
        }
    }

    /// The almost locked set that a link of an `als-chain` lies in.
    fn set_of(&self, link: Strong) -> (CellSet, DigitSet) {
        let node = self.position.numbering.node(self.members_of(link));
        (node.cells, node.digits)
    }

    #[inline(always)]
    fn can_close(&self, start: NodeId, end: NodeId) -> bool {
        self.forms.closed.is_some() && self.graph.members(end).is_subset_of(self.graph.targets(start))
    }

    /// The other digits of a candidate's cell.
    #[inline(always)]
    fn displaced_by(&self, node: NodeId) -> MarkSet<W> {
        let numbering = self.position.numbering;
        let cell = numbering.in_cell[numbering.candidate(self.graph.first_member(node)).cell];
        if self.graph.is_candidate(node) { cell - self.graph.members(node) } else { MarkSet::EMPTY }
    }

    #[inline(always)]
    pub(super) fn rank(&self, removals: MarkSet<W>) -> StepRank {
        StepRank::of(removals.into_iter().map(|mark| self.position.numbering.candidate(mark)))
    }

    /// A bound for the chains between two nodes, where `common` holds all that both ends can remove.
    #[inline(always)]
    pub(super) fn best_rank(&self, start: NodeId, end: NodeId, common: MarkSet<W>) -> StepRank {
        if self.can_close(start, end) {
            return StepRank::UNKNOWN;
        }
        if start != end {
            return self.rank(common);
        }
        // Apart from a discontinuous loop, a chain with equal ends crosses itself.
        let displaced = self.displaced_by(start) & common;
        let first = MarkSet::of(common.first().unwrap_or_default());
        self.rank(if self.forms.discontinuous.is_some() && !displaced.is_empty() { displaced } else { first })
    }

    /// Whether the chain returns to no cell that it has left, other than the first cell of a loop. Sets and groups
    /// may overlap, as long as no node comes twice.
    pub(super) fn is_simple(&self, links: &[Strong]) -> bool {
        let (graph, numbering) = (&*self.graph, self.position.numbering);
        let nodes = || links.iter().flat_map(|link| [link.from, link.to]);
        // A cell's index, or else a number beyond those for the first node with the same members.
        let place = |node: NodeId| match graph.is_candidate(node) && !graph.kinds().als {
            true => numbering.candidate(graph.first_member(node)).cell.index() as u8,
            false => 81 + nodes().take_while(|&earlier| graph.members(earlier) != graph.members(node)).count() as u8,
        };
        let mut places = ArrayVec::<u8, 128>::new();
        links.iter().take(64).for_each(|link| places.extend([place(link.from), place(link.to)]));
        let may_return = self.forms.discontinuous.or(self.forms.closed).is_some();
        while may_return && places.len() > 1 && places.last() == places.first() {
            places.pop();
        }
        let (mut is_passed, mut returns) = ([false; 256], false);
        for step in places.windows(2) {
            is_passed[usize::from(step[0])] = true;
            returns |= is_passed[usize::from(step[1])] & (step[0] != step[1]);
        }
        !returns
    }

    /// Reads a chain so that it removes some of `wanted`, which both its ends see. May rewrite it as a loop.
    #[inline(always)]
    pub(super) fn read(&self, links: &mut Vec<Strong>, mut wanted: MarkSet<W>) -> Option<Reading<W>> {
        if !self.position.limits.chain_revisits {
            wanted = self.off_the_chain(links, wanted)?;
        }
        let (graph, forms) = (&*self.graph, self.forms);
        let (first, last) = (*links.first()?, *links.last()?);
        let (start, end) = (first.from, last.to);
        // A chain that leaves a set and comes back to the same node of it is a loop through the set.
        let returns_to_set = start == end
            && links.len() > 2
            && first.source == last.source
            && first.to != last.from
            && matches!(first.source, LinkSource::Als(_) | LinkSource::Ahs(..));
        if let Some(technique) = forms.closed {
            if returns_to_set {
                links.pop();
                links[0].from = last.from;
                let removals = self.loop_removals(links);
                if removals.intersects(wanted) {
                    return Some(Reading { technique, removals, closed: true });
                }
                links[0] = first;
                links.push(last);
            } else if links.len() > 1 && first.to != end && last.from != start && self.can_close(start, end) {
                return Some(Reading { technique, removals: self.loop_removals(links), closed: true });
            }
        }
        let common = graph.targets(start) & graph.targets(end);
        let open = |technique, removals| Reading { technique, removals, closed: false };
        if let Some(technique) = forms.open {
            return Some(open(technique, common));
        }
        let cells = |node| self.position.numbering.node(graph.members(node)).cells;
        if let Some(technique) = forms.aic.filter(|_| cells(start) != cells(end)) {
            // With a choice, HoDoKu's names apply: an AIC joins two candidates and removes at least two.
            let is_named = common.len() > 1 && graph.is_candidate(start) && graph.is_candidate(end);
            if is_named || forms.discontinuous.is_none() {
                return Some(open(technique, common));
            }
        }
        let displaced = if start == end { self.displaced_by(start) } else { MarkSet::EMPTY };
        let removals = if displaced.intersects(wanted) { displaced } else { MarkSet::of(wanted.first()?) };
        Some(open(forms.discontinuous?, removals))
    }

    /// Those of `wanted`, if any, that are not nodes of the chain. Part of the chain would remove one that is.
    fn off_the_chain(&self, links: &[Strong], wanted: MarkSet<W>) -> Option<MarkSet<W>> {
        let nodes = links.iter().flat_map(|link| [link.from, link.to]).filter(|&node| self.graph.is_candidate(node));
        Some(nodes.fold(wanted, |rest, node| rest - self.graph.members(node))).filter(|rest| !rest.is_empty())
    }

    /// In a loop every weak link is strong as well, and every set is locked.
    fn loop_removals(&self, links: &[Strong]) -> MarkSet<W> {
        let (graph, numbering) = (&*self.graph, self.position.numbering);
        let mut removals = MarkSet::EMPTY;
        for (link, next) in links.iter().zip(links.iter().cycle().skip(1)) {
            removals |= graph.targets(link.to) & graph.targets(next.from);
            let ends = [link.from, link.to].map(|node| numbering.candidate(graph.first_member(node)));
            match link.source {
                LinkSource::Als(set) => {
                    let linking = numbering.of_digit[ends[0].digit] | numbering.of_digit[ends[1].digit];
                    removals |= self.als.sets[usize::from(set)].targets - linking;
                }
                LinkSource::Ahs(house, digits) => {
                    let inside = digits.iter().fold(MarkSet::EMPTY, |all, digit| all | numbering.places(house, digit));
                    let unused = numbering.node(inside).cells.without(ends[0].cell).without(ends[1].cell);
                    removals |= numbering.in_cells(unused) - inside;
                }
                _ => {}
            }
        }
        removals
    }

    pub(super) fn report(&self, reading: &Reading<W>, links: &[Strong], sink: &mut Sink) -> Scan {
        let numbering = self.position.numbering;
        sink.report(Deduction::remove(reading.technique, numbering.candidates(reading.removals)), || {
            if reading.technique == Technique::AlsChain {
                let digit_of = |link: &Strong| numbering.candidate(self.graph.first_member(link.from)).digit;
                let sets = links.iter().map(|&link| self.set_of(link)).collect();
                let restricted = links.iter().skip(1).map(digit_of).collect();
                return Proof::from(AlsSequence { sets, restricted, second: None });
            }
            let links = links.iter().map(|&link| self.graph.describe(numbering, self.als, link)).collect();
            Chain { links, closed: reading.closed }.into()
        })
    }
}
