//! Removes every candidate that trial and error of some depth refutes.
//!
//! A refutation stays one when other candidates go, so the order of trials changes the work and never the outcome.

use std::cmp::Reverse;

use super::Depth;
use super::all_trials::{AllTrials, Numbers, members};
use super::constraints::Constraints;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, dispatch};
use crate::board::lanes::Packed;

/// Takes a position in which singles have stalled. Each depth starts where the one before got stuck, and the position
/// is left at the last such place.
pub(super) fn depth(
    isa: Isa,
    position: &mut Packed,
    solution: &Packed,
    deepest: u8,
    meter: &mut Meter,
) -> Result<Option<Depth>, Stop> {
    let constraints = &Constraints::new(position);
    let (mut closure, mut trials) = (Closure { isa, constraints, meter }, AllTrials::new(constraints));
    let mut exempt = Numbers::EMPTY;
    for depth in 1..=deepest {
        closure.close(depth, &mut trials, exempt)?;
        if trials.standing.len() == constraints.open_cells {
            return Ok(Some(Depth(depth)));
        }
        for number in constraints.numbers() {
            let (word, bit) = constraints.packed(number);
            position.0[word] &= !(u32::from(!trials.standing.contains(number)) * bit);
            exempt.words_mut()[number / 64] |= u64::from(solution.0[word] & bit != 0) << (number % 64);
        }
    }
    Ok(None)
}

/// Where the trial of an assumption got stuck.
///
/// What it placed survives too, since assuming that could lead to no more. This holds for as long as the position has
/// all that the trial left standing.
struct Survival {
    standing: Numbers,
    placed: Numbers,
}

struct Closure<'a> {
    isa: Isa,
    constraints: &'a Constraints,
    meter: &'a mut Meter,
}

impl Closure<'_> {
    /// Takes a position as far as `depth` can. The `exempt` belong to a solution, and so are never refuted.
    fn close(&mut self, depth: u8, position: &mut AllTrials, exempt: Numbers) -> Result<(), Stop> {
        dispatch!(self.isa, _simd => {
            let (mut trial, mut survivals) = (AllTrials::default(), Vec::<Survival>::new());
            loop {
                while position.pass(self.isa, self.constraints, self.meter)?.has_concluded {}
                if depth == 1 {
                    return Ok(());
                }
                survivals.retain(|survival| survival.standing.is_subset_of(position.standing));
                let mut acquitted = survivals.iter().fold(exempt | position.placed(), |all, one| all | one.placed);
                if position.standing.is_subset_of(acquitted) {
                    return Ok(());
                }
                for assumed in self.weakest_first(position, position.standing - acquitted) {
                    if !(position.standing - acquitted).contains(assumed) {
                        continue;
                    }
                    trial.assume(position, assumed);
                    self.close(depth - 1, &mut trial, Numbers::EMPTY)?;
                    if trial.standing.is_empty() {
                        self.refute(depth, position, assumed, exempt)?;
                    } else {
                        let placed = trial.placed();
                        survivals.push(Survival { standing: trial.standing, placed });
                        acquitted |= placed;
                    }
                }
            }
        })
    }

    /// Removes a candidate, and what then falls at less cost than another trial of this depth.
    fn refute(&mut self, depth: u8, position: &mut AllTrials, refuted: usize, exempt: Numbers) -> Result<(), Stop> {
        position.remove(refuted);
        if depth > 2 {
            return self.close(depth - 1, position, exempt);
        }
        position.pass(self.isa, self.constraints, self.meter)?;
        while position.pass(self.isa, self.constraints, self.meter)?.has_refuted {}
        Ok(())
    }

    /// A candidate that many trials deny is likely to fall, and its fall does most in a cell with few others to try.
    #[inline(always)]
    fn weakest_first(&self, position: &AllTrials, waiting: Numbers) -> Vec<usize> {
        let cell = |number: usize| self.constraints.candidates[number].cell;
        let (mut numbers, mut in_cell) = (members(waiting.words()).collect::<Vec<_>>(), [0; 81]);
        numbers.iter().for_each(|&number| in_cell[cell(number)] += 1);
        numbers.sort_by_cached_key(|&number| Reverse(12 * position.denials(number) / in_cell[cell(number)]));
        numbers
    }
}
