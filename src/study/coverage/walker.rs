//! The engine and finders, as the studies of coverage call them. Each walk and each search has the whole budget.

use crate::base::meter::{Meter, Stop};
use crate::base::simd::dispatch;
use crate::board::{CandidateSet, CellSet, Digit, Grid, Solution};
use crate::scales::berthier::BerthierEngine;
use crate::scales::ladder::{Ladder, LadderEnd, LadderEngine, StepObserver, uniqueness_of};
use crate::scales::se::{SeEnd, SeEngine, SeOptions, SeRating};
use crate::step::{BraidKind, Deduction, Goal, Sink, Technique, Uniqueness};
use crate::study::Specimen;
use crate::techniques::singles::{alone_in_a_house, naked_cells};
use crate::techniques::{self, Context, Facts, Limits, Scratch};

/// Exact ratings above this would cost more than all the rest.
pub(super) const HARDEST_BAND: u8 = 9;

pub(super) fn facts_of<'a>(specimen: &'a Specimen, uniqueness: bool, meter: &mut Meter) -> Result<Facts<'a>, Stop> {
    meter.restart();
    let uniqueness = if uniqueness { uniqueness_of(&specimen.puzzle, meter)? } else { Uniqueness::Unknown };
    Ok(Facts { uniqueness, solution: Some(&specimen.solution) })
}

/// Each step with the position before it.
pub(super) type PathSteps = Vec<(Grid, Deduction)>;

#[derive(Default)]
pub(crate) struct Walker {
    engine: LadderEngine,
    scratch: Box<Scratch>,
    sink: Sink,
    se: Option<Box<SeEngine>>,
    berthier: Option<Box<BerthierEngine>>,
}

impl Walker {
    /// Where the ladder ends, solved or stuck.
    pub(super) fn walk(
        &mut self,
        ladder: &Ladder,
        start: &Grid,
        facts: Facts<'_>,
        meter: &mut Meter,
        observer: StepObserver<'_>,
    ) -> Result<&Grid, Stop> {
        meter.restart();
        match self.engine.walk_from(ladder, start.clone(), facts, false, meter, observer).end {
            LadderEnd::Stopped(stop) => Err(stop),
            _ => Ok(self.engine.position().expect("a walk leaves a position")),
        }
    }

    /// The steps, and whether they solve the puzzle.
    pub(super) fn path(
        &mut self,
        ladder: &Ladder,
        start: &Grid,
        facts: Facts<'_>,
        meter: &mut Meter,
    ) -> Result<(PathSteps, bool), Stop> {
        let mut path = PathSteps::new();
        let observer = StepObserver::Deductions(&mut |grid, deduction| path.push((grid.clone(), *deduction)));
        let is_solved = self.walk(ladder, start, facts, meter, observer)?.is_solved();
        Ok((path, is_solved))
    }

    /// The steps of the last walk, by the index of their technique.
    pub(super) fn steps_taken(&self) -> &[u16; Technique::COUNT] {
        self.engine.counts()
    }

    /// Takes all singles and then all finds of the first step that has any, until none has. The limits are those of
    /// `full`.
    pub(super) fn exhaust(
        &mut self,
        steps: &[(Technique, Goal)],
        grid: &mut Grid,
        facts: Facts<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.restart();
        'positions: loop {
            dispatch!(self.scratch.isa, _simd => place_singles(grid));
            let mut cx = Context::new(grid, facts, &Limits::FULL, &mut self.scratch, meter);
            for &(technique, goal) in if grid.is_solved() { &[] } else { steps } {
                cx.meter.tick(1)?;
                self.sink.reset(goal, false);
                techniques::find(technique, &mut cx, &mut self.sink)?;
                if !self.sink.deductions().is_empty() {
                    grid.remove_all(self.sink.removals());
                    self.sink.placements().iter().for_each(|placed| grid.place(placed.cell, placed.digit));
                    continue 'positions;
                }
            }
            return Ok(());
        }
    }

    /// What the shortest braids or whips of the first kind that has any remove from a position without a single.
    pub(super) fn braid_targets(
        &mut self,
        kinds: &[(BraidKind, usize)],
        grid: &Grid,
        solution: &Solution,
        meter: &mut Meter,
    ) -> Result<Option<CandidateSet>, Stop> {
        for &(kind, longest) in if grid.is_solved() { &[] } else { kinds } {
            meter.restart();
            let targets = self.berthier.get_or_insert_default().eliminations(grid, solution, kind, longest, meter)?;
            if !targets.is_empty() {
                return Ok(Some(targets));
            }
        }
        Ok(None)
    }

    /// The whole part of the ER, where [`HARDEST_BAND`] stands for all above too. There is none past the budget.
    pub(super) fn er_band(
        &mut self,
        specimen: &Specimen,
        uniqueness: bool,
        meter: &mut Meter,
    ) -> Result<Option<u8>, Stop> {
        let options = SeOptions {
            uniqueness,
            max_er: Some(SeRating::from_tenths(10 * HARDEST_BAND - 1)),
            ..SeOptions::default()
        };
        meter.restart();
        let outcome = self.se.get_or_insert_default().rate(&specimen.puzzle, &specimen.solution, options, meter);
        match outcome.end {
            SeEnd::Solved => Ok(Some(outcome.er.tenths() / 10)),
            SeEnd::Stopped(Stop::Cancelled) => Err(Stop::Cancelled),
            SeEnd::Stopped(_) => Ok(None),
            _ => Ok(Some(HARDEST_BAND)),
        }
    }

    pub(super) fn inspector<'a>(
        &'a mut self,
        grid: &'a Grid,
        facts: Facts<'a>,
        limits: &'a Limits,
        meter: &'a mut Meter,
    ) -> Inspector<'a> {
        Inspector { cx: Context::new(grid, facts, limits, &mut self.scratch, meter), sink: &mut self.sink }
    }
}

#[inline(always)]
fn place_singles(grid: &mut Grid) {
    let mut before = CellSet::EMPTY;
    while std::mem::replace(&mut before, grid.open()) != grid.open() {
        let naked = naked_cells(grid);
        for digit in Digit::all() {
            let places = grid.positions(digit);
            for cell in places & naked | alone_in_a_house(places) {
                grid.place(cell, digit);
            }
        }
    }
}

/// Searches one position.
pub(super) struct Inspector<'a> {
    cx: Context<'a>,
    sink: &'a mut Sink,
}

impl Inspector<'_> {
    pub(super) fn find(&mut self, technique: Technique, goal: Goal) -> Result<&Sink, Stop> {
        self.cx.meter.restart();
        self.cx.meter.set_weight(self.cx.grid.work_weight());
        self.cx.meter.poll()?;
        self.sink.reset(goal, false);
        techniques::find(technique, &mut self.cx, self.sink).map(|()| &*self.sink)
    }

    pub(super) fn has_single(&mut self) -> Result<bool, Stop> {
        Ok(self.step(Technique::NakedSingle)?.is_some() || self.step(Technique::HiddenSingle)?.is_some())
    }

    /// The step that a ladder would take.
    pub(super) fn step(&mut self, technique: Technique) -> Result<Option<Deduction>, Stop> {
        Ok(self.find(technique, Goal::One)?.deductions().first().copied())
    }
}
