//! A position as Berthier sees it: 324 variables, of which each must keep one candidate.
//!
//! Variables 0 to 80 are the cells, with a bit for each digit. Variable `81 + 9 * house + digit` has a bit for each cell
//! of the house. A candidate is in four of them, and stays there, alone, once it is placed.

use crate::board::lanes::{FIELD, FIELD_BITS, Packed, WORDS};
use crate::board::{Candidate, Cell, Digit, DigitSet, Grid, House, Solution, bits};

pub(super) const VARIABLES: usize = 324;

/// Where a candidate stands in one of its variables.
#[derive(Clone, Copy)]
pub(super) struct Membership {
    pub(super) variable: u16,
    pub(super) bit: u16,
}

/// The candidates of each variable, by bit.
static MEMBERS: [[Candidate; 9]; VARIABLES] = {
    let mut members = [[Candidate::from_index(0); 9]; VARIABLES];
    let mut entry = 0;
    while entry < 9 * VARIABLES {
        let (variable, bit) = (entry / 9, entry % 9);
        members[variable][bit] = match variable.checked_sub(81) {
            None => Candidate::from_index(entry),
            Some(pair) => Candidate::new(House::new(pair / 9).members()[bit], Digit::from_index(pair % 9)),
        };
        entry += 1;
    }
    members
};

/// For each candidate: its cell, and its digit in its row, column and box.
pub(super) static MEMBERSHIPS: [[Membership; 4]; 729] = {
    let mut memberships = [[Membership { variable: 0, bit: 0 }; 4]; 729];
    let mut entry = 0;
    while entry < 9 * VARIABLES {
        let (variable, bit) = (entry / 9, entry % 9);
        memberships[MEMBERS[variable][bit].index()][variable / 81] =
            Membership { variable: variable as u16, bit: 1 << bit };
        entry += 1;
    }
    memberships
};

/// The candidates of a variable that a mask names.
#[inline]
pub(super) fn members(variable: u16, mask: u16) -> impl Iterator<Item = Candidate> + Clone {
    let members = &MEMBERS[usize::from(variable)];
    bits(mask).map(|bit| members[bit])
}

/// Whether a mask has two candidates or more.
#[inline]
pub(super) fn is_open(mask: u16) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

/// Where rules have left a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    Solved,
    /// A variable is empty.
    Refuted,
}

/// A position without singles: every change places those that it makes. Once refuted, it stays so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Variables {
    pub(super) masks: [u16; VARIABLES],
    is_refuted: bool,
}

/// The variables that have come down to one candidate or none. Each does so at most twice.
struct Narrowed {
    variables: [u16; 2 * VARIABLES + 1],
    len: usize,
}

impl Variables {
    /// From the digits of each cell, the placed ones included.
    fn new(digits: impl Fn(Cell) -> DigitSet) -> Self {
        let mut masks = [0; VARIABLES];
        for cell in Cell::all() {
            for digit in digits(cell) {
                for &Membership { variable, bit } in &MEMBERSHIPS[Candidate::new(cell, digit)] {
                    masks[usize::from(variable)] |= bit;
                }
            }
        }
        Self { masks, is_refuted: false }
    }

    pub(super) fn of_grid(grid: &Grid) -> Self {
        let mut position = Self::new(|cell| grid.value(cell).map_or(grid.candidates(cell), DigitSet::of));
        position.change(|position, narrowed| {
            (0..).zip(position.masks).for_each(|(variable, mask)| narrowed.note(variable, mask));
        });
        position
    }

    /// From a position in which singles have stalled.
    pub(super) fn of_packed(Packed(words): &Packed) -> Self {
        let field = |cell: usize| words[cell % WORDS] >> (FIELD_BITS * (cell / WORDS) as u32) & FIELD;
        Self::new(|cell| DigitSet::from_bits(field(cell.index()) as u16))
    }

    pub(super) fn standing(&self) -> Standing {
        match (self.is_refuted, self.open_cells()) {
            (true, _) => Standing::Refuted,
            (false, 0) => Standing::Solved,
            (false, _) => Standing::Open,
        }
    }

    pub(super) fn open_cells(&self) -> u16 {
        self.cells().iter().map(|&digits| u16::from(is_open(digits))).sum()
    }

    /// The digits of each cell.
    #[inline]
    pub(super) fn cells(&self) -> &[u16; 81] {
        self.masks.first_chunk().expect("the cells come first")
    }

    /// Whether a candidate is there, and not placed.
    #[inline]
    pub(super) fn is_undecided(&self, candidate: Candidate) -> bool {
        let digits = self.cells()[candidate.cell];
        is_open(digits) && digits >> candidate.digit.index() & 1 == 1
    }

    #[inline]
    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.cells().iter().zip(other.cells()).fold(0, |extra, (own, others)| extra | own & !others) == 0
    }

    pub(super) fn place(&mut self, candidate: Candidate) {
        self.change(|position, narrowed| position.strike_linked(candidate, narrowed));
    }

    pub(super) fn remove(&mut self, candidate: Candidate) {
        if self.cells()[candidate.cell] >> candidate.digit.index() & 1 == 1 {
            self.change(|position, narrowed| position.strike(candidate, narrowed));
        }
    }

    /// Removes what `other` lacks.
    pub(super) fn intersect(&mut self, other: &Self) {
        self.change(|position, narrowed| {
            for (cell, kept) in (0..).zip(other.cells()) {
                members(cell, position.masks[usize::from(cell)] & !kept)
                    .for_each(|lost| position.strike(lost, narrowed));
            }
        });
    }

    #[inline]
    fn change(&mut self, change: impl FnOnce(&mut Self, &mut Narrowed)) {
        let mut narrowed = Narrowed { variables: [0; _], len: 0 };
        change(self, &mut narrowed);
        while narrowed.len > 0 && !self.is_refuted {
            narrowed.len -= 1;
            let variable = narrowed.variables[narrowed.len];
            match members(variable, self.masks[usize::from(variable)]).next() {
                Some(single) => self.strike_linked(single, &mut narrowed),
                None => self.is_refuted = true,
            }
        }
    }

    #[inline]
    fn strike_linked(&mut self, candidate: Candidate, narrowed: &mut Narrowed) {
        let rivals = |masks: &[u16; VARIABLES], &Membership { variable, bit }| masks[usize::from(variable)] & !bit;
        // Most calls are for a single that another of its variables has already placed.
        if MEMBERSHIPS[candidate].iter().fold(0, |any, membership| any | rivals(&self.masks, membership)) == 0 {
            return;
        }
        for membership in &MEMBERSHIPS[candidate] {
            members(membership.variable, rivals(&self.masks, membership))
                .for_each(|rival| self.strike(rival, narrowed));
        }
    }

    /// Removes a candidate that is there.
    #[inline]
    fn strike(&mut self, candidate: Candidate, narrowed: &mut Narrowed) {
        for &Membership { variable, bit } in &MEMBERSHIPS[candidate] {
            let mask = &mut self.masks[usize::from(variable)];
            *mask &= !bit;
            narrowed.note(variable, *mask);
        }
    }
}

impl Narrowed {
    /// Writes in any case, since a branch here could not be predicted.
    #[inline]
    fn note(&mut self, variable: u16, mask: u16) {
        self.variables[self.len] = variable;
        self.len += usize::from(!is_open(mask));
    }
}

/// The digits of each cell that need no trial, since they cannot be refuted.
#[derive(Clone, Copy)]
pub(super) struct Exempt([u16; 81]);

impl Exempt {
    /// Under a false assumption, any candidate may fall.
    pub(super) const NONE: Self = Self([0; 81]);

    pub(super) fn new(solution: &Solution) -> Self {
        Self(std::array::from_fn(|cell| 1 << solution.get(Cell::new(cell)).index()))
    }

    #[inline]
    pub(super) fn contains(&self, candidate: Candidate) -> bool {
        self.0[candidate.cell] >> candidate.digit.index() & 1 == 1
    }
}
