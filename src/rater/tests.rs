use super::*;
use crate::scales::ladder::Ladder;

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
    let mut manifest = crate::output::Manifest::new("rate");
    Rater::builder().ladder(ladder).build().settings().record_in(&mut manifest);
    assert_eq!(manifest.options["ladder"], "fixture (7da21318eb549df1)");
}
