//! Finds a table's delimiter, header and columns.

use std::borrow::Cow;

use super::{Detection, MAX_COLUMNS, Sample, Verdict, is_sampled};
use crate::input::cells;
use crate::input::columns::{self, Column, Content, Role};
use crate::input::layout::Layout;
use crate::input::table::{self, SPACES, Table};
use crate::input::window::trim;

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b'|'];

struct Row<'a> {
    start: usize,
    next: usize,
    text: &'a [u8],
    fields: Vec<Cow<'a, [u8]>>,
}

impl Row<'_> {
    fn filled(&self) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().map(|field| trim(field)).filter(|field| !field.is_empty())
    }

    fn has_grid(&self) -> bool {
        self.fields.iter().any(|field| Content::of(field).is_grid())
    }

    fn has_number(&self) -> bool {
        self.filled().any(|field| field.iter().all(|&byte| cells::is_cell(byte)))
    }
}

/// The sample's whole rows, without empty ones and comments.
fn rows(sample: Sample<'_>, delimiter: u8) -> Vec<Row<'_>> {
    let window = sample.window();
    let (mut rows, mut start) = (Vec::new(), 0);
    while let Ok(Some(first)) = window.line(start) {
        start = first.next;
        if !is_sampled(sample.of(first)) || table::is_empty(window.of(first), delimiter) {
            continue;
        }
        let Ok(Some(last)) = table::last_line(window, first, delimiter) else { break };
        let text = &sample.text[first.start..last.end];
        rows.push(Row {
            start: first.start,
            next: last.next,
            text,
            fields: table::fields(text, delimiter).take(MAX_COLUMNS).collect(),
        });
        start = last.next;
    }
    rows
}

/// Whether the sample stops within a quoted field under some delimiter, so that what looks like a record may be none.
pub(super) fn may_end_in_quotes(sample: Sample<'_>) -> bool {
    let end = sample.lines.last().map_or(0, |line| line.next);
    let is_cut_short = |delimiter| {
        let done = rows(sample, delimiter).last().map_or(0, |row| row.next);
        done < end && !table::is_empty(&sample.text[done..end], delimiter)
    };
    !sample.is_last && sample.text.contains(&b'"') && DELIMITERS.into_iter().any(is_cut_short)
}

/// The delimiter that makes a grid a field of its own, in the first row that has one.
pub(super) fn delimiter(sample: Sample<'_>) -> Option<u8> {
    let first_grid = |&delimiter: &u8| {
        memchr::memchr(delimiter, sample.text)?;
        let rows = rows(sample, delimiter);
        let index = rows.iter().position(|row| row.fields.iter().any(|field| is_grid_alone(field)))?;
        let Row { start, fields, .. } = &rows[index];
        let is_under_header = rows[..index].iter().any(|row| row.fields.len() > 1 && names_puzzles(row));
        // A bare puzzle under a title is not a table, but a short row under a header is.
        let is_table = fields.len() > 1 || (is_under_header && Content::of(&fields[0]) == Content::Damaged);
        is_table.then_some((*start, delimiter))
    };
    DELIMITERS.iter().filter_map(first_grid).min_by_key(|&(start, _)| start).map(|(_, delimiter)| delimiter)
}

/// Under a wrong delimiter, a field has a grid and its neighbours, or the right delimiter and its quotes.
fn is_grid_alone(field: &[u8]) -> bool {
    let field = cells::unguarded(field);
    let groups = || field.split(|&byte| cells::is_gap(byte));
    match Content::of(field) {
        Content::Damaged => groups().count() == 1 || cells::is_scientific(field),
        content => {
            content.is_grid() && (field.len() == 81 || field[0] == b':' || groups().all(|group| group.len() != 81))
        }
    }
}

/// The delimiter of a table in which no grid was seen: one that every row has.
pub(super) fn delimiter_without_puzzles(sample: Sample<'_>) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let rows = rows(sample, delimiter);
        let width = rows.last().map_or(0, |row| row.fields.len());
        let is_regular = 2 * rows.iter().filter(|row| row.fields.len() == width).count() > rows.len();
        (2..80).contains(&width) && (is_regular && rows.len() > 1 || rows.iter().any(names_puzzles))
    })
}

fn names_puzzles(row: &Row<'_>) -> bool {
    row.filled().any(|name| Role::of(name) != Role::Unknown)
}

/// Which of the rows above the first grid is the header. The others are titles, or rows that lack their puzzle.
fn header(above: &[Row<'_>], first: Option<&Row<'_>>) -> Option<usize> {
    let grids: Vec<_> =
        first.map_or_else(Vec::new, |row| row.fields.iter().map(|field| Content::of(field).is_grid()).collect());
    let width = first.map_or(usize::MAX, |row| row.fields.len());
    let is_narrow = first.is_some_and(|row| row.filled().count() == 1);
    let rank = |row: &Row<'_>| {
        let over_grids = || row.fields.iter().zip(&grids).filter(|&(_, &is_grid)| is_grid).map(|(name, _)| trim(name));
        let names = row.filled().count();
        let is_title = names == 1 && !is_narrow && !trim(&row.fields[0]).is_empty();
        let is_named = over_grids().any(|name| Role::of(name) != Role::Unknown);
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

pub(super) fn judge(sample: Sample<'_>, delimiter: u8) -> Verdict {
    let rows = rows(sample, delimiter);
    let first_grid = rows.iter().position(Row::has_grid).unwrap_or(rows.len());
    let header = header(&rows[..first_grid], rows.get(first_grid));
    if header.is_none() && sample.options.keep && !sample.is_last {
        return Ok(None);
    }
    let is_data = |row: &Row<'_>| row.has_grid() || row.fields.len() > 1 && row.has_number() && delimiter != SPACES;
    let data = &rows[header.map_or_else(|| rows.iter().position(is_data).unwrap_or(0), |header| header + 1)..];
    let header = header.map(|header| &rows[header]);

    let mut columns: Vec<_> = header.iter().flat_map(|row| &row.fields).map(|name| Column::named(name)).collect();
    // To choose, look no further than the first puzzle, however long the sample is for other reasons.
    let mut choice = None;
    for (index, row) in data.iter().enumerate() {
        let width = row.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        columns.resize(columns.len().max(width), Column::default());
        if choice.is_none() {
            columns.iter_mut().zip(&row.fields).for_each(|(column, field)| column.add(index, Content::of(field)));
            if row.fields.iter().any(|field| matches!(Content::of(field), Content::Open(_))) || index + 1 == data.len()
            {
                choice = columns::choose(&columns, sample.options.column.as_deref(), false)?;
            }
        }
    }
    if choice.is_none() && sample.is_last {
        choice = columns::choose(&columns, sample.options.column.as_deref(), true)?;
    }
    Ok(choice.map(|choice| {
        let table = Table {
            delimiter,
            puzzle: choice.puzzle,
            solution: choice.solution,
            span: 1,
            header: header.map(|row| trim(row.text).to_vec()),
            is_loose: sample.options.column.is_none() && (header.is_none() || columns.len() == 1),
        };
        let name =
            |(index, column): (usize, Column)| column.name.unwrap_or_else(|| format!("column_{}", index + 1).into());
        let preamble = header.map_or_else(|| data.first().map_or(0, |row| row.start), |row| row.next);
        Detection::of(Layout::Table(table), columns.into_iter().enumerate().map(name).collect(), preamble)
    }))
}
