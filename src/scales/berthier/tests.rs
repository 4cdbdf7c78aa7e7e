use std::ops::ControlFlow;
use std::sync::Mutex;

use super::braids::{BraidLap, LONG, LONGEST};
use super::engine::{BerthierEngine, Searches};
use super::plain;
use super::variables::{Exempt, Standing, Variables};
use crate::base::meter::{Bounds, Meter, Stop};
use crate::base::random::Random;
use crate::base::simd::Isa;
use crate::board::{Candidate, CandidateSet, CellSet, Grid, Isomorph, Puzzle, Solution};
use crate::check::verify_braid;
use crate::generate::Generator;
use crate::solver::{Solutions, Solver};
use crate::step::BraidKind::{self, Braid, Whip};

/// Puzzles with the B, BxB and BxBB that SHC gives them.
fn fixture() -> impl Iterator<Item = (Puzzle, [Option<u8>; 3])> {
    include_str!("../../../tests/data/berthier.tsv").lines().skip(1).map(|line| {
        let mut fields = line.split('\t');
        (fields.next().unwrap().parse().unwrap(), [(); 3].map(|()| fields.next().unwrap().parse().ok()))
    })
}

fn with_b(wanted: impl std::ops::RangeBounds<u8>) -> impl Iterator<Item = Puzzle> {
    fixture().filter(move |(_, [b, ..])| b.is_some_and(|b| wanted.contains(&b))).map(|(puzzle, _)| puzzle)
}

fn with_bxb(wanted: u8) -> Puzzle {
    fixture().find(|(_, [_, bxb, _])| *bxb == Some(wanted)).unwrap().0
}

fn solution(puzzle: &Puzzle) -> Solution {
    let Solutions::Unique(solution) = Solver::default().solve(puzzle) else { panic!("improper: {puzzle}") };
    solution
}

fn engine(isa: Isa) -> BerthierEngine {
    let mut engine = BerthierEngine::default();
    engine.isa = isa;
    engine
}

fn rate(engine: &mut BerthierEngine, kind: BraidKind, puzzle: &Puzzle) -> Option<u8> {
    engine.rate(kind, puzzle, &solution(puzzle), LONGEST, &mut Meter::default()).unwrap()
}

fn rate_nested(engine: &mut BerthierEngine, depth: u8, puzzle: &Puzzle) -> Option<u8> {
    engine.rate_nested(depth, puzzle, &solution(puzzle), LONGEST, &mut Meter::default()).unwrap()
}

/// The puzzle without about one in `odds` of its false candidates.
fn thinned(puzzle: &Puzzle, odds: usize, seed: u64) -> Puzzle {
    let wrong = *Grid::new(puzzle).all_candidates() - solution(puzzle).candidates();
    let mut random = Random::new(13, seed);
    puzzle.clone().in_position(CellSet::EMPTY, &wrong.iter().filter(|_| random.below(odds) == 0).collect())
}

fn targets(engine: &mut BerthierEngine, kind: BraidKind, grid: &Grid, length: usize) -> CandidateSet {
    let (position, found) = (Variables::of_grid(grid), Mutex::new(CandidateSet::EMPTY));
    let add = |braid: &[Candidate], _: Option<&_>| {
        found.lock().unwrap().insert(braid[0]);
        ControlFlow::Continue(())
    };
    engine.lap(kind, &BraidLap::new(&position, &Exempt::NONE, length), &mut Meter::default(), &add).unwrap();
    found.into_inner().unwrap()
}

#[test]
fn ratings_are_those_of_shc() {
    let mut engine = BerthierEngine::default();
    for (puzzle, expected) in fixture() {
        let [bxb, bxbb] = [2, 3].map(|depth| rate_nested(&mut engine, depth, &puzzle));
        assert_eq!([rate(&mut engine, Braid, &puzzle), bxb, bxbb], expected, "{puzzle}");
    }
}

#[test]
fn every_build_finds_the_targets_of_the_definition() {
    let (mut found, mut without_whip) = (0, 0);
    for (puzzle, longest) in with_b(4..).step_by(3).zip([4, 5, 3, 4]) {
        let grid = plain::singles(Grid::new(&puzzle)).unwrap();
        for length in 1..=longest {
            let [braids, whips] = [Braid, Whip].map(|kind| plain::targets(kind, &grid, length));
            for isa in Isa::all() {
                assert_eq!(targets(&mut engine(isa), Braid, &grid, length), braids, "{length}: {puzzle}");
                assert_eq!(targets(&mut engine(isa), Whip, &grid, length), whips, "{length}: {puzzle}");
            }
            (found, without_whip) = (found + whips.len(), without_whip + (braids - whips).len());
        }
    }
    assert!(found > 50 && without_whip > 0, "{found} {without_whip}");
}

#[test]
fn b_and_w_agree_with_the_definition_when_candidates_are_removed() {
    let (mut engine, mut counts) = (BerthierEngine::default(), [0; 4]);
    for (seed, puzzle) in (0..).zip(with_b(1..=3)) {
        let puzzle = thinned(&puzzle, 60, seed);
        for kind in [Braid, Whip] {
            let expected = plain::rate(kind, Grid::new(&puzzle));
            assert_eq!(rate(&mut engine, kind, &puzzle), Some(expected), "{puzzle}");
            counts[usize::from(expected).min(3)] += 1;
        }
    }
    assert!(counts[1..].iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
#[ignore = "the plain version takes a minute"]
fn generated_puzzles_agree_with_the_definition() {
    let mut engine = BerthierEngine::default();
    for (puzzle, _) in Generator::new(13).batch(0..200, &mut Solver::default()) {
        for kind in [Braid, Whip] {
            if let Some(rating @ ..6) = rate(&mut engine, kind, &puzzle) {
                assert_eq!(plain::rate(kind, Grid::new(&puzzle)), rating, "{puzzle}");
            }
        }
    }
}

#[test]
fn trials_over_braids_stall_where_the_definition_does() {
    let puzzle = with_bxb(2);
    let (grid, mut outcomes) = (Grid::new(&puzzle), Vec::new());
    // A false digit makes the position smaller, and lets any candidate fall.
    let wrong = *grid.all_candidates() - solution(&puzzle).candidates();
    let assumed = wrong.iter().step_by(70).map(Some);
    for assumed in assumed.chain([None]) {
        let mut grid = grid.clone();
        assumed.into_iter().for_each(|assumed| grid.place(assumed.cell, assumed.digit));
        let expected = plain::closure(grid.clone(), 1, 1).map(|grid| Variables::of_grid(&grid));
        let mut trial = Variables::of_grid(&grid);
        Searches::default().apply_trials(Isa::best(), &mut trial, 1, &mut Meter::default()).unwrap();
        assert_eq!(Some(trial).filter(|trial| trial.standing() != Standing::Refuted), expected, "{assumed:?}");
        outcomes.push(expected.map(|end| end.standing()));
    }
    assert!(outcomes.contains(&None) && outcomes.contains(&Some(Standing::Open)), "{outcomes:?}");
}

#[test]
#[ignore = "the plain version takes a minute"]
fn bxb_agrees_with_the_definition() {
    for puzzle in [with_bxb(1), with_bxb(2), thinned(&with_bxb(2), 100, 0)] {
        let solves = |&length: &u8| plain::closure(Grid::new(&puzzle), 1, length.into()).unwrap().is_solved();
        let rating = rate_nested(&mut BerthierEngine::default(), 2, &puzzle).unwrap();
        assert_eq!((1..).find(solves), Some(rating.max(1)), "{puzzle}");
    }
}

#[test]
fn isomorphs_have_one_rating() {
    let mut engine = BerthierEngine::default();
    for (index, (puzzle, _)) in (0..).zip(fixture().step_by(3)) {
        let image = Isomorph::random(&mut Random::new(14, index)).puzzle(&puzzle);
        let mut all = |puzzle| [rate(&mut engine, Whip, puzzle), rate_nested(&mut engine, 2, puzzle)];
        assert_eq!(all(&image), all(&puzzle), "{puzzle}");
    }
}

#[test]
fn helpers_change_no_rating() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (long, deep) = (with_b(LONG as u8..).next().unwrap(), with_bxb(2));
    let all = || {
        let engine = &mut BerthierEngine::default();
        let grid = plain::singles(Grid::new(&long)).unwrap();
        let targets = targets(engine, Braid, &grid, LONG);
        (rate(engine, Braid, &long), rate(engine, Whip, &long), rate_nested(engine, 2, &deep), targets)
    };
    assert_eq!(pool.install(all), all());
}

#[test]
fn a_budget_stops_every_build_at_the_same_point() {
    let puzzle = with_b(4..).next().unwrap();
    let (solution, budgets) = (solution(&puzzle), (0..100_000).collect::<Vec<u64>>());
    let rate = |isa, budget| {
        let mut meter = Meter::new(Bounds { budget: Some(budget), ..Bounds::default() });
        engine(isa).rate(Whip, &puzzle, &solution, LONGEST, &mut meter)
    };
    let needed = budgets.partition_point(|&budget| rate(Isa::best(), budget).is_err()) as u64;
    for isa in Isa::all_widths() {
        assert_eq!(rate(isa, needed - 1), Err(Stop::Budget));
        assert!(rate(isa, needed).is_ok_and(|rating| rating >= Some(4)));
    }
}

#[test]
fn the_checker_takes_each_proof_and_no_damaged_one() {
    let (mut engine, mut checked, mut only_braids) = (BerthierEngine::default(), 0, 0);
    for (puzzle, kind) in with_b(4..=5).zip([Braid, Whip, Braid, Braid]) {
        let (mut grid, solution) = (plain::singles(Grid::new(&puzzle)).unwrap(), solution(&puzzle));
        while !grid.is_solved() {
            let braids = engine.shortest(&grid, &solution, kind, LONGEST, &mut Meter::default()).unwrap();
            let whips = targets(&mut engine, Whip, &grid, braids[0].links.len());
            for braid in &braids {
                assert_eq!(verify_braid(&grid, braid), Ok(()), "{braid}");
                let is_refused = |damage: &dyn Fn(&mut crate::step::Braid)| {
                    let mut damaged = braid.clone();
                    damage(&mut damaged);
                    verify_braid(&grid, &damaged).is_err()
                };
                assert!(is_refused(&|it| it.target.digit = solution.get(it.target.cell)), "{braid}");
                assert!(is_refused(&|it| it.links.push(it.links[it.links.len() - 1])), "{braid}");
                for index in 0..braid.links.len() {
                    // It is a shortest one, so it needs every link.
                    assert!(is_refused(&|it| _ = it.links.remove(index)), "{braid}");
                    assert!(is_refused(&|it| it.links[index].left = it.links[index].right.unwrap_or(it.target)));
                }
                // The search would not have missed a whip that the checker takes.
                let is_whip = !is_refused(&|it| it.kind = Whip);
                assert!(!is_whip || whips.contains(braid.target), "{braid}");
                only_braids += usize::from(!is_whip);
                checked += 1;
            }
            grid.remove_all(&braids.iter().map(|braid| braid.target).collect());
            grid = plain::singles(grid).unwrap();
        }
    }
    assert!(checked > 50 && only_braids > 0, "{checked} {only_braids}");
}
