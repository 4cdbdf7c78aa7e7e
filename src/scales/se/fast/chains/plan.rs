//! Which ordered searches are worth running.
//!
//! From Nishio up, a search assumes one literal, its root, and derives what follows. A deduction comes from a group:
//!
//! ```text
//! group           roots                          proves
//! contradiction   one literal                    its opposite, if the search meets a contradiction
//! double          a candidate, true and false    what both searches derive
//! split           each member of a unit, true    what all the searches derive
//! ```
//!
//! Sudoku Explainer searches from every root. But the order of a search decides only the size of a proof, and an
//! unordered pass (`reach`, `trials`, or a sketch) derives all that the search would. So a group in which that pass
//! sees no deduction has none, and leaving it out changes nothing.

use arrayvec::ArrayVec;

use super::net::{Net, NetState};
use super::set::{Id, IdMap, IdSet, Literal};
use crate::scales::se::family::SeFamily;
use crate::scales::se::fast::units::{Unit, UnitSet};

/// Includes every group of searches that has a deduction.
#[derive(Clone, Copy, Default)]
pub(super) struct SearchPlan<const V: usize> {
    /// The candidates that may be contradictory when false, and when true.
    pub(super) refutable: [IdSet<V>; 2],
    /// The candidates whose two signs may agree on something.
    pub(super) doubles: IdSet<V>,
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

impl Group {
    #[inline(always)]
    pub(super) fn roots<const V: usize>(self, net: &Net<V>, state: &NetState<V>) -> ArrayVec<Literal, 9> {
        let mut roots = ArrayVec::new();
        match self {
            Self::Contradiction(root) => roots.push(root),
            Self::Double(id) => {
                roots.push(Literal::new(id, true));
                roots.push(Literal::new(id, false));
            }
            Self::Split(unit) => {
                for id in net.members(unit, state.units[unit]) {
                    roots.push(Literal::new(id, true));
                }
            }
        }
        roots
    }
}

impl<const V: usize> SearchPlan<V> {
    /// The planned groups that the family looks at, contradictions first.
    #[inline(always)]
    pub(super) fn list_groups(&self, net: &Net<V>, state: &NetState<V>, family: SeFamily, groups: &mut Vec<Group>) {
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
            if family != SeFamily::Multiple || net.is_split_for_multiple(unit, &state.units) {
                groups.push(Group::Split(unit));
            }
        }
    }
}

/// The false roots and the true roots of some groups.
#[inline(always)]
pub(super) fn roots_of<const V: usize>(groups: &[Group], net: &Net<V>, state: &NetState<V>) -> [IdSet<V>; 2] {
    let (mut falses, mut trues) = (IdSet::EMPTY, IdSet::EMPTY);
    for &group in groups {
        match group {
            Group::Contradiction(Literal { id, truth: true }) => trues |= IdSet::of(id),
            Group::Contradiction(Literal { id, truth: false }) => falses |= IdSet::of(id),
            Group::Double(id) => (falses, trues) = (falses | IdSet::of(id), trues | IdSet::of(id)),
            Group::Split(unit) => trues |= net.unit_sets[unit],
        }
    }
    [falses, trues & state.unknown]
}

/// The splits among `open` whose members all make some candidate false, and all such candidates.
///
/// `made_false` holds what follows from each candidate being true. A member is no conclusion: a search that derives the
/// opposite of its root has ended. Agreement on a true literal needs no test of its own, since that literal has rivals
/// outside the unit and makes them false.
#[inline(always)]
pub(super) fn agreements<const V: usize>(
    net: &Net<V>,
    state: &NetState<V>,
    open: UnitSet,
    made_false: &IdMap<IdSet<V>>,
) -> (UnitSet, IdSet<V>) {
    let (mut splits, mut removals) = (UnitSet::default(), IdSet::EMPTY);
    for unit in open.iter() {
        let members = state.units[unit];
        let (rest, last) = (members & (members - 1), 0x8000 >> members.leading_zeros());
        let row_of_lowest = |mask| made_false[net.member(unit, mask)];
        // Three members nearly always disagree already.
        let mut agreed = row_of_lowest(members) & row_of_lowest(rest) & row_of_lowest(last);
        agreed &= state.unknown - net.unit_sets[unit];
        if agreed.is_empty() {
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
