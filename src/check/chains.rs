//! Checks forbidding chains, link by link.

use super::links::{self, weakly_linked};
use super::{Flaw, Inference, Ruling, ensure};
use crate::board::{CandidateSet, CellSet, DigitSet, Grid};
use crate::step::patterns::chains::{Bond, Chain, Node, StrongLink};
use crate::step::{Deduction, Technique};

/// Checks the chain and its name, and gives what it removes.
pub(super) fn chain(
    Inference { grid, uniqueness, deduction: step, .. }: Inference<'_>,
    chain: &Chain,
) -> Ruling<CandidateSet> {
    let (Some(first), Some(last)) = (chain.links.first(), chain.links.last()) else {
        return Err(Flaw("the chain is empty".to_owned()));
    };
    chain.links.iter().try_for_each(|link| links::strong(grid, uniqueness, link))?;
    chain.links.windows(2).try_for_each(|pair| links::weak(pair[0].to, pair[1].from))?;
    ensure!(has_name(step, chain, [first.from, last.to]), "the chain is not a {}", step.technique);
    if step.technique == Technique::RemotePair {
        Ok(remote_pair_removals(grid, &chain.links))
    } else if chain.closed {
        links::weak(last.to, first.from)?;
        loop_removals(grid, &chain.links)
    } else {
        Ok(weakly_linked(grid, first.from) & weakly_linked(grid, last.to))
    }
}

/// Cells an odd number of steps apart hold the two digits between them.
fn remote_pair_removals(grid: &Grid, links: &[StrongLink]) -> CandidateSet {
    let mut removals = CandidateSet::EMPTY;
    for (at, one) in links.iter().enumerate() {
        for other in links.iter().skip(at + 1).step_by(2) {
            for digit in one.from.digits | one.to.digits {
                removals |= links::seeing(grid, one.from.cells | other.from.cells, digit);
            }
        }
    }
    removals
}

fn loop_removals(grid: &Grid, links: &[StrongLink]) -> Ruling<CandidateSet> {
    let mut removals = CandidateSet::EMPTY;
    for (at, &StrongLink { from, to, bond }) in links.iter().enumerate() {
        removals |= weakly_linked(grid, to) & weakly_linked(grid, links[(at + 1) % links.len()].from);
        match bond {
            Bond::Als(set) => {
                for digit in links::almost_locked(grid, set)? - from.digits - to.digits {
                    removals |= links::seeing(grid, set, digit);
                }
            }
            Bond::Ahs(house, digits) => {
                for cell in links::almost_hidden(grid, house, digits)? - from.cells - to.cells {
                    removals |= CandidateSet::in_cell(cell, !digits);
                }
            }
            _ => {}
        }
    }
    Ok(removals)
}

/// A letter for each kind of strong link: V a bivalue cell, L a conjugate pair, G with a group, A an almost locked set,
/// H an almost hidden set, R a rectangle.
fn letter(link: &StrongLink) -> char {
    match link.bond {
        Bond::Cell => 'V',
        Bond::House(_) if (link.from.cells | link.to.cells).len() == 2 => 'L',
        Bond::House(_) => 'G',
        Bond::Als(_) | Bond::AlsAndCell(_) => 'A',
        Bond::Ahs(..) => 'H',
        Bond::Rectangle(..) => 'R',
    }
}

fn has_name(step: &Deduction, chain: &Chain, [start, end]: [Node; 2]) -> bool {
    use Technique::*;
    let word: String = chain.links.iter().map(letter).collect();
    let only = |letters: &str| word.chars().all(|letter| letters.contains(letter));
    let nodes = chain.links.iter().flat_map(|link| [link.from, link.to]);
    let digits: DigitSet = nodes.clone().flat_map(|node| node.digits).collect();
    let cells: CellSet = nodes.flat_map(|node| node.cells).collect();
    let (is_open, equal_ends) = (!chain.closed, start.digits == end.digits);
    let (is_plain, is_grouped) = (only("VLR"), only("VLRG") && word.contains('G'));
    let is_aic = is_open && start.cells != end.cells;
    let is_discontinuous = is_open && step.removals.cells().len() == 1;
    match step.technique {
        XChain => only("L") && digits.len() == 1,
        XyChain => only("V") && (equal_ends || chain.closed),
        RemotePair => is_open && only("V") && digits.len() == 2 && cells.len() >= 4 && cells.len() == word.len(),
        MWing => is_open && word == "VLL" && equal_ends,
        SWing => is_open && word == "LVL",
        LWing => is_open && word == "LLL" && digits.len() > 1,
        HWing => is_open && (word == "VVL" || (word == "VLL" && !equal_ends)),
        Aic => is_plain && is_aic,
        DiscontinuousLoop => is_plain && is_discontinuous,
        ContinuousLoop => is_plain && chain.closed,
        GroupedAic => is_grouped && is_aic,
        GroupedDiscontinuousLoop => is_grouped && is_discontinuous,
        GroupedContinuousLoop => is_grouped && chain.closed,
        AlsAic => word.contains('A'),
        AhsAic => word.contains('H'),
        ForbiddingChain => true,
        _ => false,
    }
}
