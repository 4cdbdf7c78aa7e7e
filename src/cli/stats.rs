use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::options::{OutputArgs, named_file, plain_file_or_page};
use super::{summary, usage, warn};
use crate::input::Source;
use crate::output::{Journal, Manifest, ResultReader, Stored};
use crate::report;
use crate::run::Summary;
use crate::run::refuse_to_overwrite;
use crate::study::Breakdown;

/// Summarise finished result files
///
/// Prints what `rate` and `solve` print at their end: rows by status, a histogram of ratings and the hardest puzzle.
/// With --format, or an output whose name ends in .csv, .tsv or .jsonl, it writes the table of their --summary.
/// With --html, or a name that ends in .html, it writes one page with charts.
#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.help("Write a table [default: as the file's ending says, else text]")))]
#[command(mut_arg("output", |output| output.value_parser(plain_file_or_page())))]
#[command(after_help = "Examples:
  sudorate stats ratings.csv
  sudorate stats ratings.csv -o ratings.html
  sudorate stats graded.csv --by er --bin 1
  sudorate stats shards/*.csv -o summary.csv")]
pub(super) struct StatsArgs {
    /// Result files in any of our formats, compressed or not, or `-` [default: a piped standard input]
    #[arg(value_name = "RESULTS")]
    results: Vec<PathBuf>,

    /// Give the statistics for each value of this column, which may be a kept one, with the accuracy of graded rows
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// Put that column's numbers in bins of this width, each named by its least number
    #[arg(long, value_name = "WIDTH", requires = "by")]
    bin: Option<f64>,

    #[command(flatten)]
    output: OutputArgs,

    /// Write a page with charts
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    html: bool,
}

pub(super) fn run(StatsArgs { mut results, by, bin, output, html }: StatsArgs) -> anyhow::Result<()> {
    if results.is_empty() && !std::io::stdin().is_terminal() {
        results.push("-".into());
    }
    results.retain(|path| !Journal::is_companion(path));
    if results.is_empty() {
        return Err(usage("no results: name a file that `rate` or `solve` wrote, or pipe one in"));
    }
    refuse_to_overwrite(output.path(), results.iter().map(|path| named_file(path)))?;
    let is_page = output.path().and_then(Path::extension).is_some_and(|ending| ending == "html" || ending == "htm");
    let (format, names) = (output.chosen_format(), Vec::from_iter(results.iter().map(|it| it.display().to_string())));
    let is_page = html || (is_page && format.is_none());
    let text = if let Some(column) = by {
        let mut groups = Breakdown::new(&column, bin)?;
        results.iter().try_for_each(|path| anyhow::Ok(groups.add(open(path)?.0)?))?;
        match format {
            _ if is_page => report::breakdown(&groups, &names).to_html().into(),
            Some(format) => groups.to_table(format),
            None => report::breakdown(&groups, &names).to_text().into(),
        }
    } else {
        let mut total = Summary::default();
        for path in &results {
            total.merge(summarise(path, results.len() > 1)?);
        }
        match format {
            _ if is_page => report::stats(&total, &names).to_html().into(),
            Some(format) => total.to_table(format, None),
            None => summary::render(&total).into(),
        }
    };
    Ok(output.create(None)?.write(&text)?)
}

fn open(path: &Path) -> anyhow::Result<(ResultReader<'static>, Option<Manifest>)> {
    let manifest = match Manifest::load(path) {
        Ok(Stored::Found(manifest)) => Some(*manifest),
        _ => None,
    };
    if manifest.as_ref().is_some_and(|manifest| manifest.finished.is_none()) {
        warn(format_args!("the run that writes {} has not finished", path.display()));
    }
    let source = named_file(path).map_or_else(Source::stdin, Source::file);
    Ok((ResultReader::open(&source)?, manifest))
}

fn summarise(path: &Path, among_several: bool) -> anyhow::Result<Summary> {
    let (rows, manifest) = open(path)?;
    let mut summary = Summary::read(rows)?;
    if among_several && let Some(hardest) = &mut summary.hardest {
        // A line number needs its input's name. Failing that, the result file's name leads to it.
        let input = manifest.and_then(|manifest| manifest.inputs.into_iter().next()).map(|input| input.name);
        hardest.file.get_or_insert_with(|| input.unwrap_or_else(|| format!("the input of {}", path.display())));
    }
    Ok(summary)
}
