//! Checks proofs by cases: forcing chains, forcing nets and kraken fish.

use super::links;
use super::{Flaw, Inference, Licence, Ruling, ensure, fish};
use crate::board::{Candidate, CandidateSet, CellSet, Grid};
use crate::step::patterns::chains::{Node, StrongLink};
use crate::step::patterns::forcing::{Branch, Cases, Constraint, Contradiction, Fact, Forcing, Reason};
use crate::step::{Family, Fish, FishShape, Technique, Uniqueness};

/// A node and its truth.
type Supposition = (Node, bool);

pub(super) fn by_cases(inference: Inference<'_>, proof: &Forcing) -> Ruling<Licence> {
    with_guardians(inference, proof, &CandidateSet::EMPTY)
}

/// The caller has checked that one of the guardians, if there are any, is true.
pub(super) fn with_guardians(inference: Inference<'_>, proof: &Forcing, guardians: &CandidateSet) -> Ruling<Licence> {
    let Inference { grid, uniqueness, technique, deduction } = inference;
    let concluded: Vec<_> = (deduction.placements | deduction.removals).iter().collect();
    ensure!(deduction.len() == 1, "a proof by cases has one conclusion");
    let (target, is_placed) = (concluded[0], deduction.removals.is_empty());
    let needed = cases(grid, guardians, uniqueness, technique, (target, is_placed), proof)?;
    let assumed: Vec<Supposition> = proof.branches.iter().flat_map(|branch| branch.facts.first()).map(claim).collect();
    ensure!(assumed == needed && assumed.len() == proof.branches.len(), "the branches do not assume {needed:?}");
    for branch in &proof.branches {
        verify_branch(grid, guardians, matches!(technique.kind(), Family::ForcingNets | Family::Guardians), branch)?;
        let reaches = branch.facts.last().map(claim) == Some((target.into(), is_placed));
        let is_enough = match proof.cases {
            Cases::Opposite => branch.contradiction.is_some(),
            Cases::Fins(_) | Cases::FinsAndCover(..) => reaches,
            _ => reaches || branch.contradiction.is_some(),
        };
        ensure!(is_enough, "the branch from {} stops short", branch.facts[0]);
    }
    Ok(Licence { placements: deduction.placements, removals: deduction.removals })
}

fn uses_guardians(branch: &Branch) -> bool {
    branch.contradiction == Some(Contradiction::Empty(Constraint::Guardians))
        || branch.facts.iter().any(|fact| fact.reason == Reason::Last(Constraint::Guardians))
}

fn claim(fact: &Fact) -> Supposition {
    (fact.node, fact.holds)
}

/// The candidates of a unit, which must still be open.
fn members(grid: &Grid, guardians: &CandidateSet, unit: Constraint) -> Ruling<CandidateSet> {
    let members = match unit {
        Constraint::Cell(cell) => CandidateSet::in_cell(cell, grid.candidates(cell)),
        Constraint::House(house, digit) => CandidateSet::of(digit, grid.positions(digit) & house.cells()),
        Constraint::Guardians => *guardians,
    };
    ensure!(!members.is_empty(), "{unit:?} has no candidates");
    Ok(members)
}

/// Checks a kraken's fish, and gives its possible eliminations.
fn kraken_fish(grid: &Grid, body: &Fish) -> Ruling<CellSet> {
    let possible = fish::possible_eliminations(grid, body)?;
    let is_mutant = matches!(fish::shape(grid, body), FishShape::Mutant | FishShape::FinnedMutant);
    ensure!(!is_mutant && body.base.len() >= 2, "a kraken needs a basic or franken fish");
    Ok(possible)
}

/// Checks that the cases suit the technique, and lists the assumptions that they call for.
fn cases(
    grid: &Grid,
    guardians: &CandidateSet,
    uniqueness: Uniqueness,
    technique: Technique,
    (target, is_placed): (Candidate, bool),
    proof: &Forcing,
) -> Ruling<Vec<Supposition>> {
    use Technique::*;
    let candidates = match (technique, proof.cases) {
        (ForcingChainContradiction | ForcingNetContradiction, Cases::Opposite) => {
            return Ok(vec![(target.into(), !is_placed)]);
        }
        (ForcingChainVerity | ForcingNetVerity, Cases::Binary) => {
            let assumed = proof.branches.iter().flat_map(|branch| &branch.facts).next();
            let node = assumed.map_or_else(Node::default, |fact| fact.node);
            return Ok(vec![(node, true), (node, false)]);
        }
        (ForcingChainVerity | ForcingNetVerity, Cases::Constraint(unit)) => members(grid, guardians, unit)?,
        (TridagonForcing, Cases::Constraint(Constraint::Guardians)) => *guardians,
        (TridagonForcing, Cases::Opposite) if proof.branches.iter().any(uses_guardians) => {
            return Ok(vec![(target.into(), !is_placed)]);
        }
        (ForcingChainUr | ForcingNetUr, Cases::Rectangle(corners, digits)) => {
            links::extras(grid, uniqueness, corners, digits)?
        }
        (KrakenFish1, Cases::Fins(fish)) => {
            let possible = CandidateSet::of(fish.digit, kraken_fish(grid, &fish)?);
            ensure!(!is_placed && possible.contains(target), "{target} is not a possible elimination of the fish");
            CandidateSet::of(fish.digit, fish.fins)
        }
        (KrakenFish2, Cases::FinsAndCover(fish, house)) => {
            kraken_fish(grid, &fish)?;
            ensure!(fish.cover.contains(house), "{house} is not in the cover");
            CandidateSet::of(fish.digit, fish.fins | (grid.positions(fish.digit) & fish.base.cells() & house.cells()))
        }
        _ => return Err(Flaw(format!("these are not the cases of a {technique}"))),
    };
    ensure!(!candidates.is_empty(), "there are no cases");
    Ok(candidates.iter().map(|candidate| (candidate.into(), true)).collect())
}

fn verify_branch(grid: &Grid, guardians: &CandidateSet, is_net: bool, branch: &Branch) -> Ruling {
    let (mut known_true, mut known_false) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
    for (at, fact) in branch.facts.iter().enumerate() {
        links::node(grid, fact.node)?;
        let earlier = |source: usize, holds: bool| {
            let source = branch.facts[..at].get(source).filter(|source| source.holds == holds && fact.holds != holds);
            source.map(|source| source.node).ok_or_else(|| Flaw(format!("{fact} has no fitting source")))
        };
        match fact.reason {
            Reason::Assumed => ensure!(at == 0, "{fact} is a second assumption"),
            Reason::Weak(source) => links::weak(earlier(source, true)?, fact.node)?,
            Reason::Strong(source, bond) => {
                let link = StrongLink { from: earlier(source, false)?, to: fact.node, bond };
                links::strong(grid, Uniqueness::Unknown, &link)?;
            }
            Reason::Last(unit) => {
                ensure!(is_net, "{fact} needs several earlier facts, which only a net may");
                let left = members(grid, guardians, unit)? - known_false - fact.node.candidates();
                let belongs = fact
                    .node
                    .as_candidate()
                    .is_some_and(|c| members(grid, guardians, unit).is_ok_and(|m| m.contains(c)));
                ensure!(fact.holds && belongs && left.is_empty(), "{fact} is not the last of its cell or house");
            }
        }
        if let Some(candidate) = fact.node.as_candidate() {
            if fact.holds { &mut known_true } else { &mut known_false }.insert(candidate);
        }
    }
    let Some(contradiction) = branch.contradiction else { return Ok(()) };
    let is_shown = match contradiction {
        Contradiction::Empty(unit) => (members(grid, guardians, unit)? - known_false).is_empty(),
        Contradiction::Twice(unit) => {
            unit != Constraint::Guardians && (members(grid, guardians, unit)? & known_true).len() > 1
        }
        Contradiction::TrueAndFalse(node) => {
            node.as_candidate().is_some_and(|c| (known_true & known_false).contains(c))
        }
    };
    ensure!(is_shown, "the branch does not show that {contradiction}");
    Ok(())
}
