use super::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet};

/// A position on a solving path: the placed digits and the candidates of the open cells.
///
/// Candidates are held by digit and by cell, since techniques need both views. A filled cell has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    positions: CandidateSet,
    placed: CandidateSet,
    open: CellSet,
    givens: CellSet,
    candidates: [DigitSet; 81],
}

/// For each cell, all digits at its peers and none elsewhere.
static AT_PEERS: [[DigitSet; 81]; 81] = {
    let mut digits = [[DigitSet::EMPTY; 81]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        if Cell::new(pair / 81).peers().bits() >> (pair % 81) & 1 == 1 {
            digits[pair / 81][pair % 81] = DigitSet::ALL;
        }
        pair += 1;
    }
    digits
};

impl Grid {
    /// No digit placed, and every candidate present.
    #[cfg(test)]
    pub(crate) const BLANK: Self = Self {
        positions: CandidateSet([CellSet::ALL; 9]),
        placed: CandidateSet::EMPTY,
        open: CellSet::ALL,
        givens: CellSet::EMPTY,
        candidates: [DigitSet::ALL; 81],
    };

    /// Each open cell gets the digits that no peer holds and that are not `removed`.
    #[inline(always)]
    pub(super) fn start(
        placed: CandidateSet,
        filled: CellSet,
        givens: CellSet,
        removed: Option<&CandidateSet>,
    ) -> Self {
        let mut blocked = removed.copied().unwrap_or_default();
        let mut used = [DigitSet::EMPTY; 27];
        for digit in Digit::all() {
            for cell in placed[digit] {
                blocked[digit] |= cell.peers();
                cell.houses().into_iter().for_each(|house| used[house].insert(digit));
            }
        }
        let open = !filled;
        let mut candidates = [DigitSet::EMPTY; 81];
        for cell in open {
            let [row, column, block] = cell.houses();
            candidates[cell] = !(used[row] | used[column] | used[block]);
        }
        for candidate in removed.into_iter().flat_map(CandidateSet::iter) {
            candidates[candidate.cell].remove(candidate.digit);
        }
        let positions = CandidateSet([open; 9]) - blocked;
        Self { positions, placed, open, givens, candidates }
    }

    #[inline(always)]
    pub(crate) fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell]
    }

    /// The open cells that have `digit` as a candidate.
    #[inline(always)]
    pub(crate) fn positions(&self, digit: Digit) -> CellSet {
        self.positions[digit]
    }

    #[inline(always)]
    pub(crate) fn all_candidates(&self) -> &CandidateSet {
        &self.positions
    }

    #[inline(always)]
    pub(crate) fn has(&self, candidate: Candidate) -> bool {
        self.candidates[candidate.cell].contains(candidate.digit)
    }

    /// The cells filled with `digit`.
    #[inline(always)]
    pub(crate) fn placed(&self, digit: Digit) -> CellSet {
        self.placed[digit]
    }

    #[inline(always)]
    pub(crate) fn value(&self, cell: Cell) -> Option<Digit> {
        self.placed.digits_at(cell).first()
    }

    #[inline(always)]
    pub(crate) fn open(&self) -> CellSet {
        self.open
    }

    #[inline(always)]
    pub(crate) fn givens(&self) -> CellSet {
        self.givens
    }

    #[inline(always)]
    pub(crate) fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// How many times dearer than usual a piece of work is here, for [`Meter::set_weight`](crate::base::meter::Meter).
    ///
    /// Ticks are set for the up to 256 candidates of a usual position. Pencil marks can leave twice as many, and to
    /// follow each candidate through all others, on sets as much wider, grows with the cube. With the 17 digits that an
    /// ordinary puzzle needs, there are never far more.
    #[inline(always)]
    pub(crate) fn work_weight(&self) -> u64 {
        if self.open.len() <= 81 - 17 { 1 } else { ((self.positions.len() as u64).pow(3) / 256_u64.pow(3)).max(1) }
    }

    /// Entry `n` holds the cells with more than `n` candidates.
    #[inline(always)]
    pub(crate) fn cells_with_more_than<const N: usize>(&self) -> [CellSet; N] {
        let mut more = [CellSet::EMPTY; N];
        for cells in self.positions.0 {
            for n in (1..N).rev() {
                let carried = more[n - 1] & cells;
                more[n] |= carried;
            }
            more[0] |= cells;
        }
        more
    }

    #[inline(always)]
    pub(crate) fn bivalue_cells(&self) -> CellSet {
        let [_, several, many] = self.cells_with_more_than();
        several - many
    }

    /// Fills an open cell and removes the digit from its peers. Nothing else follows.
    #[inline(always)]
    pub(crate) fn place(&mut self, cell: Cell, digit: Digit) {
        for cells in &mut self.positions.0 {
            cells.remove(cell);
        }
        self.positions[digit] -= cell.peers();
        // All cells, in vectors, cost less than a loop of uneven length over the peers that have the digit.
        for (candidates, &at_peer) in self.candidates.iter_mut().zip(&AT_PEERS[cell]) {
            *candidates -= at_peer & DigitSet::of(digit);
        }
        self.candidates[cell] = DigitSet::EMPTY;
        self.open.remove(cell);
        self.placed[digit].insert(cell);
    }

    /// As [`Self::place`] for each. If they fill the grid, no candidate needs to be looked at.
    #[inline(always)]
    pub(crate) fn place_all(&mut self, placements: &[Candidate]) {
        if placements.len() < self.open.len() {
            for placed in placements {
                self.place(placed.cell, placed.digit);
            }
        } else {
            placements.iter().for_each(|&placed| self.placed.insert(placed));
            (self.open, self.positions, self.candidates) = (CellSet::EMPTY, CandidateSet::EMPTY, [DigitSet::EMPTY; 81]);
        }
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: Cell, digit: Digit) {
        self.positions[digit].remove(cell);
        self.candidates[cell].remove(digit);
    }

    #[inline(always)]
    pub(crate) fn remove_from(&mut self, digit: Digit, cells: CellSet) {
        for cell in self.positions[digit] & cells {
            self.candidates[cell].remove(digit);
        }
        self.positions[digit] -= cells;
    }

    #[inline(always)]
    pub(crate) fn remove_all(&mut self, candidates: &CandidateSet) {
        for digit in Digit::all() {
            self.remove_from(digit, candidates[digit]);
        }
    }
}
