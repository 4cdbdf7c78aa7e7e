//! Tells deductions from guesses in somebody else's path.

use super::Ladder;
use crate::base::meter::{Meter, Stop};
use crate::board::{Conclusion, Grid};
use crate::step::{Goal, Sink, Technique};
use crate::techniques::{self, Context, Facts, Scratch};

/// Keeps its memory from one path to the next.
#[derive(Default)]
pub(crate) struct GuessFinder {
    scratch: Scratch,
    sink: Sink,
}

impl GuessFinder {
    /// The index of the first of some true moves that no step of the ladder gives, brute force aside.
    pub(crate) fn first_guess(
        &mut self,
        ladder: &Ladder,
        mut grid: Grid,
        facts: Facts<'_>,
        moves: &[Conclusion],
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stop> {
        // A step's first conclusion may spoil its pattern, so what a search found stays good for the moves after it.
        self.sink.reset(Goal::All, false);
        // For the same reason, the positions that were passed without a search may still need one.
        let mut unsearched = Vec::new();
        for (index, &conclusion) in moves.iter().enumerate() {
            if !grid.has(conclusion.candidate()) {
                continue;
            }
            unsearched.push(grid.clone());
            if !holds(&self.sink, conclusion) {
                loop {
                    let Some(position) = unsearched.pop() else { return Ok(Some(index)) };
                    if self.search(ladder, &position, facts, conclusion, meter)? {
                        break;
                    }
                }
                unsearched.clear();
            }
            match conclusion {
                Conclusion::Place(placed) => grid.place(placed.cell, placed.digit),
                Conclusion::Remove(removed) => grid.remove(removed.cell, removed.digit),
            }
        }
        Ok(None)
    }

    /// Whether a technique gives the conclusion. All that the first such technique gives is left in the sink.
    fn search(
        &mut self,
        ladder: &Ladder,
        grid: &Grid,
        facts: Facts<'_>,
        conclusion: Conclusion,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.admit()?;
        let mut cx = Context::new(grid, facts, &ladder.limits, &mut self.scratch, meter);
        for technique in ladder.techniques().filter(|&technique| technique != Technique::BruteForce) {
            self.sink.reset(Goal::All, false);
            techniques::find(technique, &mut cx, &mut self.sink)?;
            if holds(&self.sink, conclusion) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn holds(sink: &Sink, conclusion: Conclusion) -> bool {
    match conclusion {
        Conclusion::Place(placed) => sink.placements().contains(placed),
        Conclusion::Remove(removed) => sink.removals().contains(removed),
    }
}
