use super::*;

#[test]
fn the_puzzle_is_found_among_ids_and_remarks() {
    check(&[
        ("$A\r$B\r$C", "1:A; 2:B; 3:C"),
        ("$A\n\u{feff}$B\n\x1a", "1:A; 2:B"),
        ("1. $A\n2) $B easy, really\nid=3:$C#x\n", "1:A; 2:B; 3:C"),
        ("7.2 \"$A\"\n“$B”\u{a0}\n", "1:A; 2:B"),
        ("#1 $A\n#2: $b\n# 3 $C\n#$a $S\n#4 of 9\n#5 $C easy\n", "1:A; 2:B; 6:C"),
        ("#1 $A\n#2 1$B\n#3 $A $B\n#4 $C\n", "1:A; 2:!*82*; 3:!two puzzles*; 4:C"),
        ("$A # a morph of $B\n// $C\n", "1:A"),
        ("$A easy, really\n$B hard\n", "1:A; 2:B"),
        ("$A,easy\n$B hard\n7 $C\n", "1:A; 2:B; 3:C"),
        ("[\"$A\", \"$S\"]\n", "1:A"),
        ("$S $A\n$B $T\n", "1:A; 2:B"),
        ("puzzle\n$A\n$B fine\n", "2:A; 3:B"),
        ("Sudoku puzzles\n$A\n", "2:A"),
        ("My collection, 2020\n\n$A\n", "3:A"),
        ("id puzzle rating\n1  $A\t3.0\n", "2:A"),
        ("100000000\n$A\n", "2:A"),
    ]);
}

#[test]
fn cells_may_be_spread_out_or_blank_in_other_ways() {
    let zeros = A.replace('.', "0");
    let header = (1..=162).map(|column| format!("c{column}")).collect::<Vec<_>>().join(",");
    let both = in_groups(&format!("{zeros}{SOLVED_A}"), 1, ",");
    check(&[
        (A.replace('.', "-"), "1:A"),
        (A.replace('.', "_") + " easy", "1:A"),
        (in_groups(A, 9, "/"), "1:A"),
        (format!("no. 12: {} easy", in_groups(A, 9, " ")), "1:A"),
        (format!("[{}]", in_groups(&zeros, 1, ", ")), "1:A"),
        (in_groups(A, 1, ",").replace('.', ""), "1:A"),
        (format!("{header}\n{both}\n"), "2:A"),
        (in_groups(&A[1..], 1, " "), "1:!80 cells, where a puzzle has 81"),
        (in_groups(&format!("{A}."), 1, ","), "1:!82 cells, where a puzzle has 81"),
    ]);
}

#[test]
fn a_bad_line_gets_its_own_record_and_its_cause() {
    check(&[
        ("not a puzzle\n$A\n123\nhello\n$B\n".into(), "2:A; 3:!3 cells*; 5:B"),
        ("$A\n-----\n$B\n".into(), "1:A; 3:B"),
        (format!("$A\n{}\n{}\n$B\n", &A[..9], &A[..40]), "1:A; 2:!9 cells*; 3:!40 cells*; 4:B"),
        (format!("{} 3.0\n", &A[1..]), "1:!80 cells, where a puzzle has 81"),
        (A.replacen('.', "x", 1), "1:!unexpected 'x' at cell 1"),
        ("$Ax".into(), "1:!unexpected 'x' at cell 82"),
        (format!("{} $S\n", &A[1..]), "1:!80 cells*"),
        ("1 $A $S\n2 $T\n".into(), "1:A; 2:!the line has a solution but no puzzle"),
        ("$A\n$B $C\n".into(), "1:A; 2:!two puzzles on one line*--column*"),
        ("$A $B\n".into(), "input: more than one column could be the puzzle: 1, 2; choose one with --column*"),
        (":0000:x:$A:12::".into(), "1:!the removed candidate '12' is not a digit, a row and a column"),
        ("987654321".repeat(81), "1:!pencil mark 1 is 9, where only 1 or a blank can stand"),
        ("Dear reader\n".into(), "input: no puzzles in the input, which begins 'Dear reader'*"),
        ("# nothing\n\n".into(), "input: no puzzles in the input"),
    ]);
}

#[test]
fn a_library_line_keeps_placed_digits_and_removed_candidates() {
    let text = format!(":0000:x:+2{}:224 712:::", &B[1..]);
    let block = open(text, &ReadOptions::default()).unwrap().next_block().unwrap().unwrap();
    let puzzle = block.record(0).puzzle().unwrap();
    assert_eq!((puzzle.clues(), puzzle.derived().len()), (24, 1));
    assert_eq!(format!("{:?}", puzzle.removed().unwrap()), "{7r1c2, 2r2c4}");
}

#[test]
fn a_line_past_the_limit_costs_one_record() {
    let padded = |length: usize| format!("$A {}", "x".repeat(length - 82));
    check(&[
        (format!("$B\n{}\r\n$C\n", padded(MAX_RECORD)), "1:B; 2:A; 3:C"),
        (format!("$B\n{}\r\n$C\n", padded(MAX_RECORD + 1)), "1:B; 2:!the line is longer than 1 MiB*; 3:C"),
        (format!("{}\n$C\n{}", padded(3 * MAX_RECORD), padded(2 * MAX_RECORD)), "1:!*; 2:C; 3:!*"),
        (format!("{}id,puzzle\n1,$A\n", "# a long preface\n".repeat(100_000)), "100002:A"),
    ]);
}

#[test]
fn a_puzzle_that_is_piped_in_is_answered_without_waiting_for_more() {
    let grid = in_groups(A, 9, "\n") + "\n\n";
    for text in
        ["$A\n", "$S\n", "$A0\n", "$A,$S\n", "# hi\nid;quiz\n1;\"$A\"\r\n", "{\"p\":\"$A\"}\n", "7 $A 3.0\n", &grid]
    {
        let block = piped(expand(text).into(), || 7, true).and_then(|mut reader| reader.next_block());
        assert_eq!(block.expect(text).unwrap().len(), 1, "{text}");
    }
}

#[test]
fn an_argument_is_a_puzzle_if_it_looks_like_one() {
    let is_typed = |text: &str| Source::from_argument(expand(text).as_ref()).content().is_some();
    assert!(["$A", "$a easy", &A[..70], ":0000:x:$A:::", "1..4..1..3..2..3"].into_iter().all(is_typed));
    assert!(!["-", "puzzles.txt", "2020.01.02.txt", "../../17.txt"].into_iter().any(is_typed));
}

#[test]
fn the_fast_test_for_81_cells_agrees_with_the_plain_one() {
    for (at, byte) in (0..81).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
        let mut text: [u8; 81] = A.as_bytes().try_into().unwrap();
        text[at] = byte;
        assert_eq!(crate::input::grid::are_cells(&text), byte == b'.' || byte.is_ascii_digit());
    }
}

#[test]
fn titles_get_no_record_but_keep_their_number() {
    let text = expand("Monday\n$A\nBoard 2 (2020-01-02)\n$B\n# by hand\nhttps://example.org/about\n$C\n];\n");
    assert_eq!(outcome(text.clone(), &ReadOptions::default()), "2:A; 4:B; 7:C");
    assert_eq!(notices(text.clone()), (String::new(), 5));
    let block = open(text, &ReadOptions::default()).unwrap().next_block().unwrap().unwrap();
    assert_eq!((0..block.len()).map(|index| block.record(index).line()).collect::<Vec<_>>(), [1, 2, 3, 4, 6, 7, 8]);
    assert_eq!(notices(format!("Grid 01\n{}\nGrid 02\n{0}", in_groups(A, 9, "\n"))).1, 2);
    check(&[
        ("Seed 123456789\n$A\n第二\n$B\n", "2:A; 4:B"),
        ("$A,easy\nThe hard ones\n$B,hard\n", "1:A; 3:B"),
        ("id,puzzle\n1,$A\nThe hard ones,\n2,$B\np3,\nTotal of 2\n", "2:A; 4:B; 5:!*empty"),
        ("puzzles = [\n  \"$A\",\n  '$B',\n]\n", "2:A; 3:B"),
    ]);
}

#[test]
fn what_is_left_of_a_puzzle_is_never_a_title() {
    let spaced = in_groups(A, 1, " ");
    for line in [
        &A[..20],
        &A.replace('.', "o"),
        &A.replace('.', "□"),
        &A.replace('.', "x")[1..],
        &spaced.replace('.', "o"),
        "NaN",
    ] {
        check(&[
            (format!("$B\n{line}\n$C\n"), "1:B; 2:!*; 3:C"),
            (format!("$B\nid {line} 7\n$C\n").replace("id NaN ", ""), "1:B; 2:!*; 3:C"),
        ]);
    }
}

#[test]
fn the_puzzle_is_found_in_links_sentences_and_code() {
    check(&[
        (
            "https://example.org/?p=$a&s=$S\nhttps://example.org/$B?d=1\nhttps://example.org/?$C#top\n".into(),
            "1:A; 2:B; 3:C",
        ),
        (
            "Solve $a.\nTry **$B**!\nNow solve $C.\nhttps://example.org/$a.html\n17 $A.\n".into(),
            "1:A; 2:B; 3:C; 4:A; 5:!82 cells*",
        ),
        (format!("board = {}  # 24 clues\n", nested(A, "None", ", ")), "1:A"),
        (format!("int g[9][9] = {};\n", nested(A, "-1", ",").replace('[', "{").replace(']', "}")), "1:A"),
        (nested(A, "''", ", "), "1:A"),
        (nested(A, "0", ", ").replacen("7], [6,", "7, 6], [", 1), "1:!the rows of the list differ in length"),
        (in_groups(&A.replace('.', "0"), 1, ".000000000000000000e+00 ") + ".000000000000000000e+00", "1:A"),
        (format!("Easy - {} 3.0", in_groups(A, 1, " ")), "1:A"),
        (format!("{} $S\n", in_groups(A, 1, " ")), "1:A"),
        (format!("{}\n{} $T\n", A.replace('.', " "), B.replace('.', " ")), "1:A; 2:B"),
        (format!("$C\n{} and {}\n", in_groups(A, 9, "/"), in_groups(B, 9, "/")), "1:C; 2:!two puzzles*"),
    ]);
}

#[test]
fn another_size_is_named() {
    let large: String = (0..256).map(|cell| b"1.A..G3."[cell % 8] as char).collect();
    let numbers = |gap, blank| {
        let rows = in_groups(&large, 16, " ").split(' ').map(|row| in_groups(row, 1, gap)).collect::<Vec<_>>();
        rows.join("\n").replace('A', "10").replace('G', "16").replace('.', blank)
    };
    check(&[
        (large.clone(), "1:!256 cells*16 x 16*"),
        ("$A\n1..4..1..3..2..3\n".into(), "1:A; 2:!*4 x 4*"),
        (format!("id,puzzle\n1,{large}\n"), "2:!*16 x 16*"),
        (format!("{{\"board\":[{}]}}", numbers(",", "0").replace('\n', ",")), "1:!*16 x 16*"),
        (in_groups(&large, 16, "\n"), "input: this is a 16 x 16 grid*"),
        (numbers(",", ""), "input: this is a 16 x 16 grid*"),
        (numbers(" ", "0").replace('\n', " "), "input: this is a 16 x 16 grid*"),
        ("Easy\n1 . | . 4\n. . | 1 .\n----+----\n. 3 | . .\n2 . | . 3\n".into(), "input: this is a 4 x 4 grid*"),
        (in_groups(&"1..4.6".repeat(6), 6, "\n"), "input: this is a 6 x 6 grid*"),
    ]);
}

#[test]
fn numbers_in_sequence_and_labelled_solutions_are_remarks() {
    let (puzzle, solution) = (in_groups(A, 9, "\n"), in_groups(SOLVED_A, 9, "\n"));
    check(&[
        ("1.\n$A\n2.\n$B\n3.\n$C\n7\n".into(), "2:A; 4:B; 6:C; 7:!1 cell*"),
        ("1\n$A\n2\n$B\n3\n$C\n".into(), "2:A; 4:B; 6:C"),
        ("- grid: \"$A\"\n  solution: \"$S\"\n- grid: \"$B\"\n$T\n".into(), "1:A; 3:B; 4:T"),
        ("$A\n$B\nSolutions\n$S\n$T\n$C\n".into(), "1:A; 2:B; 6:C"),
        (format!("Puzzle:\n{puzzle}\nSolution:\n{solution}\n"), "2:A"),
        ("Solution: $S\n".into(), "1:S"),
    ]);
}

#[test]
fn a_list_on_one_line_of_code_has_a_record_for_each_puzzle() {
    check(&[
        ("# mine\npuzzles = ['$A', '$B']\nprint(puzzles)\nlast = '$C'\n".into(), "2:A; 3:B; 4:C"),
        ("{'easy': '$A', 'hard': '$B'}\n".into(), "1:A; 2:B"),
        (format!("const all = [{}, {}];\n", nested(A, "0", ", "), nested(B, "None", ", ")), "1:A; 2:B"),
    ]);
}

#[test]
fn a_list_in_code_is_no_table_and_need_not_be_json() {
    check(&[
        ("puzzles = ['$A', '$B', '$C']\n", "1:A; 2:B; 3:C"),
        ("[{'puzzle': '$A', 'solution': '$S'}, {'puzzle': '$B', 'solution': '$T'}]\n", "1:A; 2:B"),
        ("[{id: 1, grid: \"$A\"}, {id: 2, grid: \"$B\"}]\n", "1:A; 2:B"),
        ("INSERT INTO t VALUES (1,'$A','$S'),(2,'$B','$T');\n", "1:A; 2:B"),
        ("x = ('$A', '$B')\ny[0] = '$C'\n", "1:A; 2:B; 3:C"),
        ("$A [$B]\n", "1:A"),
    ]);
}

#[test]
fn stops_endings_times_and_ratings_are_no_cells() {
    check(&[
        (format!("Rows: {}.\n", in_groups(&A.replace('.', "0"), 9, ", ")), "1:A"),
        ("https://example.org/sudoku_$a.html\n".into(), "1:A"),
        ("$A\n2024-03-05 12:30:11 Daily no. 1234\n$B\nMade 2024-03-05T12:30:11.123Z\n".into(), "1:A; 3:B"),
        ("$A\n3.4/1.2/1.2\n$B\n".into(), "1:A; 3:B"),
        (in_groups(&A.replace('.', "0"), 1, ".00E+00 ") + ".00E+00", "1:A"),
    ]);
}

#[test]
fn a_solution_that_is_read_as_a_puzzle_is_warned_of() {
    let warning = |text: &str| notices(expand(text)).0;
    assert!(warning("In: $A\nOut: $S\nIn: $B\nOut: $T\n").starts_with("input: line 2 has the solution of the puzzle"));
    assert_eq!(warning("$A\n$T\n$S\n$S\n") + &warning("$A\nSolution: $S\n"), "");
}
