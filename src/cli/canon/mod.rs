mod forms;
mod rows;

use std::ffi::OsString;

use indicatif::HumanCount;

use self::forms::{Forms, Line};
use self::rows::{Keys, Rows, Selection};
use super::options::{InputArgs, OutputArgs, RunArgs};
use super::stream::stream;
use super::{NotAllOk, tell, usage, warn};
use crate::batch::End;
use crate::input::{ReadOptions, Source};
use crate::output::{Output, RowStyle};
use crate::run::Inputs;

/// Give each puzzle's canonical form, drop duplicates, or compare two files
///
/// The form is the smallest of all the grids that the puzzle becomes when its rows, columns, bands and stacks are
/// reordered, it is transposed, and its digits are relabelled. Every grid has one, whatever its status.
///
/// Writes a row for each record: line, puzzle, status, canonical, note. A record that is not a puzzle is never dropped.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate canon puzzles.txt -o forms.csv
  sudorate canon --unique old.txt new.txt -o distinct.csv
  sudorate canon --overlap train.txt test.txt
  sudorate canon --without train.txt test.txt -o unseen.csv")]
pub(super) struct Args {
    /// Keep only the first of isomorphic puzzles, and say how many were dropped
    #[arg(long)]
    unique: bool,

    /// Keep only the puzzles that FILE has too, up to isomorphism. The column other_line says where it first has each
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["unique", "without"])]
    overlap: Option<OsString>,

    /// Keep only the puzzles that FILE does not have, up to isomorphism
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    without: Option<OsString>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Put the input's own columns first. One that has a name of ours becomes input_NAME
    #[arg(long, help_heading = "Output")]
    keep: bool,

    /// With --keep, do not put an apostrophe before fields that a spreadsheet would run as formulas
    #[arg(long, requires = "keep", help_heading = "Output")]
    keep_formulas: bool,

    #[command(flatten)]
    run: RunArgs,

    /// Exit with status 3 if some record is not ok
    #[arg(long, help_heading = "Running")]
    strict: bool,
}

/// The file of `--overlap` or `--without`.
#[derive(Default)]
struct Other {
    name: String,
    forms: Forms<Line>,
    records: u64,
    distinct: u64,
    formless: u64,
}

#[derive(Default)]
struct Counts {
    records: u64,
    not_ok: u64,
    formless: u64,
    shared: u64,
    duplicates: u64,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let sources = args.input.sources()?;
    let other = args.overlap.as_deref().or(args.without.as_deref()).map(Source::from_argument);
    if other.as_ref().is_some_and(Source::is_stdin) && sources.iter().any(Source::is_stdin) {
        return Err(usage("standard input can be read only once"));
    }
    let other = other.map(|source| Inputs::open(vec![source], args.input.read_options())).transpose()?;
    let inputs = Inputs::open(sources, ReadOptions { keep: args.keep, ..args.input.read_options() })?;
    other.as_ref().map(|other| other.protect_from(args.output.path())).transpose()?;
    let output = args.output.create(Some(&inputs))?;

    let (other, mut end) = match other {
        Some(other) => read_other(other, &args.run).map(|(other, end)| (Some(other), end))?,
        None => (None, End::Finished),
    };
    let selection = match &other {
        None => Selection::All,
        Some(other) if args.overlap.is_some() => Selection::Within(&other.forms),
        Some(other) => Selection::Outside(&other.forms),
    };
    let mut counts = Counts::default();
    if end != End::Interrupted {
        end = write_rows(&args, inputs, selection, output, &mut counts)?;
    }
    if end == End::Interrupted {
        tell(format_args!("sudorate: interrupted after {}", counted(counts.records, "record")));
        return Ok(());
    }
    if !args.run.quiet {
        tell(summary(&counts, other.as_ref(), args.unique));
    }
    let (other_bad, other_records) = other.map_or((0, 0), |other| (other.formless, other.records));
    match counts.not_ok + other_bad {
        bad @ 1.. if args.strict => Err(NotAllOk { bad, records: counts.records + other_records }.into()),
        _ => Ok(()),
    }
}

fn read_other(inputs: Inputs, run: &RunArgs) -> anyhow::Result<(Other, End)> {
    let mut other = Other { name: inputs.names().concat(), ..Other::default() };
    let mut first_failure = None;
    let end = stream(&Keys, inputs, run, |_, keys| {
        for (line, key) in keys {
            other.records += 1;
            match key {
                Ok(key) => other.distinct += u64::from(other.forms.insert(&key, Line::new(line))),
                Err(failure) => {
                    other.formless += 1;
                    first_failure.get_or_insert((line, failure.note));
                }
            }
        }
        Ok(())
    })?;
    // These get no rows, so they are named even under --quiet.
    if let Some((line, note)) = first_failure {
        let left_out = counted(other.formless, "unreadable record");
        tell(format_args!("sudorate: {}: {left_out} left out of the comparison; line {line}: {note}", other.name));
    }
    Ok((other, end))
}

fn write_rows(
    args: &Args,
    inputs: Inputs,
    selection: Selection<'_>,
    mut output: Output<'_>,
    counts: &mut Counts,
) -> anyhow::Result<End> {
    let style = RowStyle { format: args.output.format(), guard_formulas: !args.keep_formulas };
    let rows = Rows::new(&inputs, style, selection, args.unique);
    output.write(&rows.layout.table().header())?;
    let (mut seen, mut kept) = (Forms::default(), Vec::new());
    let end = stream(&rows, inputs, &args.run, |bytes, tally| {
        counts.records += tally.records;
        counts.not_ok += tally.not_ok;
        counts.formless += tally.formless;
        counts.shared += tally.shared;
        let mut done = 0;
        for (_, duplicate) in tally.rows.iter().filter(|(key, _)| !seen.insert(key, ())) {
            kept.extend_from_slice(&bytes[done..duplicate.start]);
            done = duplicate.end;
            counts.duplicates += 1;
        }
        kept.extend_from_slice(&bytes[done..]);
        output.write(&kept)?;
        kept.clear();
        Ok(())
    });
    if let Some(warning) = rows.layout.warning() {
        warn(warning);
    }
    end
}

fn summary(counts: &Counts, other: Option<&Other>, unique: bool) -> String {
    let mut parts = vec![counted(counts.records, "record")];
    if let Some(Other { name, distinct, .. }) = other {
        parts.push(format!(
            "{} among the {} of {name}",
            HumanCount(counts.shared),
            counted(*distinct, "distinct puzzle")
        ));
    }
    if unique {
        let distinct = counts.records - counts.formless - counts.shared - counts.duplicates;
        parts.push(format!("{} dropped", counted(counts.duplicates, "duplicate")));
        parts.push(format!("{} kept", counted(distinct, "distinct puzzle")));
    }
    if counts.not_ok > 0 {
        parts.push(format!("{} not ok", HumanCount(counts.not_ok)));
    }
    parts.join(", ")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
