//! Why a deduction holds. A proof names a pattern; `check` tests it against the position.

use std::fmt;

use super::advanced::AdvancedProof;
use super::patterns::{
    Bug, Colouring, Deadly, EmptyRectangle, Intersection, Single, Subset, Templates, Turbot, WWing, Wing,
};
use super::{Drawing, Fish};
use crate::board::Grid;

macro_rules! proofs {
    ($($variant:ident($pattern:ty),)*) => {
        #[derive(Clone, Debug)]
        pub(crate) enum Proof {
            $($variant($pattern),)*
            BruteForce,
        }

        impl Proof {
            /// The picture of this proof in the position that it was found in.
            pub(crate) fn drawing(&self, grid: &Grid) -> Drawing {
                let mut drawing = Drawing::default();
                match self {
                    $(Self::$variant(pattern) => pattern.draw(grid, &mut drawing),)*
                    Self::BruteForce => {}
                }
                drawing
            }
        }

        impl fmt::Display for Proof {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(pattern) => pattern.fmt(f),)*
                    Self::BruteForce => f.write_str("taken from the solution, without proof"),
                }
            }
        }
    };
}

proofs! {
    Single(Single),
    Intersection(Intersection),
    Subset(Subset),
    Fish(Fish),
    Turbot(Turbot),
    EmptyRectangle(EmptyRectangle),
    Colouring(Colouring),
    Templates(Templates),
    Wing(Wing),
    WWing(WWing),
    Deadly(Deadly),
    Bug(Bug),
    Advanced(AdvancedProof),
}
