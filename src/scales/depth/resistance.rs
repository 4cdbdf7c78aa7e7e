//! A finer measure than depth, and almost as cheap, to guide a search for hard puzzles.

use super::candidates::Agenda;
use super::trials::TrialLanes;
use crate::base::simd::{Isa, Simd, dispatch_wide, vectorize};
use crate::board::lanes::{MAX_LANES, Packed, first_lanes};
use crate::board::{Puzzle, Solution, bits};

/// How a puzzle holds out against waves of trial and error. A wave follows singles, and then removes at once every
/// candidate that singles refute. So no order of trials has a say, and isomorphs agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Resistance {
    /// The false candidates that no wave removes. There are some from depth 2.
    pub(super) lasting: u32,
    /// The false candidates that outlive a wave, summed over the waves.
    pub(super) survivals: u32,
}

impl Resistance {
    /// One number that sorts as it does.
    pub(crate) fn rank(self) -> u64 {
        u64::from(self.lasting) << 32 | u64::from(self.survivals)
    }

    /// Of a puzzle whose only solution is `solution`.
    pub(crate) fn of(isa: Isa, puzzle: &Puzzle, solution: &Solution) -> Self {
        dispatch_wide!(isa, simd => waves(simd, Packed::new(puzzle), &Packed::from_solution(solution)))
    }
}

fn waves<S: Simd>(simd: S, mut position: Packed, solution: &Packed) -> Resistance {
    vectorize!(simd, {
        let (mut trials, mut survivals) = (TrialLanes::new(simd), 0);
        while !trials.singles_solve(&mut position) {
            let after = wave(&mut trials, &position, solution);
            let survivors = after.0.iter().map(|word| word.count_ones()).sum::<u32>() - 81;
            survivals += survivors;
            if after == position {
                return Resistance { lasting: survivors, survivals };
            }
            position = after;
        }
        Resistance { lasting: 0, survivals }
    })
}

#[inline(always)]
fn wave<S: Simd>(trials: &mut TrialLanes<S>, position: &Packed, solution: &Packed) -> Packed {
    let (mut agenda, mut after) = (Agenda::new(solution), *position);
    loop {
        let hand = agenda.deal::<MAX_LANES>(position);
        if hand.is_empty() {
            return after;
        }
        trials.start(position, hand.len());
        for (lane, &assumption) in hand.iter().enumerate() {
            trials.place(lane, assumption);
        }
        let mut moving = first_lanes(hand.len());
        while moving != 0 {
            let status = trials.sweep(moving);
            moving &= !(status.broken | status.unchanged);
            for lane in bits(status.broken) {
                after.0[hand[lane].word()] &= !hand[lane].bit();
            }
        }
    }
}
