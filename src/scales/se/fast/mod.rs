//! The same figures as `plain`, by exact shortcuts.
//!
//! Up to the XYZ-wing, families are sorted by rating, and a deduction survives the loss of other candidates or turns
//! into a simpler one. So the position in which they all fail, and the highest of them that was needed, do not depend
//! on the order of steps: any instance will do, and several at once. Every later family takes Sudoku Explainer's own
//! step, behind a cheap test that it has one. A scout runs ahead to prove early that ER cannot rise again.

mod chains;
mod exclusion;
mod footprint;
mod locking;
mod position;
mod scout;
mod singles;
mod subset_gate;
mod subsets;
#[cfg(test)]
mod tests;
mod triplets;
mod uniqueness;
mod units;
mod walk;
mod wings;

use chains::Chains;
use scout::Scout;
use walk::{Tools, Walk};

use super::family::SeFamily;
use super::progress::{PathRating, SeEnd, SeOptions, SeOutcome};
use crate::base::meter::Meter;
use crate::base::simd::{Isa, Simd, dispatch, vectorize};
use crate::board::{Puzzle, Solution};

/// Rates puzzles, keeping its buffers from one to the next.
#[derive(Default)]
pub(crate) struct SeEngine {
    isa: Isa,
    chains: Chains,
}

impl std::fmt::Debug for SeEngine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SeEngine").field("isa", &self.isa).finish_non_exhaustive()
    }
}

impl SeEngine {
    /// `solution` must be the puzzle's only one. It only narrows searches, and no step comes from it.
    pub(crate) fn rate(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        options: SeOptions,
        meter: &mut Meter,
    ) -> SeOutcome {
        let (mut progress, mut tools) = (PathRating::new(options), Tools::new(solution, &mut self.chains));
        let walked = dispatch!(self.isa, simd => follow_path(simd, puzzle, &mut tools, &mut progress, meter));
        progress.finish(walked)
    }
}

fn follow_path<S: Simd>(
    simd: S,
    puzzle: &Puzzle,
    tools: &mut Tools,
    progress: &mut PathRating,
    meter: &mut Meter,
) -> Result<(), SeEnd> {
    vectorize!(simd, {
        let (mut walk, mut scout) = (Walk::new(puzzle), Scout::default());
        'steps: loop {
            let began = meter.begin();
            let placed = walk.place_singles(simd, progress.free());
            meter.end(began, SeFamily::HiddenSingle as usize, || placed);
            if walk.grid().is_solved() {
                return Ok(());
            }
            meter.tick(1)?;
            for family in SeFamily::ALL {
                if !progress.reach(family)? || walk::is_superseded(family, progress.free()) {
                    continue;
                }
                let began = meter.begin();
                let hint = if family < SeFamily::StaticChains {
                    walk.pattern_step(simd, family, progress.free(), tools)
                } else if progress.needs_only_er()
                    && scout.finishes(simd, &walk, family, progress.free(), tools, meter)?
                {
                    meter.end(began, family as usize, || 0);
                    return Ok(());
                } else {
                    walk.chain_step(simd, family, tools, meter)?
                };
                meter.end(began, family as usize, || hint.as_ref().map_or(0, |hint| hint.effect.len()));
                let Some(hint) = &hint else { continue };
                walk.apply(&hint.effect);
                progress.record(hint.rule, hint.difficulty, hint.effect.places())?;
                continue 'steps;
            }
            return Err(SeEnd::Stuck);
        }
    })
}
