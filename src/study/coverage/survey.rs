//! The counts that are taken from every puzzle: what the ladder uses and needs, and what each set solves.

use super::counters::{Counter, Counters, Increments};
use super::plan::CoveragePlan;
use super::walker::{Walker, facts_of};
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::StepObserver;
use crate::step::Technique;
use crate::study::{Specimen, Study};
use crate::techniques::Facts;

/// Its bytes are the specimens, for a sampler.
pub(super) struct Survey<'a>(pub(super) &'a CoveragePlan);

impl Study for Survey<'_> {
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
        let (start, facts) = (Grid::new(&specimen.puzzle), facts_of(specimen, !self.0.options.no_uniqueness, meter)?);
        let mut increments = Increments::default();
        increments.mark(Counter::Surveyed);
        self.count_rungs(walker, meter, &start, facts, &mut increments)?;
        self.count_sets(walker, meter, &start, facts, &mut increments)?;
        counters.enter(increments, specimen, &self.0.listing);
        specimen.encode(out);
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct RungUse {
    steps: usize,
    placements: usize,
    eliminations: usize,
}

impl Survey<'_> {
    fn count_rungs(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        start: &Grid,
        facts: Facts<'_>,
        increments: &mut Increments,
    ) -> Result<(), Stop> {
        let mut uses = [RungUse::default(); Technique::COUNT];
        let observer = StepObserver::Deductions(&mut |_, deduction| {
            let used = &mut uses[deduction.technique.index()];
            used.steps += 1;
            used.placements += deduction.placements.len();
            used.eliminations += deduction.removals.len();
        });
        let is_solved = walker.walk(&self.0.options.ladder, start, facts, meter, observer)?.is_solved();
        let mut highest = None;
        for rung in self.0.rungs() {
            let total =
                |part: fn(RungUse) -> usize| rung.members().iter().map(|member| part(uses[member.index()])).sum();
            let steps = total(|used| used.steps);
            if steps > 0 {
                highest = Some(rung);
                increments.mark(Counter::Used(rung));
                increments.add(Counter::Steps(rung), steps);
                increments.add(Counter::Placements(rung), total(|used| used.placements));
                increments.add(Counter::Eliminations(rung), total(|used| used.eliminations));
            }
        }
        // Cut above the highest rung used, the ladder walks the same path. Cut below it, the ladder walks that path as
        // far as the rung's first step, where every lower rung had failed.
        if is_solved {
            increments.mark(highest.map_or(Counter::NothingNeeded, Counter::Needed));
        }
        Ok(())
    }

    fn count_sets(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        start: &Grid,
        facts: Facts<'_>,
        increments: &mut Increments,
    ) -> Result<(), Stop> {
        let (mut solving, mut stuck) = (Vec::new(), Vec::new());
        for (index, set) in self.0.sets.iter().enumerate() {
            let end = walker.walk(&set.ladder, start, facts, meter, StepObserver::None)?;
            if end.is_solved() {
                solving.push(index);
                increments.mark(Counter::Solved(index));
            } else {
                stuck.push(index);
                increments.mark(Counter::Stuck(index));
                increments.mark(Counter::Open(index, end.open().len()));
                increments.add(Counter::CandidatesLeft(index), end.all_candidates().len());
            }
        }
        for &winner in &solving {
            stuck.iter().for_each(|&loser| increments.mark(Counter::Only(winner, loser)));
        }
        Ok(())
    }
}
