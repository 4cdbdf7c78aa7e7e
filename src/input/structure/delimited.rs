//! Recognises delimited text, and finds its delimiter, header and columns.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::columns::{ChosenColumns, ColumnChooser, ColumnRole, MAX_COLUMNS};
use super::csv::{self, Delimited, SPACES};
use super::document;
use super::sample::{Detection, TextLayout, TextSample, is_sampled};
use crate::input::block::{Answers, Outline};
use crate::input::error::{Refusal, excerpt};
use crate::input::grid::{self, Content};
use crate::input::window::trim;

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b'|'];

struct SampleRow<'a> {
    start: usize,
    next: usize,
    text: &'a [u8],
    fields: Vec<Cow<'a, [u8]>>,
}

impl SampleRow<'_> {
    fn filled(&self) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().map(|field| trim(field)).filter(|field| !field.is_empty())
    }

    fn has_grid(&self) -> bool {
        self.fields.iter().any(|field| Content::of(field).is_grid())
    }

    fn has_number(&self) -> bool {
        self.filled().any(|field| field.iter().all(|&byte| grid::is_cell(byte)))
    }
}

/// The sample's whole rows, without empty ones and comments.
fn rows(sample: TextSample<'_>, delimiter: u8) -> Vec<SampleRow<'_>> {
    let window = sample.window();
    let (mut rows, mut start) = (Vec::new(), 0);
    while let Ok(Some(first)) = window.line(start) {
        start = first.next;
        if !is_sampled(sample.of(first)) || csv::is_empty(window.of(first), delimiter) {
            continue;
        }
        let Ok(Some(last)) = csv::last_line(window, first, delimiter) else { break };
        let text = &sample.text[first.start..last.end];
        let fields = csv::fields(text, delimiter).take(MAX_COLUMNS).collect();
        rows.push(SampleRow { start: first.start, next: last.next, text, fields });
        start = last.next;
    }
    rows
}

/// A table under the delimiter that gives a grid a field, in the first row that has one.
pub(super) fn detect(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    // Within a quoted field, what looks like a record may be none.
    let end = sample.lines.last().map_or(0, |line| line.next);
    let is_cut_short = |delimiter| {
        let done = rows(sample, delimiter).last().map_or(0, |row| row.next);
        done < end && !csv::is_empty(&sample.text[done..end], delimiter)
    };
    if !sample.is_last && sample.text.contains(&b'"') && DELIMITERS.into_iter().any(is_cut_short) {
        return Ok(Detection::Undecided);
    }
    if let Some(layout) = wide(sample) {
        return Ok(Detection::Layout(layout));
    }
    let first_grid = |&delimiter: &u8| {
        memchr::memchr(delimiter, sample.text)?;
        let rows = rows(sample, delimiter);
        // A sentence with a comma is no row, unless a header of as many names is above it.
        let is_name = |name: &[u8]| name[0].is_ascii_alphabetic() && !name.contains(&b' ');
        let width = rows.first().filter(|row| row.filled().all(is_name)).map_or(0, |row| row.fields.len());
        let has_grid = |row: &SampleRow<'_>| {
            row.fields.iter().any(|field| Content::is_alone(field))
                || width > 1 && width == row.fields.len() && row.has_grid()
        };
        let index = rows.iter().position(has_grid)?;
        let SampleRow { start, fields, text, .. } = &rows[index];
        let is_under_header = rows[..index].iter().any(|row| row.fields.len() > 1 && names_puzzles(row));
        // A bare puzzle under a title is not a table, but a short row under a header is.
        let is_table = fields.len() > 1 || (is_under_header && Content::of(&fields[0]) == Content::Damaged);
        (is_table && (is_under_header || !document::is_list_in_code(sample, text))).then_some((*start, delimiter))
    };
    let delimiter = DELIMITERS.iter().filter_map(first_grid).min_by_key(|&(start, _)| start);
    delimiter.map_or(Ok(Detection::No), |(_, delimiter)| table(sample, delimiter))
}

/// A table in which no grid was seen, under a delimiter that every row has.
pub(super) fn detect_without_grids(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| {
        let rows = rows(sample, delimiter);
        let width = rows.last().map_or(0, |row| row.fields.len());
        let is_regular = 2 * rows.iter().filter(|row| row.fields.len() == width).count() > rows.len();
        (2..80).contains(&width) && (is_regular && rows.len() > 1 || rows.iter().any(names_puzzles))
    });
    delimiter.map_or(Ok(Detection::No), |delimiter| table(sample, delimiter))
}

fn names_puzzles(row: &SampleRow<'_>) -> bool {
    row.filled().any(|name| ColumnRole::of(name) != ColumnRole::Unknown)
}

/// Which of the rows above the first grid is the header. The others are titles, or rows that lack their puzzle.
fn header(above: &[SampleRow<'_>], first: Option<&SampleRow<'_>>) -> Option<usize> {
    let grids: Vec<_> =
        first.map_or_else(Vec::new, |row| row.fields.iter().map(|field| Content::of(field).is_grid()).collect());
    let width = first.map_or(usize::MAX, |row| row.fields.len());
    let is_narrow = first.is_some_and(|row| row.filled().count() == 1);
    let rank = |row: &SampleRow<'_>| {
        let over_grids = || row.fields.iter().zip(&grids).filter(|&(_, &is_grid)| is_grid).map(|(name, _)| trim(name));
        let names = row.filled().count();
        let is_title = names == 1 && !is_narrow && !trim(&row.fields[0]).is_empty();
        let is_named = over_grids().any(|name| ColumnRole::of(name) != ColumnRole::Unknown);
        // A data frame without names numbers its columns from 0.
        let is_numbered = row.filled().zip(0..).all(|(name, number)| name == number.to_string().as_bytes());
        let covers_grids = grids.is_empty() || over_grids().any(|name| !name.is_empty());
        (!is_title && covers_grids && (is_named || is_numbered || !row.has_number()))
            .then_some((is_named, names.min(width)))
    };
    let ranked = above.iter().enumerate().filter_map(|(index, row)| Some((rank(row)?, index)));
    // Of equals, the nearest names the columns if it knows the words; otherwise the later ones may be data.
    ranked.max_by_key(|&(rank, index)| (rank, if rank.0 { index } else { usize::MAX - index })).map(|(_, index)| index)
}

pub(super) fn table(sample: TextSample<'_>, delimiter: u8) -> Result<Detection, Refusal> {
    let rows = rows(sample, delimiter);
    let first_grid = rows.iter().position(SampleRow::has_grid).unwrap_or(rows.len());
    let header = header(&rows[..first_grid], rows.get(first_grid));
    if header.is_none() && sample.options.keep && !sample.is_last {
        return Ok(Detection::Undecided);
    }
    let is_data =
        |row: &SampleRow<'_>| row.has_grid() || row.fields.len() > 1 && row.has_number() && delimiter != SPACES;
    let data = &rows[header.map_or_else(|| rows.iter().position(is_data).unwrap_or(0), |header| header + 1)..];
    let header = header.map(|header| &rows[header]);

    let mut names: Vec<_> = header.iter().flat_map(|row| &row.fields).map(|name| name.to_vec()).collect();
    let mut chooser = ColumnChooser::new(sample.options);
    names.iter().for_each(|name| _ = chooser.add_column(name));
    for row in data {
        while row.fields.iter().skip(names.len()).any(|field| !field.is_empty()) {
            names.push(format!("column_{}", chooser.add_column(b"") + 1).into());
        }
        chooser.add_row(row.fields.iter().cloned().enumerate().take(names.len()))?;
    }
    let Some(ChosenColumns { puzzle, answer, outline }) = chooser.finish(sample.is_last)? else {
        return Ok(Detection::Undecided);
    };
    let is_loose = sample.options.column.is_none() && (header.is_none() || names.len() == 1);
    let table = Delimited { delimiter, puzzle, answer, span: 1, width: names.len(), header: None, is_loose };
    let outline = Outline { header: names, ..outline };
    Ok(Detection::Layout(layout(table, outline, header, data.first().map_or(0, |row| row.start))))
}

fn layout(table: Delimited, outline: Outline, header: Option<&SampleRow<'_>>, start: usize) -> TextLayout {
    let table = Arc::new(Delimited { header: header.map(|row| trim(row.text).to_vec()), ..table });
    let (syntax, mut unquoted) = (Arc::clone(&table), 0);
    let layout = TextLayout::new(outline, syntax, move |window, line| table.cut(window, line, &mut unquoted));
    // A header without rows is an empty table, as a selection without matches leaves.
    let may_be_empty = header.is_some();
    TextLayout { header: header.map_or(start..start, |row| row.start..row.next), may_be_empty, ..layout }
}

/// The cells' columns have numbered names, such as `0`, `A1` or `r1c1`, which tells them from an id of one digit.
fn is_cell_name(name: &[u8]) -> bool {
    name.iter().any(u8::is_ascii_digit) && !name.starts_with(b"Unnamed")
}

/// Whether a line numbers 81 columns or more, and so is not the damaged puzzle that it resembles.
pub(super) fn is_wide_header(line: &[u8]) -> bool {
    let mut seen = HashSet::new();
    line.split(|&byte| grid::is_gap(byte)).filter(|name| is_cell_name(name)).all(|name| seen.insert(name))
        && seen.len() >= 81
}

/// The first of 81 columns that hold a cell each, and that of 81 more.
pub(super) fn cell_columns(names: &[impl AsRef<[u8]>]) -> Option<(usize, Option<usize>)> {
    let is_grid = |start: &usize| {
        let mut names = names.get(*start..start + 81).unwrap_or_default().iter().map(AsRef::as_ref);
        names.clone().all(is_cell_name) && names.any(|name| name.len() > 1)
    };
    let start = (0..names.len()).find(is_grid)?;
    Some((start, Some(start + 81).filter(is_grid)))
}

/// A table with a column for each cell, as a data frame of grids is saved.
fn wide(sample: TextSample<'_>) -> Option<TextLayout> {
    let first = sample.of(*sample.lines.first()?);
    let delimiter = *b",;\t".iter().find(|&&delimiter| memchr::memchr_iter(delimiter, first).nth(79).is_some())?;
    let [header, row, ..] = &rows(sample, delimiter)[..] else { return None };
    let ((puzzle, answer), width) = (cell_columns(&header.fields)?, header.fields.len());
    let is_unique = header.fields[puzzle..puzzle + 81].iter().collect::<HashSet<_>>().len() > 20;
    if !is_unique || row.fields.iter().skip(puzzle).take(81).filter(|field| trim(field).len() <= 4).count() < 75 {
        return None;
    }
    let mut table = Delimited { delimiter, puzzle, answer, span: 81, width, header: None, is_loose: false };
    if let Some(second) =
        answer.filter(|_| table.grid(row.text, puzzle).is_some_and(|text| Content::of(&text) == Content::Full))
    {
        (table.puzzle, table.answer) = (second, Some(puzzle));
    }
    let answers = table.answer.map(|at| Answers { column: excerpt(&header.fields[at]), others: Vec::new() });
    let outline =
        Outline { header: header.fields.iter().map(|name| name.to_vec()).collect(), answers, ..Outline::default() };
    Some(layout(table, outline, Some(header), 0))
}
