//! The table of techniques.

use super::Family;

macro_rules! catalogue {
    ($($variant:ident $id:literal $family:ident $summary:literal;)*) => {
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

        /// In the order of the variants.
        pub(super) const CATALOGUE: &[Entry] = &[
            $(Entry { technique: Technique::$variant, id: $id, family: Family::$family, summary: $summary },)*
        ];
    };
}

pub(super) struct Entry {
    pub(super) technique: Technique,
    pub(super) id: &'static str,
    pub(super) family: Family,
    pub(super) summary: &'static str,
}

// The fish are ordered by shape and then size, which `Technique::fish` relies on.
catalogue! {
    FullHouse "full-house" Singles "The last open cell of a house.";
    NakedSingle "naked-single" Singles "A cell with one candidate.";
    HiddenSingle "hidden-single" Singles "A digit with one place in a house.";
    Pointing "pointing" Intersections "In a box, a digit lies on one line.";
    Claiming "claiming" Intersections "In a line, a digit lies in one box.";
    LockedPair "locked-pair" Subsets "A naked pair that acts in a box and a line.";
    LockedTriple "locked-triple" Subsets "A naked triple that acts in a box and a line.";
    NakedPair "naked-pair" Subsets "Two cells of a house hold two digits.";
    NakedTriple "naked-triple" Subsets "Three cells of a house hold three digits.";
    NakedQuad "naked-quad" Subsets "Four cells of a house hold four digits.";
    HiddenPair "hidden-pair" Subsets "Two digits of a house fit two cells.";
    HiddenTriple "hidden-triple" Subsets "Three digits of a house fit three cells.";
    HiddenQuad "hidden-quad" Subsets "Four digits of a house fit four cells.";
    XWing "x-wing" Fish "Basic fish, size 2.";
    Swordfish "swordfish" Fish "Basic fish, size 3.";
    Jellyfish "jellyfish" Fish "Basic fish, size 4.";
    Squirmbag "squirmbag" Fish "Basic fish, size 5.";
    Whale "whale" Fish "Basic fish, size 6.";
    Leviathan "leviathan" Fish "Basic fish, size 7.";
    FinnedXWing "finned-x-wing" Fish "Finned fish, size 2.";
    FinnedSwordfish "finned-swordfish" Fish "Finned fish, size 3.";
    FinnedJellyfish "finned-jellyfish" Fish "Finned fish, size 4.";
    FinnedSquirmbag "finned-squirmbag" Fish "Finned fish, size 5.";
    FinnedWhale "finned-whale" Fish "Finned fish, size 6.";
    FinnedLeviathan "finned-leviathan" Fish "Finned fish, size 7.";
    SashimiXWing "sashimi-x-wing" Fish "Sashimi fish, size 2.";
    SashimiSwordfish "sashimi-swordfish" Fish "Sashimi fish, size 3.";
    SashimiJellyfish "sashimi-jellyfish" Fish "Sashimi fish, size 4.";
    SashimiSquirmbag "sashimi-squirmbag" Fish "Sashimi fish, size 5.";
    SashimiWhale "sashimi-whale" Fish "Sashimi fish, size 6.";
    SashimiLeviathan "sashimi-leviathan" Fish "Sashimi fish, size 7.";
    FrankenXWing "franken-x-wing" Fish "Franken fish, size 2.";
    FrankenSwordfish "franken-swordfish" Fish "Franken fish, size 3.";
    FrankenJellyfish "franken-jellyfish" Fish "Franken fish, size 4.";
    FrankenSquirmbag "franken-squirmbag" Fish "Franken fish, size 5.";
    FrankenWhale "franken-whale" Fish "Franken fish, size 6.";
    FrankenLeviathan "franken-leviathan" Fish "Franken fish, size 7.";
    FinnedFrankenXWing "finned-franken-x-wing" Fish "Finned franken fish, size 2.";
    FinnedFrankenSwordfish "finned-franken-swordfish" Fish "Finned franken fish, size 3.";
    FinnedFrankenJellyfish "finned-franken-jellyfish" Fish "Finned franken fish, size 4.";
    FinnedFrankenSquirmbag "finned-franken-squirmbag" Fish "Finned franken fish, size 5.";
    FinnedFrankenWhale "finned-franken-whale" Fish "Finned franken fish, size 6.";
    FinnedFrankenLeviathan "finned-franken-leviathan" Fish "Finned franken fish, size 7.";
    MutantXWing "mutant-x-wing" Fish "Mutant fish, size 2.";
    MutantSwordfish "mutant-swordfish" Fish "Mutant fish, size 3.";
    MutantJellyfish "mutant-jellyfish" Fish "Mutant fish, size 4.";
    MutantSquirmbag "mutant-squirmbag" Fish "Mutant fish, size 5.";
    MutantWhale "mutant-whale" Fish "Mutant fish, size 6.";
    MutantLeviathan "mutant-leviathan" Fish "Mutant fish, size 7.";
    FinnedMutantXWing "finned-mutant-x-wing" Fish "Finned mutant fish, size 2.";
    FinnedMutantSwordfish "finned-mutant-swordfish" Fish "Finned mutant fish, size 3.";
    FinnedMutantJellyfish "finned-mutant-jellyfish" Fish "Finned mutant fish, size 4.";
    FinnedMutantSquirmbag "finned-mutant-squirmbag" Fish "Finned mutant fish, size 5.";
    FinnedMutantWhale "finned-mutant-whale" Fish "Finned mutant fish, size 6.";
    FinnedMutantLeviathan "finned-mutant-leviathan" Fish "Finned mutant fish, size 7.";
    Skyscraper "skyscraper" SingleDigit "Conjugate pairs on two parallel lines.";
    TwoStringKite "two-string-kite" SingleDigit "Conjugate pairs on a row and a column.";
    TurbotFish "turbot-fish" SingleDigit "Two conjugate pairs joined by a weak link.";
    EmptyRectangle "empty-rectangle" SingleDigit "A cross in a box, and a conjugate pair.";
    SimpleColouring "simple-colouring" SingleDigit "One cluster of conjugate pairs.";
    MultiColouring "multi-colouring" SingleDigit "Two clusters of conjugate pairs.";
    XyWing "xy-wing" Wings "A bivalue pivot and two pincers.";
    XyzWing "xyz-wing" Wings "A trivalue pivot and two pincers.";
    WWing "w-wing" Wings "Two equal bivalue cells and a conjugate pair.";
    MWing "m-wing" Wings "A bivalue cell and two conjugate pairs, equal ends.";
    SWing "s-wing" Wings "A bivalue cell between two conjugate pairs.";
    LWing "l-wing" Wings "Three conjugate pairs on two or three digits.";
    HWing "h-wing" Wings "The other chains of three strong links.";
    WxyzWing "wxyz-wing" Wings "A bivalue cell and a three-cell almost locked set.";
    RemotePair "remote-pair" Chains "A chain of equal bivalue cells.";
    XChain "x-chain" Chains "A chain on one digit.";
    XyChain "xy-chain" Chains "A chain of bivalue cells.";
    Aic "aic" Chains "An open chain of candidates.";
    DiscontinuousLoop "discontinuous-loop" Chains "A chain that returns to its first cell.";
    ContinuousLoop "continuous-loop" Chains "A chain that wraps around.";
    GroupedAic "grouped-aic" Chains "An open chain with a group.";
    GroupedDiscontinuousLoop "grouped-discontinuous-loop" Chains "A discontinuous loop with a group.";
    GroupedContinuousLoop "grouped-continuous-loop" Chains "A continuous loop with a group.";
    AlsAic "als-aic" Chains "A chain with an almost locked set.";
    AhsAic "ahs-aic" Chains "A chain with an almost hidden set.";
    ForbiddingChain "forbidding-chain" Chains "A chain of any kinds of node.";
    SueDeCoq "sue-de-coq" Als "An intersection locked by its line and box.";
    AlsXz "als-xz" Als "Two linked almost locked sets.";
    AlsXyWing "als-xy-wing" Als "Three linked almost locked sets.";
    AlsChain "als-chain" Als "A sequence of linked almost locked sets.";
    DeathBlossom "death-blossom" Als "An almost locked set for each digit of a cell.";
    AlignedPairExclusion "aligned-pair-exclusion" Exclusion "Assignments of two cells of a house.";
    AlignedTripleExclusion "aligned-triple-exclusion" Exclusion "Assignments of three cells of a house.";
    SubsetExclusion "subset-exclusion" Exclusion "Assignments of any two or three cells.";
    SubsetExclusionAls "subset-exclusion-als" Exclusion "Subset exclusion by almost locked sets.";
    UniqueRectangle1 "unique-rectangle-1" Uniqueness "One corner has extras.";
    UniqueRectangle2 "unique-rectangle-2" Uniqueness "Two corners of a line share one extra.";
    UniqueRectangle3 "unique-rectangle-3" Uniqueness "The extras join a naked subset.";
    UniqueRectangle4 "unique-rectangle-4" Uniqueness "A digit is confined to two corners.";
    UniqueRectangle5 "unique-rectangle-5" Uniqueness "Diagonal corners share one extra.";
    UniqueRectangle6 "unique-rectangle-6" Uniqueness "A digit forms an X-wing on the corners.";
    HiddenRectangle "hidden-rectangle" Uniqueness "Two conjugate pairs meet in a corner.";
    AvoidableRectangle1 "avoidable-rectangle-1" Uniqueness "Three corners are solved.";
    AvoidableRectangle2 "avoidable-rectangle-2" Uniqueness "Two corners are solved, and two share an extra.";
    BugPlus1 "bug-plus-1" Uniqueness "All open cells but one are bivalue.";
    TemplateSet "template-set" Templates "A cell in every layout of a digit.";
    TemplateDelete "template-delete" Templates "A candidate in no layout of its digit.";
    KrakenFish1 "kraken-fish-1" Kraken "Chains from the fins of a fish.";
    KrakenFish2 "kraken-fish-2" Kraken "Chains from the fins and one cover house.";
    ForcingChainVerity "forcing-chain-verity" ForcingChains "Chains from every case agree.";
    ForcingChainContradiction "forcing-chain-contradiction" ForcingChains "Chains refute an assumption.";
    ForcingChainUr "forcing-chain-ur" ForcingChains "Chains from a rectangle's extras agree.";
    ForcingNetVerity "forcing-net-verity" ForcingNets "Nets from every case agree.";
    ForcingNetContradiction "forcing-net-contradiction" ForcingNets "A net refutes an assumption.";
    ForcingNetUr "forcing-net-ur" ForcingNets "Nets from a rectangle's extras agree.";
    BruteForce "brute-force" BruteForce "A digit taken from the solution.";
    NiceLoop "nice-loop" Chains "An AIC or a loop of either kind.";
    GroupedNiceLoop "grouped-nice-loop" Chains "A grouped AIC or loop.";
    KrakenFish "kraken-fish" Kraken "A kraken fish of either type.";
    ForcingChain "forcing-chain" ForcingChains "A verity or contradiction by chains.";
    ForcingNet "forcing-net" ForcingNets "A verity or contradiction by nets.";
}
