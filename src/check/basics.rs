//! Checks singles, intersections and subsets, and lets brute force pass.

use super::{Inference, Licence, Ruling, ensure, places};
use crate::board::{Candidate, CandidateSet, CellSet, Digit, DigitSet, House, HouseKind};
use crate::step::Technique;
use crate::step::patterns::basics::{FromSolution, Intersection, Single, Subset};

pub(super) fn single(Inference { grid, technique, .. }: Inference<'_>, &single: &Single) -> Ruling<Licence> {
    let Candidate { cell, digit } = single.candidate();
    let named = match single {
        Single::LastCell(_, house) => {
            ensure!(grid.open() & house.cells() == CellSet::of(cell), "{cell} is not the last open cell of {house}");
            ensure!(!grid.placed(digit).intersects(house.cells()), "{house} does not lack {digit}");
            Technique::FullHouse
        }
        Single::Naked(_) => {
            ensure!(grid.candidates(cell) == DigitSet::of(digit), "{digit} is not the only candidate of {cell}");
            Technique::NakedSingle
        }
        Single::Hidden(_, house) => {
            ensure!(places(grid, digit, house)? == CellSet::of(cell), "{cell} is not the only {digit} of {house}");
            Technique::HiddenSingle
        }
    };
    ensure!(technique == named, "this is a {named}");
    Ok(Licence::place(digit, CellSet::of(cell)))
}

pub(super) fn intersection(Inference { grid, technique, .. }: Inference<'_>, &proof: &Intersection) -> Ruling<Licence> {
    let Intersection { digit, from, into } = proof;
    let named = match (from.kind(), into.kind()) {
        (HouseKind::Block, HouseKind::Row | HouseKind::Column) => Some(Technique::Pointing),
        (HouseKind::Row | HouseKind::Column, HouseKind::Block) => Some(Technique::Claiming),
        _ => None,
    };
    ensure!(named == Some(technique), "{from} and {into} do not make {technique}");
    ensure!(places(grid, digit, from)?.is_subset_of(into.cells()), "{from} has a {digit} outside {into}");
    Ok(Licence::remove([digit], into.cells() - from.cells()))
}

pub(super) fn subset(Inference { grid, technique, .. }: Inference<'_>, &proof: &Subset) -> Ruling<Licence> {
    use Technique::*;
    let Subset { hidden, house, cells, digits } = proof;
    let names: &[Technique] = match (hidden, cells.len()) {
        (false, 2) => &[NakedPair, LockedPair],
        (false, 3) => &[NakedTriple, LockedTriple],
        (false, 4) => &[NakedQuad],
        (true, 2) => &[HiddenPair],
        (true, 3) => &[HiddenTriple],
        (true, 4) => &[HiddenQuad],
        _ => &[],
    };
    ensure!(names.contains(&technique) && digits.len() == cells.len(), "the sizes are not those of a {technique}");
    ensure!(cells.is_subset_of(house.cells() & grid.open()), "the cells are not open cells of {house}");
    if hidden {
        for digit in digits {
            ensure!(places(grid, digit, house)?.is_subset_of(cells), "{digit} has another place in {house}");
        }
        return Ok(Licence::remove(Digit::all().filter(|&digit| !digits.contains(digit)), cells));
    }
    for cell in cells {
        ensure!(grid.candidates(cell).is_subset_of(digits), "{cell} has a candidate outside {digits}");
    }
    let holders = || House::all().filter(|house| cells.is_subset_of(house.cells()));
    if matches!(technique, LockedPair | LockedTriple) {
        let block = holders().find(|house| house.kind() == HouseKind::Block).map_or(CellSet::EMPTY, House::cells);
        let line = holders().find(|house| house.kind() != HouseKind::Block).map_or(CellSet::EMPTY, House::cells);
        let acts_in = |area: CellSet| area.iter().any(|cell| grid.candidates(cell).intersects(digits));
        ensure!(acts_in(block - cells) && acts_in(line - block), "the subset does not act in both a box and a line");
    }
    Ok(Licence::remove(digits, holders().fold(CellSet::EMPTY, |area, house| area | house.cells()) - cells))
}

pub(super) fn brute_force(inference: Inference<'_>, _: &FromSolution) -> Ruling<Licence> {
    Ok(Licence { placements: inference.deduction.placements, removals: CandidateSet::EMPTY })
}
