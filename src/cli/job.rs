//! What `rate` and `solve` share: the options of a long run, and all that is shown of it.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::HumanCount;

use super::options::{InputArgs, OutputArgs, RunArgs, named_file, plain_file};
use super::progress::{Progress, per_second};
use super::{NotAllOk, summary, tell, usage, warn};
use crate::batch::{self, End};
use crate::input::ReadOptions;
use crate::output::{Format, Journal, Output, RowStyle, Shard};
use crate::rater::Status;
use crate::run::{Book, Destination, Inputs, Job, JobOptions, JobOutcome, RowTask};

#[derive(clap::Args)]
pub(super) struct JobArgs {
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

    /// Write the closing statistics to this file, as CSV unless its ending says otherwise
    #[arg(long, value_name = "FILE", value_parser = plain_file(), help_heading = "Output")]
    summary: Option<PathBuf>,

    /// Write rows as they are finished, not in input order
    #[arg(long, conflicts_with_all = ["resume", "shard"], help_heading = "Output")]
    unordered: bool,

    #[command(flatten)]
    pub(super) run: RunArgs,

    /// Exit with status 3 if some record is not ok
    #[arg(long, help_heading = "Running")]
    strict: bool,

    /// Go on with an unfinished result file, or start afresh if there is none
    #[arg(long, requires = "output", help_heading = "Running")]
    resume: bool,

    /// Do only the Kth of N equal parts of the input; `sudorate merge` joins the results
    #[arg(long, value_name = "K/N", help_heading = "Running")]
    shard: Option<Shard>,

    /// The memory for finished rows that wait behind a slow puzzle
    #[arg(long, value_name = "MIB", default_value_t = (batch::DEFAULT_WINDOW >> 20) as u32, help_heading = "Running")]
    window: u32,
}

impl JobArgs {
    /// `answer` names the column of solutions.
    pub(super) fn open(&self, answer: Option<String>) -> anyhow::Result<Inputs> {
        Ok(Inputs::open(self.input.sources()?, ReadOptions { keep: self.keep, answer, ..self.input.read_options() })?)
    }

    /// The rows' file, where `None` is standard output, and the summary's.
    pub(super) fn outputs(&self) -> impl Iterator<Item = Option<&Path>> {
        [self.output.path()].into_iter().chain(self.summary.as_deref().map(Some))
    }

    pub(super) fn style(&self) -> RowStyle {
        RowStyle { format: self.output.format(), guard_formulas: !self.keep_formulas }
    }

    /// Runs the job to its end and reports on it.
    pub(super) fn run(
        &self,
        rows: &impl RowTask,
        inputs: Inputs,
        limit: Option<NonZeroU64>,
        book: Book,
    ) -> anyhow::Result<()> {
        let began = Instant::now();
        self.summary.as_deref().map(|path| self.check_summary_file(path, &inputs)).transpose()?;
        let destination = match self.output.path() {
            Some(path) => Destination::File(path),
            None => Destination::Stream(self.output.create(Some(&inputs))?),
        };
        let window = usize::try_from(u64::from(self.window) << 20).unwrap_or(usize::MAX);
        let batch = batch::Options { window, ordered: !self.unordered, ..self.run.batch_options() };
        let plan = JobOptions { shard: self.shard, resume: self.resume, limit, book, batch };
        let mut progress = Progress::new(self.run.quiet, inputs.total_bytes());
        let outcome = Job { rows, plan: &plan }.run(inputs, destination, &mut progress);
        drop(progress);
        self.report(&outcome?, began)
    }

    /// Finds out now what would otherwise fail after hours of work.
    fn check_summary_file(&self, path: &Path, inputs: &Inputs) -> anyhow::Result<()> {
        if named_file(path).is_none() {
            return Err(usage("--summary takes a file; for standard output, pipe the rows into `sudorate stats`"));
        }
        inputs.protect_from(Some(path))?;
        if !Journal::suits(path) {
            return Ok(());
        }
        // Asked twice, since a new file has no identity to compare until it is there.
        let is_it = |other: PathBuf| other.is_file() && same_file::is_same_file(path, other).unwrap_or(false);
        let clashes = || self.output.path().into_iter().flat_map(Journal::files).any(is_it);
        if clashes() || Output::create(path).map(|_unwritten| clashes())? {
            Err(usage("--summary and -o name the same file"))
        } else {
            Ok(())
        }
    }

    fn report(&self, outcome: &JobOutcome, began: Instant) -> anyhow::Result<()> {
        let JobOutcome { summary, progress, fresh, end, resumable, closed_pipe } = outcome;
        let elapsed = began.elapsed();
        if !self.run.quiet && closed_pipe.is_none() {
            let mut text = summary::render(summary);
            if progress.done > progress.rows {
                text += &format!("{} of {} records matched", HumanCount(progress.rows), HumanCount(progress.done));
                text += &match progress.not_ok.saturating_sub(summary.rows() - summary.count(Status::Ok)) {
                    0 => "\n".into(),
                    bad => format!("; {} of the others turned out not to be ok\n", HumanCount(bad)),
                };
            }
            let (seconds, pace) = (elapsed.as_secs_f64(), per_second(*fresh, elapsed));
            let puzzles = if *fresh == 1 { "puzzle" } else { "puzzles" };
            tell(format_args!("{text}{} {puzzles} in {seconds:.3} s, {pace} a second", HumanCount(*fresh)));
        }
        self.input.tell_remarks(&self.run);
        if *end == End::Interrupted {
            let advice = if *resumable { "; the same command with --resume goes on from there" } else { "" };
            tell(format_args!("sudorate: interrupted after {} rows{advice}", HumanCount(progress.rows)));
            return Ok(());
        }
        if let Some(path) = &self.summary {
            let format = Format::of_path(path).unwrap_or_default();
            Output::create(path)?.write(&summary.to_table(format, Some((*fresh, elapsed))))?;
        }
        if closed_pipe.is_some() {
            if self.summary.is_some() {
                warn(format_args!(
                    "the pipe was closed, so the summary has only the first {} rows",
                    HumanCount(progress.rows)
                ));
            }
        } else if self.strict && progress.not_ok > 0 {
            return Err(NotAllOk { bad: progress.not_ok, records: progress.done }.into());
        }
        Ok(())
    }
}
