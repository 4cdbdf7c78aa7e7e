//! A quick start on depth 1, which is all that most puzzles need: a hand of assumptions at a time, in vector lanes.

use super::Depth;
use super::candidates::Agenda;
use super::trials::TrialLanes;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Simd, vectorize};
use crate::board::bits;
use crate::board::lanes::{MAX_LANES, Packed, first_lanes};

/// The hands in a row that may refute nothing, before it pays to follow all trials at once.
const PATIENCE: u32 = 2;

/// The depth, if this solves the position. If not, singles have stalled in what is left of it.
///
/// Lane 0 follows the position itself, and loses each candidate the moment another lane refutes it.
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
        if trials.singles_solve(position) {
            return Ok(Some(Depth(0)));
        }
        let (mut agenda, mut fruitless) = (Agenda::new(solution), 0);
        while deepest > 0 && fruitless < PATIENCE {
            let hand = agenda.deal::<{ MAX_LANES - 1 }>(position);
            meter.tick(1)?;
            trials.start(position, 1 + hand.len());
            for (index, &assumption) in hand.iter().enumerate() {
                trials.place(1 + index, assumption);
            }
            let mut moving = first_lanes(hand.len()) << 1;
            fruitless += 1;
            while moving != 0 {
                let status = trials.sweep(moving);
                if status.filled & status.unchanged & 1 != 0 {
                    return Ok(Some(Depth(1)));
                }
                moving &= !(status.broken | status.unchanged);
                for index in bits(status.broken >> 1) {
                    trials.remove(0, hand[index]);
                    (moving, fruitless) = (moving | 1, 0);
                }
            }
            if fruitless == 0 {
                *position = trials.position(0);
                agenda.reopen();
            }
        }
        Ok(None)
    })
}
