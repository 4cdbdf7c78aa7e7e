//! Whether sets of techniques finish a puzzle, as `solves(...)` asks.

use super::{LadderEnd, LadderOptions, StepObserver};
use crate::base::meter::Meter;
use crate::scales::{Definition, Engines, Failure, Figures, Request, Unrated};

pub(crate) const STAGE: Definition = Definition {
    name: "sets",
    help: "Whether sets of techniques finish the puzzle",
    cost: 20,
    needs: None,
    columns: &[],
    rate,
    explain: None,
    options: |_| Vec::new(),
    slots: |_| Vec::new(),
};

fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let &Request { puzzle, solution, settings, .. } = request;
    let options = LadderOptions { uniqueness: !settings.no_uniqueness, verify: settings.verify };
    for (set, ladder) in &settings.sets {
        match engines
            .ladder
            .get_or_insert_default()
            .walk(ladder, puzzle, solution, options, meter, StepObserver::None)
            .end
        {
            end @ (LadderEnd::Solved | LadderEnd::Stuck) => figures.sets.push((*set, end == LadderEnd::Solved)),
            LadderEnd::Stopped(stop) => return Err(stop.into()),
            LadderEnd::Faulty(fault) => return Err(Failure::fault(&fault).into()),
        }
    }
    Ok(())
}
