//! Checks subset exclusion.

use super::als::{HeldDigits, almost_locked, open_cells};
use super::links::in_one_house;
use super::{Inference, Ruling, ensure};
use crate::board::{Candidate, CandidateSet, Digit};
use crate::step::Technique;
use crate::step::patterns::exclusion::Exclusion;

pub(super) fn exclusion(Inference { grid, technique, .. }: Inference<'_>, proof: &Exclusion) -> Ruling<CandidateSet> {
    let &Exclusion { stem, ref leaves } = proof;
    let only_cells = leaves.iter().all(|leaf| leaf.0.len() == 1);
    let has_name = match technique {
        Technique::AlignedPairExclusion => only_cells && stem.len() == 2 && in_one_house(stem),
        Technique::AlignedTripleExclusion => only_cells && stem.len() == 3 && in_one_house(stem),
        Technique::SubsetExclusion => only_cells,
        _ => technique == Technique::SubsetExclusionAls,
    };
    ensure!(has_name && matches!(stem.len(), 2 | 3), "the stem and leaves are not a {technique}");
    ensure!(stem.is_subset_of(grid.open()), "a stem cell is filled");
    for &leaf in leaves {
        ensure!(!leaf.0.intersects(stem), "a leaf overlaps the stem");
        if leaf.0.len() == 1 { open_cells(grid, leaf) } else { almost_locked(grid, leaf) }?;
    }
    let mut assignments = vec![Vec::new()];
    for cell in stem {
        let choices = grid.candidates(cell).iter().map(|digit| Candidate::new(cell, digit));
        assignments = choices.flat_map(|c| assignments.iter().map(move |rest| [&rest[..], &[c]].concat())).collect();
    }
    let possible = assignments.into_iter().filter(|assignment| {
        let takes =
            |cell, digit| assignment.iter().any(|given: &Candidate| given.digit == digit && given.cell.sees(cell));
        let starves = |&(cells, digits): &HeldDigits| {
            let stays = |&digit: &Digit| (cells & grid.positions(digit)).iter().any(|cell| !takes(cell, digit));
            digits.iter().filter(stays).count() < cells.len()
        };
        !assignment.iter().any(|given| takes(given.cell, given.digit)) && !leaves.iter().any(starves)
    });
    Ok(CandidateSet([stem; 9]) - possible.flatten().collect())
}
