//! What the jobs that make puzzles share: their options for output, and their rows.

use super::book::{Book, BookRows};
use super::{Destination, Inputs};
use crate::base::error::Error;
use crate::batch;
use crate::generate::{Ending, OrderProgress, Quotas};
use crate::output::{Format, Output, SearchJournal, Table};
use crate::rater::{Column, Extra, Rated, Settings};
use crate::value::{Kind, Value};

/// Told what a [`MakeJob`] does, on the calling thread.
pub trait MakeObserver {
    /// Comes many times a second.
    fn tick(&mut self, _progress: &OrderProgress) {}

    /// A record is of no use, as in "line 3 of a.txt: more than one solution".
    fn passed_over(&mut self, _record: &str) {}

    /// Must call `write`, which sends rows to the output.
    fn around_output(&mut self, write: &mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error> {
        write()
    }
}

impl MakeObserver for () {}

/// Makes puzzles and writes them: see [`Self::generate`], [`Self::climb`] and [`Self::derive`].
pub struct MakeJob<'a> {
    /// Where the rows go.
    pub destination: Destination<'a>,
    /// In text, a band's name follows the puzzle.
    pub format: Format,
    /// More columns in a table. The rater must have their stages.
    pub extras: &'a [Extra],
    /// For [`Format::Html`].
    pub book: Book,
    /// Threads, and the interrupt flag.
    pub batch: batch::Options,
    /// Hears of progress and of unfit records.
    pub observer: &'a mut dyn MakeObserver,
}

impl<'a> MakeJob<'a> {
    /// Fills the bands.
    pub fn generate(self, quotas: &Quotas) -> Result<(Ending, OrderProgress), Error> {
        let (table, options, start) =
            (self.table(quotas.origin(), &quotas.settings), self.batch.clone(), quotas.begin());
        if self.format == Format::Html {
            Book::refuse_beyond_limit(start.wanted())?;
        }
        let mut rows = self.rows(&table, start.bands.iter().map(|band| band.name.clone()).collect())?;
        let (ending, progress) = quotas.run(&options, &mut |made, progress| match made {
            Some((rated, origin)) => {
                table.write(rated, origin, &mut rows.pending);
                Ok(())
            }
            None => rows.flush(progress),
        })?;
        rows.finish(ending, progress)
    }

    pub(super) fn protect(&self, inputs: &Inputs) -> Result<(), Error> {
        let Destination::File(path) = self.destination else { return Ok(()) };
        SearchJournal::files(path).iter().try_for_each(|path| inputs.protect_from(Some(path)))
    }

    /// `origin` has the columns that say where a puzzle came from.
    pub(super) fn table(&self, origin: &[(&'static str, Kind)], settings: &Settings) -> MadeTable {
        let columns = Column::list(settings, self.extras);
        let headings = origin.iter().copied().chain(columns.iter().map(|column| column.typed(settings)));
        let table = (self.format != Format::Text).then(|| Table::new(self.format, headings));
        MadeTable { table, columns, band: origin.iter().position(|&(name, _)| name == "band") }
    }

    pub(super) fn rows(self, table: &MadeTable, chapters: Vec<String>) -> Result<MadeRows<'a>, Error> {
        let output = match self.destination.open()? {
            output if self.format == Format::Html => {
                MadeOutput::Book(BookRows::new(Book { chapters, ..self.book }, output))
            }
            mut output => {
                table.table.iter().try_for_each(|table| output.expect(table))?;
                MadeOutput::Plain(output)
            }
        };
        Ok(MadeRows::new(output, table.header(), self.observer))
    }
}

/// Turns made puzzles into rows.
pub(super) struct MadeTable {
    /// Text has none: it is a puzzle a line, with its band's name.
    table: Option<Table>,
    columns: Vec<Column>,
    band: Option<usize>,
}

impl MadeTable {
    pub(super) fn header(&self) -> Vec<u8> {
        self.table.as_ref().map(Table::header).unwrap_or_default()
    }

    pub(super) fn write(&self, rated: &Rated<'_>, origin: &[Value<'_>], out: &mut Vec<u8>) {
        if let Some(table) = &self.table {
            let mut row = table.row(out);
            self.columns.iter().fold(row.values(origin), |row, column| row.value(column.value(rated))).end();
        } else if let Some(puzzle) = rated.puzzle.filter(|_| rated.rating.solution().is_some()) {
            puzzle.write_to(out);
            if let Some(Value::UserText(name)) = self.band.map(|band| origin[band]) {
                out.extend(b" ".iter().chain(name));
            }
            out.push(b'\n');
        }
    }
}

pub(super) enum MadeOutput<'a> {
    Plain(Output<'a>),
    Book(BookRows<'a>),
    Journal(Box<SearchJournal>),
}

/// Rows on their way out.
pub(super) struct MadeRows<'a> {
    pub(super) output: MadeOutput<'a>,
    /// Until the first row.
    header: Vec<u8>,
    pub(super) pending: Vec<u8>,
    pub(super) observer: &'a mut dyn MakeObserver,
}

impl<'a> MadeRows<'a> {
    pub(super) fn new(output: MadeOutput<'a>, header: Vec<u8>, observer: &'a mut dyn MakeObserver) -> Self {
        Self { output, header, pending: Vec::new(), observer }
    }

    pub(super) fn flush(&mut self, progress: &OrderProgress) -> Result<(), Error> {
        if !self.pending.is_empty() {
            self.write()?;
        }
        self.observer.tick(progress);
        Ok(())
    }

    fn write(&mut self) -> Result<(), Error> {
        self.pending.splice(..0, self.header.drain(..));
        match &mut self.output {
            MadeOutput::Plain(output) => self.observer.around_output(&mut || output.append(&self.pending))?,
            MadeOutput::Book(book) => book.append(&self.pending)?,
            MadeOutput::Journal(journal) => journal.append(&self.pending)?,
        }
        self.pending.clear();
        Ok(())
    }

    pub(super) fn would_replace(&self) -> bool {
        match &self.output {
            MadeOutput::Plain(output) | MadeOutput::Book(BookRows { output, .. }) => output.would_replace(),
            MadeOutput::Journal(journal) => !journal.is_blank(),
        }
    }

    /// A job that ends early with nothing to show leaves an existing file as it was.
    pub(super) fn finish(mut self, ending: Ending, progress: OrderProgress) -> Result<(Ending, OrderProgress), Error> {
        if ending == Ending::Filled || progress.found() > 0 || !self.would_replace() {
            self.write()?;
            match self.output {
                MadeOutput::Plain(output) => output.finish()?,
                MadeOutput::Book(book) => book.finish()?,
                MadeOutput::Journal(journal) => journal.finish()?,
            }
        }
        Ok((ending, progress))
    }
}
