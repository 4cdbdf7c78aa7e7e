use std::fmt;

use crate::base::bit_set::BitSet;

/// A digit from 1 to 9.
///
/// ```
/// use sudorate::Digit;
/// assert_eq!((Digit::new(7).map(Digit::value), Digit::new(0)), (Some(7), None));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

super::numbered!(Digit, 9, Self::from_index);

impl Digit {
    /// The digit `index + 1`. Panics unless `index` is below 9.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        assert!(index < 9);
        Self(index as u8)
    }

    /// The digit with this value, if it is from 1 to 9.
    #[inline(always)]
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value - 1)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn from_ascii(byte: u8) -> Option<Self> {
        Self::new(byte.wrapping_sub(b'0'))
    }

    #[inline(always)]
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..9).map(Self)
    }

    /// The value, 1 to 9.
    #[inline(always)]
    pub const fn value(self) -> u8 {
        self.0 + 1
    }

    /// The value less one.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor keeps it below 9.
        unsafe { std::hint::assert_unchecked(self.0 < 9) };
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) const fn ascii(self) -> u8 {
        b'1' + self.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of digits: bit `i` is the digit `i + 1`. Iterates in ascending order and prints as `259`.
pub(crate) type DigitSet = BitSet<Digit, u16>;

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}
