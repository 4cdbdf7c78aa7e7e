use crate::support::{Folder, column, easy_puzzles, piped, rows};

#[test]
fn every_record_gets_its_status() {
    let clash = format!("11{}", ".".repeat(79));
    let unsolvable = format!("12345678.{}9{}", ".".repeat(8), ".".repeat(63));
    let input = format!("{}{clash}\n{unsolvable}\n{}\n{}\n", easy_puzzles(1), ".".repeat(81), ".".repeat(80));
    let output = piped(&["solve"], input);
    assert_eq!(column(&output, "status"), ["ok", "invalid", "unsolvable", "multiple", "malformed"]);
    for row in rows(&output) {
        assert_eq!(row["status"] == "ok", row["note"].is_empty());
        assert_eq!(row["solution"].len(), if row["status"] == "ok" { 81 } else { 0 });
    }
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let folder = Folder::new();
    folder.write("in.txt", easy_puzzles(7000));
    let single = folder.ok(&["solve", "in.txt", "-j1"]);
    assert_eq!(single.lines().count(), 7001);
    assert!(single == folder.ok(&["solve", "in.txt", "-j7"]));
}

#[test]
fn the_checked_column_is_named_and_can_be_chosen() {
    let folder = Folder::new();
    let solved = rows(&piped(&["solve"], easy_puzzles(3)));
    let line = |index: usize| {
        format!("{},{},{}\n", solved[index]["puzzle"], solved[index]["solution"], solved[index + 1]["solution"])
    };
    folder.write("in.csv", format!("question,answer,prediction\n{}{}", line(0), line(1)));
    let told = folder.stderr(0, &["solve", "in.csv", "--check", "--quiet"]);
    assert!(told.contains("checking 'answer', and not 'prediction'"), "{told}");
    for choice in ["prediction", "3"] {
        let told = folder.stderr(0, &["solve", "in.csv", "--answer", choice, "-oout.csv"]);
        assert!(told.starts_with("checking 'prediction'\n2 rows: 2 mismatch"), "{told}");
    }
    assert!(folder.stderr(1, &["solve", "in.csv", "--check", "-oout.csv", "--resume"]).contains("--answer is"));
}

#[test]
fn solutions_are_counted_up_to_a_limit() {
    // The four cells are a rectangle of two digits, which can swap.
    let full = "638921475179645382245783916452836791317492658986517234764358129523169847891274563";
    let blanked = |cells: &[usize]| {
        String::from_iter(full.char_indices().map(|(at, digit)| if cells.contains(&at) { '.' } else { digit }))
    };
    let input =
        [blanked(&[0]), blanked(&[3, 5, 66, 68]), ".".repeat(81), format!("{:.<81}", "11"), format!("{:.<80}", "1")]
            .join("\n");
    let counts =
        |limit| crate::support::column(&crate::support::piped(&["solve", "--count", limit], &*input), "solutions");
    assert_eq!(counts("1000"), ["1", "2", "1000", "0", ""]);
    assert_eq!(counts("1"), ["1", "1", "1", "0", ""]);
}
