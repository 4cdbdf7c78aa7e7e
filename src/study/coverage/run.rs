//! The passes of a coverage study, one after the other.

use super::counters::{Counter, Counters};
use super::greedy::{Greedy, GreedyRound};
use super::plan::CoveragePlan;
use super::sampled::SampleSurvey;
use super::survey::Survey;
use crate::base::error::Error;
use crate::output::Output;
use crate::run::Inputs;
use crate::step::Technique;
use crate::study::{Census, Sampler, Spool, StudyRunner};

/// What a coverage study found.
pub struct Coverage {
    pub(crate) plan: CoveragePlan,
    /// The names of the inputs.
    pub inputs: Vec<String>,
    /// Of all records.
    pub census: Census,
    /// Of the passes over the sample.
    pub sample_census: Census,
    pub(crate) counters: Counters,
    /// The rungs of the greedy order, `None` for the singles, each with the puzzles solved so far.
    pub(super) greedy: Vec<(Option<Technique>, u64)>,
}

impl Coverage {
    /// Studies the inputs. The rows of the plan's lists go to `listed` as they are found, and a row for
    /// each record to `by_puzzle`.
    pub fn measure(
        mut plan: CoveragePlan,
        inputs: Inputs,
        mut runner: StudyRunner<'_>,
        mut listed: Option<&mut Output<'_>>,
        mut by_puzzle: Option<&mut Output<'_>>,
    ) -> Result<Self, Error> {
        plan.listing.inputs = inputs.names();
        if let Some(output) = &mut listed {
            output.begin(&plan.listing.table)?;
        }
        if let Some(output) = &mut by_puzzle {
            plan.listing.add_rows(plan.options.format, plan.sets.iter().map(|set| set.name.as_str()));
            plan.listing.by_puzzle.iter().try_for_each(|table| output.begin(table))?;
        }
        let mut counters = Counters::default();
        let mut absorb = |counted: Counters| {
            listed.iter_mut().try_for_each(|output| output.append(&counted.listed))?;
            by_puzzle.iter_mut().try_for_each(|output| output.append(&counted.by_puzzle))?;
            counters.absorb(counted);
            Ok(())
        };

        let needs_sample = !plan.options.only_lists || plan.listing.counters().any(Counter::is_sampled);
        let size = if needs_sample { plan.options.sample } else { Some(0) };
        let mut sampler = Sampler::new(size, plan.options.seed)?;
        let census = runner.over_inputs(&Survey(&plan), inputs, &mut |specimens, counted| {
            sampler.offer(specimens)?;
            absorb(counted)
        })?;

        let stage = ("sample", Some(size.map_or(census.examined(), |size| census.examined().min(size as u64))));
        let (survey, mut sampled) = (SampleSurvey::new(&plan), Spool::new()?);
        let sample_census = runner.over_spool(&survey, &mut sampler.finish()?, stage, &mut |specimens, counted| {
            sampled.append(specimens)?;
            absorb(counted)
        })?;

        let inputs = plan.listing.inputs.clone();
        let mut coverage = Self { plan, inputs, census, sample_census, counters, greedy: Vec::new() };
        if !coverage.plan.options.only_lists {
            coverage.order_greedily(&mut runner, sampled)?;
        }
        Ok(coverage)
    }

    fn order_greedily(&mut self, runner: &mut StudyRunner<'_>, mut unsolved: Spool) -> Result<(), Error> {
        let mut greedy = Greedy::new(&self.plan);
        loop {
            let (mut round, mut next) = (GreedyRound::default(), Spool::new()?);
            let stage = format!("greedy order, round {}", greedy.curve.len().max(1));
            self.sample_census.merge(runner.over_spool(
                &greedy,
                &mut unsolved,
                (&stage, None),
                &mut |specimens, gains| {
                    round.merge(gains);
                    next.append(specimens)
                },
            )?);
            if !greedy.advance(&round) {
                self.greedy = greedy.curve;
                return Ok(());
            }
            unsolved = next;
        }
    }
}
