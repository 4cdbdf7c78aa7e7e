//! Checks the proofs of chains, almost locked sets, exclusion, forcing chains and kraken fish.

mod chain;
mod forcing;
mod links;
mod sets;
#[cfg(test)]
mod tests;

use super::{Verdict, ensure};
use crate::board::{CandidateSet, Grid};
use crate::step::advanced::AdvancedProof;
use crate::step::{Deduction, Uniqueness};

pub(super) fn verify(grid: &Grid, uniqueness: Uniqueness, deduction: &Deduction, proof: &AdvancedProof) -> Verdict {
    let technique = deduction.technique;
    let removable: CandidateSet = match proof {
        AdvancedProof::Forcing(proof) => return forcing::verify(grid, uniqueness, deduction, proof),
        AdvancedProof::Chain(proof) => chain::removals(grid, uniqueness, deduction, proof)?,
        AdvancedProof::AlsSequence(proof) => sets::sequence(grid, technique, proof)?,
        AdvancedProof::AlsPair(proof) => sets::doubly_linked(grid, technique, proof)?,
        AdvancedProof::Blossom(proof) => sets::blossom(grid, technique, proof)?,
        AdvancedProof::SueDeCoq(proof) => sets::sue_de_coq(grid, technique, proof)?,
        AdvancedProof::Exclusion(proof) => sets::exclusion(grid, technique, proof)?,
    };
    ensure!(deduction.placements.is_empty(), "{technique} places nothing");
    let unproved = deduction.removals - removable;
    ensure!(unproved.is_empty(), "the proof does not remove {unproved:?}");
    Ok(())
}
