//! Checks patterns of rank 0, whose n truths use up their n links.

use std::collections::BTreeSet;

use super::{Inference, Ruling, ensure};
use crate::board::{CandidateSet, Cell, Digit, DigitSet, Grid, HouseSet};
use crate::step::Technique;
use crate::step::patterns::rank0::{RankZero, Truths};

pub(super) fn rank0(Inference { grid, technique, .. }: Inference<'_>, proof: &RankZero) -> Ruling<CandidateSet> {
    let truths = truths(grid, technique, proof)?;
    let mut links: Vec<_> = proof.cell_links.iter().map(|cell| CandidateSet::in_cell(cell, DigitSet::ALL)).collect();
    for digit in Digit::all() {
        links.extend(proof.house_links[digit].iter().map(|house| CandidateSet::of(digit, house.cells())));
    }
    ensure!(links.len() == truths.len(), "{} links cover {} truths", links.len(), truths.len());
    let mut removals = CandidateSet::EMPTY;
    for candidate in grid.all_candidates().iter() {
        let count = |sets: &[CandidateSet]| sets.iter().filter(|set| set.contains(candidate)).count();
        ensure!(count(&links) >= count(&truths), "no link covers {candidate}");
        if count(&links) > count(&truths) {
            removals.insert(candidate);
        }
    }
    Ok(removals)
}

/// Checks that the truths and links are those of the technique. No two truths of one kind share a candidate.
fn truths(grid: &Grid, technique: Technique, proof: &RankZero) -> Ruling<Vec<CandidateSet>> {
    let linked = proof.house_links.into_iter().fold(HouseSet::EMPTY, |all, houses| all | houses);
    let cells = match proof.truths {
        Truths::Cells(cells) => {
            ensure!(technique == Technique::Msls, "a set of cells is not a {technique}");
            cells
        }
        Truths::Ring { pivots, cells } => {
            let spans_two = |key: fn(Cell) -> usize| pivots.iter().map(key).collect::<BTreeSet<_>>().len() == 2;
            let houses: HouseSet = pivots.iter().flat_map(Cell::houses).collect();
            let is_rectangle =
                pivots.len() == 4 && spans_two(Cell::row) && spans_two(Cell::column) && houses.len() == 8;
            ensure!(technique == Technique::SkLoop && is_rectangle, "the pivots are not those of a {technique}");
            let ring = ((houses - HouseSet::BLOCKS).cells() & (houses & HouseSet::BLOCKS).cells()) - pivots;
            ensure!(cells == ring & grid.open() && linked.is_subset_of(houses), "a cell or a link is off the ring");
            cells
        }
        Truths::Lines(lines, digits) => {
            let (rows, columns) = (HouseSet::ROWS, HouseSet::COLUMNS);
            let crosses = |along, across| lines.is_subset_of(along) && linked.is_subset_of(across);
            let has_size = [lines.len(), digits.len()].iter().all(|size| (3..=5).contains(size));
            let has_name = technique == Technique::MultiFish && (crosses(rows, columns) || crosses(columns, rows));
            ensure!(has_name && has_size, "{digits} in {lines} is not a {technique}");
            let all = digits.iter().flat_map(|digit| lines.iter().map(move |line| (digit, line.cells())));
            let unplaced = all.filter(|&(digit, line)| !grid.placed(digit).intersects(line));
            return Ok(unplaced.map(|(digit, line)| CandidateSet::of(digit, line)).collect());
        }
    };
    ensure!(cells.is_subset_of(grid.open()) && proof.cell_links.is_empty(), "it needs open cells, linked by houses");
    Ok(cells.iter().map(|cell| CandidateSet::in_cell(cell, DigitSet::ALL)).collect())
}
