//! Cells, digits, houses, their bit sets, and the grids made of them.

mod candidate;
mod canonical;
mod cell;
mod cell_set;
mod digit;
mod grid;
mod house;
mod house_set;
mod isomorph;
mod puzzle;

pub use candidate::Candidate;
pub(crate) use candidate::CandidateSet;
pub use cell::Cell;
pub(crate) use cell_set::CellSet;
pub use digit::Digit;
pub(crate) use digit::DigitSet;
pub(crate) use grid::Grid;
pub(crate) use house::{House, HouseKind};
pub(crate) use house_set::HouseSet;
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

/// Gives a newtype over an integer the set operators `&`, `|`, `^` and `-`.
macro_rules! set_operators {
    ($set:ty) => {
        $crate::board::set_operators!($set, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        $crate::board::set_operators!($set, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        $crate::board::set_operators!($set, BitXor bitxor BitXorAssign bitxor_assign, |a, b| a ^ b);
        $crate::board::set_operators!($set, Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    ($set:ty, $op:ident $method:ident $assign:ident $assign_method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
        impl std::ops::$assign for $set {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}
use set_operators;

/// Lets a bounded index type subscript arrays of its own length, with no bounds check.
macro_rules! indexes_arrays {
    ($index:ty, $len:literal) => {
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
use indexes_arrays;
