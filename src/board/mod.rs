//! Cells, digits, houses, their bit sets, and the grids made of them.

mod candidate;
mod canonical;
mod cell;
mod digit;
mod grid;
mod house;
mod isomorph;
pub(crate) mod lanes;
mod puzzle;

pub use candidate::Candidate;
pub(crate) use candidate::{CandidateSet, Conclusion};
pub use cell::Cell;
pub(crate) use cell::CellSet;
pub use digit::Digit;
pub(crate) use digit::DigitSet;
pub(crate) use grid::Grid;
pub(crate) use house::{House, HouseKind, HouseSet};
pub(crate) use isomorph::Isomorph;
pub use puzzle::{ParsePuzzleError, Puzzle, Solution};

/// The indexes of a word's set bits, ascending.
#[inline(always)]
pub(crate) fn bits(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = word.into();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            (rest != 0).then(|| {
                let index = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                index
            })
        },
    )
}

/// Lets a bounded index type subscript arrays of its own length, with no bounds check.
macro_rules! indexes_arrays {
    ($index:ty, $len:expr) => {
        impl<T> std::ops::Index<$index> for [T; $len] {
            type Output = T;
            #[inline(always)]
            fn index(&self, index: $index) -> &T {
                &self[index.index()]
            }
        }
        impl<T> std::ops::IndexMut<$index> for [T; $len] {
            #[inline(always)]
            fn index_mut(&mut self, index: $index) -> &mut T {
                &mut self[index.index()]
            }
        }
    };
}
pub(crate) use indexes_arrays;

/// Lets such a type be a member of a [`BitSet`](crate::base::bit_set::BitSet) too.
macro_rules! numbered {
    ($index:ty, $count:literal, $new:path) => {
        $crate::board::indexes_arrays!($index, $count);

        impl $crate::base::bit_set::Numbered for $index {
            const COUNT: usize = $count;

            #[inline(always)]
            fn bit(self) -> usize {
                self.index()
            }
            #[inline(always)]
            fn from_bit(bit: usize) -> Self {
                $new(bit)
            }
        }
    };
}
use numbered;
