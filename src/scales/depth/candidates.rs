//! Which candidates to assume next.

use arrayvec::ArrayVec;

use crate::board::bits;
use crate::board::lanes::{FIELD, FIELD_BITS, FULL, GUARDS, Packed, WORDS};

/// A candidate, as its word and its bit there.
#[derive(Clone, Copy)]
pub(super) struct Assumption {
    word: u8,
    bit: u8,
}

impl Assumption {
    #[inline(always)]
    pub(super) fn word(self) -> usize {
        self.word.into()
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u32 {
        1 << self.bit
    }

    /// The cell's other digits.
    #[inline(always)]
    pub(super) fn rivals(self) -> u32 {
        FIELD << (u32::from(self.bit) / FIELD_BITS * FIELD_BITS) ^ self.bit()
    }
}

/// Fills the fields that are not empty.
#[inline(always)]
fn occupied(word: u32) -> u32 {
    let guards = (word + FULL) & GUARDS;
    guards - (guards >> 9)
}

/// Drops the lowest candidate of each field.
#[inline(always)]
fn without_lowest(word: u32) -> u32 {
    word & (word + FULL)
}

/// The digits of the cells that have one candidate.
#[inline(always)]
pub(super) fn placed(mut position: Packed) -> Packed {
    for word in &mut position.0 {
        *word &= !occupied(without_lowest(*word));
    }
    position
}

/// The candidates of a position that are yet to be tried. It deals them out in laps, so that after a removal the untried
/// ones come before those that survived a moment ago.
pub(super) struct Agenda {
    /// Never refuted, since they belong to a solution.
    exempt: Packed,
    /// Survived in the position as it stands.
    survivors: Packed,
    dealt: Packed,
}

impl Agenda {
    #[inline(always)]
    pub(super) fn new(exempt: &Packed) -> Self {
        Self { exempt: *exempt, survivors: *exempt, dealt: Packed::default() }
    }

    /// The position has lost a candidate, so everything may fall.
    #[inline(always)]
    pub(super) fn reopen(&mut self) {
        self.survivors = self.exempt;
    }

    /// Up to `N` candidates, which count as survivors until [`Self::reopen`].
    #[inline(always)]
    pub(super) fn deal<const N: usize>(&mut self, position: &Packed) -> ArrayVec<Assumption, N> {
        let mut hand = ArrayVec::new();
        for _lap in 0..2 {
            for word in 0..WORDS {
                let open = position.0[word] & occupied(without_lowest(position.0[word]));
                for bit in bits(open & !(self.dealt.0[word] | self.survivors.0[word])) {
                    hand.push(Assumption { word: word as u8, bit: bit as u8 });
                    self.dealt.0[word] |= 1 << bit;
                    self.survivors.0[word] |= 1 << bit;
                    if hand.is_full() {
                        return hand;
                    }
                }
            }
            self.dealt = Packed::default();
        }
        hand
    }
}
