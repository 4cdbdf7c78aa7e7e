//! The costly counts, which are taken from a sample: applicable, necessary and subsumption.

use super::bench::{Bench, Path, facts_of};
use super::ledger::Findings;
use super::{Fact, Ledger, Plan, last_resorts};
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::{Ladder, Observer};
use crate::step::{Technique, TechniqueSet};
use crate::study::{Specimen, Study};
use crate::techniques::Facts;

pub(crate) struct Probe<'a> {
    plan: &'a Plan,
    /// The ladder less its last resorts.
    core: Ladder,
    /// Each rung of the core, and the core without it.
    reduced: Vec<(Technique, Ladder)>,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        let core = plan.ladder.without(last_resorts());
        let rungs = core.rungs().iter().map(|rung| rung.technique);
        let reduced = rungs.map(|rung| (rung, core.without(TechniqueSet::of(rung)))).collect();
        Self { plan, core, reduced }
    }

    fn count_applicable(
        &self,
        bench: &mut Bench,
        meter: &mut Meter,
        path: &Path,
        facts: Facts<'_>,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        // The rungs not yet known to be available, each with whether it was applicable beside a single.
        let mut unseen: Vec<_> = self.plan.rungs().map(|rung| (rung, false)).collect();
        for (grid, _) in path {
            let mut finder = bench.finder(grid, facts, self.plan.ladder.limits(), meter);
            let has_single = finder.has_single()?;
            let mut still_unseen = Vec::new();
            for (rung, was_applicable) in unseen {
                let has_step = !(has_single && was_applicable) && finder.step(rung)?.is_some();
                findings.add(Fact::Applicable(rung), usize::from(has_step && !was_applicable));
                if has_step && !has_single {
                    findings.mark(Fact::Available(rung));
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
        bench: &mut Bench,
        meter: &mut Meter,
        start: &Grid,
        facts: Facts<'_>,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        let (path, true) = bench.path(&self.core, start, facts, meter)? else { return Ok(()) };
        for (rung, reduced) in &self.reduced {
            // Up to a rung's first step, the path is the same without it.
            if let Some(fork) = first_use(&path, *rung)
                && !bench.walk(reduced, fork, facts, meter, Observer::None)?.is_solved()
            {
                findings.mark(Fact::Necessary(*rung));
            }
        }
        Ok(())
    }
}

fn first_use(path: &Path, rung: Technique) -> Option<&Grid> {
    path.iter().find(|(_, deduction)| rung.members().contains(&deduction.technique)).map(|(grid, _)| grid)
}

impl Study for Probe<'_> {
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
        let (start, facts) = (Grid::new(&specimen.puzzle), facts_of(specimen, self.plan.uniqueness));
        let (path, _) = bench.path(&self.plan.ladder, &start, facts, meter)?;
        let mut findings = Findings::default();
        findings.mark(Fact::Sampled);
        self.count_applicable(bench, meter, &path, facts, &mut findings)?;
        self.count_necessary(bench, meter, &start, facts, &mut findings)?;
        self.plan.comparison.count(bench, meter, &path, facts, &self.plan.listing, &mut findings)?;
        ledger.enter(findings, specimen, &self.plan.listing);
        // The greedy order is taken over the same puzzles.
        specimen.encode(out);
        Ok(())
    }
}
