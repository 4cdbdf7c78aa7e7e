use anyhow::anyhow;

use super::ladder::LadderArgs;
use super::options::{InputArgs, UniquenessArgs, named_file, plain_file_or_page, scale};
use super::{NotAllOk, tell, usage};
use crate::board::Puzzle;
use crate::input::{Malformed, Reader};
use crate::output::Output;
use crate::rater::{Failure, GridsShown, Rater, RaterBuilder, Scale, Status};
use crate::run::refuse_to_overwrite;

/// Show one puzzle's path, step by step, each with its proof
///
/// In a chain, `A == B` says that at least one of A and B is true, and `A -- B` that at most one is. `5r1c2` is the
/// candidate 5 in row 1, column 2. In a braid or whip, `r1c2{n3 n5}` says that r1c2 loses 3 and is left with 5, and
/// `c2n5{r1 .}` that 5 loses row 1 of column 2 and is left with no place. Every proof of the scales ladder, b and w is
/// checked before it is shown.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate explain 7...568.2.6........834.....3...6.....2....94.......2...38..2..7....93..5...7..4.8
  sudorate explain --ladder full --line 12 puzzles.txt
  sudorate explain --html --line 12 puzzles.txt -o path.html
  sudorate explain --scale w --line 12 puzzles.txt
  sudorate explain --scale se --format json puzzle.txt")]
pub(super) struct ExplainArgs {
    /// The scale whose path to show
    #[arg(long, default_value = "ladder", value_parser = scale(|definition| definition.explain.is_some()))]
    scale: Scale,

    #[command(flatten)]
    ladder: LadderArgs,

    #[command(flatten)]
    uniqueness: UniquenessArgs,

    /// Stop after this much work. A unit is roughly a microsecond
    #[arg(long, value_name = "UNITS")]
    budget: Option<u64>,

    /// Check every proof. That is always done; the flag is taken as `rate` takes it
    #[arg(long = "verify")]
    _verify: bool,

    /// Exit with status 3 unless the path solves the puzzle
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    input: InputArgs,

    /// Take the record that starts on this line [default: the first]
    #[arg(long, value_name = "N", help_heading = "Input")]
    line: Option<u64>,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = plain_file_or_page(), help_heading = "Output")]
    output: Option<std::path::PathBuf>,

    /// For a person or for a program [default: as the file's ending says, else text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<PathFormat>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,

    /// The same as --format html
    #[arg(long, conflicts_with_all = ["format", "json"], help_heading = "Output")]
    html: bool,

    /// Before which steps the text shows the candidates
    #[arg(long, value_enum, default_value_t = GridsShown::Hard, help_heading = "Output")]
    grids: GridsShown,

    /// Do not remark on further records in the input
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum PathFormat {
    /// Steps and candidate grids
    Text,
    /// One object, on one line
    #[value(alias = "jsonl")]
    Json,
    /// A page that draws every step
    Html,
}

pub(super) fn run(args: ExplainArgs) -> anyhow::Result<()> {
    if args.scale != Scale::Ladder && args.ladder.is_given() {
        return Err(usage("--ladder and --option need --scale ladder"));
    }
    let ladder = args.ladder.load()?;
    let path = args.output.as_deref().and_then(named_file);
    args.ladder.protect_from(path)?;
    let record = args.read_record(path)?;
    let builder = Rater::builder().ladder(ladder).uniqueness(args.uniqueness.allowed()).verify(true);
    let mut rater = args.budget.into_iter().fold(builder, RaterBuilder::budget).build();
    let explanation = rater.explain_record(args.scale, record.map_err(Failure::malformed)).expect("a scale with paths");
    let ending = path.and_then(|path| path.extension()?.to_str());
    let implied = match ending {
        _ if args.json => PathFormat::Json,
        _ if args.html => PathFormat::Html,
        Some("json" | "jsonl") => PathFormat::Json,
        Some("html" | "htm") => PathFormat::Html,
        _ => PathFormat::Text,
    };
    let text = match args.format.unwrap_or(implied) {
        PathFormat::Text => explanation.to_text(args.grids),
        PathFormat::Json => explanation.to_json(),
        PathFormat::Html => explanation.to_html(),
    };
    Output::file_or_stdout(path)?.write(text.as_bytes())?;
    if args.strict && explanation.rating().status() != Status::Ok {
        Err(NotAllOk { bad: 1, records: 1 }.into())
    } else {
        Ok(())
    }
}

impl ExplainArgs {
    fn read_record(&self, output: Option<&std::path::Path>) -> anyhow::Result<Result<Puzzle, Malformed>> {
        let [source] = &self.input.sources()?[..] else { return Err(usage("explain takes one input")) };
        refuse_to_overwrite(output, source.content().is_none().then(|| source.path()))?;
        let mut reader = Reader::open(source, &self.input.read_options())?;
        while let Some(block) = reader.next_block()? {
            let Some(record) = block.records().find(|record| record.line() >= self.line.unwrap_or(0)) else { continue };
            match self.line {
                Some(line) if line != record.line() => {
                    return Err(usage(format!(
                        "no record starts on line {line}; the next starts on line {}",
                        record.line()
                    )));
                }
                None if block.records().count() > 1 && !self.quiet => {
                    tell("sudorate: this is the first record; --line picks another")
                }
                _ => {}
            }
            return Ok(record.puzzle());
        }
        Err(match self.line {
            Some(line) => usage(format!("{} has no record from line {line} on", source.name())),
            None => anyhow!("{} has no record", source.name()),
        })
    }
}
