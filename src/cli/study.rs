//! What `coverage` and `profile` share: progress, and delivering a report.

use std::path::{Path, PathBuf};

use super::options::{RunArgs, named_file, one_of};
use super::progress::Progress;
use super::{NotAllOk, tell};
use crate::base::error::Error;
use crate::output::{Format, Output};
use crate::report::Document;
use crate::run::Inputs;
use crate::study::{Census, StageProgress, StudyRunner};

const PAGE: &str = "report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ReportArgs {
    /// Also write data files and report.html into this folder
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: Option<PathBuf>,

    /// The format of the data files
    #[arg(long, value_parser = one_of(&Format::ALL, Format::name), default_value = "csv")]
    pub(super) format: Format,

    /// Exit with status 3 if some record was left out
    #[arg(long)]
    strict: bool,
}

impl ReportArgs {
    pub(super) fn folder(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    pub(super) fn data_file(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(name).with_extension(self.format.name()))
    }

    /// Makes the folder, so that a bad one is refused before the work. None of the files may be an input.
    pub(super) fn prepare(&self, inputs: &Inputs, files: &[&str]) -> anyhow::Result<()> {
        inputs.protect_from(None)?;
        let Some(folder) = self.folder() else { return Ok(()) };
        for path in files.iter().filter_map(|name| self.data_file(name)).chain([folder.join(PAGE)]) {
            inputs.protect_from(Some(&path))?;
        }
        let made = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        Ok(made.map(drop).map_err(|cause| Error::io("write in the folder", folder.display(), &cause))?)
    }

    /// The files come first, since a reader of the tables may close the pipe.
    pub(super) fn deliver(&self, document: &Document, quiet: bool) -> anyhow::Result<()> {
        if let Some(folder) = self.folder() {
            for (path, bytes) in
                document.to_files(self.format).filter_map(|(name, bytes)| Some((self.data_file(name)?, bytes)))
            {
                Output::create(&path)?.write(&bytes)?;
            }
            Output::create(&folder.join(PAGE))?.write(document.to_html().as_bytes())?;
        }
        Output::stdout().write(document.to_text().as_bytes())?;
        if let Some(folder) = self.folder().filter(|_| !quiet) {
            tell(format_args!("\nreport: {}", folder.join(PAGE).display()));
        }
        Ok(())
    }

    pub(super) fn check_strictly(&self, census: &Census) -> anyhow::Result<()> {
        let (bad, records) = (census.left_out(), census.statuses.rows());
        if self.strict && bad > 0 { Err(NotAllOk { bad, records }.into()) } else { Ok(()) }
    }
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
