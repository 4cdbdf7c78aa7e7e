//! Budgets and timeouts in the uniqueness test.

use sudorate::{Ladder, Puzzle, Rater, Status};

use crate::support::{Folder, column, easy_puzzles};

const NOTE: &str = "the budget ran out in the uniqueness test";

/// Peter Norvig's grid without a solution, which only a long search shows.
const SLOW: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

#[test]
fn a_bound_ends_the_uniqueness_test_of_one_row_at_any_thread_count() {
    let folder = Folder::new();
    let easy = easy_puzzles(3);
    folder.write("in.txt", format!("{easy}{SLOW}\n{easy}"));
    let rate = |threads| folder.ok(&["rate", "in.txt", "--budget", "10", "-j", threads]);
    let rows = rate("1");
    let untested: Vec<_> = column(&rows, "note").iter().map(|note| note == NOTE).collect();
    assert_eq!(untested, [false, false, false, true, false, false, false]);
    assert_eq!(column(&rows, "status")[3], "limit");
    assert_eq!(rate("3"), rows);
    let rows = folder.ok(&["rate", "in.txt", "--timeout", "0.00001"]);
    assert_eq!(column(&rows, "note")[3], "the timeout ran out in the uniqueness test");
}

#[test]
fn every_command_with_a_budget_applies_it_to_the_uniqueness_test() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{SLOW}\n{}", easy_puzzles(1)));
    for command in [&["explain"][..], &["find", "-t", "x-wing"], &["coverage"], &["profile"]] {
        let output = folder.command(&[command, &["in.txt", "--budget", "10"]].concat()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains(NOTE), "{command:?}: {text}");
    }
}

#[test]
fn the_library_applies_a_budget_to_the_uniqueness_test() {
    let (puzzle, mut rater): (Puzzle, _) = (SLOW.parse().unwrap(), Rater::builder().budget(10).build());
    let rating = rater.rate(&puzzle);
    assert_eq!((rating.status(), rating.note(), rating.solution()), (Status::Limit, Some(NOTE), None));
    assert_eq!(rater.rate_all(std::slice::from_ref(&puzzle)), [rating]);
    assert_eq!(rater.solve(&puzzle), Err(Status::Limit));
    let (steps, status) = Ladder::full().path_within(&puzzle, 10);
    assert_eq!((steps.len(), status), (0, Status::Limit));
}
