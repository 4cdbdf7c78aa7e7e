//! How far up a ladder a puzzle can go and still match.

use crate::filter::{Decision, Filter, Known};
use crate::rater::{Column, Stage};
use crate::scales::ladder::{Ladder, Rung};
use crate::step::{Technique, TechniqueSet};

/// The ladder's first rungs, if no puzzle on which they stall can match.
pub(super) fn cut(filter: &Filter, ladder: &Ladder) -> Option<Ladder> {
    let unfinished = |column: Column| if column.stage() == Some(Stage::Ladder) { Known::Empty } else { Known::UNKNOWN };
    if filter.decide(&unfinished) != Decision::Reject {
        return None;
    }
    let rungs = ladder.rungs();
    let reach = (1..=rungs.len()).rev().find(|&reach| can_match(filter, &rungs[..reach])).unwrap_or(0);
    (reach < rungs.len()).then(|| ladder.cut(reach))
}

/// Whether a path can match that takes the last of these rungs, and no other but these.
fn can_match(filter: &Filter, rungs: &[Rung]) -> bool {
    let Some(top) = rungs.last() else { return true };
    let available: TechniqueSet = rungs.iter().map(|rung| rung.technique).collect();
    let zero_unless = |asked: TechniqueSet, possible: TechniqueSet| {
        if asked - possible == asked { Known::Number(0.0) } else { Known::UNKNOWN }
    };
    let suppose = |rung: &Rung, hardest: Technique| {
        filter.decide(&|column: Column| match column {
            _ if column.name() == "hardest" => Known::Text(hardest.id().as_bytes()),
            _ if column.name() == "level" => Known::Within((rung.level as u8).into(), f64::INFINITY),
            _ if column.name() == "score" => Known::Within(rung.score.into(), f64::INFINITY),
            Column::Count(technique) => zero_unless(TechniqueSet::of(technique), available),
            Column::Uses(techniques) => zero_unless(techniques, available),
            Column::Needs(techniques) => zero_unless(techniques, TechniqueSet::of(top.technique)),
            _ => Known::UNKNOWN,
        })
    };
    let harder = rungs.iter().filter(|rung| (rung.level, rung.score) > (top.level, top.score));
    harder
        .chain([top])
        .any(|rung| rung.technique.members().iter().any(|&hardest| suppose(rung, hardest) != Decision::Reject))
}
