//! The columns that hold a puzzle's path.

use super::{Declared, Definition, Engines, Figures, Heading, Request, Stage, Unrated, se};
use crate::base::meter::Meter;
use crate::value::{Kind, Trace, TraceDetail, Value};

/// A run puts in the detail that it was asked for.
const KIND: Kind = Kind::Trace(TraceDetail { proofs: false, candidates: false });

pub(crate) const LADDER: Definition = Definition {
    name: "trace",
    help: "The path on the ladder",
    cost: 61,
    needs: Some(Stage::Ladder),
    columns: &[Declared(Heading::new("trace", KIND, "The steps of the ladder"), |figures| {
        figures.trace.as_deref().map(Value::Trace).into()
    })],
    // The ladder notes its steps as it goes, which spares a second walk.
    rate: |_, _, _, _| Ok(()),
    explain: None,
    options: |_| Vec::new(),
    slots: |_| Vec::new(),
};

pub(crate) const SE: Definition = Definition {
    name: "se_trace",
    help: "The path on Sudoku Explainer's scale",
    cost: 1_000,
    needs: Some(Stage::Se),
    columns: &[Declared(Heading::new("se_trace", KIND, "The steps of Sudoku Explainer"), |figures| {
        figures.se_trace.as_deref().map(Value::Trace).into()
    })],
    rate: trace_se,
    ..LADDER
};

/// The rating takes shortcuts, so the path is walked again.
fn trace_se(
    engines: &mut Engines,
    request: &Request<'_>,
    figures: &mut Figures,
    meter: &mut Meter,
) -> Result<(), Unrated> {
    if figures.se.outcome.is_none() {
        return Ok(());
    }
    let (mut path, mut trace) = (Vec::new(), Trace::new(request.settings.trace));
    se::scale::explain(engines, request, figures, meter, &mut path)?;
    for step in path {
        trace.push(step.technique, step.placements(), step.eliminations());
        trace.annotate(&step.grid, || step.proof);
    }
    figures.se_trace = Some(Box::new(trace));
    Ok(())
}
