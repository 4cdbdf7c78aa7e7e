//! Depth 1: assumes every candidate of a position at once, a bit for each, and follows singles.
//!
//! The trials never start again. What a trial has concluded stays true when the position shrinks, so a refuted
//! candidate is simply made false in all of them, and a nested assumption goes on from a copy.

use super::constraints::{Constraints, Members};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, dispatch};
use crate::base::wide_set::WideSet;
use crate::board::bits;

/// Any of a position's candidates, by number.
pub(super) type Numbers = WideSet<usize, 3>;

/// The trials of consecutive candidates. Nearly every position needs only one such tier.
type Tier = WideSet<usize, 1>;

/// What the trials of one tier say of a candidate.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Fate {
    false_under: Tier,
    true_under: Tier,
}

impl Fate {
    /// What [`Self::with`] gives for no candidates.
    const OF_NONE: Self = Self { false_under: Tier::ALL, true_under: Tier::EMPTY };

    /// That of the statement that one or the other is true.
    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self { false_under: self.false_under & other.false_under, true_under: self.true_under | other.true_under }
    }
}

/// What a pass did in any trial.
#[derive(Default)]
pub(super) struct Pass {
    pub(super) has_concluded: bool,
    pub(super) has_refuted: bool,
}

#[derive(Default)]
pub(super) struct AllTrials {
    /// By tier and then candidate.
    fates: Vec<Fate>,
    candidates: usize,
    /// The candidates that are not refuted, which are the position.
    pub(super) standing: Numbers,
}

impl AllTrials {
    pub(super) fn new(constraints: &Constraints) -> Self {
        let candidates = constraints.candidates.len();
        let undecided = Fate { false_under: Tier::EMPTY, true_under: Tier::EMPTY };
        let mut fates = vec![undecided; candidates.div_ceil(Tier::CAPACITY) * candidates];
        let mut standing = Numbers::EMPTY;
        for number in constraints.numbers() {
            fates[number / Tier::CAPACITY * candidates + number].true_under = Tier::of(number % Tier::CAPACITY);
            standing |= Numbers::of(number);
        }
        Self { fates, candidates, standing }
    }

    /// Becomes the position of `outer` with one of its candidates placed, and all that its trial concluded.
    #[inline(always)]
    pub(super) fn assume(&mut self, outer: &Self, assumed: usize) {
        self.fates.clone_from(&outer.fates);
        (self.candidates, self.standing) = (outer.candidates, outer.standing);
        let (tier, trial) = (assumed / Tier::CAPACITY, assumed % Tier::CAPACITY);
        let concluded = &outer.fates[tier * outer.candidates..][..outer.candidates];
        let all_if = |holds: bool| Tier::from_words([[u64::from(holds).wrapping_neg(); 4]]);
        for fates in self.fates.chunks_exact_mut(self.candidates) {
            for number in 0..concluded.len() {
                fates[number].false_under |= all_if(concluded[number].false_under.contains(trial));
                fates[number].true_under |= all_if(concluded[number].true_under.contains(trial));
            }
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, number: usize) {
        self.standing -= Numbers::of(number);
        for fates in self.fates.chunks_exact_mut(self.candidates) {
            fates[number].false_under = Tier::ALL;
        }
    }

    #[inline(always)]
    fn standing_in(&self, tier: usize) -> Tier {
        Tier::from_words([self.standing.words().as_chunks().0[tier]])
    }

    /// Takes every trial one step further, and removes the candidates whose trials fail. The position is settled once
    /// a pass concludes nothing. A contradiction leaves no candidate standing.
    pub(super) fn pass(&mut self, isa: Isa, constraints: &Constraints, meter: &mut Meter) -> Result<Pass, Stop> {
        dispatch!(isa, _simd => {
            let mut pass = Pass::default();
            for tier in 0..self.candidates.div_ceil(Tier::CAPACITY) {
                let standing = self.standing_in(tier);
                if standing.is_empty() {
                    continue;
                }
                meter.tick(1)?;
                let fates = &mut self.fates[tier * self.candidates..][..self.candidates];
                let (moved, mut failed) = (follow_singles(fates, constraints), Tier::EMPTY);
                for fate in &*fates {
                    failed |= fate.false_under & fate.true_under;
                }
                pass.has_concluded |= standing.intersects(moved | failed);
                pass.has_refuted |= standing.intersects(failed);
                for number in members((failed & standing).words()) {
                    self.remove(tier * Tier::CAPACITY + number);
                }
            }
            Ok(pass)
        })
    }

    /// The candidates that a settled position has placed. They are true in every trial.
    #[inline(always)]
    pub(super) fn placed(&self) -> Numbers {
        let mut placed = self.standing;
        for (tier, fates) in self.fates.chunks_exact(self.candidates).enumerate() {
            let standing = self.standing_in(tier);
            for (word, fates) in fates.chunks(64).enumerate() {
                let mut open = 0;
                for fate in fates.iter().rev() {
                    open = open << 1 | u64::from(!standing.is_subset_of(fate.true_under));
                }
                placed.words_mut()[word] &= !open;
            }
        }
        placed
    }

    /// How many trials make a candidate false.
    #[inline(always)]
    pub(super) fn denials(&self, number: usize) -> usize {
        let tiers = self.fates.chunks_exact(self.candidates).enumerate();
        tiers.map(|(tier, fates)| (fates[number].false_under & self.standing_in(tier)).len()).sum()
    }
}

/// The members of a set, from its words.
#[inline(always)]
pub(super) fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| bits(word).map(move |bit| 64 * at + bit))
}

/// One pass over the constraints. Returns the trials that concluded something.
#[inline(always)]
fn follow_singles(fates: &mut [Fate], constraints: &Constraints) -> Tier {
    macro_rules! by_size {
        ($($size:literal)*) => {{
            let mut moved = Tier::EMPTY;
            $(for members in constraints.of_size($size) {
                moved |= enforce::<$size>(fates, members);
            })*
            moved
        }};
    }
    by_size!(2 3 4 5 6 7 8 9)
}

/// A member is false if another is true, and true if all others are false. Two true members, or none left, thus make
/// some member both true and false.
#[inline(always)]
fn enforce<const SIZE: usize>(fates: &mut [Fate], members: &Members) -> Tier {
    let (mut own, mut earlier, mut all) = ([Fate::OF_NONE; SIZE], [Fate::OF_NONE; SIZE], Fate::OF_NONE);
    for at in 0..SIZE {
        (own[at], earlier[at]) = (fates[usize::from(members[at])], all);
        all = all.with(own[at]);
    }
    let (mut later, mut one_is_left) = (Fate::OF_NONE, Tier::EMPTY);
    for at in (0..SIZE).rev() {
        let others = earlier[at].with(later);
        fates[usize::from(members[at])] = Fate {
            false_under: own[at].false_under | others.true_under,
            true_under: own[at].true_under | others.false_under,
        };
        one_is_left |= others.false_under;
        later = later.with(own[at]);
    }
    all.true_under ^ one_is_left
}
