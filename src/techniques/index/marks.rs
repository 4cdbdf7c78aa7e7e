//! Bit sets over the candidates of one position. A typical position fits one 256-bit vector.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// The width, in words, that holds the candidates of nearly every position.
pub(crate) const NARROW: usize = 4;
/// The width that holds all 729.
pub(crate) const WIDE: usize = 12;

/// A pencil mark: a candidate, by its number in its position: see [`Numbering`](super::numbering::Numbering).
pub(crate) type Mark = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct MarkSet<const W: usize>([u64; W]);

impl<const W: usize> MarkSet<W> {
    pub(crate) const EMPTY: Self = Self([0; W]);
    pub(crate) const CAPACITY: usize = 64 * W;

    /// Setting one word of a vector stalls the next load of it, so single marks and ranges come from this table.
    const BELOW: &[Self] = &{
        let mut table = [Self::EMPTY; 64 * WIDE + 1];
        let mut mark = 0;
        while mark < Self::CAPACITY {
            table[mark + 1] = table[mark];
            table[mark + 1].0[mark / 64] |= 1 << (mark % 64);
            mark += 1;
        }
        table
    };

    #[inline(always)]
    pub(crate) fn below(end: Mark) -> Self {
        Self::BELOW[end]
    }

    #[inline(always)]
    pub(crate) fn of(mark: Mark) -> Self {
        Self::below(mark + 1) ^ Self::below(mark)
    }

    #[inline(always)]
    pub(crate) fn all_if(condition: bool) -> Self {
        Self([u64::from(condition).wrapping_neg(); W])
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn contains(&self, mark: Mark) -> bool {
        self.0[mark / 64 % W] >> (mark % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_subset_of(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<Mark> {
        self.into_iter().next()
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for at in 0..W {
            self.0[at] = join(self.0[at], other.0[at]);
        }
        self
    }

    /// Swaps the rows and columns of a square bit matrix.
    #[inline(always)]
    pub(crate) fn transpose(rows: &[Self], columns: &mut Vec<Self>) {
        columns.clear();
        columns.resize(rows.len(), Self::EMPTY);
        Self::transpose_into(rows, |&row| row, columns);
    }

    /// Writes a bit for each row into each of the `columns`, which start empty.
    #[inline(always)]
    pub(crate) fn transpose_into<T, const V: usize>(
        rows: &[T],
        marks: impl Fn(&T) -> Self,
        columns: &mut [MarkSet<V>],
    ) {
        for (word, band) in rows.chunks(64).enumerate() {
            // Each word of the 64 rows is a square of its own, and all of them are turned at once.
            let mut squares = [Self::EMPTY; 64];
            for (square, row) in squares.iter_mut().zip(band) {
                *square = marks(row);
            }
            let mut low_halves = u64::MAX;
            for half in [32, 16, 8, 4, 2, 1] {
                low_halves ^= low_halves << half;
                for pair in 0..32 {
                    let upper = pair + (pair & !(half - 1));
                    let swapped = squares[upper].zip(squares[upper + half], |a, b| (a >> half ^ b) & low_halves);
                    squares[upper] = squares[upper].zip(swapped, |a, swapped| a ^ swapped << half);
                    squares[upper + half] ^= swapped;
                }
            }
            for (mark, column) in columns.iter_mut().enumerate() {
                column.0[word] = squares[mark % 64].0[mark / 64];
            }
        }
    }
}

impl<const W: usize> Default for MarkSet<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident, $join:expr) => {
        impl<const W: usize> $op for MarkSet<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
        impl<const W: usize> $assign for MarkSet<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.zip(other, $join);
            }
        }
    };
}
operator!(BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub SubAssign sub_assign, |a, b| a & !b);

/// Ascending. It branches only at the end, since the gaps between words are too irregular to predict.
#[derive(Clone)]
pub(crate) struct MarkIter<const W: usize> {
    words: [u64; W],
    /// A bit for each word that is not yet zero.
    occupied: u32,
}

impl<const W: usize> Iterator for MarkIter<W> {
    type Item = Mark;

    #[inline(always)]
    fn next(&mut self) -> Option<Mark> {
        if self.occupied == 0 {
            return None;
        }
        let at = self.occupied.trailing_zeros() as usize % W;
        let word = self.words[at];
        let rest = word & word.wrapping_sub(1);
        self.words[at] = rest;
        self.occupied &= self.occupied - u32::from(rest == 0);
        Some(at * 64 + word.trailing_zeros() as usize)
    }
}

impl<const W: usize> IntoIterator for MarkSet<W> {
    type Item = Mark;
    type IntoIter = MarkIter<W>;

    #[inline(always)]
    fn into_iter(self) -> MarkIter<W> {
        let occupied = (0..W).fold(0, |occupied, at| occupied | u32::from(self.0[at] != 0) << at);
        MarkIter { words: self.0, occupied }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn transposing_swaps_every_bit() {
        let mut random = Random::new(1, 0);
        for size in [1, 63, 64, 150, 256] {
            let mut row = || MarkSet::<NARROW>([(); NARROW].map(|()| random.word())) & MarkSet::below(size);
            let rows: Vec<_> = (0..size).map(|_| row()).collect();
            let mut columns = Vec::new();
            MarkSet::transpose(&rows, &mut columns);
            for (mark, column) in columns.iter().enumerate() {
                assert!(column.into_iter().eq((0..size).filter(|&row| rows[row].contains(mark))));
            }
        }
    }
}
