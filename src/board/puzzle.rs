use std::fmt;
use std::str::FromStr;

use super::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid, House};

/// A puzzle as it was given: its digits, and any candidates ruled out beyond what those digits imply.
///
/// It need not be valid. It prints as 81 cells with `.` for an empty one, or as 729 characters when it rules out
/// candidates.
///
/// ```
/// let text = "7...568.2.6........834.....3...6.....2....94.......2...38..2..7....93..5...7..4.8";
/// let puzzle: sudorate::Puzzle = text.parse()?;
/// assert_eq!(puzzle.clues(), 25);
/// assert_eq!(puzzle.to_string(), text);
/// # Ok::<(), sudorate::ParsePuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// 0 for an empty cell, else 1 to 9.
    values: [u8; 81],
    extras: Option<Box<Extras>>,
}

/// What only a position in mid-solve or a pencil-mark puzzle has.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Extras {
    /// Filled cells that are not givens.
    derived: CellSet,
    removed: CandidateSet,
}

/// Two equal digits in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    digit: Digit,
    house: House,
    cells: [Cell; 2],
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, house, cells: [first, second] } = self;
        write!(f, "{house} has the digit {digit} twice: {first} and {second}")
    }
}

impl Puzzle {
    /// From the cells in reading order.
    ///
    /// ```
    /// use sudorate::{Digit, Puzzle};
    ///
    /// let mut values = [0; 81];
    /// values[10] = 7;
    /// assert!(Puzzle::new(values.map(Digit::new)).to_string().starts_with("..........7."));
    /// ```
    pub fn new(cells: [Option<Digit>; 81]) -> Self {
        Self::from_values(cells.map(|digit| digit.map_or(0, Digit::value)))
    }

    /// From cell values, 0 for an empty cell. Panics on a value above 9.
    #[inline]
    pub(crate) fn from_values(values: [u8; 81]) -> Self {
        assert!(values.iter().fold(0, |most, &value| value.max(most)) <= 9);
        Self { values, extras: None }
    }

    /// From 81 bytes, each a digit or `.`.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        // Branch-free, so that it vectorises.
        let valid = text.iter().fold(true, |valid, &byte| valid & (byte.is_ascii_digit() | (byte == b'.')));
        valid.then(|| Self { values: map_cells(text, |byte| byte.saturating_sub(b'0')), extras: None })
    }

    /// Marks filled cells as placed on the way rather than given, and rules out candidates.
    /// Removals that the digits already imply are dropped.
    pub(crate) fn in_position(self, derived: CellSet, removed: &CandidateSet) -> Self {
        let plain = Self { values: self.values, extras: None };
        let extras =
            Extras { derived: derived & plain.filled(), removed: *removed & *Grid::new(&plain).all_candidates() };
        Self { extras: (extras != Extras::default()).then(|| Box::new(extras)), ..plain }
    }

    /// The digit in a cell, if it has one.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell])
    }

    /// Its digits with one cell changed, all as givens and without pencil marks.
    #[inline]
    pub(crate) fn with(&self, cell: Cell, digit: Option<Digit>) -> Self {
        let mut values = self.values;
        values[cell] = digit.map_or(0, Digit::value);
        Self { values, extras: None }
    }

    /// The number of givens.
    #[inline]
    pub fn clues(&self) -> usize {
        let filled: u8 = self.values.iter().map(|&value| u8::from(value != 0)).sum();
        usize::from(filled) - self.derived().len()
    }

    /// Cell values in reading order, 0 for an empty cell.
    #[inline(always)]
    pub(crate) fn values(&self) -> &[u8; 81] {
        &self.values
    }

    /// Candidates ruled out beyond what the digits imply.
    #[inline(always)]
    pub(crate) fn removed(&self) -> Option<&CandidateSet> {
        self.extras.as_ref().map(|extras| &extras.removed).filter(|removed| !removed.is_empty())
    }

    /// Filled cells that are not givens.
    #[inline(always)]
    pub(crate) fn derived(&self) -> CellSet {
        self.extras.as_ref().map_or(CellSet::EMPTY, |extras| extras.derived)
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> CellSet {
        let mut bits = u128::from(self.values[80] != 0) << 80;
        for (index, &chunk) in self.values.as_chunks::<8>().0.iter().enumerate() {
            // Values are below 16, so adding 0x7f sets a byte's top bit unless it is zero. The product gathers those.
            let tops = (u64::from_le_bytes(chunk) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
            bits |= u128::from(tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
        }
        CellSet::from_bits(bits)
    }

    #[inline(always)]
    pub(crate) fn givens(&self) -> CellSet {
        self.filled() - self.derived()
    }

    /// The filled cells by digit.
    #[inline(always)]
    pub(crate) fn placed(&self) -> CandidateSet {
        let mut placed = CandidateSet::EMPTY;
        for cell in self.filled() {
            placed.0[usize::from(self.values[cell]) - 1].insert(cell);
        }
        placed
    }

    /// The first pair of equal digits in a house.
    pub(crate) fn clash(&self) -> Option<Clash> {
        let placed = self.placed();
        House::all().find_map(|house| {
            Digit::all().find_map(|digit| {
                let mut cells = (placed[digit] & house.cells()).iter();
                Some(Clash { digit, house, cells: [cells.next()?, cells.next()?] })
            })
        })
    }

    /// The 81 cells as text, without the removed candidates.
    #[inline]
    pub(crate) fn ascii(&self) -> [u8; 81] {
        map_cells(&self.values, |value| if value == 0 { b'.' } else { b'0' + value })
    }

    /// Appends the printed form.
    #[inline]
    pub(crate) fn write_to(&self, out: &mut Vec<u8>) {
        let Some(removed) = self.removed() else { return out.extend_from_slice(&self.ascii()) };
        let grid = Grid::new(self);
        let mut marks = *grid.all_candidates() | self.placed();
        // A lone mark would be read as a given, so such a cell also shows the digits that its peers rule out.
        let [any, several] = grid.cells_with_more_than();
        marks |= CandidateSet([any - several; 9]) - *removed;
        let mark = |candidate: Candidate| if marks.contains(candidate) { candidate.digit.ascii() } else { b'.' };
        out.extend((0..729).map(Candidate::from_index).map(mark));
    }

    /// From the digits that each cell may hold. A cell with one digit is a given.
    pub(crate) fn from_marks(marks: &CandidateSet) -> Self {
        let mut values = [0; 81];
        for cell in Cell::all() {
            values[cell] = marks.digits_at(cell).only().map_or(0, Digit::value);
        }
        Self::from_values(values).in_position(CellSet::EMPTY, &(CandidateSet([CellSet::ALL; 9]) - *marks))
    }
}

impl Grid {
    /// A puzzle's starting position.
    #[inline(always)]
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self::start(puzzle.placed(), puzzle.filled(), puzzle.givens(), puzzle.removed())
    }
}

/// As `array::map`, which vectorises only when the optimiser happens to inline it.
#[inline(always)]
fn map_cells<T: Copy>(cells: &[T; 81], byte: impl Fn(T) -> u8) -> [u8; 81] {
    let mut bytes = [0; 81];
    for index in 0..81 {
        bytes[index] = byte(cells[index]);
    }
    bytes
}

/// Why some text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePuzzleError {
    /// The text has this many characters, not 81 or 729.
    #[error("{0} characters, where a puzzle has 81 cells or 729 pencil marks")]
    Length(usize),
    /// A character cannot stand where it does.
    #[error("unexpected {found:?} at character {position}")]
    #[non_exhaustive]
    Character {
        /// The character.
        found: char,
        /// Its position, from 1.
        position: usize,
    },
}

/// Reads either printed form, with `.` or `0` for an empty cell or a missing mark.
impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let length = text.chars().count();
        let fits = |index: usize, found: char| match found {
            '.' | '0' => true,
            '1'..='9' => length != 729 || found as u8 == Candidate::from_index(index).digit.ascii(),
            _ => false,
        };
        if let Some((index, found)) = text.chars().enumerate().find(|&(index, found)| !fits(index, found)) {
            return Err(ParsePuzzleError::Character { found, position: index + 1 });
        }
        if length == 729 {
            let marks = (0..729).filter(|&index| text.as_bytes()[index] > b'0').map(Candidate::from_index);
            return Ok(Self::from_marks(&marks.collect()));
        }
        text.as_bytes().try_into().ok().and_then(Self::from_ascii).ok_or(ParsePuzzleError::Length(length))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}

/// A completed grid. Prints as 81 digits. [`Rater::solve`](crate::Rater::solve) has an example.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Solution(pub(crate) [Digit; 81]);

impl Solution {
    /// The digit in a cell.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Digit {
        self.0[cell]
    }

    #[inline]
    pub(crate) fn ascii(&self) -> [u8; 81] {
        map_cells(&self.0, Digit::ascii)
    }

    /// The puzzle whose givens are these cells of the solution.
    pub(crate) fn puzzle(&self, givens: CellSet) -> Puzzle {
        let mut values = [0; 81];
        givens.iter().for_each(|cell| values[cell] = self.get(cell).value());
        Puzzle { values, extras: None }
    }

    /// The 81 true candidates.
    #[inline]
    pub(crate) fn candidates(&self) -> CandidateSet {
        Cell::all().map(|cell| Candidate::new(cell, self.get(cell))).collect()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.ascii()))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::generate::Generator;

    #[test]
    fn the_printed_form_keeps_removed_candidates_and_makes_no_given_of_a_naked_single() {
        let mut with_singles = 0;
        for index in 0..100 {
            let ((puzzle, solution), mut random) =
                (Generator::new(3).puzzle_and_solution(index), Random::new(4, index));
            let some: CandidateSet = (0..100).map(|_| Candidate::from_index(random.below(729))).collect();
            let puzzle = puzzle.in_position(CellSet::EMPTY, &(some - solution.candidates()));
            assert_eq!(puzzle.to_string().parse(), Ok(puzzle.clone()));
            let [any, several] = Grid::new(&puzzle).cells_with_more_than();
            with_singles += usize::from(any != several);
        }
        assert!(with_singles > 20);
    }
}
