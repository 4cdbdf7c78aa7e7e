//! Builds a ladder by adding, round by round, the rung that solves the most further puzzles.

use super::last_resorts;
use super::plan::CoveragePlan;
use super::walker::{Walker, facts_of};
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::{Ladder, Rung, StepObserver};
use crate::step::{Family, Technique};
use crate::study::{Specimen, Study};

/// As a study it is one round, and its bytes are the specimens that the next round needs.
pub(super) struct Greedy {
    ladder: Ladder,
    /// Each rung not yet taken, and the ladder with it on top.
    trials: Vec<(Rung, Ladder)>,
    uniqueness: bool,
    /// The rungs taken, `None` for the singles, each with the puzzles solved so far.
    pub(super) curve: Vec<(Option<Technique>, u64)>,
}

#[derive(Debug, Default)]
pub(super) struct GreedyRound {
    already_solved: u64,
    /// By trial.
    gains: Vec<Gain>,
}

/// Candidates break ties, which leads over a plateau where only two rungs together solve anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    puzzles: u64,
    candidates: u64,
}

impl GreedyRound {
    pub(super) fn merge(&mut self, other: Self) {
        self.already_solved += other.already_solved;
        self.gains.resize(self.gains.len().max(other.gains.len()), Gain::default());
        for (gain, more) in self.gains.iter_mut().zip(other.gains) {
            gain.puzzles += more.puzzles;
            gain.candidates += more.candidates;
        }
    }
}

impl Greedy {
    pub(super) fn new(plan: &CoveragePlan) -> Self {
        let singles = Family::Singles.techniques();
        let (ladder, rest) = (plan.options.ladder.only(singles), plan.options.ladder.without(singles | last_resorts()));
        let trials = rest.rungs().iter().map(|&rung| (rung, ladder.followed_by(rung))).collect();
        Self { ladder, trials, uniqueness: !plan.options.no_uniqueness, curve: Vec::new() }
    }

    /// Takes the best rung of a round, the lowest among equals. Returns whether any made progress.
    pub(super) fn advance(&mut self, round: &GreedyRound) -> bool {
        if self.curve.is_empty() {
            self.curve.push((None, round.already_solved));
        }
        let best = round.gains.iter().enumerate().rev().max_by_key(|&(_, gain)| gain);
        let Some((trial, gain)) = best.filter(|(_, gain)| gain.candidates > 0) else {
            // The last rungs may have removed candidates and no more.
            while matches!(self.curve[..], [.., (_, before), (_, last)] if before == last) {
                self.curve.pop();
            }
            return false;
        };
        let rung;
        (rung, self.ladder) = self.trials.remove(trial);
        self.trials.iter_mut().for_each(|(next, ladder)| *ladder = self.ladder.followed_by(*next));
        self.curve.push((Some(rung.technique), self.curve[self.curve.len() - 1].1 + gain.puzzles));
        true
    }
}

impl Study for Greedy {
    type Workspace = Walker;
    type Findings = GreedyRound;

    fn examine(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        round: &mut GreedyRound,
    ) -> Result<(), Stop> {
        let facts = facts_of(specimen, self.uniqueness, meter)?;
        let stuck = walker.walk(&self.ladder, &Grid::new(&specimen.puzzle), facts, meter, StepObserver::None)?.clone();
        if stuck.is_solved() {
            round.already_solved += 1;
            return Ok(());
        }
        // A rung on top is first asked where the ladder got stuck, so each trial goes on from there.
        let mut inspector = walker.inspector(&stuck, facts, self.ladder.limits(), meter);
        let steps =
            self.trials.iter().map(|(rung, _)| inspector.step(rung.technique)).collect::<Result<Vec<_>, _>>()?;
        let mut gains = vec![Gain::default(); steps.len()];
        for (((_, ladder), step), gain) in self.trials.iter().zip(&steps).zip(&mut gains) {
            let Some(step) = step else { continue };
            let mut grid = stuck.clone();
            step.apply(&mut grid);
            let end = walker.walk(ladder, &grid, facts, meter, StepObserver::None)?;
            let candidates = (stuck.all_candidates().len() - end.all_candidates().len()) as u64;
            *gain = Gain { puzzles: end.is_solved().into(), candidates };
        }
        if steps.iter().any(Option::is_some) {
            specimen.encode(out);
            round.merge(GreedyRound { already_solved: 0, gains });
        }
        Ok(())
    }
}
