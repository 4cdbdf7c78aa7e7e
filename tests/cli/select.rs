//! `rate --where`. That it keeps the right rows is a property test in the library.

use crate::support::{Folder, column, easy_puzzles, rows};

const CONDITION: &str = "er >= 2.6 and er < 5 and clues <= 25";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(600) + "12345\n");
    folder
}

#[test]
fn the_scales_that_are_mentioned_join_the_default_one() {
    let output = folder().ok(&["rate", "in.txt", "--where", "depth == 1 and needs(xy-wing)"]);
    assert!(output.starts_with("line,puzzle,status,clues,er,ep,ed,se_rule,level,score,hardest,steps,depth,note\n"));
    let rows = rows(&output);
    assert!(!rows.is_empty() && rows.iter().all(|row| row["hardest"] == "xy-wing" && row["depth"] == "1"));
}

#[test]
fn a_limit_gives_the_first_matches_at_any_thread_count() {
    let folder = folder();
    let all = rows(&folder.ok(&["rate", "in.txt", "--where", CONDITION]));
    for threads in ["1", "5"] {
        assert_eq!(
            rows(&folder.ok(&["rate", "in.txt", "--where", CONDITION, "--limit", "7", "-j", threads])),
            all[..7]
        );
    }
}

#[test]
fn filtered_shards_merge_into_the_whole() {
    let folder = folder();
    for (shard, name) in [("1/3", "1.csv"), ("2/3", "2.csv"), ("3/3", "3.csv")] {
        folder.ok(&["rate", "in.txt", "--where", CONDITION, "--shard", shard, "-o", name]);
    }
    assert_eq!(folder.ok(&["merge", "3.csv", "1.csv", "2.csv"]), folder.ok(&["rate", "in.txt", "--where", CONDITION]));
}

#[test]
fn a_run_resumes_under_the_same_condition_only() {
    let folder = folder();
    let resume = |condition| ["rate", "in.txt", "--where", condition, "--resume", "-o", "out.csv"];
    folder.ok(&resume(CONDITION));
    let whole = folder.read("out.csv");
    folder.write("out.csv", format!("{whole}601,half a ro"));
    assert!(folder.stderr(0, &resume(CONDITION)).contains("resuming after"));
    let refusal = folder.command(&resume("er > 1")).assert().failure();
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("where"));
    assert_eq!(folder.read("out.csv"), whole);
}

#[test]
fn bad_records_can_be_selected_and_are_counted_when_they_are_not() {
    let folder = folder();
    assert_eq!(column(&folder.ok(&["rate", "in.txt", "--where", "status != ok"]), "line"), ["601"]);
    let summary = folder.stderr(3, &["rate", "in.txt", "--where", CONDITION, "--strict"]);
    assert!(summary.contains("of 601 records matched; 1 of the others"), "{summary}");
}

#[test]
fn the_columns_of_the_input_can_be_compared_with_ours() {
    let folder = Folder::new();
    let puzzle = easy_puzzles(1);
    let line = |er| format!("{{\"puzzle\":\"{}\",\"er\":{er}}}\n", puzzle.trim());
    folder.write("in.jsonl", ["1.2", "7", "null"].map(line).concat());
    let lines = |condition| column(&folder.ok(&["rate", "in.jsonl", "--keep", "--where", condition]), "line");
    assert_eq!(lines("input_er > er"), ["2"]);
    assert_eq!(lines("empty(input_er) and file == 'in.jsonl'"), ["3"]);
}

#[test]
fn a_wrong_condition_is_refused_before_the_output_is_touched() {
    let folder = folder();
    folder.write("out.csv", "precious");
    for (condition, cause) in [
        ("er > 7 and cleus < 24", "position 12: unknown column 'cleus'; the nearest is 'clues'"),
        ("needs(m-wing)", "has no m-wing; try --ladder full"),
        ("er_high > 7", "need --morphs"),
    ] {
        let message = folder.stderr(2, &["rate", "in.txt", "--where", condition, "-o", "out.csv"]);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.read("out.csv"), "precious");
}

#[test]
fn a_wrong_expression_says_what_would_be_right() {
    let folder = Folder::new();
    folder.write("in.csv", format!("rating,puzzle\n4,{}", crate::support::easy_puzzles(1)));
    for (expression, advice) in [
        ("rating > 3", "need --keep"),
        ("se_rule == 'Naked Pear'", "the nearest is 'Naked Pair'"),
        ("hardest == kraken-fish", "write hardest in (kraken-fish-1, kraken-fish-2)"),
    ] {
        let message = folder.stderr(2, &["rate", "in.csv", "--where", expression]);
        assert!(message.contains(advice), "{message}");
    }
}
