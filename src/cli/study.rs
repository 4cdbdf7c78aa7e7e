//! What `coverage` and `profile` share: progress, and delivering a report.

use std::path::{Path, PathBuf};

use super::options::{RunArgs, format, named_file};
use super::progress::Progress;
use super::{NotAllOk, tell};
use crate::base::error::Error;
use crate::output::{Format, Output};
use crate::report::{Document, FileList, ReportFolder};
use crate::run::Inputs;
use crate::study::{Census, StageProgress, StudyRunner};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ReportArgs {
    /// Also write data files and report.html into this folder
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: Option<PathBuf>,

    /// The format of the data files
    #[arg(long, value_parser = format(Format::is_tabular), default_value = "csv")]
    pub(super) format: Format,

    /// Exit with status 3 if some record was left out
    #[arg(long)]
    strict: bool,
}

impl ReportArgs {
    pub(super) fn folder(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    /// See [`ReportFolder::open`].
    pub(super) fn open(
        &self,
        files: &FileList,
        is_written: impl Fn(&str) -> bool,
        inputs: &Inputs,
    ) -> Result<Option<ReportFolder>, Error> {
        inputs.protect_from(None)?;
        self.folder().map(|path| ReportFolder::open(path, self.format, files, is_written, inputs)).transpose()
    }

    pub(super) fn check_strictly(&self, census: &Census) -> anyhow::Result<()> {
        let (bad, records) = (census.left_out(), census.statuses.rows());
        if self.strict && bad > 0 { Err(NotAllOk { bad, records }.into()) } else { Ok(()) }
    }
}

/// The files come first, since a reader of the tables may close the pipe.
pub(super) fn deliver(
    document: &Document,
    text: &str,
    mut folder: Option<ReportFolder>,
    files: Vec<Output<'static>>,
    quiet: bool,
) -> Result<(), Error> {
    folder.as_mut().map_or(Ok(()), |folder| folder.commit(document, files))?;
    Output::stdout().write(text.as_bytes())?;
    if let Some(folder) = folder.filter(|_| !quiet) {
        tell(format_args!("\nreport: {}", folder.page().display()));
    }
    Ok(())
}

/// Runs studies with signals, and a bar for each stage.
pub(super) fn runner(run: &RunArgs, budget: Option<u64>) -> StudyRunner<'_> {
    let (options, mut shown) = (run.batch_options(), None::<(String, Progress)>);
    let progress = move |StageProgress { stage, position, total, puzzles }: StageProgress<'_>| {
        shown.take_if(|(name, _)| name != stage);
        let (_, bar) = shown.get_or_insert_with(|| (stage.to_owned(), Progress::new(run.quiet, total)));
        bar.update_with(position, puzzles, || stage.to_owned());
    };
    StudyRunner { threads: options.threads, budget, interrupt: options.interrupt, progress: Box::new(progress) }
}
