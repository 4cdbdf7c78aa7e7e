//! Properties that every technique must have, on positions from the paths of seeded puzzles.

mod definitions;
mod exotic;
mod gates;
mod plain;
mod sample;

pub(crate) use sample::{SamplePosition, conclusions, instances, positions, positions_with, stalled};

use super::{Context, Limits, Scratch, find};
use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::base::simd::Isa;
use crate::board::{Grid, Isomorph};
use crate::check;
use crate::step::{Family, FishShape, Goal, Sink, Technique, Uniqueness};

/// The techniques whose proofs are chains, sets or cases.
pub(crate) fn linking_techniques() -> impl Iterator<Item = Technique> {
    use Family::*;
    Technique::all().filter(|technique| match technique.kind() {
        Wings => !matches!(technique, Technique::XyWing | Technique::XyzWing | Technique::WWing),
        family => matches!(family, Chains | Als | Exclusion | Kraken | ForcingChains | ForcingNets),
    })
}

/// The positions to try a technique on: fewer for the long searches.
fn some_positions(technique: Technique) -> impl Iterator<Item = &'static SamplePosition> {
    let stride = match (technique.kind(), technique.fish()) {
        (_, Some(kind)) if kind.size > 3 && kind.shape >= FishShape::Franken => 211,
        (Family::Als | Family::Chains | Family::Exclusion | Family::Templates, _) => 101,
        (Family::Kraken | Family::ForcingChains | Family::ForcingNets | Family::RankZero, _) => 211,
        _ => 23,
    };
    positions().iter().skip(technique.index() % stride).step_by(stride)
}

/// Those, and one in which it has an instance. A finder that finds nothing fails here.
fn positions_with_a_hit(technique: Technique) -> impl Iterator<Item = &'static SamplePosition> {
    let hit = positions_with(technique).next();
    some_positions(technique).chain([hit.unwrap_or_else(|| panic!("no position has a {technique}"))])
}

#[test]
fn every_instance_agrees_with_the_solution_and_passes_the_checker() {
    for technique in Technique::entries() {
        for position in positions_with_a_hit(technique) {
            let truth = position.solution.candidates();
            for step in instances(technique, position, &Limits::FULL) {
                let context = || format!("{step} in {position:?}");
                assert!(technique.members().contains(&step.technique()), "{technique} gave {}", context());
                assert!((step.deduction.removals & truth).is_empty(), "{}", context());
                assert!((step.deduction.placements - truth).is_empty(), "{}", context());
                assert_eq!(check::verify(&position.grid, Uniqueness::OfGivens, &step), Ok(()), "{}", context());
                assert!(
                    technique == Technique::BruteForce || !step.proof.drawing(&position.grid).eq(&Default::default())
                );
            }
        }
    }
}

#[test]
fn conclusions_map_onto_those_of_an_isomorphic_position() {
    let mut random = Random::new(3, 0);
    for technique in Technique::all().filter(|&technique| technique != Technique::BruteForce) {
        for position in positions_with_a_hit(technique) {
            let isomorph = Isomorph::random(&mut random);
            let mapped = conclusions(technique, position, &Limits::FULL).map(|set| isomorph.candidates(&set));
            assert_eq!(
                conclusions(technique, &position.morphed(&isomorph), &Limits::FULL),
                mapped,
                "{technique} in {position:?}"
            );
        }
    }
}

#[test]
fn the_template_gate_changes_no_step() {
    let ungated = Limits { templates_gate: false, ..Limits::FULL };
    let is_gated = |technique: &Technique| match technique.fish() {
        Some(kind) => kind.size <= 3 || kind.shape < FishShape::Franken,
        None => {
            technique.kind() == Family::SingleDigit || matches!(technique, Technique::XChain | Technique::BrokenWing)
        }
    };
    for technique in Technique::all().filter(is_gated) {
        for position in some_positions(technique).step_by(3) {
            let [with, without] = [&Limits::FULL, &ungated].map(|limits| {
                instances(technique, position, limits).iter().map(|step| step.deduction).collect::<Vec<_>>()
            });
            assert_eq!(with, without, "{technique} in {position:?}");
        }
    }
}

#[test]
fn neither_a_used_scratch_nor_the_instruction_set_changes_a_first_step() {
    let mut scratches = Isa::all().map(|isa| {
        let mut scratch = Box::<Scratch>::default();
        scratch.isa = isa;
        scratch
    });
    let ladder = crate::Ladder::classic();
    for position in positions().iter().take(150) {
        let firsts = |scratch: &mut Scratch| {
            let mut meter = Meter::default();
            let mut cx = Context::new(&position.grid, position.facts(), &Limits::CLASSIC, scratch, &mut meter);
            let first = |technique| {
                let mut sink = Sink::new(Goal::One, false);
                find(technique, &mut cx, &mut sink).unwrap();
                sink.deductions().first().copied()
            };
            ladder.rungs().iter().map(|rung| rung.technique).map(first).collect::<Vec<_>>()
        };
        let fresh = firsts(&mut Scratch::default());
        scratches.iter_mut().for_each(|scratch| assert_eq!(firsts(scratch), fresh, "{position:?}"));
    }
}

#[test]
fn refinement_keeps_every_plain_template_conclusion_and_adds_some() {
    let plain = Limits { templates_refine: false, ..Limits::FULL };
    let mut gains = 0;
    for position in positions().iter().step_by(11) {
        let [with, without] =
            [&Limits::FULL, &plain].map(|limits| conclusions(Technique::TemplateDelete, position, limits)[1]);
        assert!((without - with).is_empty());
        gains += (with - without).len();
    }
    assert!(gains > 0);
}

#[test]
fn uniqueness_techniques_assume_no_more_than_is_known() {
    let mut narrower = 0;
    for technique in Family::Uniqueness.techniques().iter() {
        for position in positions().iter().step_by(3) {
            let knowing =
                |uniqueness| instances(technique, &SamplePosition { uniqueness, ..position.clone() }, &Limits::FULL);
            assert!(knowing(Uniqueness::Unknown).is_empty());
            let strict = knowing(Uniqueness::OfPosition);
            let holds = |grid: &Grid, step| check::verify(grid, Uniqueness::OfPosition, step).is_ok();
            assert!(strict.iter().all(|step| holds(&position.grid, step)));
            narrower += usize::from(strict.len() < knowing(Uniqueness::OfGivens).len());
        }
    }
    assert!(narrower > 0);
}

#[test]
fn positions_with_no_solution_or_with_many_are_searched_without_fault() {
    let mut random = Random::new(5, 0);
    for (index, technique) in Technique::all().filter(|&technique| technique != Technique::BruteForce).enumerate() {
        let mut broken = positions()[index * 7].clone();
        let truths: Vec<_> = (broken.solution.candidates() & *broken.grid.all_candidates()).iter().collect();
        for _ in 0..=index % 4 {
            let lost = truths[random.below(truths.len())];
            broken.grid.remove(lost.cell, lost.digit);
        }
        let blank = SamplePosition { grid: Grid::BLANK, ..broken.clone() };
        let is_quick = technique.fish().is_none_or(|kind| kind.size <= 4)
            && !(Family::Kraken..=Family::BruteForce).contains(&technique.kind());
        for mut position in [broken].into_iter().chain(is_quick.then_some(blank)) {
            position.uniqueness = Uniqueness::Unknown;
            for step in instances(technique, &position, &Limits::FULL) {
                assert_eq!(check::verify(&position.grid, Uniqueness::Unknown, &step), Ok(()), "{step} in {position:?}");
            }
        }
    }
}
