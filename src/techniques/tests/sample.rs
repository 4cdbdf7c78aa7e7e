//! Positions to test on, and a plain way to search them.

use std::cell::RefCell;
use std::fmt;
use std::sync::LazyLock;

use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::board::{CandidateSet, Cell, Digit, Grid, Isomorph, Puzzle, Solution};
use crate::scales::ladder::{LadderEngine, LadderOptions, StepObserver};
use crate::solver::Solver;
use crate::step::{Family, Goal, Sink, Step, Technique, Uniqueness};
use crate::techniques::{Context, Facts, Limits, Scratch, find};
use crate::{Generator, Ladder};

#[derive(Clone)]
pub(crate) struct SamplePosition {
    pub(crate) grid: Grid,
    pub(crate) solution: Solution,
    pub(crate) uniqueness: Uniqueness,
}

impl SamplePosition {
    pub(crate) fn facts(&self) -> Facts<'_> {
        Facts { uniqueness: self.uniqueness, solution: Some(&self.solution) }
    }

    fn puzzle(&self) -> Puzzle {
        let values = std::array::from_fn(|cell| self.grid.value(Cell::new(cell)).map_or(0, |digit| digit.value()));
        let removed = CandidateSet([self.grid.open(); 9]) - *self.grid.all_candidates();
        Puzzle::from_values(values).in_position(!self.grid.givens(), &removed)
    }

    pub(crate) fn morphed(&self, isomorph: &Isomorph) -> Self {
        let mut solution = self.solution;
        Cell::all().for_each(|cell| solution.0[isomorph.cell(cell)] = isomorph.digit(self.solution.get(cell)));
        Self { grid: Grid::new(&isomorph.puzzle(&self.puzzle())), solution, uniqueness: self.uniqueness }
    }
}

/// As a line that `sudorate find` reads.
impl fmt::Debug for SamplePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = self.puzzle();
        f.write_str(":0000:x:")?;
        for cell in Cell::all() {
            write!(f, "{}{}", if puzzle.derived().contains(cell) { "+" } else { "" }, puzzle.values()[cell])?;
        }
        f.write_str(":")?;
        for removed in puzzle.removed().into_iter().flat_map(CandidateSet::iter) {
            write!(f, "{}{}{} ", removed.digit, removed.cell.row() + 1, removed.cell.column() + 1)?;
        }
        f.write_str(":::")
    }
}

/// The positions in which seeded puzzles need more than a single, and a few in which they do not.
pub(crate) fn positions() -> &'static [SamplePosition] {
    static POSITIONS: LazyLock<Vec<SamplePosition>> = LazyLock::new(|| {
        // Without the uniqueness techniques on the path, their patterns last longer.
        let options = LadderOptions { uniqueness: false, verify: false };
        let (ladder, mut engine, mut positions, mut singles) =
            (Ladder::classic(), LadderEngine::default(), Vec::new(), 0);
        for (puzzle, solution) in Generator::new(7).batch(0..500, &mut Solver::default()) {
            let observer = StepObserver::Deductions(&mut |grid, deduction| {
                singles += usize::from(deduction.technique.kind() == Family::Singles);
                if deduction.technique.kind() != Family::Singles || singles % 97 == 0 {
                    positions.push(SamplePosition { grid: grid.clone(), solution, uniqueness: Uniqueness::OfGivens });
                }
            });
            engine.walk(&ladder, &puzzle, &solution, options, &mut Meter::default(), observer);
        }
        positions
    });
    &POSITIONS
}

/// Blank grids in which one digit has lost most of its candidates. Real puzzles leave no room for the largest fish.
pub(super) fn one_digit_positions() -> &'static [SamplePosition] {
    static POSITIONS: LazyLock<Vec<SamplePosition>> = LazyLock::new(|| {
        let (mut random, digit) = (Random::new(9, 0), Digit::default());
        let (_, solution) = Generator::new(9).puzzle_and_solution(0);
        let mut thinned = |kept: usize| {
            let (mut grid, false_places) = (Grid::BLANK, !solution.candidates()[digit]);
            grid.remove_from(digit, false_places.iter().filter(|_| random.below(100) >= kept).collect());
            SamplePosition { grid, solution, uniqueness: Uniqueness::Unknown }
        };
        (0..400).map(|round| thinned(15 + round % 20)).collect()
    });
    &POSITIONS
}

pub(crate) fn instances(technique: Technique, position: &SamplePosition, limits: &Limits) -> Vec<Step> {
    steps(technique, position, limits, Goal::All)
}

pub(super) fn applies(technique: Technique, position: &SamplePosition) -> bool {
    !steps(technique, position, &Limits::FULL, Goal::One).is_empty()
}

fn steps(technique: Technique, position: &SamplePosition, limits: &Limits, goal: Goal) -> Vec<Step> {
    thread_local!(static SCRATCH: RefCell<Box<Scratch>> = RefCell::default());
    let (mut meter, mut sink) = (Meter::default(), Sink::new(goal, true));
    SCRATCH.with_borrow_mut(|scratch| {
        find(technique, &mut Context::new(&position.grid, position.facts(), limits, scratch, &mut meter), &mut sink)
            .unwrap();
    });
    sink.steps().collect()
}

/// All the placements, and all the removals.
pub(crate) fn conclusions(technique: Technique, position: &SamplePosition, limits: &Limits) -> [CandidateSet; 2] {
    let add = |[placements, removals]: [CandidateSet; 2], step: Step| {
        [placements | step.deduction.placements, removals | step.deduction.removals]
    };
    instances(technique, position, limits).into_iter().fold([CandidateSet::EMPTY; 2], add)
}
