use serde_json::Value;

use crate::support::{column, easy_puzzles, piped, rows};

fn objects(flags: &[&str], puzzles: &str) -> Vec<Value> {
    let text = piped(&[&["rate", "--format", "jsonl"], flags].concat(), puzzles);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap())
}

/// Plays a trace on plain lists of candidates, and returns the grid that it ends with.
fn replay(puzzle: &str, trace: &Value) -> String {
    let (mut grid, mut candidates) = (vec!['.'; 81], vec!["123456789".to_owned(); 81]);
    let sees = |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    let place = |grid: &mut Vec<char>, candidates: &mut Vec<String>, cell: usize, digit: char| {
        (0..81).filter(|&peer| sees(cell, peer)).for_each(|peer| candidates[peer].retain(|it| it != digit));
        (grid[cell], candidates[cell]) = (digit, String::new());
    };
    for (cell, digit) in puzzle.char_indices().filter(|&(_, digit)| digit != '.') {
        place(&mut grid, &mut candidates, cell, digit);
    }
    for step in trace.as_array().unwrap() {
        if step.get("grid").is_some() {
            assert_eq!(step["grid"], String::from_iter(&grid));
            assert!(texts(&step["candidates"]).eq(&candidates));
        }
        for conclusion in texts(&step["eliminations"]).chain(texts(&step["placements"])) {
            let [b'r', row, b'c', column, sign @ .., digit] = conclusion.as_bytes() else { panic!("{conclusion}") };
            let (cell, digit) = (usize::from((row - b'1') * 9 + column - b'1'), char::from(*digit));
            assert!(candidates[cell].contains(digit), "{conclusion}");
            match sign {
                b"=" => place(&mut grid, &mut candidates, cell, digit),
                _ => candidates[cell].retain(|it| it != digit),
            }
        }
    }
    String::from_iter(grid)
}

#[test]
fn replaying_each_trace_solves_its_puzzle() {
    let puzzles = easy_puzzles(20);
    let compact = objects(&["--with", "solution,trace,se_trace"], &puzzles);
    let detailed = objects(&["--with", "trace,se_trace,proofs,candidates"], &puzzles);
    assert_eq!(compact.len(), 20);
    for (row, mut detailed) in compact.iter().zip(detailed) {
        assert_eq!(row["steps"], row["trace"].as_array().unwrap().len());
        for (name, hardest) in [("trace", "hardest"), ("se_trace", "se_rule")] {
            assert!(row[name].as_array().unwrap().iter().any(|step| step["technique"] == row[hardest]));
            assert_eq!(row["solution"], replay(row["puzzle"].as_str().unwrap(), &detailed[name]));
            // With proofs, the ladder takes no shortcut through the singles.
            for step in detailed[name].as_array_mut().unwrap() {
                assert!(
                    ["proof", "grid", "candidates"].map(|key| step.as_object_mut().unwrap().remove(key).is_some())
                        == [true; 3]
                );
            }
            assert_eq!(row[name], detailed[name]);
        }
    }
}

#[test]
fn csv_has_the_same_steps_in_one_string() {
    let puzzles = easy_puzzles(4) + &".".repeat(81);
    let compact = |step: &Value| {
        let conclusions: Vec<_> = texts(&step["placements"]).chain(texts(&step["eliminations"])).collect();
        format!("{}:{}", step["technique"].as_str().unwrap(), conclusions.join(" "))
    };
    let expected = objects(&["--with", "trace"], &puzzles)
        .into_iter()
        .map(|row| row["trace"].as_array().into_iter().flatten().map(compact).collect::<Vec<_>>().join("|"));
    assert_eq!(column(&piped(&["rate", "--with", "trace"], &*puzzles), "trace"), expected.collect::<Vec<_>>());
    let with_proofs = &column(&piped(&["rate", "--with", "trace,proofs"], &*puzzles), "trace")[0];
    let expected = &objects(&["--with", "trace,proofs"], &puzzles)[0]["trace"];
    assert_eq!(serde_json::from_str::<Value>(with_proofs).unwrap(), *expected);
}

#[test]
fn a_trace_is_graded_as_solved_without_a_guess() {
    for (format, with) in [("csv", "trace"), ("jsonl", "trace,proofs")] {
        let traces = piped(&["rate", "--with", with, "--format", format], easy_puzzles(8));
        let graded = rows(&piped(&["grade", "--column", "puzzle", "--moves", "trace"], traces));
        assert_eq!(graded.len(), 8);
        assert!(graded.iter().all(|row| row["verdict"] == "solved" && row["first_guess"].is_empty()), "{graded:?}");
    }
}

#[test]
fn new_names_leave_the_inputs_columns_and_bare_words_alone() {
    let puzzle = easy_puzzles(1);
    let last = sudorate::Technique::all().last().unwrap().id();
    let header = if last == "brute-force" { "other" } else { last };
    let table = format!("trace,{header},kind,puzzle\n1,7,se_trace,{puzzle}2,8,x,{puzzle}");
    for condition in ["trace == 1", &format!("{header} == 7"), "kind == se_trace"] {
        assert_eq!(column(&piped(&["rate", "--keep", "--where", condition], &*table), "line"), ["2"], "{condition}");
    }
}

#[test]
fn a_budget_of_nothing_buys_no_rating() {
    let solution = &column(&piped(&["solve"], easy_puzzles(1)), "solution")[0];
    for scale in ["se", "ladder"] {
        let rated = piped(&["rate", "--budget", "0", "--scale", scale], format!(".{}\n{solution}\n", &solution[1..]));
        assert_eq!(column(&rated, "status"), ["limit", "ok"], "{scale}");
    }
}
