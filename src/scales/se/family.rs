use super::difficulty::Difficulty;

/// Declares the families once, with their names and lowest ratings.
macro_rules! families {
    ($($family:ident $name:literal $base:literal,)*) => {
        /// A group of rules. The first family that has a deduction supplies the step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(super) enum SeFamily {
            $($family,)*
        }

        /// The families' names, by profile slot.
        pub(crate) const FAMILIES: [&str; 30] = [$($name,)*];

        impl SeFamily {
            pub(super) const ALL: [Self; 30] = [$(Self::$family,)*];

            /// The lowest rating of a step. It never falls from one family to the next.
            #[inline(always)]
            pub(super) const fn base(self) -> Difficulty {
                Difficulty::new([$($base,)*][self as usize])
            }
        }
    };
}

families! {
    HiddenSingle "hidden-single" 1.0,
    DirectLocking "direct-locking" 1.7,
    DirectHiddenPair "direct-hidden-pair" 2.0,
    NakedSingle "naked-single" 2.3,
    DirectHiddenTriplet "direct-hidden-triplet" 2.5,
    Locking "locking" 2.6,
    NakedPair "naked-pair" 3.0,
    XWing "x-wing" 3.2,
    HiddenPair "hidden-pair" 3.4,
    NakedTriplet "naked-triplet" 3.6,
    Swordfish "swordfish" 3.8,
    HiddenTriplet "hidden-triplet" 4.0,
    XyWing "xy-wing" 4.2,
    XyzWing "xyz-wing" 4.4,
    UniqueLoop "unique-loop" 4.5,
    NakedQuad "naked-quad" 5.0,
    Jellyfish "jellyfish" 5.2,
    HiddenQuad "hidden-quad" 5.4,
    Bug "bug" 5.6,
    AlignedPair "aligned-pair-exclusion" 6.2,
    StaticChains "static-chains" 6.5,
    AlignedTriplet "aligned-triplet-exclusion" 7.5,
    Nishio "nishio" 7.5,
    Multiple "multiple-chains" 8.0,
    Dynamic "dynamic-chains" 8.5,
    Level1 "dynamic-chains-plus" 9.0,
    Level2 "nested-level-2" 9.5,
    Level3 "nested-level-3" 10.0,
    Level4 "nested-level-4" 10.5,
    Level5 "nested-level-5" 11.0,
}

impl SeFamily {
    #[inline(always)]
    pub(super) fn is_fish(self) -> bool {
        matches!(self, Self::XWing | Self::Swordfish | Self::Jellyfish)
    }

    pub(super) const fn assumes_uniqueness(self) -> bool {
        matches!(self, Self::UniqueLoop | Self::Bug)
    }

    /// The rules that a search of this family asks when its queues run dry, in order.
    pub(super) const fn inner_rules(self) -> &'static [Self] {
        use SeFamily::*;
        match self {
            Level1 => &[Locking, HiddenPair, NakedPair, XWing],
            Level2 => &[Locking, HiddenPair, NakedPair, XWing, StaticChains],
            Level3 => &[Locking, HiddenPair, NakedPair, XWing, StaticChains, Multiple],
            Level4 => &[Locking, HiddenPair, NakedPair, XWing, Dynamic],
            Level5 => &[Locking, HiddenPair, NakedPair, XWing, Dynamic, Level2],
            _ => &[],
        }
    }
}
