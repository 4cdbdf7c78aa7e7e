//! The candidates of a position in which singles have stalled, numbered, and the constraints among them.

use std::ops::Range;

use super::candidates::placed;
use crate::board::lanes::{FIELD_BITS, Packed, WORDS};
use crate::board::{Candidate, Cell, Digit, bits};

/// One for each cell, and one for each digit in each house.
const CONSTRAINTS: usize = 81 + 27 * 9;

/// The numbers of a constraint's candidates, and then padding.
pub(super) type Members = [u16; 9];

pub(super) struct Constraints {
    /// Those of the open cells. A candidate's number is its place here.
    pub(super) candidates: Vec<Candidate>,
    pub(super) open_cells: usize,
    /// The smallest first.
    members: [Members; CONSTRAINTS],
    /// Where those of each size end.
    ends: [usize; 10],
}

impl Constraints {
    pub(super) fn new(position: &Packed) -> Self {
        let (mut candidates, placed) = (Vec::with_capacity(256), placed(*position));
        let (mut unsorted, mut sizes) = ([Members::default(); CONSTRAINTS], [0_u8; CONSTRAINTS]);
        for word in 0..WORDS {
            for bit in bits(position.0[word] ^ placed.0[word]) {
                let (band, digit) = (bit / FIELD_BITS as usize, bit % FIELD_BITS as usize);
                let cell = Cell::new(word + WORDS * band);
                let [row, column, block] = cell.houses();
                let in_house = |house: usize| 81 + 27 * digit + house;
                for at in [cell.index(), in_house(row.index()), in_house(column.index()), in_house(block.index())] {
                    unsorted[at][usize::from(sizes[at])] = candidates.len() as u16;
                    sizes[at] += 1;
                }
                candidates.push(Candidate::new(cell, Digit::from_index(digit)));
            }
        }
        // A counting sort, which moves each entry of `ends` from the start of its size to the end.
        let (mut members, mut ends) = (unsorted, [0; 10]);
        sizes.iter().for_each(|&size| ends[usize::from(size)] += 1);
        let mut total = 0;
        ends.iter_mut().for_each(|end| (*end, total) = (total, total + *end));
        for at in 0..CONSTRAINTS {
            let end = &mut ends[usize::from(sizes[at])];
            members[*end] = unsorted[at];
            *end += 1;
        }
        Self { candidates, open_cells: sizes[..81].iter().filter(|&&size| size > 0).count(), members, ends }
    }

    #[inline(always)]
    pub(super) fn of_size(&self, size: usize) -> &[Members] {
        &self.members[self.ends[size - 1]..self.ends[size]]
    }

    #[inline(always)]
    pub(super) fn numbers(&self) -> Range<usize> {
        0..self.candidates.len()
    }

    /// The word of a packed grid that holds a candidate, and its bit there.
    #[inline(always)]
    pub(super) fn packed(&self, number: usize) -> (usize, u32) {
        let Candidate { cell, digit } = self.candidates[number];
        (cell.index() % WORDS, 1 << digit.index() << (FIELD_BITS * (cell.index() / WORDS) as u32))
    }
}
