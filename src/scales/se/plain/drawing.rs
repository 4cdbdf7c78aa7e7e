//! Why a step holds, as marks on a board.

use super::chain::PlainChain;
use crate::board::CandidateSet;
use crate::scales::se::hint::Basis;
use crate::step::{Drawing, Role};

pub(super) fn of_pattern(basis: &Basis) -> Drawing {
    let mut drawing = Drawing::default();
    if let Basis::Pattern { digits, cells, houses } = *basis {
        drawing.shade(houses.cells() - cells, Role::Support);
        drawing.shade(cells, Role::Pattern);
        digits.into_iter().for_each(|digit| drawing.mark_digit(digit, cells, Role::Pattern));
    }
    drawing
}

/// A true literal follows over strong links, and a false one over weak links. Inner chains are left to the text.
pub(super) fn of_chain(chain: &PlainChain) -> Drawing {
    let mut drawing = Drawing::default();
    for branch in &chain.branches {
        let candidate = |node: usize| CandidateSet::from_iter([branch.nodes[node].literal.candidate]);
        for index in branch.listing() {
            let node = &branch.nodes[index];
            drawing.mark(candidate(index), if node.literal.truth { Role::On } else { Role::Off });
            for &parent in node.parents.iter().filter(|_| node.inner.is_none()) {
                drawing.arrow(candidate(parent), candidate(index), node.literal.truth);
            }
        }
    }
    drawing
}
