//! Checks nodes and the links between them.

use super::{Ruling, ensure, uniqueness};
use crate::board::{Candidate, CandidateSet, CellSet, Digit, DigitSet, Grid, House, HouseKind};
use crate::step::patterns::chains::{Bond, Node, StrongLink};
use crate::step::{Uniqueness, notation};

fn clash(one: Candidate, other: Candidate) -> bool {
    if one.cell == other.cell {
        one.digit != other.digit
    } else {
        one.digit == other.digit && one.cell.sees(other.cell)
    }
}

fn members(node: Node) -> impl Iterator<Item = Candidate> {
    node.cells.iter().flat_map(move |cell| node.digits.iter().map(move |digit| Candidate::new(cell, digit)))
}

pub(super) fn node(grid: &Grid, node: Node) -> Ruling {
    ensure!(members(node).next().is_some(), "a node is empty");
    ensure!(members(node).all(|member| grid.has(member)), "the position lacks part of {node}");
    Ok(())
}

pub(super) fn weak(one: Node, other: Node) -> Ruling {
    ensure!(members(one).all(|a| members(other).all(|b| clash(a, b))), "{one} and {other} can both be true");
    Ok(())
}

/// The candidates that are weakly linked to a node.
pub(super) fn weakly_linked(grid: &Grid, node: Node) -> CandidateSet {
    grid.all_candidates().iter().filter(|&candidate| members(node).all(|member| clash(member, candidate))).collect()
}

pub(super) fn digits_in(grid: &Grid, cells: CellSet) -> DigitSet {
    cells.iter().flat_map(|cell| grid.candidates(cell)).collect()
}

pub(super) fn in_one_house(cells: CellSet) -> bool {
    House::all().any(|house| cells.is_subset_of(house.cells()))
}

/// The node "this digit occurs in these cells".
pub(super) fn occurrence(grid: &Grid, cells: CellSet, digit: Digit) -> Node {
    Node { digits: DigitSet::of(digit), cells: cells & grid.positions(digit) }
}

/// The candidates of `digit` that see all its occurrences in `cells`, if it has any.
pub(super) fn seeing(grid: &Grid, cells: CellSet, digit: Digit) -> CandidateSet {
    let places = cells & grid.positions(digit);
    let sees_all = |&cell: &_| !places.is_empty() && places.iter().all(|place| place.sees(cell));
    CandidateSet::of(digit, grid.positions(digit).iter().filter(sees_all).collect())
}

/// Checks an almost locked set, and gives its digits.
pub(super) fn almost_locked(grid: &Grid, cells: CellSet) -> Ruling<DigitSet> {
    let (digits, name) = (digits_in(grid, cells), notation::cells(cells));
    ensure!(cells.is_subset_of(grid.open()) && in_one_house(cells), "{name} are not open cells of one house");
    ensure!(digits.len() == cells.len() + 1, "{name} with {digits} is not almost locked");
    Ok(digits)
}

/// Checks an almost hidden set, and gives its cells.
pub(super) fn almost_hidden(grid: &Grid, house: House, digits: DigitSet) -> Ruling<CellSet> {
    ensure!(digits.iter().all(|digit| !grid.placed(digit).intersects(house.cells())), "{house} has one of {digits}");
    let cells: CellSet = house.cells().iter().filter(|&cell| grid.candidates(cell).intersects(digits)).collect();
    ensure!(cells.len() == digits.len() + 1, "{digits} in {house} is not almost hidden");
    Ok(cells)
}

/// Checks a unique rectangle, and gives its extras.
pub(super) fn extras(grid: &Grid, uniqueness: Uniqueness, corners: CellSet, digits: DigitSet) -> Ruling<CandidateSet> {
    ensure!(uniqueness != Uniqueness::Unknown, "a rectangle needs a unique solution");
    ensure!(corners.is_subset_of(grid.open()), "a corner is filled");
    uniqueness::rectangle(grid, uniqueness, corners, digits)?;
    Ok(grid
        .all_candidates()
        .iter()
        .filter(|extra| corners.contains(extra.cell) && !digits.contains(extra.digit))
        .collect())
}

fn is_candidate_or_group(node: Node) -> bool {
    let holds = |house: &House| node.cells.is_subset_of(house.cells());
    let kinds: Vec<_> = House::all().filter(holds).map(House::kind).collect();
    node.digits.len() == 1 && kinds.len() > 1 && kinds.contains(&HouseKind::Block)
}

/// Whether the set, locked by the lack of `inside`, leaves a cell only the candidate `outside`.
fn forces_outside_cell(grid: &Grid, set: CellSet, inside: Node, outside: Node) -> bool {
    let (Some(lacking), Some(kept)) = (inside.digits.only(), outside.as_candidate()) else { return false };
    let is_lost = |digit| digit != lacking && seeing(grid, set, digit)[digit].contains(kept.cell);
    inside == occurrence(grid, set, lacking)
        && !set.contains(kept.cell)
        && grid.candidates(kept.cell).without(kept.digit).iter().all(is_lost)
}

pub(super) fn strong(grid: &Grid, uniqueness: Uniqueness, link: &StrongLink) -> Ruling {
    let &StrongLink { from, to, bond } = link;
    node(grid, from)?;
    node(grid, to)?;
    let (ends, both) = ([from, to], from.candidates() | to.candidates());
    let are_candidates = ends.iter().all(|end| end.as_candidate().is_some());
    let holds = match bond {
        Bond::Cell => {
            are_candidates && from.cells == to.cells && digits_in(grid, from.cells) == from.digits | to.digits
        }
        Bond::House(house) => from.digits.only().is_some_and(|digit| {
            let places = CandidateSet::of(digit, grid.positions(digit) & house.cells());
            ends.into_iter().all(is_candidate_or_group) && both == places
        }),
        Bond::Als(set) => {
            almost_locked(grid, set)?;
            ends.iter().all(|end| end.digits.only().is_some_and(|digit| *end == occurrence(grid, set, digit)))
        }
        Bond::AlsAndCell(set) => {
            almost_locked(grid, set)?;
            forces_outside_cell(grid, set, from, to) || forces_outside_cell(grid, set, to, from)
        }
        Bond::Ahs(house, digits) => {
            let cells = almost_hidden(grid, house, digits)?;
            let is_cell_of_set = |end: &Node| end.cells.len() == 1 && end.cells.is_subset_of(cells);
            ends.iter().all(|end| is_cell_of_set(end) && end.digits == digits_in(grid, end.cells) & digits)
        }
        Bond::Rectangle(corners, digits) => are_candidates && both == extras(grid, uniqueness, corners, digits)?,
    };
    ensure!(holds && from != to, "{from} and {to} can both be false");
    Ok(())
}
