//! The usual place and weight of every technique, from the catalogue. The built-in ladders are selections from these.

use super::{Level, Rung};
use crate::step::Technique;
use crate::step::catalogue::catalogue;

/// The first built-in ladder that has a rung. Each ladder has the rungs of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// With HoDoKu's weight.
    Classic,
    Full,
    Exotic,
    /// Only for ladder files and sets.
    Spare,
}

/// The highest score of each level but the last.
pub(super) const CEILINGS: [u32; 4] = [800, 1000, 1600, 1800];

macro_rules! rungs {
    ($($variant:ident $_names:tt $_find:tt $_check:tt [$($place:literal $level:ident $score:literal $tier:ident)?])*) => {
        &[$($(($place, Tier::$tier, Rung { technique: Technique::$variant, level: Level::$level, score: $score }),)?)*]
    };
}
const RUNGS: &[(u32, Tier, Rung)] = catalogue!(rungs);

/// The rungs up to a tier, in order.
pub(super) fn rungs(most: Tier) -> impl Iterator<Item = Rung> {
    let mut rungs = RUNGS.to_vec();
    rungs.sort_by_key(|&(place, ..)| place);
    rungs.into_iter().filter(move |&(_, tier, _)| tier <= most).map(|(.., rung)| rung)
}
