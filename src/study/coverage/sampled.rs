//! The costly counts, which are taken from a sample: applicable, necessary and subsumption.

use super::counters::{Counter, Counters, Increments};
use super::last_resorts;
use super::plan::CoveragePlan;
use super::walker::{PathSteps, Walker, facts_of};
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::{Ladder, StepObserver};
use crate::step::{Technique, TechniqueSet};
use crate::study::{Specimen, Study};
use crate::techniques::{Facts, Limits};

pub(super) struct SampleSurvey<'a> {
    plan: &'a CoveragePlan,
    /// The ladder less its last resorts.
    core: Ladder,
    /// Each rung of the core, and the core without it.
    reduced: Vec<(Technique, Ladder)>,
}

impl<'a> SampleSurvey<'a> {
    pub(super) fn new(plan: &'a CoveragePlan) -> Self {
        let core = plan.options.ladder.without(last_resorts());
        let rungs = core.rungs().iter().map(|rung| rung.technique);
        let reduced = rungs.map(|rung| (rung, core.without(TechniqueSet::of(rung)))).collect();
        Self { plan, core, reduced }
    }

    fn count_applicable(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        path: &PathSteps,
        facts: Facts<'_>,
        increments: &mut Increments,
    ) -> Result<(), Stop> {
        // The rungs not yet known to be available, each with whether it was applicable beside a single.
        let mut unseen: Vec<_> = self.plan.rungs().map(|rung| (rung, false)).collect();
        // By a detour through a node and back, a plain chain would count for every rung that asks for a group or a set.
        let limits = Limits { chain_revisits: false, ..*self.plan.options.ladder.limits() };
        for (grid, taken) in path {
            let mut inspector = walker.inspector(grid, facts, &limits, meter);
            let has_single = inspector.has_single()?;
            let mut still_unseen = Vec::new();
            for (rung, was_applicable) in unseen {
                let is_taken = rung.members().contains(&taken.technique);
                let has_step = !(has_single && was_applicable) && (is_taken || inspector.step(rung)?.is_some());
                increments.add(Counter::Applicable(rung), usize::from(has_step && !was_applicable));
                if has_step && !has_single {
                    increments.mark(Counter::Available(rung));
                } else {
                    still_unseen.push((rung, was_applicable || has_step));
                }
            }
            unseen = still_unseen;
        }
        Ok(())
    }

    fn count_necessary(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        start: &Grid,
        facts: Facts<'_>,
        increments: &mut Increments,
    ) -> Result<(), Stop> {
        let (path, true) = walker.path(&self.core, start, facts, meter)? else { return Ok(()) };
        for (rung, reduced) in &self.reduced {
            // Up to a rung's first step, the path is the same without it.
            if let Some(fork) = first_use(&path, *rung)
                && !walker.walk(reduced, fork, facts, meter, StepObserver::None)?.is_solved()
            {
                increments.mark(Counter::Necessary(*rung));
            }
        }
        Ok(())
    }
}

fn first_use(path: &PathSteps, rung: Technique) -> Option<&Grid> {
    path.iter().find(|(_, deduction)| rung.members().contains(&deduction.technique)).map(|(grid, _)| grid)
}

impl Study for SampleSurvey<'_> {
    type Workspace = Walker;
    type Findings = Counters;

    fn examine(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        counters: &mut Counters,
    ) -> Result<(), Stop> {
        let (start, facts) =
            (Grid::new(&specimen.puzzle), facts_of(specimen, !self.plan.options.no_uniqueness, meter)?);
        let (path, _) = walker.path(&self.plan.options.ladder, &start, facts, meter)?;
        let mut increments = Increments::default();
        increments.mark(Counter::Sampled);
        self.count_applicable(walker, meter, &path, facts, &mut increments)?;
        self.count_necessary(walker, meter, &start, facts, &mut increments)?;
        self.plan.subsumption.count(walker, meter, &path, facts, &self.plan.listing, &mut increments)?;
        counters.enter(increments, specimen, &self.plan.listing);
        // The greedy order is taken over the same puzzles.
        specimen.encode(out);
        Ok(())
    }
}
