//! What a finder is given.

use super::places::Places;
use super::{Limits, advanced, templates, uniqueness};
use crate::base::meter::Meter;
use crate::base::simd::Isa;
use crate::board::{CellSet, Digit, Grid, Solution};
use crate::step::Uniqueness;

/// Names one position among all that a [`Scratch`] has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(u64);

/// An index of a position, built on first use.
#[derive(Debug, Default)]
pub(crate) struct Lazy<T> {
    built_for: Revision,
    value: T,
}

impl<T> Lazy<T> {
    /// `rebuild` gets the stale value, so that it can keep its memory.
    #[inline(always)]
    pub(crate) fn get(&mut self, revision: Revision, rebuild: impl FnOnce(&mut T)) -> &mut T {
        if self.built_for != revision {
            rebuild(&mut self.value);
            self.built_for = revision;
        }
        &mut self.value
    }
}

/// The memory that finders keep between calls. It never changes what they find.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    revision: Revision,
    pub(crate) isa: Isa,
    places: Lazy<Places>,
    pub(super) templates: templates::Cache,
    pub(super) rectangles: Lazy<Vec<uniqueness::Rectangle>>,
    pub(crate) advanced: advanced::Scratch,
}

/// What is known of a puzzle besides its candidates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts<'a> {
    pub(crate) uniqueness: Uniqueness,
    /// For brute force alone.
    pub(crate) solution: Option<&'a Solution>,
}

/// One position, and the means to search it.
pub(crate) struct Context<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) limits: &'a Limits,
    pub(crate) uniqueness: Uniqueness,
    pub(crate) revision: Revision,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) meter: &'a mut Meter,
    pub(super) solution: Option<&'a Solution>,
}

impl<'a> Context<'a> {
    /// Makes every [`Lazy`] index of the scratch stale.
    #[inline]
    pub(crate) fn new(
        grid: &'a Grid,
        facts: Facts<'a>,
        limits: &'a Limits,
        scratch: &'a mut Scratch,
        meter: &'a mut Meter,
    ) -> Self {
        scratch.revision.0 += 1;
        let Facts { uniqueness, solution } = facts;
        Self { grid, limits, uniqueness, revision: scratch.revision, scratch, meter, solution }
    }

    /// The gate: a deduction that looks only at the candidates of `digit` removes it from no cell but these.
    #[inline(always)]
    pub(crate) fn single_digit_targets(&mut self, digit: Digit) -> CellSet {
        let positions = self.grid.positions(digit);
        if positions.is_empty() || !self.limits.templates_gate {
            return positions;
        }
        positions - self.scratch.templates.covered(self.scratch.isa, self.grid, digit)
    }

    #[inline(always)]
    pub(super) fn places_and_meter(&mut self) -> (&Places, &mut Meter) {
        (self.scratch.places.get(self.revision, |places| places.update(self.grid)), self.meter)
    }

    #[inline(always)]
    pub(super) fn places(&mut self) -> &mut Places {
        self.scratch.places.get(self.revision, |places| places.update(self.grid))
    }
}
