use super::HumanModel;
use super::player::{Effort, IN_BOX, IN_LINE, NAKED, NOTICED, effort};
use crate::base::random::Random;
use crate::board::{Grid, Isomorph};
use crate::generate::Generator;
use crate::scales::se::SeRating;
use crate::solver::{Solutions, Solver};

/// Tick by tick, looking at every cell afresh and never at the solution.
fn plain_effort(mut grid: Grid) -> Effort {
    let (mut attention, mut cell_ticks) = ([0; 81], 0);
    loop {
        let mut singles = Vec::new();
        for candidate in grid.all_candidates().iter() {
            let alone = candidate.cell.houses().map(|house| (grid.positions(candidate.digit) & house.cells()).len());
            let ways = alone.into_iter().chain([grid.candidates(candidate.cell).len()]);
            let rates = ways.zip([IN_LINE, IN_LINE, IN_BOX, NAKED]).filter(|&(count, _)| count == 1);
            singles.extend(rates.map(|(_, rate)| (candidate, rate)));
        }
        if singles.is_empty() {
            return Effort { search: cell_ticks * IN_BOX / NOTICED, stalled: grid.open().len() as u32 };
        }
        while singles.iter().all(|(single, _)| attention[single.cell] < NOTICED) {
            singles.iter().for_each(|(single, rate)| attention[single.cell] += rate);
            cell_ticks += grid.open().len() as u32;
        }
        for (single, _) in singles {
            if attention[single.cell] >= NOTICED && grid.has(single) {
                grid.place(single.cell, single.digit);
            }
        }
    }
}

#[test]
fn the_effort_is_that_of_the_definition_in_any_isomorph() {
    let (mut solver, mut stalls) = (Solver::default(), 0);
    for (index, (puzzle, solution)) in (0..).zip(Generator::new(15).batch(0..60, &mut Solver::default())) {
        let expected = plain_effort(Grid::new(&puzzle));
        assert_eq!(effort(Grid::new(&puzzle), &solution), expected, "{puzzle}");
        let image = Isomorph::random(&mut Random::new(16, index)).puzzle(&puzzle);
        let Solutions::Unique(solution) = solver.solve(&image) else { panic!("improper: {image}") };
        assert_eq!(effort(Grid::new(&image), &solution), expected, "{puzzle}");
        stalls += usize::from(expected.stalled > 0);
    }
    assert!((10..50).contains(&stalls), "{stalls}");
}

#[test]
fn the_time_rises_with_er_to_the_top_of_the_scale() {
    let effort = Effort { search: 100, stalled: 40 };
    let seconds = |tenths| HumanModel::default().seconds(55, effort, SeRating::from_tenths(tenths));
    assert!((25..120).step_by(5).map(seconds).is_sorted_by(|easier, harder| easier < harder));
    assert_eq!(HumanModel::default().seconds(0, Effort { search: 0, stalled: 0 }, SeRating::from_tenths(0)), 0);
}

#[test]
fn each_coefficient_weighs_its_feature() {
    let text = "\u{feff}format = 1\r\n[seconds]\r\ncells = 1\r\nsearch = 0.5\r\nstalled = 1e3\r\ntechnique = 10000\r\n";
    let (model, effort) = (HumanModel::from_toml(text).unwrap(), Effort { search: 200, stalled: 3 });
    assert_eq!(model.seconds(50, effort, SeRating::from_tenths(34)), 50 + 100 + 3000 + 70_000);
    assert_eq!(model.seconds(50, effort, SeRating::from_tenths(15)), 50 + 100 + 3000 + 18_284);
}

#[test]
fn a_mistake_in_a_model_is_named() {
    let good = "format = 1\n[seconds]\ncells = 1\nsearch = 2\nstalled = 3\ntechnique = 4\n";
    for (right, wrong, expected) in [
        ("format = 1", "format = 2", "format 2"),
        ("search", "serach", "line 4: unknown field `serach`"),
        ("stalled = 3\n", "", "missing field `stalled`"),
        ("= 3", "= -3", "stalled must be from 0"),
        ("= 4", "= nan", "technique must be from 0"),
        ("= 4", "= \"four\"", "line 6"),
    ] {
        let message = HumanModel::from_toml(&good.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
