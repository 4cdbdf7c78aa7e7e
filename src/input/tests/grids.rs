use super::*;

/// A grid from a row's pattern, in which each `#` is a cell, and what goes after rows 3 and 6.
fn grid(puzzle: &str, row: &str, between_bands: &str) -> String {
    let band = format!("{row}\n").repeat(3);
    let mut cells = puzzle.chars();
    [&band[..]; 3].join(between_bands).chars().map(|c| if c == '#' { cells.next().unwrap() } else { c }).collect()
}

fn bare(puzzle: &str) -> String {
    grid(puzzle, "#########", "")
}

fn without_line(text: &str, index: usize) -> String {
    text.split_inclusive('\n').enumerate().filter(|&(at, _)| at != index).map(|(_, line)| line).collect()
}

fn boxed(puzzle: &str) -> String {
    let border = "+-------+-------+-------+\n";
    format!("{border}{}{border}", grid(puzzle, "| # # # | # # # | # # # |", border))
}

#[test]
fn grids_are_read_in_every_style() {
    let sparse = format!("{}.........{}", &A[..36], &A[45..]);
    let expected = format!("1:{sparse}");
    let labelled: String = bare(A).lines().zip('A'..).map(|(row, label)| format!("{label} | {row}\n")).collect();
    check(&[
        (bare(A) + &bare(B) + &bare(C), "1:A; 10:B; 19:C"),
        (boxed(A) + &boxed(B), "1:A; 14:B"),
        (grid(A, "### ### ###", "\n") + "\n" + &grid(B, "### ### ###", "\n"), "1:A; 13:B"),
        (grid(A, "#########\n", "") + &grid(B, "#########\n", ""), "1:A; 19:B"),
        (grid(A, "###|###|###", "-----------\n").replace('.', "X"), "1:A"),
        (grid(A, "# # # | # # # | # # #", "      |       |\n------+-------+------\n      |       |\n"), "1:A"),
        (grid(A, "║ # # # │ # # # │ # # # ║", "╟───────┼───────┼───────╢\n"), "1:A"),
        (grid(A, "|#|#|#|#|#|#|#|#|#|\n+-+-+-+-+-+-+-+-+-+", ""), "1:A"),
        (format!("[{}]", grid(A, "[#, #, #, #, #, #, #, #, #],", "").replace('.', "0").trim_end()), "1:A"),
        (grid(&sparse, "#,#,#,#,#,#,#,#,#", "").replace('.', ""), &expected),
        (grid(&sparse, "#\t#\t#\t#\t#\t#\t#\t#\t#", "").replace('.', ""), &expected),
        (bare(&sparse).replace('.', "-"), &expected),
        (bare(&sparse).replace('.', "_"), &expected),
        (format!("    123456789\n{labelled}"), "2:A"),
        (format!("1\n{}2\n{}3\n{}", bare(A), bare(B), bare(C)), "2:A; 12:B; 22:C"),
        (format!("2020-01-02\n{}Givens: 24\n\nNo. 2, hard\n{}", bare(A), bare(B)), "2:A; 14:B"),
        (format!("[Puzzle]\n{}[State]\n{}", bare(A), bare(SOLVED_A)), "2:A"),
        (format!("$C\n{}$B\n", bare(A)), "1:C; 2:A; 11:B"),
        (
            format!("```\n{}[Solution]\n{}\n{}{}\n```", bare(A), bare(SOLVED_A), bare(B), &C[..20]),
            "2:A; 22:B; 31:!20 cells*",
        ),
    ]);
}

#[test]
fn a_damaged_grid_is_one_record_and_borrows_nothing() {
    let first_rows = |count: usize| bare(A)[..10 * count].to_owned();
    check(&[
        (first_rows(3) + "\n" + &bare(B), "1:!a grid of 3 rows, where a puzzle has 9; 5:B"),
        (first_rows(6) + "\n" + &bare(B), "1:!a grid of 6 rows*; 8:B"),
        (first_rows(1) + "\n" + &bare(B), "1:!9 cells*; 3:B"),
        (bare(A) + &first_rows(1) + "\n" + &bare(B), "1:!a grid of 10 rows*; 12:B"),
        (without_line(&boxed(A), 2) + &boxed(B), "1:!a grid of 8 rows*; 13:B"),
        (without_line(&grid(A, "#########", "\n"), 5) + "\n" + &bare(B), "1:!*; 8:!*; 12:B"),
        (bare(A).replacen("...\n", "..\n", 1) + &bare(B), "1:!row 2 of the grid has 8 cells, not 9; 10:B"),
        (bare(A).replacen('.', "O", 1) + "\n" + &bare(B), "1:!unexpected letter 'O' (for a zero?) in row 1*; 11:B"),
        (bare(A).replacen('.', "O", 1) + &bare(B), "1:!*; 10:B"),
        (bare(B) + "\n" + &grid(A, "########", ""), "1:B; 11:!row 1 of the grid has 8 cells, not 9"),
    ]);
}

#[test]
fn a_candidate_grid_keeps_its_removals() {
    let marks = |cell: char| if cell == '.' { "123456789".to_owned() } else { cell.to_string() };
    let mut cells: Vec<_> = A.chars().map(marks).collect();
    cells[0] = "*35".to_owned();
    cells[1] = "a13-4".to_owned();
    let row =
        |row: &[String]| format!(": {} :\n", row.chunks(3).map(|part| part.join("  ")).collect::<Vec<_>>().join(" | "));
    let text = format!(".-----.-----.\n{}'-----'-----'\n", cells.chunks(9).map(row).collect::<String>());
    let read = outcome(text, &ReadOptions::default());
    assert!(read.starts_with("1:..3.5....1.34......2.......") && read.len() == 2 + 729, "{read}");
}

/// Each row between what `around` makes of its index.
fn framed(text: &str, around: impl Fn(usize) -> [String; 2]) -> String {
    text.lines().enumerate().map(|(index, row)| around(index).join(row) + "\n").collect()
}

#[test]
fn a_sheet_may_have_labels_margins_and_decimals() {
    let sheet = |puzzle: &str| grid(puzzle, "#,#,#,#,#,#,#,#,#", "").replace('.', "");
    let numbered = |puzzle, first: usize| framed(&sheet(puzzle), |row| [format!("{},", row + first), String::new()]);
    let ruler = ",1,2,3,4,5,6,7,8,9\n";
    check(&[
        (format!(",0,1,2,3,4,5,6,7,8\n{}", numbered(A, 0)), "2:A"),
        (format!("0,1,2,3,4,5,6,7,8\n{}", sheet(A)), "2:A"),
        (format!(",A,B,C,D,E,F,G,H,I\n{}", numbered(A, 1)).replace(',', ";"), "2:A"),
        (
            format!("{ruler}{}{ruler}{},,,,,,,,,\n{ruler}{}", numbered(A, 1), numbered(B, 1), numbered(C, 1)),
            "2:A; 12:B; 23:C",
        ),
        (ruler.to_owned() + &framed(&sheet(A), |row| [format!("Row {},", row + 1), ",".into()]), "2:A"),
        (framed(&sheet(A), |_| [",,".into(), ",,,".into()]), "1:A"),
        (format!("Puzzle 1,,,,,,,,\n{}Puzzle 2,,,,,,,,\n{}", sheet(A), sheet(B)), "2:A; 12:B"),
        (format!("Puzzle 1,,,,,,,,,\n{}", sheet(A).replace('\n', ",\n")), "2:A"),
        (grid(A, "#.0\t#.0\t#.0\t#.0\t#.0\t#.0\t#.0\t#.0\t#.0", "").replace("..0", "NaN"), "1:A"),
        (grid(A, "#,0;#,0;#,0;#,0;#,0;#,0;#,0;#,0;#,0", "").replace(".,0", ""), "1:A"),
        (format!("Sunday,,,,,,,,,\n,,,,,,,,,\n{}", framed(&sheet(A), |_| [",".into(), String::new()])), "3:A"),
        (sheet(A).replacen('\n', ",5\n", 1), "1:!row 1 of the grid has 10 cells, not 9"),
    ]);
}

#[test]
fn empty_cells_may_be_spaces_or_plus_signs() {
    let sparse = format!(".........{}", &A[9..]);
    let expected = format!("1:{sparse}");
    check(&[
        (boxed(&sparse).replace('.', " "), &expected[..]),
        (grid(A, "# # # | # # # | # # #", "------+-------+------\n").replace('.', " ").replace(" \n", "\n"), "1:A"),
        (grid(A, "| # | # | # || # | # | # || # | # | # |\n+---+---+---++---+", "").replace('.', " "), "1:A"),
        (grid(A, "│ #  #  # │ #  #  # │ #  #  # │", "").replace('.', " "), "1:A"),
        (bare(A).replace('.', " "), "1:A"),
        (grid(&sparse, "# # #  # # #  # # #", "\n").replace('.', "+"), &expected),
        (boxed(A).replacen('.', " ", 1), "1:!row 1 of the grid has 8 cells, not 9"),
    ]);
}

#[test]
fn rows_may_share_their_lines_with_code_labels_and_remarks() {
    let spaced = grid(A, "# # # | # # # | # # #", "");
    let rows = |puzzle, blank| nested(puzzle, blank, ",\n  ");
    check(&[
        (format!("a = np.array({})\nb = np.array({})\n", rows(A, "0"), rows(B, "0")), "1:A; 10:B"),
        (format!("int b[9][9] = {};\n", rows(A, "-1").replace('[', "{").replace(']', "}")), "1:A"),
        (format!("board = {}\n", rows(A, "''")), "1:A"),
        (rows(A, "0").replace(',', ".").replace("].", ".]").replace("]]", ".]]"), "1:A"),
        (format!("[\n{},\n]\n", rows(A, "None").trim_matches(['[', ']']).replace("],\n  [", "),\n(")), "2:A"),
        (framed(&bare(A), |row| ["  \"".into(), format!("\" + // row {row}")]), "1:A"),
        (framed(&spaced, |row| [format!("Row {}: ", row + 1), String::new()]), "1:A"),
        (framed(&spaced, |row| [format!("{} | ", row + 1), format!(" | {}", row + 1)]), "1:A"),
        (framed(&bare(A), |row| [format!("{} ", row + 1), String::new()]), "1:A"),
        (format!("{} (24 clues)\n{}  3.0\n", spaced.trim_end(), spaced.trim_end()), "1:A; 10:A"),
        (format!("Seed 123456780\n{}Seed 123456780\n{}", bare(A), bare(B)), "2:A; 12:B"),
        (spaced.replacen("6 .", "6.", 1), "1:A"),
        (spaced.replacen('.', "..", 1), "1:!row 1 of the grid has 10 cells, not 9"),
        (rows(A, "0").replacen("0, 7]", "0,]", 1), "1:!row 1 of the grid has 8 cells, not 9"),
    ]);
}

#[test]
fn digits_from_zero_are_not_read_without_their_zeros() {
    let lowered: String =
        B.chars().map(|cell| cell.to_digit(10).map_or('.', |digit| (b'/' + digit as u8) as char)).collect();
    check(&[(format!("$A\n{lowered}\n{lowered} easy\n"), "1:A; 2:!*0 to 8*; 3:!*0 to 8*")]);
    for blank in ["null", "-1", "None", "\"\""] {
        check(&[", ", ",\n"].map(|gap| (nested(&lowered, blank, gap), "1:!*null*0 to 8*")));
    }
    check(&[(grid(&lowered, "#,#,#,#,#,#,#,#,#", "").replace('.', ""), "1:!*0 to 8*")]);
}
