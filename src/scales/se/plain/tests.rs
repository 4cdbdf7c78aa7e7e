use super::*;
use crate::board::{Cell, Solution};
use crate::scales::se::Mode;
use crate::solver::{Solutions, Solver};

/// A puzzle with its solution, and its ER, EP and ED by Sudoku Explainer.
pub(in crate::scales::se) struct RatedPuzzle {
    pub(in crate::scales::se) puzzle: Puzzle,
    pub(in crate::scales::se) solution: Solution,
    pub(in crate::scales::se) figures: [SeRating; 3],
}

/// The fixture's puzzles with an ER in a range of tenths.
pub(in crate::scales::se) fn rated(tenths: std::ops::RangeInclusive<u8>) -> Vec<RatedPuzzle> {
    let mut solver = Solver::default();
    let rows = include_str!("../../../../tests/data/se-ratings.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let puzzle = fields[0].parse().unwrap();
        let Solutions::Unique(solution) = solver.solve(&puzzle) else { panic!("{line} is improper") };
        RatedPuzzle { puzzle, solution, figures: [1, 2, 3].map(|column| fields[column].parse().unwrap()) }
    });
    let rows: Vec<_> = rows.filter(|row| tenths.contains(&row.figures[0].tenths())).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
fn paths_are_sound_and_give_sudoku_explainers_figures() {
    for RatedPuzzle { puzzle, solution, figures } in rated(0..=90).into_iter().step_by(5) {
        let (steps, outcome) = explain(&puzzle, SeOptions::default(), &mut Meter::default());
        assert_eq!(([outcome.er, outcome.ep, outcome.ed], outcome.end), (figures, SeEnd::Solved), "{puzzle}");
        assert_eq!(steps.iter().filter(|step| step.placement.is_some()).count(), 81 - puzzle.clues());
        assert_eq!(steps.iter().find(|step| step.rating == outcome.er).map(|step| step.rule), outcome.rule);
        for step in steps {
            assert!(step.placement.is_none_or(|placed| solution.get(placed.cell) == placed.digit), "{step:?}");
            assert!((step.removals & solution.candidates()).is_empty(), "{step:?}");
        }
    }
}

#[test]
fn pearl_and_diamond_modes_reject_a_rise_after_the_first_placement_or_step() {
    let mut verdicts = std::collections::BTreeSet::new();
    for RatedPuzzle { puzzle, figures: [er, ep, ed], .. } in rated(0..=45) {
        let end = |mode| explain(&puzzle, SeOptions { mode, ..SeOptions::default() }, &mut Meter::default()).1.end;
        assert_eq!(end(Mode::Pearl), if er == ep { SeEnd::Solved } else { SeEnd::Rejected }, "{puzzle}");
        assert_eq!(end(Mode::Diamond), if er == ed { SeEnd::Solved } else { SeEnd::Rejected }, "{puzzle}");
        verdicts.insert(er == ep);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn without_uniqueness_no_step_assumes_it() {
    let assumes = |step: &SeStep| ["Unique", "BUG"].iter().any(|name| step.rule.name().starts_with(name));
    for RatedPuzzle { puzzle, .. } in rated(45..=46).into_iter().take(4) {
        let path =
            |uniqueness| explain(&puzzle, SeOptions { uniqueness, ..SeOptions::default() }, &mut Meter::default()).0;
        assert!(path(true).iter().any(assumes));
        assert!(!path(false).iter().any(assumes));
    }
}

/// No known puzzle needs level 5, so it is asked about an endgame.
#[test]
fn level_5_is_sound() {
    let RatedPuzzle { puzzle, solution, .. } = rated(56..=56).remove(0);
    let mut grid = Grid::new(&puzzle);
    while let Some(hint) =
        SeFamily::ALL[..SeFamily::Bug as usize].iter().find_map(|&family| patterns::step(&grid, family))
    {
        hint.effect.apply(&mut grid);
    }
    let found = chains(&grid, SeFamily::Level5, &mut Meter::default()).unwrap();
    assert!(!found.is_empty());
    for chain in found {
        let mut after = grid.clone();
        chain.effect.apply(&mut after);
        let kept =
            |cell| after.value(cell) == Some(solution.get(cell)) || after.candidates(cell).contains(solution.get(cell));
        assert!(Cell::all().all(kept), "{:?}", chain.effect);
        assert!(chain.rank.difficulty >= SeFamily::Level5.base());
    }
}
