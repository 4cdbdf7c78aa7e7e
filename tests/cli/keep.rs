use crate::support::{Folder, column, easy_puzzles, piped, rows};

fn puzzle() -> String {
    easy_puzzles(1).trim().into()
}

#[test]
fn the_users_table_comes_first_and_clashing_names_are_changed() {
    let table = format!("id,puzzle,er,remark\n7,{0},hard,\"two\nlines, \"\"quoted\"\"\"\n8,12,,\n9,{0},,\n", puzzle());
    let output = piped(&["rate", "--keep"], table);
    assert!(output.starts_with("id,input_puzzle,input_er,remark,line,puzzle,status,clues,er,"), "{output}");
    assert_eq!(column(&output, "id"), ["7", "8", "9"]);
    assert_eq!(column(&output, "status"), ["ok", "malformed", "ok"]);
    let row = &rows(&output)[0];
    assert_eq!(["input_er", "er", "remark"].map(|name| row[name].as_str()), ["hard", "1.2", "two\nlines, \"quoted\""]);
}

#[test]
fn formulas_stay_text_unless_the_user_says_otherwise() {
    let table = format!("grid,=name\n{0},=1+1\n{0},-2.5\n{0},@x\n", puzzle());
    assert_eq!(column(&piped(&["rate", "--keep"], table.clone()), "'=name"), ["'=1+1", "-2.5", "'@x"]);
    assert_eq!(column(&piped(&["rate", "--keep", "--keep-formulas"], table.clone()), "=name"), ["=1+1", "-2.5", "@x"]);
    assert!(piped(&["solve", "--keep", "--format=jsonl"], table).contains(r#""=name":"=1+1""#));
}

#[test]
fn json_values_keep_their_types() {
    let line = format!("{{\"n\":1.50,\"tags\":[\"a\"],\"grid\":\"{}\"}}\n", puzzle());
    assert!(piped(&["rate", "--keep", "--format=jsonl"], line.clone()).starts_with(line.trim_end_matches(['}', '\n'])));
    assert_eq!(column(&piped(&["rate", "--keep"], line), "tags"), ["[\"a\"]"]);
}

#[test]
fn a_json_key_that_comes_too_late_for_a_column_is_named() {
    let folder = Folder::new();
    let line = |more: &str| format!("{{{more}\"grid\":\"{}\"}}\n", puzzle());
    let rest = line("").repeat(1100) + &line("\"late\":7,");
    folder.write("late.jsonl", &rest);
    folder.write("early.jsonl", line("\"late\":null,") + &rest);
    for command in ["rate", "solve", "canon"] {
        let warning = folder.stderr(0, &[command, "late.jsonl", "--keep", "-q"]);
        assert!(warning.contains("warning: line 1101: the key 'late' has no column"), "{warning}");
        assert_eq!(folder.stderr(0, &[command, "late.jsonl", "-q"]), "");
        assert_eq!(folder.stderr(0, &[command, "early.jsonl", "--keep", "-q", "-o", "out.csv"]), "");
        assert_eq!(column(&folder.read("out.csv"), "late")[1101], "7");
    }
}

#[test]
fn the_columns_of_several_tables_are_matched_by_name() {
    let folder = Folder::new();
    folder.write("a.csv", format!("id,grid\n1,{}\n", puzzle()));
    folder.write("=b.csv", format!("grid,author,id\n{},x,2\n", puzzle()));
    let output = folder.ok(&["rate", "--keep", "a.csv", "=b.csv"]);
    assert!(output.starts_with("id,grid,author,file,line,"));
    assert_eq!([column(&output, "id"), column(&output, "author")], [["1", "2"], ["", "x"]]);
    assert_eq!(column(&output, "file"), ["a.csv", "'=b.csv"]);
}

#[test]
fn kept_columns_are_not_taken_for_ratings() {
    let folder = Folder::new();
    folder.write("in.csv", format!("grid,depth,level,file\n{0},deep,x,f\n{0},9,y,f\n", puzzle()));
    for name in ["out.csv", "out.jsonl"] {
        folder.ok(&["rate", "in.csv", "--keep", "-o", name]);
        let measures = column(&folder.ok(&["stats", name, "--format=csv"]), "measure");
        assert!(
            measures.contains(&"er".into())
                && !measures.contains(&"depth".into())
                && !measures.contains(&"level".into())
        );
        assert!(!folder.ok(&["stats", name]).contains(" of f"));
    }
}

#[test]
fn solve_checks_a_solution_column() {
    let solution = column(&piped(&["solve"], puzzle()), "solution").remove(0);
    let swapped = format!("{}{}{}", &solution[1..2], &solution[..1], &solution[2..]);
    let folder = Folder::new();
    folder.write("in.csv", format!("quizzes,solutions\n{0},{solution}\n{0},{swapped}\n{0},\n", puzzle()));
    let output = folder.ok(&["solve", "--check", "in.csv"]);
    assert_eq!(column(&output, "status"), ["ok", "mismatch", "mismatch"]);
    assert_eq!(column(&output, "solution"), [solution.as_str(); 3]);
    let notes = column(&output, "note");
    assert!(
        notes[1].contains("in r1c1") && notes[1].contains("2 wrong cells") && notes[2].contains("no solution is given")
    );
    folder.stderr(3, &["solve", "--check", "--strict", "in.csv"]);
    assert!(folder.stderr(1, &["solve", "--check", &puzzle()]).contains("no column holds solutions"));
}
