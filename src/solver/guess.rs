//! Chooses a candidate to branch on, in every lane at once.

use crate::base::simd::{ExtractToken, Select, Simd, SimdBase, thrice};
use crate::board::lanes::{FIELD, FIELD_BITS, GUARDS, LaneGrids, ONES, Words, decrement, other_bands, word_at};

/// A field holds a cell's rank above the index of its word.
const INDEX_BITS: u32 = 5;

/// A cell for each lane.
pub(super) struct Guess<S: Simd> {
    word: Words<S>,
    /// The cell's bits in that word, or none in a lane that does not branch.
    field: Words<S>,
}

impl<S: Simd> Guess<S> {
    /// Prefers cells of two candidates, and among them the one with the most open cells in its houses.
    #[inline(always)]
    pub(super) fn choose(simd: S, grids: &LaneGrids<S>, lanes: S::mask32s) -> Self {
        let zero = Words::<S>::splat(simd, 0);
        let mut kinds = [(zero, zero); 27];
        let (mut rows, mut boxes, mut columns) = ([zero; 3], [zero; 3], [[zero; 3]; 3]);
        thrice!(stack => thrice!(column => {
            let mut in_triad = zero;
            thrice!(row => {
                let cell = grids[word_at(row, stack, column)];
                let rest = cell & decrement::<S>(cell);
                let less_one = decrement::<S>(rest);
                let open = less_one & GUARDS;
                let pair = open & !decrement::<S>(rest & less_one);
                kinds[word_at(row, stack, column)] = (open, pair);
                let weight = open >> (9 - INDEX_BITS);
                rows[row] += weight;
                in_triad += weight;
            });
            boxes[stack] += in_triad;
            let [next, last] = other_bands::<S>(in_triad);
            columns[stack][column] = (in_triad + next + last) & (ONES * 0x3ff);
        }));

        let mut best = [zero; 3];
        thrice!(stack => thrice!(column => {
            let shared = boxes[stack] + columns[stack][column];
            thrice!(row => {
                let index = word_at(row, stack, column);
                let (open, pair) = kinds[index];
                let rank = (shared + rows[row]) & ((pair << 1) - (pair >> 9));
                let key = rank | (open >> (9 - INDEX_BITS)) | (ONES * index as u32);
                thrice!(band => best[band] = best[band].max(key & 0x3ff << (FIELD_BITS * band as u32)));
            });
        }));
        let best = thrice!(band => best[band] >> (FIELD_BITS * band as u32));
        let key = best[0].max(best[1]).max(best[2]);
        let field = thrice!(band => Words::<S>::splat(simd, FIELD << (FIELD_BITS * band as u32)));
        let field = key.simd_eq(best[0]).select(field[0], key.simd_eq(best[1]).select(field[1], field[2]));
        Self { word: key & ((1 << INDEX_BITS) - 1), field: lanes.select(field, zero) }
    }

    /// A word without the cell's lowest candidate, and with that one alone.
    #[inline(always)]
    pub(super) fn branches(&self, index: usize, words: Words<S>) -> [Words<S>; 2] {
        let cell = self.word.simd_eq(index as u32).select(words & self.field, Words::<S>::splat(words.token(), 0));
        let rest = cell & (cell - 1);
        [words ^ cell ^ rest, words ^ rest]
    }
}
