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
use super::links::{RealPass, StrongLinks};
use super::net::{Net, NetState};
use super::set::{Id, IdSet, Literal};
use super::spread::{ShortestChains, Spread};
use super::tree::Tree;
use crate::base::simd::{Simd, vectorize};
use crate::board::{CandidateSet, Digit, DigitSet, Grid};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::{
    ChainShape::{self, StaticX, StaticXy, StaticY},
    Rank, Rule,
};

/// The least complexity of a cycle. One of two links is a pair or an X-wing, or implies pointing or claiming.
const SHORTEST_CYCLE: u32 = 6;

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
    search: StaticSearch<V>,
    /// The position whose step is half done. `links`, `chains` and the best of `search` are of it.
    searched: Option<IdSet<V>>,
    links: StrongLinks<V>,
    /// The shortest X and XY forcing chains, if they could win.
    chains: [Option<ShortestChains<V>>; 2],
    scout_links: StrongLinks<V>,
    /// Each digit's positions when it last had no X chain.
    chainless: CandidateSet,
}

#[derive(Default)]
struct StaticSearch<const V: usize> {
    spread: Spread<V>,
    gate: CycleGate<V>,
    tree: Tree<V>,
    best: BestStatic<V>,
}

impl<const V: usize> Shortest<V> {
    pub(super) fn forget(&mut self) {
        (self.searched, self.chainless) = (None, CandidateSet::EMPTY);
        self.search.spread.forget();
    }

    /// The first half of a step. Returns the rating of the best forcing chain, and all that chains so short remove.
    pub(super) fn forcing_chains<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
        grid: &Grid,
    ) -> Option<(Difficulty, IdSet<V>)> {
        vectorize!(simd, {
            if self.searched.replace(state.unknown) != Some(state.unknown) {
                self.links.list(simd, net, state, self.changed_digits(grid));
                self.search.tree.forget();
                self.search.best.0 = None;
                let x = self.search.find_chain(simd, &self.links.pass(net, state, StaticX));
                self.chains = [x, self.search.find_chain(simd, &self.links.pass(net, state, StaticXy))];
                if x.is_none() {
                    self.chainless = *grid.all_candidates();
                }
            }
            let ((rank, ..), _) = self.search.best.0?;
            Some((rank.difficulty, self.chains[usize::from(rank.shape == StaticXy)]?.removable))
        })
    }

    pub(super) fn step<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &NetState<V>, grid: &Grid) -> Option<Hint> {
        vectorize!(simd, {
            // A cycle that removes something is a forcing chain too, so there is none unless a chain is found.
            self.forcing_chains(simd, net, state, grid)?;
            self.searched = None;
            let [x, xy] = self.chains;
            if x.is_some() {
                self.search.find_cycles(simd, &self.links.pass(net, state, StaticX), x);
            }
            self.search.find_cycles(simd, &self.links.pass(net, state, StaticY), None);
            self.search.find_cycles(simd, &self.links.pass(net, state, StaticXy), xy);
            let ((rank @ Rank { difficulty, complexity, shape }, root, form), removals) = self.search.best.0?;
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
            self.scout_links.list(simd, net, state, self.changed_digits(grid));
            for shape in [StaticXy, StaticX] {
                let longest = shape.chain_base().longest_within(limit.plus_half_tenth(), 0);
                let real = self.scout_links.pass(net, state, shape);
                if let Some(chains) = self.search.spread.shortest_chains(simd, &real, longest, true) {
                    return chains.removable;
                }
            }
            IdSet::EMPTY
        })
    }

    /// The digits that can have an X chain.
    #[inline(always)]
    fn changed_digits(&self, grid: &Grid) -> DigitSet {
        let mut digits = 0;
        for digit in Digit::all() {
            digits |= u16::from(grid.positions(digit) != self.chainless[digit]) << digit.index();
        }
        DigitSet::from_bits(digits)
    }
}

impl<const V: usize> StaticSearch<V> {
    /// Offers the pass's best forcing chain, if it has one that could win.
    fn find_chain<S: Simd>(&mut self, simd: S, real: &RealPass<V>) -> Option<ShortestChains<V>> {
        vectorize!(simd, {
            let (pass, base) = (&real.pass, real.pass.shape.chain_base());
            let chains = self.spread.shortest_chains(simd, real, self.best.longest(base), false)?;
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
    fn find_cycles<S: Simd>(&mut self, simd: S, real: &RealPass<V>, chains: Option<ShortestChains<V>>) {
        vectorize!(simd, {
            let (pass, base, is_y) = (&real.pass, real.pass.shape.cycle_base(), real.pass.shape == StaticY);
            let longest = self.best.longest(base);
            // A cycle is a forcing chain of at most two more literals.
            let shortest = chains.map_or(0, |found| found.complexity - 2).max(if is_y {
                SHORTEST_Y_CYCLE
            } else {
                SHORTEST_CYCLE
            });
            let roots = match chains {
                _ if longest < shortest => return,
                _ if is_y => CycleRoots::all(self.gate.bivalue_roots(simd, real)),
                // The gate's argument needs a pass with no chain shorter than its cycles.
                Some(chains) if chains.complexity < longest => CycleRoots::all(pass.linked),
                Some(chains) if chains.complexity == longest => self.gate.roots(simd, real, longest, chains.removable),
                _ => self.gate.roots(simd, real, longest, IdSet::EMPTY),
            };
            let allowed = if is_y { roots.at_most } else { IdSet::ALL };
            for root in roots.at_most {
                let limit = self.best.longest_cycle(pass.shape, root);
                if limit < shortest {
                    break;
                } else if limit >= longest || roots.below.contains(root) {
                    self.tree.cycles(simd, pass, root, allowed, limit, &mut |_, path, removals| {
                        self.best.offer((Rank::new(base, path.complexity, pass.shape), root, Form::Cycle), removals);
                    });
                }
            }
        })
    }
}
