//! Whether a puzzle has a clue to spare.

use crate::base::meter::Meter;
use crate::board::CellSet;
use crate::scales::{Declared, Definition, Engines, Figures, Heading, Request, Unrated};
use crate::solver::Solutions;
use crate::value::{Kind, Value};

pub(crate) const STAGE: Definition = Definition {
    name: "minimal",
    help: "Whether no clue can be spared",
    cost: 25,
    needs: None,
    columns: &[Declared(Heading::new("minimal", Kind::Flag, "Whether no clue can be spared"), |figures| {
        figures.minimal.map(Value::Flag).into()
    })],
    rate,
    explain: None,
    options: |_| Vec::new(),
    slots: |_| Vec::new(),
};

/// Digits placed in mid-solve count as clues, and removed candidates stay removed.
fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let Request { puzzle, solution, .. } = request;
    let without = |cell| {
        let rest = solution.puzzle(puzzle.filled().without(cell));
        puzzle.removed().into_iter().fold(rest, |rest, removed| rest.in_position(CellSet::EMPTY, removed))
    };
    let trials: Vec<_> = puzzle.filled().iter().map(without).collect();
    let (solver, mut answers) = (engines.minimal.get_or_insert_default(), vec![Solutions::None; trials.len()]);
    solver.attempt_each(&trials, &mut answers, meter);
    for (trial, answer) in trials.iter().zip(&mut answers) {
        meter.tick(1)?;
        solver.settle(trial, answer, meter);
        if let Solutions::Unknown(stop) = *answer {
            return Err(stop.into());
        }
    }
    figures.minimal = Some(answers.iter().all(|answer| *answer == Solutions::Multiple));
    Ok(())
}
