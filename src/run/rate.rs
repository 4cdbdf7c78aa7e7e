//! The rows of `rate`.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Summary;
use super::{Hardest, InputRecord, Inputs, Intake, RecordTable, RowCounts, RowTask, Task};
use crate::base::error::Error;
use crate::batch::Flow;
use crate::board::Puzzle;
use crate::filter::{self, Filter, Provenance, Selection};
use crate::input::{Field, Record};
use crate::output::{Manifest, RowStyle};
use crate::rater::{Cancelled, Column, Extra, Failure, Rated, Rater, Rating, Settings, Status};

/// A row for each record that matches, with its rating.
pub struct RateRows {
    settings: Arc<Settings>,
    extras: Vec<Extra>,
    columns: Vec<Column>,
    /// Those that a summary counts, with their places in it.
    counted: Vec<(usize, Column)>,
    layout: RecordTable,
    timed: bool,
    /// What follows a row.
    flow: Flow,
    condition: Option<Condition>,
}

/// What a record must meet to get a row.
struct Condition {
    text: String,
    selection: Selection,
    /// The inputs' names.
    files: Vec<String>,
}

/// A record, as a filter asks about it.
struct InputRow<'a> {
    file: &'a str,
    record: &'a Record<'a>,
    /// For each kept column, the index of the record's field.
    kept: &'a [Option<usize>],
    fields: OnceCell<Vec<Field<'a>>>,
}

impl Provenance for InputRow<'_> {
    fn file(&self) -> &str {
        self.file
    }

    fn line(&self) -> u64 {
        self.record.line()
    }

    fn field(&self, column: usize) -> Option<&[u8]> {
        let field = &self.fields.get_or_init(|| self.record.fields())[self.kept[column]?];
        Some(&*field.text).filter(|text| !field.is_json || *text != b"null")
    }
}

impl RateRows {
    fn new(settings: Settings, extras: &[Extra], inputs: &Inputs, style: RowStyle) -> Self {
        let extras: Vec<_> = Extra::ALL.iter().copied().filter(|extra| extras.contains(extra)).collect();
        let columns = Column::list(&settings, &extras);
        let layout = RecordTable::new(inputs, style, columns.iter().map(|column| column.typed(&settings)));
        Self {
            timed: extras.contains(&Extra::Micros),
            counted: Summary::columns().enumerate().filter(|(_, column)| columns.contains(column)).collect(),
            settings: Arc::new(settings),
            extras,
            columns,
            layout,
            flow: Flow::Done,
            condition: None,
        }
    }

    /// Only the rows that match an expression, if there is one, with the columns of the scales that it mentions.
    pub(crate) fn matching(
        expression: Option<&str>,
        rater: &Rater,
        extras: &[Extra],
        inputs: &Inputs,
        style: RowStyle,
    ) -> Result<Self, Error> {
        let mut settings = Settings::clone(rater.settings());
        settings.add_extras(extras)?;
        let Some(text) = expression else { return Ok(Self::new(settings, extras, inputs, style)) };
        let asked = Column::list(&settings, extras);
        let claimed = filter::claimed(&asked).map(Column::name);
        let filter =
            Filter::parse_beside(text, &RecordTable::kept_names(inputs, claimed), &asked).map_err(|error| {
                let lacks_keep = !inputs.options.keep && Filter::parse(text, &RecordTable::input_names(inputs)).is_ok();
                let advice = if lacks_keep { "\nthe input's own columns need --keep" } else { "" };
                Error::usage(format_args!("wrong expression {error}{advice}"))
            })?;
        let rater = Selection::rater_for(&filter, &Rater::new(Arc::new(settings), None))?;
        let selection = Selection::new(filter, rater.settings());
        let rows = Self::new(Settings::clone(rater.settings()), extras, inputs, style);
        let timed = rows.timed || selection.is_timed();
        Ok(Self { timed, condition: Some(Condition { text: text.into(), selection, files: inputs.names() }), ..rows })
    }

    /// Lets a job stop after any row, as a limit on the rows needs.
    pub fn stoppable(self, stoppable: bool) -> Self {
        Self { flow: if stoppable { Flow::Cut } else { Flow::Done }, ..self }
    }

    fn origin<'a>(&'a self, condition: &'a Condition, entry: &'a InputRecord<'a>) -> InputRow<'a> {
        InputRow {
            file: &condition.files[entry.input],
            record: &entry.record,
            kept: self.layout.kept(entry),
            fields: OnceCell::new(),
        }
    }

    /// Rates as far as the condition needs, and writes the row if it matches.
    #[inline]
    fn finish(
        &self,
        rater: &mut Rater,
        entry: &InputRecord<'_>,
        rated: &mut Rated<'_>,
        out: &mut Vec<u8>,
        tally: &mut RowCounts,
    ) -> Result<Flow, Cancelled> {
        if let Some(condition) = &self.condition
            && !condition.selection.keeps(rater, rated, Some(&self.origin(condition, entry)))?
        {
            tally.dropped_not_ok += u64::from(rated.rating.status() != Status::Ok);
            return Ok(Flow::Done);
        }
        rated.complete(rater)?;
        self.write(entry, rated, out, tally);
        Ok(self.flow)
    }

    fn write(&self, entry: &InputRecord<'_>, rated: &Rated<'_>, out: &mut Vec<u8>, tally: &mut RowCounts) {
        let mut row = self.layout.row(entry, out);
        self.columns.iter().for_each(|column| _ = row.inlined(column.value(rated)));
        row.end();
        tally.summary.add_status(rated.rating.status());
        let values = self.counted.iter().map(|&(place, column)| (place, column.value(rated)));
        tally.summary.add_values(values, || Hardest {
            file: self.layout.file(entry).map(String::from),
            line: entry.record.line().to_string(),
            puzzle: rated.puzzle.map(Puzzle::to_string).unwrap_or_default(),
        });
    }
}

impl RowTask for RateRows {
    fn layout(&self) -> &RecordTable {
        &self.layout
    }

    fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new("rate");
        manifest.scales = self.settings.scales().map(|scale| scale.name().into()).collect();
        self.settings.options().for_each(|(flag, value)| manifest.set(flag, Some(value)));
        let extras: Vec<_> = self.extras.iter().map(|extra| extra.name()).collect();
        manifest.set("with", (!extras.is_empty()).then(|| extras.join(",")));
        manifest.set("where", self.condition.as_ref().map(|condition| &condition.text));
        manifest
    }
}

impl Task for RateRows {
    type Worker = Box<(Intake, Rater)>;
    type Tally = RowCounts;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        Box::new((Intake::default(), Rater::new(Arc::clone(&self.settings), Some(Arc::clone(cancel)))))
    }

    fn foresee<'a>(&self, worker: &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        worker.0.foresee(entries, &worker.1.meter);
    }

    fn record(
        &self,
        worker: &mut Self::Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        tally: &mut RowCounts,
    ) -> Flow {
        let (intake, rater) = &mut **worker;
        let Ok(taken) = intake.take(entry, &mut rater.meter) else { return Flow::Cancelled };
        let mut rated = match taken {
            Ok((puzzle, solutions)) => Rated::new(Some(puzzle), Rating::of(puzzle, solutions)).timed(self.timed),
            Err(failure) => Rated::new(None, Rating::new(Err(failure))),
        };
        self.finish(rater, entry, &mut rated, out, tally).unwrap_or(Flow::Cancelled)
    }

    /// A fault gets its row whatever the condition, since nobody knows whether the record would have matched.
    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, tally: &mut RowCounts) {
        let puzzle = entry.puzzle_after_fault();
        self.write(entry, &Rated::new(puzzle.as_ref(), Rating::new(Err(Failure::fault(message)))), out, tally);
    }
}
