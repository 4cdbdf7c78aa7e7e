//! Proofs of chains, almost locked sets, exclusion, forcing chains and kraken fish.

mod chain;
mod forcing;
mod sets;

pub(crate) use chain::{Bond, Chain, Node, StrongLink};
pub(crate) use forcing::{Branch, Cases, Contradiction, Fact, Forcing, Reason, Unit};
pub(crate) use sets::{AlsPair, AlsSequence, Blossom, Exclusion, SueDeCoq};

use std::fmt;

use super::{Drawing, Proof};
use crate::board::Grid;

macro_rules! advanced_proofs {
    ($($kind:ident),*) => {
        #[derive(Clone, Debug)]
        pub(crate) enum AdvancedProof {
            $($kind($kind),)*
        }

        impl AdvancedProof {
            pub(crate) fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
                match self {
                    $(Self::$kind(proof) => proof.draw(grid, drawing),)*
                }
            }
        }

        impl fmt::Display for AdvancedProof {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$kind(proof) => proof.fmt(f),)*
                }
            }
        }

        $(impl From<$kind> for Proof {
            fn from(proof: $kind) -> Self {
                Self::Advanced(AdvancedProof::$kind(proof))
            }
        })*
    };
}

advanced_proofs!(Chain, AlsSequence, AlsPair, Blossom, SueDeCoq, Exclusion, Forcing);
