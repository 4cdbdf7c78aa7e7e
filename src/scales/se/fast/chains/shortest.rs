//! The best static chain or cycle of a real position.

use super::cycle_gate::CycleGate;
use super::net::{Net, State};
use super::set::{Id, Literal, Set};
use super::spread::Spread;
use super::tree::{Pass, Tree};
use crate::base::simd::{Simd, vectorize};
use crate::board::{CandidateSet, Digit, Grid};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::fast::units::UnitSet;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::{Rank, Rule, Shape};

/// What one root can give, in the order met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Cycle,
    Removal,
    Placement,
}

#[derive(Clone, Copy)]
struct Best<const V: usize> {
    order: (Rank, Id, Form),
    /// Of a cycle.
    removals: Set<V>,
}

#[derive(Default)]
pub(super) struct Shortest<const V: usize> {
    spread: Spread<V>,
    gate: CycleGate<V>,
    tree: Tree,
    best: Option<Best<V>>,
    /// Each digit's positions when it last had no X chain.
    chainless: CandidateSet,
}

impl<const V: usize> Shortest<V> {
    pub(super) fn forget(&mut self) {
        self.chainless = CandidateSet::EMPTY;
        self.spread.forget();
    }

    pub(super) fn step<S: Simd>(&mut self, simd: S, net: &Net<V>, state: &State<V>, grid: &Grid) -> Option<Hint> {
        vectorize!(simd, {
            let pairs = state.units.pairs(simd);
            self.best = None;
            // A cycle that removes something is a forcing chain too, so a pass without chains needs no search for cycles.
            let x = Pass::new(net, state, Shape::StaticX, pairs & self.of_changed_digits(grid));
            match self.find_chain(simd, &x) {
                None => self.chainless = *grid.all_candidates(),
                chains => self.find_cycles(simd, &x, chains),
            }
            if self.longest(Shape::StaticXy, Form::Removal) > 0 {
                let xy = Pass::new(net, state, Shape::StaticXy, pairs);
                let chains = self.find_chain(simd, &xy);
                self.find_cycles(simd, &xy, chains);
            }
            // A Y cycle of three cells is a naked triplet.
            if self.longest(Shape::StaticY, Form::Cycle) >= 8 {
                self.find_cycles(simd, &Pass::new(net, state, Shape::StaticY, pairs), None);
            }
            let Best { order: (rank, root, form), removals } = self.best?;
            let (rule, effect) = match form {
                Form::Cycle => (Rule::cycle(rank.shape), Effect::Remove(net.candidate_set(removals))),
                _ => (Rule::static_chain(rank), Effect::concluding(net.candidates[root], form == Form::Placement)),
            };
            Some(Hint {
                rule,
                difficulty: rank.difficulty,
                effect,
                basis: Basis::Chain { complexity: rank.complexity },
            })
        })
    }

    /// Some of what forcing chains rated at most `limit` remove, unless there are none.
    pub(super) fn removable<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &State<V>,
        grid: &Grid,
        limit: Difficulty,
    ) -> Set<V> {
        vectorize!(simd, {
            let pairs = state.units.pairs(simd);
            let limit = limit.plus_half_tenth();
            let changed = self.of_changed_digits(grid);
            for (shape, pairs) in [(Shape::StaticXy, pairs), (Shape::StaticX, pairs & changed)] {
                let longest = shape.chain_base().longest_within(limit, 0);
                if longest > 0
                    && let Some((_, removable)) =
                        self.spread.shortest_chains(simd, &Pass::new(net, state, shape, pairs), longest, true)
                {
                    return removable;
                }
            }
            Set::EMPTY
        })
    }

    /// The units of the digits that can have an X chain.
    #[inline(always)]
    fn of_changed_digits(&self, grid: &Grid) -> UnitSet {
        UnitSet::of_digits(Digit::all().filter(|&digit| grid.positions(digit) != self.chainless[digit]).collect())
    }

    /// A complexity above which such a deduction cannot beat the best so far.
    #[inline(always)]
    fn longest(&self, shape: Shape, form: Form) -> u32 {
        let base = if form == Form::Cycle { shape.cycle_base() } else { shape.chain_base() };
        self.best.map_or(u32::MAX, |best| best.order.0.longest_rival(base))
    }

    #[inline(always)]
    fn offer(best: &mut Option<Best<V>>, order: (Rank, Id, Form), removals: Set<V>) {
        if best.is_none_or(|best| order < best.order) {
            *best = Some(Best { order, removals });
        }
    }

    /// Offers the pass's best forcing chain, if it has one that could win. Returns its complexity, and all that chains
    /// so short remove.
    fn find_chain<S: Simd>(&mut self, simd: S, pass: &Pass<V>) -> Option<(u32, Set<V>)> {
        vectorize!(simd, {
            let longest = self.longest(pass.shape, Form::Removal);
            let (complexity, removable) = self.spread.shortest_chains(simd, pass, longest, false)?;
            let rank = Rank::new(pass.shape.chain_base(), complexity, pass.shape);
            let first = removable.first()?;
            Self::offer(&mut self.best, (rank, first, Form::Removal), Set::EMPTY);
            // A chain that places a candidate is, read from another point, a removal of each of two of its partners.
            let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
            for id in removable & pass.linked {
                let partners = pass.partner_set(id);
                twice |= once & partners;
                once |= partners;
            }
            for id in twice.into_iter().take_while(|&id| id < first) {
                if self.tree.chain(simd, pass, Literal::new(id, false), Set::ALL, complexity).is_some() {
                    Self::offer(&mut self.best, (rank, id, Form::Placement), Set::EMPTY);
                }
            }
            Some((complexity, removable))
        })
    }

    fn find_cycles<S: Simd>(&mut self, simd: S, pass: &Pass<V>, chains: Option<(u32, Set<V>)>) {
        vectorize!(simd, {
            if self.best.is_none() {
                return;
            }
            let longest = self.longest(pass.shape, Form::Cycle);
            let shortest = if pass.shape == Shape::StaticY {
                8
            } else {
                chains.map_or(6, |(complexity, _)| 6.max(complexity - 2))
            };
            let [mut shorter, no_longer] = match chains {
                _ if pass.shape == Shape::StaticY => [self.gate.bivalue_roots(pass, longest); 2],
                Some((complexity, _)) if complexity < longest => [pass.linked; 2],
                Some((complexity, removable)) if complexity == longest => self.gate.roots(pass, longest, removable),
                _ => self.gate.roots(pass, longest, Set::EMPTY),
            };
            let mut gated = longest;
            for root in no_longer {
                // Against an equal from an earlier root, a cycle has to be shorter.
                let limit = match self.best.map(|best| best.order) {
                    Some((rank, earlier, form))
                        if rank.shape == pass.shape
                            && earlier < root
                            && (form == Form::Cycle || pass.shape == Shape::StaticXy) =>
                    {
                        rank.complexity - 2
                    }
                    _ => self.longest(pass.shape, Form::Cycle),
                };
                if limit < shortest {
                    break;
                } else if pass.shape == Shape::StaticY && limit < gated {
                    (shorter, gated) = (self.gate.bivalue_roots(pass, limit), limit);
                }
                if limit < longest && !shorter.contains(root) {
                    continue;
                }
                let best = &mut self.best;
                self.tree.cycles(simd, pass, root, Set::ALL, limit, &mut |_, path, removals| {
                    let rank = Rank::new(pass.shape.cycle_base(), path.complexity, pass.shape);
                    Self::offer(best, (rank, root, Form::Cycle), removals);
                });
            }
        })
    }
}
