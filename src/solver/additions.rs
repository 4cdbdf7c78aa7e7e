//! Which single clues would give a grid exactly one solution.
//!
//! Such a clue is a candidate that occurs in exactly one of the grid's solutions. Most grids that are a clue short of a
//! puzzle have few solutions, so one search lists them all and settles every candidate. Where there are many, the first
//! ones still show that most candidates occur twice. Each of the rest gets a search of its own, and the solutions that it
//! meets count for all candidates in them.

use std::collections::VecDeque;

use super::search::Visitor;
use super::{Solutions, Solver};
use crate::board::lanes::{FIELD, FIELD_BITS, Packed, WORDS};
use crate::board::{Candidate, Cell, Digit, Grid, Puzzle, Solution, bits};

/// Solutions after which listing gives way to trying the candidates that are left. It changes no answer.
const LISTED: u32 = 128;
/// A search's owner is its grid's index above a candidate's word and bit, or above this for the listing.
const LISTING: u32 = 1023;

/// What has been seen of one grid's solutions.
#[derive(Default)]
struct Occurrences {
    root: Packed,
    listed: u32,
    once: Packed,
    twice: Packed,
    /// Candidates that may need a search of their own.
    untried: Packed,
    /// The solutions that were the first to hold some candidate.
    witnesses: Vec<Packed>,
    /// Whether a search gave up.
    is_lost: bool,
}

struct AdditionSearch<'a> {
    grids: &'a [Puzzle],
    seen: Vec<Occurrences>,
    /// The grids with untried candidates. They take turns, so that a search can profit from the one before it.
    crowded: VecDeque<usize>,
}

impl Visitor for AdditionSearch<'_> {
    fn next(&mut self) -> Option<(u32, Packed)> {
        while let Some(grid) = self.crowded.pop_front() {
            let Occurrences { root, twice, untried, .. } = &mut self.seen[grid];
            if let Some(word) = (0..WORDS).find(|&word| untried.0[word] & !twice.0[word] != 0) {
                let (bit, mut assumed) = ((untried.0[word] & !twice.0[word]).trailing_zeros(), *root);
                untried.0[word] &= !(1 << bit);
                assumed.0[word] &= !(FIELD << (bit / FIELD_BITS * FIELD_BITS)) | 1 << bit;
                self.crowded.push_back(grid);
                return Some(((grid as u32) << 10 | (word as u32) << 5 | bit, assumed));
            }
        }
        let grid = self.seen.len();
        let root = Packed::new(self.grids.get(grid)?);
        self.seen.push(Occurrences { root, ..Occurrences::default() });
        Some(((grid as u32) << 10 | LISTING, root))
    }

    fn solution(&mut self, owner: u32, solution: &Packed) -> bool {
        let (grid, assumed) = ((owner >> 10) as usize, owner & LISTING);
        let seen = &mut self.seen[grid];
        // Two searches can meet the same solution. Unless it is a witness, all its candidates count twice already.
        if assumed == LISTING || !seen.witnesses.contains(solution) {
            let before = seen.once;
            for word in 0..WORDS {
                seen.twice.0[word] |= seen.once.0[word] & solution.0[word];
                seen.once.0[word] |= solution.0[word];
            }
            seen.witnesses.extend((seen.once != before).then_some(*solution));
        }
        if assumed != LISTING {
            return seen.twice.0[assumed as usize >> 5] >> (assumed & 31) & 1 == 1;
        }
        seen.listed += 1;
        if seen.listed == LISTED {
            let position = Grid::new(&self.grids[grid]);
            for cell in position.open() {
                let (word, shift) = place_of(cell);
                seen.untried.0[word] |= u32::from(position.candidates(cell).bits()) << shift;
            }
            self.crowded.push_back(grid);
        }
        seen.listed >= LISTED
    }

    fn give_up(&mut self, owner: u32) {
        self.seen[(owner >> 10) as usize].is_lost = true;
    }
}

/// A cell's word, and the lowest bit of its field.
fn place_of(cell: Cell) -> (usize, u32) {
    (cell.index() % WORDS, (cell.index() / WORDS) as u32 * FIELD_BITS)
}

impl Solver {
    /// For each grid in turn, hands `found` its index with every clue that would leave one solution, and that solution.
    /// No clue at all comes first, and then the clues by cell and digit. The grids have no pencil marks.
    pub(crate) fn each_addition(
        &mut self,
        grids: &[Puzzle],
        mut found: impl FnMut(usize, Option<Candidate>, Solution),
    ) {
        let mut search = AdditionSearch { grids, seen: Vec::with_capacity(grids.len()), crowded: VecDeque::new() };
        self.explore(&mut search);
        for (index, (grid, seen)) in grids.iter().zip(&search.seen).enumerate() {
            if seen.is_lost {
                self.plain_additions(grid).into_iter().for_each(|(added, solution)| found(index, added, solution));
                continue;
            }
            if seen.listed == 1 {
                found(index, None, seen.witnesses[0].solution());
            }
            for cell in !grid.filled() {
                let (word, shift) = place_of(cell);
                for digit in bits((seen.once.0[word] & !seen.twice.0[word]) >> shift & FIELD) {
                    let witness = seen.witnesses.iter().find(|witness| witness.0[word] >> shift >> digit & 1 == 1);
                    let solution = witness.expect("what occurs has a witness").solution();
                    found(index, Some(Candidate::new(cell, Digit::from_index(digit))), solution);
                }
            }
        }
    }

    fn plain_additions(&mut self, grid: &Puzzle) -> Vec<(Option<Candidate>, Solution)> {
        let additions: Vec<_> = [None].into_iter().chain(Grid::new(grid).all_candidates().iter().map(Some)).collect();
        let with =
            |added: &Option<Candidate>| added.map_or_else(|| grid.clone(), |it| grid.with(it.cell, Some(it.digit)));
        let mut answers = vec![Solutions::None; additions.len()];
        self.solve_each(&additions.iter().map(with).collect::<Vec<_>>(), &mut answers);
        additions.into_iter().zip(answers).filter_map(|(added, answer)| Some((added, answer.unique()?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::Isa;
    use crate::generate::Generator;

    #[test]
    fn additions_are_those_of_solving_each_grid() {
        // Three digits need the same two cells, which only the slower search finds.
        let lost = "...123......................1........2........3.........1........2........3......".parse().unwrap();
        let mut grids = vec![lost];
        for puzzle in Generator::new(2).puzzles(0..3) {
            let fewer = puzzle.filled().iter().map(|cell| puzzle.with(cell, None));
            grids.extend(fewer.chain([puzzle.clone(), puzzle.with(Cell::new(0), Digit::new(1))]));
        }
        let counts = Solver::default().count_each(&grids[1..], LISTED.into(), &mut Default::default()).unwrap();
        assert!(
            counts.contains(&LISTED.into())
                && counts.contains(&1)
                && counts.iter().any(|count| (2..50).contains(count))
        );
        let solver = &mut Solver::default();
        let expected: Vec<_> = grids.iter().map(|grid| solver.plain_additions(grid)).collect();
        for isa in Isa::all_widths() {
            let mut found = vec![Vec::new(); grids.len()];
            Solver::new(isa).each_addition(&grids, |grid, added, solution| found[grid].push((added, solution)));
            assert_eq!(found, expected);
        }
    }
}
