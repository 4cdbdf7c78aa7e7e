use super::*;

#[test]
fn tables_are_read_with_any_delimiter_header_and_quoting() {
    check(&[
        ("id\tgrid\n1\t$A\n", "2:A"),
        ("sep=;\nid;rating;Rätsel\n1;3,0;$A\n", "3:A"),
        ("Puzzles of the week\npuzzle\n$A\n", "3:A"),
        ("id|puzzle\n1|$A\n", "2:A"),
        ("My puzzles,,\nexported 2020,,\n,,\nid,puzzle,x\n,,\n1,$A,\n\n\"\",\"\",\"\"\n2,$B,\n", "6:A; 9:B"),
        ("Sudoku puzzles\n1,$A\n2,$B\n", "2:A; 3:B"),
        (",puzzle\n0,$a\n", "2:A"),
        (",0,1\n0,$a,$S\n", "2:A"),
        ("#,puzzle\n#1,$A\n# 2,$B\n#N/A,$C\n", "2:A; 4:C"),
        ("# about\n# id,puzzle\n1,$A\n", "3:A"),
        ("\"puzzle\"\n\"$A\"\n", "2:A"),
        ("id, puzzle\n1, \"$A\" \n2,'$b\n3,\"=\"\"$a\"\"\"\n4,=\"$b\"\n", "2:A; 3:B; 4:A; 5:B"),
        ("note,puzzle\n\"one\n$C\n\"\"two\"\", three\",$A\nx,$B", "2:A; 5:B"),
        ("puzzle,note\n$A,\"one\r\n\r\ntwo\"\n$B,\"end\nof file\"", "2:A; 5:B"),
        ("\"the\nid\",puzzle\n1,$A\n", "3:A"),
        ("id,puzzle\n1,$A\n\u{feff}id,puzzle\n2,$B\n", "2:A; 4:B"),
        ("puzzle,note\n$A,\"open\n$B,6\" nail\n$C,\"x\"\n", "2:A; 3:B; 4:C"),
        ("puzzle,note\n$A,\"open\n$B,\n", "2:A; 3:B"),
        ("$A\t\"nice\n$B\tx\n$C\t12\"\n$A\ty\n", "1:A; 2:B; 3:C; 4:A"),
        ("id,puzzle,by\n1,$A,\"\n2,$B,\"\n3,$C,\"\n", "2:A; 3:B; 4:C"),
        ("puzzle,note\n$A,\"a twin of\n$B\"\n$C,x\n", "2:A; 4:C"),
        ("| id | puzzle |\n|---:|:-------|\n| 1 | $A |\n", "3:A"),
        ("id,puzzle\n", ""),
        ("id,puzzle\n1,\"$A\n2,\"$B\"\n", "2:A; 3:B"),
    ]);
    let rows: Vec<_> = (0..9).map(|row| &A[9 * row..][..9]).collect();
    check(&[(format!("id,puzzle\n1,\"{}\"\n2,$B\n", rows.join("\n")), "2:A; 11:B")]);
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let numbered = |count: usize| (0..count).map(|column| format!(",{column}")).collect::<String>();
    let spread = |cells: &str| expand(cells).chars().map(|cell| format!(",{cell}")).collect::<String>();
    check(&[
        (format!("{}\n0{}\n1{}\n2,1\n", numbered(81), spread("$a"), spread("$b")), "2:A; 3:B; 4:!1 cell*"),
        (format!("id{},level\n7{},3\n", numbered(81), spread("$A").replace('.', "")).replace(',', "\t"), "2:A"),
        (format!("id{}\n1{}\n", numbered(162), spread("$S$a")), "2:A"),
        (format!("{}\n{}\n", numbered(81), spread("$a")).replace(',', " "), "2:A"),
    ]);
}

#[test]
fn a_solution_is_never_taken_for_the_puzzle() {
    let mask = A.replace(char::is_numeric, "1").replace('.', "0");
    check(&[
        ("solution,puzzle\n$S,$A\n", "2:A"),
        ("$S,$A\n$T,\n", "1:A; 2:!the puzzle field is empty"),
        ("1,,$S\n2,$B,$T\n", "1:!the puzzle field is empty; 2:B"),
        ("a,b,c\n1,,\n2,,$S\n3,$B,$T\n", "2:!*; 3:!*; 4:B"),
        ("puzzle,solution\n,$S\n", "2:!the puzzle field is empty"),
        ("puzzle,solution\n$S,$S\n$B,$T\n", "2:S; 3:B"),
        ("id,puzzle,solution\n1,$A,$S\n$T\n2,$T\n", "2:A; 3:!the row ends before column 2*; 4:!*solution*"),
        ("puzzle,solution,clues\n$A,$S,24\n$T,25\n$T,$B,25\n", "2:A; 3:!*solution*; 4:!*solution*"),
        ("puzzle,solution\noops,$A\n$B,$T\n", "2:!'oops' is not a puzzle; 3:B"),
        ("id,solution\n1,$S\n", "input: no column holds puzzles, but 'solution' holds solutions*--column"),
        ("id,grid\n1,$S\n", "2:S"),
        (&format!("mask,x\n{mask},$A\n"), "2:A"),
    ]);
}

#[test]
fn a_choice_between_columns_is_left_to_the_user() {
    check(&[
        ("puzzle,twin\n$A,$B\n", "input: more than one column could be the puzzle: 'puzzle', 'twin'; *--column*"),
        ("puzzle,twin\n,$B\n$A,$C\n", "input: more than one column*"),
        ("{\"a\":\"$A\",\"b\":\"$B\"}\n{\"a\":\"$B\"}", "input: more than one column*"),
        ("line,puzzle,canonical\n1,$A,$B\n", "2:A"),
        ("quizzes,line,puzzle\n$a,1,$A\n", "2:A"),
        ("puzzle_id,puzzle\n,$A\n", "2:A"),
    ]);
    let column = |name: &str| ReadOptions { column: Some(name.to_owned()), ..ReadOptions::default() };
    check_with(
        &column("twin"),
        &[
            ("puzzle,Twin\n$A,$B\n", "2:B"),
            ("{\"a\":\"$A\",\"twin\":\"$B\"}", "1:B"),
            ("id,puzzle\n1,$A\n", "input: --column twin names no column; the columns are 'id', 'puzzle'"),
        ],
    );
    check_with(&column("2"), &[("$A,$B\n", "1:B"), ("$A  $B\n", "1:B"), ("puzzle,solution\n$A,$S\n", "2:S")]);
}

#[test]
fn damage_by_spreadsheets_is_named() {
    let rounded = format!("532648197647931{}", "0".repeat(66));
    let stripped = A.replace('.', "0")[2..].to_owned();
    check(&[
        (format!("{stripped},$S\n$b,$T\n"), "1:!79 cells*leading zeros were lost*; 2:B"),
        (format!("quiz,x\n{stripped}.0,1\n"), "2:!79 cells*leading zeros were lost*"),
        (format!("quiz,x\n{rounded},1\n"), "2:!the puzzle was rounded as a number*"),
        ("a;b\n4,3E+78;5,32648E+80\n".into(), "2:!the puzzle was turned into the number '4,3E+78'*"),
        ("4.3e78\n".into(), "1:!the puzzle was turned into the number*"),
        (format!("{{\"puzzle\":{stripped}}}"), "1:!79 cells*leading zeros*"),
    ]);
}

#[test]
fn json_lines_are_a_table_of_keys() {
    let numbers =
        |cells: &str| format!("{:?}", cells.bytes().map(|cell| cell.saturating_sub(b'0')).collect::<Vec<_>>());
    let nested = format!("[{}]", (0..9).map(|row| numbers(&A[9 * row..][..9])).collect::<Vec<_>>().join(","));
    let deep = |levels| format!("{{\"p\":\"$A\",\"x\":{}{}}}\n", "[".repeat(levels), "]".repeat(levels));
    check(&[
        (
            "{\"solution\":\"$S\",\"q\":\"$A\"}\n\n{\"q\":\"$B\"}\n{\"solution\":\"$T\"}\n".into(),
            "1:A; 3:B; 4:!*no key 'q'",
        ),
        ("{\"q\":null,\"s\":\"$S\"}\n{\"q\":\"$B\"}\n{\"q\":\"$C\n".into(), "1:!*empty; 2:B; 3:!not a JSON object*"),
        ("{\"q\":\"$A\",\"s\":\"$S\"}\n{\"q\":\"$T\",\"s\":\"$B\"}\n".into(), "1:A; 2:!*solution*"),
        ("{\"x\":NaN,\"q\":\"$A\",\"y\":[-Infinity]}\n{\"q\":NaN}\n".into(), "1:A; 2:!'NaN' is not a puzzle"),
        ("{\"data\":{\"board\":\"$A\"}}\n".into(), "1:A"),
        (format!("{{\"p\":{nested}}}\n{{\"p\":{}}}\n", numbers(B).replace('0', "null")), "1:A; 2:B"),
        (deep(63) + &deep(64) + &deep(100_000), "1:A; 2:!JSON nested more than 64 levels deep; 3:!JSON nested*"),
        ("{\"id\":1}\n".into(), "input: no column holds puzzles; the columns are 'id'"),
    ]);
}

/// The header, then each record's fields and claimed solution.
fn kept(template: &str) -> Vec<String> {
    let mut reader = open(expand(template), &ReadOptions { keep: true, ..ReadOptions::default() }).unwrap();
    let mut rows = vec![reader.header().join(&b'|')];
    while let Some(block) = reader.next_block().unwrap() {
        for record in block.records() {
            let fields = record.fields().into_iter().map(|field| field.text);
            rows.push(fields.chain(record.claimed_solution()).collect::<Vec<_>>().join(&b'|'));
        }
    }
    rows.into_iter().map(|row| String::from_utf8(row).unwrap().replace(A, "A").replace(SOLVED_A, "S")).collect()
}

#[test]
fn kept_fields_lose_nothing() {
    assert_eq!(kept("id,quiz,n\n\"a,\"\"b\"\"\",$A,1,\n2,$A\n3,$A,x\n"), ["id|quiz|n", "a,\"b\"|A|1", "2|A|", "3|A|x"]);
    assert_eq!(kept("id,quiz,n\n1,$A,x\n2,$A,y,z\n"), ["id|quiz|n", "1|A|x", "2|A|y,z"]);
    assert_eq!(kept("$A;1\n$A;2;x\n"), ["column_1|column_2|column_3", "A|1|", "A|2|x"]);
    assert_eq!(kept(r#"{"p":"$A","n":NaN,"t":"\"NaN"}"#), ["p|n|t", "A|NaN|\"NaN"]);
    assert_eq!(kept("12 $A ED=3.0\n$A\n"), ["remark", "12 ED=3.0", ""]);
    assert_eq!(kept("{\"p\":\"$A\",\"n\":[1]}\n{\"m\":\"\\u00e9\",\"p\":\"$A\"}\n"), ["p|n|m", "A|[1]|", "A||é"]);
}

#[test]
fn the_solution_column_is_found() {
    assert_eq!(kept("quiz,answer\n$A,\n$A,'$S\n$A,12\n"), ["quiz|answer", "A||", "A|'S|S", "A|12|12"]);
    assert_eq!(kept("$S,$A\n"), ["column_1|column_2", "S|A|S"]);
    assert_eq!(kept("$A $S\n$A\n"), ["remark", "S|S", "|"]);
    assert_eq!(kept("quiz,solved\n$A,yes\n"), ["quiz|solved", "A|yes"]);
}

#[test]
fn a_puzzle_in_a_sentence_or_with_spaces_is_preferred_to_a_full_grid() {
    let (rows, solved) = (in_groups(A, 9, "\n"), in_groups(SOLVED_A, 9, "\n"));
    check(&[
        ("prompt,output\nSolve $A now,$S\nAnd $b.,$T\nNone today,$T\n".into(), "2:A; 3:B; 4:!*"),
        (format!("input,output\n{},$S\n", in_groups(A, 9, "\\n")), "2:A"),
        ("grid,text\n$S,Solve $A\n".into(), "2:A"),
        (format!("prompt,response\n\"Solve:\n{rows}\nThanks\",\"Sure:\n{solved}\"\n"), "2:A"),
        (format!("{{\"input\":{:?},\"ideal\":\"$S\"}}", format!("Use 1 to 9.\n\n{}", nested(A, "0", ",\n"))), "1:A"),
        (r#"{"messages":[{"content":"Solve $A"},{"content":"$A gives $S"}]}"#.into(), "1:A"),
        (format!("{}\t$S\n", A.replace('.', " ")), "1:A"),
        (format!("prompt,output\nSolve {},$S\n", &A[1..]), "2:!80 cells*"),
        ("prompt,output\nLike $B solve $A,$S\n".into(), "2:!two puzzles*"),
        ("puzzle,note\n$A,a twin of $B\n".into(), "2:A"),
    ]);
}

#[test]
fn a_doubtful_choice_of_column_is_said() {
    let warning = |text: &str| notices(expand(text)).0;
    assert!(
        warning("input,output\nsee the picture,$S\n")
            .contains("'output' is taken for the puzzles, but it begins with full")
    );
    assert!(warning("{\"ideal\":\"$S\"}").contains("'ideal'"));
    assert!(warning("the picture is in 17.png and gives $S\n").contains("may be a solution"));
    assert!(warning(r#"{"puzzle":"$A","steps":["$B","$C"]}"#).contains("the puzzles in 'steps' are not read"));
    assert_eq!(warning("puzzle,prompt,solution\n$A,Solve $a,$S\n"), "");
    let options = ReadOptions { column: Some("output".into()), ..ReadOptions::default() };
    assert_eq!(outcome(expand("input,output\nx,$S\n"), &options), "2:S");
    assert!(options.notices.warnings().is_empty());
}

#[test]
fn the_column_of_answers_is_named_and_can_be_chosen() {
    let answers = |text: &str, answer: Option<&str>| {
        let mut reader = open(expand(text), &ReadOptions { answer: answer.map(Into::into), ..ReadOptions::default() })?;
        let claim = reader.next_block()?.unwrap().record(0).claimed_solution().unwrap().into_owned();
        let answers = reader.answers().unwrap();
        Ok::<_, InputError>(format!("{} {} {}", answers.column, answers.others.join("+"), claim.escape_ascii()))
    };
    let table = "question,answer,prediction,x\n$A,$S,It is $T.,$T\n";
    assert_eq!(answers(table, None).unwrap(), expand("'answer' 'prediction'+'x' $S"));
    assert_eq!(answers(table, Some("prediction")).unwrap(), expand("'prediction'  $T"));
    assert_eq!(answers("question,answer,prediction\n$A,$S,\n", None).unwrap(), expand("'answer' 'prediction' $S"));
    assert_eq!(answers(r#"{"q":"$A","mine":"$B"}"#, Some("mine")).unwrap(), expand("'mine'  $B"));
    assert!(answers(table, Some("nope")).unwrap_err().to_string().contains("--answer nope names no column"));
}

#[test]
fn a_puzzle_in_a_column_that_began_empty_is_warned_of() {
    let warning = |text: &str| notices(expand(text)).0;
    let late = format!("puzzle,extra\n{}$B,$C\n", "$A,\n".repeat(5000));
    assert!(warning(&late).starts_with("input: line 5002 has a second puzzle"));
    assert!(warning("{\"p\":\"$A\"}\n{\"p\":\"$B\",\"q\":[\"$C\"]}\n").contains("line 2 has a second puzzle"));
    assert_eq!(warning("puzzle,x\n$A,\n$B,$T\n$B,$b\n") + &warning("puzzle,canonical\n$A,$B\n$B,$C\n"), "");
}

#[test]
fn open_grids_beside_full_ones_are_the_puzzles_under_any_name() {
    let table = "not_solved,solved\n$A,$S\n$B,$T\n";
    check(&[(table, "2:A; 3:B")]);
    assert!(notices(expand(table)).0.contains("its name suggests solutions"));
}

#[test]
fn the_borders_of_a_table_get_no_record() {
    check(&[("+--+--+\n| id | puzzle |\n+--+--+\n| 1 | $A |\n+--+--+\n", "4:A")]);
}

#[test]
fn other_answers_are_named_even_without_a_header_or_a_first_value() {
    let others = |text| open(expand(text), &ReadOptions::default()).unwrap().answers().unwrap().others.clone();
    assert_eq!(others("$A $S $T\n"), ["the later one"]);
    assert_eq!(others("question,answer,model_answer\n$A,$S,no idea\n"), ["'model_answer'"]);
}
