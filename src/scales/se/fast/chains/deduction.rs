//! The deductions of a group of finished searches, and the order in which Sudoku Explainer prefers them.

use arrayvec::ArrayVec;

use super::net::{Net, NetState};
use super::plan::Group;
use super::set::Literal;
use super::trail::{Tip, Trail};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::{ChainShape, Rule};

/// Sorts the deductions of one family: by complexity, by shape, and then in the order that Sudoku Explainer meets them.
/// The key spells that order out, so the groups themselves can be visited in any.
///
/// ```text
/// bit  63 ..... 36  35 . 32  31 ..... 18  17  16     15     14 .................. 0
///      complexity   shape    first root   slot    is false  place in the first trail
///                   \______ the group ________/   \______ the conclusion _________/
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ChainKey(u64);

impl ChainKey {
    pub(super) const WORST: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn concluding(self, truth: bool, place: u16) -> Self {
        Self(self.0 | u64::from(!truth) << 15 | u64::from(place))
    }

    #[inline(always)]
    pub(super) fn with_complexity(self, complexity: u32) -> Self {
        Self(self.0 & ((1 << 36) - 1) | u64::from(complexity) << 36)
    }

    #[inline(always)]
    pub(super) fn complexity(self) -> u32 {
        (self.0 >> 36) as u32
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ChainDeduction {
    pub(super) key: ChainKey,
    pub(super) group: Group,
    pub(super) conclusion: Literal,
}

impl ChainDeduction {
    pub(super) fn hint<const V: usize>(&self, net: &Net<V>, family: SeFamily) -> Hint {
        let complexity = self.key.complexity();
        Hint {
            rule: Rule::forcing(family, self.group.shape()),
            difficulty: family.base().for_complexity(complexity),
            effect: Effect::concluding(net.candidates[self.conclusion.id], self.conclusion.truth),
            basis: Basis::Chain { complexity },
        }
    }

    /// Each search with the end of the proof in it. `trails` are indexed by root.
    #[inline(always)]
    pub(super) fn branches<'a, const V: usize>(
        &self,
        net: &Net<V>,
        state: &NetState<V>,
        trails: &'a [Trail<V>],
    ) -> ArrayVec<(&'a Trail<V>, Tip), 9> {
        let mut branches = ArrayVec::new();
        for root in self.group.roots(net, state) {
            let trail = &trails[root.index()];
            match (self.group, trail.clash) {
                (Group::Contradiction(_), Some([one, other])) => branches.extend([(trail, one), (trail, other)]),
                _ => branches.push((trail, trail.end(self.conclusion))),
            }
        }
        branches
    }
}

impl Group {
    #[inline(always)]
    fn shape(self) -> ChainShape {
        match self {
            Self::Contradiction(_) => ChainShape::Contradiction,
            Self::Double(_) => ChainShape::Double,
            Self::Split(unit) if unit.is_cell() => ChainShape::Cell,
            Self::Split(_) => ChainShape::Region,
        }
    }

    /// The group's share of a key. Groups with one first root go by the slot of their unit, or true before false.
    #[inline(always)]
    pub(super) fn key<const V: usize>(self, net: &Net<V>, first: Literal) -> ChainKey {
        let slot = match self {
            Self::Split(unit) => net.seats[first.id].iter().position(|seat| seat.unit == unit).unwrap_or(0),
            _ => usize::from(!first.truth),
        };
        ChainKey((self.shape() as u64) << 32 | (first.id.index() as u64) << 18 | (slot as u64) << 16)
    }

    /// Visits each deduction of the group, with the sum of its branches' sizes for a complexity.
    #[inline(always)]
    pub(super) fn deductions<const V: usize>(
        self,
        net: &Net<V>,
        state: &NetState<V>,
        trails: &[Trail<V>],
        mut visit: impl FnMut(ChainDeduction),
    ) {
        let roots = self.roots(net, state);
        let (key, first) = (self.key(net, roots[0]), &trails[roots[0].index()]);
        if let Self::Contradiction(root) = self {
            if let Some([one, other]) = first.clash {
                let key = key.with_complexity(first.size(one) + first.size(other));
                visit(ChainDeduction { key, group: self, conclusion: root.opposite() });
            }
            return;
        }
        let (mut branches, mut agreed) = (ArrayVec::<&Trail<V>, 9>::new(), first.results);
        for root in &roots {
            let trail = &trails[root.index()];
            agreed = [agreed[0] & trail.results[0], agreed[1] & trail.results[1]];
            branches.push(trail);
        }
        for truth in [false, true] {
            for id in agreed[usize::from(truth)] {
                let conclusion = Literal::new(id, truth);
                let mut complexity = 0;
                for trail in &branches {
                    complexity += trail.size(trail.end(conclusion));
                }
                let key = key.concluding(truth, first.position(id)).with_complexity(complexity);
                visit(ChainDeduction { key, group: self, conclusion });
            }
        }
    }
}
