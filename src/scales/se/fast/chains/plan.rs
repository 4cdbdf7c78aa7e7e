//! Which searches can lead to a deduction, and how their results are compared.

use arrayvec::ArrayVec;

use super::net::{Net, State};
use super::set::{Id, Literal, Set, Table};
use super::trail::{Tip, Trail};
use crate::scales::se::family::Family;
use crate::scales::se::fast::units::{Unit, UnitSet};
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::rule::{Rule, Shape};

/// Includes every group of searches that has a deduction.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan<const V: usize> {
    /// The candidates that may be contradictory when false, and when true.
    pub(super) refutable: [Set<V>; 2],
    /// The candidates whose two signs may agree on something.
    pub(super) doubles: Set<V>,
    /// The units whose members may.
    pub(super) splits: UnitSet,
}

/// The searches behind a deduction.
#[derive(Clone, Copy, Debug)]
pub(super) enum Group {
    Contradiction(Literal),
    Double(Id),
    Split(Unit),
}

/// Sorts the deductions of one family: by complexity, by shape, and then in the order met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    pub(super) const WORST: Self = Self(u64::MAX);

    /// A group's share of the key. Its first root and the slot of its unit place it among groups of its shape.
    #[inline(always)]
    fn of_group(shape: Shape, first: Id, slot: usize) -> Self {
        Self((shape as u64) << 32 | (4 * first.index() as u64 + slot as u64) << 16)
    }

    /// Within a group, true conclusions come first, each sign in the order of the first search.
    #[inline(always)]
    pub(super) fn completed(self, complexity: u32, truth: bool, position: u16) -> Self {
        Self(self.0 | u64::from(complexity) << 36 | u64::from(!truth) << 15 | u64::from(position))
    }

    #[inline(always)]
    pub(super) fn plus(self, complexity: u32) -> Self {
        Self(self.0 + (u64::from(complexity) << 36))
    }

    #[inline(always)]
    pub(super) fn complexity(self) -> u32 {
        (self.0 >> 36) as u32
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Deduction {
    pub(super) key: Key,
    pub(super) group: Group,
    pub(super) conclusion: Literal,
}

impl Deduction {
    pub(super) fn hint<const V: usize>(&self, net: &Net<V>, family: Family) -> Hint {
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
        state: &State<V>,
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
    fn shape(self) -> Shape {
        match self {
            Self::Contradiction(_) => Shape::Contradiction,
            Self::Double(_) => Shape::Double,
            Self::Split(unit) if unit.is_cell() => Shape::Cell,
            Self::Split(_) => Shape::Region,
        }
    }

    #[inline(always)]
    pub(super) fn roots<const V: usize>(self, net: &Net<V>, state: &State<V>) -> ArrayVec<Literal, 9> {
        let mut roots = ArrayVec::new();
        match self {
            Self::Contradiction(root) => roots.push(root),
            Self::Double(id) => roots.extend([Literal::new(id, true), Literal::new(id, false)]),
            Self::Split(unit) => net.members(unit, state.units[unit]).for_each(|id| roots.push(Literal::new(id, true))),
        }
        roots
    }

    /// Visits each deduction of the group, with the sum of its sizes for a complexity.
    #[inline(always)]
    pub(super) fn deductions<const V: usize>(
        self,
        net: &Net<V>,
        state: &State<V>,
        trails: &[Trail<V>],
        mut visit: impl FnMut(Deduction),
    ) {
        let roots = self.roots(net, state);
        let (first, leader) = (roots[0], &trails[roots[0].index()]);
        let slot = match self {
            Self::Split(unit) => net.seats[first.id].iter().position(|seat| seat.unit == unit).unwrap_or(0),
            _ => usize::from(!first.truth),
        };
        let key = Key::of_group(self.shape(), first.id, slot);
        if let Self::Contradiction(root) = self {
            if let Some([one, other]) = leader.clash {
                let key = key.completed(leader.size(one) + leader.size(other), true, 0);
                visit(Deduction { key, group: self, conclusion: root.opposite() });
            }
            return;
        }
        let (mut searches, mut agreed) = (ArrayVec::<&Trail<V>, 9>::new(), leader.results);
        for root in &roots {
            let trail = &trails[root.index()];
            agreed = [agreed[0] & trail.results[0], agreed[1] & trail.results[1]];
            searches.push(trail);
        }
        for truth in [false, true] {
            for id in agreed[usize::from(truth)] {
                let conclusion = Literal::new(id, truth);
                let sizes = searches.iter().map(|trail| trail.size(trail.end(conclusion))).sum();
                visit(Deduction { key: key.completed(sizes, truth, leader.position(id)), group: self, conclusion });
            }
        }
    }
}

impl<const V: usize> Plan<V> {
    /// The planned groups that the family looks at, contradictions first.
    #[inline(always)]
    pub(super) fn list_groups(&self, net: &Net<V>, state: &State<V>, family: Family, groups: &mut Vec<Group>) {
        groups.clear();
        for truth in [true, false] {
            for id in self.refutable[usize::from(truth)] {
                groups.push(Group::Contradiction(Literal::new(id, truth)));
            }
        }
        for id in self.doubles.into_iter().filter(|&id| net.is_crowded(id, &state.units)) {
            groups.push(Group::Double(id));
        }
        for unit in self.splits.iter() {
            if family != Family::Multiple || net.is_split_for_multiple(unit, &state.units) {
                groups.push(Group::Split(unit));
            }
        }
    }
}

/// The false roots and the true roots of some groups.
#[inline(always)]
pub(super) fn roots_of<const V: usize>(groups: &[Group], net: &Net<V>, state: &State<V>) -> [Set<V>; 2] {
    let (mut falses, mut trues) = (Set::EMPTY, Set::EMPTY);
    for &group in groups {
        match group {
            Group::Contradiction(Literal { id, truth: true }) => trues |= Set::of(id),
            Group::Contradiction(Literal { id, truth: false }) => falses |= Set::of(id),
            Group::Double(id) => (falses, trues) = (falses | Set::of(id), trues | Set::of(id)),
            Group::Split(unit) => trues |= net.unit_sets[unit],
        }
    }
    [falses, trues & state.unknown]
}

/// The units among `open` whose members agree that something is false, and all that any of them agree on.
/// `made_false` holds what follows from each candidate being true. Agreement on a true literal implies this kind.
#[inline(always)]
pub(super) fn agreements<const V: usize>(
    net: &Net<V>,
    state: &State<V>,
    open: UnitSet,
    made_false: &Table<Set<V>>,
    contradictory: Set<V>,
) -> (UnitSet, Set<V>) {
    let (mut splits, mut removals) = (UnitSet::default(), Set::EMPTY);
    for unit in open.iter() {
        let all = state.units[unit];
        let rest = all & (all - 1);
        let last = 0x8000 >> all.leading_zeros();
        let row = |mask| made_false[net.member(unit, mask)];
        let mut agreed = row(all) & row(rest) & row(last) & state.unknown;
        // Three members nearly always settle it. A member is no conclusion unless it is contradictory.
        if (agreed - (net.unit_sets[unit] - contradictory)).is_empty() {
            continue;
        }
        for id in net.members(unit, rest) {
            agreed &= made_false[id];
        }
        if !agreed.is_empty() {
            splits.insert(unit);
            removals |= agreed;
        }
    }
    (splits, removals)
}
