//! The path behind B or W: singles, then all the shortest braids or whips, and so on. Every step is checked.

use super::braids::LONGEST;
use super::engine::BerthierEngine;
use crate::base::meter::Meter;
use crate::board::{Candidate, CandidateSet, Digit, Grid};
use crate::check::{Flaw, verify, verify_braid};
use crate::scales::{Failure, PathStep, Request, Unrated};
use crate::step::patterns::basics::Single;
use crate::step::{Braid, BraidKind, Deduction, Drawing, Step, Technique, Uniqueness, notation};
use crate::techniques::singles::{alone_in_a_house, house_where_alone, naked_cells, only_candidate};
use crate::value::Value;

/// Lists the steps, and gives the greatest length among them.
pub(super) fn walk(
    engine: &mut BerthierEngine,
    kind: BraidKind,
    &Request { puzzle, solution, .. }: &Request<'_>,
    meter: &mut Meter,
    path: &mut Vec<PathStep>,
) -> Result<u8, Unrated> {
    if engine.is_too_deep(puzzle, solution, meter)? {
        return Err(Unrated::TooDeep);
    }
    let fault = |flaw: Flaw| Failure::fault(&flaw.to_string());
    let (mut grid, mut longest) = (Grid::new(puzzle), 0);
    while !grid.is_solved() {
        if let Some(step) = single(&grid) {
            verify(&grid, Uniqueness::Unknown, &step).map_err(fault)?;
            path.push(single_step(&grid, &step));
            step.deduction.apply(&mut grid);
            continue;
        }
        let mut braids = engine.shortest(&grid, solution, kind, LONGEST, meter)?;
        longest = longest.max(braids.first().ok_or(Unrated::TooDeep)?.links.len());
        while let Some(targets) = next_targets(&braids) {
            let together: Vec<_> = braids.extract_if(.., |braid| targets.contains(braid.target)).collect();
            together.iter().try_for_each(|braid| verify_braid(&grid, braid)).map_err(fault)?;
            path.push(braid_step(&grid, &together));
            grid.remove_all(&targets);
        }
    }
    Ok(longest as u8)
}

fn single(grid: &Grid) -> Option<Step> {
    let hidden = Digit::all().find_map(|digit| {
        let cell = alone_in_a_house(grid.positions(digit)).first()?;
        let single = Single::Hidden(Candidate::new(cell, digit), house_where_alone(grid.positions(digit), cell));
        Some((Technique::HiddenSingle, single))
    });
    let naked = || Some((Technique::NakedSingle, Single::Naked(only_candidate(grid, naked_cells(grid).first()?))));
    let (technique, single) = hidden.or_else(naked)?;
    Some(Step { deduction: Deduction::place(technique, single.candidate()), proof: single.into() })
}

/// The fewest targets that can go without taking a candidate from the proof of another. That is one, unless some proofs
/// run through each other's targets.
fn next_targets(braids: &[Braid]) -> Option<CandidateSet> {
    let with_dependants = |first: &Braid| {
        let mut targets = CandidateSet::from_iter([first.target]);
        while let Some(next) = braids.iter().find(|braid| {
            let mut used = braid.links.iter().flat_map(|link| link.right.into_iter().chain([link.left]));
            !targets.contains(braid.target) && used.any(|used| targets.contains(used))
        }) {
            targets.insert(next.target);
        }
        targets
    };
    braids.iter().map(with_dependants).min_by_key(CandidateSet::len)
}

fn single_step(grid: &Grid, step: &Step) -> PathStep {
    PathStep {
        grid: grid.clone(),
        technique: step.technique().id(),
        weight: vec![("length", Value::Integer(0))],
        is_hard: false,
        placements: step.deduction.placements,
        removals: CandidateSet::EMPTY,
        proof: step.proof(),
        drawing: step.proof.drawing(grid),
    }
}

/// Of one or more braids of the same kind and length.
fn braid_step(grid: &Grid, braids: &[Braid]) -> PathStep {
    let mut drawing = Drawing::default();
    braids.iter().for_each(|braid| braid.draw(&mut drawing));
    PathStep {
        grid: grid.clone(),
        technique: braids[0].kind.name(),
        weight: vec![("length", Value::Integer(braids[0].links.len() as u64))],
        is_hard: true,
        placements: CandidateSet::EMPTY,
        removals: braids.iter().map(|braid| braid.target).collect(),
        proof: notation::joined(braids, "\n").to_string(),
        drawing,
    }
}
