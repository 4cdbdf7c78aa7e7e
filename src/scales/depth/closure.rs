//! Removes every candidate that trial and error of some depth refutes.
//!
//! A refutation stays one when other candidates go, so the order of trials changes the work and never the outcome.

use super::Depth;
use super::candidates::{Agenda, placed};
use super::trials::TrialLanes;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::board::bits;
use crate::board::lanes::{MAX_LANES, Packed, first_lanes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TrialEnd {
    Solved,
    Broken,
    Stuck,
}

/// Each depth starts where the one before got stuck, and the position is left at the last such place.
pub(super) fn depth<S: Simd>(
    simd: S,
    position: &mut Packed,
    solution: &Packed,
    deepest: u8,
    meter: &mut Meter,
) -> Result<Option<Depth>, Stop> {
    vectorize!(simd, {
        let mut trials = TrialLanes::new(simd);
        meter.tick(1)?;
        if follow_singles(simd, &mut trials, position) == TrialEnd::Solved {
            return Ok(Some(Depth(0)));
        }
        for depth in 1..=deepest {
            let mut next = *position;
            if close(simd, &mut trials, depth, &mut next, solution, meter)? == TrialEnd::Solved {
                return Ok(Some(Depth(depth)));
            }
            *position = next;
        }
        Ok(None)
    })
}

pub(super) fn follow_singles<S: Simd>(simd: S, trials: &mut TrialLanes<S>, position: &mut Packed) -> TrialEnd {
    vectorize!(simd, {
        trials.start(position, 1);
        loop {
            let status = trials.sweep(1);
            if status.broken != 0 {
                return TrialEnd::Broken;
            } else if status.filled & status.unchanged != 0 {
                return TrialEnd::Solved;
            } else if status.unchanged != 0 {
                *position = trials.position(0);
                return TrialEnd::Stuck;
            }
        }
    })
}

/// Takes a position that is stuck at the depth below as far as `depth` can.
fn close<S: Simd>(
    simd: S,
    trials: &mut TrialLanes<S>,
    depth: u8,
    position: &mut Packed,
    exempt: &Packed,
    meter: &mut Meter,
) -> Result<TrialEnd, Stop> {
    vectorize!(simd, {
        if depth == 1 {
            return close_over_singles(trials, position, exempt, meter);
        }
        let mut agenda = Agenda::new(exempt);
        while let Some(&assumption) = agenda.deal::<1>(position).first() {
            let mut trial = *position;
            trial.0[assumption.word()] &= !assumption.rivals();
            if close_from_singles(simd, trials, depth - 1, &mut trial, &Packed::default(), meter)? != TrialEnd::Broken {
                agenda.acquit(&placed(trial));
                continue;
            }
            position.0[assumption.word()] &= !assumption.bit();
            agenda.reopen();
            match close_from_singles(simd, trials, depth - 1, position, exempt, meter)? {
                TrialEnd::Stuck => {}
                end => return Ok(end),
            }
        }
        Ok(TrialEnd::Stuck)
    })
}

/// As [`close`], for any position.
#[inline(always)]
fn close_from_singles<S: Simd>(
    simd: S,
    trials: &mut TrialLanes<S>,
    depth: u8,
    position: &mut Packed,
    exempt: &Packed,
    meter: &mut Meter,
) -> Result<TrialEnd, Stop> {
    let mut outcome = follow_singles(simd, trials, position);
    for depth in 1..=depth {
        if outcome == TrialEnd::Stuck {
            outcome = close(simd, trials, depth, position, exempt, meter)?;
        }
    }
    Ok(outcome)
}

/// Depth 1. Lane 0 follows the position itself, and loses each candidate the moment another lane refutes it.
#[inline(always)]
fn close_over_singles<S: Simd>(
    trials: &mut TrialLanes<S>,
    position: &mut Packed,
    exempt: &Packed,
    meter: &mut Meter,
) -> Result<TrialEnd, Stop> {
    let mut agenda = Agenda::new(exempt);
    loop {
        let hand = agenda.deal::<{ MAX_LANES - 1 }>(position);
        if hand.is_empty() {
            return Ok(TrialEnd::Stuck);
        }
        meter.tick(1)?;
        trials.start(position, 1 + hand.len());
        for (index, &assumption) in hand.iter().enumerate() {
            trials.place(1 + index, assumption);
        }
        let mut moving = first_lanes(hand.len()) << 1;
        let mut shrunk = false;
        while moving != 0 {
            let status = trials.sweep(moving);
            if status.broken & 1 != 0 {
                return Ok(TrialEnd::Broken);
            } else if status.filled & status.unchanged & 1 != 0 {
                return Ok(TrialEnd::Solved);
            }
            moving &= !(status.broken | status.unchanged);
            for index in bits(status.broken >> 1) {
                trials.remove(0, hand[index]);
                moving |= 1;
                shrunk = true;
            }
        }
        if shrunk {
            *position = trials.position(0);
            agenda.reopen();
        } else {
            agenda.acquit(&trials.placed_in(first_lanes(1 + hand.len())));
        }
    }
}
