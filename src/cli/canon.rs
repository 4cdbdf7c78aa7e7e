use std::ffi::OsString;

use indicatif::HumanCount;

use super::options::{InputArgs, OutputArgs, RunArgs};
use super::progress::Progress;
use super::{NotAllOk, tell, usage};
use crate::batch::End;
use crate::input::{ReadOptions, Source};
use crate::output::{Format, RowStyle};
use crate::run::{CanonBasis, CanonCounts, CanonQuery, CanonRows, CanonScope, Inputs, KnownPuzzles, Split};

/// Give each puzzle's canonical form, drop duplicates, or compare two files
///
/// The form is the smallest of all the grids that the puzzle becomes when its rows, columns, bands and stacks are
/// reordered, it is transposed, and its digits are relabelled. Every grid has one, whatever its status.
///
/// Writes a row for each record: line, puzzle, status, canonical, note. A record that is not a puzzle is never dropped.
/// --format text writes only the puzzles that are kept, or the forms if all are.
#[derive(clap::Args)]
#[command(mut_arg("format", |arg| arg.value_parser(super::options::format(|format| format != Format::Html))))]
#[command(after_help = "Examples:
  sudorate canon puzzles.txt -o forms.csv
  sudorate canon --unique old.txt new.txt -o distinct.csv
  sudorate canon --overlap train.txt test.txt
  sudorate canon --without train.txt test.txt -o unseen.csv
  sudorate canon --split train=0.9,test=0.1 --by solution puzzles.txt -o parts.csv")]
pub(super) struct CanonArgs {
    /// Keep only the first of isomorphic puzzles, and say how many were dropped
    #[arg(long)]
    unique: bool,

    /// Keep only the puzzles that FILE has too, up to isomorphism. The column other_line says where it first has each
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["unique", "without"])]
    overlap: Option<OsString>,

    /// Keep only the puzzles that FILE does not have, up to isomorphism
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    without: Option<OsString>,

    /// Add a column `split`, as in train=0.9,test=0.1. Isomorphs are never parted, in this file or in any other
    #[arg(long, value_name = "NAME=SHARE,...")]
    split: Option<String>,

    /// Chooses the split
    #[arg(long, default_value_t = 0, requires = "split")]
    seed: u64,

    /// What --split, --unique, --overlap and --without compare, up to isomorphism
    #[arg(long, value_name = "GRID", default_value = "puzzle")]
    by: CanonBasis,

    /// The column `canonical` is the puzzle under the symmetry that makes this grid smallest
    #[arg(long, value_name = "GRID", default_value = "puzzle")]
    form: CanonBasis,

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

pub(super) fn run(args: CanonArgs) -> anyhow::Result<()> {
    let split = args.split.as_deref().map(|text| Split::new(text, args.seed)).transpose()?;
    let query = CanonQuery { unique: args.unique, form: args.form, by: args.by, split };
    let sources = args.input.sources()?;
    let other = args.overlap.as_deref().or(args.without.as_deref()).map(Source::from_argument);
    if other.as_ref().is_some_and(Source::is_stdin) && sources.iter().any(Source::is_stdin) {
        return Err(usage("standard input can be read only once"));
    }
    let other = other.map(|source| Inputs::open(vec![source], args.input.read_options())).transpose()?;
    let inputs = Inputs::open(sources, ReadOptions { keep: args.keep, ..args.input.read_options() })?;
    other.as_ref().map(|other| other.protect_from(args.output.path())).transpose()?;
    let output = args.output.create(Some(&inputs))?;

    let options = args.run.batch_options();
    let progress = |inputs: &Inputs| Progress::new(args.run.quiet, inputs.total_bytes());
    let read = |other| {
        let mut progress = progress(&other);
        KnownPuzzles::read(other, args.by, &options, &mut progress)?
            .ok_or_else(|| anyhow::anyhow!("interrupted after 0 records"))
    };
    let other = other.map(read).transpose()?;
    let scope = match &other {
        None => CanonScope::All,
        Some(other) if args.overlap.is_some() => CanonScope::Within(other),
        Some(other) => CanonScope::Outside(other),
    };
    let style = RowStyle { format: args.output.format(), guard_formulas: !args.keep_formulas };
    let (rows, mut progress) = (CanonRows::new(&inputs, style, scope, query.clone()), progress(&inputs));
    let (counts, end) = rows.run(inputs, output, &options, &mut progress)?;
    drop(progress);
    if end == End::Interrupted {
        tell(format_args!("sudorate: interrupted after {}", counted(counts.records, "record")));
        return Ok(());
    }
    if !args.run.quiet {
        tell(summary(&counts, other.as_ref(), &query));
    }
    args.input.tell_remarks(&args.run);
    let (other_bad, other_records) = other.map_or((0, 0), |other| (other.formless, other.records));
    match counts.not_ok + other_bad {
        bad @ 1.. if args.strict => Err(NotAllOk { bad, records: counts.records + other_records }.into()),
        _ => Ok(()),
    }
}

fn summary(counts: &CanonCounts, other: Option<&KnownPuzzles>, query: &CanonQuery) -> String {
    let noun = if query.by == CanonBasis::Solution { "distinct solution" } else { "distinct puzzle" };
    let mut parts = vec![counted(counts.records, "record")];
    if let Some(KnownPuzzles { name, distinct, .. }) = other {
        parts.push(format!("{} among the {} of {name}", HumanCount(counts.shared), counted(*distinct, noun)));
    }
    if query.unique {
        let distinct = counts.records - counts.formless - counts.shared - counts.duplicates;
        parts.push(format!("{} dropped", counted(counts.duplicates, "duplicate")));
        parts.push(format!("{} kept", counted(distinct, noun)));
    }
    let split = query.split.iter().flat_map(Split::names).zip(&counts.parts);
    parts.extend(split.map(|(name, &rows)| format!("{} in {name}", HumanCount(rows))));
    if counts.not_ok > 0 {
        parts.push(format!("{} not ok", HumanCount(counts.not_ok)));
    }
    parts.join(", ")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
