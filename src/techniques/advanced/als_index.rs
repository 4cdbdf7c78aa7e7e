//! Every almost locked set of a position, smallest first.

use arrayvec::ArrayVec;

use super::lanes::{Lane, Lanes};
use super::numbering::Numbering;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, House, HouseKind, bits};

/// The statement that one of some candidates is true.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Statement<const W: usize> {
    pub(super) members: Lanes<W>,
    /// The candidates that are weakly linked to it.
    pub(super) targets: Lanes<W>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Als<const W: usize> {
    /// The candidates that see every occurrence of their digit in the set.
    pub(super) targets: Lanes<W>,
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
    /// The digits that have a target.
    pub(super) exposed: DigitSet,
    pub(super) house: House,
    /// For each digit, its entry in [`AlsIndex::occurrences`].
    occurrences: [u32; 9],
}

impl<const W: usize> Als<W> {
    #[inline(always)]
    pub(super) fn occurrence(&self, digit: Digit) -> usize {
        self.occurrences[digit] as usize
    }

    pub(super) fn described(&self) -> (CellSet, DigitSet) {
        (self.cells, self.digits)
    }
}

/// Calls `found(choice, union)` for each choice of n of the masks whose union has n + 1 bits.
#[inline(always)]
pub(super) fn almost_locked_choices(masks: &[u16], mut found: impl FnMut(u16, u16)) {
    let mut unions = [0; 512];
    for (at, &mask) in masks.iter().enumerate() {
        let (without, with) = unions.split_at_mut(1 << at);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | mask);
    }
    for (block, unions) in unions[..1 << masks.len()].chunks(64).enumerate() {
        let mut hits = 0u64;
        for (at, union) in unions.iter().enumerate() {
            hits |= u64::from(union.count_ones() == (64 * block + at).count_ones() + 1) << at;
        }
        bits(hits).for_each(|at| found((64 * block + at) as u16, unions[at]));
    }
}

/// Maps small keys to indexes, and is cleared in constant time.
#[derive(Debug, Default)]
pub(super) struct Interner {
    /// May hold stale indexes, which `keys` exposes.
    slots: Vec<u32>,
    keys: Vec<u32>,
}

impl Interner {
    #[inline(always)]
    pub(super) fn reset(&mut self, key_bound: usize) {
        self.keys.clear();
        self.slots.resize(key_bound.max(self.slots.len()), 0);
    }

    /// The key's index, counted in order of first use, and whether this is that use.
    #[inline(always)]
    pub(super) fn intern(&mut self, key: usize) -> (usize, bool) {
        let known = self.slots[key] as usize;
        if self.keys.get(known) == Some(&(key as u32)) {
            return (known, false);
        }
        self.slots[key] = self.keys.len() as u32;
        self.keys.push(key as u32);
        (self.keys.len() - 1, true)
    }
}

/// The open cells of a house. A choice of them is a mask over `cells`.
#[derive(Debug, Default)]
struct OpenCells {
    cells: ArrayVec<Cell, 9>,
    /// The choice that holds each digit.
    places: [u16; 9],
    first_key: usize,
}

#[derive(Debug, Default)]
pub(super) struct AlsIndex<const W: usize> {
    /// Only sets with a target, since no technique can use the others.
    pub(super) sets: Vec<Als<W>>,
    /// "This digit is in one of these cells", shared by the sets of a house. Its targets have the same digit.
    pub(super) occurrences: Vec<Statement<W>>,
    /// For each candidate, a bit set of the sets that it is a target of, in `words` words.
    targeted: Vec<u64>,
    pub(super) words: usize,
    houses: [OpenCells; 27],
    by_size: [Vec<(House, u16, DigitSet)>; 9],
    interner: Interner,
}

impl<const W: usize> AlsIndex<W> {
    #[inline(always)]
    pub(super) fn rebuild(&mut self, grid: &Grid, numbering: &Numbering<W>) {
        self.sets.clear();
        self.occurrences.clear();
        self.targeted.clear();
        self.list_choices(grid);
        for size in 1..9 {
            for at in 0..self.by_size[size].len() {
                let (house, choice, digits) = self.by_size[size][at];
                self.add(numbering, house, choice, digits);
            }
        }
        self.words = self.sets.len().div_ceil(64);
    }

    #[inline(always)]
    fn list_choices(&mut self, grid: &Grid) {
        self.by_size.iter_mut().for_each(Vec::clear);
        let mut keys = 0;
        for house in House::all() {
            let open = &mut self.houses[house];
            *open = OpenCells { first_key: keys, ..OpenCells::default() };
            let mut masks = ArrayVec::<u16, 9>::new();
            // Choices within one row or column of a box belong to that line, and single cells to their row.
            let mut lines = [0u16; 6];
            for (at, cell) in (grid.open() & house.cells()).iter().enumerate() {
                let mask = grid.candidates(cell).bits();
                open.cells.push(cell);
                masks.push(mask);
                (0..9).for_each(|digit| open.places[digit] |= (mask >> digit & 1) << at);
                lines[cell.row() % 3] |= 1 << at;
                lines[3 + cell.column() % 3] |= 1 << at;
            }
            keys += 9 << masks.len();
            almost_locked_choices(&masks, |choice, digits| {
                let is_repeat = match house.kind() {
                    HouseKind::Row => false,
                    HouseKind::Column => choice.is_power_of_two(),
                    HouseKind::Block => lines.iter().fold(false, |within, line| within | (choice & !line == 0)),
                };
                if !is_repeat {
                    self.by_size[choice.count_ones() as usize].push((house, choice, DigitSet::from_bits(digits)));
                }
            });
        }
        self.interner.reset(keys);
    }

    #[inline(always)]
    fn add(&mut self, numbering: &Numbering<W>, house: House, choice: u16, digits: DigitSet) {
        let open = &self.houses[house];
        let (mut cells, mut inside) = (CellSet::EMPTY, Lanes::EMPTY);
        for at in bits(choice) {
            cells.insert(open.cells[at]);
            inside |= numbering.in_cell[open.cells[at]];
        }
        let mut set =
            Als { targets: Lanes::EMPTY, cells, digits, exposed: DigitSet::EMPTY, house, occurrences: [0; 9] };
        for digit in digits {
            let places = open.places[digit] & choice;
            let (index, is_new) = self.interner.intern(open.first_key + 9 * usize::from(places) + digit.index());
            if is_new {
                let mut targets = numbering.of_digit[digit];
                for at in bits(places) {
                    targets &= numbering.in_peers[open.cells[at]];
                }
                self.occurrences.push(Statement { members: inside & numbering.of_digit[digit], targets });
            }
            let targets = self.occurrences[index].targets;
            set.occurrences[digit] = index as u32;
            set.targets |= targets;
            set.exposed |= DigitSet::from_bits(u16::from(!targets.is_empty()) << digit.index());
        }
        if !set.exposed.is_empty() {
            self.sets.push(set);
        }
    }

    /// Prepares [`Self::targeted_by`].
    #[inline(always)]
    pub(super) fn index_targets(&mut self, candidates: usize) {
        if !self.targeted.is_empty() {
            return;
        }
        self.targeted.resize(candidates * self.words, 0);
        for (index, set) in self.sets.iter().enumerate() {
            for lane in set.targets {
                self.targeted[lane * self.words + index / 64] |= 1 << (index % 64);
            }
        }
    }

    /// The sets that lose a digit if this candidate is true, as a bit set.
    #[inline(always)]
    pub(super) fn targeted_by(&self, lane: Lane) -> &[u64] {
        &self.targeted[lane * self.words..][..self.words]
    }

    /// The members of a bit set of sets.
    #[inline(always)]
    pub(super) fn select<'a>(
        &'a self,
        words: impl IntoIterator<Item = u64, IntoIter: Clone + 'a>,
    ) -> impl Iterator<Item = &'a Als<W>> + Clone {
        words.into_iter().enumerate().flat_map(move |(word, set)| bits(set).map(move |at| &self.sets[64 * word + at]))
    }
}
