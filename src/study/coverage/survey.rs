//! The counts that are taken from every puzzle: what the ladder uses and needs, and what each set solves.

use super::counters::{Counter, Counters, Increments};
use super::plan::CoveragePlan;
use super::walker::{Walker, facts_of};
use crate::base::meter::{Meter, Stop};
use crate::board::{Grid, Puzzle};
use crate::scales::Status;
use crate::scales::ladder::StepObserver;
use crate::step::{Family, Technique};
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
        let mut ends = self.0.closures.ends(walker, &start, facts, meter)?;
        for (set, end) in self.0.sets.iter().zip(&mut ends) {
            while let Some(targets) = walker.braid_targets(&set.braids, end, &specimen.solution, meter)? {
                end.remove_all(&targets);
                *end = walker.walk(&set.ladder, end, facts, meter, StepObserver::None)?.clone();
            }
        }
        let band = if self.0.rates() { walker.er_band(specimen, !self.0.options.no_uniqueness, meter)? } else { None };
        count_sets(&ends, band, &mut increments);
        let Specimen { input, line, puzzle, .. } = specimen;
        counters.add_row(&self.0.listing, (*input, *line), Some(puzzle), Status::Ok, &ends);
        counters.enter(increments, specimen, &self.0.listing);
        specimen.encode(out);
        Ok(())
    }

    fn leave_out(&self, place: (usize, u64), puzzle: Option<&Puzzle>, status: Status, counters: &mut Counters) {
        counters.add_row(&self.0.listing, place, puzzle, status, &[]);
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
        let observer = StepObserver::Patterns(&mut |_, deduction| {
            let used = &mut uses[deduction.technique.index()];
            used.placements += deduction.placements.len();
            used.eliminations += deduction.removals.len();
        });
        let is_solved = walker.walk(&self.0.options.ladder, start, facts, meter, observer)?.is_solved();
        for (technique, (used, &steps)) in Technique::entries().zip(uses.iter_mut().zip(walker.steps_taken())) {
            used.steps = steps.into();
            if technique.kind() == Family::Singles {
                used.placements = used.steps;
            }
        }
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
}

fn count_sets(ends: &[Grid], band: Option<u8>, increments: &mut Increments) {
    band.into_iter().for_each(|band| increments.mark(Counter::InBand(band)));
    for (set, end) in ends.iter().enumerate() {
        if end.is_solved() {
            increments.mark(Counter::Solved(set));
            band.into_iter().for_each(|band| increments.mark(Counter::SolvedInBand(set, band)));
            let stuck = (0..ends.len()).filter(|&other| !ends[other].is_solved());
            stuck.for_each(|other| increments.mark(Counter::Only(set, other)));
        } else {
            increments.mark(Counter::Stuck(set));
            increments.mark(Counter::Open(set, end.open().len()));
            increments.add(Counter::CandidatesLeft(set), end.all_candidates().len());
        }
    }
}
