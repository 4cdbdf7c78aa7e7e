//! The ordered breadth-first search of static chains, kept to the candidates that have strong links.

use std::ops::Range;

use super::net::{Net, NetState};
use super::set::{CAPACITY, Id, IdMap, IdSet, Literal, NOBODY, boxed};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::Unit;
use crate::scales::se::rule::ChainShape;

/// The links that one pass of static chains may use.
#[derive(Clone, Copy)]
pub(super) struct StaticPass<'a, const V: usize> {
    pub(super) net: &'a Net<V>,
    pub(super) state: &'a NetState<V>,
    pub(super) shape: ChainShape,
    /// The ends of its strong links.
    pub(super) linked: IdSet<V>,
}

impl<const V: usize> StaticPass<'_, V> {
    #[inline(always)]
    pub(super) fn weak(&self, id: Id) -> IdSet<V> {
        if self.shape == ChainShape::StaticX { self.net.weak_in_houses(id) } else { self.net.weak[id] }
    }

    /// A candidate's strong links, in order.
    #[inline(always)]
    pub(super) fn partners(&self, id: Id) -> impl Iterator<Item = (Id, Unit)> {
        let seats = &self.net.seats[id];
        let mut slots = 0u32;
        for (slot, seat) in seats.iter().enumerate() {
            slots |= u32::from(self.state.units[seat.unit].count_ones() == 2) << slot;
        }
        let in_pass = match self.shape {
            ChainShape::StaticX => 0b1110,
            ChainShape::StaticY => 0b0001,
            _ => 0b1111,
        };
        crate::board::bits(slots & in_pass).map(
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

/// A weak link to the false literal of `via`, and a strong link from there to the true literal of `id`.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Hop {
    via: Id,
    id: Id,
}

/// Where one true literal leads.
#[derive(Clone, Default)]
struct Fan<const V: usize> {
    targets: IdSet<V>,
    /// The first hop to each target, in link order.
    hops: Range<usize>,
}

/// The fans of one pass. Many trees cross the same literals, so each fan is listed once, when first needed.
#[derive(Default)]
struct Fans<const V: usize> {
    listed: IdSet<V>,
    fans: IdMap<Fan<V>>,
    /// In fours, padded with hops that lead back.
    hops: Vec<Hop>,
}

impl<const V: usize> Fans<V> {
    #[inline(always)]
    fn of(&mut self, pass: &StaticPass<V>, from: Id) -> (IdSet<V>, &[[Hop; 4]]) {
        if !self.listed.contains(from) {
            self.listed |= IdSet::of(from);
            let (start, mut targets) = (self.hops.len(), IdSet::of(from));
            for &via in pass.net.in_link_order(from, &pass.state.units, pass.weak(from) & pass.linked).as_slice() {
                for (id, _) in pass.partners(via) {
                    if !targets.contains(id) {
                        targets |= IdSet::of(id);
                        self.hops.push(Hop { via, id });
                    }
                }
            }
            let end = self.hops.len().next_multiple_of(4);
            self.hops.extend_from_slice(&[Hop { via: from, id: from }; 4]);
            self.hops.truncate(end);
            self.fans[from] = Fan { targets, hops: start..end };
        }
        let fan = &self.fans[from];
        (fan.targets, self.hops[fan.hops.clone()].as_chunks().0)
    }
}

/// A true literal of the tree.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct TreeNode {
    /// A true root comes by way of [`NOBODY`].
    hop: Hop,
    parent: u16,
    /// The number of literals from the root to this one.
    length: u16,
}

/// A chain or cycle, as the place of its last true literal in the tree and the false literal after that, if any.
#[derive(Clone, Copy)]
pub(super) struct TreePath {
    last: usize,
    end: Option<Id>,
    pub(super) complexity: u32,
}

pub(super) struct Tree<const V: usize> {
    /// Of the X, Y and XY passes.
    fans: [Fans<V>; 3],
    /// In the order entered. Spare entries take the writes that do not count.
    nodes: Box<[TreeNode; 1024]>,
    len: usize,
}

impl<const V: usize> Default for Tree<V> {
    fn default() -> Self {
        const { assert!(CAPACITY < 1024) };
        Self { fans: Default::default(), nodes: boxed(), len: 0 }
    }
}

impl<const V: usize> Tree<V> {
    /// Call before the first search in a position.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        for fans in &mut self.fans {
            fans.listed = IdSet::EMPTY;
            fans.hops.clear();
        }
    }

    /// Enters the true literals within `longest` of the root, until those entered are `enough`. Only the `allowed` ones
    /// count, which leaves their tree as it was provided that every literal that leads to one is allowed too.
    #[inline(always)]
    fn grow(
        &mut self,
        pass: &StaticPass<V>,
        root: Literal,
        allowed: IdSet<V>,
        longest: u32,
        enough: impl Fn(IdSet<V>) -> bool,
    ) {
        let (fans, nodes) = (&mut self.fans[pass.shape as usize - ChainShape::StaticX as usize], &mut *self.nodes);
        let (mut entered, mut len) = (IdSet::EMPTY, 0);
        if root.truth {
            nodes[0] = TreeNode { hop: Hop { via: NOBODY, id: root.id }, parent: 0, length: 1 };
            (entered, len) = (IdSet::of(root.id), 1);
        } else {
            for (id, _) in pass.partners(root.id) {
                nodes[len] = TreeNode { hop: Hop { via: root.id, id }, parent: 0, length: 2 };
                len += usize::from((allowed - entered).contains(id));
                entered |= IdSet::of(id) & allowed;
            }
        }
        let mut parent = 0;
        while parent < len && u32::from(nodes[parent % 1024].length) + 2 <= longest && !enough(entered) {
            let TreeNode { hop: Hop { id, .. }, length, .. } = nodes[parent % 1024];
            let (targets, hops) = fans.of(pass, id);
            let new = (targets & allowed) - entered;
            entered |= new;
            for four in hops {
                for &hop in four {
                    nodes[len % 1024] = TreeNode { hop, parent: parent as u16, length: length + 2 };
                    len += usize::from(new.contains(hop.id));
                }
            }
            parent += 1;
        }
        self.len = len;
    }

    /// The forcing chain from a root to its opposite, if its complexity is at most `longest`.
    pub(super) fn chain<S: Simd>(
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
            self.grow(
                pass,
                root,
                allowed,
                longest.saturating_sub(last_link),
                #[inline(always)]
                |entered| entered.intersects(goals),
            );
            let last = self.nodes[..self.len].iter().position(|node| goals.contains(node.hop.id))?;
            Some(TreePath { last, end, complexity: u32::from(self.nodes[last].length) + last_link })
        })
    }

    /// Visits, in order, each cycle along the tree of `root` that removes something, with its removals.
    pub(super) fn cycles<S: Simd>(
        &mut self,
        simd: S,
        pass: &StaticPass<V>,
        root: Id,
        allowed: IdSet<V>,
        longest: u32,
        visit: &mut dyn FnMut(&Self, TreePath, IdSet<V>),
    ) {
        vectorize!(simd, {
            let (net, [mut partners, mut closers, mut seeing_partners]) = (pass.net, [IdSet::EMPTY; 3]);
            for (partner, _) in pass.partners(root) {
                partners |= IdSet::of(partner);
                closers |= pass.weak(partner);
                seeing_partners |= net.weak[partner];
            }
            closers = (closers & pass.linked & allowed) - IdSet::of(root);
            self.grow(
                pass,
                Literal::new(root, true),
                allowed,
                longest.saturating_sub(1),
                #[inline(always)]
                |entered| closers.is_subset_of(entered),
            );
            for last in 1..self.len {
                let TreeNode { hop: Hop { id, .. }, length, .. } = self.nodes[last % 1024];
                if !closers.contains(id) {
                    continue;
                }
                let [mut own, mut falses, mut seeing_true, mut seeing_false] = [IdSet::EMPTY; 4];
                for Hop { via, id } in self.hops_back(last).filter(|hop| hop.via != NOBODY) {
                    own |= net.cell_of(id) | net.cell_of(via);
                    falses |= IdSet::of(via);
                    seeing_true |= net.weak[id];
                    seeing_false |= net.weak[via];
                }
                let seeing_true = ((seeing_true | net.weak[root]) & pass.state.unknown) - own - net.cell_of(root);
                let ends = (pass.weak(id) & partners) - falses;
                if ends.is_empty() || !seeing_true.intersects(seeing_false | seeing_partners) {
                    continue;
                }
                for &end in net.in_link_order(id, &pass.state.units, ends).as_slice() {
                    let removals = (seeing_true & (seeing_false | net.weak[end])) - net.cell_of(end);
                    if !removals.is_empty() {
                        visit(self, TreePath { last, end: Some(end), complexity: u32::from(length) + 1 }, removals);
                    }
                }
            }
        })
    }

    /// The hops from a node back to the root.
    #[inline(always)]
    fn hops_back(&self, last: usize) -> impl Iterator<Item = Hop> {
        let mut place = last;
        (0..self.nodes[last].length.div_ceil(2)).map(
            #[inline(always)]
            move |_| {
                let node = self.nodes[place % 1024];
                place = node.parent.into();
                node.hop
            },
        )
    }

    /// Appends a path's literals from its end back to its root, and returns the members of its strong links' units.
    /// The position has no pointing or claiming, so a strong link is strong in the first unit that its ends share.
    #[inline(always)]
    pub(super) fn list(&self, pass: &StaticPass<V>, path: TreePath, listing: &mut Vec<Literal>) -> IdSet<V> {
        let mut support = IdSet::EMPTY;
        if let Some(end) = path.end {
            listing.push(Literal::new(end, false));
        }
        for Hop { via, id } in self.hops_back(path.last) {
            listing.push(Literal::new(id, true));
            if via != NOBODY {
                listing.push(Literal::new(via, false));
                support |= pass.net.first_shared_unit(via, id);
            }
        }
        support
    }

    /// As [`Self::list`]. A cycle is read both ways, so it rests on its weak links and its closing link as well.
    #[inline(always)]
    pub(super) fn list_cycle(&self, pass: &StaticPass<V>, path: TreePath, listing: &mut Vec<Literal>) -> IdSet<V> {
        let (net, start) = (pass.net, listing.len());
        let mut support = self.list(pass, path, listing);
        for link in listing[start..].chunks_exact(2) {
            support |= net.first_shared_unit(link[0].id, link[1].id);
        }
        path.end.map_or(support, |end| support | net.first_shared_unit(self.nodes[0].hop.id, end))
    }
}
