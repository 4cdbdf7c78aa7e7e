//! The scale's row in the table.

use super::player::{Effort, effort};
use crate::base::meter::Meter;
use crate::board::Grid;
use crate::scales::{Declared, Definition, Domain, Engines, Figures, Heading, Request, Stage, Unrated, se};
use crate::value::Kind;

/// Its slot in a meter, after those of the SE scale.
const SLOT: usize = se::FAMILIES.len();

pub(crate) const SCALE: Definition = Definition {
    name: "human",
    help: "The time that a typical player takes",
    cost: 40,
    needs: Some(Stage::Se),
    columns: &[
        Declared(
            Heading::new("human_seconds", Kind::Integer, "The predicted solving time of a typical player")
                .within(Domain::Numbers(0.0, f64::INFINITY))
                .ranked("seconds", 60),
            |figures| figures.human.map(|human| human.seconds).into(),
        ),
        Declared(
            Heading::new("human_search", Kind::Integer, "The cells that a player looks at in search of singles")
                .within(Domain::Numbers(0.0, f64::INFINITY)),
            |figures| figures.human.map(|human| u64::from(human.effort.search)).into(),
        ),
        Declared(
            Heading::new("human_stalled", Kind::Integer, "The cells that singles leave open")
                .within(Domain::Numbers(0.0, 81.0)),
            |figures| figures.human.map(|human| u64::from(human.effort.stalled)).into(),
        ),
    ],
    rate,
    explain: None,
    options: |settings| settings.human_model.iter().map(|model| ("human-model", model.to_string())).collect(),
    slots: |settings| (se::scale::SCALE.slots)(settings).into_iter().chain([("player", SLOT)]).collect(),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HumanFigures {
    pub(crate) seconds: u64,
    effort: Effort,
}

/// Without ER there is no time, and the SE stage has said why.
fn rate(_: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let Some(outcome) = figures.se.outcome else { return Ok(()) };
    meter.tick(5)?;
    let (began, grid) = (meter.begin(), Grid::new(request.puzzle));
    let (open, effort) = (grid.open().len(), effort(grid, request.solution));
    meter.end(began, SLOT, || open - effort.stalled as usize);
    let seconds = request.settings.human_model.unwrap_or_default().seconds(open, effort, outcome.er);
    figures.human = Some(HumanFigures { seconds, effort });
    Ok(())
}
