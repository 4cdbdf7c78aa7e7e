use super::*;
use crate::scales::Domain;
use crate::scales::ladder::Ladder;
use crate::value::Value;

/// Every tenth puzzle of the fixture below ER 8.
fn puzzles() -> impl Iterator<Item = Puzzle> {
    let rows = include_str!("../../tests/data/se-ratings.tsv").lines().skip(1).step_by(10);
    rows.filter(|row| row.split('\t').nth(1).unwrap().parse::<f64>().unwrap() < 8.0)
        .map(|row| row[..81].parse().unwrap())
}

#[test]
fn the_order_of_stages_changes_nothing() {
    let singles = Ladder::from_toml("format = 1\ntechniques = [\"singles\"]").unwrap();
    let builder = Rater::builder().ladder(singles).scale(Scale::Depth).max_er("7.0".parse().unwrap()).morphs(1, 0);
    let mut rater = builder.budget(3000).build();
    let mut statuses = Vec::new();
    for puzzle in puzzles() {
        let mut backwards = rater.begin(&puzzle, &Solver::default().solve(&puzzle));
        for stage in [Stage::Morphs, Stage::Ladder, Stage::Se, Stage::Depth] {
            rater.advance(stage, &puzzle, &mut backwards).unwrap();
        }
        assert_eq!(backwards, rater.clone().rate(&puzzle));
        statuses.push(backwards.status());
    }
    assert!([Status::Ok, Status::Stuck, Status::Limit].iter().all(|status| statuses.contains(status)));
}

#[test]
fn a_solved_grid_is_ok_and_rated_zero() {
    let mut rater = Rater::builder().scale(Scale::Se).scale(Scale::Ladder).scale(Scale::Depth).build();
    let solved = rater.rate(&puzzles().next().unwrap()).solution().unwrap().to_string();
    let rating = rater.rate(&solved.parse().unwrap());
    assert_eq!((rating.status(), rating.er(), rating.score()), (Status::Ok, Some(Default::default()), Some(0)));
    assert_eq!((rating.se_rule(), rating.hardest(), rating.depth()), (None, None, Some(Default::default())));
}

#[test]
fn raters_can_move_between_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Rater, RaterBuilder, Rating)>();
}

#[test]
fn a_ladder_file_keeps_its_name_in_manifests() {
    let ladder = Ladder::from_toml(include_str!("../../tests/data/ladder-format-1.toml")).unwrap();
    let options: Vec<_> = Rater::builder().ladder(ladder).build().settings().options().collect();
    assert_eq!(options, [("ladder", "fixture (7da21318eb549df1)".into())]);
}

fn on_every_scale() -> RaterBuilder {
    Scale::ALL.iter().copied().fold(Rater::builder(), RaterBuilder::scale)
}

#[test]
fn every_column_holds_what_it_declares() {
    let mut rater = on_every_scale().morphs(1, 0).build();
    let mut filled = std::collections::BTreeSet::new();
    for puzzle in puzzles() {
        let rated = Rated::new(Some(&puzzle), rater.rate(&puzzle));
        for column in Column::all() {
            let (heading, value) = (column.heading(), column.value(&rated));
            let Some(kind) = value.kind() else { continue };
            let is_within = match (heading.domain, value) {
                (Domain::Numbers(low, high), _) => (low..=high).contains(&value.number().unwrap()),
                (Domain::Words(_, words), Value::Word(word)) => words().contains(&word),
                (Domain::Grades(grades), Value::Word(word)) => grades.contains(&word),
                (domain, _) => matches!(domain, Domain::Any),
            };
            assert!(kind == heading.kind && is_within, "{} is {value:?}", heading.name);
            filled.insert(heading.name);
        }
    }
    assert!(["er", "level", "depth", "er_high", "canonical"].iter().all(|name| filled.contains(name)));
}

#[test]
fn columns_have_names_of_their_own_and_stages_need_only_cheaper_ones() {
    let names: std::collections::BTreeSet<_> = Column::all().map(Column::name).collect();
    assert_eq!(names.len(), Column::all().count());
    for definition in Stage::ALL.iter().map(|stage| stage.definition()) {
        assert!(
            definition.needs.is_none_or(|needed| needed.definition().cost < definition.cost),
            "{}",
            definition.name
        );
    }
}

#[test]
fn a_slice_is_rated_as_its_puzzles_are_one_by_one() {
    let bad = [".".repeat(81), format!("{:.<81}", "11")].map(|text| text.parse().unwrap());
    let puzzles: Vec<_> = puzzles().chain(bad).collect::<Vec<_>>().into_iter().cycle().take(300).collect();
    let mut rater = on_every_scale().budget(300).build();
    assert_eq!(rater.rate_all(&puzzles), puzzles.iter().map(|puzzle| rater.rate(puzzle)).collect::<Vec<_>>());
    assert_eq!(rater.rate_all(&[]), []);
}

#[test]
fn a_path_gives_the_rating_and_the_solution() {
    for (scale, puzzle) in [Scale::Se, Scale::Ladder].into_iter().cycle().zip(puzzles()) {
        let mut rater = Rater::builder().scale(scale).build();
        let path = rater.explain(scale, &puzzle).unwrap();
        assert_eq!(path.rating().figures, rater.rate(&puzzle).figures);
        assert!(path.last().unwrap().is_solved());
        assert!(rater.explain(Scale::Depth, &puzzle).is_none());
    }
}

#[test]
fn no_budget_and_a_set_cancel_flag_give_limit_on_every_scale() {
    for (&scale, puzzle) in Scale::ALL.iter().flat_map(|scale| puzzles().map(move |puzzle| (scale, puzzle))) {
        let builder = Rater::builder().scale(scale);
        for mut rater in [builder.clone().budget(0).build(), builder.cancel_on(Arc::new(true.into())).build()] {
            assert_eq!(rater.rate(&puzzle).status(), Status::Limit);
            assert!(rater.explain(scale, &puzzle).is_none_or(|path| path.rating().status() == Status::Limit));
        }
    }
}
