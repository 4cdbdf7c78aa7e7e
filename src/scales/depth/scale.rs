//! The scale's row in the table.

use super::Depth;
use crate::base::meter::Meter;
use crate::scales::{Declared, Definition, Domain, Engines, Figures, Heading, Request, Unrated};
use crate::value::Kind;

pub(crate) const SCALE: Definition = Definition {
    name: "depth",
    help: "How deeply trial and error must nest",
    cost: 4,
    needs: None,
    columns: &[Declared(
        Heading::new("depth", Kind::Integer, "Trial-and-error depth over singles")
            .within(Domain::Numbers(0.0, Depth::MAX.value() as f64))
            .ranked("depth", 1),
        |figures| figures.depth.map(|depth| u64::from(depth.value())).into(),
    )],
    rate,
    explain: None,
    options: |_| Vec::new(),
    slots: |_| vec![("trial-and-error", 0)],
};

fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let began = meter.begin();
    figures.depth = engines.depth.get_or_insert_default().rate(request.puzzle, request.solution, meter)?;
    meter.end(began, 0, || figures.depth.map_or(0, |_| 81 - request.puzzle.filled().len()));
    figures.depth.map(drop).ok_or_else(|| Unrated::stuck(format!("the depth is above {}", Depth::MAX)))
}
