//! The candidates of a position, numbered, with their links. One net serves all later positions of the puzzle.

use arrayvec::ArrayVec;

use super::set::{Id, IdMap, IdSet, boxed};
use crate::board::{Candidate, CandidateSet, Cell, Grid, Solution};
use crate::scales::se::fast::units::{Seat, UNITS, Unit, Units, seats};

/// For two cells, the slot of the first unit that they share: 0 if they are one cell, then box, row and column.
static SHARED_SLOT: [[u8; 81]; 81] = {
    let mut slots = [[0; 81]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (one, other) = (pair / 81, pair % 81);
        let same_box = one / 27 == other / 27 && one % 9 / 3 == other % 9 / 3;
        slots[one][other] = match () {
            _ if one == other => 0,
            _ if same_box => 1,
            _ if one / 9 == other / 9 => 2,
            _ => 3,
        };
        pair += 1;
    }
    slots
};

/// A position, or what is left of one under some assumptions.
#[derive(Clone, Default)]
pub(super) struct NetState<const V: usize> {
    pub(super) units: Units,
    /// The candidates not known to be true or false.
    pub(super) unknown: IdSet<V>,
}

/// A candidate's weak links in order, padded with the candidate itself.
#[derive(Clone, Copy, Default)]
pub(super) struct WeakList {
    pub(super) ids: [Id; 32],
    pub(super) len: u8,
}

pub(super) struct Net<const V: usize> {
    len: usize,
    ids: Box<[Id; 729]>,
    pub(super) candidates: IdMap<Candidate>,
    pub(super) seats: IdMap<[Seat; 4]>,
    pub(super) weak: IdMap<IdSet<V>>,
    pub(super) unit_sets: Box<[IdSet<V>; UNITS]>,
    /// By the index of a member's bit.
    members: Box<[[Id; 16]; UNITS]>,
    /// The member that is in the solution.
    pub(super) true_member: Box<[Id; UNITS]>,
    /// Valid only after [`Self::list_links`].
    pub(super) lists: IdMap<WeakList>,
}

impl<const V: usize> Default for Net<V> {
    fn default() -> Self {
        Self {
            len: 0,
            ids: boxed(),
            candidates: IdMap::default(),
            seats: IdMap::default(),
            weak: IdMap::default(),
            unit_sets: boxed(),
            members: boxed(),
            true_member: boxed(),
            lists: IdMap::default(),
        }
    }
}

impl<const V: usize> Net<V> {
    /// Numbers the candidates of a grid that has at most `256 * V`, and returns them all.
    #[inline(always)]
    pub(super) fn rebuild(&mut self, grid: &Grid, solution: &Solution) -> IdSet<V> {
        self.len = 0;
        self.unit_sets.fill(IdSet::EMPTY);
        let mut all = IdSet::EMPTY;
        for cell in grid.open() {
            for digit in grid.candidates(cell) {
                let (id, candidate) = (Id::new(self.len), Candidate::new(cell, digit));
                self.len += 1;
                (self.ids[candidate], self.candidates[id], self.seats[id]) = (id, candidate, *seats(candidate));
                all |= IdSet::of(id);
                for seat in seats(candidate) {
                    self.unit_sets[seat.unit] |= IdSet::of(id);
                    self.members[seat.unit][seat.bit.trailing_zeros() as usize % 16] = id;
                }
            }
            let answer = Candidate::new(cell, solution.get(cell));
            seats(answer).iter().for_each(|seat| self.true_member[seat.unit] = self.ids[answer]);
        }
        for id in self.ids() {
            let [cell, block, row, column] = self.seats[id];
            let sets = &self.unit_sets;
            self.weak[id] = (sets[cell.unit] | sets[block.unit] | sets[row.unit] | sets[column.unit]) - IdSet::of(id);
        }
        all
    }

    /// Lists each candidate's weak links among those of `units`.
    #[inline(always)]
    pub(super) fn list_links(&mut self, units: &Units) {
        for id in self.ids() {
            let mut list = WeakList { ids: [id; 32], len: 0 };
            for (slot, seat) in self.seats[id].iter().enumerate() {
                // A line's members in the candidate's own box are listed already.
                let listed = if slot < 2 { seat.bit } else { 7 << (seat.bit.trailing_zeros() / 3 * 3) };
                for other in self.members(seat.unit, units[seat.unit] & !listed) {
                    list.ids[usize::from(list.len) % 32] = other;
                    list.len += 1;
                }
            }
            self.lists[id] = list;
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + use<V> {
        (0..self.len).map(Id::new)
    }

    #[inline(always)]
    pub(super) fn id(&self, candidate: Candidate) -> Id {
        self.ids[candidate]
    }

    /// Whether the candidate is in the solution.
    #[inline(always)]
    pub(super) fn is_true(&self, id: Id) -> bool {
        self.true_member[self.seats[id][0].unit] == id
    }

    /// The member of a unit for the lowest bit of `mask`.
    #[inline(always)]
    pub(super) fn member(&self, unit: Unit, mask: u16) -> Id {
        self.members[unit][mask.trailing_zeros() as usize % 16]
    }

    #[inline(always)]
    pub(super) fn members(&self, unit: Unit, mask: u16) -> impl Iterator<Item = Id> {
        crate::board::bits(mask).map(
            #[inline(always)]
            move |place| self.members[unit][place % 16],
        )
    }

    /// The two members of a unit that has two.
    #[inline(always)]
    pub(super) fn pair(&self, unit: Unit, units: &Units) -> (Id, Id) {
        let mask = units[unit];
        (self.member(unit, mask), self.member(unit, mask & (mask - 1)))
    }

    /// Whether the candidate's cell has three or more.
    #[inline(always)]
    pub(super) fn is_crowded(&self, id: Id, units: &Units) -> bool {
        units[self.seats[id][0].unit].count_ones() >= 3
    }

    /// Multiple chains pass over bivalue cells, and so over every region that begins in one.
    #[inline(always)]
    pub(super) fn is_split_for_multiple(&self, unit: Unit, units: &Units) -> bool {
        self.is_crowded(self.member(unit, units[unit]), units)
    }

    /// A candidate and its cell mates.
    #[inline(always)]
    pub(super) fn cell_of(&self, id: Id) -> IdSet<V> {
        self.unit_sets[self.seats[id][0].unit]
    }

    #[inline(always)]
    pub(super) fn in_cell(&self, cell: Cell) -> IdSet<V> {
        self.unit_sets[Unit::of_cell(cell)]
    }

    /// The same digit in the candidate's peers.
    #[inline(always)]
    pub(super) fn weak_in_houses(&self, id: Id) -> IdSet<V> {
        self.weak[id] - self.cell_of(id)
    }

    /// The slot of the first unit that two weakly linked candidates share.
    #[inline(always)]
    pub(super) fn shared_slot(&self, one: Id, other: Id) -> usize {
        usize::from(SHARED_SLOT[self.candidates[one].cell][self.candidates[other].cell]) % 4
    }

    /// Some of the candidates weakly linked to `from`, in link order.
    #[inline(always)]
    pub(super) fn in_link_order(&self, from: Id, set: IdSet<V>) -> ArrayVec<Id, 28> {
        let mut ids = ArrayVec::new();
        for id in set {
            let mut place = ids.len();
            ids.push(id);
            while place > 0 && self.shared_slot(from, ids[place - 1]) > self.shared_slot(from, id) {
                ids.swap(place - 1, place);
                place -= 1;
            }
        }
        ids
    }

    #[inline(always)]
    pub(super) fn candidate_set(&self, set: IdSet<V>) -> CandidateSet {
        set.into_iter().map(|id| self.candidates[id]).collect()
    }
}
