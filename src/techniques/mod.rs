//! The finders, by family, and what they are given. Each reads a position, never edits it, and reports to a sink.

mod als;
mod brute_force;
mod chains;
mod exclusion;
mod exocets;
mod fireworks;
mod fish;
mod forcing;
mod guardians;
mod index;
mod intersections;
mod limits;
mod rank0;
mod single_digit;
pub(crate) mod singles;
mod subsets;
mod templates;
#[cfg(test)]
pub(crate) mod tests;
mod uniqueness;
mod wings;

pub(crate) use guardians::tridagon::has_whole_tridagon;
pub(crate) use index::{AT_CELL, ByHouse, IN_SIGHT};
pub(crate) use limits::{Limits, UNLIMITED};

use self::als::AlsShape;
use self::index::*;
use self::subsets::SubsetKind::*;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, dispatch};
use crate::board::{CellSet, Digit, DigitSet, Grid, Solution};
use crate::step::catalogue::catalogue;
use crate::step::{Halt, Scan, Sink, Technique, Uniqueness};

/// Reports the instances of `technique` until the sink is satisfied.
#[inline]
pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Result<(), Stop> {
    if technique.assumes_uniqueness() && cx.uniqueness == Uniqueness::Unknown {
        return Ok(());
    }
    match call_finder(technique, cx, sink) {
        Ok(()) | Err(Halt::Satisfied) => Ok(()),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

macro_rules! finders {
    ($($variant:ident $_names:tt [$finder:path, $($argument:expr),*] $_check:tt $_rung:tt)*) => {
        fn call_finder(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
            match technique {
                $(Technique::$variant => $finder(technique, $($argument,)* cx, sink),)*
            }
        }
    };
}
catalogue!(finders);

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
    limits: &'a Limits,
    uniqueness: Uniqueness,
    revision: Revision,
    scratch: &'a mut Scratch,
    pub(crate) meter: &'a mut Meter,
    solution: Option<&'a Solution>,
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
        meter.set_weight(grid.work_weight());
        let Facts { uniqueness, solution } = facts;
        Self { grid, limits, uniqueness, revision: scratch.revision, scratch, meter, solution }
    }

    #[inline(always)]
    pub(crate) fn isa(&self) -> Isa {
        self.scratch.isa
    }

    /// The gate: a deduction that looks only at the candidates of one digit removes none but these.
    #[inline(always)]
    fn single_digit_gate(&mut self) -> &templates::Targets {
        let Scratch { isa, templates, targets, .. } = &mut *self.scratch;
        targets.get(self.revision, |targets| {
            targets.update(*isa, self.grid, self.limits.templates_gate.then_some(templates))
        })
    }

    /// The digits that pass the gate.
    #[inline(always)]
    fn digits_with_targets(&mut self) -> DigitSet {
        self.single_digit_gate().digits
    }

    #[inline(always)]
    fn single_digit_targets(&mut self, digit: Digit) -> CellSet {
        self.single_digit_gate().candidates[digit]
    }

    #[inline(always)]
    fn places(&mut self) -> &mut Places {
        let Scratch { isa, places, .. } = &mut *self.scratch;
        places.get(self.revision, |places| places.update(*isa, self.grid))
    }

    /// The position with its candidates numbered, and the workspace of the width that `pick` chooses.
    fn numbered<const W: usize>(
        &mut self,
        pick: fn(&mut Widths) -> &mut OfWidth<W>,
    ) -> (NumberedGrid<'_, W>, &mut Workspace<W>, &mut Meter) {
        let Self { grid, limits, uniqueness, revision, .. } = *self;
        let Scratch { isa, places, widths, .. } = &mut *self.scratch;
        let (numbering, workspace) = &mut **pick(widths).get_or_insert_default();
        let numbering = numbering.get(revision, |numbering| accelerated_if_narrow!(*isa, numbering.rebuild(grid)));
        let places = places.get(revision, |places| places.update(*isa, grid));
        (NumberedGrid { grid, numbering, places, limits, uniqueness, revision, isa: *isa }, workspace, self.meter)
    }

    fn is_narrow(&self) -> bool {
        !self.scratch.always_wide && self.grid.all_candidates().len() <= MarkSet::<NARROW>::CAPACITY
    }
}

/// Calls `search(wanted, position, workspace, meter, sink)` at the least width that holds the position's candidates.
macro_rules! numbered {
    ($search:ident, $wanted:expr, $cx:ident, $sink:ident) => {
        if $cx.is_narrow() {
            let (position, workspace, meter) = $cx.numbered(|widths| &mut widths.narrow);
            $search($wanted, &position, workspace, meter, $sink)
        } else {
            let (position, workspace, meter) = $cx.numbered(|widths| &mut widths.wide);
            $search($wanted, &position, workspace, meter, $sink)
        }
    };
}
use numbered;

/// The memory that finders keep between calls. It never changes what they find.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    revision: Revision,
    pub(crate) isa: Isa,
    /// Lets tests compare the two widths.
    always_wide: bool,
    places: Lazy<Places>,
    templates: templates::TemplateCache,
    targets: Lazy<templates::Targets>,
    rectangles: Lazy<Vec<uniqueness::rectangles::Rectangle>>,
    widths: Widths,
}

#[derive(Debug, Default)]
struct Widths {
    narrow: OfWidth<NARROW>,
    wide: OfWidth<WIDE>,
}

type OfWidth<const W: usize> = Option<Box<(Lazy<Numbering<W>>, Workspace<W>)>>;

/// The indexes and buffers of the finders that number the candidates.
#[derive(Debug, Default)]
struct Workspace<const W: usize> {
    als: AlsIndex<W>,
    /// The position, and the size of the largest sets in the index.
    als_built_for: (Revision, u32),
    partners: als::Partners,
    graph: Graph<W>,
    sweep: Sweep<W>,
    chains: chains::ChainBuffers<W>,
    wings: Lazy<wings::styles::WingReach<W>>,
    exclusion: exclusion::conflicts::Conflicts<W>,
    forcing: forcing::ForcingBuffers<W>,
    /// For any finder to use within one call.
    table: Vec<MarkSet<W>>,
    memberships: Memberships,
}

impl<const W: usize> Workspace<W> {
    fn update_als(&mut self, position: &NumberedGrid<'_, W>, largest: u32, meter: &mut Meter) -> Result<(), Stop> {
        if self.als_built_for.0 != position.revision || self.als_built_for.1 < largest {
            self.als_built_for = (position.revision, largest);
            self.partners.clear();
            dispatch!(position.isa, simd => self.als.rebuild(simd, position.grid, position.numbering, largest));
        }
        meter.tick(1 + self.als.sets.len() as u64 / 16)
    }

    fn update_graph(
        &mut self,
        position: &NumberedGrid<'_, W>,
        kinds: LinkKinds,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if kinds.als {
            self.update_als(position, ANY_SIZE, meter)?;
        }
        self.graph.update(position, &self.als, kinds);
        meter.tick(2 * self.graph.ticks())
    }
}
