//! 256 bits that the optimiser keeps whole.
//!
//! It splits a plain `[u64; 4]` into words and joins only some of them again, and a vector load after word stores
//! stalls. Holding the bits in a vector type prevents that, and needs no target feature: the operations are plain ones.

type Bits = cfg_select! {
    target_arch = "x86_64" => { std::arch::x86_64::__m256i }
    target_arch = "aarch64" => { [std::arch::aarch64::uint64x2_t; 2] }
    _ => { [u64; 4] }
};

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Vector(Bits);

impl Vector {
    #[inline(always)]
    pub(super) const fn new(words: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes without padding, and any bits are valid in each.
        unsafe { std::mem::transmute(words) }
    }

    #[inline(always)]
    pub(super) const fn words(self) -> [u64; 4] {
        // SAFETY: as in `new`.
        unsafe { std::mem::transmute(self) }
    }

    /// Joins two vectors word by word.
    #[inline(always)]
    pub(super) fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.words(), other.words());
        Self::new([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }
}

#[inline(always)]
pub(super) fn words(vectors: &[Vector]) -> &[u64] {
    // SAFETY: each vector is four words, at least as aligned as they need, and the borrow carries over.
    unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), 4 * vectors.len()) }
}

#[inline(always)]
pub(super) fn words_mut(vectors: &mut [Vector]) -> &mut [u64] {
    // SAFETY: as in `words`, and any bits are valid in a vector.
    unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), 4 * vectors.len()) }
}
