//! What several families look up in a position, built on first use.
//!
//! Chains, almost locked sets, exclusion and forcing number the candidates of the position and give each a bit. One
//! vector operation then takes a step for every target, or every assumption, at once. That tells what can be concluded;
//! only then does a scalar search pick out an instance.

mod als;
mod choices;
mod combinations;
mod graph;
mod links;
mod marks;
mod memberships;
mod numbering;
mod orientation;
mod places;
mod rectangles;

pub(crate) use self::places::{AT_CELL, ByHouse, IN_SIGHT};
pub(super) use self::{
    als::*, choices::*, combinations::*, graph::*, marks::*, memberships::*, numbering::*, orientation::*, places::*,
};
use super::limits::Limits;
use crate::base::simd::Isa;
use crate::board::Grid;
use crate::step::Uniqueness;

/// Runs code, and what is inlined in it, with the processor's own instructions. Even scalar code gains `popcnt` and BMI.
macro_rules! accelerated {
    ($isa:expr, $call:expr) => {
        $crate::base::simd::dispatch!($isa, _simd => $call)
    };
}

/// Likewise, but the rare wide positions go without, which spares a quarter of the code.
macro_rules! accelerated_if_narrow {
    ($isa:expr, $call:expr) => {
        if const { W == $crate::techniques::index::NARROW } {
            $crate::techniques::index::accelerated!($isa, $call)
        } else {
            $call
        }
    };
}
pub(super) use {accelerated, accelerated_if_narrow};

/// Names one position among all that a [`Scratch`](super::Scratch) has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(pub(super) u64);

/// An index of a position, built on first use.
#[derive(Debug, Default)]
pub(crate) struct Lazy<T> {
    built_for: Revision,
    value: T,
}

impl<T> Lazy<T> {
    /// `rebuild` gets the stale value, so that it can keep its memory.
    #[inline(always)]
    pub(super) fn get(&mut self, revision: Revision, rebuild: impl FnOnce(&mut T)) -> &mut T {
        if self.built_for != revision {
            rebuild(&mut self.value);
            self.built_for = revision;
        }
        &mut self.value
    }
}

/// A position with its candidates numbered, for sets of `W` vectors.
pub(crate) struct NumberedGrid<'a, const W: usize> {
    pub(super) grid: &'a Grid,
    pub(super) numbering: &'a Numbering<W>,
    pub(super) places: &'a Places,
    pub(super) limits: &'a Limits,
    pub(super) uniqueness: Uniqueness,
    pub(super) revision: Revision,
    pub(super) isa: Isa,
}
