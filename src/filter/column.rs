//! What an expression can ask about.

use crate::rater::Status;
use crate::scales::se::Rule;
use crate::step::{Technique, TechniqueSet};

/// A column of `rate`, or a question that is answered like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    File,
    Line,
    Puzzle,
    Status,
    Clues,
    Er,
    Ep,
    Ed,
    SeRule,
    ErMin,
    ErLow,
    ErHigh,
    /// A number: 0 for `easy` to 4 for `extreme`.
    Level,
    Score,
    Hardest,
    Steps,
    Depth,
    Solution,
    Canonical,
    Micros,
    Note,
    /// The number of the ladder's steps by this technique, or by its members.
    Count(Technique),
    /// The number of the ladder's steps by any of these.
    Uses(TechniqueSet),
    /// 1 if the ladder stalls without these and anything harder, and finishes with them; else 0.
    Needs(TechniqueSet),
    /// One of the input's own columns, as text.
    Kept(usize),
}

/// The work that gives a column its value, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Reading and solving, which every record gets.
    Record,
    Canonical,
    Depth,
    Se,
    Ladder,
    Morphs,
    /// RatedRow for certain only when all other work is done.
    Whole,
}

/// What a column can be compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparable {
    Number,
    Level,
    Text,
    /// A number or text, whichever it is compared with.
    Either,
}

pub(super) const LEVELS: [&str; 5] = ["easy", "medium", "hard", "unfair", "extreme"];

const NAMED: [(&str, Column); 21] = [
    ("er", Column::Er),
    ("ep", Column::Ep),
    ("ed", Column::Ed),
    ("se_rule", Column::SeRule),
    ("er_min", Column::ErMin),
    ("er_low", Column::ErLow),
    ("er_high", Column::ErHigh),
    ("clues", Column::Clues),
    ("depth", Column::Depth),
    ("level", Column::Level),
    ("score", Column::Score),
    ("hardest", Column::Hardest),
    ("steps", Column::Steps),
    ("status", Column::Status),
    ("file", Column::File),
    ("line", Column::Line),
    ("puzzle", Column::Puzzle),
    ("solution", Column::Solution),
    ("canonical", Column::Canonical),
    ("micros", Column::Micros),
    ("note", Column::Note),
];

impl Column {
    /// Every column that has a name. Ours come before the input's.
    pub(super) fn named(kept: &[String]) -> impl Iterator<Item = (&str, Self)> {
        let counts = Technique::entries().map(|technique| (technique.id(), Self::Count(technique)));
        let kept = kept.iter().enumerate().map(|(index, name)| (name.as_str(), Self::Kept(index)));
        NAMED.into_iter().chain(kept).chain(counts)
    }

    /// The names that the input's own columns must not take.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::named(&[]).map(|(name, _)| name)
    }

    pub(crate) fn stage(self) -> Stage {
        match self {
            Self::File | Self::Line | Self::Puzzle | Self::Clues | Self::Solution | Self::Kept(_) => Stage::Record,
            Self::Depth => Stage::Depth,
            Self::Canonical => Stage::Canonical,
            Self::Er | Self::Ep | Self::Ed | Self::SeRule | Self::ErMin => Stage::Se,
            Self::Level | Self::Score | Self::Hardest | Self::Steps => Stage::Ladder,
            Self::Count(_) | Self::Uses(_) | Self::Needs(_) => Stage::Ladder,
            Self::ErLow | Self::ErHigh => Stage::Morphs,
            Self::Status | Self::Note | Self::Micros => Stage::Whole,
        }
    }

    pub(super) fn kind(self) -> Comparable {
        match self {
            Self::File | Self::Puzzle | Self::Solution | Self::Canonical => Comparable::Text,
            Self::Status | Self::SeRule | Self::Hardest | Self::Note => Comparable::Text,
            Self::Level => Comparable::Level,
            Self::Kept(_) => Comparable::Either,
            _ => Comparable::Number,
        }
    }

    /// All the words that it can hold, and what they are called, if they are few.
    pub(super) fn vocabulary(self) -> Option<(&'static str, Vec<&'static str>)> {
        match self {
            Self::Status => Some(("status", Status::ALL.map(Status::name).into())),
            Self::Level => Some(("level", LEVELS.into())),
            Self::SeRule => Some(("rule", Rule::all().map(Rule::name).collect())),
            Self::Hardest => Some(("technique", Technique::all().map(Technique::id).collect())),
            _ => None,
        }
    }
}
