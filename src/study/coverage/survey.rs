//! The counts that are taken from every puzzle: what the ladder uses and needs, and what each set solves.

use super::bench::{Bench, facts_of};
use super::ledger::Findings;
use super::{Fact, Ledger, Plan};
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::Observer;
use crate::step::Technique;
use crate::study::{Specimen, Study};
use crate::techniques::Facts;

/// Its bytes are the specimens, for a sampler.
pub(crate) struct Survey<'a>(pub(crate) &'a Plan);

impl Study for Survey<'_> {
    type Bench = Bench;
    type Tally = Ledger;

    fn examine(
        &self,
        bench: &mut Bench,
        meter: &mut Meter,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        ledger: &mut Ledger,
    ) -> Result<(), Stop> {
        let (start, facts) = (Grid::new(&specimen.puzzle), facts_of(specimen, self.0.uniqueness));
        let mut findings = Findings::default();
        findings.mark(Fact::Surveyed);
        self.count_rungs(bench, meter, &start, facts, &mut findings)?;
        self.count_sets(bench, meter, &start, facts, &mut findings)?;
        ledger.enter(findings, specimen, &self.0.listing);
        specimen.encode(out);
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct Use {
    steps: usize,
    placements: usize,
    eliminations: usize,
}

impl Survey<'_> {
    fn count_rungs(
        &self,
        bench: &mut Bench,
        meter: &mut Meter,
        start: &Grid,
        facts: Facts<'_>,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        let mut uses = [Use::default(); Technique::COUNT];
        let observer = Observer::Deductions(&mut |_, deduction| {
            let used = &mut uses[deduction.technique.index()];
            used.steps += 1;
            used.placements += deduction.placements.len();
            used.eliminations += deduction.removals.len();
        });
        let is_solved = bench.walk(&self.0.ladder, start, facts, meter, observer)?.is_solved();
        let mut highest = None;
        for rung in self.0.rungs() {
            let total = |part: fn(Use) -> usize| rung.members().iter().map(|member| part(uses[member.index()])).sum();
            let steps = total(|used| used.steps);
            if steps > 0 {
                highest = Some(rung);
                findings.mark(Fact::Used(rung));
                findings.add(Fact::Steps(rung), steps);
                findings.add(Fact::Placements(rung), total(|used| used.placements));
                findings.add(Fact::Eliminations(rung), total(|used| used.eliminations));
            }
        }
        // Cut above the highest rung used, the ladder walks the same path. Cut below it, the ladder walks that path as
        // far as the rung's first step, where every lower rung had failed.
        if is_solved {
            findings.mark(highest.map_or(Fact::NothingNeeded, Fact::Needed));
        }
        Ok(())
    }

    fn count_sets(
        &self,
        bench: &mut Bench,
        meter: &mut Meter,
        start: &Grid,
        facts: Facts<'_>,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        let (mut solving, mut stuck) = (Vec::new(), Vec::new());
        for (index, set) in self.0.sets.iter().enumerate() {
            let end = bench.walk(&set.ladder, start, facts, meter, Observer::None)?;
            if end.is_solved() {
                solving.push(index);
                findings.mark(Fact::Solved(index));
            } else {
                stuck.push(index);
                findings.mark(Fact::Stuck(index));
                findings.mark(Fact::Open(index, end.open().len()));
                findings.add(Fact::CandidatesLeft(index), end.all_candidates().len());
            }
        }
        for &winner in &solving {
            stuck.iter().for_each(|&loser| findings.mark(Fact::Only(winner, loser)));
        }
        Ok(())
    }
}
