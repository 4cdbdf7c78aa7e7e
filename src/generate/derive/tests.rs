use std::collections::HashSet;

use super::*;
use crate::board::{Cell, Digit, Grid};
use crate::generate::Generator;

fn parts(movement: Move, puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + use<> {
    let parent = Parent { number: 0, input: 0, line: 1, puzzle: Ok(puzzle.clone()) };
    let mut solver = Solver::default();
    movement.parts(vec![parent], 16).flatten().flat_map(move |part| {
        let mut children = Vec::new();
        part.run(1, &mut solver, &mut Meter::default(), &mut |_, child| children.push(child.unwrap()));
        assert!(children.iter().all(|(puzzle, solution)| solver.solve(puzzle) == Solutions::Unique(*solution)));
        children.into_iter().map(|(puzzle, _)| puzzle)
    })
}

/// Fails if one comes twice.
fn derived(movement: Move, puzzle: &Puzzle) -> HashSet<Puzzle> {
    let mut set = HashSet::new();
    parts(movement, puzzle).for_each(|child| assert!(set.insert(child)));
    set
}

fn proper(puzzles: HashSet<Puzzle>) -> HashSet<Puzzle> {
    let (puzzles, mut answers) = (Vec::from_iter(puzzles), Vec::new());
    answers.resize(puzzles.len(), Solutions::None);
    Solver::default().solve_each(&puzzles, &mut answers);
    puzzles.into_iter().zip(answers).filter_map(|(puzzle, answer)| answer.unique().map(|_| puzzle)).collect()
}

fn one_fewer(puzzle: &Puzzle) -> Vec<Puzzle> {
    puzzle.filled().iter().map(|cell| puzzle.with(cell, None)).collect()
}

fn one_more(puzzle: &Puzzle) -> Vec<Puzzle> {
    Grid::new(puzzle).all_candidates().iter().map(|added| puzzle.with(added.cell, Some(added.digit))).collect()
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    proper(one_fewer(puzzle).into_iter().collect()).is_empty()
}

/// A minimal puzzle with some more digits of its solution.
fn padded(index: u64, more: usize) -> Puzzle {
    let (puzzle, solution) = Generator::new(5).puzzle_and_solution(index);
    let mut open: Vec<Cell> = (!puzzle.filled()).iter().collect();
    Random::new(0, index).shuffle(&mut open);
    solution.puzzle(puzzle.filled() | open.into_iter().take(more).collect())
}

#[test]
fn neighbours_are_those_of_solving_every_grid() {
    let improper = one_fewer(&padded(3, 0)).remove(0);
    let clashing = padded(3, 0).with((!padded(3, 0).filled()).first().unwrap(), Some(Digit::default()));
    let cases = [
        (padded(0, 0), 1, 1),
        (padded(1, 1), 2, 1),
        (padded(2, 4), 2, 0),
        (padded(2, 44), 2, 2),
        (padded(4, 48), 1, 3),
    ];
    for (puzzle, removed, added) in cases.into_iter().chain([(improper, 0, 2), (clashing, 1, 1)]) {
        let mut grids = HashSet::from([puzzle.clone()]);
        (0..removed).for_each(|_| grids = grids.iter().flat_map(one_fewer).collect());
        (0..added).for_each(|_| grids = grids.iter().flat_map(one_more).collect());
        grids.remove(&puzzle);
        let expected = proper(grids);
        assert!(!expected.is_empty(), "-{removed}+{added}");
        assert_eq!(derived(Move::Neighbours { removed, added }, &puzzle), expected, "-{removed}+{added}");
    }
}

#[test]
fn minimals_are_those_of_trying_every_subset() {
    for puzzle in [padded(0, 0), padded(1, 3), padded(2, 5)] {
        let (mut level, mut expected) = (HashSet::from([puzzle.clone()]), HashSet::new());
        while !level.is_empty() {
            expected.extend(level.iter().filter(|puzzle| is_minimal(puzzle)).cloned());
            level = proper(level.iter().flat_map(one_fewer).collect());
        }
        assert_eq!(derived(Move::Minimals, &puzzle), expected);
        assert!(derived(Move::Minimise, &puzzle).is_subset(&expected));
    }
}

#[test]
fn an_order_that_explodes_gives_its_first_puzzles_at_once() {
    let full = padded(0, 81);
    assert_eq!(parts(Move::Minimals, &full).take(50).filter(is_minimal).collect::<HashSet<_>>().len(), 50);
    for movement in [
        Move::Neighbours { removed: 5, added: 5 },
        Move::Neighbours { removed: 0, added: 20 },
        Move::Isomorphs(u64::MAX),
    ] {
        assert_eq!(parts(movement, &padded(0, 0)).take(50).collect::<HashSet<_>>().len(), 50);
    }
}

#[test]
fn isomorphs_have_one_form_and_more_of_them_begin_with_the_same() {
    let puzzle = padded(0, 0);
    let many: Vec<_> = parts(Move::Isomorphs(150), &puzzle).collect();
    assert!(many.iter().all(|isomorph| isomorph.canonical() == puzzle.canonical()));
    assert_eq!(many.iter().collect::<HashSet<_>>().len(), 150);
    assert_eq!(parts(Move::Isomorphs(3), &puzzle).collect::<Vec<_>>(), many[..3]);
}
