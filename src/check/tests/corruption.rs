//! The checker must reject a real step once any part of it is made wrong.

use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet};
use crate::check::verify;
use crate::step::patterns::{basics::*, single_digit::*, templates::*, uniqueness::*, wings::*};
use crate::step::{Fish, FishShape, Proof, Step, Technique, Uniqueness};
use crate::techniques::Limits;
use crate::techniques::tests::{SamplePosition, instances, positions};

fn other_digit(digit: Digit) -> Digit {
    Digit::from_index((digit.index() + 1) % 9)
}

/// A cell that shares no house with this one.
fn far_cell(cell: Cell) -> Cell {
    Cell::at((cell.row() + 3) % 9, (cell.column() + 3) % 9)
}

fn parallel(house: House) -> House {
    House::new(house.index() - house.number() + (house.number() + 4) % 9)
}

/// The set with its first member exchanged for a cell that is filled.
fn spoilt(grid: &Grid, cells: CellSet) -> CellSet {
    cells.without(cells.first().unwrap()).with((grid.givens() - cells).first().unwrap())
}

fn shifted(digits: DigitSet) -> DigitSet {
    digits.without(digits.first().unwrap()).with((!digits).first().unwrap())
}

fn corruptions(grid: &Grid, proof: &Proof) -> Vec<Proof> {
    let given = grid.givens().first().unwrap();
    if let Some(single) = proof.pattern::<Single>().copied() {
        let candidate = single.candidate();
        let wrong = Candidate::new(candidate.cell, other_digit(candidate.digit));
        let singles = match single {
            Single::LastCell(_, house) => {
                [Single::LastCell(wrong, house), Single::LastCell(candidate, parallel(house))]
            }
            Single::Hidden(_, house) => [Single::Hidden(wrong, house), Single::Hidden(candidate, parallel(house))],
            Single::Naked(_) => [Single::Naked(wrong), Single::Naked(Candidate::new(given, candidate.digit))],
        };
        return singles.map(Proof::from).into();
    }
    if let Some(p) = proof.pattern::<Intersection>().copied() {
        return [
            Intersection { digit: other_digit(p.digit), ..p },
            Intersection { into: parallel(p.into), ..p },
            Intersection { from: p.into, into: p.from, ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p) = proof.pattern::<Subset>().copied() {
        return [
            Subset { hidden: !p.hidden, ..p },
            Subset { house: parallel(p.house), ..p },
            Subset { cells: spoilt(grid, p.cells), ..p },
            Subset { digits: shifted(p.digits), ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p) = proof.pattern::<Fish>().copied() {
        let fewer = |houses: HouseSet| houses.iter().skip(1).collect();
        let fins = p.fins.first().map_or(CellSet::of(given), |fin| p.fins.without(fin));
        return [
            Fish { digit: other_digit(p.digit), ..p },
            Fish { base: fewer(p.base), ..p },
            Fish { cover: fewer(p.cover), ..p },
            Fish { cover: p.base, ..p },
            Fish { fins, ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p @ Turbot { cells: [a, b, c, d], houses: [first, second], .. }) = proof.pattern::<Turbot>().copied() {
        return [
            Turbot { digit: other_digit(p.digit), ..p },
            Turbot { cells: [a, b, far_cell(c), d], ..p },
            Turbot { cells: [a, b, b, d], ..p },
            Turbot { houses: [parallel(first), second], ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p @ EmptyRectangle { pair: [near, far], .. }) = proof.pattern::<EmptyRectangle>().copied() {
        return [
            EmptyRectangle { digit: other_digit(p.digit), ..p },
            EmptyRectangle { crossing: far_cell(p.crossing), ..p },
            EmptyRectangle { pair: [far, near], ..p },
            EmptyRectangle { pair: [near, far_cell(far)], ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p @ Colouring { cluster: [a, b], .. }) = proof.pattern::<Colouring>().copied() {
        return [
            Colouring { digit: other_digit(p.digit), ..p },
            Colouring { cluster: [a.with(given), b], ..p },
            Colouring { cluster: [a | b, CellSet::EMPTY], ..p },
            Colouring { rule: ColourRule::Bridge([b, a]), ..p },
            Colouring { rule: ColourRule::Clash([CellSet::of(given), !a - b]), ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p) = proof.pattern::<Templates>().copied() {
        return [Templates { digit: other_digit(p.digit), ..p }, Templates { survivors: p.survivors + 1, ..p }]
            .into_iter()
            .chain(p.refined.then_some(Templates { refined: false, ..p }))
            .map(Proof::from)
            .collect();
    }
    if let Some(p @ Wing { pincers: [left, right], links: [x, y], .. }) = proof.pattern::<Wing>().copied() {
        return [
            Wing { pivot: far_cell(left), ..p },
            Wing { pivot_digits: shifted(p.pivot_digits), ..p },
            Wing { pincers: [left, left], ..p },
            Wing { pincers: [far_cell(p.pivot), right], ..p },
            Wing { links: [y, x], ..p },
            Wing { digit: other_digit(p.digit), ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p @ WWing { ends: [x, _], bridge: [near, _], .. }) = proof.pattern::<WWing>().copied() {
        return [
            WWing { ends: [x, given], ..p },
            WWing { bridge: [near, far_cell(near)], ..p },
            WWing { link: other_digit(p.link), ..p },
            WWing { link: p.digit, digit: p.link, ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(p) = proof.pattern::<Deadly>().copied() {
        let escape = match p.escape {
            Escape::OneCorner(cell) => Escape::OneCorner(p.corners.without(cell).first().unwrap()),
            Escape::SharedExtra(digit) => Escape::SharedExtra(other_digit(digit)),
            Escape::Subset { cells, digits } => Escape::Subset { cells: spoilt(grid, cells), digits },
            Escape::Confined { digit, houses } => Escape::Confined { digit: other_digit(digit), houses },
        };
        return [
            Deadly { corners: spoilt(grid, p.corners), ..p },
            Deadly { digits: p.digits.with((!p.digits).first().unwrap()), ..p },
            Deadly { escape, ..p },
        ]
        .map(Proof::from)
        .into();
    }
    if let Some(Bug(Candidate { cell, digit })) = proof.pattern::<Bug>().copied() {
        return [(cell, other_digit(digit)), (far_cell(cell), digit)]
            .map(|(cell, digit)| Proof::from(Bug(Candidate::new(cell, digit))))
            .into();
    }
    unreachable!("{proof} is not a fixed pattern")
}

fn assert_rejects_all_corruptions(position: &SamplePosition, step: &Step) {
    let rejects = |uniqueness, corrupt: &Step| {
        assert!(
            verify(&position.grid, uniqueness, corrupt).is_err(),
            "accepted {corrupt}\nmade from {step}\nin {position:?}"
        );
    };
    assert_eq!(verify(&position.grid, Uniqueness::OfGivens, step), Ok(()));
    for proof in corruptions(&position.grid, &step.proof).into_iter().chain([FromSolution.into()]) {
        rejects(Uniqueness::OfGivens, &Step { proof, ..step.clone() });
    }
    let (truth, candidates) = (position.solution.candidates(), *position.grid.all_candidates());
    let mut wrong = [(); 3].map(|()| step.clone());
    wrong[0].deduction.removals.insert((truth & candidates).iter().next().unwrap());
    wrong[1].deduction.placements.insert((candidates - truth).iter().next().unwrap_or(Candidate::default()));
    wrong[2].deduction.technique =
        if step.technique() == Technique::XyWing { Technique::XWing } else { Technique::XyWing };
    wrong
        .iter()
        .take(if (candidates - truth).is_empty() { 1 } else { 3 })
        .for_each(|step| rejects(Uniqueness::OfGivens, step));
    if step.technique().assumes_uniqueness() {
        rejects(Uniqueness::Unknown, step);
    }
}

#[test]
fn corrupted_proofs_of_every_pattern_are_rejected() {
    let is_small = |technique: &Technique| {
        technique.fish().is_none_or(|kind| kind.size <= 3 || kind.shape == FishShape::Basic && kind.size < 6)
    };
    for technique in super::pattern_techniques().filter(is_small) {
        let steps = |position| {
            instances(technique, position, &Limits::FULL).into_iter().take(2).map(move |step| (position, step))
        };
        let found: Vec<_> = positions().iter().flat_map(steps).take(12).collect();
        assert!(!found.is_empty(), "the sample has no {technique}");
        found.iter().for_each(|(position, step)| assert_rejects_all_corruptions(position, step));
    }
}
