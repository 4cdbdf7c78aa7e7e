//! The engine and finders, as the studies of coverage call them. Each walk and each search has the whole budget.

use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::{Ladder, LadderEnd, LadderEngine, StepObserver, uniqueness_of};
use crate::step::{Deduction, Goal, Sink, Technique, Uniqueness};
use crate::study::Specimen;
use crate::techniques::{self, Context, Facts, Limits, Scratch};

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
