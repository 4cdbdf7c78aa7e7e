//! Splits and stratified samples.

use std::collections::HashSet;

use crate::support::{Folder, column, easy_puzzles, fixture, piped, rows};

/// The completed grid with the most automorphisms.
const SYMMETRIC: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn transposed(grid: &str) -> String {
    (0..81).map(|at| &grid[at % 9 * 9 + at / 9..][..1]).collect()
}

/// Tries every first row and order of the columns, and sorts the rows.
fn plain_form(puzzle: &str, solution: &str) -> String {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut best = (vec![u8::MAX], Vec::new());
    for (puzzle, solution) in [(puzzle.into(), solution.into()), (transposed(puzzle), transposed(solution))] {
        for (first, number) in (0..9).flat_map(|first| (0..1296).map(move |number| (first, number))) {
            let [stacks, lines @ ..] = [1, 6, 36, 216].map(|unit| ORDERS[number / unit % 6]);
            let columns: [usize; 9] = std::array::from_fn(|at| 3 * stacks[at / 3] + lines[at / 3][at % 3]);
            let mut labels = [b'.'; 128];
            (b'1'..)
                .zip(columns)
                .for_each(|(label, at)| labels[usize::from(solution.as_bytes()[9 * first + at])] = label);
            let row = |grid: &str, row: usize| columns.map(|at| labels[usize::from(grid.as_bytes()[9 * row + at])]);
            let lead = |row: usize| labels[usize::from(solution.as_bytes()[9 * row + columns[0]])];
            let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
            bands.iter_mut().for_each(|band| band.sort_by_key(|&row| lead(row)));
            bands.sort_by_key(|band| lead(band[0]));
            if best.0.get(9..18).is_none_or(|second| row(&solution, bands[0][1])[..] <= *second) {
                let image = |grid: &str| bands.as_flattened().iter().flat_map(|&at| row(grid, at)).collect::<Vec<_>>();
                best = best.min((image(&solution), image(&puzzle)));
            }
        }
    }
    String::from_utf8(best.1).unwrap()
}

#[test]
fn the_form_of_the_solution_agrees_with_a_plain_search() {
    let thinned = |step: usize| SYMMETRIC.char_indices().map(move |(at, c)| if at * at % step < 2 { '.' } else { c });
    let puzzles = easy_puzzles(4) + &[13, 17, 23].map(|step| String::from_iter(thinned(step)) + "\n").concat();
    let forms = column(&piped(&["canon", "--form", "solution"], &*puzzles), "canonical");
    let solved = rows(&piped(&["solve", "--strict"], puzzles));
    assert_eq!(forms, solved.iter().map(|row| plain_form(&row["puzzle"], &row["solution"])).collect::<Vec<_>>());
    assert_eq!(column(&piped(&["canon", "--form", "solution"], ".".repeat(81)), "canonical"), [""]);
}

/// Some puzzles, their transposes, and those with one more clue.
fn relatives(count: usize) -> [String; 3] {
    let solved = rows(&piped(&["solve"], easy_puzzles(count)));
    let with_clue = |row: &crate::support::Row| {
        let at = row["puzzle"].find('.').unwrap();
        row["puzzle"].replacen('.', &row["solution"][at..=at], 1)
    };
    let transposes = solved.iter().map(|row| transposed(&row["puzzle"]) + "\n").collect();
    [easy_puzzles(count), transposes, solved.iter().map(|row| transposed(&with_clue(row)) + "\n").collect()]
}

#[test]
fn a_split_never_parts_isomorphs() {
    let [puzzles, isomorphs, easier] = relatives(100);
    let split = |shares: &str, flags: &[&str], text: &str| {
        column(&piped(&[&["canon", "--split", shares], flags].concat(), text), "split")
    };
    let shares = "train=0.75,test=0.25";
    let parts = split(shares, &[], &puzzles);
    assert!((60..90).contains(&parts.iter().filter(|part| *part == "train").count()));
    assert_eq!(parts, split("train=3,test=1", &["--form", "solution"], &isomorphs));
    assert_eq!(parts, split("train=75%,test=25%", &[], &isomorphs));
    assert_ne!(parts, split(shares, &["--seed", "1"], &puzzles));
    assert_ne!(parts, split(shares, &[], &easier));
    assert_eq!(split(shares, &["--by", "solution"], &puzzles), split(shares, &["--by", "solution"], &easier));
    // Stored data sets depend on this.
    assert_eq!(split("a=1,b=1,c=1,d=1", &[], &easy_puzzles(12)).concat(), "ddcdbccbbcab");
    for wrong in ["train", "a=0.8,b=0.1", "a=1,a=1", "a=0,b=1", "a=nan", "=1"] {
        assert!(Folder::new().stderr(2, &["canon", "--demo", "--split", wrong]).contains("--split"));
    }
}

#[test]
fn by_solution_one_more_clue_makes_no_new_puzzle() {
    let (folder, [puzzles, _, easier]) = (Folder::new(), relatives(5));
    folder.write("train.txt", puzzles);
    folder.write("test.txt", easier);
    let count = |flags: &[&str], by| rows(&folder.ok(&[&["canon", "test.txt", "--by", by], flags].concat())).len();
    for (flags, expected) in [("--overlap", [0, 5]), ("--without", [5, 0]), ("--unique", [10, 5])] {
        assert_eq!(["puzzle", "solution"].map(|by| count(&[flags, "train.txt"], by)), expected, "{flags}");
    }
    let forms = |by| column(&folder.ok(&["canon", "test.txt", "--by", by]), "canonical");
    assert_eq!(forms("puzzle"), forms("solution"));
}

#[test]
fn bands_take_the_first_records_that_they_have_room_for() {
    let (folder, puzzles) = (Folder::new(), easy_puzzles(80));
    let mut bands = [("low", 3, 1.0..=2.6), ("any", 4, 1.0..=9.0), ("mid", 5, 2.0..=4.5)];
    let flags = ["--band", "low:3:1-2.6", "--band", "any:er >= 1", "--band", "mid:5:2-4.5", "-n", "4"];
    let mut expected = Vec::new();
    for (line, puzzle) in (1..).zip(puzzles.lines()) {
        let er: f64 = fixture().find(|row| row[0] == puzzle).unwrap()[1].parse().unwrap();
        if let Some((name, room, _)) = bands.iter_mut().find(|(_, room, range)| *room > 0 && range.contains(&er)) {
            *room -= 1;
            expected.push(format!("{line} {name}"));
        }
    }
    assert_eq!(expected.len(), 12);
    folder.write("in.txt", &puzzles);
    let rate = |more: &[&str]| folder.ok(&[&["rate", "in.txt"], &flags[..], more].concat());
    let samples: HashSet<_> = ["1", "4"].map(|threads| rate(&["-j", threads])).into();
    let [sample] = &Vec::from_iter(samples)[..] else { panic!("the threads have a say") };
    assert_eq!(rows(sample).iter().map(|row| format!("{} {}", row["line"], row["band"])).collect::<Vec<_>>(), expected);
    assert!(folder.stderr(0, &["rate", "in.txt", "--band", "top:2:9-10"]).contains("top has 0 of 2"));
    folder.stderr(2, &["rate", "in.txt", "--band", "1-2", "--shard", "1/2"]);

    // A stream that ends early leaves bands for the next run to fill.
    let resumed = [&["rate", "--resume", "-o", "out.csv"], &flags[..]].concat();
    folder.command(&resumed).write_stdin(easy_puzzles(6)).assert().success();
    folder.command(&resumed).write_stdin(puzzles).assert().success();
    assert_eq!(folder.read("out.csv"), *sample);
}
