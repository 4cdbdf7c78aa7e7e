//! Candidates by number, and sets of them that fill whole vectors.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

/// Room for all 729 candidates, in whole vectors.
pub(super) const CAPACITY: usize = 768;

/// A candidate's number in a `Net`. Numbers ascend by cell and then digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u16);

impl Id {
    /// Panics unless `index` is below [`CAPACITY`].
    #[inline(always)]
    pub(super) const fn new(index: usize) -> Self {
        assert!(index < CAPACITY);
        Self(index as u16)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor keeps it below `CAPACITY`.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < CAPACITY) };
        self.0 as usize
    }
}

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Literal {
    pub(super) id: Id,
    pub(super) truth: bool,
}

impl Literal {
    #[inline(always)]
    pub(super) const fn new(id: Id, truth: bool) -> Self {
        Self { id, truth }
    }

    #[inline(always)]
    pub(super) const fn opposite(self) -> Self {
        Self::new(self.id, !self.truth)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        2 * self.id.index() + self.truth as usize
    }
}

/// A value for each candidate.
#[derive(Clone)]
pub(super) struct Table<T>(pub(super) Box<[T; CAPACITY]>);

impl<T: Clone + Default> Default for Table<T> {
    fn default() -> Self {
        Self(boxed())
    }
}

/// An array that is never on the stack.
pub(super) fn boxed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

impl<T> Index<Id> for Table<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A set of the candidates numbered below `64 * W`. Four words, one AVX2 vector, are enough for most positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Set<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Default for Set<W> {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Set<W> {
    pub(super) const EMPTY: Self = Self([0; W]);
    pub(super) const ALL: Self = Self([!0; W]);

    /// Made in registers: setting one word in memory would stall the next vector load.
    #[inline(always)]
    pub(super) fn of(id: Id) -> Self {
        let mut words = [0; W];
        for (number, word) in words.iter_mut().enumerate() {
            *word = 1u64.unbounded_shl((id.index() as u32).wrapping_sub(64 * number as u32));
        }
        Self(words)
    }

    #[inline(always)]
    pub(super) fn contains(&self, id: Id) -> bool {
        self.0[id.index() / 64 % W] >> (id.index() % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |union, word| union | word) == 0
    }

    #[inline(always)]
    pub(super) fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<Id> {
        self.into_iter().next()
    }
}

pub(super) struct Members<const W: usize> {
    set: Set<W>,
    next: usize,
    word: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        while self.word == 0 {
            self.word = *self.set.0.get(self.next)?;
            self.next += 1;
        }
        let index = 64 * (self.next - 1) + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        // The words hold at most `CAPACITY` bits.
        const { assert!(64 * W <= CAPACITY) };
        Some(Id(index as u16))
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = Id;
    type IntoIter = Members<W>;
    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        Members { set: self, next: 1, word: self.0[0] }
    }
}

macro_rules! operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl<const W: usize> $op for Set<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for number in 0..W {
                    let ($a, $b) = (self.0[number], other.0[number]);
                    self.0[number] = $body;
                }
                self
            }
        }
        impl<const W: usize> $assign for Set<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}
operator!(BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub SubAssign sub_assign, |a, b| a & !b);
