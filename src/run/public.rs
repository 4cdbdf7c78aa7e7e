//! What library users see of a run.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Destination, Inputs, JobOptions, RateQuery, RateRows};
use crate::base::error::{Error, ErrorKind};
use crate::batch::End;
use crate::input::Corpus;
use crate::output::{Format, Output, Shard};
use crate::rater::{Extra, Rater};
use crate::run::Summary;

/// Rates a whole corpus in parallel, and writes the rows that `sudorate rate` writes.
///
/// ```
/// use sudorate::{Corpus, Extra, Format, Rater, Run, Status};
///
/// let text = ".....12..3.6....1..795.6....6...5...5.72.........39...4.......6..1.........782..5\n";
/// let mut rows = Vec::new();
/// let run = Run::new(&Rater::default(), Corpus::from_text(text)).with(Extra::Solution).format(Format::Tsv);
/// let summary = run.write_to(&mut rows)?;
/// assert_eq!(summary.count(Status::Ok), 1);
/// assert!(rows.starts_with(b"line\tpuzzle\tstatus\tclues\ter"));
/// # Ok::<(), sudorate::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    rater: Rater,
    corpus: Corpus,
    extras: Vec<Extra>,
    filter: Option<String>,
    format: Option<Format>,
    keep: bool,
    shard: Option<(u32, u32)>,
    plan: JobOptions,
}

impl Run {
    /// Every worker gets a clone of the rater.
    pub fn new(rater: &Rater, corpus: Corpus) -> Self {
        let run = Self {
            rater: rater.clone(),
            corpus,
            extras: Vec::new(),
            filter: None,
            format: None,
            keep: false,
            shard: None,
            plan: JobOptions::default(),
        };
        match &rater.settings().cancel {
            Some(flag) => run.interrupt(Arc::clone(flag)),
            None => run,
        }
    }

    /// Adds columns.
    pub fn with(mut self, extra: Extra) -> Self {
        self.extras.push(extra);
        self
    }

    /// Writes only the rows that match an expression, as `sudorate rate --where` does. The scales that it mentions are
    /// added to the rater's. A wrong expression makes the run fail with [`ErrorKind::Usage`].
    ///
    /// ```
    /// use sudorate::{Corpus, Generator, Rater, Run, Status};
    ///
    /// let text: String = (0..20).map(|index| format!("{}\n", Generator::new(1).puzzle(index))).collect();
    /// let run = Run::new(&Rater::default(), Corpus::from_text(text)).filter("er < 3 and clues <= 24");
    /// assert!(run.write_to(Vec::new())?.count(Status::Ok) < 20);
    /// # Ok::<(), sudorate::Error>(())
    /// ```
    pub fn filter(self, expression: impl Into<String>) -> Self {
        Self { filter: Some(expression.into()), ..self }
    }

    /// By default it follows the ending of the file that is written, and is otherwise CSV.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Whether the input's own columns come first. Those of JSON Lines are the keys of the first 1,024 lines or 1 MiB.
    pub fn keep(self, keep: bool) -> Self {
        Self { keep, ..self }
    }

    /// The number of workers. 0, the default, means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.batch.threads = NonZeroUsize::new(threads);
        self
    }

    /// Does only part `number`, from 1, of `count` equal parts.
    pub fn shard(self, number: u32, count: u32) -> Self {
        Self { shard: Some((number, count)), ..self }
    }

    /// Whether [`Self::write_file`] goes on with an unfinished file.
    pub fn resume(mut self, resume: bool) -> Self {
        self.plan.resume = resume;
        self
    }

    /// Once this flag is set, the run writes what is finished and ends with [`ErrorKind::Interrupted`].
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.plan.batch.interrupt = Some(flag);
        self
    }

    /// Runs, and sends the rows to a writer, which needs no buffer.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, the writer fails, the settings do not fit together, or the run is interrupted.
    pub fn write_to(&self, writer: impl Write) -> Result<Summary, Error> {
        self.write(Destination::Stream(Output::new("the rows", writer)), self.format)
    }

    /// Runs, and writes a result file with its manifest and checkpoints.
    ///
    /// # Errors
    ///
    /// As [`Self::write_to`], and if the file is the input, or is to be resumed and belongs to a different run.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<Summary, Error> {
        self.write(Destination::File(path.as_ref()), self.format.or(Format::of_path_or_book(path.as_ref())))
    }

    fn write(&self, destination: Destination<'_>, format: Option<Format>) -> Result<Summary, Error> {
        let shard = self.shard.map(|(number, count)| {
            Shard::new(number, count).ok_or_else(|| Error::usage(format_args!("there is no shard {number} of {count}")))
        });
        let plan = JobOptions { shard: shard.transpose()?, ..self.plan.clone() };
        let inputs = Inputs::of(self.corpus.clone(), self.keep, None)?;
        let style = format.unwrap_or_default().into();
        let query = RateQuery { extras: self.extras.clone(), condition: self.filter.clone(), ..RateQuery::default() };
        let outcome = RateRows::new(&self.rater, &query, &inputs, style)?.run(inputs, destination, &plan, &mut ())?;
        if let Some(error) = outcome.closed_pipe {
            return Err(error);
        }
        if outcome.end == End::Interrupted {
            return Err(Error::new(
                ErrorKind::Interrupted,
                format_args!("interrupted after {} rows", outcome.progress.rows),
            ));
        }
        Ok(outcome.summary)
    }
}
