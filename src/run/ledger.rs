//! Puts a job's rows where they go, and keeps the count.

use std::collections::VecDeque;
use std::io::Cursor;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::{Headway, Observer, Tally};
use crate::base::error::Error;
use crate::batch::Event;
use crate::output::{Checkpoint, Hash, Journal, Output, ResultReader, Stretch};
use crate::rater::Status;
use crate::run::Summary;

pub(super) enum Sink<'a> {
    Journal(Box<Journal>),
    Stream(Output<'a>),
}

pub(super) struct Ledger<'a> {
    pub(super) sink: Sink<'a>,
    pub(super) header: Vec<u8>,
    pub(super) limit: Option<NonZeroU64>,
    /// Whether checkpoints are kept.
    pub(super) resumable: bool,
    /// Rows that an earlier run finished ahead of its checkpoint. The feed leaves their records out.
    pub(super) inherited: VecDeque<(Stretch, Vec<u8>)>,
    pub(super) summary: Summary,
    pub(super) progress: Checkpoint,
    /// Records done by this process.
    pub(super) fresh: u64,
}

fn stretch(headway: &Headway, tally: &Tally) -> Stretch {
    Stretch {
        first: headway.piece.first,
        input_records: headway.piece.end.records,
        input_hash: Hash(headway.piece.end.digest),
        done: headway.piece.records,
        dropped_not_ok: tally.dropped_not_ok,
    }
}

impl Ledger<'_> {
    pub(super) fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.progress.rows >= limit.get())
    }

    pub(super) fn note(
        &mut self,
        event: Event<'_, Tally>,
        headway: &Headway,
        observer: &mut impl Observer,
    ) -> Result<ControlFlow<()>, Error> {
        match (event, &mut self.sink) {
            (Event::Piece(rows, tally), _) => {
                self.write_inherited(headway.piece.first, observer)?;
                if !self.is_full() {
                    self.write(stretch(headway, &tally), rows, tally.summary, observer)?;
                    self.fresh = headway.records;
                }
            }
            (Event::Held(rows, tally), Sink::Journal(journal)) if self.resumable => {
                journal.save_ahead(stretch(headway, tally), rows)?
            }
            (Event::Held(..), _) => {}
            (Event::Tick, Sink::Journal(journal)) if self.resumable && journal.checkpoint_is_due() => {
                journal.checkpoint(self.progress)?
            }
            (Event::Tick, _) => observer.tick(headway, self.progress.rows),
        }
        Ok(if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Writes the inherited rows that come before a record.
    pub(super) fn write_inherited(&mut self, record: u64, observer: &mut impl Observer) -> Result<(), Error> {
        while !self.is_full()
            && let Some((stretch, rows)) = self.inherited.pop_front_if(|(stretch, _)| stretch.first < record)
        {
            let table = Cursor::new([&self.header[..], &rows].concat());
            let summary = Summary::read(ResultReader::new("saved rows", table))?;
            self.write(stretch, &rows, summary, observer)?;
        }
        Ok(())
    }

    fn write(
        &mut self,
        stretch: Stretch,
        rows: &[u8],
        summary: Summary,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        match &mut self.sink {
            Sink::Journal(journal) => journal.append(rows)?,
            Sink::Stream(_) if rows.is_empty() => {}
            Sink::Stream(output) => observer.around_output(&mut || output.write(rows))?,
        }
        let progress = &mut self.progress;
        (progress.input_records, progress.input_hash) = (stretch.input_records, stretch.input_hash);
        progress.done += stretch.done;
        progress.rows += summary.rows();
        progress.not_ok += summary.rows() - summary.count(Status::Ok) + stretch.dropped_not_ok;
        self.summary.merge(summary);
        Ok(())
    }
}
