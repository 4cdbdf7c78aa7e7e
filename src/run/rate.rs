//! The rows of `rate` and `grade`.

use std::cell::OnceCell;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::strata::{BandOffer, Strata};
use super::{
    Destination, Grading, Hardest, InputRecord, Inputs, Intake, Job, JobObserver, JobOptions, JobOutcome, RecordTable,
    RowCounts, RowTask, Summary, Task,
};
use crate::base::error::Error;
use crate::batch::Flow;
use crate::board::Puzzle;
use crate::filter::{self, Filter, Provenance, Selection};
use crate::generate::{Band, BandCount};
use crate::input::{Field, Record};
use crate::output::{Manifest, RowStyle};
use crate::rater::{Cancelled, Column, Extra, Failure, Rated, Rater, Rating, Settings, Status};
use crate::value::{Kind, Value};

/// What a run of `rate` or `grade` is asked for, beyond the rater's scales.
#[derive(Clone, Debug, Default)]
pub struct RateQuery {
    /// More columns.
    pub extras: Vec<Extra>,
    /// An expression that a record must match to get a row.
    pub condition: Option<String>,
    /// Quotas, each written `[NAME:][COUNT:]CONDITION`. The run ends when all are met.
    pub bands: Vec<String>,
    /// The quota of a band that has none of its own. Without it, such a band takes every match.
    pub count: Option<NonZeroU64>,
    /// What the inputs' column of answers holds, if that is to be graded.
    pub grading: Option<Grading>,
}

/// A row for each record that matches, with its rating.
pub struct RateRows {
    settings: Arc<Settings>,
    query: RateQuery,
    columns: Vec<Column>,
    /// Those that a summary counts, with their places in it.
    counted: Vec<(usize, Column)>,
    layout: RecordTable,
    timed: bool,
    /// What follows a row.
    flow: Flow,
    /// What a record must meet to get a row.
    selection: Option<Selection>,
    strata: Option<Strata>,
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

impl RateQuery {
    /// The columns that follow `line`, but for the band's.
    fn columns(&self, settings: &Settings) -> Vec<Column> {
        let mut columns = Column::list(settings, &self.extras);
        let before_note = columns.len() - 1;
        columns.splice(before_note..before_note, self.grading.iter().flat_map(|grading| grading.columns()).copied());
        columns
    }

    /// The condition and the bands, parsed. Each band includes the condition.
    fn filters(&self, settings: &Settings, inputs: &Inputs) -> Result<(Option<Filter>, Vec<Band>), Error> {
        let asked = self.columns(settings);
        let kept = RecordTable::kept_names(inputs, filter::claimed(&asked).map(Column::name));
        let parse = |text: &str| {
            Filter::parse_beside(text, &kept, &asked).map_err(|error| {
                let with_theirs = Filter::parse_beside(text, &RecordTable::input_names(inputs), &asked);
                let lacks_keep = !inputs.options.keep && with_theirs.is_ok();
                let advice = if lacks_keep { "\nthe input's own columns need --keep" } else { "" };
                Error::usage(format_args!("wrong expression {error}{advice}"))
            })
        };
        let shared = self.condition.as_deref().map(parse).transpose()?;
        let count = self.count.map_or(u64::MAX, NonZeroU64::get);
        let bands = self.bands.iter().map(|text| Band::parse_with(text, count, shared.as_ref(), &parse));
        let bands = bands.collect::<Result<_, _>>()?;
        Ok((shared, bands))
    }
}

impl RateRows {
    /// The scales that the query mentions are added to the rater's.
    pub fn new(rater: &Rater, query: &RateQuery, inputs: &Inputs, style: RowStyle) -> Result<Self, Error> {
        if let Some(input) = inputs.list.iter().find(|input| query.grading.is_some() && input.answers.is_none()) {
            return Err(Error::input(format_args!("{}: no column holds answers to grade", input.source.name())));
        }
        let mut settings = Settings::clone(rater.settings());
        settings.add_extras(&query.extras)?;
        let (shared, bands) = query.filters(&settings, inputs)?;
        let filter =
            if bands.is_empty() { shared } else { Some(Filter::any(bands.iter().map(|it| it.filter.clone()))) };
        let mut settings = Arc::new(settings);
        if let Some(filter) = &filter {
            settings = Arc::clone(Selection::rater_for(filter, &Rater::new(settings, None))?.settings());
        }
        let selection = filter.map(|filter| Selection::new(filter, &settings));
        let strata = (!bands.is_empty()).then(|| Strata::new(bands, Arc::clone(&settings))).transpose()?;
        let columns = query.columns(&settings);
        let band = strata.as_ref().map(|_| ("band", Kind::Text));
        let own = band.into_iter().chain(columns.iter().map(|column| column.typed(&settings)));
        Ok(Self {
            layout: RecordTable::new(inputs, style, own),
            timed: query.extras.contains(&Extra::Micros) || selection.as_ref().is_some_and(Selection::is_timed),
            counted: Summary::columns().enumerate().filter(|(_, column)| columns.contains(column)).collect(),
            query: query.clone(),
            flow: Flow::Done,
            files: inputs.names(),
            settings,
            columns,
            selection,
            strata,
        })
    }

    /// Writes the rows of the inputs that it was made for.
    pub fn run(
        &mut self,
        inputs: Inputs,
        destination: Destination<'_>,
        plan: &JobOptions,
        observer: &mut impl JobObserver,
    ) -> Result<JobOutcome, Error> {
        self.allow_stops(plan.limit.is_some());
        Job { rows: self, plan }.run(inputs, destination, observer)
    }

    /// How full the bands are.
    pub fn bands(&self) -> Vec<BandCount> {
        self.strata.as_ref().map(Strata::counts).unwrap_or_default()
    }

    /// Lets a job stop after any row, as a limit on the rows needs.
    pub(crate) fn allow_stops(&mut self, allowed: bool) {
        self.flow = if allowed { Flow::Cut } else { Flow::Done };
    }

    fn origin<'a>(&'a self, entry: &'a InputRecord<'a>) -> InputRow<'a> {
        InputRow {
            file: &self.files[entry.input],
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
        if let Some((grading, puzzle)) = self.query.grading.zip(rated.puzzle) {
            rated.assessment = grading.assess(rater, puzzle, &mut rated.rating, &entry.record.reply())?.map(Box::new);
        }
        if let Some(strata) = &self.strata {
            return self.offer(strata, rater, entry, rated, out, tally);
        }
        if let Some(selection) = &self.selection
            && !selection.keeps(rater, rated, Some(&self.origin(entry)))?
        {
            tally.dropped_not_ok += u64::from(rated.rating.status() != Status::Ok);
            return Ok(Flow::Done);
        }
        rated.complete(rater)?;
        self.write(entry, Value::Empty, rated, out);
        self.count(entry, rated, &mut tally.summary);
        Ok(self.flow)
    }

    /// As [`Self::finish`], with a row for each band that the record matches.
    fn offer(
        &self,
        strata: &Strata,
        rater: &mut Rater,
        entry: &InputRecord<'_>,
        rated: &mut Rated<'_>,
        out: &mut Vec<u8>,
        tally: &mut RowCounts,
    ) -> Result<Flow, Cancelled> {
        let origin = self.origin(entry);
        if !strata.wanted().keeps(rater, rated, Some(&origin))? {
            // How far it was rated depends on when the bands filled, so only what is known at the start counts.
            tally.dropped_not_ok += u64::from(rated.rating.solution().is_none());
            return Ok(Flow::Done);
        }
        rated.complete(rater)?;
        let mut offer = BandOffer::default();
        for (index, band) in strata.bands.iter().enumerate() {
            if Selection::matches_from(&band.filter, rated, Some(&origin)) {
                let start = out.len();
                self.write(entry, Value::UserText(band.name.as_bytes()), rated, out);
                offer.rows.push((index, start..out.len()));
            }
        }
        self.count(entry, rated, &mut offer.summary);
        tally.offer = Some(Box::new(offer));
        Ok(Flow::Cut)
    }

    fn write(&self, entry: &InputRecord<'_>, band: Value<'_>, rated: &Rated<'_>, out: &mut Vec<u8>) {
        let mut row = self.layout.row(entry, out);
        if self.strata.is_some() {
            row.value(band);
        }
        self.columns.iter().for_each(|column| _ = row.inlined(column.value(rated)));
        row.end();
    }

    fn count(&self, entry: &InputRecord<'_>, rated: &Rated<'_>, summary: &mut Summary) {
        summary.add_status(rated.rating.status());
        let values = self.counted.iter().map(|&(place, column)| (place, column.value(rated)));
        summary.add_values(values, || Hardest {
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
        let mut manifest = Manifest::new(if self.query.grading.is_some() { "grade" } else { "rate" });
        manifest.scales = self.settings.scales().map(|scale| scale.name().into()).collect();
        self.settings.options().for_each(|(flag, value)| manifest.set(flag, Some(value)));
        let extras: Vec<_> =
            Extra::ALL.iter().filter(|extra| self.query.extras.contains(extra)).map(|extra| extra.name()).collect();
        manifest.set("with", (!extras.is_empty()).then(|| extras.join(",")));
        manifest.set("where", self.query.condition.as_ref());
        manifest.set("band", self.strata.as_ref().map(|_| self.query.bands.join(" | ")));
        manifest.set("count", self.query.count);
        manifest.set_switch("moves", self.query.grading == Some(Grading::Moves));
        manifest
    }

    fn strata(&self) -> Option<&Strata> {
        self.strata.as_ref()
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
        let rated = Rated::new(puzzle.as_ref(), Rating::new(Err(Failure::fault(message))));
        self.write(entry, Value::Empty, &rated, out);
        self.count(entry, &rated, &mut tally.summary);
    }
}
