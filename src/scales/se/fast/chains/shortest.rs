//! The best static chain or cycle of a real position.
//!
//! Sudoku Explainer grows a tree from every candidate in each of three passes, and takes the least of what they show:
//!
//! ```text
//! pass   strong links   weak links   cycles from   forcing chains from
//! X      houses         houses       6.5           6.6
//! Y      cells          any          6.5           none
//! XY     any            any          7.0           7.0
//! ```
//!
//! [`StaticOrder`] spells out its preference, so here they can be sought in any order, each only as far as could beat the
//! best so far. A forcing chain's complexity is a distance, which `spread` finds for all roots without a tree. Which
//! cycles are seen does depend on the trees, so they are grown, but only from the roots that `cycle_gate` lets through.

use super::cycle_gate::{CycleGate, CycleRoots};
use super::net::{Net, NetState};
use super::set::{Id, IdSet, Literal};
use super::spread::{ShortestChains, Spread};
use super::tree::{StaticPass, Tree};
use crate::base::simd::{Simd, vectorize};
use crate::board::{CandidateSet, Digit, Grid};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::fast::units::UnitSet;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::{
    ChainShape::{self, StaticX, StaticXy, StaticY},
    Rank, Rule,
};

/// The least complexity of a Y cycle. One of three cells is a naked triplet.
const SHORTEST_Y_CYCLE: u32 = 8;

/// What one root can give, in the order met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Cycle,
    Removal,
    Placement,
}

/// Sorts static deductions: by rank, then by root.
pub(super) type StaticOrder = (Rank, Id, Form);

/// The least deduction so far, with its removals if it is a cycle.
#[derive(Default)]
struct BestStatic<const V: usize>(Option<(StaticOrder, IdSet<V>)>);

impl<const V: usize> BestStatic<V> {
    #[inline(always)]
    fn offer(&mut self, order: StaticOrder, removals: IdSet<V>) {
        if self.0.is_none_or(|(best, _)| order < best) {
            self.0 = Some((order, removals));
        }
    }

    /// The complexity above which a deduction with this lowest rating cannot win.
    #[inline(always)]
    fn longest(&self, base: Difficulty) -> u32 {
        self.0.map_or(u32::MAX, |((rank, ..), _)| rank.longest_rival(base))
    }

    /// The same for a cycle from `root`, which has to be shorter than an equal from an earlier root.
    #[inline(always)]
    fn longest_cycle(&self, shape: ChainShape, root: Id) -> u32 {
        if let Some(((rank, best_root, form), _)) = self.0
            && rank.shape == shape
            && best_root < root
            && (form == Form::Cycle || shape == StaticXy)
        {
            return rank.complexity - 2;
        }
        self.longest(shape.cycle_base())
    }
}

#[derive(Default)]
pub(super) struct Shortest<const V: usize> {
    spread: Spread<V>,
    gate: CycleGate<V>,
    tree: Tree,
    best: BestStatic<V>,
    /// Each digit's positions when it last had no X chain.
    chainless: CandidateSet,
}

impl<const V: usize> Shortest<V> {
    pub(super) fn forget(&mut self) {
        self.chainless = CandidateSet::EMPTY;
        self.spread.forget();
    }

    pub(super) fn step<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, grid: &Grid) -> Option<Hint> {
        vectorize!(simd, {
            let pairs = state.units.pairs(simd);
            self.best.0 = None;
            // A cycle that removes something is a forcing chain too, so there is none until a chain is found.
            let x = StaticPass::new(net, state, StaticX, pairs & self.of_changed_digits(grid));
            match self.find_chain(simd, &x) {
                None => self.chainless = *grid.all_candidates(),
                chains => self.find_cycles(simd, &x, chains),
            }
            if self.best.longest(StaticXy.chain_base()) > 0 {
                let xy = StaticPass::new(net, state, StaticXy, pairs);
                let chains = self.find_chain(simd, &xy);
                self.best.0?;
                self.find_cycles(simd, &xy, chains);
            }
            if self.best.longest(StaticY.cycle_base()) >= SHORTEST_Y_CYCLE {
                self.find_cycles(simd, &StaticPass::new(net, state, StaticY, pairs), None);
            }
            let ((rank @ Rank { difficulty, complexity, shape }, root, form), removals) = self.best.0?;
            let (rule, effect) = match form {
                Form::Cycle => (Rule::cycle(shape), Effect::Remove(net.candidate_set(removals))),
                _ => (Rule::static_chain(rank), Effect::concluding(net.candidates[root], form == Form::Placement)),
            };
            Some(Hint { rule, difficulty, effect, basis: Basis::Chain { complexity } })
        })
    }

    /// Some of what forcing chains rated at most `limit` remove, unless there are none.
    pub(super) fn removable<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
        grid: &Grid,
        limit: Difficulty,
    ) -> IdSet<V> {
        vectorize!(simd, {
            let pairs = state.units.pairs(simd);
            for (shape, pairs) in [(StaticXy, pairs), (StaticX, pairs & self.of_changed_digits(grid))] {
                let longest = shape.chain_base().longest_within(limit.plus_half_tenth(), 0);
                if longest > 0
                    && let pass = StaticPass::new(net, state, shape, pairs)
                    && let Some(chains) = self.spread.shortest_chains(simd, &pass, longest, true)
                {
                    return chains.removable;
                }
            }
            IdSet::EMPTY
        })
    }

    /// The units of the digits that can have an X chain.
    #[inline(always)]
    fn of_changed_digits(&self, grid: &Grid) -> UnitSet {
        UnitSet::of_digits(Digit::all().filter(|&digit| grid.positions(digit) != self.chainless[digit]).collect())
    }

    /// Offers the pass's best forcing chain, if it has one that could win.
    fn find_chain<S: Simd>(&mut self, simd: S, pass: &StaticPass<V>) -> Option<ShortestChains<V>> {
        vectorize!(simd, {
            let base = pass.shape.chain_base();
            let chains = self.spread.shortest_chains(simd, pass, self.best.longest(base), false)?;
            let (rank, first) = (Rank::new(base, chains.complexity, pass.shape), chains.removable.first()?);
            self.best.offer((rank, first, Form::Removal), IdSet::EMPTY);
            // A chain that places a candidate is, read from another point, a removal of each of two of its partners.
            let (mut once, mut twice) = (IdSet::EMPTY, IdSet::EMPTY);
            for id in chains.removable & pass.linked {
                let partners = pass.partner_set(id);
                twice |= once & partners;
                once |= partners;
            }
            for id in twice.into_iter().take_while(|&id| id < first) {
                if self.tree.chain(simd, pass, Literal::new(id, false), IdSet::ALL, chains.complexity).is_some() {
                    self.best.offer((rank, id, Form::Placement), IdSet::EMPTY);
                }
            }
            Some(chains)
        })
    }

    /// Offers the pass's cycles that could win, given what [`Self::find_chain`] found in it.
    fn find_cycles<S: Simd>(&mut self, simd: S, pass: &StaticPass<V>, chains: Option<ShortestChains<V>>) {
        vectorize!(simd, {
            let (base, is_y) = (pass.shape.cycle_base(), pass.shape == StaticY);
            let longest = self.best.longest(base);
            // A cycle is a forcing chain of at most two more literals.
            let shortest = if is_y { SHORTEST_Y_CYCLE } else { chains.map_or(6, |found| 6.max(found.complexity - 2)) };
            let (mut roots, mut gated_at) = (self.cycle_roots(simd, pass, longest, chains), longest);
            for root in roots.at_most {
                let limit = self.best.longest_cycle(pass.shape, root);
                if limit < shortest {
                    break;
                } else if is_y && limit < gated_at {
                    (roots.below, gated_at) = (self.gate.bivalue_roots(simd, pass, limit), limit);
                }
                if limit >= longest || roots.below.contains(root) {
                    self.tree.cycles(simd, pass, root, IdSet::ALL, limit, &mut |_, path, removals| {
                        self.best.offer((Rank::new(base, path.complexity, pass.shape), root, Form::Cycle), removals);
                    });
                }
            }
        })
    }

    #[inline(always)]
    fn cycle_roots<S: Simd>(
        &mut self,
        simd: S,
        pass: &StaticPass<V>,
        longest: u32,
        chains: Option<ShortestChains<V>>,
    ) -> CycleRoots<V> {
        let removable = match chains {
            _ if pass.shape == StaticY => return CycleRoots::all(self.gate.bivalue_roots(simd, pass, longest)),
            // The gate's argument needs a pass with no chain shorter than its cycles.
            Some(chains) if chains.complexity < longest => return CycleRoots::all(pass.linked),
            Some(chains) if chains.complexity == longest => chains.removable,
            _ => IdSet::EMPTY,
        };
        self.gate.roots(pass, longest, removable)
    }
}
