//! A set of numbered candidates that fills whole vectors. One vector is enough for most positions, and three for any.
//!
//! The SE scale and the catalogue each add the iterator that suits their sets.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use bytemuck::{must_cast, must_cast_slice, must_cast_slice_mut};

use super::bit_set::set_operators;

/// 256 bits that the optimiser keeps whole. It splits a plain `[u64; 4]` into words and joins only some of them again,
/// and a vector load after word stores stalls. The type needs no target feature: the operations are plain ones.
type Vector = cfg_select! {
    target_arch = "x86_64" => { std::arch::x86_64::__m256i }
    target_arch = "aarch64" => { [std::arch::aarch64::uint64x2_t; 2] }
    _ => { [u64; 4] }
};

/// Bit `i` of `V` vectors stands for the member numbered `i`.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct WideSet<T, const V: usize>([Vector; V], PhantomData<T>);

/// Loading one avoids that stall too.
static SINGLETONS: [Vector; 256] = {
    let mut words = [[0_u64; 4]; 256];
    let mut bit = 0;
    while bit < 256 {
        words[bit][bit / 64] = 1 << (bit % 64);
        bit += 1;
    }
    must_cast(words)
};

impl<T: Copy + Into<usize>, const V: usize> WideSet<T, V> {
    pub(crate) const EMPTY: Self = Self::from_words([[0; 4]; V]);
    pub(crate) const ALL: Self = Self::from_words([[!0; 4]; V]);
    pub(crate) const CAPACITY: usize = 256 * V;

    #[inline(always)]
    pub(crate) const fn from_words(words: [[u64; 4]; V]) -> Self {
        let (mut vectors, mut number) = ([must_cast([0_u64; 4]); V], 0);
        while number < V {
            vectors[number] = must_cast(words[number]);
            number += 1;
        }
        Self(vectors, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn of(member: T) -> Self {
        let (bit, mut set) = (member.into(), Self::EMPTY);
        for (number, vector) in set.0.iter_mut().enumerate() {
            if V == 1 || bit / 256 == number {
                *vector = SINGLETONS[bit % 256];
            }
        }
        set
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        must_cast_slice(&self.0)
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        must_cast_slice_mut(&mut self.0)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for number in 0..V {
            self.0[number] = zip_words(self.0[number], other.0[number], &join);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn contains(&self, member: T) -> bool {
        let bit = member.into();
        self.words()[bit / 64 % (4 * V)] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        let union = self.0[1..].iter().fold(self.0[0], |union, &next| zip_words(union, next, &|a, b| a | b));
        let [a, b, c, d]: [u64; 4] = must_cast(union);
        a | b | c | d == 0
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
    pub(crate) fn len(self) -> usize {
        let mut len = 0;
        for word in self.words() {
            len += word.count_ones() as usize;
        }
        len
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<T>
    where
        Self: IntoIterator<Item = T>,
    {
        self.into_iter().next()
    }

    /// Each word of 64 rows is a square of bits. Swaps the rows and columns of all those squares at once.
    #[inline(always)]
    pub(crate) fn transpose_squares(rows: &mut [Self; 64]) {
        Self::swap_quadrants::<32>(rows);
        Self::swap_quadrants::<16>(rows);
        Self::swap_quadrants::<8>(rows);
        Self::swap_quadrants::<4>(rows);
        Self::swap_quadrants::<2>(rows);
        Self::swap_quadrants::<1>(rows);
    }

    /// Swaps the two off-diagonal quadrants of every square of side `2 * HALF`.
    #[inline(always)]
    fn swap_quadrants<const HALF: usize>(rows: &mut [Self; 64]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for square in rows.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for row in 0..HALF {
                let (upper, lower) = (&mut upper[row], &mut lower[row]);
                let difference = upper.zip(*lower, |upper, lower| (upper >> HALF ^ lower) & low_halves);
                *upper = upper.zip(difference, |upper, difference| upper ^ difference << HALF);
                *lower ^= difference;
            }
        }
    }
}

#[inline(always)]
fn zip_words(one: Vector, other: Vector, join: &impl Fn(u64, u64) -> u64) -> Vector {
    let (a, b): ([u64; 4], [u64; 4]) = (must_cast(one), must_cast(other));
    must_cast([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
}

set_operators!([T: Copy + Into<usize>, const V: usize] WideSet<T, V>);

impl<T: Copy + Into<usize>, const V: usize> Default for WideSet<T, V> {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Copy + Into<usize>, const V: usize> PartialEq for WideSet<T, V> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<T: Copy + Into<usize>, const V: usize> Eq for WideSet<T, V> {}

impl<T: Copy + Into<usize>, const V: usize> Hash for WideSet<T, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}
