//! Braids and whips, link by link.

use super::{Ruling, ensure};
use crate::board::{Candidate, Digit, Grid};
use crate::step::{Braid, BraidKind, BraidLink, Variable};

/// Checks that a braid is of its kind, and refutes its target in `grid`.
pub(crate) fn verify_braid(grid: &Grid, Braid { kind, target, links }: &Braid) -> Ruling {
    ensure!(grid.has(*target), "the position lacks {target}");
    ensure!(links.last().is_some_and(|last| last.right.is_none()), "no variable ends up empty");
    let (mut placed, mut lefts) = (vec![*target], Vec::new());
    for &BraidLink { variable, left, right } in links {
        ensure!(placed.len() > lefts.len(), "{variable} comes after the end");
        let candidates: Vec<_> = match variable {
            Variable::Cell(cell) => Digit::all().map(|digit| Candidate::new(cell, digit)).collect(),
            Variable::Digit(house, digit) => house.cells().iter().map(|cell| Candidate::new(cell, digit)).collect(),
        };
        // A variable that the position has settled has no candidate, and so fails here.
        ensure!(candidates.contains(&left) && grid.has(left), "{variable} lacks {left}");
        ensure!(right != Some(left), "{left} stands on both sides of {variable}");
        let is_kept = |candidate| grid.has(candidate) && !placed.iter().any(|placed| placed.is_linked_to(candidate));
        let kept: Vec<_> = candidates.into_iter().filter(|&candidate| is_kept(candidate)).collect();
        ensure!(kept == right.as_slice(), "{variable} is left with {kept:?}");
        ensure!(right.is_none_or(|right| !placed.contains(&right)), "{variable} places nothing new");
        if *kind == BraidKind::Whip {
            let latest = placed[placed.len() - 1];
            ensure!(latest.is_linked_to(left), "{left} is not linked to {latest}");
            ensure!(!lefts.contains(&left), "{left} is a left-linking candidate twice");
        }
        lefts.push(left);
        placed.extend(right);
    }
    Ok(())
}
