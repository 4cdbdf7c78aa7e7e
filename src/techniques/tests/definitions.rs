//! The fast finders against the definitions, and their options and limits.

use std::collections::HashSet;

use super::plain;
use crate::base::meter::{Bounds, Meter, Stop};
use crate::base::random::Random;
use crate::base::simd::Isa;
use crate::board::{CandidateSet, CellSet, Grid, House, Puzzle};
use crate::step::patterns::als::{AlsSequence, Blossom};
use crate::step::patterns::chains::Chain;
use crate::step::patterns::forcing::{Cases, Constraint, Contradiction, Forcing};
use crate::step::{Goal, Sink, Step, Technique, Uniqueness};
use crate::techniques::tests::{SamplePosition, conclusions, instances, linking_techniques, positions};
use crate::techniques::{Context, Limits, Scratch, find};
use crate::{Generator, check};

use Technique::*;

/// Positions without a single, spread over the sample.
fn stuck_positions(count: usize) -> impl Iterator<Item = &'static SamplePosition> {
    let is_stuck =
        |position: &&SamplePosition| plain::after_singles(position.grid.clone()).as_ref() == Some(&position.grid);
    positions().iter().step_by(17).filter(is_stuck).take(count)
}

fn removals(technique: Technique, position: &SamplePosition) -> CandidateSet {
    conclusions(technique, position, &Limits::FULL)[1]
}

#[track_caller]
fn matches_definition(technique: Technique, count: usize, definition: impl Fn(&Grid) -> CandidateSet) {
    let mut total = 0;
    for position in stuck_positions(count) {
        let expected = definition(&position.grid);
        assert_eq!(removals(technique, position), expected, "{technique} in {position:?}");
        total += expected.len();
    }
    assert!(total > 0, "no position has a {technique}");
}

fn search(technique: Technique, position: &SamplePosition, limits: &Limits, goal: Goal, isa: Isa) -> Vec<Step> {
    let (mut scratch, mut meter, mut sink) = (Scratch::default(), Meter::default(), Sink::new(goal, true));
    scratch.isa = isa;
    let mut cx = Context::new(&position.grid, position.facts(), limits, &mut scratch, &mut meter);
    find(technique, &mut cx, &mut sink).unwrap();
    sink.steps().collect()
}

fn chain(step: &Step) -> &Chain {
    step.proof.pattern().expect("a chain")
}

#[test]
fn chains_find_all_that_their_links_give() {
    matches_definition(XChain, 20, |grid| plain::chains(grid, "L"));
    matches_definition(XyChain, 40, |grid| plain::chains(grid, "V"));
    matches_definition(DiscontinuousLoop, 20, |grid| plain::chains(grid, "VLW"));
    matches_definition(NiceLoop, 20, |grid| plain::chains(grid, "VLW"));
    matches_definition(AlsChain, 4, |grid| plain::chains(grid, "VA"));
    matches_definition(ForbiddingChain, 4, |grid| plain::chains(grid, "VLGAOHW"));
}

#[test]
fn a_kind_of_node_adds_all_that_it_gives_and_nothing_else() {
    let steps = [(GroupedNiceLoop, "VLW", "VLGW"), (AlsAic, "VLGW", "VLGAOW"), (AhsAic, "VLGW", "VLGHW")];
    for (technique, without, with) in steps {
        let mut gains = 0;
        for position in stuck_positions(5) {
            let [without, with] = [without, with].map(|kinds| plain::chains(&position.grid, kinds));
            assert_eq!(removals(technique, position) | without, with, "{technique} in {position:?}");
            gains += (with - without).len();
        }
        assert!(gains > 0, "{technique} added nothing");
    }
}

#[test]
fn wings_match_their_definitions() {
    matches_definition(MWing, 20, |grid| plain::wings(grid, ["V", "L", "L"], |first, last, _| first == last));
    matches_definition(SWing, 20, |grid| plain::wings(grid, ["L", "V", "L"], |_, _, _| true));
    matches_definition(LWing, 20, |grid| plain::wings(grid, ["L", "L", "L"], |_, _, digits| digits > 1));
    matches_definition(HWing, 20, |grid| {
        plain::wings(grid, ["V", "V", "L"], |_, _, _| true) | plain::wings(grid, ["V", "L", "L"], |a, b, _| a != b)
    });
}

#[test]
fn almost_locked_sets_match_their_definitions() {
    matches_definition(AlsXz, 6, |grid| plain::als_xz(grid, |_, _| true));
    matches_definition(WxyzWing, 20, |grid| plain::als_xz(grid, |one, other| (one, other) == (1, 3)));
    matches_definition(AlsXyWing, 3, plain::als_xy_wing);
    matches_definition(DeathBlossom, 10, plain::death_blossom);
}

#[test]
fn sue_de_coq_matches_its_definition_with_and_without_simpler_steps_to_take() {
    let mut found = 0;
    for position in positions().iter().step_by(5) {
        let expected = plain::sue_de_coq(&position.grid);
        assert_eq!(removals(SueDeCoq, position), expected, "{position:?}");
        found += usize::from(!expected.is_empty());
    }
    assert!(found > 10);
}

#[test]
fn exclusion_matches_its_definition() {
    let aligned =
        |stem: CellSet, size| stem.len() == size && House::all().any(|house| stem.is_subset_of(house.cells()));
    matches_definition(AlignedPairExclusion, 20, |grid| plain::exclusion(grid, false, |stem| aligned(stem, 2)));
    matches_definition(AlignedTripleExclusion, 10, |grid| plain::exclusion(grid, false, |stem| aligned(stem, 3)));
    matches_definition(SubsetExclusion, 2, |grid| plain::exclusion(grid, false, |_| true));
    matches_definition(SubsetExclusionAls, 2, |grid| plain::exclusion(grid, true, |_| true));
}

#[test]
fn a_net_refutes_exactly_the_assumptions_that_singles_refute() {
    for position in stuck_positions(6) {
        let refuted = |assume: fn(&mut Grid, _, _)| -> CandidateSet {
            let fails = |candidate: &crate::Candidate| {
                let mut grid = position.grid.clone();
                assume(&mut grid, candidate.cell, candidate.digit);
                plain::after_singles(grid).is_none()
            };
            position.grid.all_candidates().iter().filter(fails).collect()
        };
        let expected = [refuted(Grid::remove), refuted(Grid::place)];
        assert_eq!(conclusions(ForcingNetContradiction, position, &Limits::FULL), expected, "{position:?}");
    }
}

#[test]
fn forcing_chains_and_krakens_find_what_plain_chains_agree_on() {
    let limits = Limits { kraken_size: 2, ..Limits::FULL };
    for position in stuck_positions(3) {
        let (grid, removed_by) = (&position.grid, plain::falsified(&position.grid, "VLGAOHW"));
        assert!((plain::agreed_by_a_unit(grid, &removed_by) - removals(ForcingChainVerity, position)).is_empty());
        assert!((removals(ForbiddingChain, position) - removals(ForcingChainContradiction, position)).is_empty());
        let found = [KrakenFish1, KrakenFish2].map(|technique| conclusions(technique, position, &limits)[1]);
        assert_eq!(found, plain::krakens(grid, &removed_by), "{position:?}");
    }
}

#[test]
fn proofs_end_in_all_four_contradictions() {
    let mut kinds = HashSet::new();
    for step in stuck_positions(10).flat_map(|position| instances(ForcingChainContradiction, position, &Limits::FULL)) {
        let proof: &Forcing = step.proof.pattern().unwrap();
        if let Some(kind @ (Contradiction::Empty(unit) | Contradiction::Twice(unit))) = proof.branches[0].contradiction
        {
            kinds.insert((matches!(kind, Contradiction::Empty(_)), matches!(unit, Constraint::Cell(_))));
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn chains_come_shortest_first_and_print_their_links() {
    for position in stuck_positions(10) {
        let steps = instances(NiceLoop, position, &Limits::FULL);
        assert!(steps.iter().map(|step| chain(step).links.len()).is_sorted(), "{position:?}");
        for step in &steps {
            let (text, chain) = (step.proof(), chain(step));
            let signs: Vec<_> = text.split(' ').skip(1).step_by(2).collect();
            assert_eq!(signs.len(), 2 * chain.links.len() - usize::from(!chain.closed), "{text}");
            assert!(signs.iter().zip(["==", "--"].iter().cycle()).all(|(sign, expected)| sign == expected), "{text}");
        }
    }
}

#[test]
fn without_revisits_no_chain_passes_a_node_twice_and_only_detours_are_lost() {
    let revisits = |step: &Step| {
        let nodes: Vec<_> = chain(step).links.iter().flat_map(|link| [link.from, link.to]).collect();
        (1..nodes.len()).any(|at| nodes[usize::from(at + 1 == nodes.len())..at].contains(&nodes[at]))
    };
    let mut only_by_revisiting = 0;
    for loose in [Limits::FULL, Limits::CLASSIC] {
        let strict = Limits { chain_revisits: false, ..loose };
        for position in positions().iter().step_by(9) {
            let first = |technique, limits| search(technique, position, limits, Goal::One, Isa::best()).pop();
            let has_plain_chain = first(NiceLoop, &loose).is_some();
            assert_eq!(first(NiceLoop, &strict).is_some(), has_plain_chain, "{position:?}");
            for technique in [GroupedNiceLoop, AlsAic, AhsAic] {
                match (first(technique, &loose), first(technique, &strict)) {
                    (_, Some(step)) => {
                        assert!(!revisits(&step), "{step}");
                        assert_eq!(check::verify(&position.grid, Uniqueness::OfGivens, &step), Ok(()), "{step}");
                    }
                    (Some(step), None) => {
                        assert!(has_plain_chain || first(GroupedNiceLoop, &strict).is_some(), "{step} is no detour");
                        only_by_revisiting += 1;
                    }
                    (None, None) => {}
                }
            }
        }
    }
    assert!(only_by_revisiting > 0);
}

#[test]
fn a_rectangle_link_finds_a_chain_that_is_not_found_without_it() {
    let with_rectangles = Limits { chain_rectangles: true, ..Limits::FULL };
    let mut gains = 0;
    for position in positions().iter().step_by(3) {
        let without = removals(ForbiddingChain, position);
        for step in instances(ForbiddingChain, position, &with_rectangles) {
            if !(step.deduction.removals - without).is_empty() {
                assert!(step.proof().contains("rectangle"), "{step}");
                assert!((step.deduction.removals & position.solution.candidates()).is_empty(), "{step}");
                assert_eq!(check::verify(&position.grid, Uniqueness::OfGivens, &step), Ok(()), "{step}");
                let unsure = SamplePosition { uniqueness: Uniqueness::Unknown, ..position.clone() };
                assert_eq!(conclusions(ForbiddingChain, &unsure, &with_rectangles)[1], without);
                gains += 1;
            }
        }
        if gains > 2 {
            return;
        }
    }
    panic!("rectangles added {gains} chains");
}

#[test]
fn ranking_by_eliminations_loses_no_step_and_gains_eliminations() {
    let ranked = Limits { chain_most_eliminations: true, ..Limits::FULL };
    for technique in [XChain, XyChain, NiceLoop, Aic, ContinuousLoop, GroupedNiceLoop, AlsChain] {
        let mut totals = [0, 0];
        for position in stuck_positions(30) {
            let steps =
                [&Limits::FULL, &ranked].map(|limits| search(technique, position, limits, Goal::One, Isa::best()));
            assert_eq!(steps[0].len(), steps[1].len(), "{technique} in {position:?}");
            for (total, steps) in totals.iter_mut().zip(&steps) {
                assert!(steps.iter().all(|step| check::verify(&position.grid, Uniqueness::OfGivens, step).is_ok()));
                *total += steps.iter().map(|step| step.deduction.len()).sum::<usize>();
            }
        }
        assert!(totals[1] > totals[0] || matches!(technique, XChain | XyChain), "{technique}: {totals:?}");
    }
}

#[test]
fn each_limit_bars_proofs_that_appear_without_it() {
    let limits = Limits { chain_links: 3, ..Limits::CLASSIC };
    let exceeds = |step: &Step| {
        if let Some(AlsSequence { sets, second, .. }) = step.proof.pattern() {
            return second.is_none() && sets.windows(2).any(|pair| pair[0].0.intersects(pair[1].0));
        }
        if let Some(Blossom { petals, .. }) = step.proof.pattern() {
            let petals = petals.iter().map(|petal| petal.1.0);
            return petals.clone().map(CellSet::len).sum::<usize>() > petals.flatten().collect::<CellSet>().len();
        }
        match step.proof.pattern::<Forcing>().map(|proof| proof.cases) {
            Some(Cases::Fins(fish) | Cases::FinsAndCover(fish, _)) => fish.fins.len() > 2 || fish.fins.is_empty(),
            Some(_) => step.proof().contains("ALS"),
            None => chain(step).links.len() > 3,
        }
    };
    for technique in [XyChain, AlsXz, AlsXyWing, AlsChain, DeathBlossom, KrakenFish, ForcingChain] {
        let steps = |limits| stuck_positions(30).flat_map(move |position| instances(technique, position, limits));
        assert!(steps(&Limits::FULL).any(|step| exceeds(&step)), "{technique} keeps the limit unasked");
        assert!(!steps(&limits).take(200).any(|step| exceeds(&step)), "{technique} exceeds its limit");
    }
}

#[test]
fn neither_the_width_nor_the_instruction_set_changes_a_step() {
    let text = |steps: Vec<Step>| steps.iter().map(Step::to_string).collect::<Vec<_>>();
    for position in stuck_positions(2) {
        for technique in linking_techniques() {
            let [best, baseline] =
                Isa::all().map(|isa| text(search(technique, position, &Limits::FULL, Goal::All, isa)));
            assert_eq!(best, baseline);
            if !matches!(technique, RemotePair | SueDeCoq) {
                let (mut scratch, mut meter, mut sink) =
                    (Scratch::default(), Meter::default(), Sink::new(Goal::All, true));
                let mut cx = Context::new(&position.grid, position.facts(), &Limits::FULL, &mut scratch, &mut meter);
                cx.scratch.always_wide = true;
                find(technique, &mut cx, &mut sink).unwrap();
                assert_eq!(text(sink.steps().collect()), best);
            }
        }
    }
}

/// Grids with any number of solutions, none included: a few givens, and candidates struck out at random.
#[test]
fn proofs_hold_in_positions_that_no_solver_would_reach() {
    let (mut random, mut steps) = (Random::new(11, 0), 0);
    let limits = Limits { kraken_size: 2, ..Limits::FULL };
    for (index, (givens, struck)) in
        [(0, 0), (0, 60), (0, 75), (10, 40), (20, 0), (25, 30), (40, 10), (81, 0)].into_iter().enumerate()
    {
        let (_, solution) = Generator::new(11).puzzle_and_solution(index as u64);
        let kept: Puzzle = solution.puzzle(CellSet::ALL.iter().filter(|_| random.below(81) < givens).collect());
        let mut grid = Grid::new(&kept);
        grid.remove_all(&CandidateSet([CellSet::ALL; 9]).iter().filter(|_| random.below(100) < struck).collect());
        let position = SamplePosition { grid, solution, uniqueness: Uniqueness::Unknown };
        for technique in linking_techniques() {
            for step in search(technique, &position, &limits, Goal::One, Isa::best()) {
                assert_eq!(check::verify(&position.grid, Uniqueness::Unknown, &step), Ok(()), "{step} in {position:?}");
                steps += 1;
            }
        }
    }
    assert!(steps > 50);
}

#[test]
fn a_budget_ends_every_search() {
    let position = stuck_positions(1).next().unwrap();
    for technique in linking_techniques().filter(|technique| !matches!(technique, RemotePair | XChain)) {
        let (mut scratch, mut sink) = (Scratch::default(), Sink::new(Goal::All, false));
        let mut meter = Meter::new(Bounds { budget: Some(1), ..Bounds::default() });
        let mut cx = Context::new(&position.grid, position.facts(), &Limits::FULL, &mut scratch, &mut meter);
        assert_eq!(find(technique, &mut cx, &mut sink), Err(Stop::Budget), "{technique}");
    }
}
