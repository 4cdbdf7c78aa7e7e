use super::ladder::OptionArgs;
use super::options::{InputArgs, OutputArgs, RunArgs, UniquenessArgs};
use super::stream::stream;
use super::{NotAllOk, tell, usage};
use crate::rater::InstanceQuery;
use crate::run::FindRows;
use crate::scales::ladder::Ladder;
use crate::step::TechniqueSet;
use crate::techniques::Limits;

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
pub(super) struct FindArgs {
    /// Ids, families or ladder names, as `sudorate techniques` lists them
    #[arg(short, long, value_name = "ID", value_delimiter = ',', required = true)]
    technique: Vec<String>,

    #[command(flatten)]
    options: OptionArgs,

    #[command(flatten)]
    uniqueness: UniquenessArgs,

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

pub(super) fn run(args: FindArgs) -> anyhow::Result<()> {
    let mut techniques = TechniqueSet::EMPTY;
    for name in &args.technique {
        techniques = techniques | Ladder::set_named(name.trim()).map_err(usage)?;
    }
    let mut limits = Limits::FULL;
    args.options.apply(&mut limits)?;
    let inputs = args.input.open()?;
    let FindArgs { verify, budget, .. } = args;
    let query = InstanceQuery { techniques, limits, uniqueness: args.uniqueness.allowed(), verify, budget };
    let task = FindRows::new(query, &inputs, args.output.format());
    let mut output = args.output.create(Some(&inputs))?;
    task.begin(&mut output)?;
    let (mut bad, mut records) = (0, 0);
    stream(&task, inputs, &args.run, |rows, searched| {
        searched.complaints.iter().for_each(|complaint| tell(format_args!("sudorate: {complaint}")));
        bad += searched.complaints.len() as u64;
        records += searched.records;
        Ok(output.append(rows)?)
    })?;
    output.finish()?;
    args.input.tell_remarks(&args.run);
    if args.strict && bad > 0 { Err(NotAllOk { bad, records }.into()) } else { Ok(()) }
}
