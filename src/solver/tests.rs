use super::*;
use crate::base::random::Random;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid, House, Isomorph};
use crate::generate::Generator;

/// Proper puzzles, and the same with a given more, less or changed, or with candidates removed.
fn mixed_puzzles() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for (index, (puzzle, solution)) in Generator::new(5).batch(0..120, &mut Solver::default()).into_iter().enumerate() {
        let mut random = Random::new(6, index as u64);
        let mut givens: Vec<Cell> = puzzle.givens().iter().collect();
        random.shuffle(&mut givens);
        let fewer = |dropped: usize| solution.puzzle(givens[dropped..].iter().copied().collect());
        let mut changed = *fewer(random.below(4)).values();
        changed[random.below(81)] = 1 + random.below(9) as u8;
        let marks = *Grid::new(&fewer(3)).all_candidates();
        let removed: CandidateSet = marks.iter().filter(|_| random.below(4) == 0).collect();
        let mut overwritten = *solution.puzzle(CellSet::ALL).values();
        overwritten[random.below(81)] = random.below(10) as u8;
        puzzles.extend([
            fewer(1),
            fewer(random.below(givens.len())),
            Puzzle::from_values(changed),
            Puzzle::from_values(overwritten),
            fewer(3).in_position(CellSet::EMPTY, &removed),
            fewer(3).in_position(CellSet::EMPTY, &(removed - solution.candidates())),
            puzzle,
        ]);
    }
    puzzles
}

#[test]
fn every_build_agrees_with_the_plain_solver() {
    let puzzles = mixed_puzzles();
    let expected: Vec<Solutions> = puzzles.iter().map(plain::solve).collect();
    for kind in [Solutions::None, Solutions::Multiple] {
        assert!((100..400).contains(&expected.iter().filter(|&&answer| answer == kind).count()));
    }
    for isa in Isa::all_widths() {
        let mut solver = Solver::new(isa);
        let mut together = vec![Solutions::Multiple; puzzles.len()];
        solver.solve_each(&puzzles, &mut together);
        for ((puzzle, &expected), together) in puzzles.iter().zip(&expected).zip(together) {
            assert_eq!((solver.solve(puzzle), together), (expected, expected), "{isa:?}: {puzzle}");
        }
    }
    for (puzzle, expected) in puzzles.iter().zip(expected) {
        assert_eq!(weighted::solve(puzzle, &mut 0), expected, "{puzzle}");
    }
}

/// LaneGrids in which some digits of a house have one cell too few, which no sweep sees, among countless fillings of the rest.
fn hidden_contradictions() -> Vec<Puzzle> {
    let squeeze = |digits: usize| {
        let cells = &House::row(4).members()[digits - 1..];
        let removed =
            Digit::all().take(digits).flat_map(|digit| cells.iter().map(move |&cell| Candidate::new(cell, digit)));
        Puzzle::from_values([0; 81]).in_position(CellSet::EMPTY, &removed.collect())
    };
    let three_digits_in_two_cells = concat!(
        "...123...",
        ".........",
        ".........", //
        ".1.......",
        ".2.......",
        ".3.......", //
        "..1......",
        "..2......",
        "..3......",
    );
    (3..=7).map(squeeze).chain([three_digits_in_two_cells.parse().unwrap()]).collect()
}

#[test]
fn sparse_grids_are_settled_in_few_guesses() {
    let sparse = |text: &str| format!("{text:.<81}").parse::<Puzzle>().unwrap();
    let mut cases = vec![(sparse(""), Solutions::Multiple), (sparse("123456789"), Solutions::Multiple)];
    cases.extend([sparse("11"), sparse("1.......1"), sparse("12345678.........9")].map(|grid| (grid, Solutions::None)));
    cases.extend(hidden_contradictions().into_iter().map(|grid| (grid, Solutions::None)));
    cases.push((Generator::new(1).puzzle(0), Solutions::Unique(Generator::new(1).puzzle_and_solution(0).1)));
    for isa in Isa::all_widths() {
        let mut solver = Solver::new(isa);
        for (index, (grid, expected)) in cases.iter().enumerate() {
            let image = Isomorph::random(&mut Random::new(7, index as u64)).puzzle(grid);
            let mut answer = [Solutions::None];
            let guesses = solver.solve_each(std::slice::from_ref(&image), &mut answer);
            assert_eq!(std::mem::discriminant(&answer[0]), std::mem::discriminant(expected), "{image}");
            assert!(guesses < 100_000, "{guesses} guesses: {image}");
        }
        // Giving up on one puzzle must not cost its neighbours their answers.
        let (grids, expected): (Vec<Puzzle>, Vec<Solutions>) = cases.iter().cloned().unzip();
        let mut answers = vec![Solutions::None; grids.len()];
        solver.solve_each(&grids, &mut answers);
        assert_eq!(answers, expected);
    }
}
