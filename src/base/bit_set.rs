//! A set of cells, digits or houses in one machine word.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A type whose values are numbered from 0.
pub(crate) trait Numbered: Copy {
    const COUNT: usize;

    /// Below [`Self::COUNT`].
    fn bit(self) -> usize;

    fn from_bit(bit: usize) -> Self;
}

/// An unsigned integer that holds a [`BitSet`].
pub(crate) trait BitWord:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const ZERO: Self;

    fn single(bit: usize) -> Self;
    fn below(bit: usize) -> Self;
    fn count(self) -> usize;
    fn lowest(self) -> usize;
    fn without_lowest(self) -> Self;
}

/// Bit `i` of the word stands for the value numbered `i`. No bit from `T::COUNT` up is ever set.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct BitSet<T, W>(W, PhantomData<T>);

/// A load beats a variable 128-bit shift.
static SINGLE_BITS: [u128; 128] = {
    let mut words = [0; 128];
    let mut bit = 0;
    while bit < 128 {
        words[bit] = 1 << bit;
        bit += 1;
    }
    words
};

/// Tables of sets are built in `const` code, which cannot call a trait, so each word gets those items by itself.
macro_rules! bit_word {
    ($word:ty, |$bit:ident| $single:expr) => {
        impl BitWord for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn single($bit: usize) -> Self {
                $single
            }
            #[inline(always)]
            fn below(bit: usize) -> Self {
                (1 << bit) - 1
            }
            #[inline(always)]
            fn count(self) -> usize {
                self.count_ones() as usize
            }
            #[inline(always)]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }

        impl<T: Numbered> BitSet<T, $word> {
            pub(crate) const ALL: Self = Self((1 << T::COUNT) - 1, PhantomData);

            /// Bits from `T::COUNT` up are dropped.
            #[inline(always)]
            pub(crate) const fn from_bits(bits: $word) -> Self {
                Self(bits & Self::ALL.0, PhantomData)
            }

            #[inline(always)]
            pub(crate) const fn bits(self) -> $word {
                // The narrowest sets index tables, which then need no bounds check.
                if <$word>::BITS == 16 {
                    // SAFETY: no constructor or operator sets a bit from `T::COUNT` up.
                    unsafe { std::hint::assert_unchecked(self.0 <= Self::ALL.0) };
                }
                self.0
            }
        }
    };
}
bit_word!(u16, |bit| 1 << bit);
bit_word!(u32, |bit| 1 << bit);
bit_word!(u128, |bit| SINGLE_BITS[bit]);

impl<T: Numbered, W: BitWord> BitSet<T, W> {
    pub(crate) const EMPTY: Self = Self(W::ZERO, PhantomData);

    #[inline(always)]
    pub(crate) fn of(member: T) -> Self {
        let bit = member.bit();
        assert!(bit < T::COUNT);
        Self(W::single(bit), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == W::ZERO
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.count()
    }

    #[inline(always)]
    pub(crate) fn contains(self, member: T) -> bool {
        self.intersects(Self::of(member))
    }

    #[inline(always)]
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != W::ZERO
    }

    #[inline(always)]
    pub(crate) fn is_subset_of(self, other: Self) -> bool {
        self.0 & !other.0 == W::ZERO
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, member: T) {
        *self |= Self::of(member);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, member: T) {
        *self -= Self::of(member);
    }

    #[inline(always)]
    pub(crate) fn with(self, member: T) -> Self {
        self | Self::of(member)
    }

    #[inline(always)]
    pub(crate) fn without(self, member: T) -> Self {
        self - Self::of(member)
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// The member of a set of one.
    #[inline(always)]
    pub(crate) fn only(self) -> Option<T> {
        if self.0.without_lowest() == W::ZERO { self.first() } else { None }
    }

    /// The members, ascending.
    #[inline(always)]
    pub(crate) fn iter(self) -> BitSetIter<T, W> {
        BitSetIter(self.0, PhantomData)
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(W, W) -> W) -> Self {
        Self(join(self.0, other.0), PhantomData)
    }
}

/// Gives a set the operators `&`, `|`, `^` and `-`, from a method `zip` that joins two sets part by part.
macro_rules! set_operators {
    ([$($generics:tt)*] $set:ty) => {
        set_operators!([$($generics)*] $set, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        set_operators!([$($generics)*] $set, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        set_operators!([$($generics)*] $set, BitXor bitxor BitXorAssign bitxor_assign, |a, b| a ^ b);
        set_operators!([$($generics)*] $set, Sub sub SubAssign sub_assign, |a, b| a ^ (a & b));
    };
    ([$($generics:tt)*] $set:ty, $op:ident $method:ident $assign:ident $assign_method:ident, $join:expr) => {
        impl<$($generics)*> std::ops::$op for $set {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, #[inline(always)] $join)
            }
        }
        impl<$($generics)*> std::ops::$assign for $set {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.zip(other, #[inline(always)] $join);
            }
        }
    };
}
pub(crate) use set_operators;

set_operators!([T: Numbered, W: BitWord] BitSet<T, W>);

impl<T: Numbered, W: BitWord> Not for BitSet<T, W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(W::below(T::COUNT) & !self.0, PhantomData)
    }
}

#[derive(Clone)]
pub(crate) struct BitSetIter<T, W>(W, PhantomData<T>);

impl<T: Numbered, W: BitWord> Iterator for BitSetIter<T, W> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        if self.0 == W::ZERO {
            return None;
        }
        let bit = self.0.lowest();
        self.0 = self.0.without_lowest();
        // SAFETY: the word came from a `BitSet`, where no constructor or operator sets a bit from `T::COUNT` up.
        unsafe { std::hint::assert_unchecked(bit < T::COUNT) };
        Some(T::from_bit(bit))
    }
}

impl<T: Numbered, W: BitWord> IntoIterator for BitSet<T, W> {
    type Item = T;
    type IntoIter = BitSetIter<T, W>;
    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Numbered, W: BitWord> FromIterator<T> for BitSet<T, W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<T: Numbered + fmt::Debug, W: BitWord> fmt::Debug for BitSet<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
