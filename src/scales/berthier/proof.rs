//! The shortest braids or whips of a position, written out in full.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::braids::{BraidLap, LONGEST};
use super::engine::{BerthierEngine, lock};
use super::variables::{Exempt, MEMBERSHIPS, Standing, VARIABLES, Variables, is_open, members};
use super::whips::WhipSearch;
use crate::base::meter::{Meter, Stop};
use crate::board::{Candidate, CandidateSet, Cell, Digit, Grid, House, Solution};
use crate::step::{Braid, BraidKind, BraidLink, Variable};

impl BerthierEngine {
    /// A proof for every target of the shortest length present, up to `longest`. The grid must have no single.
    pub(crate) fn shortest(
        &mut self,
        grid: &Grid,
        solution: &Solution,
        kind: BraidKind,
        longest: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Braid>, Stop> {
        let (position, exempt) = (Variables::of_grid(grid), Exempt::new(solution));
        let braids = Mutex::new(Vec::new());
        for length in 1..=longest.min(LONGEST) {
            if position.standing() != Standing::Open || !lock(&braids).is_empty() {
                break;
            }
            self.lap(kind, &BraidLap::new(&position, &exempt, length), meter, &|placements, whip| {
                lock(&braids).push(write_out(&position, kind, placements, whip));
                ControlFlow::Continue(())
            })?;
        }
        let mut braids = std::mem::take(&mut *lock(&braids));
        braids.sort_by_key(|braid| braid.target);
        Ok(braids)
    }

    /// The targets of [`Self::shortest`].
    pub(crate) fn eliminations(
        &mut self,
        grid: &Grid,
        solution: &Solution,
        kind: BraidKind,
        longest: usize,
        meter: &mut Meter,
    ) -> Result<CandidateSet, Stop> {
        Ok(self.shortest(grid, solution, kind, longest, meter)?.iter().map(|braid| braid.target).collect())
    }
}

/// Gives each single a variable. Where the search has not chosen a left-linking candidate, it is the last one lost.
fn write_out(position: &Variables, kind: BraidKind, braid: &[Candidate], whip: Option<&WhipSearch>) -> Braid {
    let singles: Vec<_> = match whip {
        Some(whip) => whip.lefts.iter().zip(&whip.placements[1..]).map(|(&left, &right)| (left, Some(right))).collect(),
        None => braid[1..].iter().map(|&right| (None, Some(right))).collect(),
    };
    let (mut placed, mut links) = (vec![braid[0]], Vec::new());
    for (chosen, right) in singles.into_iter().chain([(None, None)]) {
        let lost_at = |candidate| placed.iter().position(|placed| placed.is_linked_to(candidate));
        let candidates = |variable: u16| members(variable, position.masks[usize::from(variable)]);
        let variables: Vec<_> = match right {
            Some(right) => MEMBERSHIPS[right].iter().map(|membership| membership.variable).collect(),
            None => (0..VARIABLES as u16).filter(|&variable| is_open(position.masks[usize::from(variable)])).collect(),
        };
        let (variable, left) = variables
            .into_iter()
            .filter(|&variable| candidates(variable).filter(|&kept| lost_at(kept).is_none()).eq(right))
            .flat_map(|variable| candidates(variable).map(move |left| (variable, left)))
            .min_by_key(|&(_, left)| std::cmp::Reverse((Some(left) == chosen, lost_at(left))))
            .expect("each step of a braid has a variable");
        links.push(BraidLink { variable: name(variable.into()), left, right });
        placed.extend(right);
    }
    Braid { kind, target: braid[0], links }
}

fn name(variable: usize) -> Variable {
    match variable.checked_sub(81) {
        None => Variable::Cell(Cell::new(variable)),
        Some(pair) => Variable::Digit(House::new(pair / 9), Digit::from_index(pair % 9)),
    }
}
