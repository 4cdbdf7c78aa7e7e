use super::*;
use crate::Generator;
use crate::base::meter::{Bounds, Stop};
use crate::board::Solution;
use crate::step::Uniqueness;

fn puzzles(count: u64) -> Vec<(Puzzle, Solution)> {
    Generator::new(11).batch(0..count, &mut Solver::default())
}

fn usual_rung(technique: Technique) -> Rung {
    table::rungs(Tier::Spare).find(|rung| rung.technique.members().contains(&technique)).unwrap()
}

fn rate(ladder: &Ladder, (puzzle, solution): &(Puzzle, Solution)) -> LadderOutcome {
    LadderEngine::default().rate(ladder, puzzle, solution, LadderOptions::default(), &mut Meter::default())
}

#[test]
fn verified_runs_finish_and_rate_as_the_fast_path_does() {
    let (mut fast, mut slow, mut meter) = (LadderEngine::default(), LadderEngine::default(), Meter::default());
    let mut levels = std::collections::BTreeSet::new();
    for ladder in [Ladder::classic(), Ladder::full(), Ladder::exotic()] {
        for (puzzle, solution) in &puzzles(400) {
            let verified = slow.rate(
                &ladder,
                puzzle,
                solution,
                LadderOptions { verify: true, ..LadderOptions::default() },
                &mut meter,
            );
            assert_eq!(verified.end, LadderEnd::Solved, "{puzzle}");
            assert_eq!(
                fast.rate(&ladder, puzzle, solution, LadderOptions::default(), &mut meter),
                verified,
                "{puzzle}"
            );
            assert_eq!(fast.counts(), slow.counts());
            levels.insert(verified.level);
        }
    }
    assert_eq!(levels.len(), Level::ALL.len());
}

#[test]
fn the_score_is_the_sum_of_the_steps_and_can_raise_the_level() {
    let ladder = Ladder::classic();
    let mut raised = 0;
    for entry in &puzzles(150) {
        let (outcome, path) = (rate(&ladder, entry), ladder.path(&entry.0).unwrap());
        let rungs: Vec<_> = path.iter().map(|step| usual_rung(step.technique())).collect();
        assert_eq!((outcome.steps as usize, outcome.score), (path.len(), rungs.iter().map(|rung| rung.score).sum()));
        let hardest = usual_rung(outcome.hardest.unwrap());
        assert_eq!(rungs.iter().map(|rung| (rung.level, rung.score)).max(), Some((hardest.level, hardest.score)));
        let by_score = Level::ALL[[800, 1000, 1600, 1800].iter().filter(|&&most| outcome.score > most).count()];
        assert_eq!(outcome.level, hardest.level.max(by_score));
        raised += usize::from(by_score > hardest.level);
    }
    assert!(raised > 0);
}

#[test]
fn a_ladder_cut_below_a_puzzles_reach_is_stuck() {
    let ladder = Ladder::classic();
    for entry in &puzzles(40) {
        let outcome = rate(&ladder, entry);
        assert_eq!(rate(&ladder.cut(outcome.reach), entry), outcome);
        assert_eq!(rate(&ladder.cut(outcome.reach - 1), entry).end, LadderEnd::Stuck);
    }
}

#[test]
fn verification_catches_a_step_against_the_solution() {
    let entries = puzzles(2);
    let options = LadderOptions { verify: true, ..LadderOptions::default() };
    let outcome =
        LadderEngine::default().rate(&Ladder::classic(), &entries[0].0, &entries[1].1, options, &mut Meter::default());
    assert!(matches!(outcome.end, LadderEnd::Faulty(reason) if reason.contains("the solution disagrees")));
}

#[test]
fn a_budget_stops_the_same_puzzles_whatever_came_before() {
    let (ladder, mut used) = (Ladder::classic(), LadderEngine::default());
    let mut stopped = 0;
    for (puzzle, solution) in &puzzles(100) {
        let [again, fresh] = [&mut used, &mut LadderEngine::default()].map(|engine| {
            let mut meter = Meter::new(Bounds { budget: Some(150), ..Bounds::default() });
            engine.rate(&ladder, puzzle, solution, LadderOptions::default(), &mut meter)
        });
        assert_eq!(again, fresh);
        stopped += usize::from(fresh.end == LadderEnd::Stopped(Stop::Budget));
    }
    assert!((1..100).contains(&stopped));
}

#[test]
fn removed_candidates_that_make_the_solution_unique_narrow_the_assumption() {
    use crate::board::{CandidateSet, CellSet};
    let (puzzle, solution) = puzzles(1).remove(0);
    let cell = puzzle.givens().first().unwrap();
    let others = CandidateSet::in_cell(cell, !crate::board::DigitSet::of(solution.get(cell)));
    let marked = solution.puzzle(puzzle.givens().without(cell)).in_position(CellSet::EMPTY, &others);
    assert_eq!(
        [&puzzle, &marked].map(|puzzle| uniqueness_of(puzzle, &mut Meter::default()).unwrap()),
        [Uniqueness::OfGivens, Uniqueness::OfPosition]
    );
}

#[test]
fn the_table_lists_each_technique_once() {
    let mut listed: Vec<_> = Ladder::built("", table::rungs(Tier::Spare), Limits::FULL).techniques().collect();
    listed.sort();
    assert_eq!(listed, Technique::all().collect::<Vec<_>>());
}

#[test]
fn an_option_added_since_format_1_joins_the_definition_only_when_it_is_set() {
    let mut ladder = Ladder::full();
    assert!(ladder.definition().ends_with(" kraken.endo-fins=4 kraken.wide=true"));
    ladder.limits.set("chains.revisits", "false").unwrap();
    assert!(ladder.definition().ends_with(" kraken.wide=true chains.revisits=false"));
}

#[test]
fn removing_one_member_splits_its_rung() {
    let ladder = Ladder::classic().without(TechniqueSet::of(Technique::Aic));
    let loops = ladder.rungs().iter().filter(|rung| rung.score == 280).map(|rung| rung.technique);
    assert_eq!(loops.collect::<Vec<_>>(), [Technique::DiscontinuousLoop, Technique::ContinuousLoop]);
}

#[test]
fn a_printed_ladder_reads_back_the_same() {
    let odd = Ladder { name: "a \"b\"\n".to_owned(), ..Ladder::full().without(TechniqueSet::of(Technique::Aic)) };
    for ladder in [Ladder::classic(), Ladder::full(), Ladder::exotic(), odd] {
        assert_eq!(Ladder::from_toml(&ladder.to_toml()), Ok(ladder));
    }
}

#[test]
fn a_file_of_format_1_still_reads() {
    let ladder = Ladder::from_toml(include_str!("../../../tests/data/ladder-format-1.toml")).unwrap();
    let rungs: Vec<_> =
        ladder.rungs().iter().map(|rung| format!("{} {} {}", rung.technique, rung.level, rung.score)).collect();
    let expected = "full-house easy 4, naked-single easy 4, hidden-single easy 14, pointing easy 20, claiming easy 20, \
                    x-wing hard 140, nice-loop extreme 999";
    assert_eq!(
        (ladder.name(), rungs.join(", ").as_str(), ladder.ceilings),
        ("fixture", expected, [500, 1000, 1600, 5000])
    );
    let limits =
        Limits { fish_fins: 2, fish_endo_fins: crate::techniques::UNLIMITED, templates_refine: false, ..Limits::FULL };
    assert_eq!(ladder.limits, limits);
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (text, message) in [
        ("techniques = [\n\"singles\",\n\"x-wnig\"]", r#"line 4: unknown technique "x-wnig"; the nearest is "x-wing""#),
        ("[[techniques]]\nid = \"aic\"\nscoer = 3", r#"line 4: unknown key "scoer"; the nearest is "score""#),
        ("techniques = [{ id = \"aic\", level = \"hrad\" }]", r#"line 2: unknown level "hrad"; the nearest is "hard""#),
        ("techniques = [{ id = \"aic\", score = -1 }]", "line 2: score must be a whole number from 0 to 1000000"),
        ("techniques = [{ score = 1 }]", "line 2: this technique has no id"),
        ("techniques = [\"aic\",\n\"nice-loop\"]", "line 3: aic is already on the ladder"),
        ("techniques = []", "line 2: the ladder has no technique"),
        ("[options]\nfish.fin = 3", r#"line 3: unknown option "fish.fin"; the nearest is "fish.fins""#),
        ("[options]\ntemplates.refine = 3", r#"line 3: templates.refine takes true or false, not "3""#),
        ("[levels]\neasy = 2000", "line 3: easy (2000) is above medium (1000)"),
        ("base = \"ful\"", r#"line 2: unknown ladder "ful"; the nearest is "full""#),
        ("\nname = ", "line 3: "),
    ] {
        let error = Ladder::from_toml(&format!("format = 1\n{text}")).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(Ladder::from_toml("format = 2\nnew = 1").unwrap_err().to_string().contains("of format 1"));
    assert!(Ladder::from_toml("").unwrap_err().to_string().contains("format = 1"));
}

#[test]
fn a_path_leaves_no_single_for_a_harder_technique_whatever_the_order_of_the_singles() {
    use crate::techniques::tests::{SamplePosition, instances};
    let text = "format = 1\ntechniques = ['hidden-single', 'full-house', 'naked-single', 'subsets', 'brute-force']";
    for ladder in [Ladder::classic(), Ladder::from_toml(text).unwrap()] {
        for (puzzle, solution) in &puzzles(25) {
            let observer = StepObserver::Steps(&mut |grid, step| {
                let position =
                    SamplePosition { grid: grid.clone(), solution: *solution, uniqueness: Uniqueness::OfGivens };
                let has_one = |&single: &Technique| !instances(single, &position, &Limits::FULL).is_empty();
                let expected = ladder.techniques().take(3).find(has_one);
                assert_eq!(expected, Some(step.technique()).filter(|taken| taken.kind() == Family::Singles));
            });
            let options = LadderOptions { verify: true, ..LadderOptions::default() };
            let outcome =
                LadderEngine::default().walk(&ladder, puzzle, solution, options, &mut Meter::default(), observer);
            assert_eq!(outcome.end, LadderEnd::Solved);
        }
    }
}
