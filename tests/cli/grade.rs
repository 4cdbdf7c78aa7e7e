use serde_json::json;

use crate::support::{Folder, Row, column, piped, rows};

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn table(answers: &[String]) -> String {
    answers.iter().map(|answer| format!("{}\n", json!({"puzzle": PUZZLE, "reply": answer}))).collect()
}

fn graded(flags: &[&str], answers: &[String]) -> Vec<Row> {
    let graded = rows(&piped(&[&["grade"], flags, &["reply"]].concat(), table(answers)));
    assert_eq!(graded.len(), answers.len());
    graded
}

fn fields(row: &Row, names: &str) -> String {
    names.split(' ').map(|name| row[name].as_str()).collect::<Vec<_>>().join(" ")
}

fn with(grid: &str, cell: usize, text: &str) -> String {
    format!("{}{text}{}", &grid[..cell], &grid[cell + text.len()..])
}

/// `row` gets each row's number and its cells.
fn lines(grid: &str, row: impl Fn(usize, Vec<&str>) -> String) -> String {
    let cells = |index: usize| (9 * index..9 * index + 9).map(|at| &grid[at..=at]).collect();
    (0..9).map(|index| row(index + 1, cells(index))).collect::<Vec<_>>().join("\n")
}

fn spaced(grid: &str) -> String {
    lines(grid, |_, cells| cells.join(" "))
}

fn boxed(grid: &str, bar: &str, rule: &str) -> String {
    let text = lines(grid, |number, cells| {
        let boxes: Vec<_> = cells.chunks(3).map(|cells| cells.join(" ")).collect();
        format!("{bar} {} {bar}", boxes.join(&format!(" {bar} ")))
            + &format!("\n{rule}").repeat((number % 3 == 0).into())
    });
    format!("{rule}\n{text}")
}

/// Ways in which models write a grid.
fn layouts(grid: &str) -> Vec<String> {
    let zeros = &grid.replace('.', "0");
    let lists = lines(zeros, |_, cells| format!("[{}]", cells.join(", ")));
    let flat = zeros.chars().map(String::from).collect::<Vec<_>>();
    let markdown = lines(grid, |_, cells| format!("| {} |", cells.join(" | ").replace('.', "")));
    let rule = format!("|{}", "---|".repeat(9));
    let latex = lines(grid, |_, cells| cells.join(" & ").replace('.', "") + " \\\\ \\hline");
    let keys = lines(grid, |number, cells| format!("\"row_{number}\": \"{}\"", cells.concat()));
    vec![
        grid.into(),
        format!(" {grid}\n"),
        format!("The solution is {grid}. I hope that helps!"),
        format!("**Answer:** `{grid}`"),
        format!("$\\boxed{{{grid}}}$"),
        format!("<answer>{grid}</answer>"),
        json!({"solution": grid, "confidence": 0.9}).to_string(),
        format!("Here it is:\n\n```text\n{}\n```\n\nEach row has 1-9.", spaced(grid)),
        format!("Here it is:\n{}\nDone.", lines(grid, |_, cells| cells.concat())),
        spaced(grid).replace('\n', "\r\n"),
        spaced(grid).replace('\n', "\\n"),
        spaced(grid).replace('\n', "\n\n"),
        spaced(grid).replace('\n', "<br>"),
        spaced(&grid.replace('.', "_")),
        format!("<answer>{}</answer>", spaced(grid)),
        format!("Solved: {}", spaced(zeros).replace('\n', " ")),
        format!("So:\n{}", boxed(grid, "|", "+-------+-------+-------+")),
        format!("So:\n{}", boxed(grid, "│", "├───────┼───────┼───────┤")),
        format!("[{}]", lists.replace('\n', ", ")),
        format!("```python\nsolution = [\n    {}\n]\n```", lists.replace('\n', ",\n    ")),
        format!("{{\"grid\": [{}]}}", lists.replace('\n', ",")),
        format!("[{}]", flat.join(",")),
        format!("[\n  {}\n]", flat.join(",\n  ")),
        format!("{{{}}}", keys.replace('\n', ", ")),
        lines(grid, |number, cells| format!("Row {number}: {}", cells.join(" "))),
        lines(grid, |number, cells| format!("- **Row {number}:** {}", cells.join(", "))),
        lines(grid, |number, cells| format!("R{number}: {}", cells.concat())),
        lines(grid, |number, cells| format!("{number}. {}", cells.join(" "))),
        lines(grid, |_, cells| format!("**{}** {}", cells[0], cells[1..].join(" "))),
        format!("|{}\n{rule}\n{markdown}", "   |".repeat(9)),
        format!("| C1 | C2 | C3 | C4 | C5 | C6 | C7 | C8 | C9 |\n{rule}\n{markdown}"),
        format!("| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{rule}\n{markdown}"),
        markdown.replacen('\n', &format!("\n{rule}\n"), 1),
        format!("\\[\n\\begin{{array}}{{|c|c|c|c|c|c|c|c|c|}}\n\\hline\n{latex}\n\\end{{array}}\n\\]"),
    ]
}

fn misgraded(answers: &[String], expected: &str) -> Vec<String> {
    let found = graded(&["--answer"], answers).into_iter().map(|row| fields(&row, "verdict right wrong blank note"));
    let found = found.zip(answers).filter(|(found, _)| !found.starts_with(expected));
    found.map(|(found, answer)| format!("{answer}\ngave {found}\n")).collect()
}

#[test]
fn an_answer_counts_the_same_in_every_layout_and_after_the_puzzle() {
    let cases = [
        (SOLUTION.into(), "solved 51 0 0"),
        (with(SOLUTION, 2, ".6"), "partial 50 0 1"),
        (with(&with(SOLUTION, 2, "64"), 72, "."), "wrong 48 2 1 r1c3 has 6 instead of 4 (the first of 2 wrong cells)"),
    ];
    for (grid, expected) in cases {
        let echoes = layouts(&grid).into_iter().zip(layouts(PUZZLE));
        let echoes = echoes.map(|(answer, puzzle)| format!("The puzzle:\n\n{puzzle}\n\nMy answer:\n\n{answer}"));
        let faults = misgraded(&layouts(&grid).into_iter().chain(echoes).collect::<Vec<_>>(), expected);
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

#[test]
fn of_several_grids_the_final_answer_counts() {
    let (puzzle, right, wrong) = (spaced(PUZZLE), spaced(SOLUTION), spaced(&with(SOLUTION, 2, "64")));
    let columns: String = (0..81).map(|at| &SOLUTION[at % 9 * 9 + at / 9..][..1]).collect();
    let (short, cut) = (&right[..8 * 18], &SOLUTION[..80]);
    for (answer, expected) in [
        (format!("{puzzle}\n\nFirst try:\n{wrong}\n\nNo. Then:\n{right}"), "solved"),
        (format!("Either\n{right}\nor\n{wrong}"), "wrong"),
        (format!("{PUZZLE} -> {SOLUTION}"), "solved"),
        (format!("{puzzle}\n{right}"), "solved"),
        (format!("{right}\n\nsolves\n\n{puzzle}"), "solved"),
        (format!("{right}\n\nCheck the columns:\n{}", spaced(&columns)), "solved"),
        (format!("{right}\n\nRow 1: 5 3 4 6 7 8 9 1 2 is fine.\nRow 2: 6 7 2 1 9 5 3 4 8 too."), "solved"),
        (format!("<ANSWER>\n{right}\n</ANSWER>\nAt first I had\n{wrong}"), "solved"),
        (format!("<think>{right}</think>I give up."), "unreadable 0 0 51 the answer has no grid"),
        (puzzle.clone(), "partial 0 0 51"),
        (format!("{puzzle}\n\nSolution:\n{short}"), "unreadable 0 0 51 the answer's last grid is damaged"),
        (cut.into(), "unreadable 0 0 51 the answer's last grid is damaged"),
        (with(SOLUTION, 0, "1"), "wrong 51 0 0 r1c1 has 1 instead of the given 5"),
        (with(SOLUTION, 0, ".."), "solved"),
        (String::new(), "unreadable"),
        ("\\begin{ <a r é\\".repeat(2000), "unreadable"),
    ] {
        let faults = misgraded(&[answer], expected);
        assert!(faults.is_empty(), "{}", faults[0]);
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let answers = [
        "r5c5=5 r1c3<>1 r1c4=2",
        "1. R5C5 = 5\n2. R1C3 != 1\n3. **R1C4** = 2",
        "First r5c5 must be 5, so r1c3 is not 1, and r1c4 is 2.",
        "Place 5 in row 5, column 5. Remove 1 from r1c3. Put a 2 at (1, 4).",
        "<think>r9c9=1?</think>$r_5c_5 = 5$, $r1c3 \\neq 1$, r1c4: 2",
        r#"[[5, 5, 5], "r1c3≠1", {"row": 1, "col": 4, "value": 2}]"#,
    ];
    for row in graded(&["--moves"], &answers.map(String::from)) {
        let found = fields(&row, "verdict right wrong blank moves first_wrong note");
        assert_eq!(found, "wrong 1 1 49 3 3 move 3, r1c4=2, is false: r1c4 is 6", "{row:?}");
    }
}

#[test]
fn a_guess_is_true_and_comes_from_no_step() {
    let folder = Folder::new();
    folder.write("singles.toml", "format = 1\ntechniques = [\"singles\"]\n");
    let ladder = folder.path("singles.toml");
    let cases = [
        ("r5c5=5 r5c5=5 r1c3<>5 r1c1=5", "partial 4  "),
        ("r5c5=5 r1c3=4", "partial 2  2"),
        ("r1c3=4 r1c4<>6", "wrong 2 2 1"),
        ("r1c4<>6 r1c3=4", "wrong 2 1 "),
        ("r5c5=5 r0c3=4", "wrong 2 2 "),
        ("r1c34<>59", "partial 4  "),
        ("I do not know", "unreadable 0  "),
    ];
    let graded = graded(&["--ladder", ladder.to_str().unwrap(), "--moves"], &cases.map(|(moves, _)| moves.into()));
    for (row, (moves, expected)) in graded.iter().zip(cases) {
        assert_eq!(fields(row, "verdict moves first_wrong first_guess"), expected, "{moves}");
    }
}

#[test]
fn verdicts_can_be_selected_and_broken_down() {
    let folder = Folder::new();
    let wrong = with(SOLUTION, 2, "64");
    let answers = [("b", SOLUTION), ("a", SOLUTION), ("a", &wrong), ("a", "?"), ("a", SOLUTION)];
    let lines = answers.map(|(model, answer)| format!("{model},{PUZZLE},{answer}\n")).concat();
    folder.write("in.csv", format!("model,puzzle,reply\n{lines}b,{},{SOLUTION}\n", ".".repeat(81)));
    let grade = |more: &[&str]| folder.ok(&[&["grade", "in.csv", "--answer", "reply", "--keep"], more].concat());
    assert_eq!(column(&grade(&["--where", "verdict == wrong and wrong > 1"]), "line"), ["4"]);
    for file in ["out.csv", "out.jsonl"] {
        grade(&["-o", file]);
        let table = folder.ok(&["stats", file, "--by", "model", "--format", "csv"]);
        let lines = "a,rows,,4 a,verdict,wrong,1 a,accuracy,solved,0.500000 a,accuracy,cells,0.740196 \
                     b,status,multiple,1 b,accuracy,solved,1.000000 b,mean,er,1.200000";
        assert!(lines.split(' ').all(|line| table.lines().any(|it| it == line)), "{table}");
        assert!(folder.stderr(2, &["stats", file, "--by", "modle"]).contains("\"model\""));
    }
    let table = folder.ok(&["stats", "out.csv", "--by", "er", "--bin", "0.5", "--format", "csv"]);
    assert!(table.starts_with("er,measure,key,value\n1.0,rows,,5\n"), "{table}");
    assert!(folder.ok(&["stats", "out.csv", "--by", "model"]).contains(&format!("50.0%  {}\n", "#".repeat(20))));
    assert!(folder.ok(&["stats", "out.csv", "--by", "model", "--html"]).contains("<svg"));
    folder.stderr(2, &["grade", "in.csv"]);
    folder.stderr(1, &["grade", "in.csv", "--answer", "nothing"]);
}
