//! Static chains and cycles as an inner rule: for each candidate that they remove, the best one that does.

use super::net::{Net, NetState};
use super::reach::Reach;
use super::round::{InnerDeduction, Round};
use super::set::{Id, IdMap, IdSet, Literal};
use super::shortest::{Form, StaticOrder};
use super::tree::{StaticPass, Tree, TreePath};
use crate::base::simd::{Simd, vectorize};
use crate::scales::se::fast::units::UnitSet;
use crate::scales::se::rule::{ChainShape, Rank};

#[derive(Default)]
pub(super) struct InnerStatics<const V: usize> {
    tree: Tree<V>,
    claims: Claims<V>,
}

/// The deductions that were the best for some candidate when they were met.
#[derive(Default)]
struct Claims<const V: usize> {
    best: IdMap<Option<StaticOrder>>,
    found: Vec<(StaticOrder, InnerDeduction<V>)>,
}

impl<const V: usize> Claims<V> {
    fn offer(
        &mut self,
        tree: &Tree<V>,
        pass: &StaticPass<V>,
        (root, form, path): (Id, Form, TreePath),
        removals: IdSet<V>,
        listings: &mut Vec<Literal>,
    ) {
        let base = if form == Form::Cycle { pass.shape.cycle_base() } else { pass.shape.chain_base() };
        let (order, mut improves) = ((Rank::new(base, path.complexity, pass.shape), root, form), false);
        for id in removals {
            if self.best[id].is_none_or(|best| order < best) {
                (self.best[id], improves) = (Some(order), true);
            }
        }
        if improves {
            let start = listings.len();
            let support = if form == Form::Cycle {
                tree.list_cycle(pass, path, listings)
            } else {
                tree.list(pass, path, listings)
            };
            self.found.push((
                order,
                InnerDeduction { removals, support, complexity: path.complexity, listing: start..listings.len() },
            ));
        }
    }

    /// The worst among the best ranks of some candidates that have one.
    #[inline(always)]
    fn worst(&self, ids: IdSet<V>) -> Option<Rank> {
        ids.into_iter().filter_map(|id| self.best[id]).map(|(rank, ..)| rank).max()
    }
}

impl<const V: usize> InnerStatics<V> {
    /// `doomed` are the candidates that forcing chains remove. Cycles and placements remove no others.
    pub(super) fn deliver<S: Simd>(
        &mut self,
        simd: S,
        (net, state): (&Net<V>, &NetState<V>),
        (reach, doomed): (&Reach<V>, IdSet<V>),
        round: &mut Round<V>,
    ) {
        vectorize!(simd, {
            let Self { tree, claims } = self;
            let pairs = state.units.pairs(simd);
            let (in_houses, in_cells) =
                (net.members_of(pairs & UnitSet::HOUSES), net.members_of(pairs & UnitSet::CELLS));
            let pass = |shape, linked| StaticPass { net, state, shape, linked: state.unknown & linked };
            let (x, y) = (pass(ChainShape::StaticX, in_houses), pass(ChainShape::StaticY, in_cells));
            let xy = pass(ChainShape::StaticXy, in_houses | in_cells);
            let listings = &mut round.listings;
            tree.forget();
            for id in doomed {
                claims.best[id] = None;
                for pass in [&x, &xy] {
                    let longest =
                        claims.best[id].map_or(u32::MAX, |(rank, ..)| rank.longest_rival(pass.shape.chain_base()));
                    // Only literals that make the root false can be on its chain.
                    if let Some(path) = tree.chain(simd, pass, Literal::new(id, true), reach.rows[id], longest) {
                        claims.offer(tree, pass, (id, Form::Removal, path), IdSet::of(id), listings);
                    }
                }
            }
            let worst = claims.worst(doomed).expect("each doomed candidate has a chain");
            let longest_cycle = |pass: &StaticPass<V>| worst.longest_rival(pass.shape.cycle_base());
            let passes = [(&x, longest_cycle(&x)), (&y, longest_cycle(&y)), (&xy, longest_cycle(&xy))];
            for id in xy.linked {
                // What is false if this candidate is, and so what leads to it being true.
                let (mut if_false, mut partners) = (IdSet::EMPTY, IdSet::EMPTY);
                for (partner, _) in xy.partners(id) {
                    if_false |= reach.rows[partner];
                    partners |= IdSet::of(partner);
                }
                if !(if_false & reach.rows[id]).intersects(doomed) {
                    continue;
                }
                let mates = (net.cell_of(id) & state.unknown) - IdSet::of(id);
                let placing = if if_false.intersects(partners) { claims.worst(mates) } else { None };
                for &(pass, longest) in passes.iter().filter(|(pass, _)| pass.linked.contains(id)) {
                    if let Some(rank) = placing.filter(|_| pass.shape != ChainShape::StaticY)
                        && let longest = rank.longest_rival(pass.shape.chain_base())
                        && let Some(path) = tree.chain(simd, pass, Literal::new(id, false), if_false, longest)
                    {
                        claims.offer(tree, pass, (id, Form::Placement, path), mates, listings);
                    }
                    tree.cycles(simd, pass, id, if_false, longest, &mut |tree, path, removals| {
                        claims.offer(tree, pass, (id, Form::Cycle, path), removals, listings);
                    });
                }
            }
            claims.found.sort_by_key(|(order, _)| *order);
            round.deductions.extend(claims.found.drain(..).map(|(_, found)| found));
        })
    }
}
