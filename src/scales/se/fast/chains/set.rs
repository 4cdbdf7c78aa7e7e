//! Candidates by number, and sets of them that fill whole vectors.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Deref, DerefMut, Sub, SubAssign};

use bytemuck::{must_cast, must_cast_slice, must_cast_slice_mut};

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

/// 256 bits that the optimiser keeps whole. It splits a plain `[u64; 4]` into words and joins only some of them again,
/// and a vector load after word stores stalls. The type needs no target feature: the operations are plain ones.
type Vector = cfg_select! {
    target_arch = "x86_64" => { std::arch::x86_64::__m256i }
    target_arch = "aarch64" => { [std::arch::aarch64::uint64x2_t; 2] }
    _ => { [u64; 4] }
};

#[inline(always)]
fn zip_words(one: Vector, other: Vector, join: impl Fn(u64, u64) -> u64) -> Vector {
    let (a, b): ([u64; 4], [u64; 4]) = (must_cast(one), must_cast(other));
    must_cast([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
}

/// A set of the candidates numbered below `256 * V`. One vector is enough for most positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct IdSet<const V: usize>([Vector; V]);

static SINGLETONS: [Vector; 256] = {
    let mut words = [[0_u64; 4]; 256];
    let mut bit = 0;
    while bit < 256 {
        words[bit][bit / 64] = 1 << (bit % 64);
        bit += 1;
    }
    must_cast(words)
};

impl<const V: usize> Default for IdSet<V> {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const V: usize> IdSet<V> {
    pub(super) const EMPTY: Self = Self([must_cast([0_u64; 4]); V]);
    pub(super) const ALL: Self = Self([must_cast([u64::MAX; 4]); V]);

    #[inline(always)]
    pub(super) fn of(id: Id) -> Self {
        let mut set = Self::EMPTY;
        for (number, vector) in set.0.iter_mut().enumerate() {
            if V == 1 || id.index() / 256 == number {
                *vector = SINGLETONS[id.index() % 256];
            }
        }
        set
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        must_cast_slice(&self.0)
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        must_cast_slice_mut(&mut self.0)
    }

    /// Joins two sets word by word.
    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for number in 0..V {
            self.0[number] = zip_words(self.0[number], other.0[number], &join);
        }
        self
    }

    #[inline(always)]
    pub(super) fn contains(&self, id: Id) -> bool {
        self.words()[id.index() / 64 % (4 * V)] >> (id.index() % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        let union = self.0[1..].iter().fold(self.0[0], |union, &next| zip_words(union, next, |a, b| a | b));
        let [a, b, c, d]: [u64; 4] = must_cast(union);
        a | b | c | d == 0
    }

    #[inline(always)]
    pub(super) fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<Id> {
        self.into_iter().next()
    }
}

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

macro_rules! operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl<const V: usize> $op for IdSet<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, |$a, $b| $body)
            }
        }
        impl<const V: usize> $assign for IdSet<V> {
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
