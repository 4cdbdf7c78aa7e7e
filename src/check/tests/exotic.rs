//! The checker must reject damaged exotic patterns, and accept no more than the finders give.

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet};
use crate::check::{Inference, licence, verify};
use crate::step::Technique::{self, FireworkQuad, FireworkTriple, JuniorExocet, Msls, MultiFish, SkLoop};
use crate::step::patterns::exocets::{DoubleExocet, Exocet};
use crate::step::patterns::fireworks::Fireworks;
use crate::step::patterns::forcing::{Cases, Constraint, Contradiction, Reason};
use crate::step::patterns::guardians::{BivalueOddagon, BrokenWing, Tridagon, TridagonForcing};
use crate::step::patterns::rank0::{RankZero, Truths};
use crate::step::{Deduction, Family, Pattern, Proof, Step, Uniqueness};
use crate::techniques::Limits;
use crate::techniques::tests::{SamplePosition, conclusions, instances, positions_with};

/// A change to a pattern. It gives `None` where it does not apply.
type Corruption<P> = fn(&Grid, &mut P) -> Option<()>;

fn steps_of(technique: Technique) -> Vec<(&'static SamplePosition, Step)> {
    let steps = |position| instances(technique, position, &Limits::FULL).into_iter().map(move |step| (position, step));
    let count = if technique == Technique::TridagonForcing { 25 } else { 3 };
    positions_with(technique).take(count).flat_map(steps).collect()
}

#[track_caller]
fn rejects<P: Pattern + Clone>(techniques: &[Technique], corruptions: &[Corruption<P>]) {
    let steps: Vec<_> = techniques.iter().flat_map(|&technique| steps_of(technique)).collect();
    for (number, corrupt) in corruptions.iter().enumerate() {
        let mut tried = 0;
        for (position, valid) in &steps {
            let mut pattern: P = valid.proof.pattern().cloned().unwrap();
            if corrupt(&position.grid, &mut pattern).is_some() {
                let step = Step { proof: pattern.into(), ..valid.clone() };
                let ruling = verify(&position.grid, Uniqueness::OfGivens, &step);
                assert!(ruling.is_err(), "corruption {number} accepted: {step}\nmade from {valid}\nin {position:?}");
                tried += 1;
            }
        }
        assert!(tried > 0, "corruption {number} applied to no step");
    }
}

fn set<T>(place: &mut T, value: T) -> Option<()> {
    *place = value;
    Some(())
}

fn without_first(candidates: &mut CandidateSet) -> Option<()> {
    set(candidates, candidates.iter().skip(1).collect())
}

fn extras(grid: &Grid, cells: CellSet, digits: DigitSet) -> CandidateSet {
    grid.all_candidates().iter().filter(|extra| cells.contains(extra.cell) && !digits.contains(extra.digit)).collect()
}

/// With the guardians that these cells and digits have, so that only the shape can be wrong.
fn tridagon(grid: &Grid, cells: CellSet, digits: DigitSet) -> Tridagon {
    let degenerate = cells.iter().any(|cell| !digits.is_subset_of(grid.candidates(cell)));
    Tridagon { digits, cells, guardians: extras(grid, cells, digits), degenerate }
}

#[test]
fn no_exotic_proof_removes_a_true_candidate_or_passes_under_another_name() {
    let exotic = || Technique::all().filter(|technique| technique.kind() > Family::BruteForce);
    for technique in exotic() {
        let steps = steps_of(technique);
        assert!(!steps.is_empty(), "no position has a {technique}");
        for (position, valid) in steps.iter().take(10) {
            let passes =
                |deduction| verify(&position.grid, Uniqueness::Unknown, &Step { deduction, ..valid.clone() }).is_ok();
            assert!(passes(valid.deduction), "{valid}");
            for truth in (position.solution.candidates() & *position.grid.all_candidates()).iter() {
                assert!(!passes(Deduction::remove(technique, [truth].into_iter().collect())), "{valid} took {truth}");
            }
            for technique in exotic().filter(|&other| other != technique) {
                assert!(!passes(Deduction { technique, ..valid.deduction }), "{valid} passed as {technique}");
            }
        }
    }
}

#[test]
fn damaged_tridagons_fail() {
    rejects::<Tridagon>(
        &[Technique::Tridagon],
        &[
            |_, p| without_first(&mut p.guardians),
            |_, p| set(p, Tridagon { degenerate: !p.degenerate, ..*p }),
            |grid, p| set(p, tridagon(grid, p.cells, p.digits.with((!p.digits).first()?))),
            |grid, p| set(p, tridagon(grid, p.cells.without(p.cells.first()?), p.digits)),
            // Exchanging two columns of one box makes the parity even.
            |grid, p| {
                let mut inside = (p.cells & p.cells.first()?.houses()[2].cells()).iter();
                let (a, b) = (inside.next()?, inside.next()?);
                let crossed = [a, b, Cell::at(a.row(), b.column()), Cell::at(b.row(), a.column())];
                set(p, tridagon(grid, p.cells ^ CellSet::from_iter(crossed), p.digits))
            },
        ],
    );
}

#[test]
fn forcing_needs_a_sound_tridagon_and_all_its_guardians() {
    rejects::<TridagonForcing>(
        &[Technique::TridagonForcing],
        &[
            |_, p| without_first(&mut p.tridagon.guardians),
            |_, p| p.tridagon.cells.first().map(|cell| p.tridagon.cells.remove(cell)),
            |_, p| p.forcing.branches.pop().map(drop),
            |_, p| set(&mut p.forcing.cases, Cases::Binary),
            |_, p| set(&mut p.forcing.branches[0].contradiction, Some(Contradiction::Twice(Constraint::Guardians))),
            // A guardian that is not yet the last.
            |_, p| {
                let facts = &mut p.forcing.branches[0].facts;
                let last = *facts.iter().find(|fact| fact.reason == Reason::Last(Constraint::Guardians))?;
                (p.tridagon.guardians.len() > 1 && facts[0].holds).then(|| facts.insert(1, last))
            },
        ],
    );
}

#[test]
fn damaged_oddagons_fail() {
    rejects::<BivalueOddagon>(
        &[Technique::BivalueOddagon],
        &[
            |_, p| without_first(&mut p.guardians),
            |_, p| p.cycle.pop().map(drop),
            |_, p| p.cycle.first().copied().and_then(|first| set(&mut p.cycle[2], first)),
            |_, p| (!p.cycle[0].sees(p.cycle[2])).then(|| p.cycle.swap(1, 2)),
            |_, p| p.digits.first().map(|digit| p.digits.remove(digit)),
        ],
    );
    rejects::<BrokenWing>(
        &[Technique::BrokenWing],
        &[
            |_, p| without_first(&mut p.guardians),
            |_, p| p.cycle.pop().map(drop),
            |_, p| p.cycle.first().copied().and_then(|first| set(&mut p.cycle[2], first)),
            |_, p| {
                House::all()
                    .find(|house| !house.cells().contains(p.cycle[0].0))
                    .and_then(|far| set(&mut p.cycle[0].1, far))
            },
            |_, p| Digit::all().find(|&digit| digit != p.digit).and_then(|other| set(&mut p.digit, other)),
        ],
    );
}

#[test]
fn damaged_exocets_fail() {
    rejects::<Exocet>(
        &[JuniorExocet],
        &[
            |_, p| p.digits.first().map(|digit| p.digits.remove(digit)),
            |_, p| p.base.first().map(|cell| p.base.remove(cell)),
            |_, p| p.base.first().and_then(|cell| set(&mut p.targets[0], cell)),
            |_, p| set(p, Exocet { targets: [p.targets[0]; 2], ..*p }),
            |_, p| p.cross_lines.first().map(|line| p.cross_lines.remove(line)),
        ],
    );
    rejects::<DoubleExocet>(
        &[Technique::DoubleExocet],
        &[
            |_, p| set(p, DoubleExocet([p.0[0]; 2])),
            |_, p| set(&mut p.0[1].digits, DigitSet::ALL),
            |_, p| set(&mut p.0[0].base, CellSet::EMPTY),
        ],
    );
}

#[test]
fn damaged_truths_and_links_fail() {
    rejects::<RankZero>(
        &[Msls, MultiFish, SkLoop],
        &[
            |_, p| p.house_links.iter_mut().find_map(|links| links.first().map(|house| links.remove(house))),
            |_, p| (!p.house_links[0]).first().map(|house| p.house_links[0].insert(house)),
            |_, p| p.cell_links.first().map(|cell| p.cell_links.remove(cell)),
            // As many links, but one digit has none.
            |_, p| {
                let linked = p.house_links.iter().position(|links| !links.is_empty())?;
                let other = (linked + 1) % 9;
                let is_free = !p.house_links[other].intersects(p.house_links[linked]);
                is_free.then(|| {
                    let moved = std::mem::take(&mut p.house_links[linked]);
                    p.house_links[other] |= moved;
                })
            },
            |grid, p| match &mut p.truths {
                Truths::Cells(cells) | Truths::Ring { cells, .. } => {
                    set(cells, cells.without(cells.first()?).with(grid.givens().first()?))
                }
                Truths::Lines(lines, _) => set(lines, lines.with(House::block(0))),
            },
            |_, p| match &mut p.truths {
                Truths::Ring { pivots, .. } => set(pivots, pivots.without(pivots.first()?)),
                _ => None,
            },
        ],
    );
}

#[test]
fn damaged_fireworks_fail() {
    rejects::<Fireworks>(
        &[FireworkTriple, FireworkQuad],
        &[
            |_, p| p.pivots.pop().map(drop),
            |_, p| p.pivots[0].1.first().map(|digit| p.pivots[0].1.remove(digit)),
            |_, p| p.wings.first().and_then(|wing| set(&mut p.pivots[0].0, wing)),
            |grid, p| set(&mut p.wings, CellSet::of(p.pivots[0].0).with(grid.givens().first()?)),
            |_, p| p.pivots.first().copied().and_then(|(_, digits)| set(&mut p.pivots.get_mut(1)?.1, digits)),
        ],
    );
}

/// Offers the checker every proof that could be written down, and compares what it accepts with what the finder gives.
#[track_caller]
fn matches_the_finder(technique: Technique, offer_all: fn(&Grid, &mut dyn FnMut(Proof))) {
    for position in positions_with(technique).take(3) {
        let (grid, deduction) = (&position.grid, &Deduction::remove(technique, CandidateSet::EMPTY));
        let inference = Inference { grid, uniqueness: Uniqueness::Unknown, technique, deduction };
        let mut accepted = CandidateSet::EMPTY;
        offer_all(grid, &mut |proof| {
            accepted |= licence(inference, &proof).map_or(CandidateSet::EMPTY, |sound| sound.removals)
        });
        let found = conclusions(technique, position, &Limits::FULL)[1];
        assert_eq!(found, accepted & *grid.all_candidates(), "{technique} in {position:?}");
    }
}

fn digit_sets(size: usize) -> impl Iterator<Item = DigitSet> {
    (0..512).map(DigitSet::from_bits).filter(move |digits| digits.len() == size)
}

fn pairs(cells: CellSet) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().flat_map(move |one| cells.iter().filter(move |&other| one < other).map(move |other| [one, other]))
}

/// Every exocet with its base in a box and line and its targets in sight of that line's boxes.
fn exocets(grid: &Grid) -> Vec<Exocet> {
    let mut all = Vec::new();
    for (line, block) in House::all().take(18).flat_map(|line| HouseSet::BLOCKS.iter().map(move |block| (line, block)))
    {
        let mini_line = line.cells() & block.cells();
        let band = line.cells().iter().map(|cell| cell.houses()[2]).collect::<HouseSet>().cells();
        for spare in mini_line {
            let base = mini_line.without(spare);
            let digits = base.iter().flat_map(|cell| grid.candidates(cell)).collect();
            for targets in pairs((band & grid.open()) - line.cells() - block.cells()) {
                let across = [spare, targets[0], targets[1]].map(|cell| cell.houses()[usize::from(line.index() < 9)]);
                all.push(Exocet { base, digits, targets, cross_lines: HouseSet::from_iter(across) });
            }
        }
    }
    all
}

#[test]
fn the_exocet_finders_give_exactly_what_the_checker_accepts() {
    matches_the_finder(JuniorExocet, |grid, offer| exocets(grid).into_iter().for_each(|exocet| offer(exocet.into())));
    matches_the_finder(Technique::DoubleExocet, |grid, offer| {
        let deduction = &Deduction::remove(JuniorExocet, CandidateSet::EMPTY);
        let inference = Inference { grid, uniqueness: Uniqueness::Unknown, technique: JuniorExocet, deduction };
        let sound: Vec<_> =
            exocets(grid).into_iter().filter(|&exocet| licence(inference, &exocet.into()).is_ok()).collect();
        sound.iter().for_each(|&one| sound.iter().for_each(|&other| offer(DoubleExocet([one, other]).into())));
    });
}

#[test]
fn the_firework_finders_give_exactly_what_the_checker_accepts() {
    fn shapes(grid: &Grid) -> impl Iterator<Item = ([Cell; 2], CellSet)> {
        let across = |one: Cell, other: Cell| Cell::at(one.row(), other.column());
        let diagonals = pairs(grid.open()).filter(|&[one, other]| !one.sees(other));
        diagonals.map(move |[one, other]| ([across(one, other), across(other, one)], CellSet::of(one).with(other)))
    }
    fn held(grid: &Grid, cells: CellSet) -> DigitSet {
        cells.iter().flat_map(|cell| grid.candidates(cell)).collect()
    }
    matches_the_finder(FireworkTriple, |grid, offer| {
        for (pivot, wings) in shapes(grid).flat_map(|(pivots, wings)| pivots.map(|pivot| (pivot, wings))) {
            for digits in digit_sets(3).filter(|digits| digits.is_subset_of(held(grid, wings.with(pivot)))) {
                offer(Fireworks { pivots: vec![(pivot, digits)], wings }.into());
            }
        }
    });
    matches_the_finder(FireworkQuad, |grid, offer| {
        for ([one, other], wings) in
            shapes(grid).filter(|&(pivots, _)| pivots.iter().all(|&pivot| grid.open().contains(pivot)))
        {
            let pairs_at =
                |pivot| digit_sets(2).filter(move |digits| digits.is_subset_of(held(grid, wings.with(pivot))));
            for (ab, cd) in pairs_at(one).flat_map(|ab| pairs_at(other).map(move |cd| (ab, cd))) {
                offer(Fireworks { pivots: vec![(one, ab), (other, cd)], wings }.into());
            }
        }
    });
}

/// Visits the cycles of five and seven cells, each of which sees the next, from their lowest cell.
fn cycles(path: &mut Vec<Cell>, free: CellSet, visit: &mut dyn FnMut(&[Cell])) {
    if matches!(path.len(), 5 | 7) && path[0].sees(path[path.len() - 1]) && path[1] < path[path.len() - 1] {
        visit(path);
    }
    for cell in free {
        if path.len() < 7 && path.last().is_none_or(|last| last.sees(cell) && path[0] < cell) {
            path.push(cell);
            cycles(path, free.without(cell), visit);
            path.pop();
        }
    }
}

#[test]
fn the_oddagon_finders_give_exactly_what_the_checker_accepts() {
    matches_the_finder(Technique::BivalueOddagon, |grid, offer| {
        for digits in digit_sets(2) {
            let cells = grid.open().iter().filter(|&cell| digits.is_subset_of(grid.candidates(cell))).collect();
            cycles(&mut Vec::new(), cells, &mut |cycle| {
                let guardians = extras(grid, cycle.iter().copied().collect(), digits);
                if guardians.cells().len() <= 2
                    || Digit::all().any(|digit| guardians[digit].len() + 1 >= guardians.len())
                {
                    offer(BivalueOddagon { digits, cycle: cycle.to_vec(), guardians }.into());
                }
            });
        }
    });
    matches_the_finder(Technique::BrokenWing, |grid, offer| {
        for digit in Digit::all() {
            let places = grid.positions(digit);
            cycles(&mut Vec::new(), places, &mut |cells| {
                let mut wings = vec![(Vec::new(), CellSet::EMPTY)];
                for (&cell, &next) in cells.iter().zip(cells.iter().cycle().skip(1)) {
                    let extend = |(cycle, guardians): (Vec<_>, CellSet)| {
                        (HouseSet::through(cell) & HouseSet::through(next)).iter().map(move |house| {
                            (
                                [&cycle[..], &[(cell, house)]].concat(),
                                guardians | (places & house.cells()).without(cell).without(next),
                            )
                        })
                    };
                    wings = wings
                        .into_iter()
                        .flat_map(extend)
                        .filter(|wing| places.intersects(wing.1.common_peers()))
                        .collect();
                }
                for (cycle, guardians) in wings {
                    offer(BrokenWing { digit, cycle, guardians: CandidateSet::of(digit, guardians) }.into());
                }
            });
        }
    });
}
