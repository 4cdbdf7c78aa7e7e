//! Ids, families and sets of techniques.

use std::fmt;
use std::str::FromStr;

use super::catalogue::catalogue;
use super::patterns::fish::{FishKind, FishShape};

macro_rules! techniques {
    ($($variant:ident [$id:literal $family:ident $summary:literal $($member:ident)*] $_find:tt $_check:tt $_rung:tt)*) => {
        /// A solving technique. It prints as its id, and parses from it. A release may add variants anywhere, so store
        /// the id and not a number.
        ///
        /// A few, such as `nice-loop`, are ladder entries that stand for several [`members`](Self::members).
        ///
        /// ```
        /// let technique: sudorate::Technique = "finned-swordfish".parse()?;
        /// assert_eq!(technique, sudorate::Technique::FinnedSwordfish);
        /// assert_eq!(technique.family(), "fish");
        /// # Ok::<(), sudorate::ParseTechniqueError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
        }

        const CATALOGUE: &[CatalogueRow] = &[$(CatalogueRow {
            technique: Technique::$variant,
            id: $id,
            family: Family::$family,
            summary: $summary.trim_ascii(),
            members: &[$(Technique::$member),*],
        }),*];
    };
}
catalogue!(techniques);

struct CatalogueRow {
    technique: Technique,
    id: &'static str,
    family: Family,
    summary: &'static str,
    members: &'static [Technique],
}

macro_rules! families {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Family {
            $($variant,)*
        }

        const FAMILY_NAMES: &[&str] = &[$($name),*];
    };
}

families! {
    Singles "singles",
    Intersections "intersections",
    Subsets "subsets",
    Fish "fish",
    SingleDigit "single-digit",
    Wings "wings",
    Chains "chains",
    Als "als",
    Exclusion "exclusion",
    Uniqueness "uniqueness",
    Templates "templates",
    Kraken "kraken",
    ForcingChains "forcing-chains",
    ForcingNets "forcing-nets",
    BruteForce "brute-force",
    Guardians "guardians",
    Exocets "exocets",
    RankZero "rank-0",
    Fireworks "fireworks",
}

impl Family {
    pub(crate) const fn name(self) -> &'static str {
        FAMILY_NAMES[self as usize]
    }

    pub(crate) fn techniques(self) -> TechniqueSet {
        Technique::all().filter(|technique| technique.kind() == self).collect()
    }
}

impl Technique {
    /// The bound of [`Self::index`].
    pub(crate) const COUNT: usize = CATALOGUE.len();

    /// Every technique, without the entries that stand for several.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::entries().filter(|technique| technique.members().len() == 1)
    }

    /// Everything that a ladder may list.
    pub(crate) fn entries() -> impl Iterator<Item = Self> + Clone {
        CATALOGUE.iter().map(|entry| entry.technique)
    }

    /// The stable id, such as `x-wing`.
    pub const fn id(self) -> &'static str {
        CATALOGUE[self.index()].id
    }

    /// The name of its family, such as `fish`.
    pub const fn family(self) -> &'static str {
        self.kind().name()
    }

    /// Whether it holds only in a puzzle with exactly one solution.
    pub const fn assumes_uniqueness(self) -> bool {
        matches!(self.kind(), Family::Uniqueness) || matches!(self, Self::ForcingChainUr | Self::ForcingNetUr)
    }

    /// The techniques that its steps are reported under: itself, unless it stands for several.
    pub fn members(self) -> &'static [Self] {
        let row = &CATALOGUE[self.index()];
        if row.members.is_empty() { std::slice::from_ref(&row.technique) } else { row.members }
    }

    pub(crate) const fn kind(self) -> Family {
        CATALOGUE[self.index()].family
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) const fn summary(self) -> &'static str {
        CATALOGUE[self.index()].summary
    }

    /// The position in the catalogue, which is also the slot in a profile.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The shape and size, if this is a fish.
    #[inline]
    pub(crate) fn fish(self) -> Option<FishKind> {
        let offset = self.index().checked_sub(Self::XWing.index())?;
        Some(FishKind { shape: *FishShape::ALL.get(offset / 6)?, size: offset % 6 + 2 })
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// Some text is not the id of a technique. The message names the nearest one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown technique {name:?}; the nearest is {nearest:?}")]
pub struct ParseTechniqueError {
    name: String,
    nearest: &'static str,
}

/// The known name that is most like `name`.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let name: String = name.chars().take(60).flat_map(char::to_lowercase).collect();
    let distance = |known: &&str| (strsim::damerau_levenshtein(&name, known), !known.starts_with(&name));
    known.into_iter().min_by_key(distance).unwrap_or_default()
}

impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::entries().find(|technique| technique.id() == name).ok_or_else(|| ParseTechniqueError {
            name: name.to_owned(),
            nearest: nearest(name, Self::entries().map(Self::id)),
        })
    }
}

/// A set of techniques. An entry that stands for several is held as its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TechniqueSet([u64; WORDS]);

const WORDS: usize = Technique::COUNT.div_ceil(64);

impl TechniqueSet {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    pub(crate) fn of(technique: Technique) -> Self {
        let mut set = Self::EMPTY;
        technique.members().iter().for_each(|member| set.0[member.index() / 64] |= 1 << (member.index() % 64));
        set
    }

    /// Singles, intersections and subsets.
    pub(crate) fn basics() -> Self {
        Technique::all().filter(|technique| technique.kind() <= Family::Subsets).collect()
    }

    /// The techniques that an id or a family's name stands for.
    pub(crate) fn named(name: &str) -> Result<Self, ParseTechniqueError> {
        if name == "basics" {
            return Ok(Self::basics());
        }
        let set: Self = Technique::entries().filter(|entry| entry.id() == name || entry.family() == name).collect();
        if set.is_empty() {
            let names = Technique::entries().flat_map(|entry| [entry.id(), entry.family()]).chain(["basics"]);
            return Err(ParseTechniqueError { name: name.to_owned(), nearest: nearest(name, names) });
        }
        Ok(set)
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether it holds all the members of `technique`.
    pub(crate) fn contains(self, technique: Technique) -> bool {
        (Self::of(technique) - self).is_empty()
    }

    /// In the order of the catalogue.
    pub(crate) fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        Technique::entries()
            .filter(move |technique| self.0[technique.index() / 64] >> (technique.index() % 64) & 1 == 1)
    }
}

impl std::ops::BitOr for TechniqueSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl std::ops::Sub for TechniqueSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::EMPTY, |set, technique| set | Self::of(technique))
    }
}
