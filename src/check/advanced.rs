//! Checks the proofs of chains, almost locked sets, exclusion, forcing chains and kraken fish.

use super::Verdict;
use crate::board::Grid;
use crate::step::advanced::AdvancedProof;
use crate::step::{Deduction, Uniqueness};

pub(super) fn verify(_grid: &Grid, _uniqueness: Uniqueness, _deduction: &Deduction, proof: &AdvancedProof) -> Verdict {
    match *proof {}
}
