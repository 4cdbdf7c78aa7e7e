use super::{Candidate, CandidateSet, Cell, CellSet, Digit, Puzzle, Solution};
use crate::base::random::Random;

/// One of the 3,359,232 × 9! symmetries of Sudoku: an order of bands, rows, stacks and columns, a transposition or
/// none, and a relabelling of the digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Isomorph {
    pub(super) cells: [Cell; 81],
    pub(super) digits: [Digit; 9],
}

impl Isomorph {
    /// Each symmetry is equally likely.
    pub(crate) fn random(random: &mut Random) -> Self {
        let transposed = random.below(2) == 1;
        let (rows, columns) = (random_lines(random), random_lines(random));
        let mut digits = std::array::from_fn(Digit::from_index);
        random.shuffle(&mut digits);
        let cells = std::array::from_fn(|index| {
            let (row, column) = (rows[index / 9], columns[index % 9]);
            if transposed { Cell::at(column, row) } else { Cell::at(row, column) }
        });
        Self { cells, digits }
    }

    /// Where a cell goes.
    #[inline]
    pub(crate) fn cell(&self, cell: Cell) -> Cell {
        self.cells[cell]
    }

    /// What a digit becomes.
    #[inline]
    pub(crate) fn digit(&self, digit: Digit) -> Digit {
        self.digits[digit]
    }

    #[inline]
    pub(crate) fn candidate(&self, candidate: Candidate) -> Candidate {
        Candidate::new(self.cell(candidate.cell), self.digit(candidate.digit))
    }

    pub(crate) fn candidates(&self, candidates: &CandidateSet) -> CandidateSet {
        candidates.iter().map(|candidate| self.candidate(candidate)).collect()
    }

    /// The puzzle's image, with its removed candidates and the digits placed on the way.
    pub(crate) fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        let mut values = [0; 81];
        for cell in puzzle.filled() {
            values[self.cell(cell)] = puzzle.get(cell).map_or(0, |digit| self.digit(digit).value());
        }
        let image = Puzzle::from_values(values);
        let derived: CellSet = puzzle.derived().iter().map(|cell| self.cell(cell)).collect();
        match puzzle.removed() {
            None if derived.is_empty() => image,
            removed => image.in_position(derived, &self.candidates(removed.unwrap_or(&CandidateSet::EMPTY))),
        }
    }

    pub(crate) fn solution(&self, solution: &Solution) -> Solution {
        let mut image = *solution;
        Cell::all().for_each(|cell| image.0[self.cell(cell)] = self.digit(solution.get(cell)));
        image
    }
}

/// An order of nine lines that keeps each three together.
fn random_lines(random: &mut Random) -> [usize; 9] {
    let mut chutes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut chutes);
    chutes.iter_mut().for_each(|lines| random.shuffle(lines));
    std::array::from_fn(|line| chutes[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Grid;
    use crate::generate::Generator;

    #[test]
    fn peers_stay_peers() {
        for index in 0..20 {
            let isomorph = Isomorph::random(&mut Random::new(1, index));
            for cell in Cell::all() {
                let images: CellSet = cell.peers().iter().map(|peer| isomorph.cell(peer)).collect();
                assert_eq!(images, isomorph.cell(cell).peers());
            }
        }
    }

    #[test]
    fn a_position_keeps_its_candidates_and_givens() {
        let puzzle = Generator::new(1).puzzle(0);
        let removed = Grid::new(&puzzle).all_candidates().iter().step_by(7).collect();
        let derived = puzzle.filled().iter().take(3).collect();
        let position = puzzle.in_position(derived, &removed);
        let isomorph = Isomorph::random(&mut Random::new(2, 0));
        let image = isomorph.puzzle(&position);
        assert_eq!(*Grid::new(&image).all_candidates(), isomorph.candidates(Grid::new(&position).all_candidates()));
        assert_eq!(image.givens(), position.givens().iter().map(|cell| isomorph.cell(cell)).collect());
    }
}
