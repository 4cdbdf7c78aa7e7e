use super::InputRecord;
use crate::board::Puzzle;
use crate::rater::Failure;
use crate::solver::{Solutions, Solver};

/// Parses and solves a task's records ahead of time, since the solver is several times as fast on many at once.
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
    pub(crate) fn foresee<'a>(&mut self, entries: impl Iterator<Item = InputRecord<'a>>) {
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
        self.solver.solve_each(&self.puzzles, &mut self.solutions);
    }

    /// The record's puzzle and solutions, unless it is malformed.
    #[inline]
    pub(crate) fn take(&mut self, entry: &InputRecord<'_>) -> Result<(&Puzzle, &Solutions), Failure> {
        let index = self.next;
        if self.ordinals.get(index) != Some(&entry.ordinal) {
            return self.take_unforeseen(entry);
        }
        self.next += 1;
        Ok((&self.puzzles[index], &self.solutions[index]))
    }

    #[cold]
    fn take_unforeseen(&mut self, entry: &InputRecord<'_>) -> Result<(&Puzzle, &Solutions), Failure> {
        let puzzle = entry.record.puzzle().map_err(Failure::malformed)?;
        let solutions = self.solver.solve(&puzzle);
        let (puzzle, solutions) = self.unforeseen.insert((puzzle, solutions));
        Ok((puzzle, solutions))
    }
}
