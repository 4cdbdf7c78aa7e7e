//! What `coverage` and `profile` share: running a study, and delivering its report.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::options::{RunArgs, named_file, one_of};
use super::progress::Progress;
use super::{NotAllOk, tell};
use crate::base::error::Error;
use crate::batch::{self, End, Event};
use crate::output::{Format, Output};
use crate::report::Document;
use crate::run::{self, Feed, Inputs};
use crate::study::{Census, Pass, Spool, Study};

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

/// Runs studies with progress and signals.
pub(super) struct Runner<'a> {
    pub(super) run: &'a RunArgs,
    pub(super) budget: Option<u64>,
    /// Whether bytes and tallies must come in input order.
    pub(super) ordered: bool,
}

impl Runner<'_> {
    fn options(&self) -> batch::Options {
        batch::Options { ordered: self.ordered, ..self.run.batch_options() }
    }

    pub(super) fn over_inputs<S: Study>(
        &self,
        study: &S,
        inputs: Inputs,
        mut consume: impl FnMut(&[u8], S::Tally) -> Result<(), Error>,
    ) -> anyhow::Result<Census> {
        let (mut progress, mut census) = (Progress::new(self.run.quiet, inputs.total_bytes()), Census::default());
        let pass = Pass { study, budget: self.budget };
        let end = run::stream(&pass, Feed::new(inputs), &self.options(), |event, headway| {
            match event {
                Event::Piece(bytes, (counted, tally)) => {
                    census.merge(counted);
                    consume(bytes, tally)?;
                }
                Event::Held(..) => {}
                Event::Tick => progress.update(headway.bytes, headway.records),
            }
            Ok::<_, Error>(ControlFlow::Continue(()))
        })?;
        finished(end, census)
    }

    /// `stage` is shown beside the bar, which runs to `puzzles` if that is known.
    pub(super) fn over_spool<S: Study>(
        &self,
        study: &S,
        spool: &mut Spool,
        (stage, puzzles): (&str, Option<u64>),
        mut consume: impl FnMut(&[u8], S::Tally) -> Result<(), Error>,
    ) -> anyhow::Result<Census> {
        let (mut progress, mut census) = (Progress::new(self.run.quiet, puzzles), Census::default());
        let end = batch::run(&Pass { study, budget: self.budget }, spool.chunks()?, &self.options(), |event| {
            let done = census.statuses.rows();
            match event {
                Event::Piece(bytes, (counted, tally)) => {
                    census.merge(counted);
                    consume(bytes, tally)?;
                }
                Event::Held(..) => {}
                Event::Tick => progress.update_with(done, done, || format!("({stage})")),
            }
            Ok::<_, Error>(ControlFlow::Continue(()))
        })?;
        finished(end, census)
    }
}

fn finished(end: End, census: Census) -> anyhow::Result<Census> {
    if end == End::Interrupted {
        bail!("interrupted, so there is no report");
    }
    Ok(census)
}
