//! Denis Berthier's ratings: the length of the braids or whips that a puzzle needs.
//!
//! A braid of length n places a target and then n − 1 singles, and so empties a variable. B is the least length that
//! solves the puzzle, and W the same for whips. BxB and BxBB are the least that does so within one or two nested trials.

mod braids;
mod engine;
mod locked;
mod path;
#[cfg(test)]
mod plain;
mod proof;
mod rounds;
pub(crate) mod scale;
#[cfg(test)]
mod tests;
mod trials;
mod variables;
mod whips;

pub(crate) use engine::BerthierEngine;
