//! Every instance of some techniques in one position.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::validate::why_unknown;
use crate::base::meter::{Bounds, Meter, Stop};
use crate::board::{Grid, Puzzle};
use crate::check;
use crate::scales::ladder::uniqueness_of;
use crate::scales::{Failure, Status, Unrated};
use crate::solver::{Solutions, Solver};
use crate::step::{Goal, Sink, Step, TechniqueSet, Uniqueness};
use crate::techniques::{self, Context, Facts, Limits, Scratch};

/// What to look for in each position.
#[derive(Clone, Debug)]
pub struct InstanceQuery {
    pub(crate) techniques: TechniqueSet,
    pub(crate) limits: Limits,
    /// Whether techniques may assume one solution, where there is exactly one.
    pub(crate) uniqueness: bool,
    /// Whether to check each proof.
    pub(crate) verify: bool,
    pub(crate) budget: Option<u64>,
}

/// Keeps its memory from one position to the next.
pub struct InstanceFinder {
    query: InstanceQuery,
    solver: Solver,
    scratch: Box<Scratch>,
    sink: Sink,
    meter: Meter,
}

impl InstanceFinder {
    pub(crate) fn new(query: InstanceQuery, cancel: Option<Arc<AtomicBool>>) -> Self {
        let meter = Meter::new(Bounds { budget: query.budget, timeout: None, cancel });
        Self { query, solver: Solver::default(), scratch: Box::default(), sink: Sink::default(), meter }
    }

    /// Shows `visit` each instance with a conclusion of its own. An error says why some may be missing.
    pub(crate) fn find(&mut self, puzzle: &Puzzle, visit: &mut dyn FnMut(&Step)) -> Result<(), Unrated> {
        let Self { query, solver, scratch, sink, meter } = self;
        if let Some(clash) = puzzle.clash() {
            return Err(Failure::new(Status::Invalid, clash.to_string()).into());
        }
        let untested = |stop| if stop == Stop::Cancelled { Unrated::Stopped(stop) } else { why_unknown(stop).into() };
        meter.restart();
        let solutions = solver.solve_within(puzzle, meter);
        let solution = match &solutions {
            Solutions::Unique(solution) => Some(solution),
            Solutions::None | Solutions::Multiple => None,
            Solutions::Unknown(stop) => return Err(untested(*stop)),
        };
        let is_unique = solution.is_some() && query.uniqueness;
        let uniqueness = if is_unique { uniqueness_of(puzzle, meter).map_err(untested)? } else { Uniqueness::Unknown };
        let grid = Grid::new(puzzle);
        meter.refill();
        let mut cx = Context::new(&grid, Facts { uniqueness, solution }, &query.limits, scratch, meter);
        for technique in query.techniques.iter() {
            sink.reset(Goal::All, true);
            let end = cx.meter.admit().and_then(|()| techniques::find(technique, &mut cx, sink));
            for step in sink.steps() {
                if query.verify {
                    let flawed = |flaw| Failure::new(Status::Error, format!("{flaw}: {step}"));
                    check::verify(&grid, uniqueness, &step).map_err(flawed)?;
                }
                visit(&step);
            }
            end.map_err(|stop| match stop {
                Stop::Cancelled => Unrated::Stopped(stop),
                _ => Failure::new(Status::Limit, format!("the budget ran out in {technique}")).into(),
            })?;
        }
        Ok(())
    }
}
