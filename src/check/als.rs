//! Checks almost locked sets and Sue de Coq. Each function gives what its proof removes.

use super::links::{self, digits_in, seeing};
use super::{Inference, Ruling, ensure};
use crate::board::{Candidate, CandidateSet, CellSet, Digit, DigitSet, Grid, HouseKind};
use crate::step::Technique;
use crate::step::patterns::als::{AlsSequence, Blossom, SueDeCoq};
use crate::step::patterns::chains::Node;

pub(super) type HeldDigits = (CellSet, DigitSet);

pub(super) fn open_cells(grid: &Grid, (cells, digits): HeldDigits) -> Ruling {
    ensure!(!cells.is_empty() && cells.is_subset_of(grid.open()), "{cells:?} are not open cells");
    ensure!(digits_in(grid, cells) == digits, "{cells:?} do not hold just {digits}");
    Ok(())
}

pub(super) fn almost_locked(grid: &Grid, set: HeldDigits) -> Ruling {
    open_cells(grid, set)?;
    links::almost_locked(grid, set.0).map(drop)
}

fn restricted(grid: &Grid, digit: Digit, one: CellSet, other: CellSet) -> Ruling {
    let [one, other] = [one, other].map(|cells| links::occurrence(grid, cells, digit));
    links::node(grid, one)?;
    links::node(grid, other)?;
    links::weak(one, other)
}

/// The candidates of `digits` that see their digit in every one of the sets.
fn seeing_in_all(grid: &Grid, sets: &[HeldDigits], digits: DigitSet) -> CandidateSet {
    let sees_all = |c: &Candidate| sets.iter().all(|set| seeing(grid, set.0, c.digit).contains(*c));
    grid.all_candidates().iter().filter(|candidate| digits.contains(candidate.digit)).filter(sees_all).collect()
}

fn is_pair_of(technique: Technique, sets: &[HeldDigits]) -> bool {
    let sizes: Vec<_> = sets.iter().map(|set| set.0.len()).collect();
    match technique {
        Technique::AlsXz => sizes.len() == 2,
        Technique::WxyzWing => sizes == [1, 3] || sizes == [3, 1],
        _ => false,
    }
}

pub(super) fn sequence(Inference { grid, technique, .. }: Inference<'_>, proof: &AlsSequence) -> Ruling<CandidateSet> {
    let AlsSequence { sets, restricted: digits, second } = proof;
    if let Some(y) = *second {
        ensure!(is_pair_of(technique, sets) && digits.len() == 1, "the sets are not a doubly linked {technique}");
        return doubly_linked(grid, [sets[0], sets[1]], [digits[0], y]);
    }
    ensure!(sets.len() >= 2 && digits.len() + 1 == sets.len(), "each two neighbours need one restricted digit");
    let has_name = technique == Technique::AlsChain || (technique == Technique::AlsXyWing && sets.len() == 3);
    ensure!(has_name || is_pair_of(technique, sets), "the sets are not a {technique}");
    sets.iter().try_for_each(|&set| almost_locked(grid, set))?;
    sets.windows(2).zip(digits).try_for_each(|(pair, &digit)| restricted(grid, digit, pair[0].0, pair[1].0))?;
    ensure!(digits.windows(2).all(|pair| pair[0] != pair[1]), "a set is entered and left on the same digit");
    let removable = DigitSet::ALL.without(digits[0]).without(digits[digits.len() - 1]);
    Ok(seeing_in_all(grid, &[sets[0], sets[sets.len() - 1]], removable))
}

fn doubly_linked(grid: &Grid, [one, other]: [HeldDigits; 2], [x, y]: [Digit; 2]) -> Ruling<CandidateSet> {
    ensure!(x != y, "the two restricted digits are the same");
    [one, other].into_iter().try_for_each(|set| almost_locked(grid, set))?;
    [x, y].into_iter().try_for_each(|digit| restricted(grid, digit, one.0, other.0))?;
    let linking = DigitSet::of(x).with(y);
    Ok(seeing_in_all(grid, &[one, other], linking)
        | seeing_in_all(grid, &[one], !linking)
        | seeing_in_all(grid, &[other], !linking))
}

pub(super) fn blossom(Inference { grid, .. }: Inference<'_>, proof: &Blossom) -> Ruling<CandidateSet> {
    let (digits, petals): (Vec<Digit>, Vec<HeldDigits>) = proof.petals.iter().copied().unzip();
    let (stem, digits) = (CellSet::of(proof.stem), digits.into_iter().collect());
    open_cells(grid, (stem, digits))?;
    for &(digit, petal) in &proof.petals {
        almost_locked(grid, petal)?;
        restricted(grid, digit, stem, petal.0)?;
    }
    Ok(seeing_in_all(grid, &petals, !digits))
}

pub(super) fn sue_de_coq(Inference { grid, .. }: Inference<'_>, proof: &SueDeCoq) -> Ruling<CandidateSet> {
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
