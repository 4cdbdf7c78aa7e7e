//! Checks tridagons, bivalue oddagons and broken wings.

use super::{Inference, Licence, Ruling, ensure, forcing, links};
use crate::board::{CandidateSet, Cell, CellSet, DigitSet, Grid, House};
use crate::step::patterns::guardians::{BivalueOddagon, BrokenWing, Tridagon, TridagonForcing};

/// Checks that the proof names the guardians, and gives what conflicts with all of them.
fn conflicting(grid: &Grid, named: &CandidateSet, guardians: CandidateSet) -> Ruling<CandidateSet> {
    ensure!(*named == guardians && !guardians.is_empty(), "the guardians are {guardians:?}");
    let conflicts = guardians.iter().map(|guardian| links::weakly_linked(grid, guardian.into()));
    Ok(conflicts.fold(*grid.all_candidates(), |common, conflicts| common & conflicts))
}

fn extras(grid: &Grid, cells: CellSet, digits: DigitSet) -> CandidateSet {
    grid.all_candidates().iter().filter(|extra| cells.contains(extra.cell) && !digits.contains(extra.digit)).collect()
}

/// The proof needs only the position that it is given in: cells may since have lost digits, or been solved with one.
pub(super) fn tridagon(Inference { grid, .. }: Inference<'_>, proof: &Tridagon) -> Ruling<CandidateSet> {
    let &Tridagon { digits, cells, ref guardians, degenerate } = proof;
    ensure!(digits.len() == 3, "a tridagon has three digits");
    let boxes: Vec<_> = (0..9).filter(|&block| House::block(block).cells().intersects(cells)).collect();
    let is_rectangle =
        matches!(boxes[..], [a, b, c, d] if a / 3 == b / 3 && c / 3 == d / 3 && a % 3 == c % 3 && b % 3 == d % 3);
    ensure!(is_rectangle, "the cells do not lie where two bands cross two stacks");
    let mut inversions = 0;
    for block in boxes.into_iter().map(House::block) {
        let inside: Vec<Cell> = (block.cells() & cells).iter().collect();
        ensure!(inside.len() == 3, "{block} has not three of the cells");
        for (upper, lower) in [(inside[0], inside[1]), (inside[0], inside[2]), (inside[1], inside[2])] {
            ensure!(upper.row() != lower.row() && upper.column() != lower.column(), "{upper} and {lower} share a line");
            inversions += usize::from(upper.column() > lower.column());
        }
    }
    ensure!(inversions % 2 == 1, "an even number of the boxes are odd");
    for cell in cells {
        ensure!(grid.value(cell).is_none_or(|digit| digits.contains(digit)), "{cell} is solved as a fourth digit");
    }
    let is_whole = cells.iter().all(|cell| digits.is_subset_of(grid.candidates(cell)));
    ensure!(degenerate != is_whole, "the tridagon is {}degenerate", if is_whole { "not " } else { "" });
    conflicting(grid, guardians, extras(grid, cells, digits))
}

pub(super) fn tridagon_forcing(inference: Inference<'_>, proof: &TridagonForcing) -> Ruling<Licence> {
    tridagon(inference, &proof.tridagon)?;
    forcing::with_guardians(inference, &proof.forcing, &proof.tridagon.guardians)
}

/// Checks that the cells are different and odd in number, and gives each with the next.
fn odd_cycle(cells: &[Cell]) -> Ruling<Vec<[Cell; 2]>> {
    ensure!(cells.len() >= 5 && cells.len() % 2 == 1, "a cycle of {} cells is no oddagon", cells.len());
    ensure!(cells.iter().copied().collect::<CellSet>().len() == cells.len(), "the cycle passes a cell twice");
    Ok((0..cells.len()).map(|at| [cells[at], cells[(at + 1) % cells.len()]]).collect())
}

pub(super) fn bivalue_oddagon(Inference { grid, .. }: Inference<'_>, proof: &BivalueOddagon) -> Ruling<CandidateSet> {
    let &BivalueOddagon { digits, ref cycle, ref guardians } = proof;
    ensure!(digits.len() == 2, "a bivalue oddagon has two digits");
    for [cell, next] in odd_cycle(cycle)? {
        ensure!(cell.sees(next), "{cell} does not see {next}");
        ensure!(digits.is_subset_of(grid.candidates(cell)), "{cell} lacks one of {digits}");
    }
    conflicting(grid, guardians, extras(grid, cycle.iter().copied().collect(), digits))
}

pub(super) fn broken_wing(Inference { grid, .. }: Inference<'_>, proof: &BrokenWing) -> Ruling<CandidateSet> {
    let (cells, houses): (Vec<Cell>, Vec<House>) = proof.cycle.iter().copied().unzip();
    let mut others = CellSet::EMPTY;
    for (pair, house) in odd_cycle(&cells)?.into_iter().map(CellSet::from_iter).zip(houses) {
        let places = super::places(grid, proof.digit, house)?;
        ensure!(pair.is_subset_of(places), "{pair:?} are not places for {} in {house}", proof.digit);
        others |= places - pair;
    }
    conflicting(grid, &proof.guardians, CandidateSet::of(proof.digit, others))
}
