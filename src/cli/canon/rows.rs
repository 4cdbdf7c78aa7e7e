//! What the workers of `canon` do with each record.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::forms::{Forms, Key, Line};
use crate::batch::Flow;
use crate::board::Puzzle;
use crate::output::RowStyle;
use crate::rater::{Failure, Status, validate};
use crate::run::{InputRecord, Inputs, Intake, RecordTable, Task};
use crate::value::{Kind, Value};

/// Which records get a row, judged by the forms of another file. A record that is not a puzzle always gets one.
#[derive(Clone, Copy)]
pub(super) enum Selection<'a> {
    All,
    Within(&'a Forms<Line>),
    Outside(&'a Forms<Line>),
}

/// What became of a run of records.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) records: u64,
    pub(super) not_ok: u64,
    pub(super) formless: u64,
    /// Records that the other file has too.
    pub(super) shared: u64,
    /// For each row with a form, when duplicates are to go: the form, and where the row lies in the output.
    pub(super) rows: Vec<(Key, std::ops::Range<usize>)>,
}

pub(super) struct Rows<'a> {
    pub(super) layout: RecordTable,
    selection: Selection<'a>,
    unique: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn new(inputs: &Inputs, style: RowStyle, selection: Selection<'a>, unique: bool) -> Self {
        let other_line = matches!(selection, Selection::Within(_)).then_some(("other_line", Kind::Integer));
        let own = [("puzzle", Kind::Grid), ("status", Kind::Word), ("canonical", Kind::Grid)];
        let own = own.into_iter().chain(other_line).chain([("note", Kind::Text)]);
        Self { layout: RecordTable::new(inputs, style, own), selection, unique }
    }

    fn write(
        &self,
        entry: &InputRecord<'_>,
        [puzzle, form]: [Option<&Puzzle>; 2],
        other_line: Option<u64>,
        failure: Option<&Failure>,
        out: &mut Vec<u8>,
    ) {
        let mut row = self.layout.row(entry, out);
        let status = failure.map_or(Status::Ok, |failure| failure.status);
        row.values(&[puzzle.into(), Value::Word(status.name()), form.into()]);
        if matches!(self.selection, Selection::Within(_)) {
            row.value(other_line.into());
        }
        row.value(failure.map(|failure| Value::Text(&failure.note)).into()).end();
    }

    fn write_formless(
        &self,
        entry: &InputRecord<'_>,
        puzzle: Option<&Puzzle>,
        failure: &Failure,
        out: &mut Vec<u8>,
        tally: &mut Tally,
    ) {
        self.write(entry, [puzzle, None], None, Some(failure), out);
        tally.records += 1;
        tally.not_ok += 1;
        tally.formless += 1;
    }
}

impl Task for Rows<'_> {
    type Worker = Intake;
    type Tally = Tally;

    fn worker(&self, _: &Arc<AtomicBool>) -> Intake {
        Intake::default()
    }

    fn foresee<'a>(&self, intake: &mut Intake, entries: impl Iterator<Item = InputRecord<'a>>) {
        intake.foresee(entries);
    }

    fn record(&self, intake: &mut Intake, entry: &InputRecord<'_>, out: &mut Vec<u8>, tally: &mut Tally) -> Flow {
        let (puzzle, solutions) = match intake.take(entry) {
            Ok(taken) => taken,
            Err(failure) => {
                self.write_formless(entry, None, &failure, out, tally);
                return Flow::Done;
            }
        };
        let form = puzzle.canonical();
        let failure = validate(puzzle, solutions).err();
        let other_line = match self.selection {
            Selection::All => None,
            Selection::Within(forms) | Selection::Outside(forms) => forms.get(&Key::new(&form)).map(Line::number),
        };
        if other_line.is_some() == matches!(self.selection, Selection::Within(_)) {
            let start = out.len();
            self.write(entry, [Some(puzzle), Some(&form)], other_line, failure.as_ref(), out);
            tally.rows.extend(self.unique.then(|| (Key::new(&form), start..out.len())));
        }
        tally.records += 1;
        tally.not_ok += u64::from(failure.is_some());
        tally.shared += u64::from(other_line.is_some());
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, tally: &mut Tally) {
        self.write_formless(entry, entry.puzzle_after_fault().as_ref(), &Failure::fault(message), out, tally);
    }
}

/// Reads the file that the inputs are compared with. Gives each record's line, and its form or why it has none.
pub(super) struct Keys;

impl Task for Keys {
    type Worker = ();
    type Tally = Vec<(u64, Result<Key, Failure>)>;

    fn worker(&self, _: &Arc<AtomicBool>) {}

    fn record(&self, (): &mut (), entry: &InputRecord<'_>, _: &mut Vec<u8>, keys: &mut Self::Tally) -> Flow {
        let key = entry.record.puzzle().map(|puzzle| Key::new(&puzzle.canonical()));
        keys.push((entry.record.line(), key.map_err(Failure::malformed)));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, keys: &mut Self::Tally) {
        keys.push((entry.record.line(), Err(Failure::fault(message))));
    }
}
