//! Proves early that ER cannot rise again.
//!
//! The scout applies, in bulk, the families up to the XYZ-wing and every static forcing chain rated at most the ER so
//! far. Each such deduction survives the loss of other candidates or turns into a simpler one. So if the scout solves
//! the puzzle, the real path always has a step within that ER, whichever way it goes. If the scout gets stuck it
//! proves nothing, but what it found still holds, and it carries on when ER rises or the path shows it something new.
//!
//! A dynamic contradiction survives too, but its proof may grow. So those count only once ER covers the largest proof.

use super::walk::{Tools, Walk, is_superseded};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::board::{CandidateSet, Digit, Grid};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::Effect;

#[derive(Default)]
pub(super) struct Scout {
    /// Where it got stuck, and with which ER.
    stuck: Option<(Walk, Difficulty)>,
}

impl Scout {
    /// Whether no later step can be rated above `er`. Call when the path is about to ask `family`.
    #[inline(always)]
    pub(super) fn finishes<S: Simd>(
        &mut self,
        simd: S,
        path: &Walk,
        family: SeFamily,
        er: Difficulty,
        tools: &mut Tools,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        match family {
            SeFamily::StaticChains if er >= family.base() => self.static_chains_finish(simd, path, er, tools, meter),
            SeFamily::Dynamic if covers_contradictions(path.grid(), er) => {
                tools.chains.contradictions_solve(simd, path.position(), meter)
            }
            _ => Ok(false),
        }
    }

    fn static_chains_finish<S: Simd>(
        &mut self,
        simd: S,
        path: &Walk,
        er: Difficulty,
        tools: &mut Tools,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        vectorize!(simd, {
            // The path needs this search anyway, and without a chain here the scout could not get ahead of it.
            let removable = tools.chains.removable_next(simd, path.position(), tools.solution, er);
            if removable.is_empty() {
                return Ok(false);
            }
            let Some(walk) = self.resume(path, removable, er) else { return Ok(false) };
            'steps: loop {
                walk.place_singles(simd, er);
                if walk.grid().is_solved() {
                    return Ok(true);
                }
                meter.tick(2)?;
                for &family in
                    SeFamily::ALL[..=SeFamily::XyzWing as usize].iter().filter(|&&family| !is_superseded(family, er))
                {
                    if let Some(hint) = &walk.pattern_step(simd, family, er, tools) {
                        walk.apply(&hint.effect);
                        continue 'steps;
                    }
                }
                let Some(effect) = Effect::removing(tools.chains.removable(simd, walk.position(), er)) else {
                    return Ok(false);
                };
                walk.apply(&effect);
            }
        })
    }

    /// The scout's walk, less what the path has lost or is about to. There is none if it would only get stuck again.
    #[inline(always)]
    fn resume(&mut self, path: &Walk, mut news: CandidateSet, er: Difficulty) -> Option<&mut Walk> {
        let theirs = *path.grid().all_candidates();
        if self.stuck.as_ref().is_some_and(|(walk, _)| (theirs - *walk.grid().all_candidates()).is_empty()) {
            // The path has caught up, and has already asked the simple families.
            self.stuck = None;
        }
        if let Some((walk, stuck_at)) = &mut self.stuck {
            news = *walk.grid().all_candidates() - (theirs - news);
            Digit::all().for_each(|digit| news[digit] -= path.grid().placed(digit));
            if std::mem::replace(stuck_at, er) == er && news.is_empty() {
                return None;
            }
        }
        let (walk, _) = self.stuck.get_or_insert_with(|| (path.clone(), er));
        walk.apply(&Effect::Remove(news));
        Some(walk)
    }
}

/// Whether `er` covers any dynamic contradiction from here on, and any step of an earlier family. A branch of a proof
/// has at most a literal for each candidate, and one that clashes.
#[inline(always)]
fn covers_contradictions(grid: &Grid, er: Difficulty) -> bool {
    let branch = grid.all_candidates().len() as u32 + 1;
    let worst =
        SeFamily::Dynamic.base().for_complexity(2 * branch).max(SeFamily::Multiple.base().for_complexity(9 * branch));
    worst < er.plus_half_tenth()
}
