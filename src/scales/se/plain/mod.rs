//! The reference: the path one step at a time, with no shortcut and no look at the solution.

mod chain;
mod drawing;
mod forcing;
mod links;
mod reason;
mod search;
mod static_chains;
#[cfg(test)]
pub(super) mod tests;

use chain::PlainChain;

use super::family::SeFamily;
use super::hint::{Basis, Effect, Hint};
use super::progress::{PathRating, SeEnd, SeOptions, SeOutcome};
use super::{Rule, SeRating, patterns};
use crate::base::meter::{Meter, Stop};
use crate::board::{Candidate, CandidateSet, Grid, Puzzle};
use crate::step::Drawing;

/// One step of Sudoku Explainer's path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeStep {
    pub(crate) rule: Rule,
    pub(crate) rating: SeRating,
    pub(crate) placement: Option<Candidate>,
    pub(crate) removals: CandidateSet,
    /// Of a chain.
    pub(crate) complexity: Option<u32>,
    /// The pattern, or the chain with a line for each branch.
    pub(crate) reason: String,
    pub(crate) drawing: Drawing,
}

/// The path of a puzzle that has one solution.
pub(crate) fn explain(puzzle: &Puzzle, options: SeOptions, meter: &mut Meter) -> (Vec<SeStep>, SeOutcome) {
    let mut steps = Vec::new();
    let outcome = walk(puzzle, options, meter, |hint, chain| {
        let (placement, removals) = match hint.effect {
            Effect::Place(candidate) => (Some(candidate), CandidateSet::EMPTY),
            Effect::Remove(removals) => (None, removals),
        };
        let reason = chain.map_or_else(|| reason::of_pattern(&hint.basis), reason::of_chain);
        let complexity = chain.map(|chain| chain.rank.complexity);
        let drawing = chain.map_or_else(|| drawing::of_pattern(&hint.basis), drawing::of_chain);
        steps.push(SeStep {
            rule: hint.rule,
            rating: hint.difficulty.rating(),
            placement,
            removals,
            complexity,
            reason,
            drawing,
        });
    });
    (steps, outcome)
}

fn walk(
    puzzle: &Puzzle,
    options: SeOptions,
    meter: &mut Meter,
    mut taken: impl FnMut(&Hint, Option<&PlainChain>),
) -> SeOutcome {
    let (mut grid, mut progress) = (Grid::new(puzzle), PathRating::new(options));
    let mut take_steps = || {
        while !grid.is_solved() {
            let (hint, chain) = next_step(&grid, &mut progress, meter)?;
            taken(&hint, chain.as_ref());
            hint.effect.apply(&mut grid);
            progress.record(hint.rule, hint.difficulty, hint.effect.places())?;
        }
        Ok(())
    };
    let walked = take_steps();
    progress.finish(walked)
}

fn next_step(grid: &Grid, progress: &mut PathRating, meter: &mut Meter) -> Result<(Hint, Option<PlainChain>), SeEnd> {
    for family in SeFamily::ALL {
        if progress.reach(family)?
            && let Some(step) = step_of(grid, family, meter)?
        {
            return Ok(step);
        }
    }
    Err(SeEnd::Stuck)
}

/// The step that one family would take.
pub(super) fn step(grid: &Grid, family: SeFamily, meter: &mut Meter) -> Result<Option<Hint>, Stop> {
    Ok(step_of(grid, family, meter)?.map(|(hint, _)| hint))
}

fn step_of(grid: &Grid, family: SeFamily, meter: &mut Meter) -> Result<Option<(Hint, Option<PlainChain>)>, Stop> {
    meter.set_weight(grid.work_weight());
    if family != SeFamily::StaticChains && family < SeFamily::Nishio {
        meter.tick(1)?;
        return Ok(patterns::step(grid, family).map(|hint| (hint, None)));
    }
    Ok(chains(grid, family, meter)?.into_iter().min_by_key(|chain| chain.rank).map(|chain| {
        let basis = Basis::Chain { complexity: chain.rank.complexity };
        (Hint { rule: chain.rule, difficulty: chain.rank.difficulty, effect: chain.effect, basis }, Some(chain))
    }))
}

/// Every deduction of a chain family, in the order met.
fn chains(grid: &Grid, family: SeFamily, meter: &mut Meter) -> Result<Vec<PlainChain>, Stop> {
    match family {
        SeFamily::StaticChains => static_chains::all(grid, meter),
        _ => forcing::all(grid, family, meter),
    }
}
