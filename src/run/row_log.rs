//! Puts a job's rows where they go, and keeps the count.

use std::collections::VecDeque;
use std::io::Cursor;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::strata::{BandOffer, Strata};
use super::{JobObserver, RunProgress};
use crate::base::error::Error;
use crate::batch::Event;
use crate::output::{Checkpoint, Hash, Journal, Output, ResultReader, Stretch};
use crate::rater::Status;
use crate::run::Summary;

/// What a job's task counts.
#[derive(Default)]
pub(crate) struct RowCounts {
    /// Of the rows written.
    pub(crate) summary: Summary,
    /// Records that a filter dropped, and that were known not to be `ok`.
    pub(crate) dropped_not_ok: u64,
    /// In a run with bands, in place of the last row.
    pub(crate) offer: Option<Box<BandOffer>>,
}

pub(super) enum RowSink<'a> {
    Journal(Box<Journal>),
    Stream(Output<'a>),
}

pub(super) struct RowLog<'a, 'b> {
    pub(super) sink: RowSink<'a>,
    pub(super) header: Vec<u8>,
    pub(super) limit: Option<NonZeroU64>,
    pub(super) strata: Option<&'b Strata>,
    /// Whether checkpoints are kept.
    pub(super) resumable: bool,
    /// Rows that an earlier run finished ahead of its checkpoint. The feed leaves their records out.
    pub(super) inherited: VecDeque<(Stretch, Vec<u8>)>,
    pub(super) summary: Summary,
    pub(super) progress: Checkpoint,
    /// Records done by this process.
    pub(super) fresh: u64,
}

fn stretch(progress: &RunProgress, tally: &RowCounts) -> Stretch {
    Stretch {
        first: progress.piece.first,
        input_records: progress.piece.end.records,
        input_hash: Hash(progress.piece.end.digest),
        done: progress.piece.records,
        dropped_not_ok: tally.dropped_not_ok,
    }
}

impl RowLog<'_, '_> {
    pub(super) fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.progress.rows >= limit.get()) || self.strata.is_some_and(Strata::is_filled)
    }

    pub(super) fn note(
        &mut self,
        event: Event<'_, RowCounts>,
        progress: &RunProgress,
        observer: &mut impl JobObserver,
    ) -> Result<ControlFlow<()>, Error> {
        match (event, &mut self.sink) {
            (Event::Piece(rows, mut tally), _) => {
                self.write_inherited(progress.piece.first, observer)?;
                if !self.is_full() {
                    let offer = self.strata.zip(tally.offer.take());
                    let dealt = offer.map(|(strata, offer)| strata.deal(rows, *offer, &mut tally.summary));
                    self.write(stretch(progress, &tally), dealt.as_deref().unwrap_or(rows), tally.summary, observer)?;
                    self.fresh = progress.records;
                }
            }
            (Event::Held(rows, tally), RowSink::Journal(journal)) if self.resumable && self.strata.is_none() => {
                journal.save_ahead(stretch(progress, tally), rows)?
            }
            (Event::Held(..), _) => {}
            (Event::Tick, RowSink::Journal(journal)) if self.resumable && journal.checkpoint_is_due() => {
                journal.checkpoint(self.progress)?
            }
            (Event::Tick, _) => observer.tick(progress, self.progress.rows),
        }
        Ok(if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Writes the inherited rows that come before a record.
    pub(super) fn write_inherited(&mut self, record: u64, observer: &mut impl JobObserver) -> Result<(), Error> {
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
        observer: &mut impl JobObserver,
    ) -> Result<(), Error> {
        match &mut self.sink {
            RowSink::Journal(journal) => journal.append(rows)?,
            RowSink::Stream(_) if rows.is_empty() => {}
            RowSink::Stream(output) => observer.around_output(|| output.append(rows))?,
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
