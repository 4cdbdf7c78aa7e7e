//! Serves singles in the order in which they arose, as HoDoKu does.
//!
//! The order decides how many singles are hidden when they are taken, and so moves the score of almost every puzzle.

use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, Grid, House};
use crate::step::patterns::basics::Single;
use crate::step::{Deduction, Technique};
use crate::techniques::singles::{alone_in_a_house, house_where_alone, naked_cells, only_candidate};

#[derive(Debug)]
pub(super) struct SinglesQueue {
    /// How many places each digit has in each house.
    places: [[u8; 27]; 9],
    /// Each digit and house at the moment that one place was left. That happens once, so there are at most 243.
    lone: [(Digit, House); 256],
    first: u8,
    end: u8,
    /// When each cell last lost a candidate.
    touched: [u16; 81],
    clock: u16,
}

impl SinglesQueue {
    /// Acts as if the digits had been entered in reading order, and any other candidates removed after that.
    #[inline(always)]
    pub(super) fn new(grid: &Grid) -> Self {
        let mut queue = Self {
            places: [[9; 27]; 9],
            lone: [Default::default(); 256],
            first: 0,
            end: 0,
            touched: [0; 81],
            clock: 0,
        };
        let mut entered = [Digit::default(); 81];
        Digit::all().for_each(|digit| grid.placed(digit).iter().for_each(|cell| entered[cell] = digit));
        let mut replay = Grid::BLANK;
        for cell in !grid.open() {
            queue.place(&mut replay, Candidate::new(cell, entered[cell]));
        }
        let removed = *replay.all_candidates() - *grid.all_candidates();
        queue.remove(&mut replay, &removed);
        queue
    }

    /// Applies a deduction to the grid.
    pub(super) fn apply(&mut self, grid: &mut Grid, deduction: &Deduction) {
        self.remove(grid, &deduction.removals);
        deduction.placements.iter().for_each(|placed| self.place(grid, placed));
    }

    fn remove(&mut self, grid: &mut Grid, removals: &CandidateSet) {
        removals.iter().for_each(|Candidate { cell, digit }| self.strike(grid, cell, digit));
    }

    #[inline(always)]
    pub(super) fn place(&mut self, grid: &mut Grid, Candidate { cell, digit }: Candidate) {
        for peer in grid.positions(digit) & cell.peers() {
            self.strike(grid, peer, digit);
        }
        for other in grid.candidates(cell) {
            self.strike(grid, cell, other);
        }
        grid.fill_cleared(cell, digit);
    }

    /// Free of branches, since whether a count reaches one cannot be predicted.
    #[inline(always)]
    fn strike(&mut self, grid: &mut Grid, cell: Cell, digit: Digit) {
        grid.remove(cell, digit);
        self.clock += 1;
        self.touched[cell] = self.clock;
        let mut end = self.end;
        for house in cell.houses() {
            let left = &mut self.places[digit][house];
            *left -= 1;
            self.lone[usize::from(end)] = (digit, house);
            end += u8::from(*left == 1);
        }
        self.end = end;
    }

    /// The oldest single of one of the three kinds.
    #[inline(always)]
    pub(super) fn oldest(&mut self, technique: Technique, grid: &Grid) -> Option<Single> {
        match technique {
            Technique::FullHouse => {
                let last = self.oldest_naked(grid, naked_cells(grid) & alone_in_a_house(grid.open()))?;
                Some(Single::LastCell(last, house_where_alone(grid.open(), last.cell)))
            }
            Technique::NakedSingle => self.oldest_naked(grid, naked_cells(grid)).map(Single::Naked),
            _ => self.oldest_hidden(grid),
        }
    }

    /// What [`Self::oldest`] gives first when asked for a full house, a naked single and a hidden single in turn, with
    /// the number of that turn.
    #[inline(always)]
    pub(super) fn easiest(&mut self, grid: &Grid) -> Option<(usize, Candidate)> {
        let naked = naked_cells(grid);
        if naked.is_empty() {
            return Some((2, self.oldest_hidden(grid)?.candidate()));
        }
        let last = naked & alone_in_a_house(grid.open());
        let cells = std::hint::select_unpredictable(last.is_empty(), naked, last);
        Some((usize::from(last.is_empty()), self.oldest_naked(grid, cells)?))
    }

    #[inline(always)]
    fn oldest_naked(&self, grid: &Grid, cells: CellSet) -> Option<Candidate> {
        let oldest = cells.iter().map(|cell| usize::from(self.touched[cell]) << 8 | cell.index()).min()?;
        Some(only_candidate(grid, Cell::new(oldest & 0xff)))
    }

    #[inline(always)]
    fn oldest_hidden(&mut self, grid: &Grid) -> Option<Single> {
        while self.first < self.end {
            let (digit, house) = self.lone[usize::from(self.first)];
            if let Some(cell) = (grid.positions(digit) & house.cells()).first() {
                return Some(Single::Hidden(Candidate::new(cell, digit), house));
            }
            self.first += 1;
        }
        None
    }
}
