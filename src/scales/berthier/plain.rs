//! The definitions word for word, on a [`Grid`], to test the engine against.

use crate::board::{Candidate, CandidateSet, Digit, Grid, House};
use crate::step::BraidKind;

/// The candidates of each variable that the grid has not settled.
fn variables(grid: &Grid) -> Vec<CandidateSet> {
    let mut variables: Vec<_> =
        grid.open().iter().map(|cell| CandidateSet::in_cell(cell, grid.candidates(cell))).collect();
    for digit in Digit::all() {
        let open = House::all().filter(|house| !grid.placed(digit).intersects(house.cells()));
        variables.extend(open.map(|house| CandidateSet::of(digit, grid.positions(digit) & house.cells())));
    }
    variables
}

/// Each variable as a list, which is what a search goes through.
fn lists(grid: &Grid) -> Vec<Vec<Candidate>> {
    variables(grid).iter().map(|variable| variable.iter().collect()).collect()
}

fn with(grid: &Grid, candidate: Candidate) -> Grid {
    let mut grid = grid.clone();
    grid.place(candidate.cell, candidate.digit);
    grid
}

/// `None` on a contradiction.
pub(super) fn singles(mut grid: Grid) -> Option<Grid> {
    loop {
        let variables = variables(&grid);
        if variables.iter().any(CandidateSet::is_empty) {
            return None;
        }
        let before = grid.open();
        for single in variables.iter().filter(|variable| variable.len() == 1).flat_map(CandidateSet::iter) {
            if grid.has(single) {
                grid = with(&grid, single);
            }
        }
        if grid.open() == before {
            return Some(grid);
        }
    }
}

/// Whether `length` more variables can end a braid or whip. `grid` has the placements so far, the last being `latest`.
fn can_end(
    kind: BraidKind,
    variables: &[Vec<Candidate>],
    (grid, latest): (&Grid, Candidate),
    lefts: &[Candidate],
    length: usize,
) -> bool {
    variables.iter().any(|variable| {
        let mut kept = variable.iter().filter(|&&candidate| grid.has(candidate));
        let (right, None) = (kept.next(), kept.next()) else { return false };
        let goes_on = |lefts: &[Candidate]| match right {
            None => !variable.iter().any(|placed| grid.placed(placed.digit).contains(placed.cell)),
            Some(&right) => length > 1 && can_end(kind, variables, (&with(grid, right), right), lefts, length - 1),
        };
        match kind {
            BraidKind::Braid => goes_on(&[]),
            BraidKind::Whip => (variable.iter()).any(|&left| {
                latest.is_linked_to(left) && !lefts.contains(&left) && goes_on(&[lefts, &[left]].concat())
            }),
        }
    })
}

/// The candidates with a braid or whip within some length.
pub(super) fn targets(kind: BraidKind, grid: &Grid, length: usize) -> CandidateSet {
    let variables = lists(grid);
    let has_one = |&target: &Candidate| can_end(kind, &variables, (&with(grid, target), target), &[], length);
    grid.all_candidates().iter().filter(has_one).collect()
}

/// B or W of a grid that braids or whips can solve.
pub(super) fn rate(kind: BraidKind, mut grid: Grid) -> u8 {
    let mut longest = 0;
    loop {
        grid = singles(grid).unwrap();
        if grid.is_solved() {
            return longest as u8;
        }
        let mut by_length = (1..).map(|length| (length, targets(kind, &grid, length)));
        let (length, targets) = by_length.find(|(_, targets)| !targets.is_empty()).unwrap();
        longest = longest.max(length);
        grid.remove_all(&targets);
    }
}

/// Where braids of some length, within `trials` nested trials, stall. `None` on a contradiction.
pub(super) fn closure(mut grid: Grid, trials: u8, length: usize) -> Option<Grid> {
    loop {
        grid = singles(grid)?;
        let refuted = match trials.checked_sub(1) {
            None => targets(BraidKind::Braid, &grid, length),
            Some(inner) => (grid.all_candidates().iter())
                .filter(|&assumed| closure(with(&grid, assumed), inner, length).is_none())
                .collect(),
        };
        if refuted.is_empty() {
            return Some(grid);
        }
        grid.remove_all(&refuted);
    }
}
