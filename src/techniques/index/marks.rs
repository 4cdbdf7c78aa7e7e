//! Bit sets over the candidates of one position. A typical position fits one 256-bit vector.

use crate::base::wide_set::WideSet;

/// The width, in vectors, that holds the candidates of nearly every position.
pub(crate) const NARROW: usize = 1;
/// The width that holds all 729.
pub(crate) const WIDE: usize = 3;

/// A pencil mark: a candidate, by its number in its position: see [`Numbering`](super::numbering::Numbering).
pub(crate) type Mark = usize;

pub(crate) type MarkSet<const W: usize> = WideSet<Mark, W>;

impl<const W: usize> MarkSet<W> {
    /// Setting one word of a vector stalls the next load of it, so ranges come from this table.
    const BELOW: &[Self] = &{
        let (mut table, mut words, mut mark) = ([Self::EMPTY; 256 * WIDE + 1], [[0; 4]; W], 0);
        while mark < Self::CAPACITY {
            words[mark / 256][mark / 64 % 4] |= 1 << (mark % 64);
            table[mark + 1] = Self::from_words(words);
            mark += 1;
        }
        table
    };

    #[inline(always)]
    pub(crate) fn below(end: Mark) -> Self {
        Self::BELOW[end]
    }

    #[inline(always)]
    pub(crate) fn all_if(condition: bool) -> Self {
        Self::from_words([[u64::from(condition).wrapping_neg(); 4]; W])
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
            let mut squares = [Self::EMPTY; 64];
            for (square, row) in squares.iter_mut().zip(band) {
                *square = marks(row);
            }
            Self::transpose_squares(&mut squares);
            for (mark, column) in columns.iter_mut().enumerate() {
                column.words_mut()[word] = squares[mark % 64].words()[mark / 64];
            }
        }
    }
}

/// Ascending. It branches only at the end, since the gaps between words are too irregular to predict.
#[derive(Clone)]
pub(crate) struct MarkIter<const W: usize> {
    rest: MarkSet<W>,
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
        let at = self.occupied.trailing_zeros() as usize % (4 * W);
        let word = self.rest.words()[at];
        let rest = word & word.wrapping_sub(1);
        self.rest.words_mut()[at] = rest;
        self.occupied &= self.occupied - u32::from(rest == 0);
        Some(at * 64 + word.trailing_zeros() as usize)
    }
}

impl<const W: usize> IntoIterator for MarkSet<W> {
    type Item = Mark;
    type IntoIter = MarkIter<W>;

    #[inline(always)]
    fn into_iter(self) -> MarkIter<W> {
        let occupied = (0..4 * W).fold(0, |occupied, at| occupied | u32::from(self.words()[at] != 0) << at);
        MarkIter { rest: self, occupied }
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
            let mut row = || MarkSet::from_words([[(); 4].map(|()| random.word())]) & MarkSet::below(size);
            let rows: Vec<_> = (0..size).map(|_| row()).collect();
            let mut columns = Vec::new();
            MarkSet::transpose(&rows, &mut columns);
            for (mark, column) in columns.iter().enumerate() {
                assert!(column.into_iter().eq((0..size).filter(|&row| rows[row].contains(mark))));
            }
        }
    }
}
