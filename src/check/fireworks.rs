//! Checks triple and quadruple fireworks.

use super::{Inference, Ruling, ensure, places};
use crate::board::{CandidateSet, CellSet, DigitSet};
use crate::step::Technique;
use crate::step::patterns::fireworks::Fireworks;

pub(super) fn fireworks(Inference { grid, technique, .. }: Inference<'_>, proof: &Fireworks) -> Ruling<CandidateSet> {
    let &Fireworks { ref pivots, wings } = proof;
    let sizes: Vec<_> = pivots.iter().map(|(_, digits)| digits.len()).collect();
    let has_name = if technique == Technique::FireworkTriple { sizes == [3] } else { sizes == [2, 2] };
    ensure!(has_name && wings.len() == 2, "the pivots and wings are not those of a {technique}");
    let cells: CellSet = pivots.iter().map(|&(pivot, _)| pivot).chain(wings).collect();
    let all: DigitSet = pivots.iter().flat_map(|&(_, digits)| digits).collect();
    ensure!(cells.len() == pivots.len() + 2 && all.len() == cells.len(), "a cell or a digit is repeated");
    ensure!(cells.is_subset_of(grid.open()), "a pivot or a wing is filled");
    let mut removals = wings.iter().fold(CandidateSet::EMPTY, |both, wing| both | CandidateSet::in_cell(wing, !all));
    for &(pivot, digits) in pivots {
        let [row, column, block] = pivot.houses();
        for line in [row, column] {
            ensure!((wings & (line.cells() - block.cells())).len() == 1, "{line} has no wing outside {block}");
            for digit in digits {
                let outside = places(grid, digit, line)? - block.cells();
                ensure!(outside.is_subset_of(wings), "{digit} has another place in {line}");
                removals[digit] |= block.cells() - row.cells() - column.cells();
            }
        }
        removals |= CandidateSet::in_cell(pivot, !digits);
    }
    Ok(removals)
}
