//! Finds the houses in which a subset may remove something.
//!
//! There are 255 sets of up to four digits, so each has a bit of one vector. For all of them at once, two sums over a
//! house count the cells that have no digit but the set's, and the cells that have any of them. A naked subset needs
//! as many of the first as the set has digits, and a hidden one as few of the second. Neither removes anything unless
//! the sums differ.

use fearless_simd::u64x4;

use crate::base::simd::*;
use crate::board::{DigitSet, Grid, HouseSet};
use crate::techniques::index::Places;

/// A bit for each set of up to four digits.
type SmallSets = [u64; 4];

const LARGEST: usize = 4;

#[repr(align(64))]
struct Tables {
    /// By a cell's candidates: the sets that hold them all, and the sets that hold any. A filled cell is in none.
    by_cell: [[SmallSets; 2]; 512],
    /// From size 1.
    of_size: [SmallSets; LARGEST],
}

static TABLES: Tables = {
    let (mut with_digit, mut of_size) = ([[0_u64; 4]; 9], [[0_u64; 4]; LARGEST]);
    let (mut digits, mut bit) = (1_usize, 0);
    while digits < 512 {
        let (size, mut rest) = (digits.count_ones() as usize, digits);
        while size <= LARGEST && rest != 0 {
            with_digit[rest.trailing_zeros() as usize][bit / 64] |= 1 << (bit % 64);
            of_size[size - 1][bit / 64] |= 1 << (bit % 64);
            rest &= rest - 1;
        }
        (digits, bit) = (digits + 1, bit + (size <= LARGEST) as usize);
    }
    let (mut by_cell, mut entry) = ([[[!0; 4], [0; 4]]; 512], 4_usize);
    while entry < 4 * 512 {
        let (digits, word) = (entry / 4, entry % 4);
        let (lowest, rest) = (with_digit[digits.trailing_zeros() as usize][word], digits & (digits - 1));
        by_cell[digits][0][word] = by_cell[rest][0][word] & lowest;
        by_cell[digits][1][word] = by_cell[rest][1][word] | lowest;
        entry += 1;
    }
    by_cell[0][0] = [0; 4];
    Tables { by_cell, of_size }
};

/// For naked and for hidden subsets, by size from 1.
#[derive(Debug, Default)]
pub(crate) struct ProductiveHouses([[HouseSet; LARGEST]; 2]);

impl ProductiveHouses {
    #[inline(always)]
    pub(crate) fn houses(&self, hidden: bool, size: usize) -> HouseSet {
        self.0[usize::from(hidden)][size - 1]
    }

    /// Whether no single or subset of any size removes anything. A larger one leaves a small one of the other kind.
    #[inline(always)]
    pub(crate) fn is_none(&self) -> bool {
        self.0.as_flattened().iter().fold(HouseSet::EMPTY, |any, &houses| any | houses).is_empty()
    }
}

/// Only houses that have changed are looked at again.
#[inline(always)]
pub(crate) fn productive<'a, S: Simd>(simd: S, grid: &Grid, places: &'a mut Places) -> &'a ProductiveHouses {
    let memo = &mut places.subsets;
    if memo.fresh == HouseSet::ALL {
        return &memo.value;
    }
    for houses in memo.value.0.as_flattened_mut() {
        *houses &= memo.fresh;
    }
    for house in !std::mem::replace(&mut memo.fresh, HouseSet::ALL) {
        let mut cells = [0; 9];
        for (at, &cell) in house.members().iter().enumerate() {
            cells[at] = grid.candidates(cell).bits();
        }
        let sets = productive_sets(simd, &cells);
        if !(sets[0] | sets[1]).simd_eq(0).all_true() {
            for (kind, &sets) in sets.iter().enumerate() {
                for size in 0..LARGEST {
                    let is_productive = !(sets & of_size(simd, size)).simd_eq(0).all_true();
                    memo.value.0[kind][size] |= HouseSet::from_bits(u32::from(is_productive) << house.index());
                }
            }
        }
    }
    &memo.value
}

/// The same gate for any nine masks: false if no subset of this size, in them or in their transpose, removes anything.
#[inline(always)]
pub(crate) fn may_be_productive<S: Simd>(simd: S, masks: &[u16; 9], size: usize) -> bool {
    let [naked, hidden] = productive_sets(simd, masks);
    size > LARGEST || !((naked | hidden) & of_size(simd, size - 1)).simd_eq(0).all_true()
}

#[inline(always)]
fn of_size<S: Simd>(simd: S, index: usize) -> u64x4<S> {
    u64x4::load_array_ref(simd, &TABLES.of_size[index])
}

/// The digits of the naked subsets, and of the hidden ones.
#[inline(always)]
fn productive_sets<S: Simd>(simd: S, cells: &[u16; 9]) -> [u64x4<S>; 2] {
    let none = u64x4::splat(simd, 0);
    let (mut within, mut meeting, mut unplaced, mut open) = ([none; 9], [none; 9], 0, 0);
    for at in 0..9 {
        let [all, any] = &TABLES.by_cell[usize::from(DigitSet::from_bits(cells[at]).bits())];
        (within[at], meeting[at]) = (u64x4::load_array_ref(simd, all), u64x4::load_array_ref(simd, any));
        (unplaced, open) = (unplaced | cells[at], open + u32::from(cells[at] != 0));
    }
    // Only in a house that cannot be completed do the numbers of cells and digits differ.
    if unplaced.count_ones() != open {
        return [!none; 2];
    }
    let ([enough_within, _], [_, too_many_meet]) = (against_size(simd, within), against_size(simd, meeting));
    let [_, with_placed] = &TABLES.by_cell[usize::from(DigitSet::from_bits(!unplaced).bits())];
    // The last bit stands for no set.
    let no_set = u64x4::load_array(simd, [0, 0, 0, 1 << 63]);
    [
        enough_within & too_many_meet,
        !(enough_within | too_many_meet | u64x4::load_array_ref(simd, with_placed) | no_set),
    ]
}

/// The sets that are counted at least as often as they have digits, and those that are counted more often.
#[inline(always)]
fn against_size<S: Simd>(simd: S, [a, b, c, d, e, f, g, h, i]: [u64x4<S>; 9]) -> [u64x4<S>; 2] {
    let ((p, x), (q, y), (r, z)) = (add(a, b, c), add(d, e, f), add(g, h, i));
    let ((ones, carried), (twos, fours)) = (add(p, q, r), add(x, y, z));
    let (two, four) = (twos | carried | fours, twos & carried | fours);
    // Entry n holds the sets that are counted more than n times.
    let over = [ones | two, two, ones & two | four, four, ones & four | fours & (twos | carried)];
    let [mut at_least, mut more] = [u64x4::splat(simd, 0); 2];
    for size in 0..LARGEST {
        at_least |= over[size] & of_size(simd, size);
        more |= over[size + 1] & of_size(simd, size);
    }
    [at_least, more]
}

/// The sum and the carry of each three bits.
#[inline(always)]
fn add<S: Simd>(a: u64x4<S>, b: u64x4<S>, c: u64x4<S>) -> (u64x4<S>, u64x4<S>) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
