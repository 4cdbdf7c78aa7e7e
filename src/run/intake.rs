use super::InputRecord;
use crate::base::meter::{Meter, Stop};
use crate::board::Puzzle;
use crate::rater::{Cancelled, Failure};
use crate::solver::{Solutions, Solver};

/// A record's puzzle and solutions, unless it is malformed.
pub(super) type Taken<'a> = Result<(&'a Puzzle, &'a Solutions), Failure>;

/// Parses and solves a task's records ahead of time, since the solver is several times as fast on many at once.
/// A puzzle that is slow to solve waits for its own turn, and its own bounds.
#[derive(Default)]
pub(crate) struct Intake {
    solver: Solver,
    /// The ordinals of the foreseen records that are puzzles. The other two lists run alongside.
    ordinals: Vec<u64>,
    puzzles: Vec<Puzzle>,
    solutions: Vec<Solutions>,
    next: usize,
    unforeseen: Option<(Puzzle, Solutions)>,
}

impl Intake {
    /// Call from [`Task::foresee`](super::Task::foresee).
    pub(crate) fn foresee<'a>(&mut self, entries: impl Iterator<Item = InputRecord<'a>>, meter: &Meter) {
        self.next = 0;
        self.ordinals.clear();
        self.puzzles.clear();
        for entry in entries {
            if let Ok(puzzle) = entry.record.puzzle() {
                self.ordinals.push(entry.ordinal);
                self.puzzles.push(puzzle);
            }
        }
        self.solutions.resize(self.puzzles.len(), Solutions::None);
        self.solver.attempt_each(&self.puzzles, &mut self.solutions, meter);
    }

    /// The puzzle's budget and clock start here.
    #[inline]
    pub(crate) fn take(&mut self, entry: &InputRecord<'_>, meter: &mut Meter) -> Result<Taken<'_>, Cancelled> {
        meter.restart();
        let (puzzle, solutions) = if self.ordinals.get(self.next) == Some(&entry.ordinal) {
            let (puzzle, solutions) = (&self.puzzles[self.next], &mut self.solutions[self.next]);
            self.next += 1;
            self.solver.settle(puzzle, solutions, meter);
            (puzzle, &*solutions)
        } else {
            let puzzle = match entry.record.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => return Ok(Err(Failure::malformed(cause))),
            };
            let solutions = self.solver.solve_within(&puzzle, meter);
            let (puzzle, solutions) = self.unforeseen.insert((puzzle, solutions));
            (&*puzzle, &*solutions)
        };
        if matches!(solutions, Solutions::Unknown(Stop::Cancelled)) {
            Err(Cancelled)
        } else {
            Ok(Ok((puzzle, solutions)))
        }
    }
}
