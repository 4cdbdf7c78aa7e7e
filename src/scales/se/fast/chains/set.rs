//! Candidates by number, with their literals, tables and sets.

use std::ops::{Deref, DerefMut};

use crate::base::wide_set::WideSet;

/// Room for all 729 candidates, in whole vectors.
pub(super) const CAPACITY: usize = 768;

/// A candidate's number in a `Net`. Numbers ascend by cell and then digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u16);

crate::board::indexes_arrays!(Id, CAPACITY);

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

impl From<Id> for usize {
    #[inline(always)]
    fn from(id: Id) -> Self {
        id.index()
    }
}

/// A number that no candidate has.
pub(super) const NOBODY: Id = Id::new(CAPACITY - 1);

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

    /// `sets` are some false literals and some true ones.
    #[inline(always)]
    pub(super) fn is_in<const V: usize>(self, sets: &[IdSet<V>; 2]) -> bool {
        sets[usize::from(self.truth)].contains(self.id)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        2 * self.id.index() + self.truth as usize
    }
}

/// A value for each candidate.
#[derive(Clone)]
pub(super) struct IdMap<T>(pub(super) Box<[T; CAPACITY]>);

impl<T: Clone + Default> Default for IdMap<T> {
    fn default() -> Self {
        Self(boxed())
    }
}

/// An array that is never on the stack.
pub(super) fn boxed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

impl<T> Deref for IdMap<T> {
    type Target = [T; CAPACITY];
    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for IdMap<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

pub(super) type IdSet<const V: usize> = WideSet<Id, V>;

/// Ascending, word by word.
pub(super) struct IdIter<const V: usize> {
    set: IdSet<V>,
    next: usize,
    word: u64,
}

impl<const V: usize> Iterator for IdIter<V> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        while self.word == 0 {
            self.word = *self.set.words().get(self.next)?;
            self.next += 1;
        }
        let index = 64 * (self.next - 1) + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        // The words hold at most `CAPACITY` bits.
        const { assert!(256 * V <= CAPACITY) };
        Some(Id(index as u16))
    }
}

impl<const V: usize> IntoIterator for IdSet<V> {
    type Item = Id;
    type IntoIter = IdIter<V>;
    #[inline(always)]
    fn into_iter(self) -> IdIter<V> {
        IdIter { set: self, next: 1, word: self.words()[0] }
    }
}
