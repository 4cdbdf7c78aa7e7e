//! The scale's row in the table.

use super::{FAMILIES, Rule, SeEnd, SeOptions, SeOutcome, SeRating, SeStep};
use crate::base::meter::Meter;
use crate::board::Grid;
use crate::scales::{
    Declared, Definition, Domain, Engines, Failure, FigureColumn, Figures, Heading, PathStep, Request, Settings,
    Status, Unrated,
};
use crate::value::{Kind, Value};

pub(crate) const SCALE: Definition = Definition {
    name: "se",
    help: "Sudoku Explainer 1.2.1's ratings",
    cost: 30,
    needs: None,
    columns: &[
        ER,
        Declared(rating("ep", "EP", "EP, the hardest step up to the first placement"), |figures| {
            tenths(figures.se.outcome.map(|outcome| outcome.ep))
        }),
        Declared(rating("ed", "ED", "ED, the first step"), |figures| {
            tenths(figures.se.outcome.map(|outcome| outcome.ed))
        }),
        Declared(
            Heading::new("se_rule", Kind::Word, "The rule that set ER")
                .within(Domain::Words("rule", || Rule::all().map(Rule::name).collect()))
                .counted("rule"),
            |figures| figures.se.outcome.and_then(|outcome| outcome.rule).map(|rule| Value::Word(rule.name())).into(),
        ),
    ],
    rate,
    explain: Some(explain),
    options: |settings| settings.max_er.iter().map(|max| ("max-er", max.to_string())).collect(),
    slots: |_| FAMILIES.into_iter().zip(0..).collect(),
};

pub(crate) const ER: FigureColumn = Declared(rating("er", "ER", "ER, the hardest step"), |figures| {
    tenths(figures.se.outcome.map(|outcome| outcome.er))
});

/// It is written whenever a limit is set, after the columns of all scales.
pub(crate) const ER_MIN: FigureColumn =
    Declared(Heading::new("er_min", Kind::Tenths, "The ER reached when a limit ended the work"), |figures| {
        tenths(figures.se.er_min)
    });

/// The hardest rating of a naked single.
const SINGLES: SeRating = SeRating::from_tenths(23);

const fn rating(name: &'static str, label: &'static str, help: &'static str) -> Heading {
    Heading::new(name, Kind::Tenths, help).within(Domain::Numbers(1.0, 20.0)).ranked(label, 1)
}

pub(crate) fn tenths(rating: Option<SeRating>) -> Value<'static> {
    rating.map_or(Value::Empty, |rating| Value::Tenths(rating.tenths()))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeFigures {
    /// Of a path that solved the puzzle.
    pub(crate) outcome: Option<SeOutcome>,
    pub(crate) er_min: Option<SeRating>,
}

pub(super) fn options(settings: &Settings) -> SeOptions {
    SeOptions { uniqueness: !settings.no_uniqueness, max_er: settings.max_er, ..SeOptions::default() }
}

pub(super) fn finished(end: SeEnd, settings: &Settings, subject: &str) -> Result<(), Unrated> {
    match end {
        SeEnd::Solved => Ok(()),
        SeEnd::Stopped(stop) => Err(stop.into()),
        SeEnd::AboveMax => {
            let note = format!("the ER of {subject} is above {}", settings.max_er.unwrap_or_default());
            Err(Failure::new(Status::Limit, note).into())
        }
        SeEnd::Stuck | SeEnd::Rejected => {
            Err(Unrated::stuck(format!("Sudoku Explainer's rules cannot finish {subject}")))
        }
    }
}

fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let &Request { puzzle, solution, settings, ceiling } = request;
    // A bound may change the work that is counted, and so whether a budget suffices.
    let ceiling = ceiling.er.filter(|&er| settings.budget.is_none() && settings.max_er.is_none_or(|max| er < max));
    let options = SeOptions { max_er: ceiling.or(settings.max_er), ..options(settings) };
    let outcome = engines.se.get_or_insert_default().rate(puzzle, solution, options, meter);
    if ceiling.is_some() && outcome.end == SeEnd::AboveMax {
        return Err(Unrated::AboveCeiling);
    }
    let mut end = finished(outcome.end, settings, "the puzzle");
    if end.is_ok() && settings.verify {
        end = verify(request, &outcome, meter);
    }
    let is_cut_short = outcome.end == SeEnd::AboveMax || matches!(end, Err(Unrated::Stopped(_)));
    figures.se = SeFigures { outcome: end.is_ok().then_some(outcome), er_min: is_cut_short.then_some(outcome.er) };
    end
}

/// Walks the path again without shortcuts, and holds each step against the solution.
fn verify(request: &Request<'_>, fast: &SeOutcome, meter: &mut Meter) -> Result<(), Unrated> {
    meter.refill();
    let (steps, plain) = super::explain(request.puzzle, options(request.settings), meter);
    if let SeEnd::Stopped(stop) = plain.end {
        return Err(stop.into());
    }
    let truth = request.solution.candidates();
    let is_false = |step: &SeStep| {
        step.placement.is_some_and(|placed| !truth.contains(placed)) || !(step.removals & truth).is_empty()
    };
    let fault = match steps.iter().position(is_false) {
        Some(index) => format!("step {} contradicts the solution", index + 1),
        None if plain != *fast => format!("the plain path gives {plain:?} and the fast one {fast:?}"),
        None => return Ok(()),
    };
    Err(Failure::fault(&fault).into())
}

pub(in crate::scales) fn explain(
    _: &mut Engines,
    request: &Request<'_>,
    figures: &mut Figures,
    meter: &mut Meter,
    path: &mut Vec<PathStep>,
) -> Result<(), Unrated> {
    let (steps, outcome) = super::explain(request.puzzle, options(request.settings), meter);
    for step in steps {
        let complexity = step.complexity.map(|complexity| ("complexity", Value::Integer(complexity.into())));
        path.push(PathStep {
            grid: path.last().map_or_else(|| Grid::new(request.puzzle), PathStep::after),
            technique: step.rule.name(),
            weight: [("rating", tenths(Some(step.rating)))].into_iter().chain(complexity).collect(),
            is_hard: step.rating > SINGLES,
            placements: step.placement.into_iter().collect(),
            removals: step.removals,
            proof: step.reason,
            drawing: step.drawing,
        });
    }
    finished(outcome.end, request.settings, "the puzzle").map(|()| figures.se.outcome = Some(outcome))
}
