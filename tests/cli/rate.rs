use crate::support::{Folder, column, easy_puzzles, fixture, piped, rows};

fn first_of(er: &str) -> &'static str {
    fixture().find(|row| row[1] == er).unwrap()[0]
}

#[test]
fn ratings_reach_their_columns() {
    let expected: Vec<_> = fixture().take(300).step_by(5).collect();
    let input: String = expected.iter().map(|row| format!("{}\n", row[0])).collect();
    let rated = rows(&piped(&["rate"], input));
    assert_eq!(rated.len(), expected.len());
    for (row, expected) in rated.iter().zip(expected) {
        assert_eq!(["puzzle", "er", "ep", "ed"].map(|name| row[name].as_str()), expected);
    }
}

#[test]
fn the_columns_are_pinned() {
    let (folder, puzzle) = (Folder::new(), first_of("1.2"));
    let plain =
        format!("line,puzzle,status,clues,er,ep,ed,se_rule,note\n1,{puzzle},ok,23,1.2,1.2,1.2,Hidden Single,\n");
    assert_eq!(folder.ok(&["rate", puzzle]), plain);

    folder.write("two.toml", "format = 1\ntechniques = [\"naked-single\", \"hidden-single\"]");
    let flags = "--scale depth,se --ladder two.toml --budget 100000 --morphs 2 --with counts,micros,canonical,solution";
    let output = folder.ok(&[&["rate", puzzle, puzzle], &flags.split(' ').collect::<Vec<_>>()[..]].concat());
    let header = "file,line,puzzle,status,clues,er,ep,ed,se_rule,level,score,hardest,steps,depth,er_min,er_low,er_high,\
                  solution,canonical,micros,naked-single,hidden-single,note";
    assert_eq!(output.lines().next(), Some(header));
    let row = &rows(&output)[0];
    assert_eq!(["status", "steps", "depth", "er_min"].map(|name| row[name].as_str()), ["ok", "58", "0", ""]);
    assert_eq!(row["naked-single"].parse::<u32>().unwrap() + row["hidden-single"].parse::<u32>().unwrap(), 58);
}

#[test]
fn json_lines_have_numbers_and_nulls() {
    let output = piped(&["rate", "--format", "jsonl"], format!("{}\n{}\n", first_of("1.2"), ".".repeat(80)));
    let objects: Vec<serde_json::Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(objects[0]["er"] == 1.2 && objects[0]["clues"] == 23 && objects[0]["note"].is_null());
    assert!(objects[1]["er"].is_null() && objects[1]["puzzle"].is_null() && objects[1]["status"] == "malformed");
}

#[test]
fn output_is_the_same_at_any_thread_count_even_under_a_budget() {
    let folder = Folder::new();
    folder.write("in.txt", fixture().map(|row| format!("{}\n", row[0])).step_by(2).collect::<String>());
    let rate =
        |more: &[&str]| folder.ok(&[&["rate", "in.txt", "--scale=se,ladder,depth", "--budget=1000"], more].concat());
    let single = rate(&["-j1"]);
    assert!(["ok", "limit"].iter().all(|status| column(&single, "status").iter().any(|found| found == status)));
    assert!(single == rate(&["-j7"]) && single == rate(&["-j3", "--window=0"]));

    let sorted = |text: &str| text.lines().map(String::from).collect::<std::collections::BTreeSet<_>>();
    assert!(sorted(&single) == sorted(&rate(&["-j3", "--unordered"])));
}

#[test]
fn a_budget_of_zero_gives_limit_in_every_command() {
    let (folder, [puzzle, ..]) = (Folder::new(), fixture().next().unwrap());
    for scale in ["se", "ladder", "depth"] {
        assert_eq!(rows(&folder.ok(&["rate", puzzle, "--budget=0", "--scale", scale]))[0]["status"], "limit");
        assert!(folder.ok(&["profile", puzzle, "--budget=0", "--scale", scale]).contains("limit"));
    }
    assert!(folder.ok(&["explain", puzzle, "--budget=0"]).ends_with("limit: the budget ran out\n"));
    assert!(folder.ok(&["coverage", puzzle, "--budget=0"]).contains("1 limit"));
    assert!(folder.stderr(0, &["find", "-t", "hidden-single", puzzle, "--budget=0"]).contains("limit: the budget"));
}

#[test]
fn each_limit_leaves_the_er_reached_and_no_rating() {
    let [puzzle, er, ..] = fixture().next_back().unwrap();
    for (flag, cause) in
        [("--budget=500", "budget of 500"), ("--timeout=1ms", "timeout of 0.001"), ("--max-er=7", "above 7.0")]
    {
        let row = &rows(&Folder::new().ok(&["rate", puzzle, flag]))[0];
        assert_eq!(["status", "er", "ep", "ed", "se_rule"].map(|name| row[name].as_str()), ["limit", "", "", "", ""]);
        assert!(row["note"].contains(cause), "{row:?}");
        assert!(row["er_min"].parse::<f64>().unwrap() <= er.parse().unwrap());
    }
}

#[test]
fn a_stuck_ladder_leaves_the_other_scales_alone() {
    let folder = Folder::new();
    folder.write("singles.toml", "format = 1\ntechniques = [\"singles\"]");
    let row = &rows(&folder.ok(&["rate", first_of("4.2"), "--scale=se", "--ladder=singles.toml"]))[0];
    assert_eq!(["status", "er", "level", "score"].map(|name| row[name].as_str()), ["stuck", "4.2", "", ""]);
}

#[test]
fn no_uniqueness_reaches_both_scales() {
    let input: String = fixture().filter(|row| row[1] == "4.5").map(|row| format!("{}\n", row[0])).collect();
    let rate = |more: &[&str]| piped(&[&["rate", "--scale=se,ladder"], more].concat(), input.clone());
    let (with, without) = (rate(&[]), rate(&["--no-uniqueness"]));
    assert!(column(&with, "se_rule").iter().any(|rule| rule.contains("Unique")));
    assert!(!column(&without, "se_rule").iter().any(|rule| rule.contains("Unique")));
    assert_ne!(column(&with, "score"), column(&without, "score"));
}

#[test]
fn verifying_changes_no_row() {
    let rate = |more: &[&str]| piped(&[&["rate", "--scale=se,ladder"], more].concat(), easy_puzzles(30));
    assert_eq!(rate(&["--verify"]), rate(&[]));
}

#[test]
fn seeded_morphs_are_pinned() {
    let puzzle = "9..3...47.5..2....8...7...9..89...7.......2......67.13.93..5.........6.14.1......";
    let row = &rows(&piped(&["rate", "--morphs=4"], puzzle))[0];
    assert_eq!(["er", "er_low", "er_high"].map(|name| row[name].as_str()), ["8.4", "8.4", "8.9"]);
}

#[test]
fn a_limit_ends_rows_and_summary_together() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(5000));
    let output = folder.ok(&["rate", "in.txt", "--scale=depth", "--limit=37", "-j4", "--summary=s.csv"]);
    assert!(column(&output, "line").into_iter().eq((1..=37).map(|line| line.to_string())));
    assert!(folder.read("s.csv").starts_with("measure,key,value\nrows,,37\nstatus,ok,37\n"));
}
