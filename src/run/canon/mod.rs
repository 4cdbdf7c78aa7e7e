//! The rows of `canon`: canonical forms, without duplicates or compared with another file.

mod basis;
mod forms;
mod known;
mod split;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use self::basis::CanonBasis;
use self::forms::{FormKey, FormSet};
pub use self::known::KnownPuzzles;
pub use self::split::Split;
use super::{InputRecord, Inputs, Intake, JobObserver, RecordTable, Task, each_piece};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::{self, End, Flow};
use crate::board::Puzzle;
use crate::output::{Format, Output, RowStyle};
use crate::rater::{Failure, Status, validate};
use crate::value::{Kind, Value};

/// Which puzzles get a row. A record that is not a puzzle always gets one.
#[derive(Clone, Copy)]
pub enum CanonScope<'a> {
    /// Every one.
    All,
    /// Those that the other file has too.
    Within(&'a KnownPuzzles),
    /// Those that it lacks.
    Outside(&'a KnownPuzzles),
}

/// What `canon` is asked for.
#[derive(Clone, Debug, Default)]
pub struct CanonQuery {
    /// Whether only the first of the puzzles that are the same is kept.
    pub unique: bool,
    /// Decides the column `canonical`, and nothing else.
    pub form: CanonBasis,
    /// Decides which puzzles are the same.
    pub by: CanonBasis,
    /// Adds the column `split`.
    pub split: Option<Split>,
}

/// What became of the records.
#[derive(Default)]
pub struct CanonCounts {
    /// With a row or without.
    pub records: u64,
    /// Those that are not `ok`.
    pub not_ok: u64,
    /// Those that are not puzzles.
    pub formless: u64,
    /// Records that the other file has too.
    pub shared: u64,
    /// Rows dropped as isomorphs of earlier ones.
    pub duplicates: u64,
    /// The rows in each part of the split.
    pub parts: Vec<u64>,
}

/// Writes canonical forms.
pub struct CanonRows<'a> {
    layout: RecordTable,
    scope: CanonScope<'a>,
    query: CanonQuery,
}

impl<'a> CanonRows<'a> {
    /// The scope's other file must have been read with the query's `by`.
    pub fn new(inputs: &Inputs, style: RowStyle, scope: CanonScope<'a>, query: CanonQuery) -> Self {
        let own = [("puzzle", Kind::Grid), ("status", Kind::Word), ("canonical", Kind::Grid)];
        let other_line = matches!(scope, CanonScope::Within(_)).then_some(("other_line", Kind::Integer));
        let split = query.split.as_ref().map(|_| ("split", Kind::Text));
        let own = own.into_iter().chain(other_line).chain(split).chain([("note", Kind::Text)]);
        Self { layout: RecordTable::new(inputs, style, own), scope, query }
    }

    /// Writes the header and the rows.
    pub fn run(
        &self,
        inputs: Inputs,
        mut output: Output<'_>,
        options: &batch::Options,
        observer: &mut impl JobObserver,
    ) -> Result<(CanonCounts, End), Error> {
        output.begin(self.layout.table())?;
        let (mut total, mut seen, mut kept) = (CanonCounts::default(), FormSet::default(), Vec::new());
        total.parts = vec![0; self.query.split.iter().flat_map(Split::names).count()];
        let end = each_piece(self, inputs, options, observer, |bytes, CanonPiece { counts, rows }| {
            total.records += counts.records;
            total.not_ok += counts.not_ok;
            total.formless += counts.formless;
            total.shared += counts.shared;
            kept.clear();
            let mut done = 0;
            for (key, part, row) in rows {
                if self.query.unique && !seen.insert(&key, ()) {
                    kept.extend_from_slice(&bytes[done..row.start]);
                    done = row.end;
                    total.duplicates += 1;
                } else if let Some(part) = part {
                    total.parts[part] += 1;
                }
            }
            kept.extend_from_slice(&bytes[done..]);
            output.append(&kept)
        });
        self.layout.pass_on_warning(observer);
        let end = end?;
        output.finish()?;
        Ok((total, end))
    }

    fn write(
        &self,
        entry: &InputRecord<'_>,
        [puzzle, form]: [Option<&Puzzle>; 2],
        other_line: Option<u64>,
        part: Option<usize>,
        failure: Option<&Failure>,
        out: &mut Vec<u8>,
    ) {
        let (mut row, status) = (self.layout.row(entry, out), failure.map_or(Status::Ok, |failure| failure.status));
        // As bare text, the puzzles of a run that drops none would only repeat the input.
        let shows_forms = self.layout.table().style().format == Format::Text && !self.query.unique;
        let puzzle = if shows_forms && matches!(self.scope, CanonScope::All) { form } else { puzzle };
        row.values(&[puzzle.into(), Value::Word(status.name()), form.into()]);
        if matches!(self.scope, CanonScope::Within(_)) {
            row.value(other_line.into());
        }
        if let Some(split) = &self.query.split {
            row.value(part.map(|part| Value::UserText(split.name(part).as_bytes())).into());
        }
        row.value(failure.map(|failure| Value::Text(&failure.note)).into()).end();
    }
}

#[derive(Default)]
pub(crate) struct CanonPiece {
    counts: CanonCounts,
    /// For each row with a form, under `unique` or a split: what it is compared by, its part, and where it lies.
    rows: Vec<(FormKey, Option<usize>, Range<usize>)>,
}

impl CanonCounts {
    fn add_formless(&mut self) {
        self.records += 1;
        self.not_ok += 1;
        self.formless += 1;
    }
}

impl Task for CanonRows<'_> {
    type Worker = (Intake, Meter);
    type Tally = CanonPiece;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        (Intake::default(), Meter::cancelled_by(cancel))
    }

    fn foresee<'a>(&self, (intake, meter): &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        intake.foresee(entries, meter);
    }

    fn record(
        &self,
        (intake, meter): &mut Self::Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        piece: &mut CanonPiece,
    ) -> Flow {
        let Ok(taken) = intake.take(entry, meter) else { return Flow::Cancelled };
        let (puzzle, solutions) = match taken {
            Ok(taken) => taken,
            Err(failure) => {
                self.write(entry, [None, None], None, None, Some(&failure), out);
                piece.counts.add_formless();
                return Flow::Done;
            }
        };
        let CanonQuery { unique, form, by, split } = &self.query;
        let (identity, solution) = (by.identity(puzzle, solutions), validate(puzzle, solutions));
        let failure = solution.as_ref().err();
        let other_line = match self.scope {
            CanonScope::All => None,
            CanonScope::Within(known) | CanonScope::Outside(known) => known.line_of(&identity),
        };
        if other_line.is_some() == matches!(self.scope, CanonScope::Within(_)) {
            let form = match (form, by) {
                (CanonBasis::Puzzle, CanonBasis::Puzzle) => Some(identity.clone()),
                (CanonBasis::Puzzle, CanonBasis::Solution) => Some(puzzle.canonical()),
                (CanonBasis::Solution, _) => solution.as_ref().ok().map(|solution| puzzle.canonical_in(solution)),
            };
            let (start, part) = (out.len(), split.as_ref().map(|split| split.part_of(&identity)));
            self.write(entry, [Some(puzzle), form.as_ref()], other_line, part, failure, out);
            piece.rows.extend((*unique || part.is_some()).then(|| (FormKey::new(&identity), part, start..out.len())));
        }
        piece.counts.records += 1;
        piece.counts.not_ok += u64::from(failure.is_some());
        piece.counts.shared += u64::from(other_line.is_some());
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, piece: &mut CanonPiece) {
        self.write(entry, [entry.puzzle_after_fault().as_ref(), None], None, None, Some(&Failure::fault(message)), out);
        piece.counts.add_formless();
    }
}
