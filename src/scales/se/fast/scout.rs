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

pub(super) struct Scout {
    walk: Walk,
    stuck_at: Option<Difficulty>,
}

impl Scout {
    pub(super) fn new(path: &Walk) -> Self {
        Self { walk: path.clone(), stuck_at: None }
    }

    /// `er` is at least the rating of a static chain.
    pub(super) fn finishes<S: Simd>(
        &mut self,
        simd: S,
        path: &Walk,
        er: Difficulty,
        tools: &mut Tools,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        vectorize!(simd, {
            let (ours, theirs) = (self.walk.grid(), path.grid());
            let mut news = *ours.all_candidates() - *theirs.all_candidates();
            Digit::all().for_each(|digit| news[digit] -= theirs.placed(digit));
            if news.is_empty() && self.stuck_at == Some(er) {
                return Ok(false);
            }
            self.walk.apply(&Effect::Remove(news));
            'steps: loop {
                self.walk.place_singles(simd, er);
                if self.walk.grid().is_solved() {
                    return Ok(true);
                }
                meter.tick(2)?;
                for &family in
                    SeFamily::ALL[..=SeFamily::XyzWing as usize].iter().filter(|&&family| !is_superseded(family, er))
                {
                    if let Some(hint) = self.walk.ask(simd, family, er, tools, meter)? {
                        self.walk.apply(&hint.effect);
                        continue 'steps;
                    }
                }
                let Some(effect) = Effect::removing(tools.chains.removable(simd, self.walk.position(), er)) else {
                    self.stuck_at = Some(er);
                    return Ok(false);
                };
                self.walk.apply(&effect);
            }
        })
    }
}
