use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::ladder::OptionArgs;
use super::options::{InputArgs, OutputArgs, RunArgs};
use super::stream::stream;
use super::{NotAllOk, tell, usage};
use crate::base::meter::{Bounds, Meter, Stop};
use crate::batch::Flow;
use crate::board::Grid;
use crate::run::{InputRecord, RecordTable, Task};
use crate::scales::ladder::uniqueness_of;
use crate::solver::{Solutions, Solver};
use crate::step::{Goal, Sink, TechniqueSet, Uniqueness, notation};
use crate::techniques::{self, Context, Facts, Limits, Scratch};
use crate::value::{Kind, Value};
use crate::{Ladder, check};

/// List the instances of some techniques in each position
///
/// Writes a row for each instance that brings a new conclusion: line, technique, placements, eliminations, proof.
/// Between them, a technique's rows hold every conclusion that it has. The position is searched as given, under the
/// limits of the full ladder. Uniqueness techniques are left out unless it has exactly one solution. A record that
/// cannot be searched is named on standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate find --technique x-wing,skyscraper --demo
  sudorate find --technique templates --option templates.refine=false positions.txt")]
pub(super) struct Args {
    /// Ids, families or ladder names, as `sudorate techniques` lists them
    #[arg(short, long, value_name = "ID", value_delimiter = ',', required = true)]
    technique: Vec<String>,

    #[command(flatten)]
    options: OptionArgs,

    /// Leave out whatever assumes that there is one solution
    #[arg(long)]
    no_uniqueness: bool,

    /// Check each proof before writing it
    #[arg(long)]
    verify: bool,

    /// Give up on a position after this much work. A unit is roughly a microsecond
    #[arg(long, value_name = "UNITS")]
    budget: Option<u64>,

    /// Exit with status 3 if some record could not be searched to the end
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut techniques = TechniqueSet::EMPTY;
    for name in &args.technique {
        techniques = techniques | Ladder::set_named(name.trim()).map_err(usage)?;
    }
    let mut limits = Limits::FULL;
    args.options.apply(&mut limits)?;
    let inputs = args.input.open()?;
    let columns =
        [("technique", Kind::Word), ("placements", Kind::Text), ("eliminations", Kind::Text), ("proof", Kind::Text)];
    let layout = RecordTable::new(&inputs, args.output.format().into(), columns);
    let mut output = args.output.create(Some(&inputs))?;
    output.write(&layout.table().header())?;
    let task = Search { args: &args, techniques, limits, layout };
    let (mut bad, mut records) = (0, 0);
    stream(&task, inputs, &args.run, |rows, tally| {
        tally.complaints.iter().for_each(tell);
        bad += tally.complaints.len() as u64;
        records += tally.records;
        Ok(output.write(rows)?)
    })?;
    if args.strict && bad > 0 { Err(NotAllOk { bad, records }.into()) } else { Ok(()) }
}

struct Search<'a> {
    args: &'a Args,
    techniques: TechniqueSet,
    limits: Limits,
    layout: RecordTable,
}

#[derive(Default)]
struct Worker {
    solver: Solver,
    scratch: Box<Scratch>,
    sink: Sink,
    meter: Meter,
}

#[derive(Default)]
struct Tally {
    records: u64,
    /// One for each record that was not searched to the end.
    complaints: Vec<String>,
}

impl Search<'_> {
    /// An error is the reason why the record's rows are missing or incomplete.
    fn search(&self, worker: &mut Worker, entry: &InputRecord<'_>, out: &mut Vec<u8>) -> Result<Flow, String> {
        let Worker { solver, scratch, sink, meter } = worker;
        let puzzle = entry.record.puzzle().map_err(|cause| format!("malformed: {cause}"))?;
        if let Some(clash) = puzzle.clash() {
            return Err(format!("invalid: {clash}"));
        }
        let solutions = solver.solve(&puzzle);
        let solution = if let Solutions::Unique(solution) = &solutions { Some(solution) } else { None };
        let is_unique = solution.is_some() && !self.args.no_uniqueness;
        let uniqueness = if is_unique { uniqueness_of(&puzzle) } else { Uniqueness::Unknown };
        let (grid, start) = (Grid::new(&puzzle), out.len());
        meter.restart();
        let mut cx = Context::new(&grid, Facts { uniqueness, solution }, &self.limits, scratch, meter);
        for technique in self.techniques.iter() {
            sink.reset(Goal::All, true);
            let end = techniques::find(technique, &mut cx, sink);
            for step in sink.steps() {
                if self.args.verify {
                    check::verify(&grid, uniqueness, &step).map_err(|flaw| format!("error: {flaw}: {step}"))?;
                }
                let mut row = self.layout.row(entry, out);
                row.value(Value::Word(step.technique().id()));
                row.value(Value::Text(&notation::placements(&step.deduction.placements).to_string()));
                row.value(Value::Text(&notation::removals(&step.deduction.removals).to_string()));
                row.value(Value::Text(&step.proof())).end();
            }
            match end {
                Ok(()) => {}
                Err(Stop::Cancelled) => {
                    out.truncate(start);
                    return Ok(Flow::Cancelled);
                }
                Err(Stop::Budget | Stop::Timeout) => return Err(format!("limit: the budget ran out in {technique}")),
            }
        }
        Ok(Flow::Done)
    }

    fn complain(&self, entry: &InputRecord<'_>, cause: &str, tally: &mut Tally) {
        let file = self.layout.file(entry).map_or(String::new(), |name| format!("{name}: "));
        tally.complaints.push(format!("sudorate: {file}line {}: {cause}", entry.record.line()));
    }
}

impl Task for Search<'_> {
    type Worker = Worker;
    type Tally = Tally;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Worker {
        let bounds = Bounds { budget: self.args.budget, timeout: None, cancel: Some(Arc::clone(cancel)) };
        Worker { meter: Meter::new(bounds), ..Worker::default() }
    }

    fn record(&self, worker: &mut Worker, entry: &InputRecord<'_>, out: &mut Vec<u8>, tally: &mut Tally) -> Flow {
        match self.search(worker, entry, out) {
            Ok(Flow::Cancelled) => return Flow::Cancelled,
            Ok(_) => {}
            Err(cause) => self.complain(entry, &cause, tally),
        }
        tally.records += 1;
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, tally: &mut Tally) {
        tally.records += 1;
        self.complain(entry, &format!("error: a fault in sudorate: {message}"), tally);
    }
}
