//! The catalogue: all that is declared about a technique, in one row.
//!
//! ```text
//! /// Summary.
//! Variant "id" Family: finder(arguments), checker, (place level score ladders);
//! ```
//!
//! - The finder is a function in `techniques`. It gets the technique, the arguments, the context and the sink.
//! - The checker is a function in `check`. Its last parameter says which pattern proves the technique.
//! - Rungs are tried in the order of their places. The ladders are the first built-in one that has the rung, or `Spare`.
//! - `= [members]` after the family makes an entry that stands for several techniques, which share its rung.
//!
//! Each layer expands the columns that it can name, so this file imports none of them. New rows go at the end, since
//! the order of the variants is public. The fish are ordered by shape and then size, which `Technique::fish` relies on.

/// Calls a macro with the rows, each in brackets by layer: `[names] [finder] [checker] [rung]`.
macro_rules! by_layer {
    ($expand:ident $(
        #[doc = $summary:literal]
        $variant:ident $id:literal $family:ident $(= [$($member:ident)+])?:
        $($finder:ident)::+($($argument:expr),*), $checker:path $(, ($($rung:tt)+))?;
    )*) => {
        $expand! {$(
            $variant [$id $family $summary $($($member)+)?] [$($finder)::+, $($argument),*] [$checker] [$($($rung)+)?]
        )*}
    };
}

#[rustfmt::skip]
macro_rules! catalogue { ($expand:ident) => { $crate::step::catalogue::by_layer! { $expand
    /// The last open cell of a house.
    FullHouse "full-house" Singles: singles::full_house(), basics::single, (10 Easy 4 Classic);
    /// A cell with one candidate.
    NakedSingle "naked-single" Singles: singles::naked(), basics::single, (20 Easy 4 Classic);
    /// A digit with one place in a house.
    HiddenSingle "hidden-single" Singles: singles::hidden(), basics::single, (30 Easy 14 Classic);
    /// In a box, a digit lies on one line.
    Pointing "pointing" Intersections: intersections::find(), basics::intersection, (60 Medium 50 Classic);
    /// In a line, a digit lies in one box.
    Claiming "claiming" Intersections: intersections::find(), basics::intersection, (70 Medium 50 Classic);
    /// A naked pair that acts in a box and a line.
    LockedPair "locked-pair" Subsets: subsets::find(Locked, 2), basics::subset, (40 Medium 40 Classic);
    /// A naked triple that acts in a box and a line.
    LockedTriple "locked-triple" Subsets: subsets::find(Locked, 3), basics::subset, (50 Medium 60 Classic);
    /// Two cells of a house hold two digits.
    NakedPair "naked-pair" Subsets: subsets::find(Naked, 2), basics::subset, (80 Medium 60 Classic);
    /// Three cells of a house hold three digits.
    NakedTriple "naked-triple" Subsets: subsets::find(Naked, 3), basics::subset, (90 Medium 80 Classic);
    /// Four cells of a house hold four digits.
    NakedQuad "naked-quad" Subsets: subsets::find(Naked, 4), basics::subset, (120 Hard 120 Classic);
    /// Two digits of a house fit two cells.
    HiddenPair "hidden-pair" Subsets: subsets::find(Hidden, 2), basics::subset, (100 Medium 70 Classic);
    /// Three digits of a house fit three cells.
    HiddenTriple "hidden-triple" Subsets: subsets::find(Hidden, 3), basics::subset, (110 Medium 100 Classic);
    /// Four digits of a house fit four cells.
    HiddenQuad "hidden-quad" Subsets: subsets::find(Hidden, 4), basics::subset, (130 Hard 150 Classic);
    /// Basic fish, size 2.
    XWing "x-wing" Fish: fish::find(), fish::fish, (140 Hard 140 Classic);
    /// Basic fish, size 3.
    Swordfish "swordfish" Fish: fish::find(), fish::fish, (150 Hard 150 Classic);
    /// Basic fish, size 4.
    Jellyfish "jellyfish" Fish: fish::find(), fish::fish, (160 Hard 160 Classic);
    /// Basic fish, size 5.
    Squirmbag "squirmbag" Fish: fish::find(), fish::fish, (170 Unfair 470 Spare);
    /// Basic fish, size 6.
    Whale "whale" Fish: fish::find(), fish::fish, (180 Unfair 470 Spare);
    /// Basic fish, size 7.
    Leviathan "leviathan" Fish: fish::find(), fish::fish, (190 Unfair 470 Spare);
    /// Finned fish, size 2.
    FinnedXWing "finned-x-wing" Fish: fish::find(), fish::fish, (420 Hard 130 Classic);
    /// Finned fish, size 3.
    FinnedSwordfish "finned-swordfish" Fish: fish::find(), fish::fish, (440 Unfair 200 Classic);
    /// Finned fish, size 4.
    FinnedJellyfish "finned-jellyfish" Fish: fish::find(), fish::fish, (460 Unfair 250 Classic);
    /// Finned fish, size 5.
    FinnedSquirmbag "finned-squirmbag" Fish: fish::find(), fish::fish, (480 Unfair 470 Spare);
    /// Finned fish, size 6.
    FinnedWhale "finned-whale" Fish: fish::find(), fish::fish, (500 Unfair 470 Spare);
    /// Finned fish, size 7.
    FinnedLeviathan "finned-leviathan" Fish: fish::find(), fish::fish, (520 Unfair 470 Spare);
    /// Sashimi fish, size 2.
    SashimiXWing "sashimi-x-wing" Fish: fish::find(), fish::fish, (430 Hard 150 Classic);
    /// Sashimi fish, size 3.
    SashimiSwordfish "sashimi-swordfish" Fish: fish::find(), fish::fish, (450 Unfair 240 Classic);
    /// Sashimi fish, size 4.
    SashimiJellyfish "sashimi-jellyfish" Fish: fish::find(), fish::fish, (470 Unfair 260 Classic);
    /// Sashimi fish, size 5.
    SashimiSquirmbag "sashimi-squirmbag" Fish: fish::find(), fish::fish, (490 Unfair 470 Spare);
    /// Sashimi fish, size 6.
    SashimiWhale "sashimi-whale" Fish: fish::find(), fish::fish, (510 Unfair 470 Spare);
    /// Sashimi fish, size 7.
    SashimiLeviathan "sashimi-leviathan" Fish: fish::find(), fish::fish, (530 Unfair 470 Spare);
    /// Franken fish, size 2.
    FrankenXWing "franken-x-wing" Fish: fish::find(), fish::fish, (730 Unfair 300 Classic);
    /// Franken fish, size 3.
    FrankenSwordfish "franken-swordfish" Fish: fish::find(), fish::fish, (740 Unfair 350 Classic);
    /// Franken fish, size 4.
    FrankenJellyfish "franken-jellyfish" Fish: fish::find(), fish::fish, (750 Unfair 370 Full);
    /// Franken fish, size 5.
    FrankenSquirmbag "franken-squirmbag" Fish: fish::find(), fish::fish, (760 Extreme 470 Spare);
    /// Franken fish, size 6.
    FrankenWhale "franken-whale" Fish: fish::find(), fish::fish, (770 Extreme 470 Spare);
    /// Franken fish, size 7.
    FrankenLeviathan "franken-leviathan" Fish: fish::find(), fish::fish, (780 Extreme 470 Spare);
    /// Finned franken fish, size 2.
    FinnedFrankenXWing "finned-franken-x-wing" Fish: fish::find(), fish::fish, (790 Unfair 390 Classic);
    /// Finned franken fish, size 3.
    FinnedFrankenSwordfish "finned-franken-swordfish" Fish: fish::find(), fish::fish, (800 Unfair 410 Classic);
    /// Finned franken fish, size 4.
    FinnedFrankenJellyfish "finned-franken-jellyfish" Fish: fish::find(), fish::fish, (810 Unfair 430 Full);
    /// Finned franken fish, size 5.
    FinnedFrankenSquirmbag "finned-franken-squirmbag" Fish: fish::find(), fish::fish, (820 Extreme 470 Spare);
    /// Finned franken fish, size 6.
    FinnedFrankenWhale "finned-franken-whale" Fish: fish::find(), fish::fish, (830 Extreme 470 Spare);
    /// Finned franken fish, size 7.
    FinnedFrankenLeviathan "finned-franken-leviathan" Fish: fish::find(), fish::fish, (840 Extreme 470 Spare);
    /// Mutant fish, size 2.
    MutantXWing "mutant-x-wing" Fish: fish::find(), fish::fish, (850 Extreme 450 Spare);
    /// Mutant fish, size 3.
    MutantSwordfish "mutant-swordfish" Fish: fish::find(), fish::fish, (860 Extreme 450 Spare);
    /// Mutant fish, size 4.
    MutantJellyfish "mutant-jellyfish" Fish: fish::find(), fish::fish, (870 Extreme 450 Spare);
    /// Mutant fish, size 5.
    MutantSquirmbag "mutant-squirmbag" Fish: fish::find(), fish::fish, (880 Extreme 470 Spare);
    /// Mutant fish, size 6.
    MutantWhale "mutant-whale" Fish: fish::find(), fish::fish, (890 Extreme 470 Spare);
    /// Mutant fish, size 7.
    MutantLeviathan "mutant-leviathan" Fish: fish::find(), fish::fish, (900 Extreme 470 Spare);
    /// Finned mutant fish, size 2.
    FinnedMutantXWing "finned-mutant-x-wing" Fish: fish::find(), fish::fish, (910 Extreme 470 Spare);
    /// Finned mutant fish, size 3.
    FinnedMutantSwordfish "finned-mutant-swordfish" Fish: fish::find(), fish::fish, (920 Extreme 470 Spare);
    /// Finned mutant fish, size 4.
    FinnedMutantJellyfish "finned-mutant-jellyfish" Fish: fish::find(), fish::fish, (930 Extreme 470 Spare);
    /// Finned mutant fish, size 5.
    FinnedMutantSquirmbag "finned-mutant-squirmbag" Fish: fish::find(), fish::fish, (940 Extreme 470 Spare);
    /// Finned mutant fish, size 6.
    FinnedMutantWhale "finned-mutant-whale" Fish: fish::find(), fish::fish, (950 Extreme 470 Spare);
    /// Finned mutant fish, size 7.
    FinnedMutantLeviathan "finned-mutant-leviathan" Fish: fish::find(), fish::fish, (960 Extreme 470 Spare);
    /// Conjugate pairs on two parallel lines.
    Skyscraper "skyscraper" SingleDigit: single_digit::turbots::find(), single_digit::turbot, (220 Hard 130 Classic);
    /// Conjugate pairs on a row and a column.
    TwoStringKite "two-string-kite" SingleDigit:
        single_digit::turbots::find(), single_digit::turbot, (230 Hard 150 Classic);
    /// Two conjugate pairs joined by a weak link.
    TurbotFish "turbot-fish" SingleDigit: single_digit::turbots::find(), single_digit::turbot, (240 Hard 120 Classic);
    /// A cross in a box, and a conjugate pair.
    EmptyRectangle "empty-rectangle" SingleDigit:
        single_digit::turbots::empty_rectangle(), single_digit::empty_rectangle, (250 Hard 120 Classic);
    /// One cluster of conjugate pairs.
    SimpleColouring "simple-colouring" SingleDigit:
        single_digit::colouring::find(), single_digit::colouring, (550 Hard 150 Classic);
    /// Two clusters of conjugate pairs.
    MultiColouring "multi-colouring" SingleDigit:
        single_digit::colouring::find(), single_digit::colouring, (560 Hard 200 Classic);
    /// A bivalue pivot and two pincers.
    XyWing "xy-wing" Wings: wings::xy(), wings::pivoted, (270 Hard 160 Classic);
    /// A trivalue pivot and two pincers.
    XyzWing "xyz-wing" Wings: wings::xyz(), wings::pivoted, (280 Hard 180 Classic);
    /// Two equal bivalue cells and a conjugate pair.
    WWing "w-wing" Wings: wings::w(), wings::w_wing, (260 Hard 150 Classic);
    /// A bivalue cell and two conjugate pairs, equal ends.
    MWing "m-wing" Wings: wings::styles::find(&[b"VLL"]), chains::chain, (290 Hard 190 Full);
    /// A bivalue cell between two conjugate pairs.
    SWing "s-wing" Wings: wings::styles::find(&[b"LVL"]), chains::chain, (300 Hard 190 Full);
    /// Three conjugate pairs on two or three digits.
    LWing "l-wing" Wings: wings::styles::find(&[b"LLL"]), chains::chain, (310 Hard 190 Full);
    /// The other chains of three strong links.
    HWing "h-wing" Wings: wings::styles::find(&[b"VVL", b"VLL"]), chains::chain, (320 Hard 190 Full);
    /// A bivalue cell and a three-cell almost locked set.
    WxyzWing "wxyz-wing" Wings: als::find(AlsShape::Pair), als::sequence, (570 Unfair 250 Full);
    /// A chain of equal bivalue cells.
    RemotePair "remote-pair" Chains: chains::remote_pair::find(), chains::chain, (200 Hard 110 Classic);
    /// A chain on one digit.
    XChain "x-chain" Chains: chains::on_one_digit(), chains::chain, (590 Unfair 260 Classic);
    /// A chain of bivalue cells.
    XyChain "xy-chain" Chains: chains::find(BIVALUE), chains::chain, (600 Unfair 260 Classic);
    /// An open chain of candidates.
    Aic "aic" Chains: chains::find(CANDIDATES), chains::chain;
    /// A chain that returns to its first cell.
    DiscontinuousLoop "discontinuous-loop" Chains: chains::find(CANDIDATES), chains::chain;
    /// A chain that wraps around.
    ContinuousLoop "continuous-loop" Chains: chains::find(CANDIDATES), chains::chain;
    /// An open chain with a group.
    GroupedAic "grouped-aic" Chains: chains::find(GROUPED), chains::chain;
    /// A discontinuous loop with a group.
    GroupedDiscontinuousLoop "grouped-discontinuous-loop" Chains: chains::find(GROUPED), chains::chain;
    /// A continuous loop with a group.
    GroupedContinuousLoop "grouped-continuous-loop" Chains: chains::find(GROUPED), chains::chain;
    /// A chain with an almost locked set.
    AlsAic "als-aic" Chains: chains::find(WITH_ALS), chains::chain, (690 Unfair 400 Full);
    /// A chain with an almost hidden set.
    AhsAic "ahs-aic" Chains: chains::find(WITH_AHS), chains::chain, (700 Unfair 400 Full);
    /// A chain of any kinds of node.
    ForbiddingChain "forbidding-chain" Chains: chains::find(ALL_NODES), chains::chain, (710 Unfair 400 Full);
    /// An intersection locked by its line and box.
    SueDeCoq "sue-de-coq" Als: als::sue_de_coq::find(), als::sue_de_coq, (540 Unfair 250 Classic);
    /// Two linked almost locked sets.
    AlsXz "als-xz" Als: als::find(AlsShape::Pair), als::sequence, (630 Unfair 300 Classic);
    /// Three linked almost locked sets.
    AlsXyWing "als-xy-wing" Als: als::find(AlsShape::XyWing), als::sequence, (640 Unfair 320 Classic);
    /// A sequence of linked almost locked sets.
    AlsChain "als-chain" Als: chains::find(LOCKED_SETS), als::sequence, (650 Unfair 340 Classic);
    /// An almost locked set for each digit of a cell.
    DeathBlossom "death-blossom" Als: als::find(AlsShape::Blossom), als::blossom, (660 Unfair 360 Full);
    /// Assignments of two cells of a house.
    AlignedPairExclusion "aligned-pair-exclusion" Exclusion:
        exclusion::find(), exclusion::exclusion, (580 Unfair 250 Full);
    /// Assignments of three cells of a house.
    AlignedTripleExclusion "aligned-triple-exclusion" Exclusion:
        exclusion::find(), exclusion::exclusion, (670 Unfair 360 Full);
    /// Assignments of any two or three cells.
    SubsetExclusion "subset-exclusion" Exclusion: exclusion::find(), exclusion::exclusion, (680 Unfair 360 Full);
    /// Subset exclusion by almost locked sets.
    SubsetExclusionAls "subset-exclusion-als" Exclusion: exclusion::find(), exclusion::exclusion, (720 Unfair 400 Full);
    /// One corner has extras.
    UniqueRectangle1 "unique-rectangle-1" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (330 Hard 100 Classic);
    /// Two corners of a line share one extra.
    UniqueRectangle2 "unique-rectangle-2" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (340 Hard 100 Classic);
    /// The extras join a naked subset.
    UniqueRectangle3 "unique-rectangle-3" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (350 Hard 100 Classic);
    /// A digit is confined to two corners.
    UniqueRectangle4 "unique-rectangle-4" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (360 Hard 100 Classic);
    /// Diagonal corners share one extra.
    UniqueRectangle5 "unique-rectangle-5" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (370 Hard 100 Classic);
    /// A digit forms an X-wing on the corners.
    UniqueRectangle6 "unique-rectangle-6" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (380 Hard 100 Classic);
    /// Two conjugate pairs meet in a corner.
    HiddenRectangle "hidden-rectangle" Uniqueness:
        uniqueness::rectangles::find(), uniqueness::deadly, (390 Hard 100 Classic);
    /// Three corners are solved.
    AvoidableRectangle1 "avoidable-rectangle-1" Uniqueness:
        uniqueness::avoidable::three_solved(), uniqueness::deadly, (400 Hard 100 Classic);
    /// Two corners are solved, and two share an extra.
    AvoidableRectangle2 "avoidable-rectangle-2" Uniqueness:
        uniqueness::avoidable::two_solved(), uniqueness::deadly, (410 Hard 100 Classic);
    /// All open cells but one are bivalue.
    BugPlus1 "bug-plus-1" Uniqueness: uniqueness::bug(), uniqueness::bug, (210 Hard 100 Classic);
    /// A cell in every layout of a digit.
    TemplateSet "template-set" Templates: templates::find(), templates::templates, (970 Extreme 480 Full);
    /// A candidate in no layout of its digit.
    TemplateDelete "template-delete" Templates: templates::find(), templates::templates, (980 Extreme 480 Full);
    /// Chains from the fins of a fish.
    KrakenFish1 "kraken-fish-1" Kraken: forcing::kraken::find(), forcing::by_cases;
    /// Chains from the fins and one cover house.
    KrakenFish2 "kraken-fish-2" Kraken: forcing::kraken::find(), forcing::by_cases;
    /// Chains from every case agree.
    ForcingChainVerity "forcing-chain-verity" ForcingChains: forcing::find(), forcing::by_cases;
    /// Chains refute an assumption.
    ForcingChainContradiction "forcing-chain-contradiction" ForcingChains: forcing::find(), forcing::by_cases;
    /// Chains from a rectangle's extras agree.
    ForcingChainUr "forcing-chain-ur" ForcingChains: forcing::find(), forcing::by_cases, (1010 Extreme 500 Full);
    /// Nets from every case agree.
    ForcingNetVerity "forcing-net-verity" ForcingNets: forcing::find(), forcing::by_cases;
    /// A net refutes an assumption.
    ForcingNetContradiction "forcing-net-contradiction" ForcingNets: forcing::find(), forcing::by_cases;
    /// Nets from a rectangle's extras agree.
    ForcingNetUr "forcing-net-ur" ForcingNets: forcing::find(), forcing::by_cases, (1030 Extreme 700 Full);
    /// A digit taken from the solution.
    BruteForce "brute-force" BruteForce: brute_force::find(), basics::brute_force, (1040 Extreme 10000 Classic);
    /// An AIC or a loop of either kind.
    NiceLoop "nice-loop" Chains = [Aic DiscontinuousLoop ContinuousLoop]:
        chains::find(CANDIDATES), chains::chain, (610 Unfair 280 Classic);
    /// A grouped AIC or loop.
    GroupedNiceLoop "grouped-nice-loop" Chains = [GroupedAic GroupedDiscontinuousLoop GroupedContinuousLoop]:
        chains::find(GROUPED), chains::chain, (620 Unfair 300 Classic);
    /// A kraken fish of either type.
    KrakenFish "kraken-fish" Kraken = [KrakenFish1 KrakenFish2]:
        forcing::kraken::find(), forcing::by_cases, (990 Extreme 500 Full);
    /// A verity or contradiction by chains.
    ForcingChain "forcing-chain" ForcingChains = [ForcingChainVerity ForcingChainContradiction]:
        forcing::find(), forcing::by_cases, (1000 Extreme 500 Classic);
    /// A verity or contradiction by nets.
    ForcingNet "forcing-net" ForcingNets = [ForcingNetVerity ForcingNetContradiction]:
        forcing::find(), forcing::by_cases, (1020 Extreme 700 Classic);
    /// Three digits that cannot fill twelve cells of four boxes.
    Tridagon "tridagon" Guardians: guardians::tridagon::find(), guardians::tridagon, (981 Extreme 480 Exotic);
    /// Two digits that cannot alternate round an odd cycle.
    BivalueOddagon "bivalue-oddagon" Guardians:
        guardians::oddagons::bivalue(), guardians::bivalue_oddagon, (606 Unfair 270 Exotic);
    /// An odd cycle that cannot consist of conjugate pairs.
    BrokenWing "broken-wing" Guardians:
        guardians::oddagons::broken_wing(), guardians::broken_wing, (603 Unfair 270 Exotic);
    /// Chains or nets over the guardians of a tridagon.
    TridagonForcing "tridagon-forcing" Guardians:
        forcing::tridagon::find(), guardians::tridagon_forcing, (1035 Extreme 900 Exotic);
    /// Two targets that repeat the digits of two base cells.
    JuniorExocet "junior-exocet" Exocets: exocets::junior(), exocets::junior, (983 Extreme 490 Exotic);
    /// Two exocets that share out four digits.
    DoubleExocet "double-exocet" Exocets: exocets::double(), exocets::double, (982 Extreme 490 Exotic);
    /// Cells whose digits take as many houses.
    Msls "msls" RankZero: rank0::locked_sets::msls(), rank0::rank0, (986 Extreme 490 Exotic);
    /// Several digits in several lines, covered exactly.
    MultiFish "multi-fish" RankZero: rank0::multi_fish::find(), rank0::rank0, (985 Extreme 490 Exotic);
    /// A locked ring of sixteen cells round four pivots.
    SkLoop "sk-loop" RankZero: rank0::locked_sets::sk_loop(), rank0::rank0, (984 Extreme 490 Exotic);
    /// Three digits confined to a pivot and two wings.
    FireworkTriple "firework-triple" Fireworks: fireworks::triple(), fireworks::fireworks, (543 Unfair 250 Exotic);
    /// Two pairs of digits confined to a rectangle.
    FireworkQuad "firework-quad" Fireworks: fireworks::quad(), fireworks::fireworks, (546 Unfair 270 Exotic);
}}}

pub(crate) use {by_layer, catalogue};
