//! The checker must reject every kind of damage to chains, sets and proofs by cases.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, House, HouseSet};
use crate::check::verify;
use crate::step::patterns::als::{AlsSequence, Blossom, SueDeCoq};
use crate::step::patterns::chains::{Bond, Chain, StrongLink};
use crate::step::patterns::exclusion::Exclusion;
use crate::step::patterns::forcing::{Branch, Cases, Constraint, Contradiction, Forcing, Reason};
use crate::step::{Step, Technique, Uniqueness};
use crate::techniques::Limits;
use crate::techniques::tests::{SamplePosition, instances, linking_techniques, positions};

/// Valid steps: a dozen or so of each technique.
static STEPS: LazyLock<Vec<(&SamplePosition, Step)>> = LazyLock::new(|| {
    let limits = Limits { chain_rectangles: true, ..Limits::FULL };
    let steps_of = |technique| {
        let some_steps = |position| {
            let steps = instances(technique, position, &limits);
            let stride = steps.len().div_ceil(4).max(1);
            steps.into_iter().rev().step_by(stride).map(move |step| (position, step))
        };
        let steps: Vec<_> = positions().iter().step_by(7).flat_map(some_steps).take(16).collect();
        assert!(!steps.is_empty(), "no position has a {technique}");
        steps
    };
    let some_with = |technique, is_wanted: &dyn Fn(&Step) -> bool| {
        let steps_in = |position| instances(technique, position, &limits).into_iter().map(move |step| (position, step));
        positions().iter().flat_map(steps_in).filter(|(_, step)| is_wanted(step)).take(3).collect::<Vec<_>>()
    };
    let uses_outside_cell = |step: &Step| {
        let Some(chain) = step.proof.pattern::<Chain>() else { return false };
        chain.links.iter().any(|link| matches!(link.bond, Bond::AlsAndCell(_)))
    };
    let rare = [
        some_with(Technique::Aic, &|step| step.proof().contains("rectangle")),
        some_with(Technique::AlsAic, &uses_outside_cell),
        some_with(Technique::AlsXz, &|step| step.proof().contains("doubly")),
    ];
    linking_techniques().map(steps_of).chain(rare).flatten().collect()
});

/// Damages each step that `damage` applies to, and returns their techniques.
#[track_caller]
fn rejects_steps(mut damage: impl FnMut(&SamplePosition, &mut Step) -> Option<()>) -> BTreeSet<Technique> {
    let mut tried = BTreeSet::new();
    for (position, valid) in STEPS.iter() {
        let mut step = valid.clone();
        if damage(position, &mut step).is_some() {
            let verdict = verify(&position.grid, Uniqueness::OfGivens, &step);
            assert!(verdict.is_err(), "accepted {step:?}, made from {valid} in {position:?}");
            tried.insert(valid.technique());
        }
    }
    assert!(!tried.is_empty(), "the damage applied to no step");
    tried
}

/// `rejects!(Kind, |position, proof| damage)` for one kind of proof. The damage may give up with `?`.
macro_rules! rejects {
    ($kind:ident, |$position:pat_param, $proof:ident| $damage:expr) => {
        rejects_steps(|$position, step| {
            let $proof = &mut step.proof.pattern::<$kind>()?.clone();
            let _ = $damage;
            step.proof = $proof.clone().into();
            Some(())
        })
    };
}

fn next(digit: Digit) -> Digit {
    Digit::from_index((digit.index() + 1) % 9)
}

/// An open cell that shares no house with all of `cells`.
fn far_from(position: &SamplePosition, cells: CellSet) -> Option<Cell> {
    (position.grid.open() - cells - cells.common_peers()).first()
}

#[test]
fn the_undamaged_steps_pass() {
    for (position, step) in STEPS.iter() {
        assert_eq!(verify(&position.grid, Uniqueness::OfGivens, step), Ok(()), "{step} in {position:?}");
    }
}

#[test]
fn no_proof_removes_a_true_candidate_or_places_a_false_one() {
    for skipped in (0..40).step_by(3) {
        rejects_steps(|position, step| {
            let truth = position.solution.candidates() & *position.grid.all_candidates();
            step.deduction.removals = [truth.iter().nth(skipped)?].into_iter().collect();
            step.deduction.placements = CandidateSet::EMPTY;
            Some(())
        });
    }
    rejects_steps(|_, step| {
        std::mem::swap(&mut step.deduction.removals, &mut step.deduction.placements);
        Some(())
    });
}

#[test]
fn a_proof_passes_under_no_foreign_name() {
    let all = rejects_steps(|_, step| {
        step.deduction.technique = Technique::NakedPair;
        Some(())
    });
    assert_eq!(all.len(), linking_techniques().count());
    use Technique::*;
    let renamings = [
        (XyChain, XChain),
        (XChain, XyChain),
        (XChain, RemotePair),
        (MWing, HWing),
        (HWing, MWing),
        (SWing, LWing),
        (LWing, SWing),
        (Aic, GroupedAic),
        (GroupedAic, Aic),
        (Aic, ContinuousLoop),
        (ContinuousLoop, DiscontinuousLoop),
        (GroupedContinuousLoop, ContinuousLoop),
        (GroupedDiscontinuousLoop, DiscontinuousLoop),
        (AlsAic, AhsAic),
        (AhsAic, AlsAic),
        (AlsXyWing, AlsXz),
        (AlsXz, AlsXyWing),
        (AlignedPairExclusion, AlignedTripleExclusion),
        (AlignedTripleExclusion, AlignedPairExclusion),
        (ForcingChainVerity, ForcingChainContradiction),
        (ForcingChainUr, ForcingChainVerity),
        (KrakenFish1, KrakenFish2),
        (KrakenFish2, KrakenFish1),
    ];
    for (right, wrong) in renamings {
        rejects_steps(|_, step| (step.technique() == right).then(|| step.deduction.technique = wrong));
    }
    rejects_steps(|_, step| {
        let branches = &step.proof.pattern::<Forcing>()?.branches;
        branches.iter().flat_map(|branch| &branch.facts).find(|fact| matches!(fact.reason, Reason::Last(_)))?;
        (step.technique() == ForcingNetContradiction).then(|| step.deduction.technique = ForcingChainContradiction)
    });
}

#[test]
fn a_rectangle_needs_a_unique_solution() {
    let uses_one = |(_, step): &&(&SamplePosition, Step)| step.proof().contains("rectangle");
    let techniques: BTreeSet<_> = STEPS.iter().filter(uses_one).map(|(_, step)| step.technique()).collect();
    assert!(techniques.len() > 2, "only {techniques:?} use a rectangle");
    assert!(STEPS.iter().filter(uses_one).all(|(at, step)| verify(&at.grid, Uniqueness::Unknown, step).is_err()));
}

fn link_with(chain: &mut Chain, wanted: impl Fn(&StrongLink) -> bool) -> Option<&mut StrongLink> {
    chain.links.iter_mut().find(|link| wanted(link))
}

#[test]
fn damaged_chains_fail() {
    rejects!(Chain, |_, chain| chain.links.clear());
    rejects!(Chain, |_, chain| chain.links[0].to = chain.links[0].from);
    // A node is never weakly linked to itself.
    rejects!(Chain, |_, chain| {
        let link = chain.links[0];
        chain.links.splice(1..1, [StrongLink { from: link.to, to: link.from, ..link }, link]).count()
    });
    rejects!(Chain, |position, chain| {
        let node = &mut chain.links.last_mut()?.to;
        node.cells.insert(far_from(position, node.cells)?)
    });
    rejects!(Chain, |_, chain| {
        let node = &mut link_with(chain, |link| link.to.cells.len() > 1)?.to;
        node.cells.remove(node.cells.first()?)
    });
    rejects!(Chain, |_, chain| {
        let node = &mut link_with(chain, |link| link.to.digits.len() > 1)?.to;
        node.digits.remove(node.digits.first()?)
    });
    rejects!(Chain, |_, chain| {
        let ends = (chain.links[0].from, chain.links.last()?.to);
        (ends.0.digits != ends.1.digits && ends.0.cells != ends.1.cells).then(|| chain.closed = true)?
    });
}

#[test]
fn a_strong_link_needs_its_reason() {
    rejects!(Chain, |_, chain| {
        let link = link_with(chain, |link| link.bond == Bond::Cell)?;
        link.bond = Bond::House(link.from.cells.first()?.houses()[0])
    });
    rejects!(Chain, |_, chain| link_with(chain, |link| matches!(link.bond, Bond::House(_)))?.bond = Bond::Cell);
    rejects!(Chain, |_, chain| {
        let link = link_with(chain, |link| matches!(link.bond, Bond::House(_)))?;
        link.bond = Bond::House(House::all().find(|house| !house.cells().intersects(link.from.cells))?)
    });
    for with_cell in [false, true] {
        rejects!(Chain, |position, chain| chain.links.iter_mut().find_map(|link| {
            match (&mut link.bond, with_cell) {
                (Bond::Als(set), false) | (Bond::AlsAndCell(set), true) => {
                    far_from(position, *set).map(|cell| set.insert(cell))
                }
                _ => None,
            }
        })?);
    }
    rejects!(Chain, |_, chain| chain.links.iter_mut().find_map(|link| match &mut link.bond {
        Bond::Ahs(_, digits) => Some(std::mem::replace(digits, DigitSet::ALL)),
        _ => None,
    })?);
    rejects!(Chain, |_, chain| chain.links.iter_mut().find_map(|link| match &mut link.bond {
        Bond::Rectangle(_, digits) => digits.first().map(|first| *digits = digits.without(first) | link.from.digits),
        _ => None,
    })?);
}

#[test]
fn damaged_almost_locked_sets_fail() {
    rejects!(AlsSequence, |_, proof| proof.restricted.pop());
    rejects!(AlsSequence, |_, proof| proof.restricted[0] = (!proof.sets[0].1).first()?);
    rejects!(AlsSequence, |_, proof| *proof.restricted.get_mut(1)? = proof.restricted[0]);
    rejects!(AlsSequence, |_, proof| proof.sets[1] = proof.sets[0]);
    rejects!(AlsSequence, |_, proof| proof.sets[0].1 = DigitSet::EMPTY);
    rejects!(AlsSequence, |position, proof| {
        let cell = far_from(position, proof.sets[0].0)?;
        proof.sets[0] = (proof.sets[0].0.with(cell), proof.sets[0].1 | position.grid.candidates(cell))
    });
    rejects!(AlsSequence, |_, proof| proof.second = Some(proof.restricted[0]));
    // A third restricted digit would leave no solution.
    rejects!(AlsSequence, |_, proof| {
        let linking = [proof.restricted[0], proof.second?];
        proof.second = Digit::all().find(|digit| !linking.contains(digit))
    });
    rejects!(Blossom, |_, proof| proof.petals.pop());
    rejects!(Blossom, |_, proof| proof.petals[0].0 = next(proof.petals[0].0));
    rejects!(Blossom, |position, proof| proof.petals[0].1 =
        (CellSet::of(proof.stem), position.grid.candidates(proof.stem)));
}

#[test]
fn a_damaged_sue_de_coq_fails() {
    rejects!(SueDeCoq, |_, proof| std::mem::swap(&mut proof.line, &mut proof.block));
    rejects!(SueDeCoq, |_, proof| proof.in_block = proof.in_line);
    rejects!(SueDeCoq, |_, proof| proof.in_line = Default::default());
    rejects!(SueDeCoq, |_, proof| proof.crossing.1.remove(proof.crossing.1.first()?));
    rejects!(SueDeCoq, |_, proof| proof.line = House::new((proof.line.index() + 1) % 18));
}

#[test]
fn a_damaged_exclusion_fails() {
    rejects!(Exclusion, |_, proof| proof.stem = CellSet::of(proof.stem.first()?));
    rejects!(Exclusion, |_, proof| proof.leaves.first_mut()?.1 = DigitSet::EMPTY);
    rejects!(Exclusion, |position, proof| {
        let cell = proof.stem.first()?;
        proof.leaves.push((CellSet::of(cell), position.grid.candidates(cell)))
    });
    // Without leaves, two cells of several candidates exclude nothing.
    rejects!(Exclusion, |position, proof| {
        let is_roomy = proof.stem.iter().all(|cell| position.grid.candidates(cell).len() >= proof.stem.len());
        is_roomy.then(|| proof.leaves.clear())?
    });
}

fn longest(proof: &mut Forcing) -> Option<&mut Branch> {
    proof.branches.iter_mut().max_by_key(|branch| branch.facts.len()).filter(|branch| branch.facts.len() > 2)
}

#[test]
fn damaged_branches_fail() {
    rejects!(Forcing, |_, proof| proof.branches.pop());
    rejects!(Forcing, |_, proof| proof.branches[0].facts.clear());
    rejects!(Forcing, |_, proof| proof.branches[0].facts[0].holds ^= true);
    rejects!(Forcing, |_, proof| longest(proof)?.facts[1].holds ^= true);
    rejects!(Forcing, |_, proof| longest(proof)?.facts[1].reason = Reason::Assumed);
    rejects!(Forcing, |_, proof| longest(proof)?.facts[1].reason = Reason::Weak(2));
    rejects!(Forcing, |_, proof| longest(proof)?.facts.pop());
    rejects!(Forcing, |_, proof| {
        let facts = &mut longest(proof)?.facts;
        let at = facts.iter().position(|fact| matches!(fact.reason, Reason::Weak(0)))?;
        facts[at].node = facts[0].node
    });
    rejects!(Forcing, |_, proof| {
        let fact = longest(proof)?.facts.iter_mut().find(|fact| matches!(fact.reason, Reason::Last(_)))?;
        let Candidate { cell, digit } = fact.node.as_candidate()?;
        fact.reason = Reason::Last(Constraint::House(cell.houses()[0], next(digit)))
    });
    rejects!(Forcing, |_, proof| (proof.cases == Cases::Opposite).then(|| proof.branches[0].contradiction = None)?);
}

#[test]
fn each_kind_of_contradiction_must_be_shown() {
    let claims: [fn(Candidate) -> Contradiction; 5] = [
        |at| Contradiction::Empty(Constraint::Cell(at.cell)),
        |at| Contradiction::Empty(Constraint::House(at.cell.houses()[0], at.digit)),
        |at| Contradiction::Twice(Constraint::Cell(at.cell)),
        |at| Contradiction::Twice(Constraint::House(at.cell.houses()[0], at.digit)),
        |at| Contradiction::TrueAndFalse(at.into()),
    ];
    for claim in claims {
        rejects!(Forcing, |position, proof| {
            let branch = &mut proof.branches[0];
            let untouched = |at: &Candidate| {
                branch.facts.iter().all(|fact| !fact.node.cells.intersects(at.cell.houses()[0].cells()))
            };
            branch.contradiction = Some(claim(position.grid.all_candidates().iter().find(untouched)?))
        });
    }
}

#[test]
fn the_cases_must_be_exhaustive() {
    rejects!(Forcing, |position, proof| match &mut proof.cases {
        Cases::Constraint(unit) => *unit = Constraint::Cell(far_from(position, proof.branches[0].facts[0].node.cells)?),
        _ => return None,
    });
    rejects!(Forcing, |_, proof| match &mut proof.cases {
        Cases::Rectangle(corners, _) => corners.remove(corners.first()?),
        _ => return None,
    });
    // A fin and its branch go together, so only the fish itself can tell.
    rejects!(Forcing, |_, proof| match &mut proof.cases {
        Cases::Fins(fish) | Cases::FinsAndCover(fish, _) => {
            let fin = fish.fins.first()?;
            fish.fins.remove(fin);
            proof.branches.retain(|branch| branch.facts[0].node.cells != CellSet::of(fin));
        }
        _ => return None,
    });
    rejects!(Forcing, |_, proof| match &mut proof.cases {
        Cases::Fins(fish) | Cases::FinsAndCover(fish, _) => fish.base -= HouseSet::of(fish.base.iter().next()?),
        _ => return None,
    });
    rejects!(Forcing, |_, proof| match &mut proof.cases {
        Cases::FinsAndCover(fish, house) => *house = fish.base.iter().next()?,
        _ => return None,
    });
}
