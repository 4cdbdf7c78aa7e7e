//! Proves early that ER cannot rise again.
//!
//! The scout applies, in bulk, the families up to the XYZ-wing and every static forcing chain rated at most the ER so
//! far. Each such deduction survives the loss of other candidates or turns into a simpler one. So if the scout solves
//! the puzzle, the real path always has a step within that ER, whichever way it goes. If the scout gets stuck it
//! proves nothing, but what it found still holds, and it carries on when ER rises or the path shows it something new.

use super::walk::{Tools, Walk, is_superseded};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::board::Digit;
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
            SeFamily::Dynamic => Ok(contradictions_finish(simd, path, er, tools)),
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
            let mut news = tools.chains.removable_next(simd, path.position(), tools.solution, er);
            if news.is_empty() {
                return Ok(false);
            }
            let theirs = path.grid();
            let walk = match &mut self.stuck {
                Some((walk, stuck_at)) if !(*theirs.all_candidates() - *walk.grid().all_candidates()).is_empty() => {
                    let ours = *walk.grid().all_candidates();
                    news = ours - (*theirs.all_candidates() - news);
                    Digit::all().for_each(|digit| news[digit] -= theirs.placed(digit));
                    if std::mem::replace(stuck_at, er) == er && news.is_empty() {
                        return Ok(false);
                    }
                    walk
                }
                stuck => &mut stuck.insert((path.clone(), er)).0,
            };
            walk.apply(&Effect::Remove(news));
            'steps: loop {
                walk.place_singles(simd, er);
                if walk.grid().is_solved() {
                    return Ok(true);
                }
                meter.tick(2)?;
                for &family in
                    SeFamily::ALL[..=SeFamily::XyzWing as usize].iter().filter(|&&family| !is_superseded(family, er))
                {
                    if let Some(hint) = walk.ask(simd, family, er, tools, meter)? {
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
}

/// A contradiction survives the loss of other candidates too, though it may grow. But a branch of a proof has at most a
/// literal for each candidate, so a high ER covers any contradiction, and any step of an earlier family.
#[inline(always)]
fn contradictions_finish<S: Simd>(simd: S, path: &Walk, er: Difficulty, tools: &mut Tools) -> bool {
    let branch = path.grid().all_candidates().len() as u32 + 1;
    let worst =
        SeFamily::Dynamic.base().for_complexity(2 * branch).max(SeFamily::Multiple.base().for_complexity(9 * branch));
    worst < er.plus_half_tenth() && tools.chains.contradictions_solve(simd, path.position())
}
