//! Rates a puzzle only as far as a filter needs.

mod possible;
mod reach;
mod row;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use row::Provenance;
use row::RatedRow;

use crate::base::error::Error;
use crate::filter::{Decision, Filter};
use crate::rater::{Cancelled, Ceiling, Column, Rated, Rater, Settings, Stage};
use crate::scales::ladder::Ladder;
use crate::step::TechniqueSet;

/// A filter, fitted to a rater.
#[derive(Debug)]
pub(crate) struct Selection {
    filter: Filter,
    /// The ladder without the rungs that no match can take, if there are any.
    cut: Option<Ladder>,
}

impl Selection {
    /// A rater that also has the scales that a filter mentions. Refuses to ask for what it would never give.
    pub(crate) fn rater_for(filter: &Filter, rater: &Rater) -> Result<Rater, Error> {
        let mut settings = Settings::clone(rater.settings());
        for column in filter.columns() {
            if column.stage() == Some(Stage::Morphs) && !settings.has(Stage::Morphs) {
                return Err(Error::usage("er_low and er_high need --morphs"));
            }
            check_ladder(column, &settings.ladder)?;
            if let Column::Solves(set) = column
                && settings.sets.iter().all(|(known, _)| *known != set)
            {
                settings.sets.push((set, Ladder::from_set("set", set)));
            }
            column.stage().into_iter().for_each(|stage| settings.add(stage));
        }
        Ok(Rater::new(Arc::new(settings), None))
    }

    /// The settings are those of [`Self::rater_for`].
    pub(crate) fn new(filter: Filter, settings: &Settings) -> Self {
        Self { cut: settings.has(Stage::Ladder).then(|| reach::cut(&filter, &settings.ladder)).flatten(), filter }
    }

    /// Whether it asks for `micros`.
    pub(crate) fn is_timed(&self) -> bool {
        self.filter.columns().contains(&Column::MICROS)
    }

    /// Whether a filter matches a rating that is complete on the scales that it mentions.
    pub(crate) fn matches(filter: &Filter, rated: &Rated<'_>) -> bool {
        Self::matches_from(filter, rated, None)
    }

    /// As [`Self::matches`], for a puzzle that may have been read from an input.
    pub(crate) fn matches_from(filter: &Filter, rated: &Rated<'_>, origin: Option<&dyn Provenance>) -> bool {
        filter.decide(&RatedRow::new(rated, origin, Column::LAST)) == Decision::Accept
    }

    /// Does the cheapest stage that matters until the answer is certain. The rating of a row that is kept may be
    /// completed; that of a row that is dropped is good for nothing but its status so far.
    pub(crate) fn keeps(
        &self,
        rater: &mut Rater,
        rated: &mut Rated<'_>,
        origin: Option<&dyn Provenance>,
    ) -> Result<bool, Cancelled> {
        let mut asked = 0;
        loop {
            let known = RatedRow::new(rated, origin, asked);
            let wanted = match self.filter.decide(&known) {
                Decision::Accept => return Ok(true),
                Decision::Reject => return Ok(false),
                Decision::Compute(column) => column,
            };
            asked = asked.max(wanted.cost());
            let Some(stage) = wanted.stage() else {
                if asked == Column::LAST {
                    rated.complete(rater)?;
                }
                continue;
            };
            // What a stage needs may settle the matter, as a puzzle's own ER bounds the range over its isomorphs.
            let stage = stage.definition().needs.filter(|&needed| !rated.rating.is_done(needed)).unwrap_or(stage);
            let er = (stage == Stage::Se).then(|| self.filter.max_er(&known)).flatten();
            let headline = Column::of(stage).next().map(|column| *self.filter.range(column, &known).end());
            let ceiling = Ceiling { er, headline: headline.filter(|&high| high < f64::MAX), ladder: self.cut.as_ref() };
            let puzzle = rated.puzzle.expect("all is known of a malformed record");
            if !rater.advance_under(ceiling, stage, puzzle, &mut rated.rating)? {
                return Ok(false);
            }
        }
    }
}

/// A question about a technique that the ladder lacks would quietly match nothing.
fn check_ladder(column: Column, ladder: &Ladder) -> Result<(), Error> {
    let asked = match column {
        Column::Count(technique) => TechniqueSet::of(technique),
        Column::Uses(techniques) | Column::Needs(techniques) => techniques,
        _ => return Ok(()),
    };
    let is_on = |ladder: &Ladder| ladder.techniques().any(|technique| asked.contains(technique));
    let Some(missing) = asked.iter().next().filter(|_| !is_on(ladder)) else { return Ok(()) };
    let advice = if is_on(&Ladder::full()) { "try --ladder full" } else { "name a ladder file with --ladder" };
    Err(Error::usage(format_args!("the ladder {:?} has no {missing}; {advice}", ladder.name())))
}
