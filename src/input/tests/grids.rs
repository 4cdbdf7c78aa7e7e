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
