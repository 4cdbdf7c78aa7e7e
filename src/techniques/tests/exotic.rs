//! The exotic patterns on famous puzzles.

use super::sample::{EASTER_MONSTER, GOLDEN_NUGGET, LOKI};
use super::{SamplePosition, conclusions, instances, positions, stalled};
use crate::base::random::Random;
use crate::board::{CandidateSet, Isomorph};
use crate::step::Technique::{self, *};
use crate::step::patterns::guardians;
use crate::step::{Uniqueness, notation};
use crate::techniques::{Limits, has_whole_tridagon};
use crate::{Ladder, check};

fn first_step(technique: Technique, position: &SamplePosition) -> String {
    instances(technique, position, &Limits::FULL)[0].to_string()
}

#[test]
fn loki_has_a_tridagon_with_one_guardian() {
    let step = first_step(Tridagon, &stalled(LOKI));
    let proof = "tridagon 357 in r4c6 r5c5 r6c4, r4c7 r5c8 r6c9, r7c4 r8c5 r9c6, r7c7 r8c8 r9c9; guardian 1r8c8";
    assert!(step.starts_with(&format!("tridagon: {proof} => ")), "{step}");
    assert!(["r8c8<>3", "r8c8<>5", "r8c8<>7"].iter().all(|removal| step.contains(removal)), "{step}");
}

#[test]
fn golden_nugget_has_a_junior_exocet() {
    let step = first_step(JuniorExocet, &stalled(GOLDEN_NUGGET));
    assert!(
        step.contains("base r12c7 {1247}, targets r4c8 r7c9, cross-lines r347") && step.contains("r7c9<>3"),
        "{step}"
    );
}

#[test]
fn easter_monster_has_an_sk_loop() {
    let position = stalled(EASTER_MONSTER);
    let step = &instances(SkLoop, &position, &Limits::FULL)[0];
    assert!(step.proof().starts_with("pivots r28c28, "), "{step}");
    assert!(step.proof().ends_with("16 truths and links: 38r2 45r8 48c2 39c8 27b1 16b3 16b7 27b9"), "{step}");
    let removed = notation::removals(&step.deduction.removals).to_string();
    let mut removed: Vec<_> = removed.split(' ').collect();
    removed.sort_unstable();
    let published =
        "r1c3<>7 r2c5<>3 r2c5<>8 r2c6<>8 r3c1<>2 r5c2<>4 r5c2<>8 r5c8<>3 r5c8<>9 r7c3<>1 r8c4<>5 r8c5<>4 r9c1<>6";
    assert_eq!(removed.join(" "), published);
}

#[test]
fn a_guardian_statement_outlives_the_shape_that_showed_it() {
    let mut position = stalled(LOKI);
    let whole: guardians::Tridagon = *instances(Tridagon, &position, &Limits::FULL)[0].proof.pattern().unwrap();
    // Spoil the shape: solve one of its cells, and take a false digit from another.
    let (solved, thinned) = (whole.cells.first().unwrap(), whole.cells.iter().nth(6).unwrap());
    position.grid.place(solved, position.solution.get(solved));
    position.grid.remove(thinned, whole.digits.without(position.solution.get(thinned)).first().unwrap());
    assert!(!has_whole_tridagon(&position.grid));
    let guardian = whole.guardians.iter().next().unwrap();
    let displaced = CandidateSet::in_cell(guardian.cell, whole.digits) & *position.grid.all_candidates();
    for technique in [Tridagon, TridagonForcing] {
        assert!((displaced - conclusions(technique, &position, &Limits::FULL)[1]).is_empty(), "{technique}");
        for step in instances(technique, &position, &Limits::FULL) {
            assert!(step.proof().starts_with("degenerate tridagon"), "{step}");
            assert_eq!(check::verify(&position.grid, Uniqueness::Unknown, &step), Ok(()), "{step}");
        }
    }
}

#[test]
fn only_loki_has_a_whole_tridagon_in_any_orientation() {
    let mut random = Random::new(13, 0);
    for (puzzle, has_one) in [(LOKI, true), (GOLDEN_NUGGET, false), (EASTER_MONSTER, false)] {
        let position = stalled(puzzle);
        for _ in 0..20 {
            assert_eq!(has_whole_tridagon(&position.morphed(&Isomorph::random(&mut random)).grid), has_one);
        }
    }
    assert!(positions().iter().all(|position| !has_whole_tridagon(&position.grid)));
}

#[test]
fn the_exotic_ladder_finishes_loki_where_full_must_guess() {
    let guesses =
        |ladder: Ladder| ladder.path(&LOKI.parse().unwrap()).unwrap().iter().any(|step| step.technique() == BruteForce);
    assert_eq!([Ladder::full(), Ladder::exotic()].map(guesses), [true, false]);
}
