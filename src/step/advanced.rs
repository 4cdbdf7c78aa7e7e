//! Proofs of chains, almost locked sets, exclusion, forcing chains and kraken fish.

use std::fmt;

use super::Drawing;
use crate::board::Grid;

#[derive(Clone, Debug)]
pub(crate) enum AdvancedProof {}

impl AdvancedProof {
    pub(crate) fn draw(&self, _grid: &Grid, _drawing: &mut Drawing) {
        match *self {}
    }
}

impl fmt::Display for AdvancedProof {
    fn fmt(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
