//! Aligned triplet exclusion: finds the first pair with a third cell that removes something, and leaves the step to
//! the ordered rule.
//!
//! A triplet loses a candidate when every assignment that uses it would empty an excluder: a small cell, of two or three
//! candidates, that sees all three. Sudoku Explainer asks for two excluders, and three cells with two common peers lie,
//! with all such peers, in one band or stack. So the search goes chute by chute, where a set of cells is 27 bits:
//!
//! ```text
//!  0  1  2 |  3  4  5 |  6  7  8
//!  9 10 11 | 12 13 14 | 15 16 17        a band by rows, or a stack by columns
//! 18 19 20 | 21 22 23 | 24 25 26
//! ```
//!
//! Three cheap conditions leave few triplets to try. Whatever two of the cells take must forbid one and the same digit
//! to the third. Two excluders must hold only digits of the triplet: with one, there would be a naked subset or a wing.
//! And a cell or an excluder must have changed since the last search that failed.

use fearless_simd::{u16x16, u32x8};

use crate::base::simd::*;
use crate::board::{CandidateSet, Cell, CellSet, Grid, bits};
use crate::scales::se::hint::Hint;
use crate::scales::se::patterns::exclusion::{exclude, extend_pair, small_cells};

/// The cells of each band by rows, and of each stack by columns.
static CHUTES: [[Cell; 27]; 6] = {
    let mut chutes = [[Cell::new(0); 27]; 6];
    let mut cell = 0;
    while cell < 81 {
        chutes[cell / 27][cell % 27] = Cell::new(cell);
        chutes[3 + cell / 27][cell % 27] = Cell::at(cell % 9, cell / 9);
        cell += 1;
    }
    chutes
};

/// The peers of each place of a chute, within it.
static PEERS: [u32; 32] = {
    let mut peers = [0; 32];
    let mut place = 0;
    while place < 27 {
        peers[place] = (0o777 << (place / 9 * 9) | 0o007_007_007 << (place % 9 / 3 * 3)) & !(1 << place);
        place += 1;
    }
    peers
};

/// The same, with a lane for each place.
static PEER_LANES: [[u16; 32]; 27] = {
    let mut lanes = [[0; 32]; 27];
    let mut pair = 0;
    while pair < 27 * 27 {
        lanes[pair / 27][pair % 27] = ((PEERS[pair / 27] >> (pair % 27) & 1) as u16).wrapping_neg();
        pair += 1;
    }
    lanes
};

/// A band or stack. Its sets have a bit for each place.
#[derive(Default)]
struct Chute {
    digits: [u16; 32],
    open: u32,
    small: u32,
    changed: u32,
}

/// `barren` holds the candidates at the last call that found nothing.
pub(super) fn first<S: Simd>(simd: S, grid: &Grid, barren: &mut CandidateSet) -> Option<Hint> {
    vectorize!(simd, {
        let (small, changed) = (small_cells(grid), (*barren - *grid.all_candidates()).cells());
        let mut first_pair = None;
        for cells in &CHUTES {
            let chute = Chute::new(grid, cells, small, changed);
            if chute.changed & chute.open == 0 {
                continue;
            }
            chute.suspects(
                simd,
                #[inline(always)]
                |places| {
                    let triplet = [cells[places[0]], cells[places[1]], cells[places[2]]];
                    if chute.has_exclusion(simd, places).unwrap_or_else(|| exclude(grid, triplet, small).is_some()) {
                        first_pair = pairs_leading_to(triplet, small).chain(first_pair).min();
                    }
                },
            );
        }
        let Some((later, earlier)) = first_pair else {
            *barren = *grid.all_candidates();
            return None;
        };
        extend_pair(grid, earlier, later, small)
    })
}

/// The pairs that the ordered rule extends to this triplet, each as it sorts them: by the later cell first.
fn pairs_leading_to([a, b, c]: [Cell; 3], small: CellSet) -> impl Iterator<Item = (Cell, Cell)> {
    [(a, b, c), (a, c, b), (b, c, a)]
        .into_iter()
        .filter(move |&(one, other, third)| small.contains(third) && (third.sees(one) || third.sees(other)))
        .map(|(one, other, _)| (one.max(other), one.min(other)))
}

/// Two vectors for each set of digits. The first of one cell and the second of another give every pair a lane:
///
/// ```text
/// lane           0 1 2 3 4   5 6 7 8 9   10 11 12 13 14   15
/// first of 147   1 1 1 1 1   4 4 4 4 4    7  7  7  7  7    -
/// second of 258  2 5 8 - -   2 5 8 - -    2  5  8  -  -    -
/// ```
static ASSIGNMENTS: [[[u16; 16]; 2]; 512] = {
    let mut lanes = [[[0; 16]; 2]; 512];
    let mut entry = 0;
    while entry < 512 * 15 {
        let (digits, lane) = (entry / 15, entry % 15);
        lanes[digits][0][lane] = nth_digit(digits as u16, lane / 5);
        lanes[digits][1][lane] = nth_digit(digits as u16, lane % 5);
        entry += 1;
    }
    lanes
};

const fn nth_digit(digits: u16, nth: usize) -> u16 {
    if nth == 0 { digits & digits.wrapping_neg() } else { nth_digit(digits & digits.wrapping_sub(1), nth - 1) }
}

impl Chute {
    #[inline(always)]
    fn new(grid: &Grid, cells: &[Cell; 27], small: CellSet, changed: CellSet) -> Self {
        let mut chute = Self::default();
        for (place, &cell) in cells.iter().enumerate() {
            chute.digits[place] = grid.candidates(cell).bits();
            chute.open |= u32::from(chute.digits[place] != 0) << place;
            chute.small |= u32::from(small.contains(cell)) << place;
            chute.changed |= u32::from(changed.contains(cell)) << place;
        }
        chute
    }

    /// Visits the places of each triplet that passes the cheap conditions.
    #[inline(always)]
    fn suspects<S: Simd>(&self, simd: S, mut visit: impl FnMut([usize; 3])) {
        let all_if = |condition: bool| u32::from(condition).wrapping_neg();
        for one in bits(self.open) {
            let (mut forbidden, mut others) = ([0; 32], 0);
            for half in (one + 1) / 16..2 {
                let from = 16 * half;
                let digits = self.always_forbidden(simd, one, from);
                digits.store_slice(&mut forbidden[from..from + 16]);
                others |= ((!digits.simd_eq(0)).to_bitmask() as u32) << from;
            }
            for other in bits(others & self.open & !1 << one) {
                let (pair, excluders) = (1 << one | 1 << other, PEERS[one] & PEERS[other] & self.small);
                // The rule meets a triplet only if one of the three is small and sees another.
                let met_through = |place: usize| {
                    all_if(self.small >> place & 1 == 1) & (PEERS[place] | all_if(PEERS[place] & pair != 0))
                };
                let met = (self.small & (PEERS[one] | PEERS[other])) | met_through(one) | met_through(other);
                let holders = !self.within(simd, !forbidden[other]) & !pair;
                for third in bits(met & holders & seeing_two(simd, excluders)) {
                    let within = self.within(simd, self.digits[one] | self.digits[other] | self.digits[third]);
                    let excluders = within & excluders & PEERS[third];
                    if (excluders.count_ones() >= 2) & ((excluders | pair | 1 << third) & self.changed != 0) {
                        visit([one, other, third]);
                    }
                }
            }
        }
    }

    /// For the pair of `one` with each of 16 places, the digits that four of its assignments all forbid to some third
    /// cell. An assignment forbids its own digits, and what it leaves an excluder if that is just one. An impossible
    /// assignment forbids all.
    #[inline(always)]
    fn always_forbidden<S: Simd>(&self, simd: S, one: usize, from: usize) -> u16x16<S> {
        let (lanes, none) = (|all: &[u16; 32]| u16x16::from_slice(simd, &all[from..from + 16]), u16x16::splat(simd, 0));
        // Assignments with different digits are the likeliest to disagree.
        let (own, others) = (u16x16::splat(simd, self.digits[one]), lanes(&self.digits));
        let ours = two_of(own, own & !others);
        let theirs = two_of(others, others & !(ours[0] | ours[1]));
        let (mut taken, mut forbidden) = ([none; 4], [none; 4]);
        for assignment in 0..4 {
            let (x, y) = (ours[assignment / 2], theirs[assignment % 2]);
            taken[assignment] = x | y;
            forbidden[assignment] = x | y | x.simd_eq(y).select(lanes(&PEER_LANES[one]), none);
        }
        for excluder in bits(self.small & PEERS[one]) {
            let (digits, seen) = (u16x16::splat(simd, self.digits[excluder]), lanes(&PEER_LANES[excluder]));
            for assignment in 0..4 {
                let rest = digits & !taken[assignment];
                let digit_or_all = rest.simd_eq(none).select(!none, rest);
                forbidden[assignment] |= (rest & (rest - 1)).simd_eq(none).select(digit_or_all & seen, none);
            }
        }
        forbidden[0] & forbidden[1] & forbidden[2] & forbidden[3]
    }

    /// The places that have no candidate but `digits`.
    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, digits: u16) -> u32 {
        let half = |from: usize| {
            (u16x16::from_slice(simd, &self.digits[from..from + 16]) & !digits).simd_eq(0).to_bitmask() as u32
        };
        half(0) | half(16) << 16
    }

    /// Whether some candidate of the base is in no possible assignment, unless the base has too many to tell.
    #[inline(always)]
    fn has_exclusion<S: Simd>(&self, simd: S, base: [usize; 3]) -> Option<bool> {
        // Sorts by the number of candidates, which leaves at most three in the first cell.
        let key = |at: usize| (self.digits[base[at] % 32].count_ones() as usize) << 5 | base[at];
        let (a, b, c) = (key(0), key(1), key(2));
        let (fewest, most) = (a.min(b).min(c), a.max(b).max(c));
        let base = [fewest % 32, (a ^ b ^ c ^ fewest ^ most) % 32, most % 32];
        let digits = |at: usize| self.digits[base[at]];
        if digits(1).count_ones() > 5 {
            return None;
        }
        let lanes = |at: usize| u16x16::from_slice(simd, &ASSIGNMENTS[usize::from(digits(at)) % 512][at]);
        let apart = |one: usize, other: usize| ((PEERS[base[one]] >> base[other] & 1) as u16).wrapping_neg();

        // A lane assigns `x` and `y` to the first two cells, and holds in `z` what the last one may then take.
        let (x, y, none) = (lanes(0), lanes(1), u16x16::splat(simd, 0));
        let mut impossible = x.simd_eq(none) | y.simd_eq(none) | (x & apart(0, 1)).simd_eq(y);
        let mut z = !((x & apart(0, 2)) | (y & apart(1, 2))) & digits(2);
        for excluder in bits(self.small & PEERS[base[0]] & PEERS[base[1]] & PEERS[base[2]]) {
            // The excluder needs a digit beyond `x` and `y`. If it has just one, the last cell may not take that.
            let rest = !(x | y) & self.digits[excluder];
            impossible |= rest.simd_eq(none);
            z &= !(rest & (rest - 1)).simd_eq(none).select(rest, none);
        }
        impossible |= z.simd_eq(none);

        // Each candidate of the three cells should turn up in a possible lane.
        let possible = !impossible.to_bitmask() as u16;
        let mut words = [0; 16];
        impossible.select(none, z).store_slice(&mut words);
        let used_x =
            u32::from(possible & 31 != 0) + u32::from(possible >> 5 & 31 != 0) + u32::from(possible >> 10 != 0);
        let used_y = ((possible | possible >> 5 | possible >> 10) & 31).count_ones();
        let used_z = words.iter().fold(0, |used, z| used | z);
        Some((used_x + used_y < digits(0).count_ones() + digits(1).count_ones()) | (used_z != digits(2)))
    }
}

/// Two of the digits of each lane, `preferred` ones if possible.
#[inline(always)]
fn two_of<S: Simd>(digits: u16x16<S>, preferred: u16x16<S>) -> [u16x16<S>; 2] {
    let first = one_of(digits, preferred);
    [first, one_of(digits & !first, preferred & !first)]
}

#[inline(always)]
fn one_of<S: Simd>(digits: u16x16<S>, preferred: u16x16<S>) -> u16x16<S> {
    let options = preferred.simd_eq(0).select(digits, preferred);
    options & !(options - 1)
}

/// The places that see two or more of `some`.
#[inline(always)]
fn seeing_two<S: Simd>(simd: S, some: u32) -> u32 {
    let mut blind = 0;
    for from in [0, 8, 16, 24] {
        let seen = u32x8::from_slice(simd, &PEERS[from..from + 8]) & some;
        blind |= ((seen & (seen - 1)).simd_eq(0).to_bitmask() as u32) << from;
    }
    !blind
}
