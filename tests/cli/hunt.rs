use std::collections::HashSet;

use sudorate::Puzzle;

use crate::support::{Folder, column, piped};

/// With three easy starts in `in.txt`.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.ok(&["generate", "-n", "3", "--where", "er < 2", "-o", "in.txt"]);
    folder
}

fn climb(folder: &Folder, arguments: &str) -> String {
    folder.ok(&call(arguments))
}

fn call(arguments: &str) -> Vec<&str> {
    ["climb", "in.txt"].into_iter().chain(arguments.split(' ')).collect()
}

fn forms(text: &str) -> HashSet<Puzzle> {
    text.lines().map(|line| line.parse::<Puzzle>().unwrap().canonical()).collect()
}

#[test]
fn each_measure_gives_minimal_puzzles_that_beat_every_start() {
    let folder = folder();
    for by in ["ep", "ed", "depth", "clues"] {
        let found = climb(&folder, &format!("--by {by} -n 4 --width 2 -j 1"));
        assert_eq!(climb(&folder, &format!("--by {by} -n 4 --width 2 -j 3")), found);
        let heights = |text: &str| {
            let table = piped(&["rate", "--scale", "se,depth", "--where", "minimal"], text);
            let sign = if by == "clues" { -1.0 } else { 1.0 };
            column(&table, by).iter().map(|value| sign * value.parse::<f64>().unwrap()).collect::<Vec<_>>()
        };
        let (starts, found) = (heights(&folder.read("in.txt")), heights(&found));
        assert!(found.len() == 4 && found.iter().all(|found| starts.iter().all(|start| found > start)), "{by}");
    }
    assert!(climb(&folder, "--by depth -n 1 --format csv").starts_with("start,moves,puzzle,status,clues,depth,note\n"));
}

#[test]
fn a_cheap_measure_misses_no_neighbour() {
    let folder = folder();
    let wanted = ["--where", "depth == 1 and minimal"];
    let mut near = forms(&folder.ok(&[&["derive", "in.txt", "--neighbours", "1,1"][..], &wanted].concat()));
    assert!(near.len() > 10);
    let table = climb(&folder, "--by depth --where depth==1 -n 3000 --format csv");
    for (puzzle, _) in column(&table, "puzzle").iter().zip(column(&table, "moves")).filter(|(_, moves)| moves == "1") {
        near.remove(&puzzle.parse::<Puzzle>().unwrap().canonical());
    }
    assert!(near.is_empty(), "{} are missing", near.len());
}

#[test]
fn a_resumed_climb_writes_what_an_unbroken_one_does() {
    let folder = folder();
    for (by, name) in [("depth", "a.txt"), ("clues --where minimal", "a.csv")] {
        let options = format!("--by {by} --width 4 -o {name}");
        climb(&folder, &format!("{options} -n 30"));
        let whole = folder.read(name);
        climb(&folder, &format!("{options} -n 7"));
        // As after a kill, there are rows that the state knows nothing of.
        folder.write(name, folder.read(name) + "12.4");
        for count in [18, 30, 30, 5] {
            climb(&folder, &format!("{options} -n {count} --resume"));
        }
        assert_eq!(folder.read(name), whole);
    }
}

#[test]
fn only_the_same_search_is_resumed() {
    let folder = folder();
    climb(&folder, "--by depth -n 3 --resume -o a.txt");
    let rows = folder.read("a.txt");
    assert!(folder.stderr(1, &call("--by depth --seed 1 --resume -o a.txt")).contains("differs in: seed"));
    folder.write("a.txt", rows.replace('1', "2"));
    assert!(folder.stderr(1, &call("--by depth --resume -o a.txt")).contains("not those that the search wrote"));
    folder.write("a.txt", &rows);
    let mut state = std::fs::read(folder.path("a.txt.search")).unwrap();
    state[500] ^= 1;
    folder.write("a.txt.search", state);
    assert!(folder.stderr(1, &call("--by depth --resume -o a.txt")).contains("is damaged"));
    folder.write("thesis.txt", "mine");
    assert!(folder.stderr(1, &call("--resume -o thesis.txt")).contains("cannot resume"));
    assert_eq!([folder.read("a.txt"), folder.read("thesis.txt")], [rows, "mine".into()]);
}

#[test]
fn a_climb_that_finds_nothing_leaves_an_existing_file_as_it_was() {
    let folder = folder();
    for name in ["old.txt", "old.csv", "old.html"] {
        folder.write(name, "mine");
        assert!(folder.stderr(1, &["climb", &".".repeat(81), "-o", name]).contains("no puzzle to start from"));
        folder.stderr(3, &call(&format!("--by clues --where clues==17 --patience 3 -o {name}")));
        assert_eq!(folder.read(name), "mine");
    }
}

#[test]
fn no_isomorph_of_a_known_puzzle_is_written() {
    let folder = folder();
    let all = climb(&folder, "--by depth -n 20");
    let known: String = all.lines().take(10).map(|line| format!("{line}\n")).collect();
    folder.write("known.txt", piped(&["derive", "--isomorphs", "1"], &*known));
    assert_eq!(known + &climb(&folder, "--by depth --without known.txt"), all);
    assert!(folder.stderr(1, &call("--without known.txt -o known.txt")).contains("also the input"));
}

#[test]
fn a_pattern_can_be_kept() {
    let folder = folder();
    let pattern = |line: &str| line.replace(char::is_numeric, "x");
    let patterns: HashSet<_> = folder.read("in.txt").lines().map(pattern).collect();
    let found = climb(&folder, "--keep-pattern --where 4<er<8 --width 2");
    assert!(forms(&found).len() == 10 && found.lines().all(|line| patterns.contains(&pattern(line))));
    folder.stderr(2, &call("--keep-pattern --by clues"));
}
