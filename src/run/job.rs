//! A run that writes a row for each record, with shards, a manifest, checkpoints and resuming.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::inputs::Input;
use super::{Feed, Headway, Inputs, Position, Task, stream};
use crate::analysis::Summary;
use crate::batch::{self, End, Event};
use crate::error::Error;
use crate::rater::Status;
use crate::results::{Checkpoint, Fingerprint, Hash, Journal, Manifest, Output, Recovery, Shard, Table, hash_all};

/// How much of each input is hashed before the run. Beyond that, records are hashed as they pass.
/// Stored manifests depend on it.
const HEAD_BYTES: u64 = 128 << 20;

/// What a job's task counts.
#[derive(Default)]
pub(crate) struct Tally {
    /// Of the rows written.
    pub(crate) summary: Summary,
    /// Records that a filter dropped, and that were known not to be `ok`.
    pub(crate) dropped_not_ok: u64,
}

pub(crate) enum Destination<'a> {
    File(&'a Path),
    Stream(Output<'a>),
}

/// How a job is to be run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) shard: Option<Shard>,
    pub(crate) resume: bool,
    /// Stop at this many rows. The task must then end each row with `Flow::Cut`.
    pub(crate) limit: Option<NonZeroU64>,
    pub(crate) batch: batch::Options,
}

/// A task that writes a table.
pub(crate) trait Rows: Task<Tally = Tally> {
    fn table(&self) -> &Table;

    /// With the command, its scales and its options. The job fills in the rest.
    fn manifest(&self) -> Manifest;
}

pub(crate) struct Job<'a, R> {
    pub(crate) rows: &'a R,
    pub(crate) plan: &'a Plan,
}

/// Told what a job does, on the calling thread.
pub(crate) trait Observer {
    fn recovered(&mut self, _recovery: &Recovery) {}

    fn tick(&mut self, _headway: &Headway, _rows: u64) {}

    /// Must call `write`, which sends rows to a stream.
    fn around_output(&mut self, write: &mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error> {
        write()
    }
}

impl Observer for () {}

pub(crate) struct Outcome {
    /// Of all the rows in the output, those from before a resume included.
    pub(crate) summary: Summary,
    pub(crate) progress: Checkpoint,
    /// Records done by this process.
    pub(crate) fresh: u64,
    pub(crate) end: End,
    /// Whether `--resume` could go on from here.
    pub(crate) resumable: bool,
}

enum Sink<'a> {
    Journal(Box<Journal>),
    Stream(Output<'a>),
}

impl Plan {
    fn check(&self, has_journal: bool) -> Result<(), Error> {
        let faults = [
            (self.resume && !has_journal, "--resume needs a result file: name one with -o"),
            (self.resume && !self.batch.ordered, "an --unordered run cannot be resumed"),
            (self.shard.is_some() && !self.batch.ordered, "--unordered shards could not be merged"),
            (self.shard.is_some() && self.limit.is_some(), "shards with a --limit could not be merged"),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, fault)| Err(Error::usage(fault)))
    }
}

impl<R: Rows> Job<'_, R> {
    pub(crate) fn run(
        &self,
        inputs: Inputs,
        destination: Destination<'_>,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Error> {
        let plan = self.plan;
        let mut sink = self.open(&inputs, destination)?;
        let resumable = matches!(sink, Sink::Journal(_)) && plan.batch.ordered;
        let mut outcome = Outcome {
            summary: Summary::default(),
            progress: Checkpoint::default(),
            fresh: 0,
            end: End::Interrupted,
            resumable,
        };
        let mut feed = Feed::new(inputs).with_shard(plan.shard).with_digests(resumable);
        match &mut sink {
            Sink::Stream(output) => output.write(&self.rows.table().header())?,
            Sink::Journal(journal) => {
                if self.start_journal(journal, &mut feed, &mut outcome, observer)?.is_break() {
                    return Ok(outcome);
                }
            }
        }

        let input_end = feed.end();
        let end = self.write_rows(feed, &mut sink, &mut outcome, observer);
        if let Sink::Journal(mut journal) = sink {
            if let (Ok(End::Finished), Some(&position)) = (&end, input_end.get()) {
                advance(&mut outcome.progress, position);
            }
            let saved = match end {
                Ok(End::Finished | End::Stopped) => {
                    journal.finish(outcome.progress, plan.shard.is_some() || plan.resume)
                }
                _ if resumable => journal.checkpoint(outcome.progress),
                _ => Ok(()),
            };
            if end.is_ok() {
                saved?;
            }
        }
        Ok(Outcome { end: end?, ..outcome })
    }

    fn open<'a>(&self, inputs: &Inputs, destination: Destination<'a>) -> Result<Sink<'a>, Error> {
        self.plan.check(matches!(destination, Destination::File(path) if Journal::suits(path)))?;
        let (names, mut manifest) = (inputs.names(), self.rows.manifest());
        if self.plan.shard.is_some()
            && manifest.options.contains_key("where")
            && names.iter().collect::<HashSet<_>>().len() < names.len()
        {
            return Err(Error::usage("filtered shards could not be merged when two inputs have the same name"));
        }
        let path = match destination {
            Destination::Stream(output) => return Ok(Sink::Stream(output)),
            Destination::File(path) if !Journal::suits(path) => return Output::create(path).map(Sink::Stream),
            Destination::File(path) => path,
        };
        Journal::files(path).try_for_each(|path| inputs.protect_from(Some(&path)))?;
        manifest.set("column", inputs.options.column.as_ref());
        manifest.set_switch("keep", inputs.options.keep);
        manifest.set_switch("keep-formulas", !self.rows.table().guards_formulas());
        manifest.set("limit", self.plan.limit);
        manifest.set_switch("unordered", !self.plan.batch.ordered);
        manifest.output_format = self.rows.table().format().name().into();
        manifest.columns = self.rows.table().names().to_vec();
        manifest.inputs = inputs.list.iter().map(fingerprint).collect::<Result<_, _>>()?;
        manifest.shard = self.plan.shard;
        Ok(Sink::Journal(Box::new(Journal::open(path, manifest)?)))
    }

    /// Brings the journal, the feed and the outcome to the place where work begins. Breaks at an interrupt.
    fn start_journal(
        &self,
        journal: &mut Journal,
        feed: &mut Feed,
        outcome: &mut Outcome,
        observer: &mut impl Observer,
    ) -> Result<ControlFlow<()>, Error> {
        let recovery = if self.plan.resume { journal.recover()? } else { Recovery::Nothing };
        if let Recovery::From(checkpoint) = recovery {
            let reached = feed.skip_to(checkpoint.input_records, || self.plan.batch.interrupted())?;
            if self.plan.batch.interrupted() {
                return Ok(ControlFlow::Break(()));
            }
            if (reached.records, Hash(reached.digest)) != (checkpoint.input_records, checkpoint.input_hash) {
                return Err(journal.refuse_to_resume("the input differs from that of the run before"));
            }
            outcome.progress = checkpoint;
        }
        observer.recovered(&recovery);
        journal.begin()?;
        match recovery {
            Recovery::From(_) => outcome.summary = Summary::of_file(journal.path())?,
            Recovery::Nothing | Recovery::Unusable => journal.append(&self.rows.table().header())?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn write_rows(
        &self,
        feed: Feed,
        sink: &mut Sink<'_>,
        outcome: &mut Outcome,
        observer: &mut impl Observer,
    ) -> Result<End, Error> {
        let Outcome { summary, progress, fresh, resumable, .. } = outcome;
        let is_full = |progress: &Checkpoint| self.plan.limit.is_some_and(|limit| progress.rows >= limit.get());
        if is_full(progress) {
            return Ok(End::Stopped);
        }
        stream(self.rows, feed, &self.plan.batch, |event, headway| {
            match (event, &mut *sink) {
                (Event::Piece(rows, tally), sink) => {
                    match sink {
                        Sink::Journal(journal) => journal.append(rows)?,
                        Sink::Stream(_) if rows.is_empty() => {}
                        Sink::Stream(output) => observer.around_output(&mut || output.write(rows))?,
                    }
                    advance(progress, headway.position);
                    progress.done += headway.records - std::mem::replace(fresh, headway.records);
                    progress.rows += tally.summary.rows();
                    progress.not_ok += tally.summary.rows() - tally.summary.count(Status::Ok) + tally.dropped_not_ok;
                    summary.merge(tally.summary);
                }
                (Event::Tick, Sink::Journal(journal)) if *resumable && journal.checkpoint_is_due() => {
                    journal.checkpoint(*progress)?
                }
                (Event::Tick, _) => observer.tick(headway, progress.rows),
            }
            Ok(if is_full(progress) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}

fn advance(progress: &mut Checkpoint, position: Position) {
    (progress.input_records, progress.input_hash) = (position.records, Hash(position.digest));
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
