//! The nodes and links that chains run over.
//!
//! A node is any set of candidates, and says that one of them is true. Weak links follow from that alone, so a new
//! kind of node needs only a function in `links.rs` that adds its strong links.

use std::hint::select_unpredictable;

use super::als::{AlsIndex, Statement};
use super::marks::{Mark, MarkSet};
use super::memberships::{Memberships, room};
use super::numbering::Numbering;
use super::{NumberedGrid, Revision};
use crate::base::simd::{Simd, dispatch};
use crate::board::{CellSet, DigitSet, House};
use crate::step::patterns::chains::{Bond, StrongLink};

/// An index into [`Graph::nodes`].
pub(crate) type NodeId = u32;
pub(crate) const NONE: u32 = u32::MAX;

/// The links that a graph has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LinkKinds {
    pub(crate) bivalue_cells: bool,
    /// The digits whose conjugate pairs count.
    pub(crate) conjugate_pairs: DigitSet,
    pub(crate) groups: bool,
    pub(crate) als: bool,
    pub(crate) ahs: bool,
    pub(crate) rectangles: bool,
    /// Whether weak links may join two digits of a cell.
    pub(crate) within_cells: bool,
}

pub(crate) const NO_LINKS: LinkKinds = LinkKinds {
    bivalue_cells: false,
    conjugate_pairs: DigitSet::EMPTY,
    groups: false,
    als: false,
    ahs: false,
    rectangles: false,
    within_cells: false,
};
pub(crate) const BIVALUE: LinkKinds = LinkKinds { bivalue_cells: true, ..NO_LINKS };
pub(crate) const LOCKED_SETS: LinkKinds = LinkKinds { als: true, ..BIVALUE };
pub(crate) const CANDIDATES: LinkKinds = LinkKinds { conjugate_pairs: DigitSet::ALL, within_cells: true, ..BIVALUE };
pub(crate) const GROUPED: LinkKinds = LinkKinds { groups: true, ..CANDIDATES };
pub(crate) const WITH_ALS: LinkKinds = LinkKinds { als: true, ..GROUPED };
pub(crate) const WITH_AHS: LinkKinds = LinkKinds { ahs: true, ..GROUPED };
pub(crate) const ALL_NODES: LinkKinds = LinkKinds { ahs: true, ..WITH_ALS };

/// A [`Bond`] in few bytes. A number is an index into the ALS index or the graph's rectangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkSource {
    Cell,
    Pair(House),
    Groups(House),
    Als(u16),
    AlsAndCell(u16),
    Ahs(House, DigitSet),
    Rectangle(u16),
}

/// A strong link, in the direction that a chain takes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strong {
    pub(crate) from: NodeId,
    pub(crate) to: NodeId,
    pub(crate) source: LinkSource,
}

impl Strong {
    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Items grouped by node.
#[derive(Debug)]
pub(crate) struct ByNode<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for ByNode<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> ByNode<T> {
    /// Each link gives an item to both its nodes. A node's items keep the order of the links.
    #[inline(always)]
    fn rebuild<L: Copy>(&mut self, nodes: usize, links: &[L], ends: impl Fn(L) -> [(NodeId, T); 2]) {
        self.starts.clear();
        self.starts.resize(nodes + 2, 0);
        let Some(&first) = links.first() else { return };
        self.items.resize(2 * links.len(), ends(first)[0].1);
        for &link in links {
            ends(link).iter().for_each(|&(node, _)| self.starts[node as usize + 2] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &link in links {
            for (node, item) in ends(link) {
                let next = &mut self.starts[node as usize + 1];
                self.items[*next as usize] = item;
                *next += 1;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, node: NodeId) -> &[T] {
        &self.items[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Graph<const W: usize> {
    built_for: (Revision, LinkKinds),
    /// Only nodes with a strong link.
    pub(crate) nodes: Vec<Statement<W>>,
    pub(crate) strong: Vec<Strong>,
    pub(crate) weak: Vec<[NodeId; 2]>,
    /// Filled by [`Self::index_neighbours`]. Most searches end without needing them.
    pub(crate) strong_from: ByNode<Strong>,
    pub(crate) weak_from: ByNode<NodeId>,
    has_neighbours: bool,
    /// By mark: the node of that candidate alone, or [`NONE`].
    pub(crate) of_candidate: Vec<NodeId>,
    /// The first member of each node, and for each mark a list of the nodes that it is first in.
    first_member: Vec<u16>,
    last_starting_at: Vec<NodeId>,
    previous_with_start: Vec<NodeId>,
    first_members: MarkSet<W>,
    memberships: Memberships,
    spare_links: Vec<[NodeId; 2]>,
    pub(crate) rectangles: Vec<(CellSet, DigitSet)>,
    /// While the links are added: the node of each occurrence in the ALS index, or [`NONE`].
    pub(crate) of_occurrence: Vec<NodeId>,
    /// Likewise by a cell and a choice of its digits.
    pub(crate) of_cell_part: Vec<NodeId>,
}

impl<const W: usize> Graph<W> {
    /// `als` must be up to date if `kinds` has such sets.
    pub(crate) fn update(&mut self, position: &NumberedGrid<'_, W>, als: &AlsIndex<W>, kinds: LinkKinds) {
        if self.built_for != (position.revision, kinds) {
            self.built_for = (position.revision, kinds);
            dispatch!(position.isa, simd => self.rebuild(simd, position, als));
        }
    }

    #[inline(always)]
    pub(crate) fn kinds(&self) -> LinkKinds {
        self.built_for.1
    }

    #[inline(always)]
    fn rebuild<S: Simd>(&mut self, simd: S, position: &NumberedGrid<'_, W>, als: &AlsIndex<W>) {
        self.strong.clear();
        self.has_neighbours = false;
        self.add_strong_links(simd, position, als);
        self.find_weak_links();
    }

    #[inline(always)]
    pub(crate) fn add_node(&mut self, statement: Statement<W>, first_member: Mark) -> NodeId {
        let node = self.nodes.len() as NodeId;
        self.nodes.push(statement);
        self.first_member.push(first_member as u16);
        self.previous_with_start.push(std::mem::replace(&mut self.last_starting_at[first_member], node));
        self.first_members |= MarkSet::of(first_member);
        node
    }

    #[inline(always)]
    fn statement_of(&self, numbering: &Numbering<W>, mark: Mark) -> Statement<W> {
        let candidate = numbering.candidate(mark);
        let targets = match self.kinds().within_cells {
            true => numbering.rivals(mark),
            false => numbering.seeing(candidate.cell, candidate.digit),
        };
        Statement { members: MarkSet::of(mark), targets }
    }

    #[inline(always)]
    pub(crate) fn candidate_node(&mut self, numbering: &Numbering<W>, mark: Mark) -> NodeId {
        if self.of_candidate[mark] == NONE {
            self.of_candidate[mark] = self.add_node(self.statement_of(numbering, mark), mark);
        }
        self.of_candidate[mark]
    }

    /// Makes the first nodes, for links whose ends are still marks. It does what [`Self::candidate_node`] would do for
    /// each end, without its branch.
    #[inline(always)]
    pub(crate) fn start_with_candidates(&mut self, numbering: &Numbering<W>) {
        self.of_candidate.clear();
        self.of_candidate.resize(numbering.len(), NONE);
        self.first_member.resize(numbering.len() + 1, 0);
        let (of_candidate, marks, mut count) = (&mut self.of_candidate[..], &mut self.first_member[..], 0);
        for link in &mut self.strong {
            for end in [&mut link.from, &mut link.to] {
                let known = of_candidate[*end as usize];
                (marks[count as usize], of_candidate[*end as usize]) = (*end as u16, known.min(count));
                (*end, count) = (known.min(count), count + u32::from(known == NONE));
            }
        }
        self.first_member.truncate(count as usize);
        let (mut nodes, mut first_members) = (std::mem::take(&mut self.nodes), MarkSet::EMPTY);
        nodes.clear();
        for &mark in &self.first_member {
            nodes.push(self.statement_of(numbering, mark.into()));
            first_members |= MarkSet::of(mark.into());
        }
        (self.nodes, self.first_members) = (nodes, first_members);
        self.last_starting_at.clone_from(&self.of_candidate);
        self.previous_with_start.clear();
        self.previous_with_start.resize(count as usize, NONE);
    }

    /// Two nodes are weakly linked when all members of one are targets of the other.
    #[inline(always)]
    fn find_weak_links(&mut self) {
        let LinkKinds { groups, als, ahs, .. } = self.kinds();
        let (nodes, first_members, mut weak) = (&self.nodes[..], self.first_members, std::mem::take(&mut self.weak));
        let (first_member, last_starting_at) = (&self.first_member[..nodes.len()], &self.last_starting_at[..]);
        let later_targets = self.memberships.list(
            nodes.len(),
            #[inline(always)]
            |node| (nodes[node].targets & first_members) - MarkSet::below(first_member[node].into()),
        );
        weak.clear();
        weak.extend(later_targets.iter().map(|&[node, mark]| [node, last_starting_at[mark as usize]]));
        if groups || als || ahs {
            // Those are only the heads of lists. One loop goes through them all, with the next head at hand.
            let mut heads = std::mem::replace(&mut weak, std::mem::take(&mut self.spare_links));
            let previous_with_start = &self.previous_with_start[..nodes.len()];
            heads.push([NONE; 2]);
            let (mut at, mut other, mut count) = (0, heads[0][1], 0);
            while let Some(&[[node, _], [_, next_head]]) = heads[at..].first_chunk() {
                room(&mut weak, count + 1)[count] = [node, other];
                count += usize::from(nodes[other as usize].members.is_subset_of(nodes[node as usize].targets));
                let next = previous_with_start[other as usize];
                (at, other) = (at + usize::from(next == NONE), select_unpredictable(next == NONE, next_head, next));
            }
            weak.truncate(count);
            self.spare_links = heads;
        }
        self.weak = weak;
    }

    pub(crate) fn index_neighbours(&mut self) {
        if !std::mem::replace(&mut self.has_neighbours, true) {
            let nodes = self.nodes.len();
            self.strong_from.rebuild(nodes, &self.strong, |link| [(link.from, link), (link.to, link.reversed())]);
            self.weak_from.rebuild(nodes, &self.weak, |[one, other]| [(one, other), (other, one)]);
        }
    }

    #[inline(always)]
    pub(crate) fn members(&self, node: NodeId) -> MarkSet<W> {
        self.nodes[node as usize].members
    }

    #[inline(always)]
    pub(crate) fn targets(&self, node: NodeId) -> MarkSet<W> {
        self.nodes[node as usize].targets
    }

    #[inline(always)]
    pub(crate) fn first_member(&self, node: NodeId) -> Mark {
        self.first_member[node as usize].into()
    }

    #[inline(always)]
    pub(crate) fn is_candidate(&self, node: NodeId) -> bool {
        self.of_candidate[self.first_member(node)] == node
    }

    /// The work of one pass over the links.
    pub(crate) fn ticks(&self) -> u64 {
        1 + (self.strong.len() + self.weak.len()) as u64 / 400
    }

    pub(crate) fn bond(&self, numbering: &Numbering<W>, als: &AlsIndex<W>, source: LinkSource) -> Bond {
        match source {
            LinkSource::Cell => Bond::Cell,
            LinkSource::Pair(house) | LinkSource::Groups(house) => Bond::House(house),
            LinkSource::Als(set) => Bond::Als(als.sets[usize::from(set)].described(numbering).0),
            LinkSource::AlsAndCell(set) => Bond::AlsAndCell(als.sets[usize::from(set)].described(numbering).0),
            LinkSource::Ahs(house, digits) => Bond::Ahs(house, digits),
            LinkSource::Rectangle(index) => {
                let (corners, digits) = self.rectangles[usize::from(index)];
                Bond::Rectangle(corners, digits)
            }
        }
    }

    pub(crate) fn describe(&self, numbering: &Numbering<W>, als: &AlsIndex<W>, link: Strong) -> StrongLink {
        let [from, to] = [link.from, link.to].map(|node| numbering.node(self.members(node)));
        StrongLink { from, to, bond: self.bond(numbering, als, link.source) }
    }
}

/// Follows the chains from every assumption at once, a bit for each.
#[derive(Debug, Default)]
pub(crate) struct Sweep<const W: usize> {
    /// By node: the assumptions that make it false, and those that make it true.
    pub(crate) false_under: Vec<MarkSet<W>>,
    pub(crate) true_under: Vec<MarkSet<W>>,
}

impl<const W: usize> Sweep<W> {
    /// `falsified_by` gives the assumptions that make a node false at once.
    #[inline(always)]
    pub(crate) fn start(&mut self, graph: &Graph<W>, falsified_by: impl Fn(&Statement<W>) -> MarkSet<W>) {
        self.false_under.clear();
        self.false_under.extend(graph.nodes.iter().map(falsified_by));
        self.true_under.clear();
        self.true_under.resize(graph.nodes.len(), MarkSet::EMPTY);
    }

    /// The candidates that some chain removes, and the number of passes that it took to find them.
    #[inline(always)]
    pub(crate) fn contradictions(&mut self, graph: &Graph<W>) -> (MarkSet<W>, u64) {
        self.start(graph, |node| node.targets);
        let (mut removals, mut passes) = (MarkSet::EMPTY, 1);
        while self.advance(graph) {
            passes += 1;
        }
        for (node, &assumptions) in graph.nodes.iter().zip(&self.true_under) {
            removals |= assumptions & node.targets;
        }
        (removals, passes)
    }

    /// Lengthens every chain by one strong link and one weak link. Tells whether more can follow.
    ///
    /// Flat lists of links beat lists by node here, since the loops have no branches to mispredict.
    #[inline(always)]
    pub(crate) fn advance(&mut self, graph: &Graph<W>) -> bool {
        let false_under = self.false_under.as_mut_slice();
        let true_under = &mut self.true_under[..false_under.len()];
        let mut news = MarkSet::EMPTY;
        from_both_halves(
            &graph.strong,
            #[inline(always)]
            |link| {
                let (from, to) = (link.from as usize, link.to as usize);
                let (from_is_false, to_is_false) = (false_under[from], false_under[to]);
                let (from_is_true, to_is_true) = (true_under[from], true_under[to]);
                news |= (to_is_false - from_is_true) | (from_is_false - to_is_true);
                (true_under[from], true_under[to]) = (from_is_true | to_is_false, to_is_true | from_is_false);
            },
        );
        if news.is_empty() {
            return false;
        }
        from_both_halves(
            &graph.weak,
            #[inline(always)]
            |[one, other]| {
                let (one, other) = (one as usize, other as usize);
                (false_under[one], false_under[other]) =
                    (false_under[one] | true_under[other], false_under[other] | true_under[one]);
            },
        );
        true
    }
}

/// Visits each link at least once. Neighbours in the list often share a node, and would wait for each other.
#[inline(always)]
fn from_both_halves<L: Copy>(links: &[L], mut visit: impl FnMut(L)) {
    let half = links.len().div_ceil(2);
    let (first, second) = (&links[..half], &links[links.len() - half..]);
    for at in 0..half {
        let (one, other) = (first[at], second[at]);
        visit(one);
        visit(other);
    }
}
