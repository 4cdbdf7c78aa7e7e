use std::collections::HashSet;

use sudorate::{Generator, Puzzle};

use crate::support::{Folder, column, piped, rows};

fn puzzles(count: u64) -> String {
    Generator::new(11).puzzles(0..count).map(|puzzle| format!("{puzzle}\n")).collect()
}

fn form(text: &str) -> Puzzle {
    text.parse::<Puzzle>().unwrap().canonical()
}

#[test]
fn every_move_gives_proper_puzzles_and_the_same_at_any_thread_count() {
    let padded = piped(&["derive", "--neighbours", "0,3", "--limit", "6"], puzzles(1));
    for call in ["--isomorphs=3", "--isomorphs=130", "--expand", "--minimise", "--minimals", "--neighbours=1,1"] {
        let derive = |threads| piped(&["derive", call, "--with", "solution", "-j", threads], &*padded);
        let table = derive("1");
        assert_eq!(derive("5"), table, "{call}");
        assert_eq!(column(&piped(&["solve"], &*table), "solution"), column(&table, "solution"), "{call}");
        let mut lines = column(&table, "line");
        lines.dedup();
        assert_eq!(lines, ["1", "2", "3", "4", "5", "6"], "{call}");
    }
}

#[test]
fn isomorphs_follow_the_seed_and_not_the_layout() {
    let input = puzzles(2);
    let text = piped(&["derive", "--isomorphs", "2", "--seed", "1"], &*input);
    let forms: Vec<_> = input.lines().flat_map(|line| [form(line), form(line)]).collect();
    assert_eq!(text.lines().map(form).collect::<Vec<_>>(), forms);
    assert_eq!(piped(&["derive", "--isomorphs", "2", "--seed", "1"], format!("puzzle\n\n{input}")), text);
    assert_ne!(piped(&["derive", "--isomorphs", "2", "--seed", "2"], input), text);
}

#[test]
fn an_unfit_record_is_named_and_has_a_row_in_a_table() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{}{:.<81}\n{:.<80}\n", puzzles(1), "12", "12"));
    for call in ["--isomorphs=1", "--expand", "--minimise", "--minimals"] {
        assert_eq!(
            column(&folder.ok(&["derive", call, "in.txt", "--format", "csv"]), "status"),
            ["ok", "multiple", "malformed"]
        );
        let message = folder.stderr(0, &["derive", call, "in.txt", "-qo", "out.txt"]);
        assert!(
            message.contains("line 2 of in.txt: more than one") && message.contains("line 3 of in.txt"),
            "{message}"
        );
        assert_eq!(folder.read("out.txt").lines().count(), 1);
    }
    assert_eq!(rows(&folder.ok(&["derive", "--isomorphs=200", "in.txt", "--format", "csv"])).len(), 202);
    folder.stderr(1, &["derive", "--expand", &".".repeat(81), "-o", "out.txt"]);
    assert_eq!(folder.read("out.txt").lines().count(), 1);
    assert!(folder.stderr(1, &["derive", "--expand", "in.txt", "-o", "in.txt"]).contains("also the input"));
    for wrong in [&[][..], &["--expand", "--minimals"], &["--neighbours", "0,0"], &["--neighbours", "1"]] {
        folder.stderr(2, &[&["derive", "in.txt"], wrong].concat());
    }
}

#[test]
fn an_order_that_explodes_obeys_the_limit() {
    let full = &column(&piped(&["solve"], puzzles(1)), "solution")[0];
    for (call, input) in [("--neighbours=5,5", &puzzles(1)), ("--minimals", full), ("--isomorphs=999999999999", full)] {
        let text = piped(&["derive", call, "--limit", "70"], &**input);
        assert_eq!((text.lines().count(), text.lines().collect::<HashSet<_>>().len()), (70, 70), "{call}");
    }
}

#[test]
fn a_condition_keeps_what_rate_would_keep() {
    let all = piped(&["derive", "--neighbours", "1,1"], puzzles(2));
    let kept = piped(&["derive", "--neighbours", "1,1", "--where", "depth == 1 and minimal"], puzzles(2));
    assert!(!kept.is_empty() && kept.len() < all.len());
    assert_eq!(piped(&["rate", "--where", "depth == 1 and minimal == true", "--format", "text"], all), kept);
}

#[test]
fn minimal_and_backdoor_are_columns() {
    let padded = piped(&["derive", "--neighbours", "0,1", "--limit", "1"], puzzles(1));
    let table = rows(&piped(&["rate", "--scale", "depth", "--with", "minimal,backdoor"], padded + &puzzles(20)));
    assert!(table.iter().enumerate().all(|(index, row)| row["minimal"] == (index > 0).to_string()));
    assert!(table.iter().all(|row| (row["backdoor"] == "0") == (row["depth"] == "0")));
    assert!(table.iter().any(|row| row["backdoor"] == "1"));
}
