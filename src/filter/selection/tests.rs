use std::collections::HashMap;

use super::*;
use crate::base::random::Random;
use crate::filter::tests::named;
use crate::filter::{Known, PartialRow};
use crate::scales::ladder::{self, Level};
use crate::solver::Solver;
use crate::step::Technique;
use crate::{Corpus, Extra, Generator, Puzzle, RaterBuilder, Run, Scale};

type Row = HashMap<String, String>;

/// Proper puzzles, a solved grid and each kind of bad record, in a table with columns of its own.
fn table() -> String {
    let mut puzzles: Vec<_> = (0..36).map(|index| Generator::new(8).puzzle(index).to_string()).collect();
    let solved = Generator::new(8).puzzle_and_solution(0).1.to_string();
    puzzles.extend([solved, format!("{:.<81}", "11"), format!("{:.<81}", "12"), "12".into()]);
    let row = |(index, puzzle)| format!("{puzzle},{},{}\n", ["1", "2.5", ""][index % 3], ["a", "b"][index % 2]);
    std::iter::once("puzzle,rank,level\n".into()).chain(puzzles.iter().enumerate().map(row)).collect()
}

fn rows(run: Run) -> Vec<Row> {
    let mut text = Vec::new();
    run.keep(true).with(Extra::Counts).with(Extra::Canonical).with(Extra::Solution).write_to(&mut text).unwrap();
    csv::Reader::from_reader(&text[..]).deserialize().collect::<Result<_, _>>().unwrap()
}

/// A random expression, and its value for each printed row in the three-valued logic of SQL.
fn expression(random: &mut Random, rows: &[Row], depth: u32) -> (String, Vec<Option<bool>>) {
    const NUMBERS: &str =
        "er er er ep ed er_min er_low er_high clues depth level level score steps line rank pointing xy-wing";
    const WORDS: &str = "status status hardest hardest se_rule note input_level puzzle solution canonical";
    let mut pick = |names: &'static str| names.split(' ').nth(random.below(names.split(' ').count())).unwrap();
    let (numeric, word, technique) = (pick(NUMBERS), pick(WORDS), pick("pointing naked-pair xy-wing hidden-single"));
    let each = |name: &str, test: &dyn Fn(&str) -> bool| {
        rows.iter().map(|row| Some(&row[name]).filter(|value| !value.is_empty()).map(|value| test(value))).collect()
    };
    let sample = |name: &str, random: &mut Random| {
        let filled: Vec<_> = rows.iter().map(|row| &row[name]).filter(|value| !value.is_empty()).collect();
        filled.get(random.below(filled.len().max(1))).map_or("1", |value| value.as_str())
    };
    let read = |text: &str| {
        let level = Level::ALL.iter().position(|level| level.name() == text);
        level.map_or_else(|| text.parse::<f64>().unwrap(), |rank| rank as f64)
    };
    match random.below(if depth == 0 { 10 } else { 24 }) {
        0 => (format!("empty({numeric})"), rows.iter().map(|row| Some(row[numeric].is_empty())).collect()),
        1 => (format!("uses({technique})"), each(technique, &|steps| steps != "0")),
        2 => {
            // Techniques have their columns in the ladder's order.
            let above: Vec<_> = Ladder::classic().techniques().skip_while(|other| other.id() != technique).collect();
            let is_used = |row: &Row, technique: &Technique| row.get(technique.id()).is_some_and(|steps| steps != "0");
            let needs = |row: &Row| above.iter().rposition(|technique| is_used(row, technique)) == Some(0);
            let finished = |row: &Row| (!row["steps"].is_empty()).then(|| needs(row));
            (format!("needs({technique})"), rows.iter().map(finished).collect())
        }
        3..5 => {
            let value = sample(word, random);
            (format!("{word} == \"{value}\""), each(word, &|other| other == value))
        }
        5..10 => {
            let (value, relation) = (sample(numeric, random), random.below(6));
            let test = [f64::lt, f64::le, f64::eq, f64::ne, f64::ge, f64::gt][relation];
            let text = format!("{numeric} {} {value}", ["<", "<=", "==", "!=", ">=", ">"][relation]);
            (text, each(numeric, &|other| test(&read(other), &read(value))))
        }
        10..12 => {
            let (text, holds) = expression(random, rows, depth - 1);
            (format!("not {text}"), holds.into_iter().map(|holds| holds.map(|holds| !holds)).collect())
        }
        kind => {
            let [(left, first), (right, second)] = [(); 2].map(|()| expression(random, rows, depth - 1));
            let is_or = kind % 2 == 0;
            let join = |(a, b): (Option<bool>, _)| if [a, b].contains(&Some(is_or)) { Some(is_or) } else { a.and(b) };
            let text = format!("({left} {} {right})", if is_or { "or" } else { "and" });
            (text, first.into_iter().zip(second).map(join).collect())
        }
    }
}

#[test]
fn a_filtered_run_keeps_exactly_the_rows_that_filtering_the_full_output_keeps() {
    let base = || Rater::builder().scale(Scale::Depth).morphs(1, 3);
    let cut = |rungs| Ladder::classic().cut(rungs);
    let raters = [
        base().ladder(Ladder::classic()).max_er("8.5".parse().unwrap()),
        base().ladder(cut(30)).max_er("4.2".parse().unwrap()),
        base().ladder(cut(40)).budget(30),
    ];
    let (mut kept, mut dropped) = (0, 0);
    for (seed, rater) in (0..).zip(raters.map(RaterBuilder::build)) {
        let run = Run::new(&rater, Corpus::from_text(table())).threads(1);
        let full = rows(run.clone());
        for case in 0..60 {
            let (text, holds) = expression(&mut Random::new(seed, case), &full, 2);
            let matches = full.iter().zip(holds).filter(|(_, holds)| *holds == Some(true));
            let expected: Vec<_> = matches.map(|(row, _)| row.clone()).collect();
            assert_eq!(rows(run.clone().filter(&text)), expected, "{text}");
            (kept, dropped) = (kept + expected.len(), dropped + full.len() - expected.len());
        }
    }
    assert!(kept > 1000 && dropped > 1000, "{kept} kept, {dropped} dropped");
}

fn fitted(text: &str) -> (Selection, Rater) {
    let filter = Filter::parse(text, &[]).unwrap();
    let rater = Selection::rater_for(&filter, &Rater::builder().morphs(2, 0).build()).unwrap();
    (Selection::new(filter, rater.settings()), rater)
}

fn judged<'a>(selection: &Selection, rater: &mut Rater, puzzle: &'a Puzzle) -> (bool, Rated<'a>) {
    let mut rated = Rated::new(Some(puzzle), rater.begin(puzzle, &Solver::default().solve(puzzle)));
    (selection.keeps(rater, &mut rated, None).unwrap(), rated)
}

#[test]
fn needs_equals_rating_again_with_the_ladder_cut() {
    let classic = Ladder::classic();
    let solves = |rungs, puzzle: &Puzzle, solution| {
        let (ladder, meter) = (classic.cut(rungs), &mut Default::default());
        ladder::LadderEngine::default().rate(&ladder, puzzle, solution, Default::default(), meter).end
            == ladder::LadderEnd::Solved
    };
    let puzzles = Generator::new(2).batch(0..200, &mut Solver::default());
    for technique in [Technique::HiddenSingle, Technique::Pointing, Technique::WWing, Technique::NiceLoop] {
        let place = classic.rungs().iter().position(|rung| rung.technique == technique).unwrap();
        let (selection, mut rater) = fitted(&format!("needs({technique})"));
        let mut matches = 0;
        for (puzzle, solution) in &puzzles {
            let needs = solves(place + 1, puzzle, solution) && !solves(place, puzzle, solution);
            assert_eq!(judged(&selection, &mut rater, puzzle).0, needs, "{technique} {puzzle}");
            matches += usize::from(needs);
        }
        assert!(matches > 0, "{technique}");
    }
}

#[test]
fn work_ends_as_soon_as_a_puzzle_cannot_match() {
    let is_hard = |puzzle: &Puzzle| Rater::default().rate(puzzle).er() > "7.5".parse().ok();
    let puzzle = (0..).map(|index| Generator::new(0).puzzle(index)).find(is_hard).unwrap();
    for (text, finished) in [
        ("level == hard and er > 1 and depth == 1 and clues > 50", &[][..]),
        ("status == multiple or er_high > 1 and clues > 50", &[]),
        ("level == hard and er > 1 and depth == 0", &[named("depth")]),
        ("level == hard and (er < 7 or clues > 50)", &[]),
        ("level == hard and er > 11", &[named("er")]),
        ("er_high < 7", &[named("er")]),
        ("needs(xy-wing) or level == easy", &[]),
    ] {
        let (selection, mut rater) = fitted(text);
        let (judgement, rated) = judged(&selection, &mut rater, &puzzle);
        let known = RatedRow::new(&rated, None, 0);
        let mut figures = vec![named("depth"), named("er"), named("level"), named("er_high")];
        figures.retain(|&column| matches!(PartialRow::value(&known, column), Known::Number(_)));
        assert_eq!((judgement, &figures[..]), (false, finished), "{text}");
    }
}

#[test]
fn the_ladder_is_cut_after_the_last_rung_that_a_match_can_take() {
    let top = |text| fitted(text).0.cut.and_then(|ladder| ladder.rungs().last().map(|rung| rung.technique));
    assert_eq!(top("needs(xy-wing) and er > 3"), Some(Technique::XyWing));
    assert_eq!(top("level <= medium or needs(x-wing)"), Some(Technique::XWing));
    assert_eq!(top("hardest == pointing"), Some(Technique::Pointing));
    for text in ["uses(xy-wing)", "not needs(xy-wing)", "level == easy or er > 3", "level == easy or empty(level)"] {
        assert_eq!(top(text), None, "{text}");
    }
}
