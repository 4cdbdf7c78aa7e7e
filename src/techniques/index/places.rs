//! Where each digit can go in each house, kept up to date by replaying only the candidates that changed.

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet, bits};

/// Three masks for a cell: its bit among the members of its row, its column and its box.
static MEMBER_BITS: [[u16; 3]; 81] = {
    let mut masks = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        masks[cell] = [1 << column, 1 << row, 1 << (row % 3 * 3 + column % 3)];
        cell += 1;
    }
    masks
};

#[derive(Debug, Default)]
pub(crate) struct Places {
    seen: CandidateSet,
    /// By house and digit. Bit `i` stands for the house's member `i`.
    masks: [[u16; 9]; 27],
    /// For each digit, the houses that confine it to an intersection and so remove it elsewhere.
    pub(crate) locking: Memo<DigitSet, [HouseSet; 9]>,
    /// For naked and for hidden subsets, by size from 2, the houses in which one may remove something.
    pub(crate) subsets: Memo<HouseSet, [[HouseSet; 3]; 2]>,
}

/// A result that is worked out in parts, and the parts that no change has touched since.
#[derive(Debug, Default)]
pub(crate) struct Memo<Parts, T> {
    pub(crate) fresh: Parts,
    pub(crate) value: T,
}

impl Places {
    #[inline(always)]
    pub(crate) fn update(&mut self, grid: &Grid) {
        let (mut digits, mut houses) = (DigitSet::EMPTY, HouseSet::EMPTY);
        for digit in Digit::all() {
            for cell in self.seen[digit] ^ grid.positions(digit) {
                digits.insert(digit);
                for (house, bit) in cell.houses().into_iter().zip(MEMBER_BITS[cell]) {
                    self.masks[house][digit] ^= bit;
                    houses = houses.with(house);
                }
            }
        }
        self.seen = *grid.all_candidates();
        self.locking.fresh -= digits;
        self.subsets.fresh -= houses;
    }

    /// The places of `digit`, as bits over the members of `house`.
    #[inline(always)]
    pub(crate) fn of(&self, house: House, digit: Digit) -> u16 {
        self.masks[house][digit]
    }

    /// The places of each digit.
    #[inline(always)]
    pub(crate) fn in_house(&self, house: House) -> &[u16; 9] {
        &self.masks[house]
    }

    /// The houses in which `digit` has exactly two places.
    #[inline(always)]
    pub(crate) fn conjugate_houses(&self, digit: Digit) -> HouseSet {
        let mut houses = 0;
        for house in House::all() {
            houses |= u32::from(self.of(house, digit).count_ones() == 2) << house.index();
        }
        HouseSet::from_bits(houses)
    }

    /// The two places of `digit` in one of its [conjugate houses](Self::conjugate_houses).
    #[inline(always)]
    pub(crate) fn pair(&self, house: House, digit: Digit) -> [Cell; 2] {
        let mask = self.of(house, digit);
        [mask.trailing_zeros(), mask.ilog2()].map(|member| house.members()[member as usize])
    }
}

/// The members of a house that a mask picks.
#[inline(always)]
pub(crate) fn members(house: House, mask: u16) -> CellSet {
    bits(mask).map(|member| house.members()[member]).collect()
}
