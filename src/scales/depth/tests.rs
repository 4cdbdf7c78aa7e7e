use super::*;
use crate::base::meter::Bounds;
use crate::base::random::Random;
use crate::board::lanes::{FIELD_BITS, WORDS};
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, Isomorph};
use crate::generate::Generator;
use crate::solver::{Solutions, Solver};

/// Puzzles that a search for high ratings found.
const DEPTH_TWO: [&str; 3] = [
    ".......698.....3...793......964...7.....1.8..5.........4.7...3.1...25.........2..",
    "..7.....98...1.7...3.9...6..9.4..3..5.....8....6..2.....47....3.6..2....1....5...",
    ".7.....698.....3....93...4..6.4...7......81..5.........9.6....31...2.........52..",
];

/// Pencil marks, grown at random around a solution until depth 2 failed.
const DEPTH_THREE: &str = "
    357 1289 24578 15789 1356 45689 468 12349 268
    1278 12458 1234589 34678 159 1234789 13469 235 2679
    45689 12358 167 578 24589 1247 1389 2389 1578
    1238 24589 34569 12489 2456 145 157 5678 36
    5679 135679 14578 13678 2489 5689 1245 1245 13689
    234568 4579 128 12349 345678 12579 12459 45689 469
    1345689 12679 1458 2467 235689 24567 3678 13679 258
    2379 2356 359 15678 12589 1379 2346789 13689 48
    12458 13678 12369 24679 12345679 368 125 2679 12569";

fn depth_three() -> Puzzle {
    let marks = Cell::all().zip(DEPTH_THREE.split_whitespace()).flat_map(|(cell, digits)| {
        digits.bytes().filter_map(Digit::from_ascii).map(move |digit| Candidate::new(cell, digit))
    });
    Puzzle::from_marks(&marks.collect())
}

fn solution(puzzle: &Puzzle) -> Solution {
    let Solutions::Unique(solution) = Solver::default().solve(puzzle) else { panic!("improper: {puzzle}") };
    solution
}

fn rate(isa: Isa, puzzle: &Puzzle, budget: Option<u64>) -> Result<Option<Depth>, Stop> {
    DepthEngine { isa }.rate(puzzle, &solution(puzzle), &mut Meter::new(Bounds { budget, ..Bounds::default() }))
}

/// `None` on a contradiction.
fn plain_singles(mut grid: Grid) -> Option<Grid> {
    loop {
        let open = grid.open();
        for cell in open {
            if grid.candidates(cell).len() <= 1 {
                grid.place(cell, grid.candidates(cell).only()?);
            }
        }
        for digit in Digit::all() {
            for house in House::all() {
                let places = grid.positions(digit) & house.cells();
                if !grid.placed(digit).intersects(house.cells()) && places.len() <= 1 {
                    grid.place(places.only()?, digit);
                }
            }
        }
        if grid.open() == open {
            return Some(grid);
        }
    }
}

/// The definition, word for word.
fn plain_closure(grid: Grid, depth: u8) -> Option<Grid> {
    let Some(below) = depth.checked_sub(1) else { return plain_singles(grid) };
    let mut grid = plain_closure(grid, below)?;
    loop {
        let candidates = *grid.all_candidates();
        for candidate in candidates.iter() {
            if grid.has(candidate) {
                let mut trial = grid.clone();
                trial.place(candidate.cell, candidate.digit);
                if plain_closure(trial, below).is_none() {
                    grid.remove(candidate.cell, candidate.digit);
                    grid = plain_singles(grid)?;
                }
            }
        }
        if *grid.all_candidates() == candidates {
            return Some(grid);
        }
    }
}

fn plain_depth(puzzle: &Puzzle) -> Option<Depth> {
    (0..=Depth::MAX.0).find(|&depth| plain_closure(Grid::new(puzzle), depth).unwrap().is_solved()).map(Depth)
}

#[test]
fn every_build_agrees_with_the_definition() {
    let mut puzzles = Vec::new();
    for (puzzle, solution) in Generator::new(8).batch(0..200, &mut Solver::default()) {
        puzzles.extend([puzzle, solution.puzzle(CellSet::ALL)]);
    }
    // Taking a few false candidates away brings these to either side of the line between depths 1 and 2.
    for (index, puzzle) in DEPTH_TWO.iter().cycle().take(30).enumerate() {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let mut random = Random::new(9, index as u64);
        let wrong = *Grid::new(&puzzle).all_candidates() - solution(&puzzle).candidates();
        let removed: CandidateSet = wrong.iter().filter(|_| random.below(800) < index).collect();
        puzzles.push(puzzle.in_position(CellSet::EMPTY, &removed));
    }
    let mut counts = [0; 3];
    for puzzle in puzzles {
        let expected = plain_depth(&puzzle);
        counts[usize::from(expected.unwrap().0)] += 1;
        for isa in Isa::all_widths() {
            assert_eq!(rate(isa, &puzzle, None), Ok(expected), "{isa:?}: {puzzle}");
        }
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn a_depth_that_fails_stalls_where_the_definition_does() {
    // The pencil marks have more candidates than one vector has bits.
    let deep = DEPTH_TWO.iter().map(|text| text.parse().unwrap()).chain([depth_three()]);
    for puzzle in deep {
        let grid = plain_closure(Grid::new(&puzzle), 1).unwrap();
        let mut expected = Packed::default();
        for cell in Cell::all() {
            let digits = grid.value(cell).map_or(grid.candidates(cell), DigitSet::of);
            expected.0[cell.index() % WORDS] |=
                u32::from(digits.bits()) << (FIELD_BITS as usize * (cell.index() / WORDS));
        }
        for isa in Isa::all_widths() {
            let found = last_stall(isa, &puzzle, &solution(&puzzle), 1, &mut Meter::default());
            assert_eq!(found, Ok((None, expected)), "{puzzle}");
        }
    }
}

#[test]
fn isomorphs_have_one_depth() {
    let mut cases: Vec<_> = DEPTH_TWO.iter().map(|text| (text.parse().unwrap(), 2)).collect();
    cases.push((depth_three(), 3));
    for (puzzle, depth) in cases {
        for (index, &isa) in Isa::all_widths().iter().enumerate() {
            let image = Isomorph::random(&mut Random::new(10, index as u64)).puzzle(&puzzle);
            assert_eq!(rate(isa, &image, None), Ok(Some(Depth(depth))), "{image}");
        }
    }
}

#[test]
#[ignore = "the plain version takes ten seconds"]
fn depth_three_agrees_with_the_definition() {
    assert_eq!(plain_depth(&depth_three()), Some(Depth(3)));
}

#[test]
fn a_budget_stops_every_build_at_the_same_point() {
    let puzzle = DEPTH_TWO[2].parse().unwrap();
    let budgets: Vec<u64> = (0..5000).collect();
    let needed = budgets.partition_point(|&budget| rate(Isa::best(), &puzzle, Some(budget)).is_err()) as u64;
    for isa in Isa::all_widths() {
        assert_eq!(rate(isa, &puzzle, Some(needed - 1)), Err(Stop::Budget));
        assert_eq!(rate(isa, &puzzle, Some(needed)), Ok(Some(Depth(2))));
    }
}

#[test]
fn resistance_follows_its_definition() {
    let plain = |puzzle: &Puzzle| {
        let (mut grid, mut survivals) = (plain_singles(Grid::new(puzzle)).unwrap(), 0);
        loop {
            let is_refuted = |candidate: &Candidate| {
                let mut trial = grid.clone();
                trial.place(candidate.cell, candidate.digit);
                plain_singles(trial).is_none()
            };
            let refuted: CandidateSet = grid.all_candidates().iter().filter(is_refuted).collect();
            grid.remove_all(&refuted);
            let survivors = (grid.all_candidates().iter().count() - grid.open().len()) as u32;
            survivals += survivors;
            if refuted.is_empty() {
                return Resistance { lasting: survivors, survivals };
            }
            grid = plain_singles(grid).unwrap();
        }
    };
    let deep = DEPTH_TWO.map(|text| text.parse::<Puzzle>().unwrap());
    for puzzle in (0..40).map(|index| Generator::new(6).puzzle(index)).chain(deep.clone()) {
        let expected = plain(&puzzle);
        assert_eq!(expected.lasting > 0, deep.contains(&puzzle));
        for isa in Isa::all_widths() {
            assert_eq!(Resistance::of(isa, &puzzle, &solution(&puzzle)), expected, "{puzzle}");
        }
    }
}
