//! Positions to test on, and a plain way to search them.

use std::cell::RefCell;
use std::fmt;
use std::sync::LazyLock;

use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::board::{CandidateSet, Cell, CellSet, Digit, Grid, Isomorph, Puzzle, Solution};
use crate::scales::ladder::{LadderEngine, LadderOptions, StepObserver};
use crate::solver::{Solutions, Solver};
use crate::step::{Family, Goal, Sink, Step, Technique, TechniqueSet, Uniqueness};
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

/// Three famous puzzles: Loki by Philip Newman, Golden Nugget by "tarek" and Easter Monster by "JPF".
pub(crate) const LOKI: &str = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
pub(crate) const GOLDEN_NUGGET: &str =
    ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....";
pub(crate) const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

/// Where singles, intersections and subsets stall.
pub(crate) fn stalled(puzzle: &str) -> SamplePosition {
    let (puzzle, mut engine) = (puzzle.parse().unwrap(), LadderEngine::default());
    let Solutions::Unique(solution) = Solver::default().solve(&puzzle) else { panic!("{puzzle} is improper") };
    let basics = Ladder::from_set("", TechniqueSet::basics());
    engine.rate(&basics, &puzzle, &solution, LadderOptions::default(), &mut Meter::default());
    SamplePosition { grid: engine.position().unwrap().clone(), solution, uniqueness: Uniqueness::OfGivens }
}

/// The positions, of all that suit a technique, in which it has an instance.
pub(crate) fn positions_with(technique: Technique) -> impl Iterator<Item = &'static SamplePosition> {
    static FAMOUS: LazyLock<[SamplePosition; 3]> = LazyLock::new(|| [LOKI, GOLDEN_NUGGET, EASTER_MONSTER].map(stalled));
    let special = match technique {
        Technique::DoubleExocet => double_exocet_position(),
        Technique::TridagonForcing => loosened_loki(),
        _ if technique.fish().is_some_and(|kind| kind.size > 3) => one_digit_positions(),
        _ if technique.kind() > Family::BruteForce => &*FAMOUS,
        _ => &[],
    };
    let has_one = move |position: &&SamplePosition| !steps(technique, position, &Limits::FULL, Goal::One).is_empty();
    special.iter().chain(positions()).filter(has_one)
}

/// Loki less each of its givens in turn, which gives the tridagon more guardians. The solution is one of several.
fn loosened_loki() -> &'static [SamplePosition] {
    static POSITIONS: LazyLock<Vec<SamplePosition>> = LazyLock::new(|| {
        let SamplePosition { grid, solution, .. } = stalled(LOKI);
        let without = |given| Grid::new(&solution.puzzle(grid.givens().without(given)));
        let grids = grid.givens().iter().map(without);
        grids.map(|grid| SamplePosition { grid, solution, uniqueness: Uniqueness::Unknown }).collect()
    });
    &POSITIONS
}

/// A blank grid that has lost just what makes r1c78 and r2c23 the bases of a double exocet on 5678.
fn double_exocet_position() -> &'static [SamplePosition] {
    static POSITION: LazyLock<[SamplePosition; 1]> = LazyLock::new(|| {
        let solution =
            stalled("123879564478165239569234178231748956684591327795326481316482795842957613957613842").solution;
        let cells = |list: &[(usize, usize)]| {
            list.iter().map(|&(row, column)| Cell::at(row - 1, column - 1)).collect::<CellSet>()
        };
        let (bases, companions) = (cells(&[(1, 7), (1, 8), (2, 2), (2, 3)]), cells(&[(2, 1), (3, 5), (1, 9)]));
        let cross_lines: CellSet = Cell::all().filter(|cell| cell.row() >= 3 && cell.column() % 4 == 0).collect();
        let mut grid = Grid::BLANK;
        for digit in Digit::all() {
            let is_base_digit = (5..=8).contains(&digit.value());
            let lost = if is_base_digit { (cross_lines - solution.candidates()[digit]) | companions } else { bases };
            grid.remove_from(digit, lost);
        }
        [SamplePosition { grid, solution, uniqueness: Uniqueness::Unknown }]
    });
    &*POSITION
}

/// Blank grids in which one digit has lost most of its candidates. Real puzzles leave no room for the largest fish.
fn one_digit_positions() -> &'static [SamplePosition] {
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
