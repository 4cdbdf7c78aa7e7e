//! The ordered breadth-first search of static chains, kept to the candidates that have strong links.

use std::ops::{ControlFlow, Range};

use super::net::{Net, NetState};
use super::set::{Id, IdSet, Literal};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::{Unit, UnitSet};
use crate::scales::se::rule::ChainShape;

/// The links that one pass of static chains may use.
#[derive(Clone, Copy)]
pub(super) struct StaticPass<'a, const V: usize> {
    pub(super) net: &'a Net<V>,
    pub(super) state: &'a NetState<V>,
    pub(super) shape: ChainShape,
    /// The units that are strong links.
    pub(super) links: UnitSet,
    /// Their members.
    pub(super) linked: IdSet<V>,
}

impl<'a, const V: usize> StaticPass<'a, V> {
    /// `pairs` are units with two members.
    #[inline(always)]
    pub(super) fn new(net: &'a Net<V>, state: &'a NetState<V>, shape: ChainShape, pairs: UnitSet) -> Self {
        let links = match shape {
            ChainShape::StaticX => pairs & UnitSet::HOUSES,
            ChainShape::StaticY => pairs & UnitSet::CELLS,
            _ => pairs,
        };
        let mut linked = IdSet::EMPTY;
        for unit in links.iter() {
            linked |= net.unit_sets[unit];
        }
        Self { net, state, shape, links, linked: linked & state.unknown }
    }

    #[inline(always)]
    pub(super) fn weak(&self, id: Id) -> IdSet<V> {
        if self.shape == ChainShape::StaticX { self.net.weak_in_houses(id) } else { self.net.weak[id] }
    }

    #[inline(always)]
    fn strong_slots(&self) -> Range<usize> {
        match self.shape {
            ChainShape::StaticX => 1..4,
            ChainShape::StaticY => 0..1,
            _ => 0..4,
        }
    }

    /// A candidate's strong links, in order.
    #[inline(always)]
    pub(super) fn partners(&self, id: Id) -> impl Iterator<Item = (Id, Unit)> {
        let seats = &self.net.seats[id];
        let mut slots = 0u32;
        for (slot, seat) in seats.iter().enumerate() {
            slots |= u32::from(self.state.units[seat.unit].count_ones() == 2) << slot;
        }
        let Range { start, end } = self.strong_slots();
        crate::board::bits(slots & ((1 << end) - (1 << start))).map(
            #[inline(always)]
            move |slot| {
                let seat = seats[slot % 4];
                (self.net.member(seat.unit, self.state.units[seat.unit] & !seat.bit), seat.unit)
            },
        )
    }

    #[inline(always)]
    pub(super) fn partner_set(&self, id: Id) -> IdSet<V> {
        let mut partners = IdSet::EMPTY;
        for (partner, _) in self.partners(id) {
            partners |= IdSet::of(partner);
        }
        partners
    }
}

/// A true literal of the tree.
#[derive(Clone, Copy)]
struct TreeNode {
    id: Id,
    /// The false literal and the strong link that led here. A true root has none.
    via: Option<(Id, Unit)>,
    parent: Option<u16>,
    /// The number of literals from the root to this one.
    length: u32,
}

/// A chain or cycle, as the place of its last true literal in the tree and the false literal after that, if any.
#[derive(Clone, Copy)]
pub(super) struct TreePath {
    last: usize,
    end: Option<Id>,
    pub(super) complexity: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<TreeNode>,
}

impl Tree {
    /// Visits each true literal within `longest` of the root, as it is entered. Only the `allowed` ones are, which
    /// leaves their tree as it was provided that every literal that leads to one is allowed too.
    #[inline(always)]
    fn grow<const V: usize, T>(
        &mut self,
        pass: &StaticPass<V>,
        root: Literal,
        allowed: IdSet<V>,
        longest: u32,
        mut visit: impl FnMut(&Self, usize) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (mut new_trues, mut new_falses) = (allowed, pass.linked);
        self.nodes.clear();
        if root.truth {
            self.nodes.push(TreeNode { id: root.id, via: None, parent: None, length: 1 });
            new_trues -= IdSet::of(root.id);
        } else {
            new_falses -= IdSet::of(root.id);
            self.enter(pass, root.id, None, 2, &mut new_trues, &mut visit)?;
        }
        let mut next = 0;
        while let Some(&TreeNode { id, length, .. }) = self.nodes.get(next).filter(|node| node.length + 2 <= longest) {
            let falses = pass.weak(id) & new_falses;
            new_falses -= falses;
            for via in pass.net.in_link_order(id, falses) {
                self.enter(pass, via, Some(next as u16), length + 2, &mut new_trues, &mut visit)?;
            }
            next += 1;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn enter<const V: usize, T>(
        &mut self,
        pass: &StaticPass<V>,
        via: Id,
        parent: Option<u16>,
        length: u32,
        new_trues: &mut IdSet<V>,
        visit: &mut impl FnMut(&Self, usize) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        for (id, unit) in pass.partners(via) {
            if new_trues.contains(id) {
                *new_trues -= IdSet::of(id);
                self.nodes.push(TreeNode { id, via: Some((via, unit)), parent, length });
                visit(self, self.nodes.len() - 1)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The forcing chain from a root to its opposite, if its complexity is at most `longest`.
    pub(super) fn chain<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        pass: &StaticPass<V>,
        root: Literal,
        allowed: IdSet<V>,
        longest: u32,
    ) -> Option<TreePath> {
        vectorize!(simd, {
            let goals = if root.truth { pass.weak(root.id) } else { IdSet::of(root.id) };
            let (end, last_link) = (root.truth.then_some(root.id), u32::from(root.truth));
            let grown = self.grow(
                pass,
                root,
                allowed,
                longest.saturating_sub(last_link),
                #[inline(always)]
                |tree, last| {
                    let TreeNode { id, length, .. } = tree.nodes[last];
                    if goals.contains(id) {
                        ControlFlow::Break(TreePath { last, end, complexity: length + last_link })
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            grown.break_value()
        })
    }

    /// Visits, in order, each cycle along the tree of `root` that removes something, with its removals.
    pub(super) fn cycles<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        pass: &StaticPass<V>,
        root: Id,
        allowed: IdSet<V>,
        longest: u32,
        visit: &mut dyn FnMut(&Self, TreePath, IdSet<V>),
    ) {
        vectorize!(simd, {
            let (net, partners) = (pass.net, pass.partner_set(root));
            let _ = self.grow(
                pass,
                Literal::new(root, true),
                allowed,
                longest.saturating_sub(1),
                #[inline(always)]
                |tree, last| {
                    let TreeNode { id, length, .. } = tree.nodes[last];
                    let closing = pass.weak(id) & partners;
                    if closing.is_empty() {
                        return ControlFlow::<()>::Continue(());
                    }
                    for end in net.in_link_order(id, closing) {
                        let path = TreePath { last, end: Some(end), complexity: length + 1 };
                        if tree.ancestors(last).any(|node| node.via.is_some_and(|(via, _)| via == end)) {
                            continue;
                        }
                        let (mut own, mut seeing_true, mut seeing_false) = (IdSet::EMPTY, IdSet::EMPTY, IdSet::EMPTY);
                        for node in tree.ancestors(last) {
                            let via = node.via.map_or(end, |(via, _)| via);
                            own |= net.cell_of(node.id) | net.cell_of(via);
                            seeing_true |= net.weak[node.id];
                            seeing_false |= net.weak[via];
                        }
                        let removals = (seeing_true & seeing_false & pass.state.unknown) - own;
                        if !removals.is_empty() {
                            visit(tree, path, removals);
                        }
                    }
                    ControlFlow::Continue(())
                },
            );
        })
    }

    #[inline(always)]
    fn ancestors(&self, last: usize) -> impl Iterator<Item = &TreeNode> {
        std::iter::successors(Some(&self.nodes[last]), |node| Some(&self.nodes[usize::from(node.parent?)]))
    }

    /// Appends a path's literals from its end back to its root, and returns the members of its strong links' units.
    #[inline(always)]
    pub(super) fn list<const V: usize>(
        &self,
        pass: &StaticPass<V>,
        path: TreePath,
        listing: &mut Vec<Literal>,
    ) -> IdSet<V> {
        let mut support = IdSet::EMPTY;
        listing.extend(path.end.map(|end| Literal::new(end, false)));
        for node in self.ancestors(path.last) {
            listing.push(Literal::new(node.id, true));
            if let Some((via, unit)) = node.via {
                listing.push(Literal::new(via, false));
                support |= pass.net.unit_sets[unit];
            }
        }
        support
    }

    /// As [`Self::list`]. A cycle is read both ways, so it rests on its weak links and its closing link as well.
    #[inline(always)]
    pub(super) fn list_cycle<const V: usize>(
        &self,
        pass: &StaticPass<V>,
        path: TreePath,
        listing: &mut Vec<Literal>,
    ) -> IdSet<V> {
        let (net, start) = (pass.net, listing.len());
        let mut support = self.list(pass, path, listing);
        for link in listing[start..].chunks_exact(2) {
            support |= net.unit_sets[net.seats[link[0].id][net.shared_slot(link[0].id, link[1].id)].unit];
        }
        let closing = pass.partners(self.nodes[0].id).find(|&(partner, _)| Some(partner) == path.end);
        closing.map_or(support, |(_, unit)| support | net.unit_sets[unit])
    }
}
