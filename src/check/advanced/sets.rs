//! Checks proofs made of sets of cells. Each function gives what its proof removes.

use super::links::{self, digits_in, in_one_house, seeing};
use crate::board::{Candidate, CandidateSet, CellSet, Digit, DigitSet, Grid, HouseKind};
use crate::check::{Verdict, ensure};
use crate::step::Technique;
use crate::step::advanced::{AlsPair, AlsSequence, Blossom, Exclusion, Node, SueDeCoq};

type Set = (CellSet, DigitSet);

fn open_cells(grid: &Grid, (cells, digits): Set) -> Verdict {
    ensure!(!cells.is_empty() && cells.is_subset_of(grid.open()), "{cells:?} are not open cells");
    ensure!(digits_in(grid, cells) == digits, "{cells:?} do not hold just {digits}");
    Ok(())
}

fn almost_locked(grid: &Grid, set: Set) -> Verdict {
    open_cells(grid, set)?;
    links::almost_locked(grid, set.0).map(drop)
}

fn restricted(grid: &Grid, digit: Digit, one: CellSet, other: CellSet) -> Verdict {
    let [one, other] = [one, other].map(|cells| links::occurrence(grid, cells, digit));
    links::node(grid, one)?;
    links::node(grid, other)?;
    links::weak(one, other)
}

/// The candidates of `digits` that see their digit in every one of the sets.
fn seeing_in_all(grid: &Grid, sets: &[Set], digits: DigitSet) -> CandidateSet {
    let sees_all = |c: &Candidate| sets.iter().all(|set| seeing(grid, set.0, c.digit).contains(*c));
    grid.all_candidates().iter().filter(|candidate| digits.contains(candidate.digit)).filter(sees_all).collect()
}

fn is_pair_of(technique: Technique, sets: &[Set]) -> bool {
    let sizes: Vec<_> = sets.iter().map(|set| set.0.len()).collect();
    match technique {
        Technique::AlsXz => sizes.len() == 2,
        Technique::WxyzWing => sizes == [1, 3] || sizes == [3, 1],
        _ => false,
    }
}

pub(super) fn sequence(grid: &Grid, technique: Technique, proof: &AlsSequence) -> Verdict<CandidateSet> {
    let AlsSequence { sets, restricted: digits } = proof;
    ensure!(sets.len() >= 2 && digits.len() + 1 == sets.len(), "each two neighbours need one restricted digit");
    let has_name = technique == Technique::AlsChain || (technique == Technique::AlsXyWing && sets.len() == 3);
    ensure!(has_name || is_pair_of(technique, sets), "the sets are not a {technique}");
    sets.iter().try_for_each(|&set| almost_locked(grid, set))?;
    sets.windows(2).zip(digits).try_for_each(|(pair, &digit)| restricted(grid, digit, pair[0].0, pair[1].0))?;
    ensure!(digits.windows(2).all(|pair| pair[0] != pair[1]), "a set is entered and left on the same digit");
    let removable = DigitSet::ALL.without(digits[0]).without(digits[digits.len() - 1]);
    Ok(seeing_in_all(grid, &[sets[0], sets[sets.len() - 1]], removable))
}

pub(super) fn doubly_linked(grid: &Grid, technique: Technique, proof: &AlsPair) -> Verdict<CandidateSet> {
    let &AlsPair { sets: [one, other], restricted: [x, y] } = proof;
    ensure!(is_pair_of(technique, &proof.sets), "the sets are not a {technique}");
    ensure!(x != y, "the two restricted digits are the same");
    [one, other].into_iter().try_for_each(|set| almost_locked(grid, set))?;
    [x, y].into_iter().try_for_each(|digit| restricted(grid, digit, one.0, other.0))?;
    let linking = DigitSet::of(x).with(y);
    Ok(seeing_in_all(grid, &proof.sets, linking)
        | seeing_in_all(grid, &[one], !linking)
        | seeing_in_all(grid, &[other], !linking))
}

pub(super) fn blossom(grid: &Grid, technique: Technique, proof: &Blossom) -> Verdict<CandidateSet> {
    ensure!(technique == Technique::DeathBlossom, "a stem with petals is not a {technique}");
    let (digits, petals): (Vec<Digit>, Vec<Set>) = proof.petals.iter().copied().unzip();
    let (stem, digits) = (CellSet::of(proof.stem), digits.into_iter().collect());
    open_cells(grid, (stem, digits))?;
    for &(digit, petal) in &proof.petals {
        almost_locked(grid, petal)?;
        restricted(grid, digit, stem, petal.0)?;
    }
    Ok(seeing_in_all(grid, &petals, !digits))
}

pub(super) fn sue_de_coq(grid: &Grid, technique: Technique, proof: &SueDeCoq) -> Verdict<CandidateSet> {
    ensure!(technique == Technique::SueDeCoq, "a crossing with two sides is not a {technique}");
    let &SueDeCoq { line, block, crossing: (i, v), in_line: (l, vl), in_block: (b, vb) } = proof;
    [(i, v), (l, vl), (b, vb)].into_iter().try_for_each(|set| open_cells(grid, set))?;
    ensure!(line.kind() != HouseKind::Block && block.kind() == HouseKind::Block, "it needs a line and a box");
    ensure!((i | l).is_subset_of(line.cells()) && (i | b).is_subset_of(block.cells()), "a cell is outside its house");
    ensure!((i | l | b).len() == i.len() + l.len() + b.len(), "the three parts overlap");
    ensure!(i.len() >= 2 && v.len() >= i.len() + 2, "the crossing has too few cells or digits");
    ensure!((v & vl & vb).is_empty(), "a digit of the crossing is on both sides");
    ensure!((i | l | b).len() == (v | vl | vb).len() + (vl & vb).len(), "the cells do not lock their digits");
    let in_line = Node { digits: vl | (v - vb), cells: line.cells() - i - l };
    let in_block = Node { digits: vb | (v - vl), cells: block.cells() - i - b };
    Ok(in_line.candidates() | in_block.candidates())
}

pub(super) fn exclusion(grid: &Grid, technique: Technique, proof: &Exclusion) -> Verdict<CandidateSet> {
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
        let starves = |&(cells, digits): &Set| {
            let stays = |&digit: &Digit| (cells & grid.positions(digit)).iter().any(|cell| !takes(cell, digit));
            digits.iter().filter(stays).count() < cells.len()
        };
        !assignment.iter().any(|given| takes(given.cell, given.digit)) && !leaves.iter().any(starves)
    });
    Ok(CandidateSet([stem; 9]) - possible.flatten().collect())
}
