//! The scale's row in the table.

use xxhash_rust::xxh3::xxh3_64;

use super::{Ladder, LadderEnd, LadderOptions, LadderOutcome, Level, StepObserver};
use crate::base::meter::Meter;
use crate::board::Grid;
use crate::scales::{
    Declared, Definition, Domain, Engines, Failure, Figures, Heading, PathStep, Request, Stage, Unrated,
};
use crate::step::{Family, Step, Technique, TechniqueSet};
use crate::value::{Kind, Trace, Value};

pub(crate) const SCALE: Definition = Definition {
    name: "ladder",
    help: "A level and a score from a ladder of techniques",
    cost: 60,
    needs: None,
    columns: &[
        Declared(
            Heading::new("level", Kind::Word, "Ladder level").within(Domain::Grades(&Level::NAMES)).counted("level"),
            |figures| figures.ladder.as_ref().map(|path| Value::Word(path.level.name())).into(),
        ),
        Declared(
            Heading::new("score", Kind::Integer, "Ladder score, the sum over all steps")
                .within(Domain::Numbers(0.0, f64::INFINITY))
                .ranked("score", 100),
            |figures| figures.ladder.as_ref().map(|path| u64::from(path.score)).into(),
        ),
        Declared(
            Heading::new("hardest", Kind::Word, "The hardest technique")
                .within(Domain::Words("technique", || Technique::all().map(Technique::id).collect()))
                .counted("technique"),
            |figures| figures.ladder.as_ref().and_then(|path| path.hardest).map(|it| Value::Word(it.id())).into(),
        ),
        Declared(
            Heading::new("steps", Kind::Integer, "The number of the ladder's steps")
                .within(Domain::Numbers(1.0, f64::INFINITY)),
            |figures| figures.ladder.as_ref().map(|path| u64::from(path.steps)).into(),
        ),
    ],
    rate,
    explain: Some(|engines, request, figures, meter, path| {
        let mut add = |grid: &Grid, step: &Step| path.push(path_step(&request.settings.ladder, grid, step));
        walk(engines, request, figures, meter, StepObserver::Steps(&mut add))
    }),
    options: |settings| vec![("ladder", describe(&settings.ladder))],
    slots: |settings| {
        settings.ladder.rungs().iter().map(|rung| (rung.technique.id(), rung.technique.index())).collect()
    },
};

/// Of a path that solved the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LadderFigures {
    pub(crate) level: Level,
    pub(crate) score: u32,
    pub(crate) hardest: Option<Technique>,
    pub(crate) steps: u32,
    /// The last rung, in the ladder's order, that the path took.
    top: Option<Technique>,
    counts: [u16; Technique::COUNT],
}

impl LadderFigures {
    /// The number of steps by any of some techniques.
    pub(crate) fn uses(&self, techniques: impl Iterator<Item = Technique>) -> u32 {
        techniques.map(|technique| u32::from(self.counts[technique.index()])).sum()
    }

    /// Whether the ladder finishes if cut after the rung of one of some techniques, and stalls if cut before it.
    ///
    /// A cut ladder follows the whole one's path until that takes a higher rung, so only the highest is needed.
    pub(crate) fn needs(&self, techniques: TechniqueSet) -> bool {
        let members = self.top.iter().flat_map(|top| top.members()).copied();
        self.uses(members.filter(|&member| techniques.contains(member))) > 0
    }
}

/// A built-in ladder keeps its meaning for good, so its name is enough. Any other is known by its content.
fn describe(ladder: &Ladder) -> String {
    if Ladder::built_in(ladder.name()).is_some_and(|built_in| built_in == *ladder) {
        return ladder.name().into();
    }
    format!("{} ({:016x})", ladder.name(), xxh3_64(ladder.definition().as_bytes()))
}

fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let mut trace = request.settings.has(Stage::Trace).then(|| Box::new(Trace::new(request.settings.trace)));
    walk(engines, request, figures, meter, trace.as_deref_mut().map_or(StepObserver::None, StepObserver::Trace))?;
    figures.trace = trace;
    Ok(())
}

fn walk(
    engines: &mut Engines,
    request: &Request<'_>,
    figures: &mut Figures,
    meter: &mut Meter,
    observer: StepObserver<'_>,
) -> Result<(), Unrated> {
    let &Request { puzzle, solution, settings, ceiling } = request;
    let ladder = ceiling.ladder.unwrap_or(&settings.ladder);
    let options = LadderOptions { uniqueness: !settings.no_uniqueness, verify: settings.verify };
    let engine = engines.ladder.get_or_insert_default();
    let LadderOutcome { level, score, hardest, steps, reach, end } =
        engine.walk(ladder, puzzle, solution, options, meter, observer);
    match end {
        LadderEnd::Solved => {
            let top = ladder.rungs()[..reach].last().map(|rung| rung.technique);
            figures.ladder = Some(LadderFigures { level, score, hardest, steps, top, counts: *engine.counts() });
            Ok(())
        }
        LadderEnd::Stuck if ceiling.ladder.is_some() => Err(Unrated::AboveCeiling),
        LadderEnd::Stuck => Err(Unrated::stuck(format!("the ladder has no technique for step {}", steps + 1))),
        LadderEnd::Stopped(stop) => Err(stop.into()),
        LadderEnd::Faulty(fault) => Err(Failure::fault(&fault).into()),
    }
}

fn path_step(ladder: &Ladder, grid: &Grid, step: &Step) -> PathStep {
    let technique = step.technique();
    let rung = ladder.rungs().iter().find(|rung| rung.technique.members().contains(&technique));
    let weight = rung.map(|rung| [("level", Value::Word(rung.level.name())), ("score", u64::from(rung.score).into())]);
    PathStep {
        grid: grid.clone(),
        technique: technique.id(),
        weight: weight.into_iter().flatten().collect(),
        is_hard: technique.kind() != Family::Singles,
        placements: step.deduction.placements,
        removals: step.deduction.removals,
        proof: step.proof(),
        drawing: step.proof.drawing(grid),
    }
}
