//! Excel and OpenDocument workbooks. Each sheet is read as the CSV file that it would be saved as.

use std::io::{self, BufReader, Write};
use std::sync::{Arc, Mutex};

use calamine::{Cell, Data, DataRef, Reader, SheetType, Sheets};

use super::guard::guarded;
use super::source::Member;
use super::stored::StoredBytes;
use super::stream::{Odometer, Outlet, Stream, decoded, explained};
use super::{READ_SIZE, limit};
use crate::input::error::Refusal;

const FORMAT: &str = "Excel or OpenDocument";
/// Rows are filled up with empty fields to the sheet's width, as far as a grid and its solution could reach.
const MAX_PADDING: u32 = 200;

type Workbook = Sheets<BufReader<StoredBytes>>;

struct Worksheet {
    name: String,
    stored: StoredBytes,
    /// Opening the workbook reads all its strings, so its sheets pass one on.
    spare: Arc<Mutex<Option<Workbook>>>,
}

fn open(stored: &StoredBytes) -> io::Result<Workbook> {
    let bytes = || BufReader::with_capacity(READ_SIZE, stored.clone());
    let newest = calamine::Xlsx::new(bytes()).map(Sheets::Xlsx).map_err(io::Error::other);
    newest.or_else(|error| {
        let others = calamine::Xls::new(bytes()).map(Sheets::Xls).ok();
        let others = others.or_else(|| calamine::Xlsb::new(bytes()).map(Sheets::Xlsb).ok());
        others.or_else(|| calamine::Ods::new(bytes()).map(Sheets::Ods).ok()).ok_or(error)
    })
}

pub(super) fn sheets(stored: StoredBytes) -> Result<Vec<Arc<dyn Member>>, Refusal> {
    let workbook = guarded(|| open(&stored)).map_err(|error| explained(FORMAT, error))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let spare = Arc::new(Mutex::new(Some(workbook)));
    let member = |name| Arc::new(Worksheet { name, stored: stored.clone(), spare: Arc::clone(&spare) }) as _;
    Ok(sheets.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| member(sheet.name)).collect())
}

impl Member for Worksheet {
    fn name(&self) -> &str {
        &self.name
    }

    fn size(&self) -> Option<u64> {
        None
    }

    fn open(&self) -> io::Result<Stream> {
        let (name, stored, spare) = (self.name.clone(), self.stored.clone(), Arc::clone(&self.spare));
        let stream = decoded(FORMAT, move |outlet| {
            let mut workbook =
                spare.lock().ok().and_then(|mut spare| spare.take()).map_or_else(|| open(&stored), Ok)?;
            let outcome = save(&mut workbook, &name, outlet);
            spare.lock().map(|mut spare| *spare = Some(workbook)).ok();
            outcome
        })?;
        Ok(Box::new(limit::Expansion { stream, stored: Odometer::at(self.stored.length), expanded: 0 }))
    }
}

/// The newer formats give their cells one by one.
fn save(workbook: &mut Workbook, name: &str, outlet: &Outlet) -> io::Result<()> {
    let owned = |cell: Cell<DataRef<'_>>| (cell.get_position(), Data::from(cell.get_value().clone()));
    match workbook {
        Sheets::Xlsx(workbook) => {
            let mut cells = workbook.worksheet_cells_reader(name).map_err(io::Error::other)?;
            write(cells.dimensions().end.1, &mut || Ok(cells.next_cell().map_err(io::Error::other)?.map(owned)), outlet)
        }
        Sheets::Xlsb(workbook) => {
            let mut cells = workbook.worksheet_cells_reader(name).map_err(io::Error::other)?;
            write(cells.dimensions().end.1, &mut || Ok(cells.next_cell().map_err(io::Error::other)?.map(owned)), outlet)
        }
        workbook => {
            let range = workbook.worksheet_range(name).map_err(io::Error::other)?;
            let (top, left) = range.start().unwrap_or_default();
            let mut cells =
                range.used_cells().map(|(row, at, data)| ((top + row as u32, left + at as u32), data.clone()));
            write(range.end().unwrap_or_default().1, &mut || Ok(cells.next()), outlet)
        }
    }
}

/// A row and a column from 0, and the value there.
type PlacedData = ((u32, u32), Data);

fn write(
    last_column: u32,
    next: &mut dyn FnMut() -> io::Result<Option<PlacedData>>,
    outlet: &Outlet,
) -> io::Result<()> {
    let mut csv = csv::WriterBuilder::new().flexible(true).buffer_capacity(READ_SIZE).from_writer(outlet);
    let width = last_column.min(MAX_PADDING) as usize + 1;
    let (mut row, mut fields) = (0, vec![String::new(); width]);
    let mut end_row = |fields: &mut Vec<String>| {
        // A sheet need not state its width, and a grid's row must have its empty cells at the end too.
        if fields.iter().all(|field| field.len() <= 1) {
            fields.resize(fields.len().max(32), String::new());
        }
        csv.write_record(std::mem::replace(fields, vec![String::new(); width]))
    };
    while let Some(((cell_row, column), data)) = next()? {
        if cell_row < row || cell_row >= 1 << 20 || column >= 1 << 14 {
            return Err(io::Error::other("a cell is out of order, or outside the sheet"));
        }
        (row..cell_row).try_for_each(|_| end_row(&mut fields))?;
        row = cell_row;
        fields.resize(fields.len().max(column as usize + 1), String::new());
        fields[column as usize] = text(&data);
    }
    end_row(&mut fields)?;
    csv.flush()
}

fn text(data: &Data) -> String {
    match data {
        Data::DateTime(date) if date.is_datetime() => match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        // As a spreadsheet shows it, and as a puzzle that was taken for a number is known by.
        Data::Float(number) if number.abs() >= 1e21 => format!("{number:E}"),
        other => other.to_string(),
    }
}

impl Write for &Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.copy(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
