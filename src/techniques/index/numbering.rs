//! Numbers the candidates of a position densely, by cell and then digit, so that sets of them are short.

use super::marks::{Mark, MarkSet};
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid, House};
use crate::step::patterns::chains::Node;

#[derive(Debug)]
pub(crate) struct Numbering<const W: usize> {
    candidates: Vec<Candidate>,
    marks: [u16; 729],
    pub(crate) in_cell: [MarkSet<W>; 81],
    pub(crate) of_digit: [MarkSet<W>; 9],
    pub(crate) in_house: [MarkSet<W>; 27],
    /// The candidates, of any digit, in the peers of an open cell.
    pub(crate) in_peers: [MarkSet<W>; 81],
}

impl<const W: usize> Default for Numbering<W> {
    fn default() -> Self {
        Self {
            candidates: Vec::new(),
            marks: [0; 729],
            in_cell: [MarkSet::EMPTY; 81],
            of_digit: [MarkSet::EMPTY; 9],
            in_house: [MarkSet::EMPTY; 27],
            in_peers: [MarkSet::EMPTY; 81],
        }
    }
}

impl<const W: usize> Numbering<W> {
    #[inline(always)]
    pub(crate) fn rebuild(&mut self, grid: &Grid) {
        self.candidates.clear();
        self.of_digit = [MarkSet::EMPTY; 9];
        self.in_house = [MarkSet::EMPTY; 27];
        for cell in grid.open() {
            let first = self.candidates.len();
            for digit in grid.candidates(cell) {
                let (candidate, mark) = (Candidate::new(cell, digit), self.candidates.len());
                self.candidates.push(candidate);
                self.marks[candidate] = mark as u16;
                self.of_digit[digit] |= MarkSet::of(mark);
            }
            self.in_cell[cell] = MarkSet::below(self.candidates.len()) - MarkSet::below(first);
            for house in cell.houses() {
                self.in_house[house] |= self.in_cell[cell];
            }
        }
        for cell in grid.open() {
            let [row, column, block] = cell.houses();
            let houses = self.in_house[row] | self.in_house[column] | self.in_house[block];
            self.in_peers[cell] = houses - self.in_cell[cell];
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.candidates.len()
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> MarkSet<W> {
        MarkSet::below(self.len())
    }

    #[inline(always)]
    pub(crate) fn candidate(&self, mark: Mark) -> Candidate {
        self.candidates[mark]
    }

    /// The position must have this candidate.
    #[inline(always)]
    pub(crate) fn mark(&self, cell: Cell, digit: Digit) -> Mark {
        usize::from(self.marks[Candidate::new(cell, digit)])
    }

    /// The candidates of `digit` that see `cell`.
    #[inline(always)]
    pub(crate) fn seeing(&self, cell: Cell, digit: Digit) -> MarkSet<W> {
        self.in_peers[cell] & self.of_digit[digit]
    }

    /// The candidates that are weakly linked to this one.
    #[inline(always)]
    pub(crate) fn rivals(&self, mark: Mark) -> MarkSet<W> {
        let Candidate { cell, digit } = self.candidate(mark);
        self.seeing(cell, digit) | (self.in_cell[cell] - MarkSet::of(mark))
    }

    /// All candidates of some open cells.
    #[inline(always)]
    pub(crate) fn in_cells(&self, cells: CellSet) -> MarkSet<W> {
        let mut marks = MarkSet::EMPTY;
        for cell in cells {
            marks |= self.in_cell[cell];
        }
        marks
    }

    #[inline(always)]
    pub(crate) fn places(&self, house: House, digit: Digit) -> MarkSet<W> {
        self.in_house[house] & self.of_digit[digit]
    }

    #[inline]
    pub(crate) fn candidates(&self, marks: MarkSet<W>) -> CandidateSet {
        marks.into_iter().map(|mark| self.candidate(mark)).collect()
    }

    /// The digits and the cells of some candidates.
    pub(crate) fn node(&self, members: MarkSet<W>) -> Node {
        let members = members.into_iter().map(|mark| self.candidate(mark));
        Node { digits: members.clone().map(Candidate::digit).collect(), cells: members.map(Candidate::cell).collect() }
    }
}
