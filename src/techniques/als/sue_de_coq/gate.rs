//! Rules out most crossings without listing their sides, where each side must absorb something.
//!
//! Each choice of cells in a house gets a lane with its claim: its digits of the crossing, and one more bit if it
//! absorbs under half of the spare digits. The claims of an instance's two sides have no bit in common.

use fearless_simd::u16x16;

use super::Crossing;
use crate::base::simd::*;
use crate::board::{Grid, House, bits};
use crate::techniques::index::{SIZES, unions_of_four};

const UNDER_HALF: u16 = 1 << 9;
/// Seven digits from outside, which no side can afford.
const NO_CELL: u16 = !0o777;

/// A house has at most seven cells outside the crossing, and a vector holds the choices among four.
type Claims = [[u16; 16]; 8];

pub(super) struct CrossingGate {
    /// The candidates of each house's cells, and then [`NO_CELL`].
    cells: [[u16; 16]; 27],
    claims: [Claims; 2],
}

impl CrossingGate {
    #[inline(always)]
    pub(super) fn new(grid: &Grid) -> Self {
        let mut cells = [[NO_CELL; 16]; 27];
        for house in House::all() {
            for (at, &cell) in house.members().iter().enumerate() {
                cells[house][at] = grid.candidates(cell).bits();
            }
        }
        Self { cells, claims: Default::default() }
    }

    #[inline(always)]
    pub(super) fn admits<S: Simd>(&mut self, simd: S, crossing: &Crossing) -> bool {
        let [line, block] = crossing.houses();
        let vectors = [self.list_claims(simd, crossing, line, 0), self.list_claims(simd, crossing, block, 1)];
        let mut least_common = u16x16::splat(simd, u16::MAX);
        for in_line in &self.claims[0][..vectors[0]] {
            for in_block in &self.claims[1][..vectors[1]] {
                for &claim in in_line {
                    least_common = least_common.min(u16x16::load_array_ref(simd, in_block) & claim);
                }
            }
        }
        least_common.simd_eq(0).any_true()
    }

    /// Returns the number of vectors. A choice that is no side claims every bit.
    #[inline(always)]
    fn list_claims<S: Simd>(
        &mut self,
        simd: S,
        crossing: &Crossing,
        (house, taken): (House, u16),
        side: usize,
    ) -> usize {
        let (cells, claims, inside) = (&self.cells[house], &mut self.claims[side], crossing.digits.bits());
        // The other side needs two of the crossing's digits.
        let too_many = inside.count_ones() as i16 - 1;
        let masks = u16x16::load_array_ref(simd, cells);
        let is_usable = (masks & inside).count_ones().cast_signed().simd_lt(too_many) & !masks.simd_eq(0);
        let (mut usable, mut first) = (is_usable.to_bitmask() as u16 & !taken, [0; 4]);
        for mask in &mut first {
            *mask = cells[usable.trailing_zeros() as usize % 16];
            usable &= usable - 1;
        }
        let (low, rest) = (unions_of_four(simd, first), usable & !NO_CELL);
        let (mut vectors, mut high) = (0, 0);
        loop {
            let unions = low | bits(high).fold(0, |union, at| union | cells[at]);
            let sizes = u16x16::load_array(simd, SIZES) + u16::count_ones(high) as u16;
            let absorbs = (sizes - (unions & !inside).count_ones()).cast_signed();
            let is_side = absorbs.simd_gt(0) & (unions & inside).count_ones().cast_signed().simd_lt(too_many);
            let under_half = (absorbs + absorbs).simd_lt(crossing.spare() as i16).to_vector().cast_unsigned();
            let claim = unions & inside | under_half & UNDER_HALF | (!is_side).to_vector().cast_unsigned();
            claims[vectors % 8] = claim.to_array();
            (vectors, high) = (vectors + 1, high.wrapping_sub(rest) & rest);
            if high == 0 {
                return vectors;
            }
        }
    }
}
