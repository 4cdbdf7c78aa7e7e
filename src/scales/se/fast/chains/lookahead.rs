//! Dynamic contradictions in bulk, ahead of the path. What they remove stays false, so each call carries on from the
//! last.

use super::net::{Net, NetState};
use super::sketch::Sketch;
use super::trials::Trials;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::Simd;

#[derive(Default)]
pub(super) struct Lookahead<const V: usize> {
    /// Where it got stuck, once it has been asked.
    stuck: Option<Sketch<V>>,
    trials: Trials<V>,
}

impl<const V: usize> Lookahead<V> {
    /// Call when the candidates are numbered anew.
    pub(super) fn forget(&mut self) {
        self.stuck = None;
    }

    /// Whether contradictions and singles solve a real position. `trials` are of that position or an earlier one.
    pub(super) fn solves<S: Simd>(
        &mut self,
        simd: S,
        net: &Net<V>,
        state: &NetState<V>,
        trials: &Trials<V>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let ahead = self.stuck.get_or_insert_with(|| {
            self.trials.copy_from(trials, net);
            Sketch::new(state)
        });
        let mut falses = net.removed(state);
        loop {
            meter.tick(4)?;
            ahead.remove(simd, net, falses);
            falses = self.trials.sync(simd, net, &ahead.state);
            if falses.is_empty() {
                return Ok(ahead.state.unknown.is_empty());
            }
        }
    }
}
