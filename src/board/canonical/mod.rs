//! The minimal lexicographic form: the one puzzle that stands for all its isomorphs.

mod exhaustive;
mod full;
mod rows;
#[cfg(test)]
mod tests;

use super::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, HouseSet, Puzzle, Solution};

/// Cells by row and column.
type Matrix<T> = [[T; 9]; 9];

/// The orders of three things, the unchanged one first and then the swap of the first two.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Set in the code of a cell that has candidates and no digit yet.
const OPEN: u16 = 1 << 9;

impl Puzzle {
    /// The smallest of the puzzle's images under the 3,359,232 × 9! symmetries of Sudoku, read row by row with an empty
    /// cell before 1. Two puzzles have the same form exactly when they are isomorphic. Any grid has one, valid or not.
    ///
    /// Removed candidates are part of the puzzle, and its form keeps them. Its cells are then ordered thus: filled ones
    /// by digit, and after them open ones by their candidates, read as a binary number whose lowest bit is the digit 1.
    /// Digits placed in mid-solve count as givens.
    ///
    /// ```
    /// use sudorate::Puzzle;
    ///
    /// let puzzle: Puzzle = format!("{:.<81}", "7...3").parse()?;
    /// assert_eq!(puzzle.canonical().to_string(), format!("{:.>81}", "1..2"));
    /// # Ok::<(), sudorate::ParsePuzzleError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        if self.removed().is_some() {
            return with_candidates(self);
        }
        let sides = both_sides(self.values());
        let form = if has_clash(self) {
            let codes = self.values().map(|value| 1 << value >> 1);
            exhaustive::minimise(&both_sides(&codes)).map(|row| row.map(value_of))
        } else if self.filled() == CellSet::ALL {
            rows::minimise_full(&sides, &full::best_starts(&sides)).0
        } else {
            rows::minimise(&sides)
        };
        let mut values = [0; 81];
        values.copy_from_slice(form.as_flattened());
        Self::from_values(values)
    }

    /// The puzzle under the symmetry that makes its solution minimal. If several do, the least of the images.
    pub(crate) fn canonical_in(&self, solution: &Solution) -> Self {
        let sides = both_sides(&solution.0.map(Digit::value));
        let starts = full::best_starts(&sides);
        let plain = self.clone().in_position(CellSet::EMPTY, self.removed().unwrap_or(&CandidateSet::EMPTY));
        let images = rows::minimise_full(&sides, &starts).1.map(|symmetry| symmetry.puzzle(&plain));
        images.min_by_key(|image| (*image.values(), image.removed().copied())).expect("some symmetry gives the form")
    }
}

fn with_candidates(puzzle: &Puzzle) -> Puzzle {
    let grid = Grid::new(puzzle);
    let code = |cell| puzzle.get(cell).map_or(OPEN | grid.candidates(cell).bits(), |digit| DigitSet::of(digit).bits());
    let form = exhaustive::minimise(&both_sides(&std::array::from_fn(|index| code(Cell::new(index)))));
    let (mut values, mut removed) = ([0; 81], CandidateSet::EMPTY);
    for (cell, &code) in Cell::all().zip(form.as_flattened()) {
        if code & OPEN == 0 {
            values[cell] = value_of(code);
        } else {
            removed |= CandidateSet::in_cell(cell, DigitSet::from_bits(!code));
        }
    }
    Puzzle::from_values(values).in_position(CellSet::EMPTY, &removed)
}

fn value_of(code: u16) -> u8 {
    DigitSet::from_bits(code).only().map_or(0, Digit::value)
}

/// The grid and its transpose.
fn both_sides<T: Copy>(cells: &[T; 81]) -> [Matrix<T>; 2] {
    let mut sides = [[[cells[0]; 9]; 9]; 2];
    for row in 0..9 {
        for column in 0..9 {
            sides[0][row][column] = cells[row * 9 + column];
            sides[1][column][row] = cells[row * 9 + column];
        }
    }
    sides
}

/// Quicker than `Puzzle::clash`, which also says where.
fn has_clash(puzzle: &Puzzle) -> bool {
    let mut houses_with = [HouseSet::EMPTY; 10];
    let mut clashes = HouseSet::EMPTY;
    for cell in puzzle.filled() {
        let houses = HouseSet::through(cell);
        let seen = &mut houses_with[usize::from(puzzle.values()[cell])];
        clashes |= *seen & houses;
        *seen |= houses;
    }
    !clashes.is_empty()
}

/// The rows that may follow those in `used`: the rest of an unfinished band, else any row of an unused one.
fn next_rows(used: u16) -> u16 {
    let touched = (used | used >> 1 | used >> 2) & 0o111;
    let unfinished = (touched * 7) & !used;
    if unfinished == 0 { 0o777 & !used } else { unfinished }
}
