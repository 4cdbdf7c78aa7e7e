//! The candidates of a position, numbered, with their links. One net serves all later positions of the puzzle.

use super::set::{Id, IdMap, IdSet, Literal, NOBODY, boxed};
use crate::board::{Candidate, CandidateSet, Cell, Solution, bits};
use crate::scales::se::fast::position::Position;
use crate::scales::se::fast::units::{Seat, UNITS, Unit, UnitSet, Units, seats};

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

impl WeakList {
    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Id] {
        &self.ids[..usize::from(self.len) % 32]
    }
}

pub(super) struct Net<const V: usize> {
    len: usize,
    ids: Box<[Id; 729]>,
    pub(super) candidates: IdMap<Candidate>,
    pub(super) seats: IdMap<[Seat; 4]>,
    pub(super) weak: IdMap<IdSet<V>>,
    pub(super) unit_sets: Box<[IdSet<V>; UNITS]>,
    /// By the index of a member's bit. The places beyond the ninth hold [`NOBODY`].
    members: Box<[[Id; 16]; UNITS]>,
    /// The member that is in the solution.
    pub(super) true_member: Box<[Id; UNITS]>,
    /// The candidates that are in the solution.
    pub(super) solution: IdSet<V>,
    /// The true member of each of a candidate's units.
    pub(super) true_rivals: IdMap<[Id; 4]>,
    /// The position that was numbered.
    pub(super) units: Units,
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
            members: Box::new([[NOBODY; 16]; UNITS]),
            true_member: boxed(),
            solution: IdSet::EMPTY,
            true_rivals: IdMap::default(),
            units: Units::EMPTY,
            lists: IdMap::default(),
        }
    }
}

impl<const V: usize> Net<V> {
    /// Numbers the candidates of a position that has at most `256 * V`, and returns them all.
    #[inline(always)]
    pub(super) fn rebuild(&mut self, position: &Position, solution: &Solution) -> IdSet<V> {
        let grid = position.grid();
        self.units.clone_from(position.units());
        (self.len, self.solution) = (0, IdSet::EMPTY);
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
            self.solution |= IdSet::of(self.ids[answer]);
            seats(answer).iter().for_each(|seat| self.true_member[seat.unit] = self.ids[answer]);
        }
        for id in self.ids() {
            let [cell, block, row, column] = self.seats[id];
            let sets = &self.unit_sets;
            self.weak[id] = (sets[cell.unit] | sets[block.unit] | sets[row.unit] | sets[column.unit]) - IdSet::of(id);
            let answers = &self.true_member;
            self.true_rivals[id] = [answers[cell.unit], answers[block.unit], answers[row.unit], answers[column.unit]];
        }
        all
    }

    /// Lists each candidate's weak links among those of `units`.
    #[inline(always)]
    pub(super) fn list_links(&mut self, units: &Units) {
        for id in self.ids() {
            self.lists[id] = self.in_link_order(id, units, IdSet::ALL);
        }
    }

    /// A candidate's weak links among those of `units`, in link order: its units' masks side by side, 16 bits each.
    #[inline(always)]
    pub(super) fn weak_places(&self, id: Id, units: &Units) -> u64 {
        let mut places = 0;
        for (slot, seat) in self.seats[id].iter().enumerate() {
            // A line's members in the candidate's own box come with the box.
            let others = if slot < 2 { !seat.bit } else { !(7 << (seat.bit.trailing_zeros() / 3 * 3)) };
            places |= u64::from(units[seat.unit] & others) << (16 * slot);
        }
        places
    }

    /// Takes the next rival out of a candidate's [`Self::weak_places`], or else gives [`NOBODY`].
    #[inline(always)]
    pub(super) fn next_rival(&self, id: Id, places: &mut u64) -> Id {
        let place = (*places | 1 << 63).trailing_zeros() as usize;
        *places &= places.wrapping_sub(1);
        self.members[self.seats[id][place / 16].unit][place % 16]
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + use<V> {
        (0..self.len).map(Id::new)
    }

    /// In the order of their indexes.
    #[inline(always)]
    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> + use<V> {
        (0..2 * self.len).map(|index| Literal::new(Id::new(index / 2), index % 2 == 1))
    }

    #[inline(always)]
    pub(super) fn id(&self, candidate: Candidate) -> Id {
        self.ids[candidate]
    }

    /// The candidates that a real position has lost other than by placing them.
    #[inline(always)]
    pub(super) fn removed(&self, state: &NetState<V>) -> IdSet<V> {
        IdSet::ALL - state.unknown - self.solution
    }

    /// The member of a unit for the lowest bit of `mask`.
    #[inline(always)]
    pub(super) fn member(&self, unit: Unit, mask: u16) -> Id {
        self.members[unit][mask.trailing_zeros() as usize % 16]
    }

    #[inline(always)]
    pub(super) fn members(&self, unit: Unit, mask: u16) -> impl Iterator<Item = Id> {
        bits(mask).map(
            #[inline(always)]
            move |place| self.members[unit][place % 16],
        )
    }

    /// All that were ever members of some units.
    #[inline(always)]
    pub(super) fn members_of(&self, units: UnitSet) -> IdSet<V> {
        let mut members = IdSet::EMPTY;
        for unit in units.iter() {
            members |= self.unit_sets[unit];
        }
        members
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

    /// The members of the first unit that two weakly linked candidates share.
    #[inline(always)]
    pub(super) fn first_shared_unit(&self, one: Id, other: Id) -> IdSet<V> {
        let slot = SHARED_SLOT[self.candidates[one].cell][self.candidates[other].cell];
        self.unit_sets[self.seats[one][usize::from(slot) % 4].unit]
    }

    /// The members of `set` that are weakly linked to `from` in `units`.
    #[inline(always)]
    pub(super) fn in_link_order(&self, from: Id, units: &Units, set: IdSet<V>) -> WeakList {
        let (mut ids, mut len, mut places) = ([from; 32], 0, self.weak_places(from, units));
        while places != 0 {
            let rival = self.next_rival(from, &mut places);
            ids[len % 32] = rival;
            len += usize::from(set.contains(rival));
        }
        ids[len % 32] = from;
        WeakList { ids, len: len as u8 }
    }

    #[inline(always)]
    pub(super) fn candidate_set(&self, set: IdSet<V>) -> CandidateSet {
        let mut candidates = CandidateSet::EMPTY;
        for id in set {
            candidates.insert(self.candidates[id]);
        }
        candidates
    }
}
