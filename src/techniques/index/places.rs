//! Where each digit can go in each house, kept up to date by replaying only the candidates that changed.

use fearless_simd::u16x32;

use crate::base::simd::*;
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet, bits};
use crate::techniques::subsets::ProductiveHouses;

/// Some cells, as a mask for each house and then padding. Bit `i` stands for the house's member `i`.
pub(crate) type ByHouse = [u16; 32];

/// Each cell alone.
pub(crate) static AT_CELL: [ByHouse; 81] = around_each_cell(false);
/// Each cell with its peers.
pub(crate) static IN_SIGHT: [ByHouse; 81] = around_each_cell(true);

const fn around_each_cell(with_peers: bool) -> [ByHouse; 81] {
    let mut table = [[0; 32]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (cell, row, column) = (pair / 81, pair % 81 / 9, pair % 9);
        if cell == pair % 81 || with_peers && Cell::new(cell).peers().bits() >> (pair % 81) & 1 == 1 {
            table[cell][row] |= 1 << column;
            table[cell][9 + column] |= 1 << row;
            table[cell][18 + row / 3 * 3 + column / 3] |= 1 << (row % 3 * 3 + column % 3);
        }
        pair += 1;
    }
    table
}

#[derive(Debug, Default)]
pub(crate) struct Places {
    seen: CandidateSet,
    /// By digit.
    masks: [ByHouse; 9],
    conjugate_houses: [HouseSet; 9],
    /// For each digit, the houses that confine it to an intersection and so remove it elsewhere.
    pub(crate) locking: Memo<DigitSet, [HouseSet; 9]>,
    pub(crate) subsets: Memo<HouseSet, ProductiveHouses>,
    /// The houses that are as they were in the last position that had no Sue de Coq.
    pub(crate) without_sue_de_coq: HouseSet,
}

/// A result that is worked out in parts, and the parts that no change has touched since.
#[derive(Debug, Default)]
pub(crate) struct Memo<Parts, T> {
    pub(crate) fresh: Parts,
    pub(crate) value: T,
}

impl Places {
    pub(crate) fn update(&mut self, isa: Isa, grid: &Grid) {
        dispatch!(isa, simd => {
            let (mut digits, mut anywhere) = (0, u16x32::splat(simd, 0));
            for digit in Digit::all() {
                digits |= u16::from(self.seen[digit] != grid.positions(digit)) << digit.index();
            }
            for digit in DigitSet::from_bits(digits) {
                let mut changed = u16x32::splat(simd, 0);
                for cell in self.seen[digit] ^ grid.positions(digit) {
                    changed |= u16x32::load_array_ref(simd, &AT_CELL[cell]);
                }
                let masks = u16x32::load_array_ref(simd, &self.masks[digit]) ^ changed;
                self.conjugate_houses[digit] = HouseSet::from_bits(masks.count_ones().simd_eq(2).to_bitmask() as u32);
                (self.masks[digit], self.seen[digit]) = (masks.to_array(), grid.positions(digit));
                anywhere |= changed;
            }
            let unchanged = HouseSet::from_bits(anywhere.simd_eq(0).to_bitmask() as u32);
            self.locking.fresh -= DigitSet::from_bits(digits);
            self.subsets.fresh &= unchanged;
            self.without_sue_de_coq &= unchanged;
        });
    }

    /// The places of `digit`, as bits over the members of `house`.
    #[inline(always)]
    pub(crate) fn of(&self, house: House, digit: Digit) -> u16 {
        self.masks[digit][house.index()]
    }

    /// The places of each digit.
    #[inline(always)]
    pub(crate) fn in_house(&self, house: House) -> [u16; 9] {
        std::array::from_fn(|digit| self.masks[digit][house.index()])
    }

    /// The houses in which `digit` has exactly two places.
    #[inline(always)]
    pub(crate) fn conjugate_houses(&self, digit: Digit) -> HouseSet {
        self.conjugate_houses[digit]
    }

    /// Those of them in which each place sees one of two cells, and is neither.
    #[inline(always)]
    pub(crate) fn conjugate_houses_in_sight<S: Simd>(
        &self,
        simd: S,
        digit: Digit,
        [one, other]: [Cell; 2],
    ) -> HouseSet {
        let in_sight = u16x32::load_array_ref(simd, &IN_SIGHT[one]) | u16x32::load_array_ref(simd, &IN_SIGHT[other]);
        let own = u16x32::load_array_ref(simd, &AT_CELL[one]) | u16x32::load_array_ref(simd, &AT_CELL[other]);
        let beyond = u16x32::load_array_ref(simd, &self.masks[digit]) & !(in_sight ^ own);
        self.conjugate_houses[digit] & HouseSet::from_bits(beyond.simd_eq(0).to_bitmask() as u32)
    }

    /// The two places of `digit` in one of its [conjugate houses](Self::conjugate_houses).
    #[inline(always)]
    pub(crate) fn pair(&self, house: House, digit: Digit) -> [Cell; 2] {
        let mask = self.of(house, digit);
        [house.members()[mask.trailing_zeros() as usize], house.members()[mask.ilog2() as usize]]
    }
}

/// The members of a house that a mask picks.
#[inline(always)]
pub(crate) fn members(house: House, mask: u16) -> CellSet {
    bits(mask).map(|member| house.members()[member]).collect()
}
