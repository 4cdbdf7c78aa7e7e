use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::*;
use crate::base::meter::Bounds;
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
        assert_eq!(weighted::solve(puzzle, &mut 0, &mut Meter::default()), expected, "{puzzle}");
    }
}

/// Grids in which some digits of a house have one cell too few, which no sweep sees, among countless fillings of the rest.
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
            let before = solver.guesses;
            let (answer, guesses) = (solver.solve(&image), solver.guesses - before);
            assert_eq!(std::mem::discriminant(&answer), std::mem::discriminant(expected), "{image}");
            assert!(guesses < 100_000, "{guesses} guesses: {image}");
        }
        // Giving up on one puzzle must not cost its neighbours their answers.
        let (grids, expected): (Vec<Puzzle>, Vec<Solutions>) = cases.iter().cloned().unzip();
        let mut answers = vec![Solutions::None; grids.len()];
        solver.solve_each(&grids, &mut answers);
        assert_eq!(answers, expected);
    }
}

fn budgeted(budget: u64) -> Meter {
    Meter::new(Bounds { budget: Some(budget), ..Bounds::default() })
}

#[test]
fn ordinary_puzzles_cost_no_budget() {
    let mut solver = Solver::default();
    for puzzle in mixed_puzzles() {
        assert_eq!(solver.solve_within(&puzzle, &mut budgeted(0)), solver.solve(&puzzle), "{puzzle}");
    }
}

/// The shortcut under a budget rests on this.
#[test]
fn a_whole_tree_has_one_size_in_any_lanes_and_company() {
    let mut puzzles = mixed_puzzles();
    puzzles.retain(|puzzle| plain::solve(puzzle) != Solutions::Multiple);
    let sizes = |isa, lanes, company: usize| {
        let (mut solver, mut sizes) = (Solver::new(isa), Vec::<u32>::new());
        for batch in puzzles.chunks(company) {
            solver.search_each(batch, &mut vec![UNSETTLED; batch.len()], lanes, &budgeted(0));
            sizes.extend(&solver.tree_sizes);
        }
        sizes
    };
    let alone = sizes(Isa::best(), COMMON_LANES, 1);
    assert!(alone.iter().any(|&size| size > 5));
    Isa::all_widths().into_iter().for_each(|isa| assert_eq!(sizes(isa, MAX_LANES, 50), alone, "{isa:?}"));
}

#[test]
fn a_budget_gives_the_same_answers_in_any_build_and_company() {
    let mut puzzles = hidden_contradictions();
    puzzles.extend(mixed_puzzles().into_iter().take(30));
    Random::new(1, 0).shuffle(&mut puzzles);
    let mut unknown = Vec::new();
    for budget in [0, 3_000] {
        let alone = |solver: &mut Solver| -> Vec<_> {
            puzzles.iter().map(|puzzle| solver.solve_within(puzzle, &mut budgeted(budget))).collect()
        };
        let expected = alone(&mut Solver::default());
        unknown.push(expected.iter().filter(|&&answer| answer == Solutions::Unknown(Stop::Budget)).count());
        for isa in Isa::all_widths() {
            let (mut solver, mut answers) = (Solver::new(isa), vec![UNSETTLED; puzzles.len()]);
            solver.attempt_each(&puzzles, &mut answers, &budgeted(budget));
            for (puzzle, answer) in puzzles.iter().zip(&mut answers) {
                solver.settle(puzzle, answer, &mut budgeted(budget));
            }
            assert_eq!(answers, expected, "{isa:?}");
        }
    }
    assert!(unknown[0] > unknown[1], "{unknown:?}");
}

#[test]
fn the_lone_search_makes_the_same_guesses_in_every_build() {
    let puzzles: Vec<_> = mixed_puzzles().into_iter().take(100).chain(hidden_contradictions().pop()).collect();
    let guesses = |isa| {
        let mut solver = Solver::new(isa);
        puzzles.iter().for_each(|puzzle| solver.settle(puzzle, &mut { UNSETTLED }, &mut budgeted(0)));
        solver.guesses
    };
    Isa::all_widths().into_iter().for_each(|isa| assert_eq!(guesses(isa), guesses(Isa::best()), "{isa:?}"));
}

#[test]
fn a_timeout_and_the_cancel_flag_end_a_test_and_a_count() {
    let slow = hidden_contradictions().pop().unwrap();
    let timed_out = Meter::new(Bounds { timeout: Some(Duration::ZERO), ..Bounds::default() });
    let cancelled = Meter::cancelled_by(&Arc::new(AtomicBool::new(true)));
    for (mut meter, stop) in [(timed_out, Stop::Timeout), (cancelled, Stop::Cancelled)] {
        assert_eq!(Solver::default().solve_within(&slow, &mut meter), Solutions::Unknown(stop));
        for puzzle in [slow.clone(), Puzzle::from_values([0; 81])] {
            meter.restart();
            assert_eq!(Solver::default().count_each(&[puzzle], u64::MAX, &mut meter), Err(stop));
        }
    }
}

#[test]
fn counts_are_the_plain_ones() {
    let (puzzles, meter) = (&mixed_puzzles()[..140], &mut Meter::default());
    for limit in [1, 2, 300] {
        let expected: Vec<_> = puzzles.iter().map(|puzzle| plain::solutions(puzzle, limit).len() as u64).collect();
        assert!(limit < 300 || expected.iter().filter(|count| (3..300).contains(*count)).count() > 20);
        for isa in Isa::all_widths() {
            assert_eq!(Solver::new(isa).count_each(puzzles, limit as u64, meter).as_ref(), Ok(&expected), "{isa:?}");
        }
        let mut solver = Solver::default();
        for (puzzle, &count) in puzzles.iter().zip(&expected) {
            assert_eq!(solver.count_by_parts(puzzle, limit as u64, meter), Ok(count), "{puzzle}");
        }
    }
    let lost = hidden_contradictions();
    assert_eq!(Solver::default().count_each(&lost, 10, meter), Ok(vec![0; lost.len()]));
}

#[test]
fn cancelling_ends_a_batch_at_its_first_slow_puzzle() {
    let (puzzles, mut solver) = (vec![hidden_contradictions().pop().unwrap(); 200], Solver::default());
    let mut answers = vec![Solutions::None; puzzles.len()];
    solver.attempt_each(&puzzles, &mut answers, &Meter::cancelled_by(&Arc::new(AtomicBool::new(true))));
    assert!(answers.iter().all(|&answer| answer == UNSETTLED));
    assert!(solver.guesses < 50_000, "{}", solver.guesses);
}

/// The weighted search takes a hundred times as long on these.
#[test]
fn large_trees_of_pencil_marks_need_no_weighted_search() {
    for line in include_str!("../../tests/data/slow-sukaku.txt").lines() {
        let answer = Solver::default().solve_within(&line.parse().unwrap(), &mut budgeted(0));
        assert!(matches!(answer, Solutions::Unique(_)), "{line}");
    }
}
