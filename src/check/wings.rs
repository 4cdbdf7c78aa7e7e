//! Checks the XY-, XYZ- and W-wing.

use super::{Inference, Licence, Ruling, are_conjugate, ensure};
use crate::board::{CellSet, DigitSet};
use crate::step::Technique;
use crate::step::patterns::wings::{WWing, Wing};

pub(super) fn pivoted(Inference { grid, technique, .. }: Inference<'_>, &proof: &Wing) -> Ruling<Licence> {
    let Wing { pivot, pivot_digits, pincers, links: [x, y], digit: z } = proof;
    ensure!(DigitSet::from_iter([x, y, z]).len() == 3, "the three digits are not different");
    ensure!(grid.candidates(pivot) == pivot_digits, "{pivot} does not hold {pivot_digits}");
    for (pincer, link) in pincers.into_iter().zip([x, y]) {
        ensure!(
            grid.candidates(pincer) == DigitSet::from_iter([link, z]),
            "{pincer} does not hold {link} and {z} alone"
        );
        ensure!(pincer.sees(pivot), "{pincer} does not see {pivot}");
    }
    let seen = pincers[0].peers() & pincers[1].peers();
    if technique == Technique::XyWing && pivot_digits == DigitSet::from_iter([x, y]) {
        return Ok(Licence::remove([z], seen));
    }
    let is_xyz = technique == Technique::XyzWing && pivot_digits == DigitSet::from_iter([x, y, z]);
    ensure!(is_xyz, "{pivot} is not the pivot of a {technique}");
    Ok(Licence::remove([z], seen & pivot.peers()))
}

pub(super) fn w_wing(Inference { grid, .. }: Inference<'_>, &proof: &WWing) -> Ruling<Licence> {
    let WWing { ends, bridge: [p, q], link, digit } = proof;
    ensure!(link != digit && CellSet::from_iter([ends[0], ends[1], p, q]).len() == 4, "a cell or digit is repeated");
    ensure!(are_conjugate(grid, link, p, q), "{p} and {q} are not a conjugate pair on {link}");
    for (end, foot) in ends.into_iter().zip([p, q]) {
        ensure!(
            grid.candidates(end) == DigitSet::from_iter([link, digit]),
            "{end} does not hold {link} and {digit} alone"
        );
        ensure!(end.sees(foot), "{end} does not see {foot}");
    }
    Ok(Licence::remove([digit], ends[0].peers() & ends[1].peers()))
}
