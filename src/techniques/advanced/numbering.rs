//! Numbers the candidates of a position densely, by cell and then digit, so that sets of them are short.

use super::lanes::{Lane, Lanes};
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid, House};
use crate::step::advanced::Node;

#[derive(Debug)]
pub(super) struct Numbering<const W: usize> {
    candidates: Vec<Candidate>,
    lanes: [u16; 729],
    pub(super) in_cell: [Lanes<W>; 81],
    pub(super) of_digit: [Lanes<W>; 9],
    pub(super) in_house: [Lanes<W>; 27],
    /// The candidates, of any digit, in the peers of an open cell.
    pub(super) in_peers: [Lanes<W>; 81],
}

impl<const W: usize> Default for Numbering<W> {
    fn default() -> Self {
        Self {
            candidates: Vec::new(),
            lanes: [0; 729],
            in_cell: [Lanes::EMPTY; 81],
            of_digit: [Lanes::EMPTY; 9],
            in_house: [Lanes::EMPTY; 27],
            in_peers: [Lanes::EMPTY; 81],
        }
    }
}

impl<const W: usize> Numbering<W> {
    #[inline(always)]
    pub(super) fn rebuild(&mut self, grid: &Grid) {
        self.candidates.clear();
        self.of_digit = [Lanes::EMPTY; 9];
        self.in_house = [Lanes::EMPTY; 27];
        for cell in grid.open() {
            let first = self.candidates.len();
            for digit in grid.candidates(cell) {
                let (candidate, lane) = (Candidate::new(cell, digit), self.candidates.len());
                self.candidates.push(candidate);
                self.lanes[candidate] = lane as u16;
                self.of_digit[digit] |= Lanes::of(lane);
            }
            self.in_cell[cell] = Lanes::below(self.candidates.len()) - Lanes::below(first);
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
    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    #[inline(always)]
    pub(super) fn all(&self) -> Lanes<W> {
        Lanes::below(self.len())
    }

    #[inline(always)]
    pub(super) fn candidate(&self, lane: Lane) -> Candidate {
        self.candidates[lane]
    }

    /// The position must have this candidate.
    #[inline(always)]
    pub(super) fn lane(&self, cell: Cell, digit: Digit) -> Lane {
        usize::from(self.lanes[Candidate::new(cell, digit)])
    }

    /// The candidates of `digit` that see `cell`.
    #[inline(always)]
    pub(super) fn seeing(&self, cell: Cell, digit: Digit) -> Lanes<W> {
        self.in_peers[cell] & self.of_digit[digit]
    }

    /// The candidates that are weakly linked to this one.
    #[inline(always)]
    pub(super) fn rivals(&self, lane: Lane) -> Lanes<W> {
        let Candidate { cell, digit } = self.candidate(lane);
        self.seeing(cell, digit) | (self.in_cell[cell] - Lanes::of(lane))
    }

    /// All candidates of some open cells.
    #[inline(always)]
    pub(super) fn in_cells(&self, cells: CellSet) -> Lanes<W> {
        let mut lanes = Lanes::EMPTY;
        for cell in cells {
            lanes |= self.in_cell[cell];
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn places(&self, house: House, digit: Digit) -> Lanes<W> {
        self.in_house[house] & self.of_digit[digit]
    }

    #[inline]
    pub(super) fn candidates(&self, lanes: Lanes<W>) -> CandidateSet {
        lanes.into_iter().map(|lane| self.candidate(lane)).collect()
    }

    /// The digits and the cells of some candidates.
    pub(super) fn node(&self, members: Lanes<W>) -> Node {
        let members = members.into_iter().map(|lane| self.candidate(lane));
        Node { digits: members.clone().map(Candidate::digit).collect(), cells: members.map(Candidate::cell).collect() }
    }
}
