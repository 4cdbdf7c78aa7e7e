use std::fmt;

/// A digit from 1 to 9.
///
/// ```
/// use sudorate::Digit;
/// assert_eq!((Digit::new(7).map(Digit::value), Digit::new(0)), (Some(7), None));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

super::indexes_arrays!(Digit, 9);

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
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct DigitSet(u16);

super::set_operators!(DigitSet);

impl DigitSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(0x1ff);

    /// Bits from 9 up are dropped.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        // SAFETY: no constructor or operator sets a bit from 9 up.
        unsafe { std::hint::assert_unchecked(self.0 < 512) };
        self.0
    }

    #[inline(always)]
    pub(crate) const fn of(digit: Digit) -> Self {
        Self(1 << digit.index())
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) const fn contains(self, digit: Digit) -> bool {
        self.intersects(Self::of(digit))
    }

    #[inline(always)]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn is_subset_of(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, digit: Digit) {
        *self |= Self::of(digit);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, digit: Digit) {
        *self -= Self::of(digit);
    }

    #[inline(always)]
    pub(crate) fn with(self, digit: Digit) -> Self {
        self | Self::of(digit)
    }

    #[inline(always)]
    pub(crate) fn without(self, digit: Digit) -> Self {
        self - Self::of(digit)
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<Digit> {
        self.iter().next()
    }

    /// The member of a set of one.
    #[inline(always)]
    pub(crate) fn only(self) -> Option<Digit> {
        if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> Digits {
        Digits(self.0)
    }
}

impl std::ops::Not for DigitSet {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

#[derive(Clone)]
pub(crate) struct Digits(u16);

impl Iterator for Digits {
    type Item = Digit;

    #[inline(always)]
    fn next(&mut self) -> Option<Digit> {
        if self.0 == 0 {
            return None;
        }
        // The source is a `DigitSet`, so the index is below 9.
        let digit = Digit(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(digit)
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;
    #[inline(always)]
    fn into_iter(self) -> Digits {
        self.iter()
    }
}

impl FromIterator<Digit> for DigitSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
