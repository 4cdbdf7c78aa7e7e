//! The claims of datasets/README.md. Rating every row takes too long, so only some are rated again.

use std::collections::HashSet;

use sudorate::{Puzzle, Rater};

use crate::support::{Folder, column, piped, rows};

const SAMPLE: &str = include_str!("../../datasets/sample.txt");
const HARD: &str = include_str!("../../datasets/hard.csv");

fn distinct<'a>(puzzles: impl IntoIterator<Item = &'a String>) -> usize {
    puzzles.into_iter().map(|text| text.parse::<Puzzle>().unwrap().canonical()).collect::<HashSet<_>>().len()
}

#[test]
fn the_demo_is_the_sample_and_has_ten_thousand_different_proper_puzzles() {
    let solved = Folder::new().ok(&["solve", "--demo", "--strict"]);
    let puzzles = column(&solved, "puzzle");
    assert!(puzzles.iter().eq(SAMPLE.lines().skip(1)));
    assert_eq!((puzzles.len(), distinct(&puzzles)), (10_000, 10_000));
}

#[test]
fn the_sample_has_every_whole_rating_from_one_to_nine() {
    let mut rater = Rater::default();
    let puzzles = SAMPLE.lines().skip(1).step_by(40).map(|line| line.parse().unwrap());
    let wholes: HashSet<_> = puzzles.map(|puzzle| rater.rate(&puzzle).er().unwrap().tenths() / 10).collect();
    assert_eq!(wholes, (1..=9).collect());
}

#[test]
fn the_hard_set_has_two_hundred_different_puzzles_from_er_nine_and_a_half() {
    let (table, puzzles) = (rows(HARD), column(HARD, "puzzle"));
    assert!(table.len() >= 200 && distinct(&puzzles) == table.len());
    assert!(table.iter().all(|row| row["er"].parse::<f64>().unwrap() >= 9.5));
    let depths = piped(&["rate", "--scale", "depth", "--strict"], HARD);
    assert_eq!(column(&depths, "depth"), column(HARD, "depth"));
    for row in table.iter().step_by(70) {
        let rated = rows(&piped(&["rate"], &*row["puzzle"])).remove(0);
        assert!(["clues", "er", "ep", "ed", "se_rule"].iter().all(|&name| rated[name] == row[name]), "{rated:?}");
    }
}

#[test]
fn each_group_of_the_suite_is_what_its_name_says() {
    for (text, condition) in [
        (include_str!("../../datasets/suite/easy.txt"), "er < 2"),
        (include_str!("../../datasets/suite/ordinary.txt"), "status == ok"),
        (include_str!("../../datasets/suite/fewest-clues.txt"), "status == ok and clues <= 21"),
        (include_str!("../../datasets/suite/no-solution.txt"), "status == unsolvable"),
        (include_str!("../../datasets/suite/many-solutions.txt"), "status == multiple"),
    ] {
        let puzzles = column(&piped(&["rate", "--scale", "depth", "--where", condition], text), "puzzle");
        assert_eq!((text.lines().count(), distinct(&puzzles)), (200, 200), "{condition}");
    }
}
