//! The minimal puzzles inside a puzzle.
//!
//! They are the leaves of a tree whose nodes are the subsets of clues with one solution. A node's children each lose
//! one spare clue, and pin the spare ones before it, so no subset is met twice and nothing need be remembered.

use crate::base::meter::Meter;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Puzzle, Solution};
use crate::solver::Solver;

/// A subtree with no more undecided clues than this is small enough for an item of work.
const FEW_UNDECIDED: usize = 10;

/// Some clues with one solution, standing for the minimal puzzles among them that keep the pinned ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClueSubset {
    cells: CellSet,
    /// Known not to be spare, here and so in every subset.
    needed: CellSet,
    pinned: CellSet,
}

impl ClueSubset {
    pub(super) fn whole(cells: CellSet) -> Self {
        Self { cells, needed: CellSet::EMPTY, pinned: CellSet::EMPTY }
    }

    pub(super) fn is_small(&self) -> bool {
        (self.cells - self.needed - self.pinned).len() <= FEW_UNDECIDED
    }

    /// Pushes its children, the first one last. A minimal puzzle gives itself, with every clue needed.
    pub(super) fn branch(self, solution: &Solution, solver: &mut Solver, stack: &mut Vec<Self>) {
        let (doubtful, kept) = (self.cells - self.needed, self.needed | self.pinned);
        let trials = doubtful.iter().map(|cell| contradicting(solution, self.cells, cell));
        let pins = (self.pinned - self.needed).iter().map(|cell| contradicting(solution, kept, cell));
        let trials: Vec<_> = trials.chain(pins).collect();
        let counts = solver.count_each(&trials, 1, &mut Meter::default()).expect("the meter has no bounds");
        // A pinned clue that follows from those that stay is spare all the way down.
        if counts[doubtful.len()..].contains(&0) {
            return;
        }
        let spare: CellSet =
            doubtful.iter().zip(counts).filter(|&(_, count)| count == 0).map(|(cell, _)| cell).collect();
        let (needed, mut pinned, first) = (self.cells - spare, self.pinned, stack.len());
        stack.extend(spare.is_empty().then_some(Self { needed, ..self }));
        for cell in spare - self.pinned {
            stack.push(Self { cells: self.cells.without(cell), needed, pinned });
            pinned.insert(cell);
        }
        stack[first..].reverse();
    }

    pub(super) fn minimals(self, solution: &Solution, solver: &mut Solver) -> Vec<Puzzle> {
        let (mut stack, mut found) = (vec![self], Vec::new());
        while let Some(subset) = stack.pop() {
            match subset.cells == subset.needed {
                true => found.push(solution.puzzle(subset.cells)),
                false => subset.branch(solution, solver, &mut stack),
            }
        }
        found
    }
}

/// Some clues of a solution, with one of them denied. It has no solution exactly if that clue follows from the others.
fn contradicting(solution: &Solution, cells: CellSet, cell: Cell) -> Puzzle {
    let denied = CandidateSet::from_iter([Candidate::new(cell, solution.get(cell))]);
    solution.puzzle(cells.without(cell)).in_position(CellSet::EMPTY, &denied)
}
