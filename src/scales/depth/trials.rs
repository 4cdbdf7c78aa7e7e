//! Sixteen grids that follow singles in step, each from the same position with an assumption of its own.
//!
//! There are sixteen on every processor, in as many vectors as that takes, so that the work counted is the same.

use super::candidates::Assumption;
use super::singles::{PlacedDigits, sweep};
use crate::base::simd::{Simd, SimdBase};
use crate::board::lanes::{LaneGrids, LaneStatus, MAX_LANES, Packed, WORDS, Words, first_lanes};

/// The narrowest vector has four lanes.
const MAX_VECTORS: usize = MAX_LANES / 4;

pub(super) struct TrialLanes<S: Simd> {
    simd: S,
    vectors: arrayvec::ArrayVec<(LaneGrids<S>, PlacedDigits<S>), MAX_VECTORS>,
}

impl<S: Simd> TrialLanes<S> {
    const WIDTH: usize = Words::<S>::LEN;

    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, vectors: arrayvec::ArrayVec::new() }
    }

    /// Sets the first `lanes` lanes to a position.
    #[inline(always)]
    pub(super) fn start(&mut self, position: &Packed, lanes: usize) {
        let zero = Words::<S>::splat(self.simd, 0);
        for vector in 0..lanes.div_ceil(Self::WIDTH) {
            if vector == self.vectors.len() {
                self.vectors.push(([zero; WORDS], [[zero; 3]; 3]));
            }
            let (grids, placed) = &mut self.vectors[vector];
            for (words, &word) in grids.iter_mut().zip(&position.0) {
                *words = Words::<S>::splat(self.simd, word);
            }
            *placed = [[zero; 3]; 3];
        }
    }

    #[inline(always)]
    fn word(&mut self, lane: usize, word: usize) -> &mut u32 {
        &mut self.vectors[lane / Self::WIDTH].0[word].as_mut_slice()[lane % Self::WIDTH]
    }

    /// Gives one of the lanes that were just started a position of its own.
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, position: &Packed) {
        for word in 0..WORDS {
            *self.word(lane, word) = position.0[word];
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self, lane: usize, assumption: Assumption) {
        *self.word(lane, assumption.word()) &= !assumption.rivals();
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize, assumption: Assumption) {
        *self.word(lane, assumption.word()) &= !assumption.bit();
    }

    #[inline(always)]
    pub(super) fn position(&self, lane: usize) -> Packed {
        Packed::from_lane::<S>(&self.vectors[lane / Self::WIDTH].0, lane % Self::WIDTH)
    }

    /// Whether singles solve a position that has a solution. If not, it is left where they stall.
    #[inline(always)]
    pub(super) fn singles_solve(&mut self, position: &mut Packed) -> bool {
        self.start(position, 1);
        loop {
            let status = self.sweep(1);
            if status.unchanged | status.broken != 0 {
                *position = if status.filled == 0 { self.position(0) } else { *position };
                return status.filled != 0;
            }
        }
    }

    /// Sweeps some lanes, and reports on those alone.
    #[inline(always)]
    pub(super) fn sweep(&mut self, lanes: u32) -> LaneStatus {
        let mut all = LaneStatus::default();
        for (vector, (grids, placed)) in self.vectors.iter_mut().enumerate() {
            let shift = vector * Self::WIDTH;
            let wanted = lanes >> shift & first_lanes(Self::WIDTH);
            if wanted != 0 {
                let status = sweep(self.simd, grids, placed);
                all.broken |= (status.broken & wanted) << shift;
                all.filled |= (status.filled & wanted) << shift;
                all.unchanged |= (status.unchanged & wanted) << shift;
            }
        }
        all
    }
}
