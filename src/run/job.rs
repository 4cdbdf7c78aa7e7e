//! A run that writes a row for each record, with shards, a manifest, checkpoints and resuming.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::book::{Book, BookRows};
use super::feed::{CutRecord, Reread};
use super::inputs::Input;
use super::row_log::{RowCounts, RowLog, RowSink};
use super::strata::Strata;
use super::{Feed, Inputs, JobObserver, RecordTable, Task, stream};
use crate::base::error::{Error, ErrorKind};
use crate::batch::{self, End};
use crate::output::{Checkpoint, Fingerprint, Format, Hash, Journal, Manifest, Output, Recovery, Shard, hash_all};
use crate::rater::Status;
use crate::run::Summary;

/// How much of each input is hashed before the run. Beyond that, records are hashed as they pass.
/// Stored manifests depend on it.
const HEAD_BYTES: u64 = 128 << 20;

/// Where a job's rows go.
pub enum Destination<'a> {
    /// With a manifest and checkpoints, unless it is a device or a pipe.
    File(&'a Path),
    /// With neither.
    Stream(Output<'a>),
}

impl<'a> Destination<'a> {
    /// Without a manifest or checkpoints.
    pub(super) fn open(self) -> Result<Output<'a>, Error> {
        match self {
            Self::File(path) => Output::create(path),
            Self::Stream(output) => Ok(output),
        }
    }
}

/// How a job is to be run.
#[derive(Clone, Debug, Default)]
pub struct JobOptions {
    /// The part of the input to do.
    pub shard: Option<Shard>,
    /// Whether to go on with an unfinished file.
    pub resume: bool,
    /// Stop at this many rows. The task must then end each row with `Flow::Cut`.
    pub limit: Option<NonZeroU64>,
    /// For [`Format::Html`].
    pub book: Book,
    /// Threads, memory and interrupts.
    pub batch: batch::Options,
}

/// A task that writes a table.
pub(crate) trait RowTask: Task<Tally = RowCounts> {
    fn layout(&self) -> &RecordTable;

    /// With the command, its scales and its options. The job fills in the rest.
    fn manifest(&self) -> Manifest;

    /// The bands that decide which rows are written, if there are any.
    fn strata(&self) -> Option<&Strata> {
        None
    }
}

pub(crate) struct Job<'a, R> {
    pub(crate) rows: &'a R,
    pub(crate) plan: &'a JobOptions,
}

/// What a job did.
pub struct JobOutcome {
    /// Of all the rows in the output, those from before a resume included.
    pub summary: Summary,
    /// How far it came.
    pub progress: Checkpoint,
    /// Records done by this process.
    pub fresh: u64,
    /// Why it ended.
    pub end: End,
    /// Whether `--resume` could go on from here.
    pub resumable: bool,
    /// Set if the run stopped because whoever read the rows has gone.
    pub closed_pipe: Option<Error>,
}

impl JobOptions {
    fn check(&self, has_journal: bool, has_bands: bool) -> Result<(), Error> {
        let faults = [
            (
                self.resume && !has_journal,
                "--resume needs a result file: name one with -o, in a format that has every column",
            ),
            (self.resume && !self.batch.ordered, "an --unordered run cannot be resumed"),
            (self.shard.is_some() && !self.batch.ordered, "--unordered shards could not be merged"),
            (self.shard.is_some() && self.limit.is_some(), "shards with a --limit could not be merged"),
            (has_bands && (self.shard.is_some() || !self.batch.ordered), "--band needs all records, in their order"),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, fault)| Err(Error::usage(fault)))
    }
}

impl<R: RowTask> Job<'_, R> {
    pub(crate) fn run(
        &self,
        inputs: Inputs,
        destination: Destination<'_>,
        observer: &mut impl JobObserver,
    ) -> Result<JobOutcome, Error> {
        if self.rows.layout().table().style().format != Format::Html {
            return self.run_rows(inputs, destination, observer);
        }
        self.plan.check(false, self.rows.strata().is_some())?;
        if let Destination::File(path) = destination {
            inputs.protect_from(Some(path))?;
        }
        let mut book = BookRows::new(self.plan.book.clone(), destination.open()?);
        let outcome = self.run_rows(inputs, Destination::Stream(Output::new("the book", &mut book)), observer)?;
        book.finish().map(|()| outcome)
    }

    fn run_rows(
        &self,
        inputs: Inputs,
        destination: Destination<'_>,
        observer: &mut impl JobObserver,
    ) -> Result<JobOutcome, Error> {
        let sink = self.open(&inputs, destination)?;
        let resumable = matches!(sink, RowSink::Journal(_)) && self.plan.batch.ordered;
        let mut log = RowLog {
            sink,
            header: self.rows.layout().table().header(),
            limit: self.plan.limit,
            strata: self.rows.strata(),
            resumable,
            inherited: VecDeque::new(),
            summary: Summary::default(),
            progress: Checkpoint::default(),
            fresh: 0,
        };
        let notices = inputs.notices();
        let is_piped = inputs.total_bytes().is_none();
        let mut feed = Feed::new(inputs).with_shard(self.plan.shard).with_digests(resumable);
        let (end, closed_pipe) = match self.start(&mut log, &mut feed, is_piped, observer)? {
            ControlFlow::Break(()) => (End::Interrupted, None),
            ControlFlow::Continue(()) => {
                let end = self.write_rows(&mut log, feed, observer);
                match self.close(log.sink, log.progress, end, observer) {
                    Err(error) if error.kind() == ErrorKind::ClosedPipe => (End::Stopped, Some(error)),
                    end => (end?, None),
                }
            }
        };
        log.summary.notices = Some(notices);
        Ok(JobOutcome { summary: log.summary, progress: log.progress, fresh: log.fresh, end, resumable, closed_pipe })
    }

    /// The rows take the place of an existing file unless the run failed.
    fn close(
        &self,
        sink: RowSink<'_>,
        progress: Checkpoint,
        end: Result<End, Error>,
        observer: &mut impl JobObserver,
    ) -> Result<End, Error> {
        let mut journal = match sink {
            RowSink::Stream(output) => return end.and_then(|end| output.finish().map(|()| end)),
            RowSink::Journal(journal) => journal,
        };
        if let Ok(End::Finished | End::Stopped) = end {
            return journal.finish(progress, self.plan.shard.is_some() || self.plan.resume).and(end);
        }
        let saved = if self.plan.batch.ordered { journal.checkpoint(progress) } else { Ok(()) };
        match journal.draft() {
            _ if end.is_ok() => return saved.and_then(|()| journal.put_in_place()).and(end),
            Some(_) if progress.done == 0 && !self.plan.resume => journal.discard(),
            Some(draft) => {
                observer.warn(&format!("the old file is as it was, and the new rows are in {}", draft.display()))
            }
            None => {}
        }
        end
    }

    fn open<'a>(&self, inputs: &Inputs, destination: Destination<'a>) -> Result<RowSink<'a>, Error> {
        let table = self.rows.layout().table();
        let has_journal = |path| table.style().format.syntax().is_some() && Journal::suits(path);
        self.plan
            .check(matches!(destination, Destination::File(path) if has_journal(path)), self.rows.strata().is_some())?;
        let (names, mut manifest) = (inputs.names(), self.rows.manifest());
        if self.plan.shard.is_some()
            && manifest.options.contains_key("where")
            && names.iter().collect::<HashSet<_>>().len() < names.len()
        {
            return Err(Error::usage("filtered shards could not be merged when two inputs have the same name"));
        }
        let path = match destination {
            Destination::Stream(output) => return Ok(RowSink::Stream(output)),
            Destination::File(path) if !has_journal(path) => {
                inputs.protect_from(Some(path))?;
                return Output::create(path).map(RowSink::Stream);
            }
            Destination::File(path) => path,
        };
        Journal::files(path).try_for_each(|path| inputs.protect_from(Some(&path)))?;
        manifest.set("column", inputs.options.column.as_ref());
        manifest.set("answer", inputs.options.answer.as_ref());
        manifest.set_switch("keep", inputs.options.keep);
        manifest.set_switch("keep-formulas", !table.style().guard_formulas);
        manifest.set("limit", self.plan.limit);
        manifest.set_switch("unordered", !self.plan.batch.ordered);
        manifest.output_format = table.style().format.name().into();
        manifest.columns = table.names().map(String::from).collect();
        manifest.inputs = inputs.list.iter().map(fingerprint).collect::<Result<_, _>>()?;
        manifest.shard = self.plan.shard;
        Ok(RowSink::Journal(Box::new(Journal::open(path, manifest, Some(table))?)))
    }

    /// Brings the log and the feed to the place where work begins. Breaks at an interrupt.
    fn start(
        &self,
        log: &mut RowLog<'_, '_>,
        feed: &mut Feed,
        is_piped: bool,
        observer: &mut impl JobObserver,
    ) -> Result<ControlFlow<()>, Error> {
        let RowSink::Journal(journal) = &mut log.sink else { return Ok(ControlFlow::Continue(())) };
        let recovery = if self.plan.resume { journal.recover()? } else { Recovery::Nothing };
        let Recovery::From(checkpoint) = recovery else {
            observer.recovered(&recovery);
            journal.begin()?;
            return journal.append(&log.header).map(ControlFlow::Continue);
        };
        log.progress = checkpoint;
        let replay = feed.replay(checkpoint.input_records, checkpoint.input_hash, || self.plan.batch.interrupted())?;
        match replay {
            _ if self.plan.batch.interrupted() => return Ok(ControlFlow::Break(())),
            Reread::Different => return Err(journal.refuse_to_resume("the input differs from that of the run before")),
            Reread::Cut(cut) => log.progress = self.take_back(&cut, checkpoint, journal)?,
            Reread::Same => {}
        }
        observer.recovered(&Recovery::From(log.progress));
        log.inherited = journal.load_ahead(checkpoint.input_records)?.into();
        // A pipe's last line comes by itself, and may have been cut short too.
        log.inherited.pop_back_if(|(stretch, _)| is_piped && stretch.done == 1);
        feed.omit(log.inherited.iter().map(|&(stretch, _)| stretch));
        journal.begin()?;
        log.summary = Summary::read(journal.read_back()?)?;
        log.strata.map(|strata| strata.resume(journal.read_back()?)).transpose()?;
        Ok(ControlFlow::Continue(()))
    }

    /// Undoes what an earlier run made of half a record, and returns the progress before it.
    fn take_back(&self, cut: &CutRecord, mut progress: Checkpoint, journal: &mut Journal) -> Result<Checkpoint, Error> {
        let (file, mut was_bad) = (self.rows.layout().file_of(cut.input), cut.was_malformed);
        let had_row = journal.retract_row(&["line", "file", "status"], |row| {
            // The name may have been disarmed for spreadsheets.
            let is_it = row[0].parse() == Ok(Some(cut.line))
                && row[1].text().zip(file).is_none_or(|(found, name)| found.ends_with(name));
            was_bad = if is_it { row[2].text() != Some(Status::Ok.name()) } else { was_bad };
            is_it
        })?;
        let was_filtered_out = cut.is_ours && progress.done > progress.rows;
        if had_row || was_filtered_out {
            progress.done -= 1;
            progress.rows -= u64::from(had_row);
            progress.not_ok = progress.not_ok.saturating_sub(was_bad.into());
        }
        (progress.input_records, progress.input_hash) = (cut.before.records, Hash(cut.before.digest));
        Ok(journal.restate(progress))
    }

    fn write_rows(&self, log: &mut RowLog<'_, '_>, feed: Feed, observer: &mut impl JobObserver) -> Result<End, Error> {
        if let RowSink::Stream(output) = &mut log.sink {
            output.begin(self.rows.layout().table())?;
        }
        if log.is_full() {
            return Ok(End::Stopped);
        }
        let input_end = feed.end();
        let end = stream(self.rows, feed, &self.plan.batch, |event, progress| {
            // Not left to the end: the run may be long, and one that resumes it does not see the same records.
            self.rows.layout().pass_on_warning(observer);
            log.note(event, progress, observer)
        })?;
        if let (End::Finished, Some(position)) = (end, input_end.get()) {
            log.write_inherited(position.records, observer)?;
            // Other shards' records may follow this one's last.
            if !log.is_full() {
                (log.progress.input_records, log.progress.input_hash) = (position.records, Hash(position.digest));
            }
        }
        Ok(end)
    }
}

fn fingerprint(input: &Input) -> Result<Fingerprint, Error> {
    let (source, mut hasher) = (&input.source, Xxh3::new());
    let hashed = match (source.content(), source.path()) {
        (Some(content), _) => hash_all(content.take(HEAD_BYTES), &mut hasher),
        (_, Some(path)) if input.size.is_some() => {
            File::open(path).and_then(|file| hash_all(file.take(HEAD_BYTES), &mut hasher))
        }
        _ => Ok(()),
    };
    hashed.map_err(|cause| Error::io("read", source.name(), &cause))?;
    Ok(Fingerprint {
        name: source.name().into(),
        bytes: input.size,
        head_hash: input.size.map(|_| Hash(hasher.digest())),
    })
}
