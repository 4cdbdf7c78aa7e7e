use super::units::{Units, seats};
use super::*;
use crate::base::meter::{Bounds, Stop};
use crate::base::random::Random;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid};
use crate::generate::Generator;
use crate::scales::se::Rule;
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::hint::Hint;
use crate::scales::se::plain::tests::{RatedPuzzle, rated};
use crate::scales::se::{Mode, SeRating, explain, plain};
use crate::solver::{Solutions, Solver};

/// An engine for each build of the kernels.
fn engines() -> Vec<SeEngine> {
    let engine = |(isa, always_wide)| {
        let mut engine = SeEngine { isa, chains: Chains::default() };
        engine.chains.always_wide = always_wide;
        engine
    };
    let [best, baseline] = Isa::all();
    [(best, false), (baseline, false), (best, true)].into_iter().map(engine).collect()
}

/// The units of a grid, candidate by candidate.
fn plain_units(grid: &Grid) -> Units {
    let mut units = Units::EMPTY;
    grid.all_candidates().iter().flat_map(seats).for_each(|seat| units[seat.unit] |= seat.bit);
    units
}

fn ask(isa: Isa, walk: &mut Walk, family: SeFamily, tools: &mut Tools) -> Option<Hint> {
    if family < SeFamily::StaticChains {
        dispatch!(isa, simd => walk.pattern_step(simd, family, Difficulty::default(), tools))
    } else {
        dispatch!(isa, simd => walk.chain_step(simd, family, tools, &mut Meter::default())).unwrap()
    }
}

/// Follows the plain path, and compares what each family answers at each step. `also` are asked as well at the last
/// step that is beyond dynamic chains, which is all that they rely on. Returns the families that had a step.
fn audit(
    engine: &mut SeEngine,
    RatedPuzzle { puzzle, solution, .. }: &RatedPuzzle,
    also: &[SeFamily],
) -> Vec<SeFamily> {
    let (mut walk, mut tools) = (Walk::new(puzzle), Tools::new(solution, &mut engine.chains));
    let compare = |walk: &mut Walk, family, tools: &mut Tools| {
        let meter = &mut Meter::default();
        let expected = plain::step(walk.grid(), family, meter).unwrap();
        let found = ask(engine.isa, walk, family, tools);
        if family > SeFamily::XyzWing {
            assert_eq!(found, expected, "{family:?} of {puzzle}");
        } else {
            assert_eq!(
                found.map(|hint| hint.difficulty),
                expected.map(|hint| hint.difficulty),
                "{family:?} of {puzzle}"
            );
        }
        expected.map(|hint| (family, hint))
    };
    let (mut used, mut last_beyond) = (Vec::new(), None);
    while !walk.grid().is_solved() {
        assert_eq!(*walk.position().units(), plain_units(walk.grid()), "{puzzle}");
        let (family, hint) =
            SeFamily::ALL.into_iter().find_map(|family| compare(&mut walk, family, &mut tools)).unwrap();
        if family > SeFamily::Dynamic {
            last_beyond = Some(walk.clone());
        }
        used.push(family);
        walk.apply(&hint.effect);
    }
    for &family in also {
        tools.chains.forget();
        used.extend(compare(last_beyond.as_mut().unwrap(), family, &mut tools).map(|(family, _)| family));
    }
    used
}

#[test]
fn every_build_gives_sudoku_explainers_figures() {
    for (mut engine, every) in engines().into_iter().zip([1, 3, 3]) {
        for RatedPuzzle { puzzle, solution, figures } in rated(0..=255).into_iter().step_by(every) {
            let outcome = engine.rate(&puzzle, &solution, SeOptions::default(), &mut Meter::default());
            assert!(Rule::all().any(|rule| Some(rule) == outcome.rule), "{:?}", outcome.rule);
            assert_eq!(([outcome.er, outcome.ep, outcome.ed], outcome.end), (figures, SeEnd::Solved), "{puzzle}");
        }
    }
}

#[test]
fn each_family_answers_as_the_plain_one_does() {
    let (mut engines, mut used) = (engines(), std::collections::BTreeSet::new());
    for (number, row) in rated(0..=79).iter().chain(rated(80..=90).iter().step_by(12)).enumerate() {
        used.extend(audit(&mut engines[number % 3], row, &[]));
    }
    let unused: Vec<_> =
        SeFamily::ALL[..=SeFamily::Dynamic as usize].iter().filter(|family| !used.contains(family)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

/// The gates and the searches that look only at what changed, on more positions than the fixture has.
#[test]
fn each_family_answers_so_on_fresh_puzzles() {
    let (generator, mut engines, mut used) = (Generator::new(16), engines(), Vec::new());
    for index in 0..300 {
        let (puzzle, solution) = generator.puzzle_and_solution(index);
        let row = RatedPuzzle { puzzle, solution, figures: Default::default() };
        used.extend(audit(&mut engines[index as usize % 3], &row, &[]));
    }
    assert!([SeFamily::XyzWing, SeFamily::Nishio, SeFamily::Multiple].iter().all(|family| used.contains(family)));
}

/// Sketches, rounds and bounds pass from one nested step to the next.
#[test]
fn nested_steps_in_a_row_are_the_plain_ones() {
    let used = audit(&mut SeEngine::default(), &rated(104..=104)[0], &[]);
    assert!(used.iter().filter(|&&family| family == SeFamily::Level2).count() >= 3, "{used:?}");
}

/// Whatever ER it is given, the scout finishes only where the rest of the plain path stays within it.
#[test]
fn the_scout_finishes_only_within_the_er() {
    let (mut chains, mut finished) = (Chains::default(), std::collections::BTreeSet::new());
    for RatedPuzzle { puzzle, solution, .. } in rated(66..=96).into_iter().step_by(9) {
        let (meter, mut walk, mut path) = (&mut Meter::default(), Walk::new(&puzzle), Vec::new());
        while !walk.grid().is_solved() {
            let mut step = |family| Some((family, plain::step(walk.grid(), family, meter).unwrap()?));
            let (family, hint) = SeFamily::ALL.into_iter().find_map(&mut step).unwrap();
            walk.apply(&hint.effect);
            path.push((family, hint));
        }
        for er in [6.6, 7.1, 7.3, 8.3, 9.7, 9.9].map(Difficulty::new) {
            let (mut walk, mut scout) = (Walk::new(&puzzle), Scout::default());
            let tools = &mut Tools::new(&solution, &mut chains);
            'steps: for (number, (used, hint)) in path.iter().enumerate() {
                for &family in &SeFamily::ALL[..=*used as usize] {
                    if dispatch!(Isa::best(), simd => scout.finishes(simd, &walk, family, er, tools, meter)).unwrap() {
                        let is_within = path[number..].iter().all(|(_, hint)| hint.difficulty.rating() <= er.rating());
                        assert!(is_within, "{puzzle} {er:?}");
                        finished.insert(family);
                        break 'steps;
                    }
                    ask(Isa::best(), &mut walk, family, tools);
                }
                walk.apply(&hint.effect);
            }
        }
    }
    assert_eq!(Vec::from_iter(finished), [SeFamily::StaticChains, SeFamily::Dynamic]);
}

#[test]
fn nested_levels_answer_as_the_plain_ones_do() {
    let used = audit(&mut SeEngine::default(), &rated(97..=97)[0], &[SeFamily::Level2, SeFamily::Level3]);
    assert!([SeFamily::Level1, SeFamily::Level2, SeFamily::Level3].iter().all(|family| used.contains(family)));
}

/// Complexities at level 1 depend on the parents of inner patterns, and one puzzle shows too few of those.
#[test]
fn inner_patterns_have_the_plain_ones_parents() {
    let used = rated(97..=98).into_iter().flat_map(|row| audit(&mut SeEngine::default(), &row, &[]));
    assert!(used.filter(|&family| family == SeFamily::Level1).count() >= 10);
}

#[test]
#[ignore = "plain searches of level 4 are slow"]
fn the_hardest_paths_are_the_plain_ones() {
    for row in rated(97..=255).iter().step_by(15) {
        assert!(
            audit(&mut SeEngine::default(), row, &[SeFamily::Level3, SeFamily::Level4]).contains(&SeFamily::Level4)
        );
    }
}

#[test]
fn any_options_and_removed_candidates_give_the_plain_outcome() {
    let (generator, mut engine) = (Generator::new(7), SeEngine::default());
    for index in 0..250 {
        let (mut puzzle, solution) = generator.puzzle_and_solution(index);
        let mut random = Random::new(8, index);
        let mut below = |bound: usize| random.below(bound);
        if below(2) == 0 {
            let some = (0..30).map(|_| Candidate::new(Cell::new(below(81)), Digit::from_index(below(9))));
            puzzle = puzzle.in_position(CellSet::EMPTY, &(some.collect::<CandidateSet>() - solution.candidates()));
        }
        let start = Walk::new(&puzzle);
        assert_eq!(*start.position().units(), plain_units(start.grid()), "{puzzle}");
        let options = SeOptions {
            uniqueness: below(3) > 0,
            max_er: (below(3) == 0).then(|| SeRating::from_tenths(10 + below(70) as u8)),
            mode: [Mode::Full, Mode::Full, Mode::Full, Mode::Pearl, Mode::Diamond][below(5)],
        };
        let meter = &mut Meter::default();
        assert_eq!(
            engine.rate(&puzzle, &solution, options, meter),
            explain(&puzzle, options, meter).1,
            "{puzzle} {options:?}"
        );
    }
}

#[test]
fn a_budget_strikes_at_the_same_point_whatever_came_before() {
    let (hard, mut warm) = (rated(100..=255), SeEngine::default());
    for (row, budget) in hard.iter().zip([50, 200, 500, 1_000]) {
        let rate = |engine: &mut SeEngine| {
            let mut meter = Meter::new(Bounds { budget: Some(budget), ..Bounds::default() });
            engine.rate(&row.puzzle, &row.solution, SeOptions::default(), &mut meter)
        };
        let outcome = rate(&mut SeEngine::default());
        assert_eq!(outcome.end, SeEnd::Stopped(Stop::Budget));
        assert!(outcome.er <= row.figures[0]);
        assert_eq!(rate(&mut warm), outcome);
    }
}

#[test]
fn helper_threads_change_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for RatedPuzzle { puzzle, solution, .. } in rated(101..=255) {
        let rate = || SeEngine::default().rate(&puzzle, &solution, SeOptions::default(), &mut Meter::default());
        assert_eq!(pool.install(rate), rate());
    }
}

/// Unweighted, this budget reached ER 10.7, at many times the cost of the same number of units on a usual puzzle.
#[test]
fn work_on_very_many_candidates_is_charged_by_its_weight() {
    let puzzle = include_str!("../../../../tests/data/slow-sukaku.txt").lines().nth(2).unwrap().parse().unwrap();
    let Solutions::Unique(solution) = Solver::default().solve(&puzzle) else { panic!("improper") };
    assert_eq!(Grid::new(&puzzle).work_weight(), 7);
    for mut engine in engines() {
        let mut meter = Meter::new(Bounds { budget: Some(10_000), ..Bounds::default() });
        let outcome = engine.rate(&puzzle, &solution, SeOptions::default(), &mut meter);
        assert_eq!(outcome.end, SeEnd::Stopped(Stop::Budget));
        assert!(outcome.er.tenths() < 107, "{outcome:?}");
    }
}
