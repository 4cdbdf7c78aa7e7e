use std::fmt;

use super::difficulty::Difficulty;
use super::family::SeFamily;

/// The rule behind a step. Prints as Sudoku Explainer names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule(&'static str);

/// The shape of a chain deduction. Between deductions of one rating and complexity, the earlier shape wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ChainShape {
    Double,
    StaticX,
    StaticY,
    StaticXy,
    Cell,
    Region,
    Contradiction,
}

/// What sorts the deductions of a chain family, ahead of the order in which they were met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub(super) difficulty: Difficulty,
    pub(super) complexity: u32,
    pub(super) shape: ChainShape,
}

impl Rank {
    #[inline]
    pub(super) fn new(base: Difficulty, complexity: u32, shape: ChainShape) -> Self {
        Self { difficulty: base.for_complexity(complexity), complexity, shape }
    }

    /// A complexity above which a static deduction of this base cannot sort before this one, or with it.
    #[inline]
    pub(super) fn longest_rival(self, base: Difficulty) -> u32 {
        base.longest_within(self.difficulty, self.complexity)
    }
}

impl ChainShape {
    /// The lowest rating of a static cycle of this shape.
    #[inline]
    pub(super) fn cycle_base(self) -> Difficulty {
        Difficulty::new(if self == Self::StaticXy { 7.0 } else { 6.5 })
    }

    /// The lowest rating of a static forcing chain of this shape.
    #[inline]
    pub(super) fn chain_base(self) -> Difficulty {
        Difficulty::new(if self == Self::StaticXy { 7.0 } else { 6.6 })
    }
}

impl Rule {
    pub(crate) const fn name(self) -> &'static str {
        self.0
    }

    /// Every rule, some more than once.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        use ChainShape::*;
        let locking = [Self::DIRECT_POINTING, Self::DIRECT_CLAIMING, Self::POINTING, Self::CLAIMING];
        let loops = (4..=18).step_by(2).flat_map(|cells| (1..=4).map(move |kind| Self::unique_loop(cells, kind)));
        let chains = [(StaticX, 6), (StaticX, 8), (StaticXy, 8)]
            .map(|(shape, complexity)| Self::static_chain(Rank::new(shape.chain_base(), complexity, shape)));
        let forcing = SeFamily::ALL[SeFamily::Nishio as usize..]
            .iter()
            .flat_map(|&family| [Double, Cell, Region, Contradiction].map(|shape| Self::forcing(family, shape)));
        [Self::HIDDEN_SINGLE, Self::NAKED_SINGLE]
            .into_iter()
            .chain(locking)
            .chain(SeFamily::ALL.into_iter().filter_map(Self::only_one_of))
            .chain(loops)
            .chain((1..=4).map(Self::bug))
            .chain([StaticX, StaticY, StaticXy].map(Self::cycle))
            .chain(chains)
            .chain(forcing)
    }

    pub(super) const HIDDEN_SINGLE: Self = Self("Hidden Single");
    pub(super) const NAKED_SINGLE: Self = Self("Naked Single");
    pub(super) const DIRECT_POINTING: Self = Self("Direct Pointing");
    pub(super) const DIRECT_CLAIMING: Self = Self("Direct Claiming");
    pub(super) const POINTING: Self = Self("Pointing");
    pub(super) const CLAIMING: Self = Self("Claiming");

    /// The rule of a family that has only one.
    pub(super) fn of(family: SeFamily) -> Self {
        Self::only_one_of(family).expect("the family has one rule")
    }

    fn only_one_of(family: SeFamily) -> Option<Self> {
        Some(Self(match family {
            SeFamily::DirectHiddenPair => "Direct Hidden Pair",
            SeFamily::DirectHiddenTriplet => "Direct Hidden Triplet",
            SeFamily::NakedPair => "Naked Pair",
            SeFamily::NakedTriplet => "Naked Triplet",
            SeFamily::NakedQuad => "Naked Quad",
            SeFamily::HiddenPair => "Hidden Pair",
            SeFamily::HiddenTriplet => "Hidden Triplet",
            SeFamily::HiddenQuad => "Hidden Quad",
            SeFamily::XWing => "X-Wing",
            SeFamily::Swordfish => "Swordfish",
            SeFamily::Jellyfish => "Jellyfish",
            SeFamily::XyWing => "XY-Wing",
            SeFamily::XyzWing => "XYZ-Wing",
            SeFamily::AlignedPair => "Aligned Pair Exclusion",
            SeFamily::AlignedTriplet => "Aligned Triplet Exclusion",
            _ => return None,
        }))
    }

    /// A loop of 4 to 18 cells, with a deduction of type 1 to 4.
    pub(super) fn unique_loop(cells: usize, kind: usize) -> Self {
        macro_rules! types {
            ($($name:literal)*) => {
                [$([
                    concat!("Unique ", $name, " type 1"),
                    concat!("Unique ", $name, " type 2"),
                    concat!("Unique ", $name, " type 3"),
                    concat!("Unique ", $name, " type 4"),
                ],)*]
            };
        }
        const NAMES: [[&str; 4]; 8] =
            types!("Rectangle" "Loop" "Loop 8" "Loop 10" "Loop 12" "Loop 14" "Loop 16" "Loop 18");
        Self(NAMES[cells / 2 - 2][kind - 1])
    }

    pub(super) fn bug(kind: usize) -> Self {
        Self(["BUG type 1", "BUG type 2", "BUG type 3", "BUG type 4"][kind - 1])
    }

    pub(super) fn cycle(shape: ChainShape) -> Self {
        Self(match shape {
            ChainShape::StaticX => "Bidirectional X-Cycle",
            ChainShape::StaticY => "Bidirectional Y-Cycle",
            _ => "Bidirectional Cycle",
        })
    }

    pub(super) fn static_chain(rank: Rank) -> Self {
        Self(match rank.shape {
            ChainShape::StaticX if rank.complexity == 6 => "Turbot Fish",
            ChainShape::StaticX => "Forcing X-Chain",
            _ => "Forcing Chain",
        })
    }

    /// A deduction of Nishio or a later family.
    pub(super) fn forcing(family: SeFamily, shape: ChainShape) -> Self {
        macro_rules! shapes {
            ($($suffix:literal)*) => {
                [$([
                    concat!("Dynamic Double Forcing Chains", $suffix),
                    concat!("Dynamic Cell Forcing Chains", $suffix),
                    concat!("Dynamic Region Forcing Chains", $suffix),
                    concat!("Dynamic Contradiction Forcing Chains", $suffix),
                ],)*]
            };
        }
        const DYNAMIC: [[&str; 4]; 6] = shapes!(
            ""
            " (+)"
            " (+ Forcing Chains)"
            " (+ Multiple Forcing Chains)"
            " (+ Dynamic Forcing Chains)"
            " (+ Dynamic Forcing Chains (+ Forcing Chains))"
        );
        let names = || DYNAMIC[family as usize - SeFamily::Dynamic as usize];
        Self(match (family, shape) {
            (SeFamily::Nishio, _) => "Nishio Forcing Chains",
            (SeFamily::Multiple, ChainShape::Cell) => "Cell Forcing Chains",
            (SeFamily::Multiple, _) => "Region Forcing Chains",
            (_, ChainShape::Double) => names()[0],
            (_, ChainShape::Cell) => names()[1],
            (_, ChainShape::Region) => names()[2],
            _ => names()[3],
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}
