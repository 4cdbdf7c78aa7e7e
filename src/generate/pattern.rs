//! Puzzles whose clues stand in given cells.
//!
//! Below 26 clues hardly any filling of a pattern has one solution. But changing one digit can cut the number of
//! solutions several times over, so a best-first search on that number gets down to one in a few dozen steps.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::str::FromStr;

use super::generator::random_solution;
use crate::base::error::Error;
use crate::base::meter::{Meter, Stop};
use crate::base::random::Random;
use crate::board::{Cell, CellSet, Digit, DigitSet, Puzzle, Solution};
use crate::solver::{Solutions, Solver};

// The series of a pattern depends on these three.
/// Fillings with more solutions than this are all as bad.
const MOST_SOLUTIONS: u64 = 500;
/// Steps after which a fresh start is more promising.
const STEPS: usize = 200;
/// A step changes this many cells in turn before it looks for a gain: enough to fill the solver's lanes.
const CELLS_AT_ONCE: usize = 4;

/// The cells that hold a puzzle's clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CluePattern(CellSet);

/// Reads 81 cells in any layout. `.`, `0`, `_` and `-` are empty, and any other mark is a clue's place.
impl FromStr for CluePattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_border = |line: &&str| {
            line.contains("--") && line.contains(['+', '|'])
                || line.trim().len() > 9 && line.trim().chars().all(|mark| "-= ".contains(mark))
        };
        let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !is_border(line));
        let marks: Vec<_> =
            lines.flat_map(str::chars).filter(|mark| !mark.is_whitespace() && !"|,;".contains(*mark)).collect();
        if marks.len() != 81 {
            let count = marks.len();
            return Err(Error::usage(format_args!(
                "a pattern has 81 cells, with . for an empty one, and this has {count}"
            )));
        }
        let pattern = Self(Cell::all().filter(|cell| !".0_-".contains(marks[cell.index()])).collect());
        pattern.flaw().map_or(Ok(pattern), |flaw| Err(Error::usage(format_args!("no puzzle has this pattern: {flaw}"))))
    }
}

impl CluePattern {
    pub(super) fn clues(self) -> usize {
        self.0.len()
    }

    /// Why every filling has no solution or several, if that is plain.
    fn flaw(self) -> Option<String> {
        match self.clues() {
            clues @ ..17 => return Some(format!("it has {clues} clues, and one solution takes at least 17")),
            81 => return Some("it has no empty cell".into()),
            _ => {}
        }
        [("rows", Cell::row as fn(Cell) -> usize), ("columns", Cell::column)].into_iter().find_map(
            |(lines, line_of)| {
                let empty: Vec<_> = (0..9).filter(|&line| self.0.iter().all(|cell| line_of(cell) != line)).collect();
                let pair = empty.windows(2).find(|pair| pair[0] / 3 == pair[1] / 3)?;
                Some(format!(
                    "{lines} {} and {} are empty, so any solution stays one if they swap",
                    pair[0] + 1,
                    pair[1] + 1
                ))
            },
        )
    }

    /// Searches from a random filling. It depends on counts of solutions, never on how the solver searches.
    pub(super) fn fill(
        self,
        random: &mut Random,
        solver: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Option<(Puzzle, Solution)>, Stop> {
        let start = random_solution(random).puzzle(self.0);
        if let Solutions::Unique(solution) = solver.solve(&start) {
            return Ok(Some((start, solution)));
        }
        let mut best = BinaryHeap::from([Reverse((MOST_SOLUTIONS, 0, *start.values()))]);
        let mut seen = HashSet::from([start]);
        let mut cells: Vec<Cell> = self.0.iter().collect();
        for _ in 0..STEPS {
            meter.poll()?;
            let Some(Reverse((count, _, values))) = best.pop() else { break };
            let (filling, limit) = (Puzzle::from_values(values), MOST_SOLUTIONS.min(count + 2));
            random.shuffle(&mut cells);
            for cells in cells.chunks(CELLS_AT_ONCE) {
                let changed = cells.iter().flat_map(|&cell| other_digits(&filling, cell));
                let trials: Vec<_> = changed.filter(|trial| seen.insert(trial.clone())).collect();
                let counts = solver.count_each(&trials, limit, meter)?;
                for (trial, &count) in trials.iter().zip(&counts).filter(|(_, count)| **count > 0) {
                    if count == 1
                        && let Solutions::Unique(solution) = solver.solve(trial)
                    {
                        return Ok(Some((trial.clone(), solution)));
                    }
                    let rank = if count == limit { MOST_SOLUTIONS } else { count };
                    best.push(Reverse((rank, random.word(), *trial.values())));
                }
                if counts.iter().any(|trial| (1..count).contains(trial)) {
                    break;
                }
            }
        }
        Ok(None)
    }
}

/// The puzzle with each digit in a cell that clashes with no other clue, but the one that is there.
fn other_digits(puzzle: &Puzzle, cell: Cell) -> impl Iterator<Item = Puzzle> + use<'_> {
    (!digits_in(puzzle, cell.peers().with(cell))).iter().map(move |digit| puzzle.with(cell, Some(digit)))
}

fn digits_in(puzzle: &Puzzle, cells: CellSet) -> DigitSet {
    (cells & puzzle.filled()).iter().filter_map(|cell| puzzle.get(cell)).collect()
}

/// The puzzles with one solution that have other digits in one or two of a puzzle's clues.
///
/// One change alone leaves too few to go on from: most puzzles then lie on islands of a handful.
pub(super) fn on_same_pattern(puzzle: &Puzzle, solver: &mut Solver) -> Vec<(Puzzle, Solution)> {
    let cells: Vec<Cell> = puzzle.filled().iter().collect();
    let mut trials = Vec::new();
    for (place, &first) in cells.iter().enumerate() {
        trials.extend(other_digits(puzzle, first));
        for &second in &cells[..place] {
            let changes = |digit: &Digit| Some(*digit) != puzzle.get(second);
            for half in other_digits(&puzzle.with(second, None), first) {
                let digits = (!digits_in(&half, second.peers())).iter().filter(changes);
                trials.extend(digits.map(|digit| half.with(second, Some(digit))));
            }
        }
    }
    let mut answers = vec![Solutions::None; trials.len()];
    solver.solve_each(&trials, &mut answers);
    trials.into_iter().zip(answers).filter_map(|(trial, answer)| Some((trial, answer.unique()?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Generator, Symmetry};

    const HEART: &str = "......... .xx...xx. x..x.x..x x...x...x x.x...x.x .x..x..x. ..x...x.. ...x.x... ....x....";

    #[test]
    fn a_pattern_is_read_in_any_layout() {
        let heart: CluePattern = HEART.parse().unwrap();
        assert_eq!(heart.clues(), 23);
        let boxed: String = (HEART.split(' ').enumerate())
            .map(|(row, cells)| {
                let border = if row % 3 == 0 { "+---+---+---+\r\n" } else { "" };
                format!("{border}|{}|{}|{}|\r\n", &cells[..3], &cells[3..6], &cells[6..])
            })
            .collect();
        let others = [HEART.replace(' ', "\n").replace('.', "-"), HEART.replace('.', "0,").replace('x', "7,"), boxed];
        for text in others {
            assert_eq!(text.replace('x', "♥").parse::<CluePattern>().unwrap(), heart, "{text}");
        }
    }

    #[test]
    fn a_pattern_without_a_puzzle_is_refused() {
        for (text, cause) in [
            ("x".repeat(80), "this has 80"),
            ("x".repeat(81), "no empty cell"),
            (format!("{:.<81}", "x".repeat(16)), "16 clues"),
            (format!("{:.<81}", "x".repeat(63)), "rows 8 and 9"),
            (".x.xxxxxx".repeat(9), "columns 1 and 3"),
        ] {
            assert!(text.parse::<CluePattern>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_filling_has_one_solution_and_the_pattern() {
        let mut series = Generator::new(2).with_symmetry(Symmetry::Rotate180).puzzles(0..1000);
        let cells = series.find(|puzzle| puzzle.clues() == 24).unwrap().filled();
        for cells in [cells, !cells] {
            let solver = &mut Solver::default();
            let mut fill =
                |index| CluePattern(cells).fill(&mut Random::new(0, index), solver, &mut Meter::default()).unwrap();
            let found: Vec<_> = (0..6).filter_map(&mut fill).collect();
            assert!(found.len() > 3);
            for (puzzle, solution) in found {
                assert_eq!((puzzle.filled(), solver.solve(&puzzle)), (cells, Solutions::Unique(solution)));
            }
        }
    }

    #[test]
    fn the_puzzles_on_the_same_pattern_are_those_of_trying_every_pair_of_digits() {
        let (puzzle, solver) = (Generator::new(1).puzzle(1), &mut Solver::default());
        let mut expected = HashSet::new();
        for (first, second) in puzzle.filled().iter().flat_map(|a| puzzle.filled().iter().map(move |b| (a, b))) {
            for digits in (0..81).filter(|_| first < second) {
                let [one, other] = [digits / 9, digits % 9].map(|index| Some(Digit::from_index(index)));
                let trial = puzzle.with(first, one).with(second, other);
                if trial != puzzle && trial.clash().is_none() {
                    expected.extend(solver.solve(&trial).unique().map(|solution| (trial, solution)));
                }
            }
        }
        let found = on_same_pattern(&puzzle, solver);
        assert!(found.len() > 3 && found.len() == expected.len());
        assert_eq!(HashSet::from_iter(found), expected);
    }
}
