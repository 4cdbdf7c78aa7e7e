//! The nodes and links that chains run over.
//!
//! A node is any set of candidates, and says that one of them is true. Weak links follow from that alone, so a new
//! kind of node needs only a function in `links.rs` that adds its strong links.

use super::Position;
use super::als_index::{AlsIndex, Statement};
use super::lanes::{Lane, Lanes};
use super::numbering::Numbering;
use crate::base::simd::{Simd, dispatch};
use crate::board::{CellSet, DigitSet, House};
use crate::step::advanced::{Bond, StrongLink};
use crate::techniques::Revision;

/// An index into [`Graph::nodes`].
pub(super) type NodeId = u32;
pub(super) const NONE: u32 = u32::MAX;

/// The links that a graph has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Kinds {
    pub(super) bivalue_cells: bool,
    /// The digits whose conjugate pairs count.
    pub(super) conjugate_pairs: DigitSet,
    pub(super) groups: bool,
    pub(super) als: bool,
    pub(super) ahs: bool,
    pub(super) rectangles: bool,
    /// Whether weak links may join two digits of a cell.
    pub(super) within_cells: bool,
}

impl Kinds {
    pub(super) const NOTHING: Self = Self {
        bivalue_cells: false,
        conjugate_pairs: DigitSet::EMPTY,
        groups: false,
        als: false,
        ahs: false,
        rectangles: false,
        within_cells: false,
    };
    pub(super) const CANDIDATES: Self =
        Self { bivalue_cells: true, conjugate_pairs: DigitSet::ALL, within_cells: true, ..Self::NOTHING };
    pub(super) const GROUPED: Self = Self { groups: true, ..Self::CANDIDATES };
    pub(super) const ALL_NODES: Self = Self { als: true, ahs: true, ..Self::GROUPED };
}

/// A [`Bond`] in few bytes. A number is an index into the ALS index or the graph's rectangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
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
pub(super) struct Strong {
    pub(super) from: NodeId,
    pub(super) to: NodeId,
    pub(super) source: Source,
}

impl Strong {
    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Items grouped by node.
#[derive(Debug)]
pub(super) struct ByNode<T> {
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
    pub(super) fn of(&self, node: NodeId) -> &[T] {
        &self.items[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Graph<const W: usize> {
    built_for: (Revision, Kinds),
    /// Only nodes with a strong link.
    pub(super) nodes: Vec<Statement<W>>,
    pub(super) strong: Vec<Strong>,
    pub(super) weak: Vec<[NodeId; 2]>,
    /// Filled by [`Self::index_neighbours`]. Most searches end without needing them.
    pub(super) strong_from: ByNode<Strong>,
    pub(super) weak_from: ByNode<NodeId>,
    has_neighbours: bool,
    /// By lane: the node of that candidate alone, or [`NONE`].
    pub(super) of_candidate: Vec<NodeId>,
    /// The first member of each node, and for each lane a list of the nodes that it is first in.
    first_member: Vec<u16>,
    last_starting_at: Vec<NodeId>,
    previous_with_start: Vec<NodeId>,
    first_members: Lanes<W>,
    pub(super) rectangles: Vec<(CellSet, DigitSet)>,
    /// While the links are added: the node of each occurrence in the ALS index, or [`NONE`].
    pub(super) of_occurrence: Vec<NodeId>,
    /// Likewise by a cell and a choice of its digits.
    pub(super) of_cell_part: Vec<NodeId>,
}

impl<const W: usize> Graph<W> {
    /// `als` must be up to date if `kinds` has such sets.
    pub(super) fn update(&mut self, position: &Position<'_, W>, als: &AlsIndex<W>, kinds: Kinds) {
        if self.built_for != (position.revision, kinds) {
            self.built_for = (position.revision, kinds);
            dispatch!(position.isa, simd => self.rebuild(simd, position, als));
        }
    }

    #[inline(always)]
    pub(super) fn kinds(&self) -> Kinds {
        self.built_for.1
    }

    #[inline(always)]
    fn rebuild<S: Simd>(&mut self, simd: S, position: &Position<'_, W>, als: &AlsIndex<W>) {
        self.nodes.clear();
        self.strong.clear();
        self.first_member.clear();
        self.previous_with_start.clear();
        self.first_members = Lanes::EMPTY;
        self.has_neighbours = false;
        for by_lane in [&mut self.of_candidate, &mut self.last_starting_at] {
            by_lane.clear();
            by_lane.resize(position.numbering.len(), NONE);
        }
        self.add_strong_links(simd, position, als);
        self.find_weak_links();
    }

    #[inline(always)]
    pub(super) fn add_node(&mut self, statement: Statement<W>, first_member: Lane) -> NodeId {
        let node = self.nodes.len() as NodeId;
        self.nodes.push(statement);
        self.first_member.push(first_member as u16);
        self.previous_with_start.push(std::mem::replace(&mut self.last_starting_at[first_member], node));
        self.first_members |= Lanes::of(first_member);
        node
    }

    #[inline(always)]
    pub(super) fn candidate_node(&mut self, numbering: &Numbering<W>, lane: Lane) -> NodeId {
        if self.of_candidate[lane] == NONE {
            let candidate = numbering.candidate(lane);
            let targets = match self.kinds().within_cells {
                true => numbering.rivals(lane),
                false => numbering.seeing(candidate.cell, candidate.digit),
            };
            self.of_candidate[lane] = self.add_node(Statement { members: Lanes::of(lane), targets }, lane);
        }
        self.of_candidate[lane]
    }

    /// Two nodes are weakly linked when all members of one are targets of the other.
    #[inline(always)]
    fn find_weak_links(&mut self) {
        self.weak.clear();
        for (node, (statement, &first)) in self.nodes.iter().zip(&self.first_member).enumerate() {
            for lane in (statement.targets & self.first_members) - Lanes::below(first.into()) {
                let mut other = self.last_starting_at[lane];
                while other != NONE {
                    if self.nodes[other as usize].members.is_subset_of(statement.targets) {
                        self.weak.push([node as NodeId, other]);
                    }
                    other = self.previous_with_start[other as usize];
                }
            }
        }
    }

    pub(super) fn index_neighbours(&mut self) {
        if !std::mem::replace(&mut self.has_neighbours, true) {
            let nodes = self.nodes.len();
            self.strong_from.rebuild(nodes, &self.strong, |link| [(link.from, link), (link.to, link.reversed())]);
            self.weak_from.rebuild(nodes, &self.weak, |[one, other]| [(one, other), (other, one)]);
        }
    }

    #[inline(always)]
    pub(super) fn members(&self, node: NodeId) -> Lanes<W> {
        self.nodes[node as usize].members
    }

    #[inline(always)]
    pub(super) fn targets(&self, node: NodeId) -> Lanes<W> {
        self.nodes[node as usize].targets
    }

    #[inline(always)]
    pub(super) fn first_member(&self, node: NodeId) -> Lane {
        self.first_member[node as usize].into()
    }

    #[inline(always)]
    pub(super) fn is_candidate(&self, node: NodeId) -> bool {
        self.of_candidate[self.first_member(node)] == node
    }

    /// The work of one pass over the links.
    pub(super) fn ticks(&self) -> u64 {
        1 + (self.strong.len() + self.weak.len()) as u64 / 400
    }

    pub(super) fn bond(&self, numbering: &Numbering<W>, als: &AlsIndex<W>, source: Source) -> Bond {
        match source {
            Source::Cell => Bond::Cell,
            Source::Pair(house) | Source::Groups(house) => Bond::House(house),
            Source::Als(set) => Bond::Als(als.sets[usize::from(set)].described(numbering).0),
            Source::AlsAndCell(set) => Bond::AlsAndCell(als.sets[usize::from(set)].described(numbering).0),
            Source::Ahs(house, digits) => Bond::Ahs(house, digits),
            Source::Rectangle(index) => {
                let (corners, digits) = self.rectangles[usize::from(index)];
                Bond::Rectangle(corners, digits)
            }
        }
    }

    pub(super) fn describe(&self, numbering: &Numbering<W>, als: &AlsIndex<W>, link: Strong) -> StrongLink {
        let [from, to] = [link.from, link.to].map(|node| numbering.node(self.members(node)));
        StrongLink { from, to, bond: self.bond(numbering, als, link.source) }
    }
}

/// Follows the chains from every assumption at once, a lane for each.
#[derive(Debug, Default)]
pub(super) struct Sweep<const W: usize> {
    /// By node: the assumptions that make it false, and those that make it true.
    pub(super) false_under: Vec<Lanes<W>>,
    pub(super) true_under: Vec<Lanes<W>>,
}

impl<const W: usize> Sweep<W> {
    /// `falsified_by` gives the assumptions that make a node false at once.
    #[inline(always)]
    pub(super) fn start(&mut self, graph: &Graph<W>, falsified_by: impl Fn(&Statement<W>) -> Lanes<W>) {
        self.false_under.clear();
        self.false_under.extend(graph.nodes.iter().map(falsified_by));
        self.true_under.clear();
        self.true_under.resize(graph.nodes.len(), Lanes::EMPTY);
    }

    /// Lengthens every chain by one strong link and one weak link. Tells whether more can follow.
    ///
    /// Flat lists of links beat lists by node here, since the loops have no branches to mispredict.
    #[inline(always)]
    pub(super) fn advance(&mut self, graph: &Graph<W>) -> bool {
        let false_under = self.false_under.as_mut_slice();
        let true_under = &mut self.true_under[..false_under.len()];
        let mut news = Lanes::EMPTY;
        for link in &graph.strong {
            let (from, to) = (link.from as usize, link.to as usize);
            news |= (false_under[to] - true_under[from]) | (false_under[from] - true_under[to]);
            true_under[from] |= false_under[to];
            true_under[to] |= false_under[from];
        }
        if news.is_empty() {
            return false;
        }
        for &[one, other] in &graph.weak {
            false_under[one as usize] |= true_under[other as usize];
            false_under[other as usize] |= true_under[one as usize];
        }
        true
    }
}
