//! The rows of `find`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{InputRecord, Inputs, RecordTable, Task};
use crate::base::error::Error;
use crate::batch::Flow;
use crate::output::{Format, Output};
use crate::rater::{InstanceFinder, InstanceQuery};
use crate::scales::{Failure, Unrated};
use crate::step::{Step, notation};
use crate::value::{Kind, Value};

const COLUMNS: [(&str, Kind); 4] =
    [("technique", Kind::Word), ("placements", Kind::Text), ("eliminations", Kind::Text), ("proof", Kind::Text)];

/// A row for each instance in each record.
pub struct FindRows {
    query: InstanceQuery,
    table: RecordTable,
}

/// What became of some records.
#[derive(Default)]
pub struct Searched {
    pub(crate) records: u64,
    /// One for each record that was not searched to the end.
    pub(crate) complaints: Vec<String>,
}

impl FindRows {
    /// For the records of these inputs.
    pub fn new(query: InstanceQuery, inputs: &Inputs, format: Format) -> Self {
        Self { query, table: RecordTable::new(inputs, format.into(), COLUMNS) }
    }

    /// Readies the output for the rows.
    pub fn begin(&self, output: &mut Output<'_>) -> Result<(), Error> {
        output.begin(self.table.table())
    }

    fn count(&self, entry: &InputRecord<'_>, failure: Option<Failure>, searched: &mut Searched) {
        searched.records += 1;
        if let Some(Failure { status, note }) = failure {
            let file = self.table.file(entry).map_or(String::new(), |name| format!("{name}: "));
            searched.complaints.push(format!("{file}line {}: {status}: {note}", entry.record.line()));
        }
    }
}

impl Task for FindRows {
    type Worker = InstanceFinder;
    type Tally = Searched;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> InstanceFinder {
        InstanceFinder::new(self.query.clone(), Some(Arc::clone(cancel)))
    }

    fn record(
        &self,
        finder: &mut InstanceFinder,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        searched: &mut Searched,
    ) -> Flow {
        let start = out.len();
        let mut write = |step: &Step| {
            let mut row = self.table.row(entry, out);
            row.value(Value::Word(step.technique().id()));
            row.value(Value::Text(&notation::placements(&step.deduction.placements).to_string()));
            row.value(Value::Text(&notation::removals(&step.deduction.removals).to_string()));
            row.value(Value::Text(&step.proof())).end();
        };
        let puzzle = entry.record.puzzle().map_err(|cause| Failure::malformed(cause).into());
        match puzzle.and_then(|puzzle| finder.find(&puzzle, &mut write)) {
            Ok(()) => self.count(entry, None, searched),
            Err(Unrated::Failed(failure)) => self.count(entry, Some(failure), searched),
            Err(_) => {
                out.truncate(start);
                return Flow::Cancelled;
            }
        }
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, searched: &mut Searched) {
        self.count(entry, Some(Failure::fault(message)), searched);
    }
}
