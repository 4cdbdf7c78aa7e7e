//! Counts solutions up to a limit.

use super::search::Visitor;
use super::{Solutions, Solver, weighted};
use crate::base::meter::{Meter, Stop};
use crate::board::lanes::Packed;
use crate::board::{CellSet, Grid, Puzzle};

struct SolutionCounts<'a> {
    puzzles: &'a [Puzzle],
    limit: u64,
    /// Of the puzzles admitted so far, each with whether the search gave up on it.
    counts: Vec<(u64, bool)>,
    meter: &'a mut Meter,
    end: Result<(), Stop>,
}

impl Visitor for SolutionCounts<'_> {
    fn next(&mut self) -> Option<(u32, Packed)> {
        let puzzle = self.puzzles.get(self.counts.len()).filter(|_| self.end.is_ok())?;
        self.counts.push((0, false));
        Some((self.counts.len() as u32 - 1, Packed::new(puzzle)))
    }

    fn solution(&mut self, owner: u32, _: &Packed) -> bool {
        self.end = self.end.and_then(|()| self.meter.tick(1));
        let (count, _) = &mut self.counts[owner as usize];
        *count += 1;
        *count >= self.limit || self.end.is_err()
    }

    fn give_up(&mut self, owner: u32) {
        self.end = self.end.and_then(|()| self.meter.poll());
        self.counts[owner as usize].1 = true;
    }
}

impl Solver {
    /// Each puzzle's number of solutions, or `limit` if it has more. The meter serves to cancel or time out: what it is
    /// charged depends on the processor.
    pub(crate) fn count_each(&mut self, puzzles: &[Puzzle], limit: u64, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let mut search = SolutionCounts { puzzles, limit, counts: Vec::new(), meter, end: Ok(()) };
        self.explore(&mut search);
        let SolutionCounts { counts, meter, end, .. } = search;
        end?;
        let count = |(puzzle, (count, is_lost))| {
            if is_lost && count < limit { self.count_by_parts(puzzle, limit, meter) } else { Ok(limit.min(count)) }
        };
        puzzles.iter().zip(counts).map(count).collect()
    }

    /// For a grid that the vector search gets lost in. The weighted search cannot count, since it restarts, but it can
    /// tell which parts are fruitless.
    pub(super) fn count_by_parts(&mut self, puzzle: &Puzzle, limit: u64, meter: &mut Meter) -> Result<u64, Stop> {
        match weighted::solve(puzzle, &mut self.guesses, meter) {
            Solutions::None => return Ok(0),
            Solutions::Unique(_) => return Ok(1),
            Solutions::Unknown(stop) => return Err(stop),
            Solutions::Multiple => {}
        }
        let (grid, removed) = (Grid::new(puzzle), puzzle.removed().copied().unwrap_or_default());
        let [_, undecided] = grid.cells_with_more_than();
        let cell = undecided.iter().min_by_key(|&cell| grid.candidates(cell).len()).expect("two solutions differ");
        let (mut values, mut count) = (*puzzle.values(), 0);
        for digit in grid.candidates(cell) {
            if count < limit {
                values[cell] = digit.value();
                let part = Puzzle::from_values(values).in_position(CellSet::EMPTY, &removed);
                count += self.count_each(&[part], limit - count, meter)?[0];
            }
        }
        Ok(count)
    }
}
